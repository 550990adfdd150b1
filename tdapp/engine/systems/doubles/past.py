"""What the rounds so far mean for the next: who has met whom, and whose turn it is for a bye."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import combinations, product

from tdapp.engine.stage.snapshot import Match, Round

Pair = tuple[int, int]


def pair(one: int, other: int) -> Pair:
    return (one, other) if one < other else (other, one)


def partnerships(sides: Iterable[Sequence[int]]) -> list[Pair]:
    return [pair(*two) for side in sides for two in combinations(side, 2)]


def meetings(sides: Sequence[Sequence[int]]) -> list[Pair]:
    return [pair(*two) for two in product(*sides)]


class Past:
    """Drawn matches count whether or not they have a result yet."""

    def __init__(self, rounds: Sequence[Round]) -> None:
        self.partnered: dict[Pair, list[int]] = defaultdict(list)
        """The rounds in which they did."""
        self.opposed: Counter[Pair] = Counter()
        self.matches: Counter[int] = Counter()
        self.uneven: Counter[int] = Counter()
        """Matches in a side of one or three."""
        self.run: Counter[int] = Counter()
        """Rounds played in a row, up to the last."""
        self.byes: Counter[int] = Counter()
        self.last = rounds[-1] if rounds else Round(0)
        self.running: list[Match] = [match for round_ in rounds for match in round_.matches if not match.is_over]
        self._counted: Counter[int] = Counter()
        before: Collection[int] = ()
        for round_ in rounds:
            for match in round_.matches:
                for two in partnerships(match.sides):
                    self.partnered[two].append(round_.number)
                self.opposed.update(meetings(match.sides))
                self.matches.update(match.entrants)
                self.uneven.update(player for side in match.sides if len(side) != 2 for player in side)
            self.run = Counter({player: self.run[player] + 1 for player in round_.playing})
            for player, byes in self._levelled(before, round_.placed).items():
                self._counted[player] = byes + (player in round_.byes)
            self.byes.update(round_.byes)
            before = round_.placed

    def counted_byes(self, active: Collection[int]) -> dict[int, int]:
        """Whoever joins or returns counts as having had at least as many byes as the fewest of those who play on."""
        return self._levelled(self.last.placed, active)

    def _levelled(self, before: Collection[int], active: Collection[int]) -> dict[int, int]:
        fewest = min((self._counted[player] for player in active if player in before), default=0)
        return {player: max(self._counted[player], fewest) for player in active}
