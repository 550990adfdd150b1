"""How a field divides into teams, and round 1, which is cut from the entry list."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

Shape = tuple[int, int]
"""The sizes of a match's two teams."""
Team = tuple[int, ...]


@dataclass(frozen=True)
class Drawn:
    matches: tuple[tuple[Team, Team], ...]
    """In the order in which they are to be called."""
    byes: tuple[int, ...]
    notes: tuple[str, ...] = ()


def doubles(players: int) -> list[Shape]:
    return [(2, 2)] * (players // 4)


def without_byes(players: int) -> list[Shape]:
    """Those left over make teams of three. Seven would need a team of four, so there one plays alone."""
    if players == 7:
        return [(2, 2), (2, 1)]
    uneven: list[Shape] = [[], [(3, 2)], [(3, 3)], [(3, 3), (3, 2)]][players % 4] if players > 4 else []
    return [*doubles(players)[len(uneven) :], *uneven]


def first_round(players: Sequence[int], shapes: Sequence[Shape], *, neighbours: bool) -> Drawn:
    """The first team meets the middle one, or with ``neighbours`` the second. The last players get the byes."""
    sizes = [size for shape in shapes for size in shape] if neighbours else [s[side] for side in (0, 1) for s in shapes]
    queue = iter(players)
    teams = [tuple(islice(queue, size)) for size in sizes]
    halves = (teams[::2], teams[1::2]) if neighbours else (teams[: len(shapes)], teams[len(shapes) :])
    return Drawn(tuple(zip(*halves, strict=True)), tuple(queue))
