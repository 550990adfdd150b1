"""Pools and brackets as they are drawn, in the window and on paper."""

from dataclasses import dataclass
from enum import Enum

from tdapp.engine.stage.snapshot import Match
from tdapp.engine.words import letter_of

EMPTY = 0
"""In place of an entrant: nobody will come. None means that it is not yet known who will."""


TIER = 10_000
"""A league numbers its pools from this in the top tier, from twice this in the next, and so on."""


def pool_name(pool: int) -> str:
    """A to Z, then AA. In a league A1, B1, B2 and so on."""
    if pool >= TIER:
        return f"{letter_of(pool // TIER - 1)}{pool % TIER + 1}"
    return letter_of(pool)


@dataclass(frozen=True)
class PoolGame:
    first: int
    second: int
    match: Match | None
    """None if it has not been drawn."""


@dataclass(frozen=True)
class Pool:
    number: int
    members: tuple[int, ...]
    """The entrants, in the order of their numbers in the schedule."""
    games: tuple[PoolGame, ...]
    """Every game of the pool, drawn or not."""
    withdrawn: frozenset[int]
    """Their games that were never drawn are forfeits, unless they are struck out."""
    struck: frozenset[int]


class Part(Enum):
    MAIN = "W"
    LOSERS = "L"
    FINAL = "F"
    THIRD_PLACE = "T"


@dataclass(frozen=True)
class Feed:
    """Where a side of a bracket match comes from: a seed, or the winner or loser of a slot."""

    seed: int = 0
    slot: str = ""
    loser: bool = False


@dataclass(frozen=True)
class Slot:
    name: str
    """Such as W2.1: the part, its round and the position in that round."""
    part: Part
    round: int
    title: str
    short_title: str
    """Without saying whose side of a double knock-out it is on."""
    feeds: tuple[Feed, Feed]
    wave: int
    """The earliest round of the stage in which it can be played."""


@dataclass(frozen=True)
class Tie:
    """A slot of the bracket as it stands."""

    slot: Slot
    sides: tuple[int | None, int | None]
    match: Match | None = None
    """Its sides may be the other way round, since colours decide those."""
    winner: int | None = None
    loser: int | None = None

    @property
    def is_ready(self) -> bool:
        return all(self.sides) and self.match is None and self.winner is None

    @property
    def is_walkover(self) -> bool:
        return all(self.sides) and self.match is None and self.winner is not None
