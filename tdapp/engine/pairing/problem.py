"""One round's draw, reduced to numbers. Players are positions in the system's own order of the field."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

import numpy as np

from tdapp.engine.pairing.arrays import Ints, Mask, Pair
from tdapp.engine.stage.proposal import Ban

# Below the weight of a rematch, and above everything else that a system weighs.
_WAIVER_COST = 10**14


class Scale(Protocol):
    """How a system weighs games."""

    def best(self, playing: Sequence[int], allowed: Mask, penalty: Ints) -> list[Pair] | None:
        """The best way to pair these players over allowed pairs, or None if there is no way."""

    def worth(self, pairs: Sequence[Pair]) -> tuple[int, ...]:
        """Higher for a better draw."""


@dataclass(frozen=True)
class Draw:
    pairs: list[Pair]
    bye: int | None = None


@dataclass(frozen=True)
class Problem:
    scale: Scale
    names: Sequence[str]
    ids: Sequence[int]
    players: Sequence[int]
    """Those to be paired, in the order in which they are offered the bye."""
    byes: Ints
    met: Mask
    bans: Mapping[Ban, Mask]
    second_bye_banned: bool
    waived: frozenset[Ban] = frozenset()
    fixed: Draw = field(default_factory=lambda: Draw([]))
    """What the round already holds."""

    @cached_property
    def allowed(self) -> Mask:
        allowed = ~np.eye(len(self.met), dtype=bool)
        for ban, pairs in self.bans.items():
            if ban not in self.waived:
                allowed &= ~pairs
        return allowed

    @cached_property
    def breaches(self) -> Ints:
        """How many waived bans each pair would break."""
        waived = (pairs.astype(np.int64) for ban, pairs in self.bans.items() if ban in self.waived)
        return sum(waived, np.zeros(self.met.shape, dtype=np.int64))

    @cached_property
    def bye_candidates(self) -> Sequence[int]:
        if self.second_bye_banned and Ban.SECOND_BYE not in self.waived:
            return [player for player in self.players if not self.byes[player]]
        return self.players

    def best(self, bye: int | None, allowed: Mask | None = None) -> Draw | None:
        playing = sorted(player for player in self.players if player != bye)
        pairs = self.scale.best(playing, self.allowed if allowed is None else allowed, self.breaches * _WAIVER_COST)
        return None if pairs is None else Draw(pairs, bye)

    def is_clean(self, draw: Draw) -> bool:
        return not any(self.met[pair] or self.breaches[pair] for pair in draw.pairs)
