"""What every PDF page has: a size, margins, and a line that says where it comes from."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from reportlab.pdfgen.canvas import Canvas

from tdapp.reports.document import Align
from tdapp.reports.fonts import Typesetter

T = TypeVar("T")

MARGIN = 36
FOOT = 44


@dataclass(frozen=True)
class Pen:
    canvas: Canvas
    typesetter: Typesetter

    def write(
        self, text: str, x: float, y: float, width: float, size: float, align: Align = Align.LEFT, bold: bool = False
    ) -> None:
        """One line inside a span, shrunk if it has to be."""
        needed = self.typesetter.width(text, size, bold)
        if needed > width:
            size, needed = size * width / needed, width
        shift = {Align.LEFT: 0, Align.CENTRE: 0.5, Align.RIGHT: 1}[align] * (width - needed)
        self.typesetter.draw(self.canvas, x + shift, y, text, size, bold)

    def title(self, event: str, title: str, paper: tuple[float, float]) -> None:
        width, top = paper[0] - 2 * MARGIN, paper[1] - MARGIN
        self.write(event, MARGIN, top - 10, width, 12)
        self.write(title, MARGIN, top - 34, width, 22, bold=True)

    def rule(self, x1: float, y1: float, x2: float, y2: float, weight: float = 0.5) -> None:
        self.canvas.setLineWidth(weight)
        self.canvas.line(x1, y1, x2, y2)

    def cut_line(self, y: float, page_width: float) -> None:
        self.canvas.setDash(4, 4)
        self.rule(MARGIN, y, page_width - MARGIN, y, 0.4)
        self.canvas.setDash()
        for x in (MARGIN / 3, page_width - MARGIN * 5 / 6):
            self.rule(x, y, x + MARGIN / 2, y, 1)

    def box(self, x: float, y: float, side: float, *, ticked: bool = False) -> None:
        self.canvas.setLineWidth(1)
        self.canvas.rect(x, y, side, side)
        if ticked:
            self.rule(x + side * 0.2, y + side * 0.5, x + side * 0.42, y + side * 0.22, 1.6)
            self.rule(x + side * 0.38, y + side * 0.22, x + side * 0.82, y + side * 0.82, 1.6)


@dataclass(frozen=True)
class Page:
    """Laid out but not yet drawn, so that its foot can say how many pages there are."""

    size: tuple[float, float]
    draw: Callable[[Pen], None]


def through_the_stack(items: Sequence[T], per_page: int) -> list[Sequence[T]]:
    """What goes on each page, so that the cut piles, laid one on the next, are in the items' order."""
    count = math.ceil(len(items) / per_page)
    return [items[page::count] for page in range(count)]
