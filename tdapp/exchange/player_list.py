"""Read a list of players from a CSV file, a spreadsheet, or cells pasted from one."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tdapp.engine.errors import BadFile
from tdapp.engine.words import listing, read_number, tidy
from tdapp.exchange import birth_dates
from tdapp.exchange.headings import NAMES, Column, bare
from tdapp.exchange.list_table import Choices, Table, choose_sheet, find_table, split_text
from tdapp.exchange.names import order_is_open, part_scripts, split_name
from tdapp.exchange.player_cells import Layout, read_player
from tdapp.exchange.records import PlayerList, PlayerRecord
from tdapp.exchange.separated import Row, Sheet
from tdapp.exchange.text import certain_encoding, decode, plain_line_ends

__all__ = ["Content", "ListReading", "read_list", "read_player_list"]

_TOTALS = {"total", "totals", "grandtotal", "subtotal", "summe", "gesamt", "totaal", "totale", "итого", "合计", "合計"}


@dataclass(frozen=True)
class Content:
    """A list as it came, kept so that it can be read again with other choices."""

    name: str
    data: bytes | str | Sequence[Sheet]
    notices: tuple[str, ...] = ()

    @property
    def sheet_names(self) -> list[str]:
        return [] if isinstance(self.data, bytes | str) else [sheet.name for sheet in self.data]

    @property
    def encoding_is_open(self) -> bool:
        return isinstance(self.data, bytes) and certain_encoding(self.data) is None


@dataclass(frozen=True, kw_only=True)
class ListReading(PlayerList):
    """One way to read a list. Its players include those of bad lines, as far as they could be read."""

    content: Content
    sheet: str
    table: Table
    layout: Layout
    faults: dict[int, list[str]]
    """By line."""
    skipped: dict[int, str]
    """The text of the lines that hold no player."""
    needs_date_order: bool

    @property
    def trouble(self) -> str:
        """What is wrong with the list as a whole, if anything."""
        columns = [column for column in self.table.columns if column and column is not Column.CONTACT]
        if not NAMES & set(columns):
            return "No column is chosen for the names."
        if twice := [column.value for column, times in Counter(columns).items() if times > 1]:
            return f"More than one column is chosen for: {listing(twice)}."
        return "" if self.players else "It has headings, but no players."

    @property
    def name_order_is_open(self) -> bool:
        return any(_open_names(self.table))

    def checked(self) -> PlayerList:
        """Raises `BadFile` with every bad line."""
        problems = [f"Line {line}: {fault}" for line, faults in self.faults.items() for fault in faults]
        if self.needs_date_order:
            problems.append("Say which with --date-order day-first or month-first, or write dates like 2011-04-30.")
        if self.trouble or problems:
            raise BadFile(self.content.name, [self.trouble] if self.trouble else problems)
        return PlayerList(self.players, self.notices)

    def unseen(self) -> PlayerList:
        """As `checked`, for a list that nobody has previewed: columns guessed from their cells are refused."""
        if not self.table.by_content:
            return self.checked()
        options = [f"--column {n}={column.key}" for n, column in enumerate(self.table.columns, 1) if column]
        raise BadFile(
            self.content.name,
            [
                'It has no heading for the names. Add a first row such as "Last name, First name, Rank, Club".',
                f"Or say what the columns hold, such as: {' '.join(options) or '--column 1=name'}",
            ],
        )


def read_player_list(text: str, name: str) -> PlayerList:
    """Raises `BadFile` with every bad line."""
    return read_list(Content(name, text), Choices()).unseen()


def read_list(content: Content, choices: Choices) -> ListReading:
    """Raises `BadFile` only if there is no table to show. Bad lines are collected on the result."""
    sheet, notices = _sheet(content, choices)
    table = find_table(sheet.rows, content.name, choices)
    skipped = {row.line: " ".join(filter(None, row.cells)) for row in _without_players(table)}
    table = replace(table, rows=[row for row in table.rows if row.line not in skipped])
    order = choices.date_order
    if order is None and Column.BIRTH_DATE in table.columns:
        heading = table.heading.cell(table.columns.index(Column.BIRTH_DATE))
        order = birth_dates.date_order(heading, table.cells(Column.BIRTH_DATE))
    layout = Layout(table.columns, choices.name_order, order)
    players, faults, needs_date_order = [], {}, False
    for row in table.rows:
        player, refusals = read_player(row, layout)
        players.append(player)
        needs_date_order |= any(isinstance(refusal, birth_dates.AmbiguousDate) for refusal in refusals)
        if found := _misshapen(row, table, choices) or list(map(str, refusals)):
            faults[row.line] = found
    above = [row for row in sheet.rows if row.line < table.heading.line]
    if sum(len(row.cells) >= len(table.heading.cells) for row in above) > 1:
        notices.append(f"The headings are on line {table.heading.line}. The {len(above)} lines above were left out.")
    if skipped:
        lines = (f'{line} ("{tidy(text)[:30]}")' for line, text in skipped.items())
        notices.append(f"Lines left out, since they hold no player: {listing(lines, most=5)}.")
    return ListReading(
        tuple(players),
        (*notices, *_doubts(table, layout, players)),
        content=content,
        sheet=sheet.name,
        table=table,
        layout=layout,
        faults=faults,
        skipped=skipped,
        needs_date_order=needs_date_order,
    )


def _sheet(content: Content, choices: Choices) -> tuple[Sheet, list[str]]:
    data, notices = content.data, list(content.notices)
    if isinstance(data, bytes):
        data, guessed = decode(data, content.name, choices.encoding)
        notices += guessed
    if isinstance(data, str):
        data = [Sheet("", split_text(plain_line_ends(data).lstrip("\ufeff"), content.name, choices))]
    if not any(bare(cell) for sheet in data for row in sheet.rows for cell in row.cells):
        raise BadFile(content.name, ["It is empty."])
    sheet = choose_sheet(data, content.name, choices)
    if not choices.sheet and (others := [other.name for other in data if other is not sheet]):
        notices.append(f'The sheet "{sheet.name}" was read. Sheets left out: {listing(others)}.')
    return sheet, notices


def _without_players(table: Table) -> Iterator[Row]:
    """Repeated headings, comments, rules, totals, numbered empty rows, and notes among rows of several cells."""
    heading = [bare(cell) for cell in table.heading.cells]
    is_wide = 2 * sum(sum(map(bool, row.cells)) > 1 for row in table.rows) > len(table.rows)
    # Among "Player 1" and "Player 2", a number is no sign of a note.
    numbered = any(re.search(r"[^\W\d] ?\d+$", row.cells[0]) for row in table.rows if len(row.cells) > 1)
    for row in table.rows:
        filled = [cell for cell in row.cells if cell]
        used = [(column, cell) for column, cell in zip(table.columns, row.cells, strict=False) if column and cell]
        first, alone = filled[0], len(filled) == 1
        if (
            (len(row.cells) == len(heading) and bare(row.cells[0]) == heading[0] and [*map(bare, row.cells)] == heading)
            or re.match(r"#(?![\w/]+[!?]?$)" if len(used) < 2 else "# ", first)
            or not any(letter.isalnum() or letter == "?" for cell in filled for letter in cell)
            or (bare(first) in _TOTALS and not any(letter.isalpha() for cell in filled[1:] for letter in cell))
            or (alone and first.isdigit() and not used)
            or (len(used) == 1 and used[0][0] is Column.CHECKED_IN and len(filled) <= 2 and not first.isalpha())
            or (alone and is_wide and _is_note(re.sub(r" ?\d+$", "", first) if numbered else first))
        ):
            yield row


def _is_note(text: str) -> bool:
    return not _is_unsplit(text) and (len(text.split()) > 5 or bool(re.search(r":|\s\d|\d\s|^[*(]", text)))


def _is_unsplit(text: str) -> bool:
    return bool(re.search(r"[;\t|]\S|,\S.*,|,\d|,.*,.*,", text))


def _misshapen(row: Row, table: Table, choices: Choices) -> list[str]:
    width = len(table.heading.cells)
    beyond = range(width, len(row.cells))
    if width and any(row.cells[i] and not table.columns[i] and i + 1 not in choices.columns for i in beyond):
        return [
            f"It has {len(row.cells)} cells, and the heading has {width}. Is a comma unquoted, or a heading missing?"
        ]
    if len(row.cells) == 1 and _is_unsplit(row.cells[0]):
        return ["Its cells are not parted as those of the heading are. Use one separator throughout."]
    return []


def _open_names(table: Table) -> Iterator[str]:
    return filter(order_is_open, (part_scripts(name)[0] for name in table.cells(Column.NAME)))


def _doubts(table: Table, layout: Layout, players: Sequence[PlayerRecord]) -> Iterator[str]:
    """Whatever was left out or assumed."""
    unused = (i for i, column in enumerate(table.columns) if column is None)
    if left_out := [table.title(i) for i in unused if table.heading.cell(i) or any(r.cell(i) for r in table.rows)]:
        yield f"Columns left out: {listing(left_out, most=20)}."
    if layout.name_order is None and Column.FAMILY_NAME not in table.columns:
        for name in _open_names(table):
            yield f'The family name was taken to come last: in "{name}" it is {split_name(name)[0]}.'
            break
    if Column.GIVEN_NAME in table.columns and (halves := _without_family_name(table)):
        yield f"With no family name, the given name stands for it on these lines: {listing(halves)}."
    if any(map(birth_dates.is_year, table.cells(Column.BIRTH_DATE))):
        yield "Where only a year of birth is given, the date is 1 January. Check it before giving a prize by age."
    ratings = [rating for cell in table.cells(Column.RATING) if (rating := read_number(cell))]
    if ratings and min(ratings) < 0 and all(1 <= abs(rating) < 50 for rating in ratings):
        yield 'The ratings look like AGA ratings. If they are, the column must be "AGA rating".'
    if garbled := [player.line for player in players if re.search("[?\ufffd]|[ÃÅÄÐ][\x80-\xbf]", player.name)]:
        yield f"Letters of a name were lost when the list was saved. Check these lines: {listing(garbled)}."
    ids = Counter(pair for player in players for pair in player.federation_ids.items())
    if shared := [player.line for player in players if any(ids[pair] > 1 for pair in player.federation_ids.items())]:
        yield f"These lines share a federation id, and each is entered as a player: {listing(shared)}."


def _without_family_name(table: Table) -> list[int]:
    positions = [i for i, column in enumerate(table.columns) if column in (Column.FAMILY_NAME, Column.NAME)]
    return [row.line for row in table.rows if not any(map(row.cell, positions))]
