"""Choose among good rounds so that later ones need no repeated partner either.

Drawing each round for itself can leave partnerships that fit no round together, such as a triangle. So a round is
taken only if the unused partnerships still split into whole rounds.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from tdapp.engine.lots import lot
from tdapp.engine.systems.doubles.search import REPEAT, Pair, Search, Seating, cheapest_pairs

Split = list[list[Pair]]

_STEPS_A_PLAYER = 12
_MOST_WORK = 2 * 10**9
"""A step's work grows with the cube of the field."""
_ENDGAME = 5
"""With this many rounds left or fewer, they are played out to see which leaves the fewest repeated opponents."""
_ENDGAME_TRIES = 6
_ENDGAME_SPLITS = 12


def best_seating(search: Search, seed: int, rounds_to_come: int | None) -> Seating:
    """``rounds_to_come`` counts this one, and is None where no number is planned."""
    size, lots = len(search.seat), np.random.default_rng(seed)
    unused = _unused(search)
    left = 2 * len(unused) // (size + size % 2)
    is_endgame = 1 < left <= _ENDGAME and (rounds_to_come is None or rounds_to_come >= left)
    tries = _ENDGAME_TRIES if is_endgame else 1 + 64 // size if size <= 20 else 1
    steps = min(_STEPS_A_PLAYER * size // (4 if is_endgame or size <= 12 else 1), _MOST_WORK // size**3)

    def candidates(number: int) -> list[Seating]:
        return sorted((search.improved(*search.start(lots), steps, lots) for _ in range(number)), key=search.merit)

    # A graph in which everyone has half the field left always splits.
    if left < 2 or left - 1 >= size / 2:
        return candidates(tries)[0]

    def lasting(seatings: Sequence[Seating]) -> Iterator[tuple[Seating, Split]]:
        for seating in seatings:
            used = _pairs(search, seating)
            if used <= unused and (rest := split(unused - used)):
                yield seating, rest

    first = candidates(tries)
    if is_endgame:
        # A round that is poor in itself can leave a better end, so the known splits are played out too.
        others = {tuple(pairs) for attempt in range(_ENDGAME_SPLITS) for pairs in split(unused, attempt) or ()}
        first = sorted([*first, *(_seated(search, pairs) for pairs in sorted(others))], key=search.merit)
    if is_endgame and (found := list(lasting(first))):
        even = [search.cost(seating) for seating, _ in found if not search.is_lopsided(seating)]
        fair = (f for f in found if not (search.is_lopsided(f[0]) and even and min(even) <= search.cost(f[0])))
        return min(fair, key=lambda f: _cost_to_the_end(search, *f))[0]
    for attempt in range(0 if is_endgame else 3):
        for seating, _ in lasting(candidates(1) if attempt else first):
            return seating
    # The round before was taken because this very call succeeded, unless the field or a match has changed since.
    rounds = split(unused)
    return min((_seated(search, pairs) for pairs in rounds), key=search.merit) if rounds else first[0]


def split(pairs: frozenset[Pair], attempt: int = 0) -> Split | None:
    """Rounds that use each pair once, if some are found. The same pairs always give the same answer."""
    size, edges = 1 + max(other for _, other in pairs), sorted(pairs)
    lots = random.Random(lot(attempt, edges))

    def peel(edges: list[Pair]) -> Split | None:
        if not edges:
            return []
        # It is the last rounds that fail, so those are the ones to try again.
        for _ in range({3: 8, 4: 2}.get(2 * len(edges) // size, 1)):
            round_ = cheapest_pairs(size, ((one, other, lots.randrange(100)) for one, other in edges))
            if 2 * len(round_) < size:
                return None
            taken = set(round_)
            if (rest := peel([edge for edge in edges if edge not in taken])) is not None:
                return [round_, *rest]
        return None

    return peel(edges) or peel(edges)


def _unused(search: Search) -> frozenset[Pair]:
    """The partnerships that have not been, if everyone has equally many. A bye is one with an extra player."""
    size = len(search.seat)
    if not search.is_plain or size - search.playing > 1:
        return frozenset()
    fresh = np.zeros((size + size % 2,) * 2, dtype=bool)
    fresh[:size, :size] = (search.partner < REPEAT) & ~np.eye(size, dtype=bool)
    if size % 2:
        fresh[size, :size] = fresh[:size, size] = search.seat[:, -1] < np.inf
    is_regular = len(set(fresh.sum(axis=0))) == 1
    return frozenset((one, other) for one, other in np.argwhere(np.triu(fresh)).tolist() if is_regular)


def _pairs(search: Search, seating: Seating) -> frozenset[Pair]:
    teams = [*search.teams(seating), *([player, len(seating)] for player in seating[search.playing :].tolist())]
    return frozenset((min(team), max(team)) for team in teams)


def _seated(search: Search, pairs: Sequence[Pair]) -> Seating:
    size = len(search.seat)
    return search.matched([two for two in pairs if two[1] < size], [one for one, other in pairs if other == size])


def _cost_to_the_end(search: Search, seating: Seating, rest: Split) -> float:
    total = search.cost(seating)
    for pairs in rest:
        search = replace(search, opponent=search.opponent + search.meetings(seating))
        seating = _seated(search, pairs)
        total += search.cost(seating)
    return total
