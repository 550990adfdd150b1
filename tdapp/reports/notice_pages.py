"""Announcements for the wall, one to a page."""

from functools import partial

from tdapp.reports.document import Document, Notice
from tdapp.reports.page import FOOT, MARGIN, Page, Pen

_LARGEST_TYPE, _SUBJECT, _LEADING = 36.0, 1.6, 1.25


def notice_pages(document: Document, paper: tuple[float, float]) -> list[Page]:
    return [Page(paper, partial(_draw, document, paper, notice)) for notice in document.notices]


def _draw(document: Document, paper: tuple[float, float], notice: Notice, pen: Pen) -> None:
    pen.title(document.event, f"Announcement · {notice.moment}", paper)
    width, y = paper[0] - 2 * MARGIN, paper[1] - MARGIN - 56
    pen.rule(MARGIN, y, MARGIN + width, y, 1.5)

    def lines(size: float) -> list[tuple[str, float, bool]]:
        parts = [
            (notice.subject, size * _SUBJECT, True),
            *((line, size, False) for line in ["", *notice.text.split("\n")]),
        ]
        return [(line, own, bold) for text, own, bold in parts for line in pen.typesetter.wrap(text, width, own, bold)]

    size, y = _LARGEST_TYPE, y - 24
    while sum(own * _LEADING for _, own, _ in lines(size)) > y - FOOT - 12:
        size *= 0.92
    for text, own, bold in lines(size):
        y -= own * _LEADING
        pen.write(text, MARGIN, y, width, own, bold=bold)
