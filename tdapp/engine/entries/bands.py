"""Prize bands. Band 0 is the strongest, and a break is the weakest strength that its band includes.

In Go, strengths and breaks are on the AGA's scale, where 3d runs from 3 to 3.99 and 10k from -10 to -10.99.
In a game without ranks they are plain ratings.
"""

from collections.abc import Sequence
from fractions import Fraction


def band_of(strength: Fraction | None, breaks: Sequence[Fraction]) -> int:
    """``breaks`` are in order, the strongest first. An unknown strength is in the last band."""
    for band, weakest in enumerate(breaks):
        whole_kyu = weakest < 0 and weakest.denominator == 1
        if strength is not None and (strength > weakest - 1 if whole_kyu else strength >= weakest):
            return band
    return len(breaks)


def equal_breaks(strengths: Sequence[Fraction], bands: int) -> list[Fraction]:
    """Breaks for bands of about equal size that split no whole rank. Few ranks give fewer bands."""
    wholes = [int(strength) for strength in strengths]
    groups = [(whole, wholes.count(whole)) for whole in sorted(set(wholes), reverse=True)]
    breaks = []
    taken = players = 0
    for cut in range(1, bands):
        target = Fraction(cut * len(wholes), bands)
        while taken < len(groups) and players + Fraction(groups[taken][1], 2) < target:
            players += groups[taken][1]
            taken += 1
        if 0 < taken < len(groups):
            breaks.append(Fraction(groups[taken - 1][0]))
    return list(dict.fromkeys(breaks))
