"""Which tables a round's games may take."""

from collections.abc import Callable, Iterable, Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from tdapp.director.reading.stage import StageData
from tdapp.director.rounds.clashes import held_tables
from tdapp.engine.entries.lifecycle import FROZEN
from tdapp.engine.errors import Refusal
from tdapp.engine.game.seating import TooFewTables, read_tables, seat, write_tables
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.text import joined, say, say_n
from tdapp.engine.words import listing
from tdapp.models.event import ClosedTable
from tdapp.models.play import Match, Round
from tdapp.models.tournament import Entry, Stage, Tournament


def closed_tables(session: Session) -> set[int]:
    return set(session.scalars(select(ClosedTable.number)))


def foreign_tables(session: Session, tournament_id: int) -> dict[int, str]:
    """The tables in other tournaments' ranges and not in this one's, each with its tournament's name."""
    own = read_tables(session.get_one(Tournament, tournament_id).tables)
    ranges = session.execute(select(Tournament.name, Tournament.tables))
    return {table: name for name, text in ranges for table in read_tables(text) - own}


def free_tables(
    session: Session, data: StageData, round_: Round, games: Sequence[Sequence[int]]
) -> Sequence[int | None]:
    """A table that no game of the round has, for each of these games."""
    return seat_games(
        session, data, round_.number, games, session.scalars(select(Match.table_number).filter_by(round_id=round_.id))
    )


def seat_games(
    session: Session, data: StageData, number: int, games: Sequence[Sequence[int]], taken: Iterable[int | None]
) -> Sequence[int | None]:
    """A table for each game, which is given as its entries. In a queue none has one before it is called.

    ``number`` is that of the round, or 0 for games that have none.
    """
    if data.rules.queues:
        return [None] * len(games)
    fixed = {e.id: e.fixed_table for e in data.snapshot.entrants if e.fixed_table and e.is_due(number)}
    wishes = [[fixed[entry] for entry in game if entry in fixed] for game in games]
    own = session.get_one(Tournament, data.rules.tournament_id)
    within, held = read_tables(own.tables), held_tables(session, own.id)
    closed = closed_tables(session)
    unavailable = {*filter(None, taken), *closed, *held, *foreign_tables(session, own.id)}
    fixed_elsewhere = session.scalars(
        select(Entry.fixed_table).where(
            Entry.tournament_id != own.id, Entry.attendance == Attendance.HERE, Entry.fixed_table.is_not(None)
        )
    )
    reserved = {*fixed.values(), *(table for table in fixed_elsewhere if table and table not in within)}
    try:
        return seat(wishes, unavailable, reserved, within, _staying_put(session, own.id))
    except TooFewTables as lack:
        causes = [
            say("Its tables are {tables}.", tables=write_tables(within))
            if within
            else say("Other tournaments have all the tables.")
        ]
        if lost := within & closed:
            causes.append(say("Out of use: {tables}.", tables=write_tables(lost)))
        if lost := within & held.keys():
            causes.append(
                say(
                    "In use by {names}: {tables}.",
                    names=listing(sorted({held[table] for table in lost})),
                    tables=write_tables(lost),
                )
            )
        raise Refusal(_too_few_tables(own.name, lack.short, number, joined(causes))) from None


def _too_few_tables(tournament: str, short: int, number: int, causes: str) -> str:
    if number:
        need = say_n(
            "{tournament} needs {n} more table for round {round}.",
            "{tournament} needs {n} more tables for round {round}.",
            short,
            tournament=tournament,
            round=number,
        )
        way_out = say(
            "Give it a larger range of tables, or let the matches queue: set the number of tables under Settings."
        )
    else:
        need = say_n(
            "{tournament} needs {n} more table for tonight.",
            "{tournament} needs {n} more tables for tonight.",
            short,
            tournament=tournament,
        )
        way_out = say("Give it a larger range of tables, or pair fewer games.")
    return joined([need, causes, way_out])


def _staying_put(session: Session, tournament_id: int) -> Callable[[int], int] | None:
    """Where sections play side by side, each goes back to its own tables, and grows into those that nobody has had."""
    others = select(Tournament.id).where(Tournament.id != tournament_id, Tournament.status.not_in(FROZEN))
    if not (side_by_side := session.scalars(others).all()):
        return None
    used = (
        select(Stage.tournament_id, Match.table_number)
        .join(Match, Match.stage_id == Stage.id)
        .join(Round, Round.id == Match.round_id)
        .where(Round.published, Match.table_number.is_not(None), Match.pinned.is_(False))
    )
    had = session.execute(used.distinct()).all()
    own = {table for tournament, table in had if tournament == tournament_id}
    theirs = {table for tournament, table in had if tournament in side_by_side}
    return (lambda table: 0 if table in own else 2 if table in theirs else 1) if own else None
