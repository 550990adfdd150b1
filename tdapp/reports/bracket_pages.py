"""A drawn bracket. One that is too large for a page is cut into parts, and never shrunk."""

from collections.abc import Mapping, Sequence
from functools import partial

from tdapp.engine.stage.drawn_bracket import Box, BoxSide, parts_of, rows_of
from tdapp.reports.document import Align, Document
from tdapp.reports.page import FOOT, MARGIN, Page, Pen

# The most columns and rows of boxes on a page.
_LANDSCAPE, _UPRIGHT = (6, 8), (4, 16)
_TITLE_HEIGHT, _GAP, _TALLEST_ROW, _WIDEST_COLUMN = 68, 14, 66, 260


def bracket_pages(document: Document, paper: tuple[float, float]) -> list[Page]:
    wide = all(len(list(parts_of(wing, *_LANDSCAPE))) == 1 for wing in document.wings)
    size = (paper[1], paper[0]) if wide else paper
    pages = []
    for wing in document.wings:
        parts = list(parts_of(wing, *(_LANDSCAPE if wide else _UPRIGHT)))
        onward = {name: box.name for box in wing.boxes for name in box.joined}
        for number, boxes in enumerate(parts, 1):
            words = (document.title, wing.heading.lower(), f"part {number} of {len(parts)}" if len(parts) > 1 else "")
            pages.append(Page(size, partial(_draw, document, ", ".join(filter(None, words)), size, boxes, onward)))
    return pages


def _draw(
    document: Document,
    title: str,
    paper: tuple[float, float],
    boxes: Sequence[Box],
    onward: Mapping[str, str],
    pen: Pen,
) -> None:
    pen.title(document.event, title, paper)
    rows, first = rows_of(boxes), min(box.column for box in boxes)
    top = paper[1] - MARGIN - _TITLE_HEIGHT
    pitch = min(_TALLEST_ROW, (top - FOOT) / (max(rows.values()) + 1))
    step = min(_WIDEST_COLUMN, (paper[0] - 2 * MARGIN + _GAP) / (max(box.column for box in boxes) - first + 1))
    width, line = step - _GAP, pitch * 0.35
    # The left end of the rule between a box's two sides.
    at = {box.name: (MARGIN + (box.column - first) * step, top - (rows[box.name] + 0.62) * pitch) for box in boxes}
    for column, heading in {box.column: box.title for box in reversed(boxes) if not box.below}.items():
        pen.write(heading, MARGIN + (column - first) * step, top + 5, width, 11, bold=True)
    for box in boxes:
        x, y = at[box.name]
        following = onward.get(box.name, "")
        leaves = f"on to {following}" if following and following not in at else ""
        caption = " · ".join(filter(None, (box.name, box.title * bool(box.below), box.remark, leaves)))
        pen.write(caption, x, y + line + 2, width, min(9, pitch * 0.18))
        pen.rule(x, y, x + width, y, 0.3)
        pen.canvas.setLineWidth(0.8)
        pen.canvas.rect(x, y - line, width, 2 * line)
        for side, bottom in zip(box.sides, (y, y - line), strict=True):
            _draw_side(pen, side, x, bottom, width, line)
        for from_x, from_y in (at[name] for name in box.joined if name in at):
            pen.rule(from_x + width, from_y, x - _GAP / 2, from_y, 0.8)
            pen.rule(x - _GAP / 2, from_y, x - _GAP / 2, y, 0.8)
            pen.rule(x - _GAP / 2, y, x, y, 0.8)


def _draw_side(pen: Pen, side: BoxSide, x: float, bottom: float, width: float, height: float) -> None:
    size = min(12, height * 0.68, width / 11)
    # An undecided side is set small, which leaves room to write the name in.
    name_size, margin = size if side.is_known else size * 0.75, size * 1.5
    y, room = bottom + height / 2 - size * 0.32, width - 2 * margin - 4
    pen.write(side.seed, x, y, margin - 3, size * 0.75, Align.RIGHT)
    pen.write(side.score, x + width - margin, y, margin - 3, size, Align.RIGHT, side.won)
    lines = [side.name]
    if pen.typesetter.width(side.name, name_size, side.won) * 0.65 > room:
        name_size = min(name_size * 0.7, height * 0.4)
        opening, *rest = pen.typesetter.wrap(side.name, room, name_size, side.won)
        lines = [opening, " ".join(rest)] if rest else [opening]
    for number, text in enumerate(lines):
        y = bottom + height / 2 + name_size * (((len(lines) - 1) / 2 - number) * 1.1 - 0.32)
        pen.write(text, x + margin + 1, y, room, name_size, bold=side.won)
