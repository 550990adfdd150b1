"""Penalties and disqualifications, laid over the ranking of any system.

They change nobody else's values, so an opponent's tie-break never pays for them.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from typing import Any

from tdapp.engine.stage.snapshot import Snapshot
from tdapp.engine.stage.standings import PlaceStory, Standing, Standings, Sum
from tdapp.engine.stage.system import Ranking, System, View
from tdapp.engine.words import listing, points

_ZERO = Fraction(0)


@dataclass(frozen=True)
class Sanction:
    entrant: int
    reason: str
    points: Fraction = _ZERO
    """What it takes off. A penalty of none is a warning."""
    from_round: int = 0
    disqualifies: bool = False


def ranks_by_points(system: System[Any]) -> bool:
    """In a bracket or on a ladder there are none to take off."""
    return system.view not in (View.BRACKET, View.LADDER)


def in_force(sanctions: Sequence[Sanction], snapshot: Snapshot[Any], after_round: int) -> list[Sanction]:
    """The latest standings have them all, whatever results have been taken back since."""
    return [
        s for s in sanctions if after_round >= min(s.from_round, snapshot.last_scored) and s.entrant in snapshot.by_id
    ]


def after_sanctions(score: Fraction, entrant: int, sanctions: Sequence[Sanction]) -> Fraction:
    """What a score brings to a club or a school."""
    own = [each for each in sanctions if each.entrant == entrant]
    return _ZERO if any(each.disqualifies for each in own) else score - sum(each.points for each in own)


def notes_on(sanctions: Sequence[Sanction], name: Callable[[int], str]) -> list[str]:
    """For the foot of the standings, which are public and so give no reasons."""
    lost = listing((f"{name(each.entrant)} {points(-each.points)}" for each in sanctions if each.points), most=20)
    barred = listing((name(each.entrant) for each in sanctions if each.disqualifies), most=20)
    return ([f"Penalties, already taken off: {lost}."] if lost else []) + (
        [f"Disqualified: {barred}."] if barred else []
    )


def sanctioned(
    system: System[Any], snapshot: Snapshot[Any], after_round: int, sanctions: Sequence[Sanction]
) -> Ranking:
    """The system's ranking, with any sanctions applied."""
    earned, sanctions = system.ranking(snapshot, after_round), in_force(sanctions, snapshot, after_round)
    if not sanctions:
        return earned
    penalties = defaultdict(list)
    for each in (each for each in sanctions if not each.disqualifies):
        penalties[each.entrant].append((each.points, each.reason))
    return SanctionedRanking(
        earned,
        system.scores(snapshot, after_round) if ranks_by_points(system) else {},
        dict(penalties),
        {each.entrant: each.reason for each in sanctions if each.disqualifies},
        lambda entrant: snapshot.by_id[entrant].label,
    )


@dataclass(frozen=True)
class SanctionedRanking:
    earned: Ranking
    scores: Mapping[int, Fraction]
    """The system's, after the same round. Empty where its order does not go by them."""
    penalties: Mapping[int, Sequence[tuple[Fraction, str]]]
    """For each entrant, the points and the reason of each."""
    disqualified: Mapping[int, str]
    name: Callable[[int], str]

    def standings(self, by: Sequence[str] = ()) -> Standings:
        table = self.earned.standings(by) if by else self._earned
        values = {row.entrant: self._less_penalties(row) for row in table.rows}
        return replace(table, rows=tuple(replace(row, values=values[row.entrant]) for row in self._rows))

    def story(self, entrant: int) -> PlaceStory:
        story, row = self.earned.story(entrant), next(row for row in self._rows if row.entrant == entrant)
        own = self.penalties.get(entrant, ())
        terms = tuple((f"Penalty: {reason}", points(-lost)) for lost, reason in own if lost)
        sums = tuple(
            Sum(s.criterion, s.value - self._lost(entrant), (*s.terms, *terms)) if s.criterion.code == self.code else s
            for s in story.sums
        )
        told = (
            [f"Disqualified, and so placed last: {self.disqualified[entrant]}"] if entrant in self.disqualified else []
        )
        told += (f"Warned: {reason}" for lost, reason in own if not lost)
        return PlaceStory(row.place, (*told, *self._verdicts(row, story)), sums)

    @cached_property
    def code(self) -> str:
        """The criterion that a penalty comes off: the system's score, or failing that its first."""
        codes, rows = [criterion.code for criterion in self._earned.criteria], self._earned.rows
        is_score = (code for code in codes if all(row.values[code] == self.scores.get(row.entrant) for row in rows))
        return next(is_score, codes[0] if codes else "")

    @cached_property
    def _earned(self) -> Standings:
        return self.earned.standings()

    @cached_property
    def _rows(self) -> list[Standing]:
        pools = defaultdict(list)
        for row in sorted(self._earned.rows, key=lambda row: row.pool_place):
            pools[row.pool].append(row)
        placed = []
        for old in pools.values():
            new = self._reordered(old)
            for row, place in zip(new, _places([self._tie(row) for row in new]), strict=True):
                # Across pools, they take over the standing of whoever had their new place in the pool.
                placed.append(replace(row, place=old[place - 1].place if len(pools) > 1 else place, pool_place=place))
        placed.sort(key=lambda row: (row.entrant in self.disqualified, row.place, row.pool_place))
        places = _places([(row.entrant in self.disqualified, row.place, row.pool_place) for row in placed])
        return [replace(row, place=place) for row, place in zip(placed, places, strict=True)]

    def _reordered(self, rows: Sequence[Standing]) -> list[Standing]:
        """Only the penalised move, so whatever else ordered the rest still holds."""
        codes = [criterion.code for criterion in self._earned.criteria]
        before = codes[: codes.index(self.code)] if codes else []
        staying = (row for row in rows if row.entrant not in self.disqualified)
        order: list[Standing] = []
        for _, group in groupby(staying, key=lambda row: [row.values[code] for code in before]):
            below: list[Standing] = []
            for row in reversed(list(group)):
                passed = 0
                while self._lost(row.entrant) and passed < len(below) and self._merit(below[passed]) > self._merit(row):
                    passed += 1
                below.insert(passed, row)
            order += below
        return order + [row for row in rows if row.entrant in self.disqualified]

    def _lost(self, entrant: int) -> Fraction:
        return sum((lost for lost, _ in self.penalties.get(entrant, ())), _ZERO)

    def _merit(self, row: Standing) -> tuple[Fraction, Fraction]:
        return row.values[self.code] - self._lost(row.entrant), -self._lost(row.entrant)

    def _tie(self, row: Standing) -> object:
        return row.entrant in self.disqualified or (row.pool_place, self._lost(row.entrant))

    def _less_penalties(self, row: Standing) -> dict[str, Fraction]:
        return {code: value - self._lost(row.entrant) * (code == self.code) for code, value in row.values.items()}

    def _verdicts(self, row: Standing, story: PlaceStory) -> Sequence[str]:
        """The system's own hold unless a sanction bears on this entrant's neighbours."""
        if row.entrant in self.disqualified:
            return ()
        above, level, below = _neighbours(self._rows, row.entrant)
        near = [row, *above, *level, *below, *(r for part in _neighbours(self._earned.rows, row.entrant) for r in part)]
        if not any(self._lost(other.entrant) or other.entrant in self.disqualified for other in near):
            return story.verdicts
        return (
            *(self._verdict("Behind", row, other) for other in above),
            *([f"Level with {listing(self.name(other.entrant) for other in level)}."] if level else []),
            *(self._verdict("Ahead of", row, other) for other in below),
        )

    def _verdict(self, relation: str, row: Standing, other: Standing) -> str:
        opening = f"{relation} {self.name(other.entrant)}"
        if other.entrant in self.disqualified:
            return f"{opening}, who is disqualified."
        own, theirs = self._less_penalties(row), self._less_penalties(other)
        for criterion in self._earned.criteria if self.scores else ():
            code, show = criterion.code, criterion.show
            if own[code] != theirs[code]:
                return f"{opening}: {criterion.heading} {show(own[code])} against {show(theirs[code])}."
            if code == self.code and self._lost(row.entrant) != self._lost(other.entrant):
                return f"{opening}: equal on {criterion.heading}, and then the smaller penalty comes first."
        return f"{opening}."


def _places(ties: Sequence[object]) -> list[int]:
    """Neighbours with equal keys share a place."""
    places: list[int] = []
    for index, tie in enumerate(ties):
        places.append(places[-1] if index and tie == ties[index - 1] else index + 1)
    return places


def _neighbours(rows: Sequence[Standing], entrant: int) -> tuple[list[Standing], list[Standing], list[Standing]]:
    """Within the pool: the next above, those level, and the next below."""
    own = next(row for row in rows if row.entrant == entrant)
    pool = [(row.pool_place, row) for row in rows if row.pool == own.pool and row is not own]
    place = own.pool_place
    return (
        [row for other, row in pool if other < place][-1:],
        [row for other, row in pool if other == place],
        [row for other, row in pool if other > place][:1],
    )
