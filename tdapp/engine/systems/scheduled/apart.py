"""Move equals about, so that those who should not meet are parted."""

from collections.abc import Callable, Sequence
from typing import TypeVar

Place = TypeVar("Place")


def assign(entrants: Sequence[int], places: Sequence[Place], harm: Callable[[int, Place], int]) -> dict[int, Place]:
    """One place each, with the least harm in all, and then as near as possible to the order given."""
    if not any(map(harm, entrants, places)):
        return dict(zip(entrants, places, strict=True))
    import rustworkx

    size = len(entrants)
    harms = [[harm(entrant, place) for place in places] for entrant in entrants]
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(2 * size))
    worst = max(map(max, harms)) + 1
    graph.add_edges_from(
        [(a, size + b, (worst - harms[a][b]) * size**3 - (a - b) ** 2) for a in range(size) for b in range(size)]
    )
    pairs = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return {entrants[min(pair)]: places[max(pair) - size] for pair in sorted(pairs, key=min)}
