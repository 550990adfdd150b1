"""The direct encounter (C.07, article 6): an order among tied players, from their games with each other."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

from tdapp.engine.stage.standings import split_tier

Games = Callable[[int], Iterable[tuple[int, Fraction]]]
"""A player's games that count: the opponent, and the points won."""


def direct_order(tied: Sequence[int], games: Games, win: Fraction) -> list[list[int]]:
    """Groups of those who stay level, the best first."""
    if len(tied) < 2:
        return [list(tied)]
    scores, missing, group = {}, {}, set(tied)
    for player in tied:
        against = defaultdict(list)
        for opponent, points in games(player):
            if opponent in group:
                against[opponent].append(points)
        scores[player] = sum((sum(each, Fraction(0)) / len(each) for each in against.values()), Fraction(0))
        missing[player] = len(tied) - 1 - len(against)
    if not any(missing.values()):
        tiers = split_tier(tied, scores.__getitem__)
        return tiers if len(tiers) == 1 else [part for tier in tiers for part in direct_order(tier, games, win)]
    # Where some have not met, a player goes ahead only if no result of the missing games could catch them.
    ahead, rest = [], list(tied)
    while len(rest) > 1:
        leader = max(rest, key=scores.__getitem__)
        if any(scores[other] + missing[other] * win >= scores[leader] for other in rest if other != leader):
            break
        ahead.append([leader])
        rest.remove(leader)
    return [*ahead, *direct_order(rest, games, win)] if ahead else [rest]


def direct_places(tied: Sequence[int], games: Games, win: Fraction) -> dict[int, Fraction]:
    """Each one's place among the tied, or 0 for all if their games decide nothing."""
    tiers = direct_order(tied, games, win)
    places: dict[int, Fraction] = {}
    for tier in tiers:
        places |= dict.fromkeys(tier, Fraction(len(places) + 1 if len(tiers) > 1 else 0))
    return places
