"""Table numbers, two cards to a page."""

from collections.abc import Sequence
from functools import partial

from tdapp.reports.document import Align, Document
from tdapp.reports.page import MARGIN, Page, Pen, through_the_stack

_NUMBER_TYPE = 330
# Of a digit, in multiples of the type size.
_HEIGHT = 0.65


def card_pages(document: Document, paper: tuple[float, float]) -> list[Page]:
    return [Page(paper, partial(_draw, document, paper, cards)) for cards in through_the_stack(document.cards, 2)]


def _draw(document: Document, paper: tuple[float, float], cards: Sequence[str], pen: Pen) -> None:
    width, height = paper[0] - 2 * MARGIN, paper[1] / 2
    pen.cut_line(height, paper[0])
    for index, number in enumerate(cards):
        top = paper[1] - index * height
        size = min(_NUMBER_TYPE, width / pen.typesetter.width(number, 1, bold=True))
        # The words above it also tell a 6 from a 9.
        pen.write(document.event, MARGIN, top - MARGIN - 24, width, 20, Align.CENTRE)
        pen.write(number, MARGIN, top - height / 2 - size * _HEIGHT / 2 - 10, width, size, Align.CENTRE, bold=True)
