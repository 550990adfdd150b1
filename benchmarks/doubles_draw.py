"""MonsterDYP's draw beside the "Strong" random search, in one run: python benchmarks/doubles_draw.py

The baseline is our reading of how Kickertool describes its draw, and not Kickertool itself: 5000 random rounds that
avoid used partners where they can, ranked by repeated partners, earlier meetings and balance, and then improved by
swaps of players and of teams. Both play the same seeds, on a stable field, with results by the toss of a coin.
"""

import random
import sys
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations
from statistics import mean

from tdapp.engine.game.results import Result
from tdapp.engine.stage.proposal import DrawRequest
from tdapp.engine.stage.snapshot import Entrant, Game, Match, Round, Snapshot
from tdapp.engine.systems.doubles.monster_dyp import MonsterDyp, MonsterSettings
from tdapp.engine.systems.doubles.past import meetings, partnerships

SIZES = ((8, 7, 100), (12, 11, 100), (20, 19, 10), (40, 20, 10), (20, 8, 10), (40, 8, 10))
"""Players, rounds and seeds."""
Stage = Snapshot[MonsterSettings]
Sides = tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Run:
    partner_repeats: int
    squares: int
    """The sum over all pairs of their meetings as opponents, squared."""
    most: int
    seconds: float
    """Of processor time, for one draw."""


def ours(stage: Stage, _: random.Random) -> list[Sides]:
    request = DrawRequest(len(stage.rounds) + 1, tuple(stage.by_id))
    return [pairing.sides for pairing in MonsterDyp().draw(stage, request).pairings]


def strong(stage: Stage, lots: random.Random) -> list[Sides]:
    size = len(stage.entrants)
    used, met, wins = [[0] * size for _ in range(size)], [[0] * size for _ in range(size)], [0] * size
    for match in (match for round_ in stage.rounds for match in round_.matches):
        for table, pairs in ((used, partnerships(match.sides)), (met, meetings(match.sides))):
            for one, other in pairs:
                table[one][other] = table[other][one] = table[one][other] + 1
        result = match.games[0].result
        for player in match.sides[result is not None and result.scores[0] < result.scores[1]]:
            wins[player] += 1

    def cost(seats: list[int]) -> tuple[int, int, int]:
        partners = opponents = balance = 0
        for first in range(0, size, 4):
            a, b, c, d = seats[first : first + 4]
            partners += used[a][b] + used[c][d]
            opponents += met[a][c] + met[a][d] + met[b][c] + met[b][d]
            balance += abs(wins[a] + wins[b] - wins[c] - wins[d])
        return partners, opponents, balance

    def candidate() -> list[int]:
        seats = list(range(size))
        lots.shuffle(seats)
        for first in range(0, size, 2):
            had = used[seats[first]]
            if had[seats[first + 1]]:
                fresh = next((n for n in range(first + 2, size) if not had[seats[n]]), first + 1)
                seats[first + 1], seats[fresh] = seats[fresh], seats[first + 1]
        return seats

    def swapped(seats: list[int], one: int, other: int, width: int) -> list[int]:
        new = seats[:]
        new[one : one + width], new[other : other + width] = seats[other : other + width], seats[one : one + width]
        return new

    best = min((candidate() for _ in range(5000)), key=cost)
    for width, depth in ((1, 1), (2, 3)):
        improving = width == 2 or cost(best)[0] > 0
        while improving:
            improving, lowest = False, cost(best)[:depth]
            for one, other in combinations(range(0, size, width), 2):
                if cost(tried := swapped(best, one, other, width))[:depth] < lowest:
                    best, lowest, improving = tried, cost(tried)[:depth], True
    return [(tuple(best[n : n + 2]), tuple(best[n + 2 : n + 4])) for n in range(0, size, 4)]


def evening(draw: Callable[[Stage, random.Random], list[Sides]], players: int, rounds: int, seed: int) -> Run:
    coin, lots = random.Random(seed), random.Random(-seed)
    entrants = tuple(Entrant(number, f"Player {number}") for number in range(players))
    stage = Snapshot(MonsterDyp.profile, MonsterSettings(seed=seed), entrants)
    seconds = 0.0
    for number in range(1, rounds + 1):
        began = time.process_time()
        drawn = draw(stage, lots)
        seconds += time.process_time() - began
        scores = [(Fraction(7), Fraction(coin.randrange(7)))[:: coin.choice((1, -1))] for _ in drawn]
        matches = (
            Match(100 * number + n, None, sides, (Game(result=Result(scores[n])),)) for n, sides in enumerate(drawn)
        )
        stage = replace(stage, rounds=(*stage.rounds, Round(number, matches=tuple(matches))))
    everything = [match.sides for round_ in stage.rounds for match in round_.matches]
    partners = Counter(pair for sides in everything for pair in partnerships(sides))
    met = Counter(pair for sides in everything for pair in meetings(sides)).values()
    return Run(partners.total() - len(partners), sum(times**2 for times in met), max(met), seconds / rounds)


def main() -> int:
    print("Players  Rounds  Draw      Runs with a repeated partner  Mean SS  Most meetings  ms a draw")
    missed = False
    evening(ours, 8, 2, 0)
    for players, rounds, seeds in SIZES:
        both = {draw: [evening(draw, players, rounds, seed) for seed in range(1, seeds + 1)] for draw in (ours, strong)}
        squares = {draw: mean(run.squares for run in runs) for draw, runs in both.items()}
        seconds = {draw: mean(run.seconds for run in runs) for draw, runs in both.items()}
        for draw, runs in both.items():
            repeats = f"{sum(run.partner_repeats > 0 for run in runs)} of {seeds}"
            figures = f"{squares[draw]:7.1f}  {max(run.most for run in runs):13}  {1000 * seconds[draw]:9.1f}"
            print(f"{players:7}  {rounds:6}  {draw.__name__:8}  {repeats:>28}  {figures}", flush=True)
        missed |= any(run.partner_repeats for run in both[ours]) or squares[ours] > squares[strong]
        missed |= players == 40 and seconds[ours] > seconds[strong]
        missed |= (players, rounds) == (40, 8) and any(run.most > 1 for run in both[ours])
    print("A goal was missed." if missed else "Every goal is met.")
    return missed


if __name__ == "__main__":
    sys.exit(main())
