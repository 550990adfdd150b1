"""Certificates, one to a page."""

from functools import partial

from tdapp.reports.document import Align, Certificate, Document
from tdapp.reports.page import FOOT, MARGIN, Page, Pen

_INSET = 40
_MOST_LINES = 2


def certificate_pages(document: Document, paper: tuple[float, float]) -> list[Page]:
    wide = (paper[1], paper[0])
    return [Page(wide, partial(_draw, document, wide, certificate)) for certificate in document.certificates]


def _draw(document: Document, paper: tuple[float, float], certificate: Certificate, pen: Pen) -> None:
    for inset, weight in ((0, 2.5), (6, 0.6)):
        pen.canvas.setLineWidth(weight)
        pen.canvas.rect(
            MARGIN + inset, FOOT + inset, paper[0] - 2 * (MARGIN + inset), paper[1] - MARGIN - FOOT - 2 * inset
        )
    left, width = MARGIN + _INSET, paper[0] - 2 * (MARGIN + _INSET)

    def centre(text: str, height: float, size: float, bold: bool = False) -> None:
        """Around this share of the page's height."""
        if pen.typesetter.width(text, size, bold) > width:
            size *= 0.7
        while len(lines := pen.typesetter.wrap(text, width, size, bold)) > _MOST_LINES:
            size *= 0.9
        first = paper[1] * height + size * (0.6 * (len(lines) - 1) - 0.32)
        for number, line in enumerate(lines):
            pen.write(line, left, first - number * size * 1.2, width, size, Align.CENTRE, bold)

    centre(document.event, 0.83, 28, bold=True)
    centre(certificate.occasion, 0.765, 14)
    centre("This certificate is awarded to", 0.66, 16)
    centre(certificate.name, 0.555, 44, bold=True)
    centre(certificate.achievement, 0.425, 28)
    centre(certificate.details, 0.345, 15)
    line = paper[1] * 0.19
    pen.rule(paper[0] / 2 - 120, line, paper[0] / 2 + 120, line)
    pen.write(certificate.signer, left, line - 15, width, 11, Align.CENTRE)
