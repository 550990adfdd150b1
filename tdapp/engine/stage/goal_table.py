"""Standings by goal values, for matches with any number of sides."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from tdapp.engine.game.results import Result
from tdapp.engine.game.settings import Settings
from tdapp.engine.stage.snapshot import Attendance, Round, Snapshot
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
from tdapp.engine.words import count, two_places


def _one_place(value: Fraction) -> str:
    return f"{float(value):.1f}".removesuffix(".0")


_MEAN = Criterion("MEAN", "Mean goal", "the mean goal value of each round, averaged", two_places)
_WINS = Criterion("WINS", "Wins", "games with the highest goal value alone, or with 100 in a puzzle")
_GAMES = Criterion("GAMES", "Games", "games played")
CRITERIA = {criterion.code: criterion for criterion in (_MEAN, _WINS, _GAMES)}
_ORDER = (_MEAN, _WINS)
_LEGEND = (
    "Each round shows the mean goal value of its games, with ? while some are still to be played. "
    "A bye is left out of the mean. A dash is an absence, which counts as 0."
)


@dataclass(frozen=True)
class _Turn:
    goals: tuple[Fraction, ...] = ()
    wins: int = 0
    mark: str = ""

    @property
    def worth(self) -> Fraction | None:
        """None where the round does not count."""
        if self.goals:
            return Fraction(sum(self.goals), len(self.goals))
        return Fraction(0) if self.mark == "–" else None

    @property
    def cell(self) -> str:
        return f"{_one_place(self.worth or Fraction(0)) * bool(self.goals)} {self.mark}".strip()


class GoalTable:
    def __init__(self, snapshot: Snapshot[Settings], after_round: int) -> None:
        self._snapshot, self._after = snapshot, after_round
        rounds = [_turns(round_) for round_ in snapshot.rounds[:after_round]]
        self._turns = {e.id: [turns.get(e.id, _Turn(mark="–")) for turns in rounds] for e in snapshot.entrants}

    def value(self, code: str, entrant: int) -> Fraction:
        turns = self._turns[entrant]
        if code == _MEAN.code:
            counted = [turn.worth for turn in turns if turn.worth is not None]
            return Fraction(sum(counted), len(counted) or 1)
        return Fraction(sum(turn.wins if code == _WINS.code else len(turn.goals) for turn in turns))

    def standings(self, by: Sequence[str] = ()) -> Standings:
        criteria = chosen_criteria(CRITERIA, by or list(CRITERIA))
        rows = (
            Standing(
                place,
                entrant,
                {criterion.code: self.value(criterion.code, entrant) for criterion in criteria},
                how,
                rounds=tuple(turn.cell for turn in self._turns[entrant]),
            )
            for place, entrant, how in self._places
        )
        return Standings(self._after, criteria, tuple(rows), legend=_LEGEND)

    def story(self, entrant: int) -> PlaceStory:
        turns = list(enumerate(self._turns[entrant], 1))
        means = [
            (f"Round {number}: {', '.join(map(str, turn.goals)) or 'absent'}", _one_place(turn.worth))
            for number, turn in turns
            if turn.worth is not None
        ]
        if means:
            means.append((f"Divided by {count(len(means), 'round')}", f"÷ {len(means)}"))
        wins = tuple((f"Round {number}", str(turn.wins)) for number, turn in turns if turn.goals)
        return PlaceStory(
            next(place for place, who, _ in self._places if who == entrant),
            verdicts(entrant, self._places, _ORDER, self.value, lambda who: self._snapshot.by_id[who].label),
            (Sum(_MEAN, self.value("MEAN", entrant), tuple(means)), Sum(_WINS, self.value("WINS", entrant), wins)),
        )

    @cached_property
    def _places(self) -> list[tuple[int, int, str]]:
        listed = [
            entrant.id
            for entrant in self._snapshot.entrants
            if entrant.attendance is not Attendance.EXPECTED or self.value("GAMES", entrant.id)
        ]
        tiers = split_tier(listed, lambda entrant: [self.value(criterion.code, entrant) for criterion in _ORDER])
        return give_places(tiers, self._snapshot.play_offs_after(self._after))


def _turns(round_: Round) -> dict[int, _Turn]:
    turns = dict.fromkeys(round_.byes, _Turn(mark="bye"))
    for match in round_.matches:
        games = [_goals(game.result) for game in match.games if game.result]
        for side, entrant in enumerate(match.entrants):
            best_other = [max((*goals[:side], *goals[side + 1 :]), default=99) for goals in games]
            wins = sum(goals[side] > other for goals, other in zip(games, best_other, strict=True))
            turns[entrant] = _Turn(tuple(goals[side] for goals in games), wins, "" if match.is_over else "?")
    return turns


def _goals(result: Result) -> tuple[Fraction, ...]:
    return tuple(score * 100 for score in result.scores) if result.forfeit else result.scores
