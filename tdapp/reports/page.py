"""What every PDF page has: a size, margins, and a line that says where it comes from."""

from collections.abc import Callable
from dataclasses import dataclass

from reportlab.pdfgen.canvas import Canvas

from tdapp.reports.document import Align
from tdapp.reports.fonts import Typesetter

MARGIN = 36
FOOT = 44


@dataclass(frozen=True)
class Pen:
    canvas: Canvas
    typesetter: Typesetter

    def write(
        self,
        text: str,
        x: float,
        y: float,
        width: float,
        size: float,
        align: Align = Align.LEFT,
        bold: bool = False,
    ) -> None:
        """One line inside a span, shrunk if it has to be."""
        needed = self.typesetter.width(text, size, bold)
        if needed > width:
            size, needed = size * width / needed, width
        shift = {Align.LEFT: 0, Align.CENTRE: 0.5, Align.RIGHT: 1}[align] * (width - needed)
        self.typesetter.draw(self.canvas, x + shift, y, text, size, bold)

    def rule(self, x1: float, y1: float, x2: float, y2: float, weight: float = 0.5) -> None:
        self.canvas.setLineWidth(weight)
        self.canvas.line(x1, y1, x2, y2)


@dataclass(frozen=True)
class Page:
    """Laid out but not yet drawn, so that its foot can say how many pages there are."""

    size: tuple[float, float]
    draw: Callable[[Pen], None]
