"""Which game each round has. Reading a stage needs this, so it works on the tables alone."""

from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from tdapp.models.programs import ChosenGame, LibraryGame
from tdapp.models.tournament import Stage


@dataclass(frozen=True)
class GameRow:
    id: int
    name: str
    digest: str
    roles: tuple[str, ...]
    seats: int
    warnings: tuple[str, ...]

    @classmethod
    def of(cls, game: LibraryGame) -> "GameRow":
        return cls(game.id, game.name, game.digest, tuple(game.roles), game.seats, tuple(game.warnings))


def games_by_round(session: Session, stage_id: int) -> list[GameRow | None]:
    """From round 1. The last holds for all later rounds. A stage starts with the last game of the stage before."""
    rows = select(ChosenGame.round_number, LibraryGame).join(LibraryGame).where(ChosenGame.stage_id == stage_id)
    chosen = {number: GameRow.of(game) for number, game in session.execute(rows)}
    source = session.scalar(select(Stage.source_stage_id).filter_by(id=stage_id))
    games = [chosen.get(1) or (None if source is None else games_by_round(session, source)[-1])]
    for number in range(2, max(chosen, default=1) + 1):
        games.append(chosen.get(number, games[-1]))
    return games


def game_of_round(session: Session, stage_id: int, number: int) -> GameRow | None:
    return games_by_round(session, stage_id)[:number][-1]


def role_counts(session: Session, stage_id: int) -> tuple[int, ...]:
    return tuple(game.seats if game else 0 for game in games_by_round(session, stage_id))
