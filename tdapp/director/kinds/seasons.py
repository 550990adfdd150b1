"""A ladder or a league season, whose games carry dates and are played on any night."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from tdapp.director.core.work import Work
from tdapp.director.reading import stage_rows
from tdapp.director.reading.kinds import Moment, StageKind
from tdapp.director.reading.next_step import Progress, Step
from tdapp.director.reading.stage import StageData, read_rules, read_stage
from tdapp.director.rounds import matches
from tdapp.director.seasons import nights, store
from tdapp.director.seasons.keeping_in_step import shift_text
from tdapp.director.seasons.steps import next_step
from tdapp.engine.errors import Refusal
from tdapp.engine.game.profiles import Profile
from tdapp.engine.stage.proposal import Ban
from tdapp.engine.stage.snapshot import Match, Snapshot
from tdapp.engine.stage.system import System
from tdapp.engine.systems.seasons.games import SEEN, day_text
from tdapp.engine.systems.seasons.ladder.challenges import Challenges
from tdapp.engine.systems.seasons.ladder.replay import Replay
from tdapp.engine.text import joined, say, say_n
from tdapp.engine.words import listing
from tdapp.models.tournament import ActionEntry, StageAction


class InSeasons(StageKind):
    @staticmethod
    def plays(system: System[Any], profile: Profile) -> bool:
        return not system.in_rounds

    def completed(self, session: Session, snapshot: Snapshot[Any]) -> Snapshot[Any]:
        dated, actions = stage_rows.dated_matches(session, self.stage_id), stage_rows.actions(session, self.stage_id)
        return replace(snapshot, dated=dated, actions=actions)

    def progress(self) -> Progress:
        coming = next_step(self.desk, self.stage_id)
        return Progress(coming.status, Step.IN_SEASON, coming.label, 0, 0, 0, False, ())

    def pair_next(self, waived: Collection[Ban], *, override: bool) -> tuple[int, int]:
        return self.stage_id, nights.pair_all(self.desk, self.stage_id)

    def moment(self, after_round: int) -> Moment:
        today = say("on {day}", day=day_text(store.today()))
        if self._is_ladder:
            return Moment(today, is_final=False)
        season, lacking = store.read_season(self.desk, self.stage_id), list[str]()
        if season.owed:
            lacking.append(say_n("Still to be played: {n} game.", "Still to be played: {n} games.", len(season.owed)))
        if season.unplaced:
            lacking.append(say("In no pool: {names}.", names=listing(map(self._data.name, season.unplaced))))
        if season.start is None:
            return Moment(say("before the season"), False, lacking)
        return Moment(say("at the end of the season") if season.is_over else today, season.is_over, lacking)

    @contextmanager
    def correcting(self, work: Work, *, override: bool, tell: bool) -> Iterator[None]:
        """Says what a correction does to a ladder, and objects if its limits would be broken."""
        old = store.read_ladder(self.desk, self.stage_id) if self._is_ladder else None
        yield
        if (follower := read_rules(self.desk, self.stage_id).follower) is not None:
            season = read_rules(self.desk, follower).name
            work.warnings.append(say("{season} has begun, and its pools stay as they are.", season=season))
        if old is None:
            return
        # A first result has no action yet, so whatever differs here is the work of a correction.
        new = Replay(self._data.snapshot, follow_entries=False)
        if not new.has_started:
            return
        broken = Challenges(new, store.today()).newly_over_the_limits(Challenges(old, store.today()))
        work.object(broken, override=override)
        if tell:
            work.warnings += broken
        name = self._data.name
        shifts = [(e, old.positions.get(e), new.positions.get(e)) for e in dict.fromkeys([*new.order, *old.order])]
        if moved := [shift_text(name(e), was, now) for e, was, now in shifts if was != now]:
            work.warnings.append(say("The ladder has been replayed: {moves}.", moves=listing(moved)))

    def doubts_on_play_off(self, entries: Sequence[int]) -> list[str]:
        if not self._data.entrant(entries[0]).spot:
            raise Refusal(say("Only places in a pool can be settled here. On a ladder, move the player instead."))
        if self.moment(0).is_final:
            return []
        return [say("Games are still owed, and this order will hold whatever their results.")]

    def refuse_the_needed(self, entries: Collection[int], remedy: str) -> None:
        """Those who have a challenge or a result, or on whom the order of a ladder depends."""
        data, seen = self._data, set[int]()
        kept = {e for match in self._games_of(entries) if match.has_result or self._is_ladder for e in match.entrants}
        for action in (action for action in data.snapshot.actions if action.kind != SEEN):
            # A position was counted with them on the ladder, and without them would be another's.
            kept |= seen - set(action.entrants) if action.details.get("position") else set()
            seen.update(action.entrants)
        if names := listing(data.name(entry) for entry in entries if entry in kept):
            cause = say("The games or the moves of {stage} depend on {names}.", stage=data.rules.name, names=names)
            raise Refusal(joined([cause, remedy]))

    def release(self, work: Work, entries: Collection[int], remedy: str) -> None:
        """Drops their unplayed games."""
        self.refuse_the_needed(entries, remedy)
        matches.delete_matches(work.session, [match.id for match in self._games_of(entries)])
        own = ActionEntry.action_id.in_(select(StageAction.id).filter_by(stage_id=self.stage_id))
        work.session.execute(delete(ActionEntry).where(own, ActionEntry.entry_id.in_(list(entries))))

    def _games_of(self, entries: Collection[int]) -> list[Match]:
        return [game.match for game in self._data.snapshot.dated if not set(entries).isdisjoint(game.match.entrants)]

    @property
    def _data(self) -> StageData:
        return read_stage(self.desk, self.stage_id)

    @property
    def _is_ladder(self) -> bool:
        return store.is_ladder(self.desk, self.stage_id)
