"""Read a list of players from a CSV file, a spreadsheet, or cells pasted from one."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tdapp.engine.errors import BadFile
from tdapp.engine.game.rating_scales import RatingScale, look_like_aga
from tdapp.engine.words import listing, read_number, tidy
from tdapp.exchange.base import birth_dates
from tdapp.exchange.base.encodings import UNICODE, detect_encoding
from tdapp.exchange.base.records import PlayerList, PlayerRecord
from tdapp.exchange.base.separated import Row, Sheet
from tdapp.exchange.base.text import decode, plain_line_ends
from tdapp.exchange.lists.columns import NAMES, REPEATABLE, Column
from tdapp.exchange.lists.headings import bare
from tdapp.exchange.lists.names import mostly_start_with_family, order_is_open, part_scripts, part_title
from tdapp.exchange.lists.player_cells import Layout, PassedOver, read_player
from tdapp.exchange.lists.rows import bare_names, is_unsplit, without_players
from tdapp.exchange.lists.table import Choices, Table, choose_sheet, find_table, split_text

__all__ = ["Content", "ListReading", "read_list", "read_player_list"]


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
        return isinstance(self.data, bytes) and detect_encoding(self.data) not in UNICODE


@dataclass(frozen=True, kw_only=True)
class ListReading(PlayerList):
    """One way to read a list. Its players include those of bad lines, as far as they could be read."""

    content: Content
    choices: Choices
    sheet: str
    table: Table
    layout: Layout
    faults: dict[int, list[str]]
    """By line."""
    skipped: dict[int, str]
    """The text of the lines that hold no player."""
    needs_date_order: bool
    guessed: tuple[str, ...] = ()
    """The notice of a guessed encoding. A refusal repeats it, since a wrong guess also spoils headings and ranks."""

    @property
    def trouble(self) -> str:
        """What is wrong with the list as a whole, if anything."""
        columns = [column for column in self.table.columns if column and column not in REPEATABLE]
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
            raise BadFile(self.content.name, [*([self.trouble] if self.trouble else problems), *self.guessed])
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
                *self.guessed,
            ],
        )


def read_player_list(text: str, name: str) -> PlayerList:
    """Raises `BadFile` with every bad line."""
    return read_list(Content(name, text), Choices()).unseen()


def read_list(content: Content, choices: Choices) -> ListReading:
    """Raises `BadFile` only if there is no table to show. Bad lines are collected on the result."""
    data, guessed = _decoded(content, choices)
    sheet, notices = _sheet(data, content, choices)
    table = find_table(sheet.rows, content.name, choices)
    skipped = {row.line: " ".join(filter(None, row.cells)) for row in without_players(table)}
    table = replace(table, rows=[row for row in table.rows if row.line not in skipped])
    order = choices.date_order
    if order is None and Column.BIRTH_DATE in table.columns:
        heading = table.heading.cell(table.columns.index(Column.BIRTH_DATE))
        order = birth_dates.date_order(heading, table.cells(Column.BIRTH_DATE))
    ratings = _scale_of_ratings(table, choices, notices)
    names = list(_open_names(table))
    name_order = choices.name_order or table.name_order
    layout = Layout(
        table.columns, name_order, order, choices.game, ratings, mostly_start_with_family(names), table.unsure
    )
    players, faults, passed_over, needs_date_order = [], {}, list[str](), False
    for row in table.rows:
        player, refusals = read_player(row, layout)
        players.append(player)
        passed_over += (f"Line {row.line}: {each}" for each in refusals if isinstance(each, PassedOver))
        refusals = [refusal for refusal in refusals if not isinstance(refusal, PassedOver)]
        needs_date_order |= any(isinstance(refusal, birth_dates.AmbiguousDate) for refusal in refusals)
        if found := _misshapen(row, table, choices) or list(map(str, refusals)):
            faults[row.line] = found
    above = [row for row in sheet.rows if row.line < table.heading.line]
    if sum(len(row.cells) >= len(table.heading.cells) for row in above) > 1:
        notices.append(f"The headings are on line {table.heading.line}. The {len(above)} lines above were left out.")
    if skipped:
        lines = (f'{line} ("{tidy(text)[:30]}")' for line, text in skipped.items())
        notices.append(f"Lines left out, since they hold no player: {listing(lines, most=5)}.")
    notices += (f"{text} The cell is left out." for text in passed_over[:5])
    if more := len(passed_over[5:]):
        notices.append(f"So are {more} more cells that cannot be read.")
    return ListReading(
        tuple(players),
        (*guessed, *notices, *_doubts(table, layout, players)),
        content=content,
        choices=choices,
        sheet=sheet.name,
        table=table,
        layout=layout,
        faults=faults,
        skipped=skipped,
        needs_date_order=needs_date_order,
        guessed=guessed,
    )


def _scale_of_ratings(table: Table, choices: Choices, notices: list[str]) -> RatingScale:
    """The tournament's, unless the heading or the numbers show another."""
    if Column.RATING not in table.columns or (choices.game and not choices.game.has_ranks):
        return RatingScale.EGF
    heading = bare(table.heading.cell(table.columns.index(Column.RATING)))
    if named := re.search("egf|egd|^gor$|(echelle)", heading):
        return RatingScale.FFG if named[1] else RatingScale.EGF
    numbers = [number for cell in table.cells(Column.RATING) if (number := read_number(cell))]
    is_go = choices.game is not None or min(numbers, default=0) < 0
    if choices.ratings is RatingScale.EGF and is_go and look_like_aga(numbers):
        notices.append("The ratings are read on the AGA's scale, since on the EGF's everyone would be about 21k.")
        return RatingScale.AGA
    return choices.ratings


def _decoded(content: Content, choices: Choices) -> tuple[str | Sequence[Sheet], tuple[str, ...]]:
    if not isinstance(content.data, bytes):
        return content.data, ()
    remedy = "choose another under Encoding in the preview, or with --encoding"
    return decode(content.data, content.name, choices.encoding, remedy=remedy)


def _sheet(data: str | Sequence[Sheet], content: Content, choices: Choices) -> tuple[Sheet, list[str]]:
    notices = list(content.notices)
    if isinstance(data, str):
        data = [Sheet("", split_text(plain_line_ends(data).lstrip("\ufeff"), content.name, choices))]
    if not any(bare(cell) for sheet in data for row in sheet.rows for cell in row.cells):
        raise BadFile(content.name, ["It is empty."])
    sheet = choose_sheet(data, content.name, choices)
    if not choices.sheet and (others := [other.name for other in data if other is not sheet]):
        notices.append(f'The sheet "{sheet.name}" was read. Sheets left out: {listing(others)}.')
    return sheet, notices


def _misshapen(row: Row, table: Table, choices: Choices) -> list[str]:
    width = len(table.heading.cells)
    beyond = range(width, len(row.cells))
    if width and any(row.cells[i] and not table.columns[i] and i + 1 not in choices.columns for i in beyond):
        return [
            f"It has {len(row.cells)} cells, and the heading has {width}. Is a comma unquoted, or a heading missing?"
        ]
    if len(row.cells) == 1 and is_unsplit(row.cells[0]):
        return ["Its cells are not parted as those of the heading are. Use one separator throughout."]
    return []


def _open_names(table: Table) -> Iterator[str]:
    return filter(order_is_open, (part_scripts(name)[0] for name in table.cells(Column.NAME)))


def _doubts(table: Table, layout: Layout, players: Sequence[PlayerRecord]) -> Iterator[str]:
    """Whatever was left out or assumed."""
    unused = (i for i, column in enumerate(table.columns) if column is None and i not in table.misfits)
    if left_out := [table.title(i) for i in unused if table.heading.cell(i) or any(r.cell(i) for r in table.rows)]:
        yield f"Columns left out: {listing(left_out, most=20)}."
    # Any words pass for one of these, so their cells cannot belie a wrong guess.
    unproven = table.unsure & {Column.CLUB, Column.SCHOOL, Column.TEAM}
    for position, column in enumerate(table.columns):
        if column in unproven:
            yield f"The answers to {table.title(position)} are taken as the {column.value.lower()}."
    for position in table.misfits:
        cell = next((tidy(row.cell(position))[:30] for row in table.rows if row.cell(position)), "")
        yield f'The column {table.title(position)} is left out, since cells such as "{cell}" do not fit its heading.'
    if rows := bare_names(table):
        lines = (f'{row.line} ("{tidy(max(row.cells, key=len))[:30]}")' for row in rows)
        yield f"These lines hold only a name, and are taken as players: {listing(lines, most=20)}."
    if layout.name_order is None and Column.FAMILY_NAME not in table.columns:
        yield from _assumed_order(table, players)
    if Column.GIVEN_NAME in table.columns and (halves := _without_family_name(table)):
        yield f"With no family name, the given name stands for it on these lines: {listing(halves)}."
    if any(map(birth_dates.is_year, table.cells(Column.BIRTH_DATE))):
        yield "Where only a year of birth is given, the date is 1 January. Check it before giving a prize by age."
    if garbled := [player.line for player in players if re.search("[?\ufffd]|[ÃÅÄÐ][\x80-\xbf]", player.name)]:
        yield f"Letters of a name were lost when the list was saved. Check these lines: {listing(garbled)}."
    ids = Counter(pair for player in players for pair in player.federation_ids.items())
    if shared := [player.line for player in players if any(ids[pair] > 1 for pair in player.federation_ids.items())]:
        yield f"These lines share a federation id, and each is entered as a player: {listing(shared)}."


def _assumed_order(table: Table, players: Sequence[PlayerRecord]) -> Iterator[str]:
    """One example of each order that was taken where the name does not show it."""
    position = table.columns.index(Column.NAME) if Column.NAME in table.columns else None
    examples: dict[str, str] = {}
    for row, player in zip(table.rows, players, strict=True) if position is not None else ():
        name = part_title(part_scripts(tidy(row.cell(position or 0)))[0], least_words=2)[1]
        if order_is_open(name):
            end = "first" if name.startswith(f"{player.family_name} {player.given_name}") else "last"
            examples.setdefault(
                end, f'The family name was taken to come {end}: in "{name}" it is {player.family_name}.'
            )
    yield from examples.values()


def _without_family_name(table: Table) -> list[int]:
    positions = [i for i, column in enumerate(table.columns) if column in (Column.FAMILY_NAME, Column.NAME)]
    return [row.line for row in table.rows if not any(map(row.cell, positions))]
