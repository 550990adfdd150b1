"""Ladder: one order, in which players climb by challenging those above them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction

from tdapp.engine.game.profiles import Profile
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.snapshot import Attendance, Snapshot
from tdapp.engine.stage.standings import Criterion, PlaceStory, Standing, Standings, chosen_criteria
from tdapp.engine.stage.system import Outlook, Ranking, View
from tdapp.engine.systems.seasons.games import day_text
from tdapp.engine.systems.seasons.ladder.replay import Replay
from tdapp.engine.systems.seasons.ladder.settings import LadderSettings, Side
from tdapp.engine.systems.seasons.system import SeasonSystem
from tdapp.engine.words import count, ordinal

Stage = Snapshot[LadderSettings]

_RECORDS = {
    "games": Criterion("GAMES", "Games", "games that have counted since they joined"),
    "wins": Criterion("WINS", "Wins", "games won"),
    "streak": Criterion("STREAK", "Streak", "wins and draws since the last loss"),
    "best": Criterion("BEST", "Best", "the highest position held"),
    "start": Criterion("START", "Start", "the position at which they joined"),
    "best_streak": Criterion("BEST_STREAK", "Best streak", "the longest run without a loss"),
}
CRITERIA = {criterion.code: criterion for criterion in _RECORDS.values()}


class Ladder(SeasonSystem[LadderSettings]):
    name = "ladder"
    label = "Ladder"
    defaults = LadderSettings()
    view = View.LADDER
    actions = SeasonSystem.actions | {Action.CHALLENGE}
    waits_for_entries = False

    def game_settings(self, profile: Profile) -> Mapping[str, str]:
        return {"challenger_side": Side.BALANCED.value} if profile.fide_rules else {}

    def outlook(self, snapshot: Stage) -> Outlook:
        members = sum(entrant.attendance is not Attendance.WITHDRAWN for entrant in snapshot.entrants)
        return Outlook(0, len(snapshot.dated), members // 2)

    def faults(self, snapshot: Stage) -> Sequence[str]:
        ladder, name = Replay(snapshot), snapshot.by_id
        found = (
            ["the order has a gap, or holds someone twice."] if sorted(ladder.order) != sorted(ladder.members) else []
        )
        for action in ladder.pending if ladder.has_started else ():
            found.append(f"the ladder and the registration disagree about {name[action.entrants[0]].label}.")
        applied = Counter(ladder.applied)
        for match in (game.match for game in snapshot.dated):
            made = ladder.challenges.get(match.id)
            if made is None or made.pair != set(match.entrants):
                found.append(f"match {match.id} has no challenge.")
            elif applied[match.id] != match.is_over:
                found.append(f"the result of match {match.id} is applied {count(applied[match.id], 'time')}.")
        return found

    def scores(self, snapshot: Stage, after_round: int) -> Mapping[int, Fraction]:
        return Replay(snapshot).wins()

    def ranking(self, snapshot: Stage, after_round: int) -> Ranking:
        return _Order(Replay(snapshot))


class _Order:
    def __init__(self, ladder: Replay) -> None:
        self._ladder = ladder

    def standings(self, by: Sequence[str] = ()) -> Standings:
        criteria = chosen_criteria(CRITERIA, by or list(CRITERIA)[:4])
        rows = (
            Standing(place, e, {c.code: Fraction(getattr(self._ladder.members[e], c.code.lower())) for c in criteria})
            for e, place in self._ladder.positions.items()
        )
        return Standings(0, criteria, tuple(rows))

    def story(self, entrant: int) -> PlaceStory:
        member = self._ladder.members[entrant]
        told = [f"They started {ordinal(member.start)}."]
        told += [f"A result of their own last moved them on {day_text(member.moved)}."] if member.moved else []
        return PlaceStory(self._ladder.positions[entrant], tuple(told), ())
