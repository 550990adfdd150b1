"""Lay tables out on pages: the largest type that fits, with the heads repeated."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from tdapp.reports.document import Align, Cell, Column, Document, Table, Tick
from tdapp.reports.fonts import Typesetter
from tdapp.reports.page import FOOT, MARGIN, Page, Pen

_WALL_TYPE, _DESK_TYPE, _SMALLEST_UPRIGHT, _SMALLEST = 15.0, 11.5, 9.0, 6.5
_SMALLEST_TO_SAVE_A_PAGE = {True: 12.0, False: 9.5}
_PERCENT_AT_FULL_SIZE = {True: 80, False: 95}
_TITLE_HEIGHT = 48
_NOTE_TYPE = {True: 13.0, False: 9.5}
# In multiples of the type size.
_GUTTER, _LEADING, _PADDING, _WIDEST_WORDS = 0.9, 1.15, 0.36, 15
_PADDING_FOR_A_PEN, _PADDING_IN_A_GRID, _NARROWEST_BOX, _NARROWEST_TO_WRAP = 0.85, 0.55, 2.0, 8


@dataclass(frozen=True)
class _Text:
    x: float
    width: float
    lines: list[str]
    size: float
    align: Align = Align.LEFT
    bold: bool = False
    tick: Tick | None = None
    frame: float = 0
    """The width of the frame around it, if it has one."""


@dataclass(frozen=True)
class _Strip:
    """One strip across the page: a row, a row of heads, a heading or a note."""

    texts: list[_Text]
    height: float
    shaded: bool = False
    ruled: bool = False


def table_pages(document: Document, paper: tuple[float, float], typesetter: Typesetter) -> list[Page]:
    # Tables with the same columns get the same widths, so that they line up down the page.
    alike: dict[tuple[Column, ...], tuple[tuple[Cell, ...], ...]] = defaultdict(tuple)
    for table in document.tables:
        alike[table.columns] += table.rows
    percent = _PERCENT_AT_FULL_SIZE[document.for_wall]
    needs = {columns: _column_needs(Table(columns, rows), percent, typesetter) for columns, rows in alike.items()}
    widest = max((sum(need) for need in needs.values()), default=1)
    if (paper[0] - 2 * MARGIN) / widest < _SMALLEST_UPRIGHT:
        paper = (paper[1], paper[0])
    width = paper[0] - 2 * MARGIN
    size = min(_WALL_TYPE if document.for_wall else _DESK_TYPE, width / widest)
    has_grid = any(column.boxed for columns in alike for column in columns)
    whole = has_grid or any(table.ruled_rows for table in document.tables)
    padding = _PADDING_FOR_A_PEN if document.to_write_on else _PADDING_IN_A_GRID if has_grid else _PADDING

    def lay_out(size: float) -> list[list[_Strip]]:
        sheet = _Sheet(typesetter, width, paper[1] - MARGIN - _TITLE_HEIGHT - FOOT, padding)
        parts = {
            columns: _side_by_side(Table(columns, rows), needs[columns], width / size, typesetter)
            for columns, rows in alike.items()
        }
        for table in document.tables:
            for part, widths in parts[table.columns]:
                sheet.add_table(_only(table, part), [size * each for each in widths], size, whole=whole)
        sheet.add_notes(document.notes, _NOTE_TYPE[document.for_wall])
        return sheet.pages

    # A large grid continues on further pages, and stays readable.
    size = max(size, _SMALLEST_UPRIGHT if has_grid else _SMALLEST)
    pages = lay_out(size)
    # A few rows on a second page are easily missed on a wall, so a short list shrinks a little to avoid that.
    smaller, smallest = size, _SMALLEST_TO_SAVE_A_PAGE[document.for_wall]
    if not any(strip.ruled for strip in pages[-1]):
        # The last page has nothing but notes.
        smallest = max(_SMALLEST, min(smallest, size - 1.5))
    while 1 < len(pages) <= 3 and (smaller := smaller - 0.5) >= smallest:
        if len(tighter := lay_out(smaller)) < len(pages):
            pages = tighter
            break
    return [Page(paper, partial(_draw, document, paper, strips)) for strips in pages]


def _column_needs(table: Table, percent: int, typesetter: Typesetter) -> list[float]:
    """Widths at type size 1. The longest names shrink or wrap, and leave the rest of the table its size."""
    needs = []
    for index, column in enumerate(table.columns):
        widths = _cell_widths(table, index, typesetter)
        # Among nicknames, one long name would otherwise be broken in the middle of its words.
        usual = max(widths[(len(widths) - 1) * percent // 100], min(widths[-1], _NARROWEST_TO_WRAP))
        need = min(usual, _WIDEST_WORDS) if column.wraps else widths[-1]
        needs.append(
            max(need, _NARROWEST_BOX * column.boxed, typesetter.width(column.heading, 0.85, bold=True)) + _GUTTER
        )
    return needs


def _cell_widths(table: Table, index: int, typesetter: Typesetter) -> list[float]:
    """Of the cells that are not blank, at type size 1, the narrowest first."""
    texts = filter(None, (str(row[index]) for row in table.rows))
    return sorted(typesetter.width(text, 1, table.columns[index].bold) for text in texts) or [0]


def _column_widths(table: Table, needs: list[float], room: float, typesetter: Typesetter) -> list[float]:
    """Spare room goes first to the cells that would wrap, and then mostly to names."""
    lacks = [max(0, _cell_widths(table, i, typesetter)[-1] + _GUTTER - need) for i, need in enumerate(needs)]
    share = min(1, max(0, room - sum(needs)) / sum(lacks)) if any(lacks) else 0
    needs = [need + share * lack for need, lack in zip(needs, lacks, strict=True)]
    growing = [need if column.wraps else need / 6 for need, column in zip(needs, table.columns, strict=True)]
    return [need + (room - sum(needs)) * grow / sum(growing) for need, grow in zip(needs, growing, strict=True)]


def _side_by_side(
    table: Table, needs: list[float], room: float, typesetter: Typesetter
) -> list[tuple[list[int], list[float]]]:
    """Columns and their widths. What is too wide even in the smallest type continues below, after the names again."""
    lead = list(range(next((i + 1 for i, column in enumerate(table.columns) if column.wraps), 1)))
    parts = [list(lead)]
    for index in range(len(lead), len(needs)):
        # The place and the values after a grid stay together.
        ends_grid = table.columns[index - 1].boxed and not table.columns[index].boxed
        coming = range(index, len(needs) if ends_grid else index + 1)
        if len(parts[-1]) > len(lead) and sum(needs[i] for i in (*parts[-1], *coming)) > room + 0.01:
            parts.append(list(lead))
        parts[-1].append(index)
    return [(part, _column_widths(_only(table, part), [needs[i] for i in part], room, typesetter)) for part in parts]


def _only(table: Table, part: list[int]) -> Table:
    rows = tuple(tuple(row[index] for index in part) for row in table.rows)
    return replace(table, columns=tuple(table.columns[index] for index in part), rows=rows)


class _Sheet:
    def __init__(self, typesetter: Typesetter, width: float, height: float, padding: float) -> None:
        self._typesetter = typesetter
        self._width, self._height, self._padding = width, height, padding
        self._used = 0.0
        self.pages: list[list[_Strip]] = [[]]

    def add_table(self, table: Table, widths: list[float], size: float, *, whole: bool) -> None:
        """``whole`` keeps it on one page if it fits on one."""
        heads = [self._row(table.columns, [c.heading for c in table.columns], widths, size, head=True)]
        if table.heading:
            heads.insert(0, _Strip([_Text(0, self._width, [table.heading], size * 1.1, bold=True)], size * 2.2))
        if self._used:
            self._used += size
            self.pages[-1].append(_Strip([], size))
        rows = [
            self._row(table.columns, cells, widths, size, shaded=n % 2 == 1, strong=n in table.bold_rows)
            for n, cells in enumerate(table.rows)
        ]
        rows = [replace(row, ruled=True) if n in table.ruled_rows else row for n, row in enumerate(rows)]
        together = len(rows) if whole and sum(strip.height for strip in (*heads, *rows)) <= self._height else 1
        self._place([*heads, *rows[:together]])
        for row in rows[together:]:
            self._place([row], on_new_page=heads)

    def add_notes(self, notes: Sequence[str], size: float) -> None:
        for note in notes:
            for number, line in enumerate(self._typesetter.wrap(note, self._width, size)):
                self._place([_Strip([_Text(0, self._width, [line], size)], size * (1.3 if number else 1.7))])

    def _place(self, strips: list[_Strip], on_new_page: Sequence[_Strip] = ()) -> None:
        if self._used and self._used + sum(strip.height for strip in strips) > self._height:
            self.pages.append([])
            self._used, strips = 0, [*on_new_page, *strips]
        self.pages[-1] += strips
        self._used += sum(strip.height for strip in strips)

    def _row(
        self,
        columns: Sequence[Column],
        cells: Sequence[Cell],
        widths: list[float],
        size: float,
        head: bool = False,
        shaded: bool = False,
        strong: bool = False,
    ) -> _Strip:
        texts, x, gutter = [], 0.0, size * _GUTTER
        for column, cell, width in zip(columns, cells, widths, strict=True):
            bold = head or strong or column.bold
            tick = cell if isinstance(cell, Tick) else None
            words = "" if tick else str(cell)
            lines, fitted = self._typesetter.fit(words, width - gutter, size * (0.85 if head else 1), bold)
            frame = width if column.boxed and not head else 0
            texts.append(_Text(x + gutter / 2, width - gutter, lines, fitted, column.align, bold, tick, frame))
            x += width
        tallest = max(size, *(len(text.lines) * text.size for text in texts))
        return _Strip(texts, tallest * _LEADING + size * self._padding, shaded, ruled=head)


def _draw(document: Document, paper: tuple[float, float], strips: list[_Strip], pen: Pen) -> None:
    width, top = paper[0] - 2 * MARGIN, paper[1] - MARGIN
    pen.title(document.event, document.title, paper)
    top -= _TITLE_HEIGHT
    rules: list[float] = []
    for strip in strips:
        if strip.shaded:
            pen.canvas.setFillGray(0.92)
            pen.canvas.rect(MARGIN, top - strip.height, width, strip.height, stroke=0, fill=1)
            pen.canvas.setFillGray(0)
        for text in strip.texts:
            if text.frame:
                pen.canvas.setLineWidth(0.5)
                pen.canvas.rect(
                    MARGIN + text.x - (text.frame - text.width) / 2, top - strip.height, text.frame, strip.height
                )
            if text.tick:
                side = text.size * 1.1
                left, bottom = MARGIN + text.x + (text.width - side) / 2, top - (strip.height + side) / 2
                pen.box(left, bottom, side, ticked=text.tick.ticked)
            leading = text.size * _LEADING
            y = top - strip.height / 2 + (len(text.lines) - 1) * leading / 2 - text.size * 0.32
            for number, line in enumerate(text.lines):
                if line:
                    pen.write(line, MARGIN + text.x, y - number * leading, text.width, text.size, text.align, text.bold)
        top -= strip.height
        if strip.ruled:
            rules.append(top)
    # Last, or the next row's shading would cover half of a line.
    for top in rules:
        pen.rule(MARGIN, top, MARGIN + width, top, 1)
