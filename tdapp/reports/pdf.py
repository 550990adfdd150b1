"""Documents as one PDF."""

import datetime
import io
import re
import threading
from collections.abc import Sequence

from reportlab.lib import pagesizes
from reportlab.pdfgen.canvas import Canvas

from tdapp.engine.words import listing
from tdapp.reports.bracket_pages import bracket_pages
from tdapp.reports.card_pages import card_pages
from tdapp.reports.certificate_pages import certificate_pages
from tdapp.reports.document import Align, Document, Paper
from tdapp.reports.fonts import MISSING_MARK, Typesetter, base_font
from tdapp.reports.notice_pages import notice_pages
from tdapp.reports.page import MARGIN, Page, Pen
from tdapp.reports.slip_pages import slip_pages
from tdapp.reports.table_pages import table_pages

_SIZES = {Paper.A4: pagesizes.A4, Paper.LETTER: pagesizes.LETTER}
# reportlab's fonts are shared, and keep a position in their file while they are embedded.
_ONE_AT_A_TIME = threading.Lock()


def render_pdf(documents: Sequence[Document], paper: Paper, printed: datetime.datetime) -> tuple[bytes, list[str]]:
    """The PDF, and a warning if any text holds a character that no font can draw."""
    with _ONE_AT_A_TIME:
        return _render(documents, paper, printed)


def _render(documents: Sequence[Document], paper: Paper, printed: datetime.datetime) -> tuple[bytes, list[str]]:
    output, typesetter = io.BytesIO(), Typesetter()
    # reportlab's type stubs take the font's name for a number.
    canvas = Canvas(output, pagesize=_SIZES[paper], initialFontName=base_font())  # type: ignore[arg-type]
    canvas.setTitle(f"{documents[0].event}: {documents[0].title}")
    canvas.setCreator("tdapp")
    pen = Pen(canvas, typesetter)
    for document in documents:
        pages = _pages(document, _SIZES[paper], typesetter)
        origin = " · ".join(filter(None, (document.event, document.title, document.moment)))
        for number, page in enumerate(pages, 1):
            canvas.setPageSize(page.size)
            page.draw(pen)
            width = page.size[0] - 2 * MARGIN
            pen.write(origin, MARGIN, 26, width - 180, 8)
            foot = f"Printed {printed:%Y-%m-%d %H:%M} · Page {number} of {len(pages)}"
            pen.write(foot, MARGIN, 26, width, 8, Align.RIGHT)
            canvas.showPage()
    canvas.save()
    if not typesetter.unprintable:
        return output.getvalue(), []
    texts = listing(_once_each(list(typesetter.unprintable)), most=5)
    return output.getvalue(), [
        f"No font on this computer can print every character of {texts}. "
        f"Each missing one is shown as {MISSING_MARK}. Give such players a Latin name under Other script."
    ]


def _once_each(texts: Sequence[str]) -> list[str]:
    """A name also turns up with a rank after it, or inside a note."""

    def holds(text: str, other: str) -> bool:
        return other != text and other in text and bool(re.search(rf"(?<!\w){re.escape(other)}(?!\w)", text))

    return [text for text in texts if not any(holds(text, other) for other in texts)]


def _pages(document: Document, size: tuple[float, float], typesetter: Typesetter) -> list[Page]:
    if document.slips:
        return slip_pages(document, size)
    if document.cards:
        return card_pages(document, size)
    if document.certificates:
        return certificate_pages(document, size)
    if document.notices:
        return notice_pages(document, size)
    if document.wings:
        return bracket_pages(document, size)
    return table_pages(document, size, typesetter)
