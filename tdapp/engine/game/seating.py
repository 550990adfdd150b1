"""Table numbers."""

import itertools
import re
from collections.abc import Callable, Collection, Iterable, Sequence

from tdapp.engine.errors import Refusal
from tdapp.engine.words import count

HIGHEST_TABLE = 9999


class TooFewTables(Refusal):
    def __init__(self, short: int) -> None:
        self.short = short
        super().__init__(short)

    def __str__(self) -> str:
        return f"There is no table for {count(self.short, 'game')}."


def seat(
    wishes: Sequence[Collection[int]],
    unavailable: Collection[int],
    reserved: Collection[int],
    within: Collection[int] = (),
    order: Callable[[int], int] | None = None,
) -> list[int]:
    """A table for each game, from the lowest free number. Raises `TooFewTables`.

    ``wishes`` holds the fixed tables of each game's players, of which the lowest free one wins.
    ``reserved`` tables go only to a game that wishes for them, and otherwise stay empty.
    ``within`` is the range that games take unless they wish for another table. Empty is any.
    Tables for which ``order`` gives less are taken first.
    """
    taken = set(unavailable)
    numbers = sorted(within) or range(1, HIGHEST_TABLE + 1)
    ordinary = (
        table
        for table in (sorted(numbers, key=order) if order else numbers)
        if table not in taken and table not in reserved
    )
    tables = []
    for wished in wishes:
        table = min(set(wished) - taken, default=0) or next(ordinary, 0)
        taken.add(table)
        tables.append(table)
    if short := tables.count(0):
        raise TooFewTables(short)
    return tables


def read_tables(text: str) -> set[int]:
    """Read a list such as "4, 9-12"."""
    tables: set[int] = set()
    for part in re.split(r"[,;\s]+", re.sub(" ?[-–] ?", "-", " ".join(text.split()))):
        found = re.fullmatch(r"(\d{1,4})(?:-(\d{1,4}))?", part)
        if found and 1 <= int(found[1]) <= int(found[2] or found[1]):
            tables.update(range(int(found[1]), int(found[2] or found[1]) + 1))
        elif part:
            raise Refusal(f'"{part}" is not a table or a range of tables. Write them like 4, 9-12.')
    return tables


def write_tables(tables: Iterable[int]) -> str:
    runs = itertools.groupby(enumerate(sorted(tables)), key=lambda item: item[1] - item[0])
    spans = [[table for _, table in run] for _, run in runs]
    return ", ".join(str(span[0]) if len(span) == 1 else f"{span[0]}-{span[-1]}" for span in spans)
