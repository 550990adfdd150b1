"""A bracket as boxes in columns and rows, which the window and the printer draw alike."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class BoxSide:
    name: str
    """Or what stands in for one, such as "bye" or "winner of W1.2"."""
    is_known: bool = False
    seed: str = ""
    score: str = ""
    won: bool = False
    is_bye: bool = False


@dataclass(frozen=True)
class Box:
    name: str
    """Its key, such as W2.1."""
    title: str
    column: int
    sides: tuple[BoxSide, BoxSide]
    remark: str = ""
    """Its table, its sets, or why it was not played."""
    joined: tuple[str, ...] = ()
    """The boxes from which a line leads to this one."""
    below: str = ""
    """A box that nothing leads to or from hangs below this one, as third place does below the final."""
    is_at_table: bool = False
    """Its remark names a table, at which it is or was played."""
    short_title: str = ""
    """For where the wing's heading has said whose it is."""

    @property
    def is_over(self) -> bool:
        return any(side.won for side in self.sides) or all(side.is_bye for side in self.sides)


@dataclass(frozen=True)
class Wing:
    heading: str
    boxes: tuple[Box, ...]
    """Each comes after those that lead to it."""


def roots(boxes: Sequence[Box]) -> list[Box]:
    """Those from which no line leads to another of these."""
    leading = {name for box in boxes for name in box.joined}
    return [box for box in boxes if box.name not in leading]


def rows_of(boxes: Sequence[Box]) -> dict[str, float]:
    """A box stands midway between those that lead to it, and otherwise on a row of its own."""
    by_name = {box.name: box for box in boxes}
    rows: dict[str, float] = {}
    free = iter(range(len(boxes)))

    def place(box: Box) -> float:
        before = [place(by_name[name]) for name in box.joined if name in by_name]
        if box.below in rows:
            rows[box.name] = rows[box.below] + 1.5
        else:
            rows[box.name] = sum(before) / len(before) if before else next(free)
        return rows[box.name]

    for box in roots(boxes):
        place(box)
    return rows


def parts_of(wing: Wing, most_columns: int, most_rows: int) -> Iterator[list[Box]]:
    """The rounds are shared out evenly, and within them whole branches fill each page."""
    columns = 1 + max(box.column for box in wing.boxes)
    step = math.ceil(columns / math.ceil(columns / most_columns))
    for first in range(0, columns, step):
        band = {box.name: box for box in wing.boxes if first <= box.column < first + step}
        part: list[Box] = []
        for root in roots(list(band.values())):
            branch = list(_branch(root, band))
            if part and max(rows_of([*part, *branch]).values()) >= most_rows:
                yield part
                part = []
            part += branch
        if part:
            yield part


def _branch(box: Box, among: Mapping[str, Box]) -> Iterator[Box]:
    for name in box.joined:
        if name in among:
            yield from _branch(among[name], among)
    yield box
