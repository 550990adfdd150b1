"""The best draw for this round alone, and who sits out."""

import numpy as np

from tdapp.engine.pairing.arrays import columns
from tdapp.engine.pairing.matching import match_edges
from tdapp.engine.pairing.problem import Draw, Problem


def optimum(problem: Problem) -> Draw | None:
    """None if the bans allow no draw. The bye goes to the first in line who leaves the rest pairable."""
    if len(problem.players) % 2 == 0:
        return problem.best(None)
    if not problem.bye_candidates:
        return None
    draw = problem.best(problem.bye_candidates[0])
    if draw is not None and problem.is_clean(draw):
        return draw
    least = least_harm(problem)
    return None if least is None else problem.best(least.bye)


def least_harm(problem: Problem) -> Draw | None:
    """Any draw with the fewest rematches, then the fewest waived bans, then the earliest bye in line."""
    players, size = list(problem.players), len(problem.players)
    among = np.ix_(players, players)
    odd = size % 2
    harm = np.pad((problem.met[among] * 10 * size + problem.breaches[among]) * size, (0, odd))
    edges = np.pad(problem.allowed[among], (0, odd))
    if odd:
        # Whoever meets this extra player has the bye.
        harm[:size, size] = range(size)
        edges[:size, size] = np.isin(players, problem.bye_candidates)
    pairs = match_edges(-harm, edges)
    if pairs is None:
        return None
    first, second = (side.tolist() for side in columns(pairs))
    bye = players[first[second.index(size)]] if odd else None
    return Draw([(players[a], players[b]) for a, b in pairs if b < size], bye)
