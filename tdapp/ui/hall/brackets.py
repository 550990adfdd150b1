"""A bracket cut into pages. One that is too large for the screen is never shrunk."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF

from tdapp.engine.stage.drawn_bracket import Box, BoxSide, Wing, parts_of, rows_of
from tdapp.reports.document import Align
from tdapp.ui.kit.pen import Page, Pen, Tone, width

# In multiples of the type size. A row holds a caption and two sides.
_SIDE, _CAPTION, _ROW, _HEAD, _GAP, _NARROWEST, _WIDEST = 1.15, 0.62, 3.1, 1.3, 1.0, 10.5, 18.0
_SMALLEST, _LARGEST = 0.88, 1.6


def bracket_pages(wings: Sequence[Wing], room: QRectF, usual_size: float) -> list[Page]:
    size = usual_size * _SMALLEST
    columns = max(1, int(room.width() / size / _NARROWEST))
    rows = max(1, int((room.height() / size - _HEAD) / _ROW))
    pages: list[Page] = []
    for wing in wings:
        parts = [part for part in _parts(wing, columns, rows) if any(s.is_known for box in part for s in box.sides)]
        pages += (Page(partial(_draw, part, room, usual_size)) for part in parts)
    return pages


def _parts(wing: Wing, columns: int, rows: int) -> list[list[Box]]:
    """Until the rest fits a page, it drops early rounds that are over, and late ones that nobody has reached."""
    boxes = list(wing.boxes)
    while not _fits(boxes, columns, rows):
        first, last = min(box.column for box in boxes), max(box.column for box in boxes)
        if first < last and all(box.is_over for box in boxes if box.column == first):
            boxes = [box for box in boxes if box.column > first]
        elif first + 1 < last and not any(s.is_known for box in boxes if box.column == last for s in box.sides):
            boxes = [box for box in boxes if box.column < last]
        else:
            # Each column more doubles the rows of a branch.
            return list(parts_of(Wing(wing.heading, tuple(boxes)), min(columns, rows.bit_length()), rows))
    return [boxes]


def _fits(boxes: Sequence[Box], columns: int, rows: int) -> bool:
    return len({box.column for box in boxes}) <= columns and max(rows_of(boxes).values()) <= rows - 1


def _draw(boxes: Sequence[Box], room: QRectF, usual_size: float, pen: Pen) -> None:
    rows, first = rows_of(boxes), min(box.column for box in boxes)
    down, across = max(rows.values()) + 1, max(box.column for box in boxes) - first + 1
    size = min(usual_size * _LARGEST, room.height() / (down * _ROW + _HEAD), room.width() / across / _NARROWEST)
    step = min(_WIDEST * size, (room.width() + _GAP * size) / across)
    pitch = min(2 * _ROW * size, (room.height() - _HEAD * size) / down)
    left, top = room.center().x() - (step * across - _GAP * size) / 2, room.top() + (_HEAD + _CAPTION + 0.1) * size
    frames = {
        box.name: QRectF(
            left + (box.column - first) * step, top + rows[box.name] * pitch, step - _GAP * size, 2 * _SIDE * size
        )
        for box in boxes
    }
    for box in {box.column: box for box in reversed(boxes) if not box.below}.values():
        head = QRectF(frames[box.name].left(), room.top(), frames[box.name].width(), size * 1.1)
        pen.write(box.title, head, size, Tone.ACCENT, bold=True)
    for box in boxes:
        frame = frames[box.name]
        end, bend = QPointF(frame.left(), frame.center().y()), frame.left() - _GAP * size / 2
        for source in (frames[name] for name in box.joined if name in frames):
            y = source.center().y()
            pen.line([QPointF(source.right(), y), QPointF(bend, y), QPointF(bend, end.y()), end], max(1, size / 16))
        _draw_box(pen, box, frame, size)


def _draw_box(pen: Pen, box: Box, frame: QRectF, size: float) -> None:
    is_on = bool(box.remark) and not box.is_over
    caption = QRectF(frame.left(), frame.top() - (_CAPTION + 0.15) * size, frame.width(), _CAPTION * size)
    pen.write(" · ".join(filter(None, (box.name, box.title * bool(box.below)))), caption, _CAPTION * size, Tone.QUIET)
    if is_on:
        pen.write(box.remark, caption, 0.78 * size, Tone.ACCENT, Align.RIGHT, bold=True)
    elif not box.is_at_table:
        pen.write(box.remark, caption, _CAPTION * size, Tone.QUIET, Align.RIGHT)
    pen.fill(frame, Tone.STRIPE)
    for index, side in enumerate(box.sides):
        span = QRectF(frame.left(), frame.top() + index * _SIDE * size, frame.width(), _SIDE * size)
        _draw_side(pen, side, span.adjusted(size / 4, 0, -size / 4, 0), size, box.is_over)


def _draw_side(pen: Pen, side: BoxSide, span: QRectF, size: float, is_over: bool) -> None:
    tone = Tone.TEXT if side.is_known and (side.won or not is_over) else Tone.QUIET
    pen.write(side.score, span, size, tone, Align.RIGHT, side.won)
    room = span.adjusted(0, 0, -(width(side.score, True) + 0.3) * size * bool(side.score), 0)
    pen.write(side.name, room, size if side.is_known else size * 0.75, tone, bold=side.won)
