"""Who wins which prize."""

import datetime
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum
from fractions import Fraction

from tdapp.engine.entries.band_scale import band_letter
from tdapp.engine.errors import Refusal
from tdapp.engine.game.ages import AgeRule
from tdapp.engine.words import count, fold, ordinal

MOST_PLACES = 99
OLDEST = 120


class Basis(Enum):
    OVERALL = "overall"
    BAND = "band"
    AGE = "age"
    CLUB = "club"
    WINS = "wins"


@dataclass(frozen=True)
class Prize:
    """One line of the prize list. A later line for the same group goes on from the places already given."""

    basis: Basis
    places: int = 1
    """How many of the group's best win it. A prize for wins goes to all who have them."""
    band: int | None = None
    """None is each band."""
    youngest: int = 0
    oldest: int = OLDEST
    club: str = ""
    """Blank is each club."""
    wins: int = 1
    name: str = ""
    award: str = ""
    """What the winner gets."""

    def check(self) -> None:
        if not 1 <= self.places <= MOST_PLACES:
            raise Refusal(f"A prize is for 1 to {MOST_PLACES} places.")
        if not 0 <= self.youngest <= self.oldest <= OLDEST:
            raise Refusal(f"The ages of a prize go from the youngest to the oldest, within 0 to {OLDEST}.")
        if self.wins < 1:
            raise Refusal("A prize for wins needs at least one win.")

    @property
    def group(self) -> str:
        """Whom it is for, as it follows a place: "2nd in band B"."""
        if self.basis is Basis.BAND:
            return "in each band" if self.band is None else f"in band {band_letter(self.band)}"
        if self.basis is Basis.CLUB:
            return f"from {self.club or 'each club'}"
        if self.basis is Basis.WINS:
            return f"{count(self.wins, 'win')} or more"
        if self.basis is Basis.OVERALL:
            return "overall"
        if self.oldest == OLDEST:
            return f"aged {self.youngest} or over"
        if not self.youngest:
            return f"under {self.oldest + 1}"
        return f"aged {self.youngest}" + (f" to {self.oldest}" if self.oldest > self.youngest else "")

    def title(self, first: int, last: int = 0) -> str:
        if self.basis is Basis.WINS:
            title = self.group
        else:
            title = f"{ordinal(first)}{f' to {ordinal(last)}' if last > first else ''} {self.group}"
        return f"{self.name}: {title}" if self.name else title


@dataclass(frozen=True)
class Plan:
    prizes: tuple[Prize, ...] = ()
    """The most valuable first."""
    one_each: bool = False
    """A player keeps only their most valuable prize, and the others pass down."""
    byes_are_wins: bool = True
    lower_bands_by_wins: bool = False
    """With start scores, a place below the top band says more about a player's rank than about their games."""
    age_rule: AgeRule = AgeRule.DAY
    age_day: datetime.date | None = None
    """None is the event's first day."""

    def or_usual(self, bands: int) -> "Plan":
        """With no prizes set up, the best three of each band."""
        return self if self.prizes else replace(self, prizes=(Prize(Basis.BAND if bands > 1 else Basis.OVERALL, 3),))

    def titles(self) -> list[str]:
        given: dict[str, int] = defaultdict(int)
        titles = []
        for prize in self.prizes:
            before = given[fold(prize.group)]
            given[fold(prize.group)] += prize.places
            titles.append(prize.title(before + 1, before + prize.places))
        return titles


@dataclass(frozen=True)
class Contender:
    """An entrant who has played."""

    entrant: int
    place: int
    band: int = 0
    ages: tuple[int, ...] = ()
    """One for each of its players, or none if any is unknown."""
    club: str = ""
    wins: Fraction = Fraction(0)


@dataclass(frozen=True)
class Award:
    prize: Prize
    """For one band or club, where the plan says each."""
    place: int
    """Within the prize's group."""
    winners: tuple[int, ...]
    """Nobody, one entrant, or all who share the place."""
    gets: tuple[str, ...] = ()
    """The award of each place that the winners take up."""
    passed_over: tuple[int, ...] = ()
    """Those who would have had it, but have a more valuable prize."""

    @property
    def is_tie(self) -> bool:
        return len(self.winners) > 1 and self.prize.basis is not Basis.WINS


def give_prizes(plan: Plan, contenders: Sequence[Contender], bands: int) -> list[Award]:
    """``contenders`` are best first. Those who share a place share a prize, and take up one place each."""
    prizes = [single for prize in plan.prizes for single in _for_each(prize, contenders, bands)]
    on_offer: dict[str, list[str]] = defaultdict(list)
    for prize in prizes:
        on_offer[fold(prize.group)] += [prize.award] * prize.places
    offered: dict[str, int] = defaultdict(int)
    taken: dict[str, int] = defaultdict(int)
    waiting: dict[str, list[Contender]] = {}
    served: set[int] = set()
    awards = []
    for prize in prizes:
        group = fold(prize.group)
        queue = waiting.setdefault(group, _in_line(plan, prize, contenders))
        barred = served if plan.one_each else set()
        if prize.basis is Basis.WINS:
            winners = tuple(each.entrant for each in queue if each.entrant not in barred)
            awards.append(Award(prize, 1, winners, (prize.award,)))
            served.update(winners)
            continue
        offered[group] += prize.places
        while (first := taken[group]) < offered[group]:
            winners, passed_over = _take_best(queue, barred)
            taken[group] = first + len(winners) if winners else offered[group]
            gets = tuple(on_offer[group][first : first + max(1, len(winners))])
            awards.append(Award(prize, first + 1, winners, gets, passed_over))
            served.update(winners)
    return awards


def _in_line(plan: Plan, prize: Prize, contenders: Sequence[Contender]) -> list[Contender]:
    """Those who can win a prize, the best first."""
    line = [each for each in contenders if _qualifies(each, prize)]
    if not (plan.lower_bands_by_wins and prize.basis is Basis.BAND and prize.band):
        return line
    merits = sorted({(-each.wins, each.place) for each in line})
    by_wins = (replace(each, place=merits.index((-each.wins, each.place)) + 1) for each in line)
    return sorted(by_wins, key=lambda each: each.place)


def _take_best(queue: list[Contender], barred: set[int]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Remove the best who may still win, and the barred ones down to their place. Returns both."""
    best = next((each.place for each in queue if each.entrant not in barred), None)
    reached = [each.entrant for each in queue if best is None or each.place <= best]
    del queue[: len(reached)]
    return tuple(e for e in reached if e not in barred), tuple(e for e in reached if e in barred)


def _for_each(prize: Prize, contenders: Sequence[Contender], bands: int) -> list[Prize]:
    if prize.basis is Basis.BAND and prize.band is None:
        return [replace(prize, band=band) for band in range(bands)]
    if prize.basis is Basis.CLUB and not prize.club:
        clubs = {fold(each.club): each.club for each in reversed(contenders) if each.club}
        return [replace(prize, club=clubs[key]) for key in sorted(clubs)]
    return [prize]


def _qualifies(contender: Contender, prize: Prize) -> bool:
    match prize.basis:
        case Basis.OVERALL:
            return True
        case Basis.BAND:
            return contender.band == prize.band
        case Basis.AGE:
            return bool(contender.ages) and all(prize.youngest <= age <= prize.oldest for age in contender.ages)
        case Basis.CLUB:
            return fold(contender.club) == fold(prize.club)
        case Basis.WINS:
            return contender.wins >= prize.wins
