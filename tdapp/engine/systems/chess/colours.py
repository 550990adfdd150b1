"""Colour preferences, and who gets White (C.04.3, 1.7 and 5.2)."""

from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from functools import cached_property


class Strength(IntEnum):
    NONE = 0
    MILD = 1
    STRONG = 2
    ABSOLUTE = 3


class Why(Enum):
    BOTH = auto()
    STRONGER = auto()
    WIDER = auto()
    HISTORY = auto()
    RANK = auto()
    NUMBER = auto()


@dataclass(frozen=True)
class Colours:
    played: str
    """W or B for each game that was played, with no gaps."""

    @cached_property
    def difference(self) -> int:
        return 2 * self.played.count("W") - len(self.played)

    @cached_property
    def strength(self) -> Strength:
        if abs(self.difference) > 1 or self.played[-2:] in ("WW", "BB"):
            return Strength.ABSOLUTE
        return Strength.STRONG if self.difference else Strength.MILD if self.played else Strength.NONE

    @cached_property
    def wants_white(self) -> bool | None:
        if abs(self.difference) > 1 or self.strength is Strength.STRONG:
            return self.difference < 0
        return self.played[-1] == "B" if self.played else None

    def clashes_with(self, other: "Colours") -> bool:
        return self.strength is other.strength is Strength.ABSOLUTE and self.wants_white == other.wants_white


def allot(higher: Colours, lower: Colours, *, starts_white: bool) -> tuple[bool, Why]:
    """Whether the higher-ranked player has White. ``starts_white`` is what their number would give them."""
    if higher.wants_white != lower.wants_white:
        return not lower.wants_white if higher.wants_white is None else higher.wants_white, Why.BOTH
    if higher.wants_white is None:
        return starts_white, Why.NUMBER
    if higher.strength != lower.strength:
        return higher.wants_white == (higher.strength > lower.strength), Why.STRONGER
    if higher.difference != lower.difference:
        return higher.difference < lower.difference, Why.WIDER
    for own, other in zip(reversed(higher.played), reversed(lower.played), strict=False):
        if own != other:
            return own == "B", Why.HISTORY
    return higher.wants_white, Why.RANK
