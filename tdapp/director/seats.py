"""Which tables a round's games may take."""

from collections.abc import Iterable, Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from tdapp.director.stage import StageData
from tdapp.engine.seating import seat
from tdapp.models.event import ClosedTable
from tdapp.models.play import Match, Round


def closed_tables(session: Session) -> set[int]:
    return set(session.scalars(select(ClosedTable.number)))


def free_tables(session: Session, data: StageData, round_: Round, games: Sequence[Sequence[int]]) -> list[int]:
    """A table that no game of the round has, for each of these games."""
    return seat_games(
        session, data, round_, games, session.scalars(select(Match.table_number).filter_by(round_id=round_.id))
    )


def seat_games(
    session: Session, data: StageData, round_: Round, games: Sequence[Sequence[int]], taken: Iterable[int | None]
) -> list[int]:
    """A table for each game, which is given as its entries."""
    fixed = {e.id: e.fixed_table for e in data.snapshot.entrants if e.fixed_table and e.is_due(round_.number)}
    wishes = [[fixed[entry] for entry in game if entry in fixed] for game in games]
    return seat(wishes, {table for table in taken if table} | closed_tables(session), set(fixed.values()))
