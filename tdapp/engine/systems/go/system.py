"""What Swiss and McMahon have in common. They differ only in their default settings."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from tdapp.engine.game.profiles import GO
from tdapp.engine.game.ranks import rank_name
from tdapp.engine.stage import cautions
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.proposal import DrawRequest, Proposal
from tdapp.engine.stage.round_system import Review, RoundSystem
from tdapp.engine.stage.snapshot import Attendance, Snapshot
from tdapp.engine.stage.system import Advice, Ranking
from tdapp.engine.systems.go.bar import suggest_bar
from tdapp.engine.systems.go.placement import Placement
from tdapp.engine.systems.go.scores import ScoreSheet, start_score
from tdapp.engine.systems.go.settings import GoSettings, Meeting
from tdapp.engine.words import count

_QUICK_FIELD = 100
_QUICK_LOOK_AHEAD = 16


class GoSystem(RoundSystem[GoSettings]):
    """The draw is imported where it is used, so that entering results never waits for NumPy to load."""

    profile = GO
    actions = RoundSystem.actions | {Action.KEEP_APART}

    def settle(self, snapshot: Snapshot[GoSettings]) -> GoSettings:
        settings = snapshot.settings
        return replace(settings, bar=_suggested_bar(snapshot)) if settings.bar == "auto" else settings

    def team_criteria(self, settings: GoSettings, boards: int) -> tuple[str, ...]:
        """A McMahon score stays first, since the draw goes by it."""
        first = "MMS" if settings.placement[:1] == ("MMS",) else "TEAMP"
        return (first, "BDW", *(f"BDW{n}U" for n in (3, 2, 1) if n < boards), "Rating")

    def advice(self, snapshot: Snapshot[GoSettings]) -> Advice | None:
        ranks = _ranks(snapshot)
        if snapshot.settings.main_score != "MMS" or snapshot.published or not ranks:
            return None

        def bar(rank: int) -> str:
            return f"{rank_name(rank)}, with {count(sum(other >= rank for other in ranks), 'player')} on it"

        settings, suggested = snapshot.settings, _suggested_bar(snapshot)
        if settings.bar == "auto":
            return Advice(f"The bar is {bar(suggested)}. It follows the field until round 1 is published.")
        now = "There is no bar." if settings.bar is None else f"The bar is {bar(settings.top)}."
        if suggested == settings.top:
            return Advice(now)
        return Advice(
            f"{now} For {count(settings.rounds, 'round')} the suggested bar is {bar(suggested)}.",
            f"Set the bar to {rank_name(suggested)}",
            (("bar", rank_name(suggested)),),
        )

    def cautions(self, snapshot: Snapshot[GoSettings]) -> list[str]:
        return cautions.of_rounds(snapshot) if Action.DRAW in self.actions else []

    def start_scores(self, snapshot: Snapshot[GoSettings]) -> Mapping[int, int]:
        if snapshot.settings.main_score != "MMS":
            return {}
        return {entrant.id: start_score(entrant, snapshot.settings) for entrant in snapshot.entrants}

    def rank_matters(self, settings: GoSettings) -> bool:
        return settings.main_score == "MMS" or settings.handicap_ceiling > 0 or bool(settings.categories)

    def draw(self, snapshot: Snapshot[GoSettings], request: DrawRequest) -> Proposal:
        from tdapp.engine.systems.go.draw import draw

        return draw(snapshot, request)

    def is_slow(self, snapshot: Snapshot[GoSettings], request: DrawRequest) -> bool:
        size, settings = len(request.among), snapshot.settings
        rules = (settings.same_club, settings.same_country, settings.same_school, settings.same_team)
        searches = settings.look_ahead and (2 * settings.rounds > size or Meeting.NEVER in rules)
        return size > (_QUICK_LOOK_AHEAD if searches else _QUICK_FIELD)

    def review(self, snapshot: Snapshot[GoSettings], round_number: int, also: Collection[int] = ()) -> Review:
        from tdapp.engine.systems.go.draw import field_of
        from tdapp.engine.systems.go.reasons import Reviewer

        return Reviewer(field_of(snapshot, round_number, also), seeded=Action.DRAW in self.actions)

    def table_order(self, snapshot: Snapshot[GoSettings], round_number: int) -> Mapping[int, int]:
        from tdapp.engine.systems.go.draw import field_of

        return field_of(snapshot, round_number).index

    def compare(
        self,
        snapshot: Snapshot[GoSettings],
        round_number: int,
        drawn: Sequence[tuple[int, int]],
        instead: Sequence[tuple[int, int]],
    ) -> tuple[list[str], list[str]]:
        from tdapp.engine.systems.go.draw import compare

        return compare(snapshot, round_number, drawn, instead)

    def scores(self, snapshot: Snapshot[GoSettings], after_round: int) -> Mapping[int, Fraction]:
        sheet = ScoreSheet(snapshot, after_round)
        return {entrant.id: sheet.value(snapshot.settings.main_score, entrant.id) for entrant in snapshot.entrants}

    def ranking(self, snapshot: Snapshot[GoSettings], after_round: int) -> Ranking:
        return Placement(snapshot, after_round)


def _ranks(snapshot: Snapshot[GoSettings]) -> list[int]:
    """Of those who are here, or before anyone has checked in, of those who are expected."""
    here = [e.start_rank for e in snapshot.entrants if e.attendance is Attendance.HERE and not e.standby]
    return here or [e.start_rank for e in snapshot.entrants if e.attendance is Attendance.EXPECTED]


def _suggested_bar(snapshot: Snapshot[GoSettings]) -> int:
    return suggest_bar(_ranks(snapshot), snapshot.settings.rounds, snapshot.settings.bottom)
