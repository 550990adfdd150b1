"""Cut a field into pools."""

import math
from collections.abc import Callable, Sequence
from enum import Enum
from itertools import accumulate, pairwise

from tdapp.engine.systems.scheduled.apart import assign


class Slicing(Enum):
    SNAKE = "snake"
    DEAL = "deal"
    STRENGTH = "strength"


def slice_field(
    seeds: Sequence[int], pools: int, slicing: Slicing, size: int = 0, clash: Callable[[int, int], int] = lambda *_: 0
) -> list[list[int]]:
    """``clash`` says how much two entrants should be in different pools. They move only within their row of seeds."""
    if slicing is Slicing.STRENGTH:
        if not size and len(seeds) - (pools - 1) * math.ceil(len(seeds) / pools) < 2:
            # Filling each pool would leave the last with nobody to play.
            ends = list(accumulate(pool_sizes(len(seeds), pools), initial=0))
            return [list(seeds[start:end]) for start, end in pairwise(ends)]
        size = size or math.ceil(len(seeds) / pools)
        return [list(seeds[start : start + size]) for start in range(0, len(seeds), size)]
    sliced: list[list[int]] = [[] for _ in range(pools)]
    for row, start in enumerate(range(0, len(seeds), pools)):
        entrants = seeds[start : start + pools]
        order = range(pools)[:: -1 if slicing is Slicing.SNAKE and row % 2 else 1][: len(entrants)]
        placed = assign(entrants, order, lambda entrant, pool: sum(clash(entrant, other) for other in sliced[pool]))
        for entrant, pool in placed.items():
            sliced[pool].append(entrant)
    return sliced


def pool_sizes(entrants: int, pools: int) -> list[int]:
    return [(entrants + pools - 1 - pool) // pools for pool in range(pools)]


def workable_counts(entrants: int, most: int = 6) -> list[int]:
    """Numbers of pools worth offering: one, and those with the fewest empty seats in pools of 3 to 12."""
    counts = {
        math.ceil(entrants / size) for size in range(3, 13) if entrants // math.ceil(max(entrants, 1) / size) >= 3
    }
    return sorted({1, *sorted(counts, key=lambda pools: (-entrants % pools, -pools))[:most]})
