"""Places, and the sums behind them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby
from typing import Any

from tdapp.engine.errors import Refusal
from tdapp.engine.game.rating_scales import RatingScale
from tdapp.engine.stage.snapshot import PlayOff
from tdapp.engine.words import listing, points

UNDEFINED = Fraction(-(10**9))
"""Stands for a value that does not exist, such as a mean of no games. It ranks below every other."""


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
    pool: int | None = None
    """Set where there are several pools."""
    pool_place: int = 0
    """The place that a cut goes by. Without pools it is ``place``, which a ranking need not repeat."""
    starred: frozenset[str] = frozenset()
    """The codes of values that have been corrected."""
    rounds: tuple[str, ...] = ()
    """What each round shows, where that is not an opponent and an outcome."""

    def __post_init__(self) -> None:
        if not self.pool_place:
            object.__setattr__(self, "pool_place", self.place)


@dataclass(frozen=True)
class Standings:
    after_round: int
    criteria: tuple[Criterion, ...]
    rows: tuple[Standing, ...]
    legend: str = ""
    """Explains the rows' own `rounds`."""
    values_first: bool = False
    """It has so many rounds that they would push what it is ranked by out of sight."""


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


def chosen_criteria(known: Mapping[str, Criterion], codes: Sequence[str]) -> tuple[Criterion, ...]:
    by_code = {code.upper(): criterion for code, criterion in known.items()}
    if unknown := [code for code in codes if code.upper() not in by_code]:
        raise Refusal(f"There is no criterion {listing(unknown)}. There are: {', '.join(known)}.")
    chosen = [by_code[code.upper()] for code in codes]
    headings = [criterion.heading for criterion in chosen]
    # SOSM and SOSW are both headed SOS, unless they stand side by side.
    return tuple(replace(c, heading=c.code) if headings.count(c.heading) > 1 else c for c in chosen)


def split_tier(tier: Sequence[int], merit: Callable[[int], Any]) -> list[list[int]]:
    """Groups of equal merit, the best first, each in the order that it had."""
    return [list(equals) for _, equals in groupby(sorted(tier, key=merit, reverse=True), key=merit)]


def verdicts(
    entrant: int,
    places: Sequence[tuple[int, int, str]],
    criteria: Sequence[Criterion],
    value: Callable[[str, int], Fraction],
    name: Callable[[int], str],
) -> tuple[str, ...]:
    """What parts an entrant from the neighbours above and below. ``places`` is as `give_places` returns it."""
    place = next(place for place, who, _ in places if who == entrant)
    settled = {who: how for _, who, how in places if how}

    def verdict(relation: str, other: int) -> str:
        opening = f"{relation} {name(other)}"
        if entrant in settled and other in settled:
            return f"{opening} by {settled[entrant]}."
        equal: list[str] = []
        for criterion in criteria:
            own, theirs = value(criterion.code, entrant), value(criterion.code, other)
            if own != theirs:
                tie = f"equal on {listing(equal)}, then " if equal else ""
                return f"{opening}: {tie}{criterion.heading} {criterion.show(own)} against {criterion.show(theirs)}."
            equal.append(criterion.heading)
        how = settled.get(entrant) or settled.get(other, "a withdrawal")
        return f"{opening}: equal on every criterion, and parted by {how}."

    level = [name(who) for other, who, _ in places if other == place and who != entrant]
    return (
        *([f"This place was settled by {settled[entrant]}."] if entrant in settled else ()),
        *(verdict("Behind", who) for who in [who for other, who, _ in places if other < place][-1:]),
        *([f"Level with {listing(level)} on every criterion."] if level else ()),
        *(verdict("Ahead of", who) for who in [who for other, who, _ in places if other > place][:1]),
    )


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


def on_scale(criteria: Mapping[str, Criterion], scale: RatingScale) -> dict[str, Criterion]:
    """These criteria, with the one for the rating shown on this scale."""
    if scale is RatingScale.EGF:
        return dict(criteria)
    return {code: replace(each, show=scale.text) if code == "Rating" else each for code, each in criteria.items()}
