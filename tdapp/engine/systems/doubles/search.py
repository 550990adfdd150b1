"""Seat players so that pairs cost as little as possible.

Players and seats are both numbered from 0. The seats are those of the first match's two teams, then of the next
match's, and last the byes. The search is bounded by steps, so a seed always gives the same round.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
import rustworkx
from numpy.typing import NDArray

Matrix = NDArray[np.float64]
Seating = NDArray[np.intp]
"""The player in each seat."""
Pair = tuple[int, int]

MEETING = 4
"""The cost of each earlier meeting of two opponents."""
REPEAT = 10**12
"""The least cost of a repeated partner."""
_LOTS = 1000


def cheapest_pairs(size: int, edges: Iterable[tuple[int, int, int]]) -> list[Pair]:
    """As many pairs as the edges allow, at the least cost."""
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    graph.add_edges_from(list(edges))
    top = max(graph.edges(), default=0) + 1
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=lambda cost: top - cost)
    return sorted((min(two), max(two)) for two in found)


@dataclass(frozen=True)
class Search:
    shapes: Sequence[tuple[int, int]]
    """The sizes of each match's teams."""
    partner: Matrix
    opponent: Matrix
    seat: Matrix
    """What it costs to have a player in a seat. All three hold whole numbers, and this one may hold infinity."""
    standing: Matrix
    """Each player's position in the table."""

    @cached_property
    def _team(self) -> Seating:
        """By seat. The byes share one number, past the last team's."""
        sizes = [size for shape in self.shapes for size in shape]
        return np.repeat(np.arange(len(sizes) + 1), [*sizes, len(self.seat) - sum(sizes)])

    @cached_property
    def playing(self) -> int:
        return sum(map(sum, self.shapes))

    @cached_property
    def is_plain(self) -> bool:
        return all(shape == (2, 2) for shape in self.shapes)

    @cached_property
    def _links(self) -> tuple[Matrix, Matrix]:
        """Which seats are partners, and which opponents."""
        team, plays = self._team, np.arange(len(self._team)) < self.playing
        same_team, same_match = team[:, None] == team, team[:, None] // 2 == team // 2
        partners = same_team & plays & ~np.eye(len(team), dtype=bool)
        return partners.astype(float), (same_match & ~same_team).astype(float)

    @cached_property
    def _share(self) -> Matrix:
        """What a seat's standing adds to the first team's lead. Sixths keep teams of one and three whole."""
        share = np.where(self._team % 2, -6.0, 6.0) / np.bincount(self._team)[self._team]
        return np.where(np.arange(len(share)) < self.playing, share, 0)

    def teams(self, seating: Seating) -> list[list[int]]:
        return [seating[self._team == team].tolist() for team in range(2 * len(self.shapes))]

    def cost(self, seating: Seating) -> float:
        among, (partners, opponents) = np.ix_(seating, seating), self._links
        pairs = (self.partner[among] * partners + self.opponent[among] * opponents).sum() / 2
        return float(pairs + self.seat[seating, np.arange(len(seating))].sum())

    def meetings(self, seating: Seating) -> Matrix:
        """What this round would add to the cost of opponents."""
        seats = np.argsort(seating)
        return MEETING * self._links[1][np.ix_(seats, seats)]

    def is_lopsided(self, seating: Seating) -> bool:
        """The best two are a team against the last two."""
        order = sorted(seating[: self.playing].tolist(), key=lambda player: self.standing[player])
        teams = list(map(set, self.teams(seating)))
        ends = [set(order[:2]), set(order[-2:])]
        return any(teams[first : first + 2] in (ends, ends[::-1]) for first in range(0, len(teams), 2))

    def merit(self, seating: Seating) -> tuple[float, bool, float]:
        """Lower is better."""
        return self.cost(seating), self.is_lopsided(seating), float((self._leads(seating) ** 2).sum())

    def start(self, lots: np.random.Generator) -> tuple[Seating, float]:
        """A seating, and a cost that none can be below. With teams of two, its partners are the best there are."""
        size, byes = len(self.seat), len(self.seat) - self.playing
        if not self.is_plain:
            may_rest = self.seat[:, -1] + lots.random(size) if byes else lots.random(size)
            return np.argsort(-may_rest), 0
        noise = lots.integers(_LOTS, size=(size + 1, size))
        costs = (np.vstack([self.partner, self.seat[:, -1]]) if byes else self.partner).tolist()

        def edge(row: int, player: int) -> int:
            return int(costs[row][player]) * _LOTS * size + int(noise[row, player])

        edges = [(one, other, edge(one, other)) for one, other in combinations(range(size), 2)]
        edges += [(p, size + bye, edge(size, p)) for bye in range(byes) for p in range(size) if costs[size][p] < np.inf]
        pairs = cheapest_pairs(size + byes, edges)
        floor = sum(costs[min(other, size)][one] for one, other in pairs)
        teams = [two for two in pairs if two[1] < size]
        return self.matched(teams, [one for one, other in pairs if other >= size]), floor

    def matched(self, teams: Sequence[Sequence[int]], resting: Sequence[int]) -> Seating:
        """The best matches between these teams of two."""
        members = np.array(teams)
        met = self.opponent[members[:, :, None, None], members].sum(axis=(1, 3)).astype(int).tolist()
        strength = self.standing[members].sum(axis=1).astype(int).tolist()
        scale = 4 * len(self.seat) ** 3
        edges = (
            (a, b, met[a][b] * scale + (strength[a] - strength[b]) ** 2) for a, b in combinations(range(len(teams)), 2)
        )
        matches = [[*teams[a], *teams[b]] for a, b in cheapest_pairs(len(teams), edges)]
        matches.sort(key=lambda players: self.seat[players, 0].sum())
        return np.array([*(player for match in matches for player in match), *resting])

    def improved(self, seating: Seating, floor: float, steps: int, lots: np.random.Generator) -> Seating:
        """Tabu search over swaps of two players, and then the evenest matches that cost no more."""
        size, seating = len(seating), seating.copy()
        best, cost = seating.copy(), self.cost(seating)
        lowest, frozen_until = cost, np.zeros(size)
        tenures = lots.integers(1, 3 + size // 10, size=(steps, 2))
        for step in range(steps):
            if lowest <= floor:
                break
            changes, frozen = self._swaps(seating), frozen_until[seating] > step
            allowed = ~(frozen[:, None] | frozen) | (changes < lowest - cost)
            scores = np.where(allowed, changes + lots.random((size, size)) / 2, np.inf)
            one, other = divmod(int(scores.argmin()), size)
            if scores[one, other] == np.inf:
                continue
            seating[one], seating[other] = seating[other], seating[one]
            frozen_until[seating[[one, other]]] = step + 1 + tenures[step]
            cost += changes[one, other]
            if cost < lowest:
                best, lowest = seating.copy(), cost
        best = self._evened(best)
        if self.is_plain:
            best = min(best, self.matched(self.teams(best), best[self.playing :].tolist()), key=self.merit)
        return best

    def _swaps(self, seating: Seating) -> Matrix:
        """How the cost would change if two seats exchanged their players."""
        partners, opponents = self._links
        partner, opponent = self.partner[seating][:, seating], self.opponent[seating][:, seating]
        elsewhere = partner @ partners + opponent @ opponents + self.seat[seating]
        one_way = elsewhere - elsewhere.diagonal()[:, None] + partner * partners + opponent * opponents
        changes: Matrix = one_way + one_way.T + self._pointless
        return changes

    @cached_property
    def _pointless(self) -> Matrix:
        return np.where(self._team[:, None] == self._team, np.inf, 0)

    def _leads(self, seating: Seating) -> Matrix:
        return np.bincount(self._team // 2, self._share * self.standing[seating]).astype(float)

    def _evened(self, seating: Seating) -> Seating:
        match = self._team // 2
        together = match[:, None] == match
        for _ in range(2 * len(seating)):
            standing, lead = self.standing[seating], self._leads(seating)[match][:, None]
            shift = self._share[:, None] * (standing - standing[:, None])
            apart = (lead + shift) ** 2 - lead**2
            changes = np.where(together, (lead + shift + shift.T) ** 2 - lead**2, apart + apart.T)
            changes[self._swaps(seating) > 0] = np.inf
            one, other = divmod(int(changes.argmin()), len(seating))
            if changes[one, other] >= 0:
                break
            seating[one], seating[other] = seating[other], seating[one]
        return seating
