"""The Swiss that FIDE prescribes for chess: the Dutch system in force since February 2026."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction

from tdapp.engine.game.profiles import CHESS
from tdapp.engine.game.some_rounds import in_rounds
from tdapp.engine.stage import cautions
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.proposal import AFFILIATIONS, DrawRequest, Proposal
from tdapp.engine.stage.round_system import Review, RoundSystem
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.stage.system import Advice, Ranking
from tdapp.engine.systems.chess import draw, numbers, ranking
from tdapp.engine.systems.chess.field import Field
from tdapp.engine.systems.chess.numbers import Stage
from tdapp.engine.systems.chess.reasons import Reviewer
from tdapp.engine.systems.chess.settings import DutchSettings
from tdapp.engine.words import count, listing


class Dutch(RoundSystem[DutchSettings]):
    name = "dutch"
    label = "Swiss (FIDE Dutch)"
    profile = CHESS
    defaults = DutchSettings()
    has_numbers = True
    actions = RoundSystem.actions | {Action.KEEP_APART, Action.KEEP_APART_IN_SOME_ROUNDS, Action.ASK_FOR_BYE}

    def lay_out(self, snapshot: Stage) -> Stage:
        return numbers.numbered(snapshot)

    def settle(self, snapshot: Stage) -> DutchSettings:
        return numbers.with_group_end(snapshot)

    def advice(self, snapshot: Stage) -> Advice | None:
        settings = snapshot.settings
        rounds_left = range(snapshot.published + 1, settings.rounds + 1)
        banned = [each for each in AFFILIATIONS if getattr(settings, f"same_{each}")]
        if banned and any(not settings.ban_rounds or number in settings.ban_rounds for number in rounds_left):
            return Advice(
                f"The ban on games within a {listing(banned)}{in_rounds(settings.ban_rounds)} "
                "departs from FIDE's pairing.",
                "Lift the ban",
                tuple((f"same_{each}", "allow") for each in banned),
            )
        here = sum(entrant.attendance is Attendance.HERE for entrant in snapshot.entrants)
        if not snapshot.published and 1 < here <= settings.rounds + 2 and settings.rounds > 3:
            return Advice(
                f"With {count(here, 'player')}, {count(settings.rounds, 'round')} may run out of legal pairings. "
                "Plan fewer rounds, or play a round robin."
            )
        if not snapshot.published and (group := numbers.accelerated(snapshot)):
            return Advice(f"Numbers 1 to {len(group)} are accelerated in {count(len(settings.bonuses), 'round')}.")
        return None

    def cautions(self, snapshot: Stage) -> list[str]:
        settings = snapshot.settings
        return cautions.of_points(settings.win, settings.draw, settings.loss) + cautions.of_rounds(snapshot)

    def draw(self, snapshot: Stage, request: DrawRequest) -> Proposal:
        return draw.draw(snapshot, request)

    def is_slow(self, snapshot: Stage, request: DrawRequest) -> bool:
        """Loading the engine alone would stall the window, and no size of field bounds its search."""
        return True

    def review(self, snapshot: Stage, round_number: int, also: Collection[int] = ()) -> Review:
        return Reviewer(Field(snapshot, round_number, also))

    def table_order(self, snapshot: Stage, round_number: int) -> Mapping[int, int]:
        field = Field(snapshot, round_number)
        games = sorted((m.entrants for m in snapshot.round(round_number).matches), key=lambda g: field.board_key(*g))
        boards = {player: board for board, game in enumerate(games) for player in game}
        return {player: boards.get(player, len(games) + rank) for player, rank in field.rank.items()}

    def compare(
        self, snapshot: Stage, round_number: int, drawn: Sequence[tuple[int, int]], instead: Sequence[tuple[int, int]]
    ) -> tuple[list[str], list[str]]:
        field = Field(snapshot, round_number, [player for game in (*drawn, *instead) for player in game])
        return draw.compare(field, drawn, instead)

    def scores(self, snapshot: Stage, after_round: int) -> Mapping[int, Fraction]:
        """Without virtual points, which only the reasons show."""
        return ranking.scores(snapshot, after_round)

    def ranking(self, snapshot: Stage, after_round: int) -> Ranking:
        return ranking.SwissRanking(snapshot, after_round)
