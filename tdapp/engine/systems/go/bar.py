"""Where to put the McMahon bar."""

from collections.abc import Sequence

from tdapp.engine.game.ranks import STRONGEST


def suggest_bar(ranks: Sequence[int], rounds: int, floor: int) -> int:
    """The highest bar whose group is larger than the number of rounds.

    The winner can then meet a fellow contender in every round. Beyond 2 ** rounds players, more than one
    could finish unbeaten, so a smaller group is preferred if there is one with at least two.
    """
    strongest_first = sorted(ranks, reverse=True)
    if not strongest_first:
        return STRONGEST
    bar = strongest_first[min(rounds, len(ranks) - 1)]
    stronger = [rank for rank in strongest_first if rank > bar]
    if sum(rank >= bar for rank in ranks) > 2**rounds and len(stronger) >= 2:
        bar = stronger[-1]
    return max(bar, floor)
