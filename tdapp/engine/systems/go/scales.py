"""The two ways of weighing a Go round, as the shared pairing code uses them."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial

import numpy as np

from tdapp.engine.pairing.arrays import Ints, Mask, Pair, columns, ints
from tdapp.engine.pairing.matching import best_matching
from tdapp.engine.systems.go import strict, weights
from tdapp.engine.systems.go.field import Field
from tdapp.engine.systems.go.weights import Term

_PAIRS_AT_ONCE = 250_000


class WeightedScale:
    """One sum of terms for each pair."""

    def __init__(self, field: Field) -> None:
        self.field = field

    @cached_property
    def table(self) -> Ints:
        return 1 + _table(partial(weights.terms, self.field), range(len(self.field.entrants)))

    def best(self, playing: Sequence[int], allowed: Mask, penalty: Ints) -> list[Pair] | None:
        return self._match(playing, self.table[np.ix_(playing, playing)], allowed, penalty)

    def worth(self, pairs: Sequence[Pair]) -> tuple[int, ...]:
        return (sum(self.table[columns(pairs)].tolist()),)

    def totals(self, pairs: Sequence[Pair]) -> dict[Term, int]:
        """What a draw earns under each term."""
        return _totals(weights.terms(self.field, *columns(pairs)))

    def _match(self, playing: Sequence[int], table: Ints, allowed: Mask, penalty: Ints) -> list[Pair] | None:
        """``table`` is used up, which spares a large field a copy."""
        if not playing:
            return []
        among = np.ix_(playing, playing)
        table -= penalty[among]
        pairs = best_matching(table, allowed[among], self.field.group[list(playing)])
        return None if pairs is None else [(playing[a], playing[b]) for a, b in pairs]


class StrictScale(WeightedScale):
    """First who meets another group, then the seeding of those who stay."""

    def best(self, playing: Sequence[int], allowed: Mask, penalty: Ints) -> list[Pair] | None:
        field = self.field
        table = _table(partial(strict.group_terms, field, playing=playing), playing)
        first_step = self._match(playing, table, allowed, penalty)
        if first_step is None:
            return None
        pairs = [(a, b) for a, b in first_step if field.group[a] != field.group[b]]
        staying = self._staying(first_step)
        for members in strict.by_group(field, staying):
            table = _table(partial(strict.seeding_terms, field, staying=staying), members)
            # The first step paired these among themselves, so there is a way.
            pairs += self._match(members, table, allowed, penalty) or []
        return sorted(pairs)

    def worth(self, pairs: Sequence[Pair]) -> tuple[int, ...]:
        totals = self.totals(pairs)
        seeding = totals.pop(Term.SEEDING)
        return sum(totals.values()), seeding

    def totals(self, pairs: Sequence[Pair]) -> dict[Term, int]:
        a, b = columns(pairs)
        playing = [player for pair in pairs for player in pair]
        seeding = _totals(strict.seeding_terms(self.field, a, b, self._staying(pairs)))
        return seeding | _totals(strict.group_terms(self.field, a, b, playing))

    def _staying(self, pairs: Sequence[Pair]) -> list[int]:
        return [player for a, b in pairs if self.field.group[a] == self.field.group[b] for player in (a, b)]


def scale_for(field: Field) -> WeightedScale:
    return StrictScale(field) if field.settings.strict else WeightedScale(field)


def _table(terms: Callable[[Ints, Ints], Iterable[tuple[Term, Ints]]], players: Sequence[int]) -> Ints:
    """The sum for every two players. It goes by some rows at a time, since the terms need ten times the sum's room."""
    everyone = ints(players)
    table = np.zeros((len(everyone), len(everyone)), dtype=np.int64)
    step = _PAIRS_AT_ONCE // (len(everyone) + 1) + 1
    for first in range(0, len(everyone), step):
        rows = slice(first, first + step)
        for _, values in terms(everyone[rows, None], everyone[None, :]):
            table[rows] += values
    return table


def _totals(terms: Iterable[tuple[Term, Ints]]) -> dict[Term, int]:
    return {term: sum(values.tolist()) for term, values in terms}
