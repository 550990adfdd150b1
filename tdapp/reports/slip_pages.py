"""Table slips, several to a page."""

from collections.abc import Sequence
from functools import partial

from tdapp.reports.document import Align, Document, Slip, SlipSide
from tdapp.reports.page import FOOT, MARGIN, Page, Pen, through_the_stack

PER_PAGE = 5
_PER_PAGE_WITH_SCORES = 4
_BOX, _WIDEST_SCORE = 13, 90


def slip_pages(document: Document, paper: tuple[float, float]) -> list[Page]:
    per_page = _PER_PAGE_WITH_SCORES if any(slip.scores for slip in document.slips) else PER_PAGE
    return [
        Page(paper, partial(_draw, document, paper, slips, per_page))
        for slips in through_the_stack(document.slips, per_page)
    ]


def _draw(document: Document, paper: tuple[float, float], slips: Sequence[Slip], per_page: int, pen: Pen) -> None:
    first = paper[1] - MARGIN / 2
    height = (first - FOOT) / per_page
    for index, slip in enumerate(slips):
        top = first - index * height
        _draw_slip(pen, document, slip, top, height, paper[0] - 2 * MARGIN)
        pen.cut_line(top - height, paper[0])


def _draw_slip(pen: Pen, document: Document, slip: Slip, top: float, height: float, width: float) -> None:
    pen.write(slip.table, MARGIN, top - 30, width * 0.3, 22, bold=True)
    pen.write(slip.conditions, MARGIN + width * 0.3, top - 28, width * 0.3, 12, Align.CENTRE, bold=True)
    pen.write(slip.round, MARGIN + width * 0.62, top - 20, width * 0.38, 11, Align.RIGHT, bold=True)
    pen.write(document.event, MARGIN + width * 0.62, top - 31, width * 0.38, 9, Align.RIGHT)
    pen.rule(MARGIN, top - 37, MARGIN + width, top - 37, 1)
    side_width = width * 0.42
    lefts = (MARGIN, MARGIN + width - side_width)
    bottom = top - height
    if document.notes:
        pen.write(" ".join(document.notes), MARGIN, bottom + 6, width, 8.5, Align.CENTRE)
    line = bottom + (26 if document.notes else 18)
    bottom += 3 * bool(document.notes)
    for side, left in zip(slip.sides, lefts, strict=True):
        _draw_side(pen, side, left, top - 37, side_width)
        pen.rule(left, line, left + side_width, line)
        pen.write(f"Signature ({side.label})", left, line - 8.5, side_width, 7.5)
    middle = [MARGIN + width * 0.45] * (len(slip.boxes) - 2)
    for label, left in zip(slip.boxes, [lefts[0], *middle, lefts[1]], strict=True):
        pen.box(left, bottom + 42, _BOX)
        pen.write(label, left + _BOX + 5, bottom + 45, side_width / 2, 11)
    step = min(_WIDEST_SCORE, width / max(1, len(slip.scores)))
    for number, label in enumerate(slip.scores):
        left = MARGIN + (width - step * len(slip.scores)) / 2 + step * (number + 0.05)
        pen.write(label, left, bottom + 91, step * 0.9, 8, Align.CENTRE)
        pen.canvas.rect(left, bottom + 64, step * 0.9, 23)
        pen.write("–", left, bottom + 72, step * 0.9, 12, Align.CENTRE)


def _draw_side(pen: Pen, side: SlipSide, left: float, top: float, width: float) -> None:
    pen.write(side.label.upper(), left, top - 12, width, 8)
    lines, size = pen.typesetter.fit(side.name, width, 15, bold=True)
    if len(lines) > 1:
        size = 9.5
        lines = pen.typesetter.wrap(side.name, width, size, bold=True)
        lines = [lines[0], " ".join(lines[1:])] if len(lines) > 1 else lines
    for number, line in enumerate(lines):
        pen.write(line, left, top - 28 + 5 * (len(lines) - 1) - 10 * number, width, size, bold=True)
    pen.write(side.detail, left, top - 43, width, 9.5)
