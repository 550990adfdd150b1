"""Keep the planned rounds playable.

In a small field the best draw for one round can leave no draw for a later one: after three rounds, six
players may have only two triangles of unplayed pairs left. The field is assumed to stay as it is.
"""

import heapq
from collections.abc import Iterator
from itertools import count as counter

import numpy as np

from tdapp.engine.pairing.arrays import Mask, Pair
from tdapp.engine.pairing.problem import Draw, Problem
from tdapp.engine.pairing.splitting import split, surely_playable
from tdapp.engine.stage.proposal import Ban
from tdapp.engine.text import say, say_n

_NEXT_BEST = 50
# Each alternative costs a matching, so the allowance shrinks with the size of the field.
_MATCHING_WORK = 300_000


def safe_draw(problem: Problem, best: Draw, later_rounds: int) -> tuple[Draw, tuple[str, ...]]:
    """The best draw found that leaves the later rounds playable, and what to tell the director."""
    if later_rounds <= 0 or not problem.is_clean(best):
        return best, ()
    future = _Future(problem, best, later_rounds)
    for horizon in range(min(later_rounds, future.most_rounds - 1), 0, -1):
        draw = best if future.is_safe(best, horizon) else _alternative(problem, future, best, horizon)
        if draw is not None:
            break
    else:
        draw, horizon = best, 0
    notes = []
    if draw is not best:
        notes.append(
            say(
                "Looking ahead, no way was found to play the later rounds after the best draw for this round. "
                "This is the best draw found that keeps them playable."
            )
        )
    if 0 < horizon < later_rounds:
        notes.append(
            say_n(
                "With these players, only {n} more round could be found without a rematch or a banned game, "
                "and the plan has {later_rounds} more.",
                "With these players, only {n} more rounds could be found without a rematch or a banned game, "
                "and the plan has {later_rounds} more.",
                horizon,
                later_rounds=later_rounds,
            )
        )
    elif not horizon:
        notes.append(
            say(
                "With these players, no further round could be found without a rematch or a banned game, "
                "and the plan has {later_rounds} more.",
                later_rounds=later_rounds,
            )
        )
    return draw, tuple(notes)


def _alternative(problem: Problem, future: "_Future", best: Draw, horizon: int) -> Draw | None:
    planned = split(future.unplayed, horizon + 1)
    if planned is None:
        return None
    for runner_up in _next_best(problem, best):
        if future.is_safe(runner_up, horizon):
            return runner_up
    line = {player: turn for turn, player in enumerate(problem.bye_candidates)}
    draws = [draw for pairs in planned if (draw := future.as_draw(pairs))]
    if best.bye is not None:
        # A later round is never saved by giving a second bye now.
        draws = [draw for draw in draws if draw.bye is not None and problem.byes[draw.bye] <= problem.byes[best.bye]]
    draws.sort(key=lambda draw: problem.scale.worth(draw.pairs), reverse=True)
    draws.sort(key=lambda draw: 0 if draw.bye is None else line[draw.bye])
    # Any round of a split is safe. One that the search confirms also has its split found again next time.
    return next((draw for draw in draws if future.is_safe(draw, horizon)), draws[0] if draws else None)


def _next_best(problem: Problem, best: Draw) -> Iterator[Draw]:
    """Draws with the same bye, roughly from the best down: each bars one more game of an earlier one."""
    order = counter()
    queue: list[tuple[list[int], int, Draw, frozenset[Pair]]] = []
    seen = {tuple(best.pairs)}
    allowance = _MATCHING_WORK // len(problem.players) ** 2
    draw, barred = best, frozenset[Pair]()
    for _ in range(_NEXT_BEST):
        # From the bottom tables up, so that a short allowance leaves the top of the field alone.
        for pair in draw.pairs[::-1][: max(allowance, 0)]:
            allowance -= 1
            allowed = problem.allowed & ~problem.met & (problem.breaches == 0)
            for a, b in barred | {pair}:
                allowed[a, b] = allowed[b, a] = False
            other = problem.best(best.bye, allowed)
            if other is not None and tuple(other.pairs) not in seen:
                seen.add(tuple(other.pairs))
                cost = [-part for part in problem.scale.worth(other.pairs)]
                heapq.heappush(queue, (cost, next(order), other, barred | {pair}))
        if not queue:
            return
        _, _, draw, barred = heapq.heappop(queue)
        yield draw


class _Future:
    """The pairs that could still meet. An odd field has an extra player, who stands for the bye."""

    def __init__(self, problem: Problem, best: Draw, later_rounds: int) -> None:
        self._problem = problem
        fixed = problem.fixed
        members = {*problem.players, *(player for pair in fixed.pairs for player in pair), fixed.bye}
        # Ordered by id, not by standing, so that the next round sees exactly the graph that this one tested.
        self._members = sorted((player for player in members if player is not None), key=problem.ids.__getitem__)
        self._index = {player: index for index, player in enumerate(self._members)}
        size = len(self._members)
        open_pairs = ~problem.met & ~np.eye(len(problem.met), dtype=bool)
        for ban, pairs in problem.bans.items():
            if ban is not Ban.GAP:
                open_pairs &= ~pairs
        self.unplayed: Mask = np.pad(open_pairs[np.ix_(self._members, self._members)], (0, size % 2))
        if size % 2:
            byes = problem.byes[self._members]
            fewest = byes == byes.min()
            enough = fewest.sum() > later_rounds and (best.bye is None or fewest[self._index[best.bye]])
            self.unplayed[size, :size] = self.unplayed[:size, size] = fewest if enough else True
        self.most_rounds = int(self.unplayed.sum(axis=1).min())

    def is_safe(self, draw: Draw, rounds: int) -> bool:
        left = self.unplayed.copy()
        for part in (self._problem.fixed, draw):
            games = [(self._index[a], self._index[b]) for a, b in part.pairs]
            if part.bye is not None and len(self._members) % 2:
                games.append((self._index[part.bye], len(self._members)))
            for a, b in games:
                left[a, b] = left[b, a] = False
        return surely_playable(left, rounds) or split(left, rounds) is not None

    def as_draw(self, games: list[Pair]) -> Draw | None:
        """A round of a split as a draw, if it fits what is fixed and what this round allows."""
        problem, size = self._problem, len(self._members)
        bye = next((self._members[a] for a, b in games if b == size), None)
        pairs = {tuple(sorted((self._members[a], self._members[b]))) for a, b in games if b < size}
        fixed = {tuple(sorted(pair)) for pair in problem.fixed.pairs}
        draw = Draw(sorted((a, b) for a, b in pairs - fixed), None if bye == problem.fixed.bye else bye)
        covered = {draw.bye, *(player for pair in draw.pairs for player in pair)} - {None}
        fits = covered == set(problem.players) and (draw.bye is None or draw.bye in problem.bye_candidates)
        return draw if fits and all(problem.allowed[pair] for pair in draw.pairs) else None
