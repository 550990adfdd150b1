"""Places, and the sums behind them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from tdapp.engine.snapshot import PlayOff
from tdapp.engine.words import points


@dataclass(frozen=True)
class Criterion:
    code: str
    heading: str
    meaning: str
    show: Callable[[Fraction], str] = points


@dataclass(frozen=True)
class Standing:
    place: int
    entrant: int
    values: Mapping[str, Fraction]
    settled_by: str = ""
    """The play-off or lot that gave this place, if one did."""


@dataclass(frozen=True)
class Standings:
    after_round: int
    criteria: tuple[Criterion, ...]
    rows: tuple[Standing, ...]


@dataclass(frozen=True)
class Sum:
    """How one value comes about."""

    criterion: Criterion
    value: Fraction
    terms: tuple[tuple[str, str], ...]
    """What each part is, and what it adds."""


@dataclass(frozen=True)
class PlaceStory:
    place: int
    verdicts: tuple[str, ...]
    """What parts this entrant from the neighbours above and below."""
    sums: tuple[Sum, ...]


def give_places(tiers: Sequence[Sequence[int]], play_offs: Sequence[PlayOff] = ()) -> list[tuple[int, int, str]]:
    """Place, entrant and deciding play-off, from groups of equals listed best first.

    The entrants of a play-off take the positions that they held between them, in its order.
    """
    present = {entrant for tier in tiers for entrant in tier}
    settled = {entrant: play_off.how for play_off in play_offs for entrant in play_off.order}
    seats = [
        (level, entrant)
        for level, tier in enumerate(tiers)
        for entrant in sorted(tier, key=lambda entrant: entrant not in settled)
    ]
    for play_off in play_offs:
        order = (entrant for entrant in play_off.order if entrant in present)
        seats = [(level, next(order) if held in play_off.order else held) for level, held in seats]
    placed: list[tuple[int, int, str]] = []
    for index, (level, entrant) in enumerate(seats):
        shares = index > 0 and seats[index - 1][0] == level and not {entrant, seats[index - 1][1]} & settled.keys()
        placed.append((placed[-1][0] if shares else index + 1, entrant, settled.get(entrant, "")))
    return placed
