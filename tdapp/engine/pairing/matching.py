"""The exact maximum-weight perfect matching of a field."""

import numpy as np
import rustworkx

from tdapp.engine.pairing.arrays import Ints, Mask, Pair, columns

# Up to here the whole graph is matched sooner than SciPy loads.
_SMALL_FIELD = 200
_FIRST_TRY = 12


def best_matching(weights: Ints, allowed: Mask, groups: Ints | None = None) -> list[Pair] | None:
    """The heaviest way to pair everyone over allowed pairs, or None if there is no way.

    ``groups`` numbers the score groups in order. It speeds up a large field and never changes the total.
    """
    allowed = allowed & ~np.eye(len(weights), dtype=bool)
    if len(weights) <= _SMALL_FIELD or groups is None:
        return match_edges(weights, allowed)
    return _match_within_bounds(weights, allowed, groups)


def match_edges(weights: Ints, edges: Mask) -> list[Pair] | None:
    """Hand every edge to the blossom algorithm."""
    first, second = np.nonzero(np.triu(edges, 1))
    chosen = weights[first, second]
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(len(weights)))
    # All perfect matchings have equally many edges, so the shift to positive weights changes nothing.
    positive = chosen - chosen.min(initial=0) + 1
    graph.add_edges_from(list(zip(first.tolist(), second.tolist(), positive.tolist(), strict=True)))
    pairs = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in pairs) if 2 * len(pairs) == len(weights) else None


def _match_within_bounds(weights: Ints, allowed: Mask, groups: Ints) -> list[Pair] | None:
    """Match on few edges, and prove that the others could not have helped.

    A matching costs the lower bound plus at least the slack of its edges. So once any matching is known,
    an edge whose slack alone exceeds that matching's distance from the bound is in no better one.
    """
    from tdapp.engine.pairing.bounds import lower_bound

    costs = weights.max() - weights
    found = lower_bound(costs, allowed, groups)
    if found is None:
        return None
    bound, slack = found
    width = _FIRST_TRY
    while (pairs := match_edges(weights, edges := _tightest(slack, allowed, groups, width))) is None:
        if width >= len(weights):
            return None
        width *= 4
    room = 2 * sum(costs[columns(pairs)].tolist()) - bound
    needed = allowed & (slack <= room)
    return pairs if not (needed & ~edges).any() else match_edges(weights, needed)


def _tightest(slack: Ints, allowed: Mask, groups: Ints, width: int) -> Mask:
    """Each player's edges of least slack, and the least that cross each boundary between groups."""
    size = len(slack)
    if width >= size:
        return allowed
    # Equal slacks are common. Turning each row spreads the choice, or all would pick the same opponents.
    edges = np.zeros_like(allowed)
    for row in range(size):
        edges[row, (np.argsort(np.roll(slack[row], -row), kind="stable")[:width] + row) % size] = True
    for cut in np.flatnonzero(np.diff(groups)) + 1:
        crossing = slack[:cut, cut:]
        most = min(width * width, crossing.size - 1)
        above, below = np.unravel_index(np.argpartition(crossing, most, axis=None)[: most + 1], crossing.shape)
        edges[above, below + cut] = True
    return (edges | edges.T) & allowed
