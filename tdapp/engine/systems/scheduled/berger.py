"""One pool's schedule: the Berger table, and what is left of it after changes."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass


def berger_table(size: int, cycles: int = 1) -> list[list[tuple[int, int]]]:
    """Rounds of (White, Black), by numbers from 1. In an odd field, whoever meets ``size + 1`` rests."""
    n = size + size % 2
    table = []
    for index in range(n - 1):
        a = index * n // 2 % (n - 1)
        others = (((a + k) % (n - 1) + 1, (a - k) % (n - 1) + 1) for k in range(1, n // 2))
        table.append([(n, a + 1) if index % 2 else (a + 1, n), *others])
    if cycles == 1:
        return table
    # As FIDE advises, the first cycle's last two rounds change places, or some would have a colour three times running.
    first = [*table[:-2], *table[:-3:-1]]
    return first + [[(black, white) for white, black in games] for games in table]


@dataclass(frozen=True)
class Due:
    """A game that has not been drawn."""

    round: int
    first: int
    second: int
    is_return: bool


class Schedule:
    def __init__(
        self, members: Sequence[int], cycles: int, drawn: Sequence[tuple[int, int]], out: Collection[int]
    ) -> None:
        """``drawn`` are the games so far, White first. Those who are ``out`` play no more."""
        self.missing: list[Due] = []
        self._latest = -1
        earlier = {frozenset(game): game for game in reversed(drawn)}
        times = Counter(map(frozenset, drawn))
        seen: set[frozenset[int]] = set()
        for number, round_ in enumerate(berger_table(len(members), cycles)):
            for numbers in round_:
                if max(numbers) > len(members):
                    continue
                first, second = (members[n - 1] for n in numbers)
                pair = frozenset((first, second))
                if times[pair]:
                    times[pair] -= 1
                    self._latest = number
                elif not pair & set(out):
                    second, first = earlier.get(pair, (second, first))
                    self.missing.append(Due(number, first, second, pair in seen))
                seen.add(pair)

    def take_round(self, away: Collection[int]) -> list[Due]:
        """The next round's games, which are then no longer missing."""
        if not self.missing:
            return []
        number = self.missing[0].round
        games = [due for due in self.missing if due.round == number]
        on_schedule = self._latest < number and not any(due.first in away or due.second in away for due in games)
        if not on_schedule:
            games = self._as_many_as_possible(away)
        taken = set(games)
        self.missing = [due for due in self.missing if due not in taken]
        self._latest = max([self._latest, *(due.round for due in games)])
        return games

    def _as_many_as_possible(self, away: Collection[int]) -> list[Due]:
        """Those who have the most games left go first, since they decide how long the pool takes."""
        import rustworkx

        left = Counter(entrant for due in self.missing for entrant in (due.first, due.second))
        index = {entrant: position for position, entrant in enumerate(left)}
        playable = {
            frozenset((index[due.first], index[due.second])): due
            for due in reversed(self.missing)
            if due.first not in away and due.second not in away
        }
        graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
        graph.add_nodes_from(range(len(index)))
        for due in playable.values():
            weight = (left[due.first] ** 2 + left[due.second] ** 2) * 10**6 - due.round
            graph.add_edge(index[due.first], index[due.second], weight)
        chosen = {playable[frozenset(pair)] for pair in rustworkx.max_weight_matching(graph, True, weight_fn=int)}
        return [due for due in self.missing if due in chosen]
