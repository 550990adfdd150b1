"""A round of rotating partners. The criteria hold in strict order:

1. Whoever had a bye in the last round plays.
2. Byes go to those who have had the fewest.
3. Partners do not repeat, and when they must, the oldest partnership comes back first.
4. Opponents repeat as little as possible, those with few matches play, and a long run of rounds draws the bye.
5. The two teams of a match stand equally high in the table.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from tdapp.engine.lots import lot
from tdapp.engine.systems.doubles.lookahead import best_seating
from tdapp.engine.systems.doubles.past import Past
from tdapp.engine.systems.doubles.search import MEETING, REPEAT, Matrix, Search
from tdapp.engine.systems.doubles.shapes import Drawn, Shape

_MOST_MATCHES = 50
"""The search grows with the fourth power of the field, and half of a larger one still leaves plenty of choice."""
_IDLE_TABLE = 10**4
_AGE = 10**6
"""For each round that a repeated partnership is more recent. It outweighs all of criterion 4."""


@dataclass(frozen=True)
class Task:
    ranked: Sequence[int]
    """The players, the best first."""
    shapes: Sequence[Shape]
    seed: int
    rounds_to_come: int | None = None
    idle_tables: int = 0


def draw(past: Past, task: Task) -> Drawn:
    byes = len(task.ranked) - sum(map(sum, task.shapes))
    counted = past.counted_byes(task.ranked)
    turn = {player: (player in past.last.byes, counted[player]) for player in task.ranked}
    if not task.shapes:
        return Drawn((), tuple(task.ranked))
    if len(task.shapes) > _MOST_MATCHES:
        halves = [draw(past, half) for half in _halves(task, turn)]
        both = sorted((match for half in halves for match in half.matches), key=_waiting_order(past))
        return Drawn(tuple(both), halves[1].byes)
    last_turn = sorted(turn.values())[byes - 1] if byes else (False, -1)
    must_rest = [player for player in task.ranked if turn[player] < last_turn]
    # In the order of their ids, so that the look-ahead sees the same graph from round to round.
    players = sorted(set(task.ranked) - set(must_rest))
    may_rest = [turn[player] == last_turn for player in players]
    standing = np.array([task.ranked.index(player) for player in players], dtype=float)
    search = Search(task.shapes, *_pair_costs(past, players), _seat_costs(past, task, players, may_rest), standing)
    seating = best_seating(search, task.seed, task.rounds_to_come)
    teams = [tuple(sorted((players[p] for p in team), key=task.ranked.index)) for team in search.teams(seating)]
    matches = sorted(zip(teams[::2], teams[1::2], strict=True), key=_waiting_order(past))
    return Drawn(tuple(matches), (*must_rest, *(players[p] for p in seating[search.playing :])))


def _halves(task: Task, turn: Mapping[int, tuple[bool, int]]) -> tuple[Task, Task]:
    """By lot. The second has all the byes, and those who are due for them."""
    middle, byes = len(task.shapes) // 2, len(task.ranked) - sum(map(sum, task.shapes))
    by_lot = sorted(task.ranked, key=lambda player: lot(task.seed, len(task.ranked), player))
    due = set(sorted(by_lot, key=turn.__getitem__)[:byes])
    first = set([player for player in by_lot if player not in due][: sum(map(sum, task.shapes[:middle]))])
    return (
        replace(task, ranked=[player for player in task.ranked if player in first], shapes=task.shapes[:middle]),
        replace(task, ranked=[player for player in task.ranked if player not in first], shapes=task.shapes[middle:]),
    )


def _pair_costs(past: Past, players: Sequence[int]) -> tuple[Matrix, Matrix]:
    index = {player: number for number, player in enumerate(players)}
    partner, opponent = np.zeros((2, len(players), len(players)))
    for (one, other), rounds in past.partnered.items():
        if one in index and other in index:
            partner[index[one], index[other]] = REPEAT + _AGE * (10**4 * len(rounds) + rounds[-1])
    for (one, other), times in past.opposed.items():
        if one in index and other in index:
            opponent[index[one], index[other]] = MEETING * times
    # A match that draws on several running ones has to wait for them all.
    running = {player: match.id for match in past.running for player in match.entrants}
    waits_for = np.array([running.get(player, 0) for player in players])
    mixed = waits_for[:, None] != waits_for
    return partner + partner.T + mixed, opponent + opponent.T + mixed


def _seat_costs(past: Past, task: Task, players: Sequence[int], may_rest: Sequence[bool]) -> Matrix:
    sizes = np.array([size for shape in task.shapes for size in shape for _ in range(size)])
    matches, run, uneven = (np.array([tally[p] for p in players]) for tally in (past.matches, past.run, past.uneven))
    costs = np.zeros((len(players), len(players)))
    behind = np.ceil(MEETING * np.maximum(0, matches.mean() - matches))
    costs[:, len(sizes) :] = np.where(may_rest, behind + run.max() - run, np.inf)[:, None]
    costs[:, np.flatnonzero(sizes != 2)] = 2 * MEETING * (uneven - uneven.min())[:, None]
    busy = {player for match in past.running for player in match.entrants}
    at_once = sum(map(sum, task.shapes[: task.idle_tables]))
    costs[:, :at_once] += _IDLE_TABLE * np.array([player in busy for player in players])[:, None]
    return costs


def _waiting_order(past: Past) -> Callable[[Sequence[Sequence[int]]], tuple[int, int]]:
    """Those who had a bye come first in the queue, and then those who played early in the round before."""
    earlier = sorted(past.last.matches, key=lambda match: match.id)
    position = {player: number for number, match in enumerate(earlier, 1) for player in match.entrants}

    def key(sides: Sequence[Sequence[int]]) -> tuple[int, int]:
        players = [player for side in sides for player in side]
        return -sum(player in past.last.byes for player in players), sum(position.get(player, 0) for player in players)

    return key
