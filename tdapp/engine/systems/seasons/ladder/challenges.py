"""Who may challenge whom, and which challenges to suggest for tonight."""

import bisect
import datetime
from collections import Counter
from collections.abc import Collection, Sequence

from tdapp.engine.lots import lot
from tdapp.engine.stage.matchplay import is_forfeit
from tdapp.engine.stage.proposal import Pairing
from tdapp.engine.stage.snapshot import DatedMatch
from tdapp.engine.systems.scheduled.system import strength
from tdapp.engine.systems.seasons.games import day_text
from tdapp.engine.systems.seasons.ladder.facts import Challenge
from tdapp.engine.systems.seasons.ladder.replay import Replay
from tdapp.engine.systems.seasons.ladder.settings import Side
from tdapp.engine.systems.seasons.system import with_handicap
from tdapp.engine.words import count, listing, ordinal

_NEIGHBOURS = 30
_LATELY = 60
"""In days. A pair's last game counts against them for this long."""


class Challenges:
    """The rules on one day."""

    def __init__(self, ladder: Replay, today: datetime.date) -> None:
        self._ladder, self._settings, self._today = ladder, ladder.settings, today
        self.made = Counter(challenge.challenger for challenge in ladder.open.values())
        self.faced = Counter(challenge.defender for challenge in ladder.open.values())
        self.open_pairs = Counter(challenge.pair for challenge in ladder.open.values())
        self._strengths = sorted(-strength(ladder.snapshot.by_id[entrant]) for entrant in ladder.order)

    def highest_target(self, entrant: int) -> int:
        by_rating = bisect.bisect_right(self._strengths, -strength(self._ladder.snapshot.by_id[entrant]))
        return self._settings.highest_target(self._ladder.positions[entrant], by_rating)

    def broken(self, challenger: int, defender: int) -> list[str]:
        """Every rule that a challenge between two members would break."""
        own, other = self._ladder.positions[challenger], self._ladder.positions[defender]
        one, two = self._name(challenger), self._name(defender)
        rules = []
        if other > own:
            rules.append(f"Challenges go upwards: {one} is {ordinal(own)}, and {two} is {ordinal(other)}.")
        elif other < (highest := self.highest_target(challenger)):
            reach = f"may challenge up to the {ordinal(highest)}" if highest < own else "has nobody in range"
            rules.append(f"Out of range: {one} is {ordinal(own)} and {reach}, but {two} is {ordinal(other)}.")
        rules += self.unable(challenger)
        rules += (f"{two} {why}." for why in self._unavailable(defender))
        rules += (f"{one} and {two} {why}." for why in self._against_pair(challenger, defender))
        return rules

    def unable(self, challenger: int) -> list[str]:
        """Why they can challenge nobody at all."""
        name, made, most = self._name(challenger), self.made[challenger], self._settings.challenges
        rules = [f"{name} is leaving the ladder."] if self._ladder.members[challenger].leaving else []
        return rules + (
            [f"{name} has made {count(made, 'open challenge')}, and the limit is {most}."] if made >= most else []
        )

    def why_not(self, challenger: int, defender: int) -> str:
        """The first rule against it in a few words, for a list in which both names are known. Empty if none is."""
        own, other = self._ladder.positions[challenger], self._ladder.positions[defender]
        if other < own and other < self.highest_target(challenger):
            return "is out of range"
        pair = frozenset((challenger, defender))
        wait = self._rematch_wait(pair)
        reasons = (["they are paired already"] if pair in self.open_pairs else []) + (
            [f"rematch {wait}"] if wait else []
        )
        reasons += (["is below"] if other > own else []) + self._unavailable(defender)
        if self.unable(challenger):
            leaving = self._ladder.members[challenger].leaving
            reasons.append("the challenger is leaving" if leaving else "no challenge is left")
        return next(iter(reasons), "")

    def still_waiting(self, last: Challenge) -> str:
        """How long the pair of this game must wait yet. Empty once they need not."""
        wait, ended = self._settings.rematch_wait, ended_on(last)
        if not self._settings.wait_in_nights:
            free = ended + datetime.timedelta(days=wait)
            return f"from {day_text(free)}" if wait and self._today < free else ""
        left = wait - sum(night > ended for night in self._ladder.nights | {self._today})
        return f"in {count(left, 'club night')}" if left > 0 else ""

    def most_defences(self, entrant: int) -> int:
        return self._settings.most_defences(self._ladder.positions[entrant])

    def newly_over_the_limits(self, before: "Challenges") -> list[str]:
        """A correction can bring this about, by opening an old game again."""
        name, most = self._name, self._settings.challenges
        return [
            *(
                f"{name(e)} would have made {count(n, 'open challenge')}, and the limit is {most}."
                for e, n in self.made.items()
                if n > max(most, before.made[e])
            ),
            *(
                f"{name(e)} would have {count(n, 'open defence')}, and the limit is {self.most_defences(e)}."
                for e, n in self.faced.items()
                if n > max(self.most_defences(e), before.faced[e])
            ),
            *(
                f"{listing(map(name, sorted(pair)))} would have {n} open games."
                for pair, n in self.open_pairs.items()
                if n > max(1, before.open_pairs[pair])
            ),
        ]

    def pairing(self, challenger: int, defender: int, handicap: int | None = None) -> Pairing:
        snapshot, positions = self._ladder.snapshot, self._ladder.positions
        turned = snapshot.profile.has_colours and self._defender_has_white(challenger, defender)
        reason = f"The {ordinal(positions[challenger])} challenges the {ordinal(positions[defender])}."
        first, second = (defender, challenger) if turned else (challenger, defender)
        return with_handicap(snapshot, Pairing(first, second, reasons=(reason,)), handicap)

    def tonight(self, free: Collection[int], *, only_open: bool = False) -> list[tuple[int, int]]:
        """One game each for as many as can have one, as challenger and defender, from the top of the ladder down.

        Challenges that are open already come first. Then pairs who have not met lately, and then near neighbours.
        """
        import rustworkx

        ladder, positions = self._ladder, self._ladder.positions
        players = [entrant for entrant in ladder.order if entrant in free]
        over = (c for c in ladder.challenges.values() if c.game.ended and ended_on(c) == self._today)
        tonight = Counter(entrant for challenge in over for entrant in challenge.pair)
        weights: dict[tuple[int, int], int] = {}
        standing = {c.pair: (c.challenger, c.defender) for c in ladder.open.values() if c.pair <= set(players)}
        for low, challenger in enumerate(() if only_open else players):
            highest = self.highest_target(challenger)
            # Further than this nobody would be suggested, and a long ladder would take seconds.
            for defender in [e for e in players[:low] if positions[e] >= highest][-_NEIGHBOURS:]:
                if not self.why_not(challenger, defender):
                    last = ladder.waits.get(frozenset((challenger, defender)))
                    rested = min(_LATELY, (self._today - ended_on(last)).days) if last else _LATELY
                    gap, played = positions[challenger] - positions[defender], tonight[challenger] + tonight[defender]
                    weights[challenger, defender] = 10**9 - 10**6 * played + 100 * rested - min(gap, 300) ** 2
                    # Of an odd number who have played equally often, it is not the top who sits out.
                    weights[challenger, defender] += 10**5 * (positions[defender] == 1)
        weights |= dict.fromkeys(standing.values(), 10**13)
        graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
        index = {entrant: graph.add_node(entrant) for entrant in players}
        graph.add_edges_from([(index[one], index[other], weight) for (one, other), weight in weights.items()])
        chosen = {frozenset((players[a], players[b])) for a, b in rustworkx.max_weight_matching(graph, weight_fn=int)}
        return sorted((pair for pair in weights if frozenset(pair) in chosen), key=lambda pair: positions[pair[1]])

    def _defender_has_white(self, challenger: int, defender: int) -> bool:
        side, games = self._settings.challenger_side, self._ladder.snapshot.dated
        if side is Side.BALANCED:
            return _surplus_of_white(games, defender) < _surplus_of_white(games, challenger)
        if side is Side.LOT:
            return bool(lot(self._settings.seed, "colour", challenger, defender, len(games)) % 2)
        return side is Side.SECOND

    def _unavailable(self, defender: int) -> list[str]:
        member, faced = self._ladder.members[defender], self.faced[defender]
        most = self.most_defences(defender)
        return [
            *(["is leaving the ladder"] if member.leaving else []),
            *(["is excused"] if member.excused_since else []),
            *([f"has {count(faced, 'open defence')}, and the limit is {most}"] if faced >= most else []),
        ]

    def _against_pair(self, one: int, other: int) -> list[str]:
        pair = frozenset((one, other))
        wait = self._rematch_wait(pair)
        return (["have an open game already"] if pair in self.open_pairs else []) + (
            [f"may have a rematch {wait}"] if wait else []
        )

    def _rematch_wait(self, pair: frozenset[int]) -> str:
        return self.still_waiting(self._ladder.waits[pair]) if pair in self._ladder.waits else ""

    def _name(self, entrant: int) -> str:
        return self._ladder.snapshot.by_id[entrant].label


def ended_on(challenge: Challenge) -> datetime.date:
    return challenge.game.ended.date() if challenge.game.ended else challenge.made


def _surplus_of_white(games: Sequence[DatedMatch], entrant: int) -> tuple[int, list[int]]:
    """Whites less Blacks in even games, and then the colours from the latest back. The lower is owed White."""
    colours = [
        1 if entrant in match.sides[0] else -1
        for match in (game.match for game in games)
        if entrant in match.entrants and not match.games[0].handicap and not is_forfeit(match)
    ]
    return sum(colours), colours[::-1]
