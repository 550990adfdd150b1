"""Find the table in a player list: its separator or sheet, its headings, and what its columns hold."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from tdapp.engine.chess.trf import read_title
from tdapp.engine.errors import BadFile, Refusal
from tdapp.engine.ranks import read_rank
from tdapp.engine.words import fold, listing, tidy
from tdapp.exchange.birth_dates import DateOrder
from tdapp.exchange.headings import NAMES, Column, bare, guess_columns
from tdapp.exchange.names import NameOrder
from tdapp.exchange.player_cells import is_unknown
from tdapp.exchange.separated import Row, Sheet, separators_of, split_rows

HEADING_WITHIN = 30
_SAMPLE = 60


@dataclass(frozen=True)
class Choices:
    """What the director has settled. The rest is guessed."""

    sheet: str = ""
    encoding: str = ""
    heading_line: int | None = None
    """0 if the list has no headings."""
    columns: Mapping[int | str, Column | None] = field(default_factory=dict)
    """By heading, or by position counted from 1. None leaves a column out."""
    name_order: NameOrder | None = None
    date_order: DateOrder | None = None


@dataclass(frozen=True)
class Table:
    heading: Row
    """On line 0, and empty, if there is none."""
    rows: list[Row]
    columns: list[Column | None]
    by_content: bool = False
    """No heading or choice names the players' column, so the columns are only a guess from their cells."""

    def cells(self, column: Column) -> list[str]:
        positions = [position for position, each in enumerate(self.columns) if each is column]
        return [tidy(row.cell(position)) for position in positions for row in self.rows if row.cell(position)]

    def title(self, position: int) -> str:
        return tidy(self.heading.cell(position))[:60].rstrip("?:* ") or f"column {position + 1}"


def split_text(text: str, name: str, choices: Choices) -> list[Row]:
    """The rows, under the separator that makes the most sense of the first ones."""
    separators, text = separators_of(text)
    start = text.lstrip()[:50_000]

    def sense(separator: str) -> tuple[int, int, int]:
        try:
            rows = split_rows(start, separator, name, first=_SAMPLE)
        except BadFile:
            # The fault is reported if this turns out to be the separator.
            rows = [Row(0, line.split(separator)) for line in start.split("\n")[:_SAMPLE] if line]
        known, heading = _best_heading(rows, choices)
        if heading is not None:
            return known, 0, 0
        width, times = max(Counter(len(row.cells) for row in rows).items(), key=lambda pair: pair[::-1], default=(0, 0))
        is_regular = width > 1 and 2 * times >= len(rows)
        # "Berg, Ola" on every line is one column of names.
        if separator == "," and width == 2 and all(", " in line for line in start.split("\n") if line):
            is_regular = is_regular and all(_kind([row.cell(1)]) is not None for row in rows)
        return 0, separator == "\t" and "\t" in start, is_regular * times

    return split_rows(text, max(separators, key=sense), name)


def choose_sheet(sheets: Sequence[Sheet], name: str, choices: Choices) -> Sheet:
    """The chosen one, or else the first with a heading for the names and most like a player list."""
    if not choices.sheet:
        return max(sheets, key=lambda sheet: min(2, _best_heading(sheet.rows, choices)[0]))
    for sheet in sheets:
        if fold(sheet.name) == fold(choices.sheet):
            return sheet
    others = listing(sheet.name for sheet in sheets if sheet.name)
    raise BadFile(name, [f'It has no sheet "{choices.sheet}".{f" There are: {others}." * bool(others)}'])


def find_table(rows: list[Row], name: str, choices: Choices) -> Table:
    line = choices.heading_line
    if line is None:
        found = _best_heading(rows, choices)[1]
        line = found.line if found else _unknown_heading(rows)
    heading = next((row for row in rows if row.line == line), Row(line, []))
    rows = [row for row in rows if row.line > line]
    width = max(len(row.cells) for row in (heading, *rows))
    table = Table(heading, rows, guess_columns([heading.cell(position) for position in range(width)]))
    _leave_out_doubles(table)
    _tell_programs_from_people(table)
    chosen = {_position(key, table, name): column for key, column in choices.columns.items()}
    taken = set(chosen.values()) - {Column.CONTACT}
    columns = [chosen.get(i, None if column in taken else column) for i, column in enumerate(table.columns)]
    if NAMES & set(columns) or len(chosen) == width:
        return Table(heading, rows, columns)
    return Table(heading, rows, _guess_by_content(rows, columns, set(chosen)), by_content=True)


def _best_heading(rows: Sequence[Row], choices: Choices) -> tuple[int, Row | None]:
    """The row with a heading for the names and the most headings known, and how many those are."""
    chosen = {bare(key): column for key, column in choices.columns.items() if isinstance(key, str)}
    best: tuple[int, Row | None] = (0, None)
    for index, row in enumerate(rows[:HEADING_WITHIN]):
        guesses = zip(row.cells, guess_columns(row.cells), strict=True)
        known = {chosen.get(bare(cell), column) for cell, column in guesses} - {None}
        # A row with a rank or a number in it is a player, even one called Player or Meno.
        if len(known) < 2 and any(_kind([cell]) in (Column.RANK, Column.RATING) for cell in row.cells):
            continue
        # A title such as "Players" gives way to the heading below it.
        follows = best[1] is not None and index and rows[index - 1] is best[1] and len(best[1].cells) == 1
        if (known & NAMES or len(known) > 1) and len(known) + bool(follows) > best[0]:
            best = (len(known), row)
    return best


def _unknown_heading(rows: Sequence[Row]) -> int:
    """The line of the first full row if it has words where the rows below have ranks or numbers, and otherwise 0."""
    width = Counter(len(row.cells) for row in rows[:_SAMPLE]).most_common(1)[0][0]
    index, first = next((index, row) for index, row in enumerate(rows) if len(row.cells) >= min(width, 2))
    if any(_kind([cell]) in (Column.RANK, Column.RATING, Column.BIRTH_DATE) for cell in first.cells):
        return 0
    for position, cell in enumerate(first.cells):
        below = _kind([row.cell(position) for row in rows[index + 1 : index + _SAMPLE]])
        if below and not is_unknown(cell) and _kind([cell]) is None:
            return first.line
    return 0


def _tell_programs_from_people(table: Table) -> None:
    """A postal address is left out, and a program's name is not split into two."""
    addresses = table.cells(Column.ADDRESS)
    has_ports = any(cell.isdigit() for cell in table.cells(Column.PORT))
    if addresses and (has_ports or any(re.fullmatch(r"\S+:\d+/?|random", cell.lower()) for cell in addresses)):
        meant: dict[Column | None, Column | None] = {Column.NAME: Column.FAMILY_NAME}
        meant = {} if Column.FAMILY_NAME in table.columns else meant
    else:
        meant = {Column.ADDRESS: None, Column.PORT: None}
    table.columns[:] = [meant.get(column, column) for column in table.columns]


def _leave_out_doubles(table: Table) -> None:
    columns = table.columns
    for position, column in enumerate(columns):
        cells = [row.cell(position) for row in table.rows[:_SAMPLE]]
        # In a table of results, "Rank" is the place.
        places = [cell.rstrip(".") for cell in cells[:3]] == ["1", "2", "3"][: max(2, len(cells))]
        rival = any(
            other is column is Column.RANK and _kind([row.cell(i) for row in table.rows[:_SAMPLE]]) is Column.RANK
            for i, other in enumerate(columns)
        )
        is_place = column is Column.RANK and (places or (rival and _kind(cells) is not Column.RANK))
        # On a sign-up form, "Title" is Mr or Dr.
        is_salutation = (
            column is Column.TITLE and any(cells) and not any(read_title(r.cell(position)) for r in table.rows)
        )
        if is_place or is_salutation or (column is not Column.CONTACT and column in columns[:position]):
            columns[position] = None


def _position(key: int | str, table: Table, name: str) -> int:
    headings = [bare(cell) for cell in table.heading.cells]
    if isinstance(key, int) and 1 <= key <= len(table.columns):
        return key - 1
    if isinstance(key, str) and bare(key) in headings:
        return headings.index(bare(key))
    raise BadFile(
        name, [f'It has no column "{key}". There are: {listing(map(table.title, range(len(table.columns))), 20)}.']
    )


def _guess_by_content(rows: Sequence[Row], known: list[Column | None], settled: set[int]) -> list[Column | None]:
    columns, texts = list(known), []
    for position in range(len(columns)):
        cells = [cell for row in rows[:_SAMPLE] if (cell := row.cell(position))]
        if columns[position] or position in settled or not cells:
            continue
        if kind := _kind(cells):
            columns[position] = kind if kind not in columns else None
        elif _most(cells, lambda cell: cell[0].isalpha()):
            texts.append((position, cells))
    meanings = [Column.NAME, Column.CLUB]
    if len(texts) > 1 and texts[1][0] == texts[0][0] + 1 and _most(texts[0][1], lambda cell: " " not in cell):
        meanings = [Column.FAMILY_NAME, Column.GIVEN_NAME, Column.CLUB]
    for (position, _), meaning in zip(texts, meanings, strict=False):
        columns[position] = meaning if meaning not in columns else None
    return columns


def _is_rank(cell: str) -> bool:
    try:
        return bool(read_rank(cell))
    except Refusal:
        return False


_KINDS: dict[Column, Callable[[str], object]] = {
    Column.RANK: _is_rank,
    Column.EGF_ID: re.compile(r"[12]\d{7}").fullmatch,
    Column.RATING: re.compile(r"-?\d{3,4}([.,]\d+)?").fullmatch,
    Column.BIRTH_DATE: re.compile(r"\d{1,4}[./-]\d\d?[./-]\d{1,4}").fullmatch,
    Column.CONTACT: re.compile(r"[^\s@]+@\S+").fullmatch,
    Column.COUNTRY: re.compile("[A-Z]{2}").fullmatch,
    Column.SEX: re.compile("[FMWfmw]").fullmatch,
}


def _kind(cells: Sequence[str]) -> Column | None:
    filled = [cell[:100] for cell in cells if not is_unknown(cell)]
    return next((column for column, fits in _KINDS.items() if _most(filled, fits)), None)


def _most(cells: Sequence[str], fits: Callable[[str], object]) -> bool:
    return 2 * sum(bool(fits(cell)) for cell in cells) > len(cells)
