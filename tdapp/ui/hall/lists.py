"""Tables cut into pages, in type as large as their length allows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from PySide6.QtCore import QRectF

from tdapp.reports.document import Column, Table
from tdapp.reports.hall import PARTNERS
from tdapp.ui.kit.pen import Page, Pen, Tone, width

# In multiples of the type size.
_LINE, _LOOSEST_LINE, _PADDING, _GUTTER, _HEAD = 1.32, 1.8, 0.28, 0.9, 0.68
_WIDEST_NAME, _WIDEST_HEADING, _WIDEST_GAP = 18.0, 10.0, 2.0
# A short list grows to the first. A long one shrinks as far as the second, to fit one page or once more across.
_LARGEST, _SMALLEST = 2.0, 0.9

Run = tuple[Table, range]
"""Some rows of a table, which get a line of headings."""


@dataclass(frozen=True)
class _Measured:
    index: int
    column: Column
    usual: float
    """Enough for nearly all its cells. One very long name should not cost everyone else their type size."""
    widest: float
    depth: int
    """2 where partners stand one above the other."""


@dataclass(frozen=True)
class _Plan:
    columns: Sequence[_Measured]
    size: float
    across: int
    lines: int
    pages: int
    depth: int


def list_pages(tables: Sequence[Table], minor: Sequence[str], room: QRectF, usual_size: float) -> list[Page]:
    """Tables of the same shape share their pages."""
    pages: list[Page] = []
    for _, group in groupby((t for t in tables if t.rows), lambda t: [(c.align, c.wraps) for c in t.columns]):
        alike = list(group)
        has_partners = any(PARTNERS in str(cell) for table in alike for row in table.rows for cell in row)
        plans = (_best_plan(alike, minor, room, usual_size, depth) for depth in (1, 2)[: 1 + has_partners])
        plan = min(plans, key=lambda plan: (-min(plan.size, usual_size * _SMALLEST), plan.pages, -plan.size))
        # The pages are filled evenly, so that the last is not left with a line or two.
        most, lines = plan.pages * plan.across, plan.lines
        while lines > _fewest_lines(alike, plan.lines) and len(_blocks(alike, lines - 1)) <= most:
            lines -= 1
        blocks = _blocks(alike, lines)
        longest = max(sum(len(rows) + 1 for _, rows in block) for block in blocks)
        line = min((_LOOSEST_LINE + plan.depth - 1) * plan.size, room.height() / longest)
        for own in (blocks[first : first + plan.across] for first in range(0, len(blocks), plan.across)):
            (top, above), (bottom, below) = own[0][0], own[-1][-1]
            span = str(top.rows[above[0]][0]), str(bottom.rows[below[-1]][0])
            pages.append(Page(partial(_draw, plan, own, line, room), span))
    return pages


def _best_plan(tables: Sequence[Table], minor: Sequence[str], room: QRectF, usual_size: float, depth: int) -> _Plan:
    """Minor columns come in one by one, until one would cost a page or much size. So no tie-break is skipped."""
    measured = [_measure(tables, index, depth) for index in range(len(tables[0].columns))]
    best = bare = _plan(tables, [m for m in measured if m.column.key not in minor], room, usual_size)
    for extra in (m for key in minor for m in measured if m.column.key == key):
        fuller = _plan(tables, [m for m in measured if m is extra or m in best.columns], room, usual_size)
        if fuller.pages > bare.pages or fuller.size < bare.size * (0.85 if fuller.size >= usual_size else 1):
            break
        best = fuller
    return best


def _measure(tables: Sequence[Table], index: int, depth: int) -> _Measured:
    column = tables[0].columns[index]
    texts = (text for table in tables for row in table.rows for text in str(row[index]).split(PARTNERS, depth - 1))
    widths = sorted(width(text, column.bold) for text in texts if text) or [0.0]
    least = max(width(table.columns[index].heading) for table in tables) * _HEAD
    least = max(least, *(min(_WIDEST_HEADING, width(t.heading, True)) * (index == _named(t)) for t in tables))
    usual = min(_WIDEST_NAME, widths[len(widths) * 4 // 5]) if column.wraps else widths[-1]
    usual = max(usual, least, width(column.room_for)) + 2 * _PADDING
    return _Measured(index, column, usual, max(usual, min(_WIDEST_NAME, widths[-1]) + 2 * _PADDING), depth)


def _named(table: Table) -> int:
    """The column of names, over which the table's own heading stands."""
    return next((index for index, column in enumerate(table.columns) if column.wraps), 0)


def _plan(tables: Sequence[Table], columns: Sequence[_Measured], room: QRectF, usual_size: float) -> _Plan:
    need, depth = sum(measured.usual for measured in columns), columns[0].depth

    def filling(across: int) -> float:
        return room.width() / (across * (need + _GUTTER) - _GUTTER)

    def at(size: float) -> _Plan:
        size = min(size, filling(1))
        across = max(1, int((room.width() / size + _GUTTER) / (need + _GUTTER) + 1e-6))
        lines = max(2, int(room.height() / (size * (_LINE + depth - 1))))
        blocks = len(_blocks(tables, lines))
        return _Plan(columns, size, min(across, blocks), lines, math.ceil(blocks / across), depth)

    usual = at(usual_size)
    if usual.pages > 1 and filling(usual.across + 1) >= usual_size * _SMALLEST:
        usual = at(filling(usual.across + 1))
    if usual.pages > 1 and at(usual_size * _SMALLEST).pages == 1:
        usual = at(usual_size * _SMALLEST)
    larger = (at(usual_size * _LARGEST * 0.96**step) for step in range(24))
    return next((plan for plan in larger if plan.size > usual.size and plan.pages <= usual.pages), usual)


def _fewest_lines(tables: Sequence[Table], lines: int) -> int:
    return 2 if len(tables) == 1 else max(2, *(len(t.rows) + 1 if len(t.rows) < lines else 0 for t in tables))


def _blocks(tables: Sequence[Table], lines: int) -> list[list[Run]]:
    """What stands one below the other. A pool is cut only if it is longer than a whole block."""
    blocks: list[list[Run]] = []
    free = 0
    for table in tables:
        done = 0
        while left := len(table.rows) - done:
            if free <= left and (len(table.rows) < lines or free < 4):
                blocks.append([])
                free = lines
            taken = min(left, free - 1)
            blocks[-1].append((table, range(done, done + taken)))
            done, free = done + taken, free - taken - 1
    return blocks


def _widths(columns: Sequence[_Measured], room: float) -> list[float]:
    """Spare room goes to long names first, and then widens the gaps."""
    spare = max(0.0, room - sum(measured.usual for measured in columns))
    wanted = sum(measured.widest - measured.usual for measured in columns)
    share = min(1.0, spare / wanted) if wanted else 0.0
    gap = min(_WIDEST_GAP, (spare - wanted * share) / len(columns))
    return [measured.usual + (measured.widest - measured.usual) * share + gap for measured in columns]


def _draw(plan: _Plan, blocks: Sequence[Sequence[Run]], line: float, room: QRectF, pen: Pen) -> None:
    size = plan.size
    widths = [each * size for each in _widths(plan.columns, (room.width() / size + _GUTTER) / plan.across - _GUTTER)]
    step = sum(widths) + _GUTTER * size
    left = room.center().x() - (step * plan.across - _GUTTER * size) / 2
    for number, block in enumerate(blocks):
        whole = QRectF(left + number * step, room.top(), sum(widths), line)
        for table, rows in block:
            for row in (None, *rows):
                if row is not None and (row - rows.start) % 2 == 0:
                    pen.fill(whole, Tone.STRIPE)
                x = whole.left()
                for measured, own in zip(plan.columns, widths, strict=True):
                    span = QRectF(x + _PADDING * size, whole.top(), own - 2 * _PADDING * size, line)
                    _draw_cell(pen, table, row, measured, span, size)
                    x += own
                if row is not None and row - 1 in table.ruled_rows:
                    pen.line([whole.topLeft(), whole.topRight()], max(2, size / 10), Tone.ACCENT)
                whole.translate(0, line)


def _draw_cell(pen: Pen, table: Table, row: int | None, measured: _Measured, span: QRectF, size: float) -> None:
    """With no row, it is the heading."""
    column = table.columns[measured.index]
    if row is not None:
        texts = str(table.rows[row][measured.index]).split(PARTNERS, measured.depth - 1)
        for number, text in enumerate(texts):
            line = span.translated(0, (number - (len(texts) - 1) / 2) * size * 1.05)
            pen.write(text, line, size, align=column.align, bold=column.bold or row in table.bold_rows)
    elif table.heading and measured.index == _named(table):
        pen.write(table.heading, span, size, Tone.ACCENT, bold=True)
    else:
        pen.write(column.heading, span.translated(0, size * 0.1), size * _HEAD, Tone.QUIET, column.align)
