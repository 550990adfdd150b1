"""The games of a ladder or a league on paper: lists and slips."""

from collections.abc import Sequence
from dataclasses import replace

from tdapp.director.papers.document_parts import CENTRE, RIGHT, Columns, Source, table
from tdapp.director.papers.round_documents import match_slip
from tdapp.director.seasons import games, nights, store
from tdapp.director.seasons.games import GameRow
from tdapp.engine.errors import Refusal
from tdapp.engine.systems.seasons.games import day_text
from tdapp.engine.words import both_names, in_alphabet, ordinal
from tdapp.reports.document import Column, Document, Slip, SlipSide, Table

_BLANKS, _BLANKS_WITH_SCORES = 10, 8
"""Two full pages."""
_LINE = "." * 24
_DETACHED = "A detached game can still be played and rated. It moves nobody, and takes no slot."


def dated(source: Source, title: str, tables: Sequence[Table], notes: Sequence[str] = ()) -> Document:
    """With today's date beside its title."""
    return Document(source.heading, title, tuple(tables), tuple(notes), moment=day_text(store.today()))


def open_games(source: Source) -> Document:
    """In a league those at a table, if there are any."""
    rows, is_ladder = games.for_slips(source.desk, source.stage_id, only_new=False), _is_ladder(source)
    if source.round_number is not None:
        paired = {match.id for match in nights.sitting_view(source.desk, source.stage_id, source.round_number).matches}
        rows = [row for row in games.games(source.desk, source.stage_id) if row.id in paired]
        title = f"Round {source.round_number} pairings"
    elif rows:
        title = "Open challenges" if is_ladder else "Tonight's games" if rows[0].is_on else "Games to be played"
    else:
        raise Refusal("There is no open game.")
    return replace(dated(source, title, [game_table(source, rows)], game_notes(source, rows)), for_wall=True)


def games_by_name(source: Source) -> Document:
    """Who still owes which game."""
    seats, owed = games.seats(source.desk, source.stage_id), games.open_games_by_entry(source.desk, source.stage_id)
    people = sorted((seats[e] for e in owed if owed[e]), key=lambda seat: in_alphabet(seat.name, seat.latin_name))
    if not people:
        raise Refusal("There is no open game.")

    def opponents(entry: int) -> str:
        return "; ".join(
            game.opponent(entry).name + (" (detached)" if game.is_detached else "") for game in owed[entry]
        )

    columns: Columns = [
        (Column("Name", wraps=True, bold=True), (both_names(seat.name, seat.latin_name) for seat in people)),
        (Column("Pool", optional=True), (owed[seat.entry][0].where for seat in people)),
        (Column("Table", CENTRE, bold=True, optional=True), (owed[seat.entry][0].table or "" for seat in people)),
        (Column("Games", RIGHT), (len(owed[seat.entry]) for seat in people)),
        (Column("Against", wraps=True), (opponents(seat.entry) for seat in people)),
    ]
    notes = ["The table is that of the first opponent named."] if any(owed[s.entry][0].table for s in people) else []
    title = "Open challenges by name" if _is_ladder(source) else "Games still owed"
    return dated(source, title, [table(columns)], [*deadline_note(source), *notes])


def results_by_date(source: Source) -> Document:
    rows = [row for row in games.games(source.desk, source.stage_id) if not row.is_open]
    if not rows:
        raise Refusal("No game has a result yet.")
    return dated(source, "Results, the latest first", [game_table(source, rows)], game_notes(source, rows))


def slips(source: Source, *, only_new: bool = False) -> Document:
    rows = games.for_slips(source.desk, source.stage_id, only_new=only_new)
    if not rows:
        raise Refusal(f"There is no open game{' that lacks a slip' if only_new else ''}.")
    positions = store.read_ladder(source.desk, source.stage_id).positions if _is_ladder(source) else {}

    def slip(row: GameRow) -> Slip:
        plain = match_slip(source, row, "")
        sides = list(plain.sides)
        for index, seat in enumerate(row.seats if row.challenger else ()):
            place = [f"{ordinal(positions[seat.entry])} on the ladder"] if seat.entry in positions else []
            sides[index] = replace(
                sides[index],
                label=_role(source, index, "Challenger" if seat.entry == row.challenger else "Defender"),
                detail=" · ".join(filter(None, (*place, sides[index].detail))),
            )
        made = f"Made {day_text(row.day)}" if row.day else f"Pool {row.where}"
        kind = f"Table {row.table}" if row.table else "Challenge" if row.challenger else "League game"
        return replace(
            plain,
            round=f"{made} · Played {_LINE}",
            table=kind + (" (detached)" if row.is_detached else ""),
            sides=(sides[0], sides[1]),
            boxes=plain.boxes if source.profile.has_colours or not row.challenger else _boxes(source),
        )

    title = "Challenge slips" if _is_ladder(source) else "Slips"
    return replace(dated(source, title, [game_table(source, rows)]), slips=tuple(map(slip, rows)))


def blank_slips(source: Source) -> Document:
    """For challenges that are made while the laptop is shut."""
    store.read_ladder(source.desk, source.stage_id)
    detail = f"Position {_LINE[:12]}" + (f"    Colour {_LINE[:16]}" if source.profile.has_colours else "")
    sides = SlipSide("Challenger", "", detail), SlipSide("Defender", "", detail)
    handicap, scores = (
        f"Handicap {_LINE[:10]}" if source.profile.has_handicap else "",
        ("Score",) * source.profile.counts_goals,
    )
    slip = Slip(f"Played {_LINE}", "Challenge", sides, handicap, _boxes(source), scores)
    sheet = table([(Column(head), [""] * _BLANKS) for head in ("Date", "Challenger", "Defender", "Result")])
    return replace(
        dated(source, "Blank challenge slips", [sheet]), slips=(slip,) * (_BLANKS_WITH_SCORES if scores else _BLANKS)
    )


def game_table(source: Source, rows: Sequence[GameRow], heading: str = "") -> Table:
    colours, sides = source.profile.has_colours, games.side_headings(source.desk, source.stage_id)

    def names(side: int) -> list[str]:
        return [
            f"{both_names(seat.name, seat.latin_name)}  {seat.rank}".rstrip()
            + (" *" if colours and seat.entry == row.challenger else "")
            for row, seat in ((row, row.seats[side]) for row in rows)
        ]

    columns: Columns = [
        (
            Column("Table", CENTRE, bold=True, optional=True),
            (row.table if row.is_on and row.table else "" for row in rows),
        ),
        (Column("Date", optional=True, key="date"), (day_text(row.day) if row.day else "" for row in rows)),
        (Column("Pool", optional=True), (row.where for row in rows)),
        (Column(sides[0], wraps=True), names(0)),
        (Column("Result", CENTRE, key="result"), (row.result for row in rows)),
        (Column(sides[1], wraps=True), names(1)),
        (Column("Hcp", CENTRE, optional=True), (row.game.handicap or "" for row in rows)),
        (Column("Remark", wraps=True, optional=True), (row.remark for row in rows)),
    ]
    return table(columns, heading=heading)


def game_notes(source: Source, rows: Sequence[GameRow]) -> list[str]:
    starred = source.profile.has_colours and any(row.challenger for row in rows)
    return (["* is the challenger."] if starred else []) + (
        [_DETACHED] if any(row.is_detached and row.challenger for row in rows) else []
    )


def deadline_note(source: Source) -> list[str]:
    if _is_ladder(source):
        return []
    deadline = store.read_season(source.desk, source.stage_id).snapshot.settings.deadline
    return [f"The last day for games is {day_text(deadline)}."] if deadline else []


def _is_ladder(source: Source) -> bool:
    return store.is_ladder(source.desk, source.stage_id)


def _role(source: Source, side: int, role: str) -> str:
    return f"{source.profile.sides[side]}, {role.lower()}" if source.profile.has_colours else role


def _boxes(source: Source) -> tuple[str, ...]:
    draw = [button.label for button in source.profile.buttons if button.usual and button.code == "="]
    return ("Challenger wins", *draw, "Defender wins")
