"""The table of an evening on which players have had different numbers of matches."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar

from tdapp.engine.stage.history import history
from tdapp.engine.stage.matchplay import outcome, shown, tally
from tdapp.engine.stage.round_cells import SCORES_LEGEND, score_cell
from tdapp.engine.stage.sets import has_goals
from tdapp.engine.stage.snapshot import Attendance, Match, Snapshot
from tdapp.engine.stage.standings import (
    Criterion,
    PlaceStory,
    Standing,
    Standings,
    Sum,
    chosen_criteria,
    give_places,
    split_tier,
    verdicts,
)
from tdapp.engine.systems.doubles.settings import CRITERIA, DoublesSettings
from tdapp.engine.words import count, listing, two_places

_SHARE = Fraction(3, 4)
_ALWAYS_SHOWN = ("fair_average", "points", "matches")
Terms = list[tuple[str, str]]


@dataclass(frozen=True)
class Played:
    """A finished match, from one side."""

    round: int
    team: tuple[int, ...]
    opponents: tuple[int, ...]
    score: str
    won: int
    """1, 0 for a draw, or -1."""
    points: int
    sets: int
    goals: int
    """Sets and goals are the side's own less the opponents'."""


def played_matches(snapshot: Snapshot[DoublesSettings], after_round: int) -> dict[int, list[Played]]:
    found: dict[int, list[Played]] = {entrant.id: [] for entrant in snapshot.entrants}
    for round_ in snapshot.rounds[:after_round]:
        for match in round_.matches:
            for played in _from_each_side(snapshot, round_.number, match):
                for player in played.team:
                    found[player].append(played)
    return found


class DoublesTable:
    known: ClassVar[Mapping[str, Criterion]] = CRITERIA

    def __init__(self, snapshot: Snapshot[DoublesSettings], after_round: int) -> None:
        self.snapshot, self.after = snapshot, after_round
        self.played = played_matches(snapshot, after_round)
        self._values: dict[tuple[str, int], Fraction] = {}

    @property
    def order(self) -> Sequence[str]:
        return self.snapshot.settings.order

    def standings(self, by: Sequence[str] = ()) -> Standings:
        criteria = chosen_criteria(self.known, by or list(dict.fromkeys((*self.order, *_ALWAYS_SHOWN))))
        turns = history(self.snapshot, self.after)
        rows = (
            Standing(
                place,
                player,
                {criterion.code: self.value(criterion.code, player) for criterion in criteria},
                how,
                starred=frozenset(["fair_average"] if self._missing(player) else []),
                rounds=tuple(score_cell(turn, self.snapshot.profile) for turn in turns[player]),
            )
            for place, player, how in self.places
        )
        return Standings(self.after, criteria, tuple(rows), SCORES_LEGEND, values_first=True)

    def story(self, entrant: int) -> PlaceStory:
        criteria = chosen_criteria(self.known, self.order)
        place = next(place for place, who, _ in self.places if who == entrant)
        comparable = [row for row in self.places if bool(self.played[row[1]]) == bool(self.played[entrant])]
        said = verdicts(entrant, comparable, criteria, self.value, self._name)
        if not self.played[entrant]:
            said = ("No match yet, and so behind everyone who has played.",)
        shown_too = chosen_criteria(self.known, ["points"] if "points" not in self.order else [])
        sums = (
            Sum(criterion, self.value(criterion.code, entrant), tuple(self.terms(criterion.code, entrant)))
            for criterion in (*criteria[:1], *shown_too, *criteria[1:])
        )
        return PlaceStory(place, said, tuple(sums))

    @cached_property
    def places(self) -> list[tuple[int, int, str]]:
        return give_places(self.tiers(), self.snapshot.play_offs_after(self.after))

    def tiers(self) -> list[list[int]]:
        def merit(player: int) -> tuple[Any, ...]:
            return bool(self.played[player]), *(self.value(code, player) for code in self.order)

        absent = Attendance.EXPECTED
        players = [e.id for e in self.snapshot.entrants if e.attendance is not absent or self.played[e.id]]
        return split_tier(players, merit)

    def value(self, code: str, player: int) -> Fraction:
        if (code, player) not in self._values:
            self._values[code, player] = Fraction(self.work_out(code, player))
        return self._values[code, player]

    def work_out(self, code: str, player: int) -> Fraction | int:
        own = self.played[player]
        if code in _ADDED:
            return sum(map(_ADDED[code], own))
        if code in ("buchholz", "buchholz_2"):
            return _mean(self._worth(code, opponent) for match in own for opponent in match.opponents)
        charge = self._missing(player) * self._field_average if code == "fair_average" else 0
        return (self.value("points", player) - charge) / len(own) if own else 0

    def terms(self, code: str, player: int) -> Terms:
        own = self.played[player]
        if code in ("buchholz", "buchholz_2"):
            opponents = [(match.round, opponent) for match in own for opponent in match.opponents]
            terms = [(f"Round {number}: {self._name(o)}", two_places(self._worth(code, o))) for number, o in opponents]
            return [*terms, ("Divided by the opponents", f"÷ {len(terms)}")] if terms else []
        if code in _ADDED:
            show = self.known[code].show
            return [(self._about(code, match, player), show(Fraction(_ADDED[code](match)))) for match in own]
        terms = [("Points", str(self.value("points", player)))]
        if code == "fair_average" and (missing := self._missing(player)):
            short = f"* {count(missing, 'match', 'matches')} short of the minimum of {self._minimums[self.after]}"
            average = f"at the field's average of {two_places(self._field_average)}"
            terms.append((f"{short}, {average}", f"−{two_places(missing * self._field_average)}"))
        return [*terms, ("Divided by the matches", f"÷ {len(own)}")] if own else []

    def _about(self, code: str, match: Played, player: int) -> str:
        partners = listing(self._name(each) for each in match.team if each != player)
        return f"Round {match.round}: {match.score}" + (
            f" with {partners}" if code == "points" and bool(partners) else ""
        )

    def _worth(self, code: str, opponent: int) -> Fraction:
        if code == "buchholz":
            return self.value("average", opponent)
        return self.value("buchholz", opponent) * len(self.played[opponent])

    def _name(self, player: int) -> str:
        return self.snapshot.by_id[player].label

    @cached_property
    def active(self) -> frozenset[int]:
        if self.after < self.snapshot.last_scored:
            following = self.snapshot.round(self.after + 1)
            return following.placed | following.unassigned
        return frozenset(e.id for e in self.snapshot.entrants if e.attendance is Attendance.HERE)

    @cached_property
    def _reference(self) -> frozenset[int]:
        """Those who have been here since round 1 and still play. If there are none, everyone who has played."""
        first = self.snapshot.round(1)
        return (first.placed | first.unassigned) & self.active or frozenset(p for p in self.played if self.played[p])

    @cached_property
    def _field_average(self) -> Fraction:
        return _mean(self.value("average", player) for player in self._reference if self.played[player])

    def _matches_by(self, player: int, round_number: int) -> int:
        return sum(match.round <= round_number for match in self.played[player])

    @cached_property
    def _minimums(self) -> list[int]:
        """After each round, from round 0."""
        means = (_mean(self._matches_by(p, number) for p in self._reference) for number in range(self.after + 1))
        return [math.floor(_SHARE * min(mean, Fraction(len(self._reference))) + Fraction(1, 2)) for mean in means]

    def _missing(self, player: int) -> int:
        own = self.played[player]
        if not own or (player in self.active and player in self._reference):
            return 0
        rounds = range(own[0].round, self.after)
        if player in self.active and any(self._matches_by(player, r) >= self._minimums[r] for r in rounds):
            return 0
        return max(0, self._minimums[self.after] - len(own))


_ADDED: dict[str, Callable[[Played], int]] = {
    "points": lambda match: match.points,
    "matches": lambda _: 1,
    "wins": lambda match: match.won > 0,
    "encounter_difference": lambda match: match.won,
    "set_difference": lambda match: match.sets,
    "goal_difference": lambda match: match.goals,
}


def _mean(values: Iterable[Fraction | int]) -> Fraction:
    listed = list(values)
    return Fraction(sum(listed), len(listed) or 1)


def _from_each_side(snapshot: Snapshot[DoublesSettings], number: int, match: Match) -> list[Played]:
    settings, profile = snapshot.settings, snapshot.profile
    results = [game.result for game in match.games if game.result]
    scores = outcome(match, profile, 1)
    if scores is None or all(result.void for result in results):
        return []
    counted = [result for result in results if profile.counts_goals and has_goals(result)]
    goals = int(sum(result.scores[0] - result.scores[1] for result in counted))
    first, second = tally(results, profile)
    is_close = len(counted) == len(results) and abs(goals) <= settings.close_margin > 0
    paid = (settings.close_win_points, settings.close_loss_points) if is_close else (settings.win_points, 0)
    found = []
    for side, sign in ((0, 1), (1, -1)):
        won = int(2 * scores[side] - 1)
        own = [result.reversed() if side else result for result in results]
        points = paid[won < 0] if won else settings.draw_points
        score = shown(own, profile, in_full=True)
        sides = match.sides[side], match.sides[1 - side]
        found.append(Played(number, *sides, score, won, points, sign * int(first - second), sign * goals))
    return found
