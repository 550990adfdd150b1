"""Split the pairs that have not met into complete rounds."""

import random

import numpy as np

from tdapp.engine.pairing.arrays import Mask, Pair

_STEPS_PER_GAME = 60


def surely_playable(unplayed: Mask, rounds: int) -> bool:
    """Dirac's theorem: a round exists while everyone can still meet half the field."""
    return rounds <= 0 or 2 * (int(unplayed.sum(axis=1).min()) - rounds + 1) >= len(unplayed)


def split(unplayed: Mask, rounds: int) -> list[list[Pair]] | None:
    """That many complete rounds with no pair twice, or None if a bounded search finds none.

    The answer depends on the arguments alone. A split that allowed one round's draw is therefore found
    again when the next round is drawn, and nothing needs to be stored in between.
    """
    size = len(unplayed)
    if int(unplayed.sum(axis=1).min()) < rounds:
        return None
    search = _Search(unplayed, rounds)
    for _ in range(_STEPS_PER_GAME * (size * rounds // 2 + 10)):
        if not search.open_rounds:
            return [[(a, b) for a, b in enumerate(partners) if a < b] for partners in search.partner]
        search.step()
    return None


class _Search:
    """A randomised edge colouring, with rounds for colours."""

    def __init__(self, unplayed: Mask, rounds: int) -> None:
        size = len(unplayed)
        self._lots = random.Random(0)
        self._unused = [set(np.flatnonzero(row).tolist()) for row in unplayed]
        self._idle = [set(range(size)) for _ in range(rounds)]
        self.partner = [[-1] * size for _ in range(rounds)]
        self.open_rounds = set(range(rounds))

    def step(self) -> None:
        """Find one idle player a game. The number of games never falls."""
        round_ = self._any(self.open_rounds)
        player = self._any(self._idle[round_])
        if ready := self._unused[player] & self._idle[round_]:
            self._join(round_, player, self._any(ready))
            return
        other = self._any(self._unused[player])
        if free_in := {r for r in self.open_rounds if self.partner[r][other] < 0}:
            self._swap_chain(other, round_, self._any(free_in), unless=player)
        if self.partner[round_][other] >= 0:
            self._part(round_, other)
        self._join(round_, player, other)

    def _swap_chain(self, start: int, busy: int, free: int, unless: int) -> None:
        """Exchange two rounds along the chain of games from ``start``, which frees that player in ``busy``."""
        chain, player = [], start
        while (partner := self.partner[busy][player]) >= 0:
            chain.append((player, partner, busy, free))
            player, busy, free = partner, free, busy
        if player != unless:
            for one, _, old, _ in chain:
                self._part(old, one)
            for one, other, _, new in chain:
                self._join(new, one, other)

    def _join(self, round_: int, one: int, other: int) -> None:
        self.partner[round_][one], self.partner[round_][other] = other, one
        self._unused[one].remove(other)
        self._unused[other].remove(one)
        self._idle[round_] -= {one, other}
        if not self._idle[round_]:
            self.open_rounds.remove(round_)

    def _part(self, round_: int, one: int) -> None:
        other = self.partner[round_][one]
        self.partner[round_][one] = self.partner[round_][other] = -1
        self._unused[one].add(other)
        self._unused[other].add(one)
        self._idle[round_] |= {one, other}
        self.open_rounds.add(round_)

    def _any(self, choices: set[int]) -> int:
        return self._lots.choice(sorted(choices))
