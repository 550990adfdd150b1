"""Find the table in a player list: its separator or sheet, its headings, and what its columns hold."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from tdapp.engine.errors import BadFile, Refusal
from tdapp.engine.game.countries import country_named
from tdapp.engine.game.profiles import Profile
from tdapp.engine.game.ranks import read_rank
from tdapp.engine.game.rating_scales import RatingScale
from tdapp.engine.words import fold, listing, tidy
from tdapp.exchange.base.birth_dates import DateOrder
from tdapp.exchange.base.separated import Row, Sheet, separators_of, split_rows
from tdapp.exchange.lists.columns import NAMES, REPEATABLE, Column, columns_of
from tdapp.exchange.lists.headings import Guess, Sureness, bare, guess_columns, is_known
from tdapp.exchange.lists.names import NameOrder
from tdapp.exchange.lists.player_cells import LONGEST_CELL, answers, fits, is_unknown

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
    game: Profile | None = None
    """Of the tournament that the list is for, like the scale of its ratings."""
    ratings: RatingScale = RatingScale.EGF


@dataclass(frozen=True)
class Table:
    heading: Row
    """On line 0, and empty, if there is none."""
    rows: list[Row]
    columns: list[Column | None]
    by_content: bool = False
    """No heading or choice names the players' column, so the columns are only a guess from their cells."""
    unsure: frozenset[Column] = frozenset()
    """Those that were guessed from a word in a question."""
    misfits: tuple[int, ...] = ()
    """The positions that were left out since their cells are not what the heading suggests."""
    name_order: NameOrder | None = None
    """The order of whole names, where their heading gives it."""

    def cells(self, column: Column) -> list[str]:
        positions = [position for position, each in enumerate(self.columns) if each is column]
        return [tidy(row.cell(position)) for position in positions for row in self.rows if row.cell(position)]

    def title(self, position: int) -> str:
        return tidy(self.heading.cell(position))[:60].rstrip("?:* ") or f"column {position + 1}"


def split_text(text: str, name: str, choices: Choices) -> list[Row]:
    """The rows, under the separator that makes the most sense of the first ones."""
    # csv.Sniffer does not know the headings: it parts "Berg, Ola;1k" at the comma, and gives up at a title line.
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
    instead = f" There are: {others}." if others else ""
    raise BadFile(name, [f'It has no sheet "{choices.sheet}".{instead}'])


def find_table(rows: list[Row], name: str, choices: Choices) -> Table:
    line = choices.heading_line
    if line is None:
        found = _best_heading(rows, choices)[1]
        line = found.line if found else _unknown_heading(rows)
    heading = _whole_heading(rows, line)
    rows = [row for row in rows if row.line > heading.line]
    width = max(len(row.cells) for row in (heading, *rows))
    guesses = guess_columns([heading.cell(position) for position in range(width)])
    table = Table(heading, rows, [guess.column if guess else None for guess in guesses])
    _tell_programs_from_people(table)
    misfits = _settle_guesses(table, guesses, choices.game)
    chosen = {_position(key, table, name): column for key, column in choices.columns.items()}
    taken = set(chosen.values()) - REPEATABLE
    columns = [chosen.get(i, None if column in taken else column) for i, column in enumerate(table.columns)]
    if not NAMES & set(columns) and len(chosen) < width:
        columns = _guess_by_content(rows, columns, {*chosen, *misfits}, choices.game)
        return Table(heading, rows, columns, by_content=True)
    used = [(i, guess) for i, guess in enumerate(guesses) if guess and columns[i] is guess.column]
    return Table(
        heading,
        rows,
        columns,
        unsure=frozenset(guess.column for i, guess in used if guess.sureness is Sureness.ASKED and i not in chosen),
        misfits=tuple(position for position in misfits if position not in chosen),
        name_order=next((guess.name_order for _, guess in used if guess.column is Column.NAME), None),
    )


def _whole_heading(rows: Sequence[Row], line: int) -> Row:
    """A heading may take two rows, as where "Name" stands above "First" and "Last". It is then on the second's line."""
    at = next((index for index, row in enumerate(rows) if row.line == line), None)
    if at is None:
        return Row(line, [])
    for upper, lower in (rows[start : start + 2] for start in (at, at - 1) if 0 <= start < len(rows) - 1):
        filled = [cell for cell in lower.cells if cell]
        known = [position for position, cell in enumerate(lower.cells) if is_known(cell)]
        is_heading = 2 * len(known) >= len(filled) and not any(re.search(r"\d", cell) for cell in filled)
        # Merged cells leave a gap in the upper row, beside or above a word of the lower.
        has_gap = any(not upper.cell(position) for position in known)
        is_merged = has_gap and sum(map(bool, upper.cells)) + (upper.line == line) > 1
        is_wrapped = sum(is_known(f"{a} {b}") for a, b in zip(upper.cells, lower.cells, strict=False) if a and b) > 1
        if is_heading and (is_merged or is_wrapped):
            return Row(lower.line, list(_joined(upper, lower)))
    return rows[at]


def _joined(upper: Row, lower: Row) -> Iterator[str]:
    above = ""
    for position in range(max(len(upper.cells), len(lower.cells))):
        own, below = upper.cell(position), lower.cell(position)
        above = own or above
        both = f"{above} {below}".strip()
        if not below:
            yield own
        elif is_known(below) and not (is_known(above) and not _heads_whole_names(above)):
            yield below
        else:
            yield next((text for text in (both, below, own) if is_known(text)), both)


def _heads_whole_names(heading: str) -> bool:
    return any(guess and guess.column is Column.NAME for guess in guess_columns([heading]))


def _best_heading(rows: Sequence[Row], choices: Choices) -> tuple[int, Row | None]:
    """The row with a heading for the names and the most headings known, and how many those are."""
    chosen = {bare(key): column for key, column in choices.columns.items() if isinstance(key, str)}
    best: tuple[int, Row | None] = (0, None)
    for index, row in enumerate(rows[:HEADING_WITHIN]):
        guesses = zip(row.cells, guess_columns(row.cells), strict=True)
        known = {chosen.get(bare(cell), guess and guess.column) for cell, guess in guesses} - {None}
        # A note above the list may well ask for a name.
        if len(known) < 2 and len(row.cells) < max(len(other.cells) for other in rows[index:_SAMPLE]):
            known = known if any(is_known(cell) or bare(cell) in chosen for cell in row.cells) else set()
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


def _settle_guesses(table: Table, guesses: Sequence[Guess | None], game: Profile | None) -> list[int]:
    """Leave out what the game has no use for, what the cells belie, and the less sure of two with one meaning.

    Returns the positions that the cells belie.
    """
    columns, misfits, taken = table.columns, [], set[Column]()
    sureness = {position: guess.sureness for position, guess in enumerate(guesses) if guess}
    for position in sorted(sureness, key=lambda position: -sureness[position]):
        column, columns[position] = columns[position], None
        if column is None or column not in columns_of(game) or column in taken - REPEATABLE:
            continue
        heading = table.heading.cell(position)
        cells = [tidy(row.cell(position)[:LONGEST_CELL]) for row in table.rows if row.cell(position) != heading]
        if _belie(column, [cell for cell in cells if not is_unknown(cell)], sureness[position]):
            misfits.append(position)
        else:
            columns[position] = column
            taken.add(column)
    return sorted(misfits)


def _belie(column: Column, cells: Sequence[str], sureness: Sureness) -> bool:
    """A few cells that do not fit are slips, which the director must hear of. More mean that the guess is wrong."""
    if sureness is Sureness.ASKED:
        return bool(cells) and not _most(cells[:_SAMPLE], partial(answers, column))
    fitting = sum(fits(column, cell) for cell in cells)
    # Few players have a title, and the others may have Mr or Dr there.
    is_rare = len(cells) > 3 * max(1, fitting) and column is not Column.TITLE
    return bool(cells) and (not fitting or is_rare)


def _position(key: int | str, table: Table, name: str) -> int:
    headings = [bare(cell) for cell in table.heading.cells]
    if isinstance(key, int) and 1 <= key <= len(table.columns):
        return key - 1
    if isinstance(key, str) and bare(key) in headings:
        return headings.index(bare(key))
    raise BadFile(
        name, [f'It has no column "{key}". There are: {listing(map(table.title, range(len(table.columns))), 20)}.']
    )


def _guess_by_content(
    rows: Sequence[Row], known: list[Column | None], settled: set[int], game: Profile | None
) -> list[Column | None]:
    columns, texts = list(known), []
    for position in range(len(columns)):
        cells = [cell for row in rows[:_SAMPLE] if (cell := row.cell(position))]
        if columns[position] or position in settled or not cells:
            continue
        if kind := _kind(cells):
            columns[position] = kind if kind not in columns and kind in columns_of(game) else None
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
    Column.COUNTRY: lambda cell: (
        re.fullmatch("[A-Z]{2}", cell) or (cell.isupper() and len(cell) == 3 and country_named(cell))
    ),
    Column.SEX: re.compile("[FMWfmw]").fullmatch,
}


def _kind(cells: Sequence[str]) -> Column | None:
    filled = [cell[:100] for cell in cells if not is_unknown(cell)]
    return next((column for column, holds in _KINDS.items() if _most(filled, holds)), None)


def _most(cells: Sequence[str], holds: Callable[[str], object]) -> bool:
    return 2 * sum(bool(holds(cell)) for cell in cells) > len(cells)
