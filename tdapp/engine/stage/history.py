"""Each entrant's rounds. Only a match of two sides has an opponent."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction

from tdapp.engine.game.results import Result
from tdapp.engine.game.settings import Settings
from tdapp.engine.stage.matchplay import is_forfeit, outcome
from tdapp.engine.stage.snapshot import Game, Snapshot


class Status(Enum):
    PLAYED = auto()
    FORFEIT = auto()
    PENDING = auto()
    """Paired, with no result yet."""
    BYE = auto()
    ABSENT = auto()
    UNASSIGNED = auto()
    """Present, with neither game nor bye. It earns nothing."""


@dataclass(frozen=True, slots=True)
class Turn:
    """One entrant's round."""

    status: Status
    opponent: int | None = None
    first: bool = False
    """On the first side: White, where the game has colours."""
    handicap: int = 0
    score: Fraction = Fraction(0)
    """For the whole match: 1, ½ or 0."""
    games: tuple[Game, ...] = ()
    also: tuple["Turn", ...] = ()
    """Further matches in the round, played as a substitute."""

    @property
    def results(self) -> list[Result | None]:
        """Of each game or board, with this entrant's score first."""
        return [game.result if self.first or not game.result else game.result.reversed() for game in self.games]

    @property
    def verb(self) -> str:
        """What the entrant did, in words that stand before the opponent's name."""
        return "is playing" if self.status is Status.PENDING else verb_for(self.score, self.results)

    @property
    def stones_given(self) -> int:
        return self.handicap if self.first else -self.handicap


def verb_for(score: Fraction, results: Sequence[Result | None]) -> str:
    """What one side of a finished match did, such as "beat"."""
    result = results[0] if len(results) == 1 else None
    if result and result.void:
        return "had no result with"
    if result and score in (0, 1) and result.scores == (score, score):
        return f"shared a double {'win' if score else 'loss'} with"
    return "beat" if score == 1 else "drew with" if score else "lost to"


def history(snapshot: Snapshot[Settings], after_round: int) -> dict[int, list[Turn]]:
    """For every entrant, one turn for each of the first rounds."""
    turns = {entrant.id: [Turn(Status.ABSENT)] * after_round for entrant in snapshot.entrants}
    for index, round_ in enumerate(snapshot.rounds[:after_round]):
        for entrant in round_.unassigned:
            turns[entrant][index] = Turn(Status.UNASSIGNED)
        for entrant in round_.byes:
            turns[entrant][index] = Turn(Status.BYE)
        for match in round_.matches:
            scores = outcome(match, snapshot.profile, snapshot.settings.boards)
            status = Status.PENDING if scores is None else Status.FORFEIT if is_forfeit(match) else Status.PLAYED
            scores = scores or (Fraction(0),) * len(match.sides)
            if len(match.sides) != 2:
                for entrant, score in zip(match.entrants, scores, strict=True):
                    turns[entrant][index] = Turn(status, score=score, games=match.games)
                continue
            first, second = match.sides
            handicap = match.games[0].handicap if snapshot.settings.boards == 1 else 0
            for side, opponent, score in ((first, second[0], scores[0]), (second, first[0], scores[1])):
                turn = Turn(status, opponent, side is first, handicap, score, match.games)
                for entrant in side:
                    had = turns[entrant][index]
                    turns[entrant][index] = turn if had.opponent is None else replace(had, also=(*had.also, turn))
    return turns
