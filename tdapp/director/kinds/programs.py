"""A stage in rounds whose games the referee plays between programs."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from sqlalchemy.orm import Session

from tdapp.director.kinds.rounds import InRounds
from tdapp.director.programs.fixtures import fixtures, what_next
from tdapp.director.reading.chosen_games import role_counts
from tdapp.director.reading.kinds import Moment
from tdapp.director.reading.next_step import REFEREES_STEPS, Progress
from tdapp.director.reading.stage import read_stage
from tdapp.engine.game.profiles import Profile
from tdapp.engine.stage.snapshot import Snapshot
from tdapp.engine.stage.system import System
from tdapp.engine.text import say, say_n
from tdapp.engine.words import listing


class Refereed(InRounds):
    @staticmethod
    def plays(system: System[Any], profile: Profile) -> bool:
        return profile.refereed and InRounds.plays(system, profile)

    def completed(self, session: Session, snapshot: Snapshot[Any]) -> Snapshot[Any]:
        return replace(snapshot, role_counts=role_counts(session, self.stage_id))

    def progress(self) -> Progress:
        state = super().progress()
        if state.step not in REFEREES_STEPS:
            return state
        return replace(state, step_label=what_next(self.desk, self.stage_id, state.round_number))

    def moment(self, after_round: int) -> Moment:
        name, rounds = read_stage(self.desk, self.stage_id).name, range(1, after_round + 1)
        games = Counter(
            entry for n in rounds for each in fixtures(self.desk, self.stage_id, n) for entry in each.faults
        )
        whom = [say_n("{name} in {n} match", "{name} in {n} matches", n, name=name(e)) for e, n in games.most_common()]
        remarks = [say("The referee had to move for {whom}.", whom=listing(whom, most=20))] if whom else []
        return replace(super().moment(after_round), remarks=remarks)

    def match_notes(self, round_number: int) -> Mapping[int, tuple[str, ...]]:
        name = read_stage(self.desk, self.stage_id).name
        return {
            each.match.id: tuple(
                say_n(
                    "The referee made {n} move for {name}.", "The referee made {n} moves for {name}.", n, name=name(e)
                )
                for e, n in each.faults.items()
            )
            for each in fixtures(self.desk, self.stage_id, round_number)
        }
