"""A lower bound on the cost of any perfect matching, from the duals of its relaxation.

Each player gets a price, and so does each boundary that has an odd number of players above it, since every
perfect matching crosses such a boundary. An edge's slack is its cost less the prices that it touches. If no
slack is negative, the prices add up to a lower bound. All of it is doubled, which keeps it whole, and it is
checked in integers: rounding in the assignment solver can loosen the bound but never falsify it.
"""

import numpy as np
from scipy.optimize import linear_sum_assignment

from tdapp.engine.pairing.arrays import Ints, Mask

_BARRED = 2**60


def lower_bound(costs: Ints, allowed: Mask, groups: Ints) -> tuple[int, Ints] | None:
    """Twice the bound and twice each edge's slack, or None if not even the relaxation has a solution."""
    slack = np.where(allowed, 2 * costs, _BARRED)
    cuts = [int(cut) for cut in np.flatnonzero(np.diff(groups)) + 1 if cut % 2]
    bound = 0
    for _ in range(2):
        prices = _player_prices(slack, allowed)
        if prices is None:
            return None
        slack -= prices[:, None] + prices[None, :]
        bound += sum(prices.tolist())
        for cut in cuts:
            if not allowed[:cut, cut:].any():
                return None
            price = int(slack[:cut, cut:].min())
            slack[:cut, cut:] -= price
            slack[cut:, :cut] -= price
            bound += price
    return bound, slack


def _player_prices(costs: Ints, allowed: Mask) -> Ints | None:
    try:
        rows, partners = linear_sum_assignment(np.where(allowed, costs, np.inf))
    except ValueError:
        return None
    # SciPy keeps its duals to itself. They are the shortest paths among the changes to its assignment.
    assigned = costs[rows, partners]
    column_prices = np.zeros(len(costs), dtype=np.int64)
    changed = rows
    for _ in rows:
        lowered = np.minimum(column_prices, _cheapest(costs, changed, column_prices[partners] - assigned))
        changed = np.flatnonzero((lowered < column_prices)[partners])
        column_prices = lowered
        if not len(changed):
            break
    row_prices = (costs - column_prices[None, :]).min(axis=1)
    prices: Ints = (row_prices + column_prices) // 2
    return prices


def _cheapest(costs: Ints, rows: Ints, extra: Ints) -> Ints:
    """The least of each column over these rows, each with its extra. One copy of a large table is enough."""
    chosen = costs[rows]
    chosen += extra[rows, None]
    least: Ints = chosen.min(axis=0)
    return least
