"""Lay tables out on pages: the largest type that fits, with the heads repeated."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from tdapp.reports.document import Align, Column, Document, Table
from tdapp.reports.fonts import Typesetter
from tdapp.reports.page import FOOT, MARGIN, Page, Pen

_WALL_TYPE, _DESK_TYPE, _SMALLEST_UPRIGHT, _SMALLEST = 15.0, 11.5, 9.0, 6.5
_SMALLEST_TO_SAVE_A_PAGE = {True: 12.0, False: 9.5}
_TITLE_HEIGHT = 48
_NOTE_TYPE = {True: 13.0, False: 9.5}
# In multiples of the type size.
_GUTTER, _LEADING, _PADDING, _WIDEST_WORDS = 0.9, 1.15, 0.36, 15


@dataclass(frozen=True)
class _Text:
    x: float
    width: float
    lines: list[str]
    size: float
    align: Align = Align.LEFT
    bold: bool = False


@dataclass(frozen=True)
class _Band:
    """One strip across the page: a row, a row of heads, a heading or a note."""

    texts: list[_Text]
    height: float
    shaded: bool = False
    ruled: bool = False


def table_pages(document: Document, paper: tuple[float, float], typesetter: Typesetter) -> list[Page]:
    needs = [_column_needs(table, typesetter) for table in document.tables]
    widest = max((sum(need) for need in needs), default=1)
    if (paper[0] - 2 * MARGIN) / widest < _SMALLEST_UPRIGHT:
        paper = (paper[1], paper[0])
    width = paper[0] - 2 * MARGIN
    size = min(_WALL_TYPE if document.for_wall else _DESK_TYPE, width / widest)

    def lay_out(size: float) -> list[list[_Band]]:
        sheet = _Sheet(typesetter, width, paper[1] - MARGIN - _TITLE_HEIGHT - FOOT)
        for table, need in zip(document.tables, needs, strict=True):
            for part, part_need in _side_by_side(table, need, width / size):
                sheet.add_table(part, part_need, size)
        sheet.add_notes(document.notes, _NOTE_TYPE[document.for_wall])
        return sheet.pages

    size = max(size, _SMALLEST)
    pages = lay_out(size)
    # A few rows on a second page are easily missed on a wall, so a short list shrinks a little to avoid that.
    smaller = size
    while 1 < len(pages) <= 3 and (smaller := smaller - 0.5) >= _SMALLEST_TO_SAVE_A_PAGE[document.for_wall]:
        if len(tighter := lay_out(smaller)) < len(pages):
            pages = tighter
            break
    return [Page(paper, partial(_draw, document, paper, bands)) for bands in pages]


def _column_needs(table: Table, typesetter: Typesetter) -> list[float]:
    """Widths at type size 1. One very long name wraps, and does not shrink the whole table."""
    needs = []
    for index, column in enumerate(table.columns):
        widths = sorted(typesetter.width(str(row[index]), 1, column.bold) for row in table.rows) or [0]
        need = min(widths[(len(widths) - 1) * 95 // 100], _WIDEST_WORDS) if column.wraps else widths[-1]
        needs.append(max(need, typesetter.width(column.heading, 0.85, bold=True)) + _GUTTER)
    return needs


def _side_by_side(table: Table, needs: list[float], room: float) -> list[tuple[Table, list[float]]]:
    """A table that is too wide even in the smallest type continues below, repeating its first columns."""
    if sum(needs) <= room + 0.01:
        return [(table, needs)]
    lead = list(range(next((i + 1 for i, column in enumerate(table.columns) if column.wraps), 1)))
    parts = [list(lead)]
    for index in range(len(lead), len(needs)):
        if len(parts[-1]) > len(lead) and sum(needs[i] for i in (*parts[-1], index)) > room:
            parts.append(list(lead))
        parts[-1].append(index)
    return [
        (
            Table(
                tuple(table.columns[i] for i in part),
                tuple(tuple(r[i] for i in part) for r in table.rows),
                table.heading,
            ),
            [needs[i] for i in part],
        )
        for part in parts
    ]


class _Sheet:
    def __init__(self, typesetter: Typesetter, width: float, height: float) -> None:
        self._typesetter = typesetter
        self._width, self._height = width, height
        self._used = 0.0
        self.pages: list[list[_Band]] = [[]]

    def add_table(self, table: Table, needs: list[float], size: float) -> None:
        spare = self._width - size * sum(needs)
        growing = [need if column.wraps else need / 6 for need, column in zip(needs, table.columns, strict=True)]
        widths = [size * need + spare * grow / sum(growing) for need, grow in zip(needs, growing, strict=True)]
        heads = [self._row(table.columns, [c.heading for c in table.columns], widths, size, head=True)]
        if table.heading:
            heads.insert(0, _Band([_Text(0, self._width, [table.heading], size * 1.1, bold=True)], size * 2.2))
        if self._used:
            self._used += size
            self.pages[-1].append(_Band([], size))
        for index, cells in enumerate(table.rows):
            row = self._row(table.columns, [str(cell) for cell in cells], widths, size, shaded=index % 2 == 1)
            if index == 0:
                self._place([*heads, row])
            else:
                self._place([row], on_new_page=heads)
        if not table.rows:
            self._place(heads)

    def add_notes(self, notes: Sequence[str], size: float) -> None:
        for note in notes:
            for number, line in enumerate(self._typesetter.wrap(note, self._width, size)):
                self._place([_Band([_Text(0, self._width, [line], size)], size * (1.3 if number else 1.7))])

    def _place(self, bands: list[_Band], on_new_page: Sequence[_Band] = ()) -> None:
        if self._used and self._used + sum(band.height for band in bands) > self._height:
            self.pages.append([])
            self._used, bands = 0, [*on_new_page, *bands]
        self.pages[-1] += bands
        self._used += sum(band.height for band in bands)

    def _row(
        self,
        columns: Sequence[Column],
        cells: list[str],
        widths: list[float],
        size: float,
        head: bool = False,
        shaded: bool = False,
    ) -> _Band:
        texts, x, gutter = [], 0.0, size * _GUTTER
        for column, cell, width in zip(columns, cells, widths, strict=True):
            bold = head or column.bold
            lines, fitted = self._typesetter.fit(cell, width - gutter, size * (0.85 if head else 1), bold)
            texts.append(_Text(x + gutter / 2, width - gutter, lines, fitted, column.align, bold))
            x += width
        tallest = max(size, *(len(text.lines) * text.size for text in texts))
        return _Band(texts, tallest * _LEADING + size * _PADDING, shaded, ruled=head)


def _draw(document: Document, paper: tuple[float, float], bands: list[_Band], pen: Pen) -> None:
    width, top = paper[0] - 2 * MARGIN, paper[1] - MARGIN
    pen.write(document.event, MARGIN, top - 10, width, 12)
    pen.write(document.title, MARGIN, top - 34, width, 22, bold=True)
    top -= _TITLE_HEIGHT
    for band in bands:
        if band.shaded:
            pen.canvas.setFillGray(0.92)
            pen.canvas.rect(MARGIN, top - band.height, width, band.height, stroke=0, fill=1)
            pen.canvas.setFillGray(0)
        for text in band.texts:
            leading = text.size * _LEADING
            y = top - band.height / 2 + (len(text.lines) - 1) * leading / 2 - text.size * 0.32
            for number, line in enumerate(text.lines):
                if line:
                    pen.write(
                        line,
                        MARGIN + text.x,
                        y - number * leading,
                        text.width,
                        text.size,
                        text.align,
                        text.bold,
                    )
        top -= band.height
        if band.ruled:
            pen.rule(MARGIN, top, MARGIN + width, top, 1)
