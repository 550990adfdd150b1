"""Each player's card: what every round was, and what it earned."""

from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction

from tdapp.engine.game.settings import Settings
from tdapp.engine.stage.history import Status, Turn, history
from tdapp.engine.stage.snapshot import Snapshot

WIN, DRAW, LOSS = Fraction(1), Fraction(1, 2), Fraction(0)


class Kind(Enum):
    PLAYED = auto()
    FORFEIT = auto()
    PENDING = auto()
    PAIRING_BYE = auto()
    ASKED_BYE = auto()
    """For half a point or a full one."""
    ABSENT = auto()
    """Also before a late entry, after a withdrawal, and for a zero-point bye."""


@dataclass(frozen=True)
class Scale:
    win: Fraction = WIN
    draw: Fraction = DRAW
    loss: Fraction = LOSS
    pairing_bye: Fraction = WIN
    absence: Fraction = LOSS
    """The points for an absence, and for a loss by forfeit."""

    def points(self, kind: Kind, share: Fraction) -> Fraction:
        if kind is Kind.PAIRING_BYE:
            return self.pairing_bye
        if share:
            return self.win if share == 1 else self.draw
        return self.loss if kind is Kind.PLAYED else LOSS if kind is Kind.PENDING else self.absence


@dataclass(frozen=True, slots=True)
class Outing:
    """One player's round."""

    kind: Kind
    share: Fraction = LOSS
    """The share of a win: 1, ½ or 0, whatever the scale."""
    points: Fraction = LOSS
    opponent: int | None = None
    white: bool = False

    @property
    def is_game(self) -> bool:
        """Played over the board, or still being played."""
        return self.kind is Kind.PLAYED or self.kind is Kind.PENDING

    @property
    def is_voluntary(self) -> bool:
        """An unplayed round that the player chose (C.07, 16.1.2)."""
        return self.kind in (Kind.FORFEIT, Kind.ASKED_BYE, Kind.ABSENT) and self.share < 1


def cards(
    snapshot: Snapshot[Settings], scale: Scale, after_round: int, *, open_as_draw: bool = False
) -> dict[int, list[Outing]]:
    """A draw counts a game without a result as drawn, as FIDE does an adjourned one."""

    def outing(turn: Turn, asked: Fraction | None) -> Outing:
        if turn.opponent is None:
            kind = Kind.PAIRING_BYE if turn.status is Status.BYE else Kind.ASKED_BYE if asked else Kind.ABSENT
            share = WIN if kind is Kind.PAIRING_BYE else asked or LOSS
        elif turn.status is Status.PENDING:
            kind, share = (Kind.PLAYED, DRAW) if open_as_draw else (Kind.PENDING, LOSS)
        else:
            is_void = all(game.result and game.result.void for game in turn.games)
            kind, share = Kind.FORFEIT if turn.status is Status.FORFEIT or is_void else Kind.PLAYED, turn.score
        return Outing(kind, share, scale.points(kind, share), turn.opponent, turn.first)

    found = {}
    for entrant, turns in history(snapshot, after_round).items():
        asked = dict(snapshot.by_id[entrant].asked_byes)
        found[entrant] = [outing(turn, asked.get(number)) for number, turn in enumerate(turns, 1)]
    return found


def total(card: list[Outing]) -> Fraction:
    return sum((outing.points for outing in card if outing.points), LOSS)
