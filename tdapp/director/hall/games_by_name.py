"""Who plays where and against whom, in the order in which players look for their own name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from tdapp.director.core.desk import Desk
from tdapp.director.papers.document_parts import CENTRE, Columns, table
from tdapp.director.reading.stage import StageData
from tdapp.director.rounds.line_ups import boards
from tdapp.engine.game.results import Result
from tdapp.engine.stage.matchplay import outcome, shown, white_in_series
from tdapp.engine.stage.snapshot import Attendance, Match, Round
from tdapp.engine.words import both_names, fold, in_alphabet, points
from tdapp.reports.document import Column, Table


@dataclass(frozen=True)
class _Line:
    name: str
    order: str
    opponent: str
    table: int | str | None = None
    board: int | None = None
    colour: str = ""
    partner: str = ""
    handicap: int = 0
    result: str = ""


def name_of(data: StageData, entry: int) -> str:
    return both_names(data.name(entry), data.labels[entry].latin_name)


def order_of(data: StageData, entry: int) -> str:
    return in_alphabet(data.name(entry), data.labels[entry].latin_name)


def by_name(data: StageData, round_: Round) -> Table:
    profile, teams = data.rules.profile, data.rules.settings.boards > 1
    lines = [
        _Line(
            name_of(data, entry),
            order_of(data, entry),
            " / ".join(data.name(other) for against in match.sides if against is not side for other in against),
            match.table or ("soon" if data.rules.queues and not match.is_over else ""),
            colour=profile.sides[position ^ white_in_series(len(match.games) - 1, match.games[0].handicap)]
            if profile.has_colours and not teams
            else "",
            partner=" / ".join(data.name(other) for other in side if other != entry),
            handicap=0 if teams else match.games[0].handicap,
            result=_result(data, match, position),
        )
        for match in round_.matches
        for position, side in enumerate(match.sides)
        for entry in side
    ]
    idle = dict.fromkeys(round_.byes, "Bye")
    # In a bracket most have no game because they are out.
    if not data.system.is_scheduled:
        here = (e.id for e in data.snapshot.entrants if e.attendance is Attendance.HERE)
        idle |= {entry: "No game" for entry in here if entry not in round_.placed}
    lines += (_Line(name_of(data, entry), order_of(data, entry), what) for entry, what in idle.items())
    return _table(lines, "Team" if teams else "Name")


def boards_by_name(desk: Desk, data: StageData, round_: Round) -> Table:
    """The players of team matches."""
    profile = data.rules.profile

    def lines(match: Match) -> Iterator[_Line]:
        for board in boards(desk, data.rules.stage_id, match.id):
            for side, people in enumerate(board.sides):
                result = board.result
                for person in people:
                    yield _Line(
                        person.name,
                        fold(person.name),
                        board.names(1 - side) or "Nobody",
                        match.table,
                        board.number,
                        profile.sides[side ^ board.white] * profile.has_colours,
                        handicap=board.handicap,
                        result=_told(data, [result], profile.outcome(result), side) if result else "",
                    )

    return _table([line for match in round_.matches for line in lines(match)], "Name")


def _result(data: StageData, match: Match, side: int) -> str:
    results = [game.result for game in match.games]
    if data.system.any_sides:
        return ", ".join(points(result.scores[side]) for result in results if result)
    told = _told(data, results, outcome(match, data.rules.profile, data.rules.settings.boards), side)
    return f"{told}?" if any(game.provisional for game in match.games) else told


def _told(data: StageData, results: Sequence[Result | None], worth: Sequence[Fraction] | None, side: int) -> str:
    """In words and from one side's view, since a list by name has no first side."""
    profile, played = data.rules.profile, [result for result in results if result]
    if not played:
        return ""
    if all(result.void for result in played):
        return "void"
    word = "" if worth is None else "won" if worth[side] == 1 else "drew" if worth[side] else "lost"
    is_plain = played[0].forfeit or not profile.counts_goals or sum(played[0].scores) <= 1
    if len(results) == 1 and is_plain:
        return word
    score = shown([result.reversed() if result and side else result for result in results], profile)
    return f"{word} {score.replace(' – ', '–')}".strip()


def _table(lines: list[_Line], heading: str) -> Table:
    lines.sort(key=lambda line: line.order)
    columns: Columns = [
        (Column(heading, wraps=True, bold=True), (line.name for line in lines)),
        (Column("Table", CENTRE, bold=True, optional=True, key="table"), (line.table or "" for line in lines)),
        (Column("Board", CENTRE, bold=True, optional=True, key="board"), (line.board or "" for line in lines)),
        (Column("Colour", optional=True), (line.colour for line in lines)),
        (Column("Partner", wraps=True, optional=True, key="partner"), (line.partner for line in lines)),
        (Column("Opponent", wraps=True, optional=True, key="opponent"), (line.opponent for line in lines)),
        (Column("Hcp", CENTRE, optional=True, key="handicap"), (line.handicap or "" for line in lines)),
        (Column("Result", room_for="drew", key="result"), (line.result for line in lines)),
    ]
    return table(columns)
