"""A choice of rounds, such as those in which a ban holds."""

from collections.abc import Collection
from dataclasses import dataclass

from tdapp.engine.errors import Refusal
from tdapp.engine.game.seating import read_tables, write_tables


@dataclass(frozen=True)
class SomeRounds:
    expected = "rounds such as 1-3, 7, or nothing for all"

    def read(self, text: str) -> frozenset[int]:
        try:
            return frozenset(read_tables(text))
        except Refusal:
            raise ValueError(text) from None

    def write(self, value: frozenset[int]) -> str:
        return write_tables(value)


def in_rounds(rounds: Collection[int]) -> str:
    """To follow a ban. Empty for one that always holds."""
    return f" in round{'s' if len(rounds) > 1 else ''} {write_tables(rounds)}" if rounds else ""
