"""A stage whose games are drawn and played round by round."""

from collections.abc import Collection, Sequence
from typing import Any

from tdapp.director.people.partner_draw import draw_partners
from tdapp.director.reading.kinds import Moment, StageKind
from tdapp.director.reading.next_step import Progress, Step
from tdapp.director.reading.stage import read_stage
from tdapp.director.rounds import drawing
from tdapp.director.rounds.progress import progress_in_rounds
from tdapp.director.setup import stages
from tdapp.engine.game.profiles import Profile
from tdapp.engine.stage.proposal import Ban
from tdapp.engine.stage.system import System
from tdapp.engine.text import say, say_n


class InRounds(StageKind):
    @staticmethod
    def plays(system: System[Any], profile: Profile) -> bool:
        return system.in_rounds

    def progress(self) -> Progress:
        return progress_in_rounds(self.desk, self.stage_id)

    def pair_next(self, waived: Collection[Ban], *, override: bool) -> tuple[int, int]:
        desk = self.desk
        with desk.command() as work:
            if self.progress().step is Step.DRAW_PARTNERS:
                draw_partners(desk, self.stage_id)
            stage_id = stages.go_on(desk, self.stage_id)
            work.label = ""
            return stage_id, drawing.draw_and_publish(desk, stage_id, waived=waived, override=override)

    def moment(self, after_round: int) -> Moment:
        snapshot, lacking = read_stage(self.desk, self.stage_id).snapshot, list[str]()
        matches = [match for round_ in snapshot.rounds[:after_round] for match in round_.matches]
        if missing := sum(not match.is_over for match in matches):
            lacking.append(say_n("Still missing: {n} result.", "Still missing: {n} results.", missing))
        if unsettled := sum(any(game.provisional for game in match.games) for match in matches):
            lacking.append(say_n("Still provisional: {n} result.", "Still provisional: {n} results.", unsettled))
        if after_round >= snapshot.settings.rounds and not lacking:
            return Moment(say("after round {n} (final)", n=after_round), is_final=True)
        title = say("after round {n}", n=after_round) if after_round else say("before round 1")
        return Moment(title, False, lacking)

    def doubts_on_play_off(self, entries: Sequence[int]) -> list[str]:
        snapshot = read_stage(self.desk, self.stage_id).snapshot
        if snapshot.last_scored < snapshot.settings.rounds:
            return [say("The last round has not been played, and this order will hold whatever its results.")]
        return []
