"""Partners who are drawn once."""

from collections.abc import Mapping
from fractions import Fraction

from tdapp.engine.lots import lot


def drawn_partners(strengths: Mapping[int, Fraction | None], seed: int) -> tuple[list[tuple[int, int]], int | None]:
    """Each of the stronger half draws one of the weaker, which the unrated belong to. Also gives the odd player out.

    Where nobody has a strength, that is a plain lot.
    """

    def by_lot(players: list[int], purpose: str) -> list[int]:
        return sorted(players, key=lambda player: lot(seed, purpose, player))

    players = by_lot(list(strengths), "halves")
    left_over = players.pop() if len(players) % 2 else None
    players.sort(key=lambda player: (strengths[player] is None, -(strengths[player] or 0)))
    half = len(players) // 2
    return list(zip(players[:half], by_lot(players[half:], "partner"), strict=True)), left_over
