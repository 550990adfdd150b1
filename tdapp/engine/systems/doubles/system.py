"""What MonsterDYP, Whist and Last One Standing share."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TypeVar

from tdapp.engine.errors import Refusal
from tdapp.engine.game.profiles import TABLE_FOOTBALL, Profile
from tdapp.engine.lots import lot
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.cautions import of_points
from tdapp.engine.stage.matchplay import Format
from tdapp.engine.stage.proposal import DrawRequest, Proposal
from tdapp.engine.stage.round_system import RoundSystem
from tdapp.engine.stage.snapshot import Entrant, Snapshot
from tdapp.engine.stage.standings import give_places
from tdapp.engine.stage.system import Outlook
from tdapp.engine.systems.doubles.reasons import DoublesReview
from tdapp.engine.systems.doubles.settings import DoublesSettings
from tdapp.engine.systems.doubles.shapes import Drawn, Shape, doubles, first_round
from tdapp.engine.systems.doubles.table import DoublesTable
from tdapp.engine.text import joined, say, say_n

S = TypeVar("S", bound=DoublesSettings)

_QUICK = 60


class RotatingSystem(RoundSystem[S]):
    profile = TABLE_FOOTBALL
    rotates = True
    per_table = 4
    actions = RoundSystem.actions - {Action.CHANGE_OPPONENTS, Action.DRAW_PARTNERS} | {
        Action.SUBSTITUTE,
        Action.CHANGE_SYSTEM,
        Action.KNOCK_OUT_TEAMS,
    }

    def why_not(self, action: Action) -> str:
        if action is Action.CHANGE_OPPONENTS:
            return say("Here partners rotate. Pause whoever has not come, and put in a substitute.")
        if action is Action.DRAW_PARTNERS:
            return say("In {system} every round draws its own partners.", system=self.label)
        return super().why_not(action)

    def queues(self, settings: S) -> bool:
        return True

    def needs_no_draft(self, settings: S, round_number: int) -> bool:
        """Partners can be swapped, or their round removed, as easily afterwards."""
        return True

    def to_pair(self, snapshot: Snapshot[S], round_number: int, bye_holders: Sequence[int]) -> tuple[int, ...]:
        return *bye_holders, *(entrant.id for entrant in self.waiting(snapshot, round_number))

    def shapes(self, snapshot: Snapshot[S], players: int) -> list[Shape]:
        return doubles(players)

    def cuts_neighbours(self, settings: S) -> bool:
        """Whether the first team of round 1 meets the second, and not the middle one."""
        return False

    def fewest_players(self, snapshot: Snapshot[S]) -> int:
        return 4

    def is_open_ended(self, settings: S) -> bool:
        return not settings.rounds

    def settle(self, snapshot: Snapshot[S]) -> S:
        return replace(snapshot.settings, rounds=snapshot.settings.rounds or snapshot.published + 1)

    def usual_format(self, settings: S) -> Format:
        return settings.match

    def game_settings(self, profile: Profile) -> Mapping[str, str]:
        return {} if profile.counts_goals else {"order": "fair_average,buchholz,encounter_difference"}

    def cautions(self, snapshot: Snapshot[S]) -> list[str]:
        settings = snapshot.settings
        return of_points(settings.win_points, settings.draw_points, 0) if settings.draws else []

    def outlook(self, snapshot: Snapshot[S]) -> Outlook:
        rounds = [snapshot.round(number) for number in range(1, self.settle(snapshot).rounds + 1)]
        games = [len(r.matches) or len(self.shapes(snapshot, len(self.waiting(snapshot, r.number)))) for r in rounds]
        return Outlook(len(games), sum(games), snapshot.settings.tables or max(games))

    def waiting(self, snapshot: Snapshot[S], round_number: int) -> list[Entrant]:
        return [replace(entrant, standby=False) for entrant in snapshot.free(round_number)]

    def joining(self, snapshot: Snapshot[S], bye_holders: Sequence[int]) -> list[int]:
        running = snapshot.round(snapshot.published)
        if len(snapshot.rounds) > running.number or all(match.is_over for match in running.matches):
            return []
        known = set[int]().union(*(round_.placed | round_.unassigned for round_ in snapshot.rounds))
        newcomers = [e.id for e in self.waiting(snapshot, running.number) if e.id not in known]
        free = [*bye_holders, *newcomers]
        whole = len(free) - len(free) % 4
        return free[:whole] if whole > len(bye_holders) else []

    def draw(self, snapshot: Snapshot[S], request: DrawRequest) -> Proposal:
        number, players = request.round_number, len(request.among)
        if not snapshot.round(number).matches and players < (fewest := self.fewest_players(snapshot)):
            if fewest == 4:
                lack = say(
                    "Round {round} needs at least four active players, and has {players}.",
                    round=number,
                    players=players,
                )
            else:
                lack = say(
                    "Round {round} needs at least two active players, and has {players}.", round=number, players=players
                )
            raise Refusal(joined([lack, say("Check more in, or bring back those who are paused.")]))
        review = self.review(snapshot, number)
        drawn = self.arrange(snapshot, request, review)
        holders = snapshot.round(number).byes
        if not drawn.matches and set(drawn.byes) <= set(holders):
            raise Refusal(
                say_n(
                    "A match needs four players, and round {round} has {n} player free.",
                    "A match needs four players, and round {round} has {n} players free.",
                    players,
                    round=number,
                )
            )
        return Proposal(
            tuple(review.explain_match(sides, 0) for sides in drawn.matches),
            notes=drawn.notes,
            resting=tuple(review.explain_bye(player) for player in drawn.byes if player not in holders),
        )

    def arrange(self, snapshot: Snapshot[S], request: DrawRequest, review: DoublesReview) -> Drawn:
        settings, number = snapshot.settings, request.round_number
        shapes = self.shapes(snapshot, len(request.among))
        if number == 1:
            listed = self.listed(snapshot, request.among)
            return first_round(listed, shapes, neighbours=self.cuts_neighbours(settings))
        # NumPy loads at the first search.
        from tdapp.engine.systems.doubles.draw import Task, draw

        ranked = [player for player in self._ranked(snapshot, number) if player in request.among]
        to_come = settings.rounds - number + 1 if settings.rounds > number else None
        return draw(
            review.past, Task(ranked, shapes, lot(settings.seed, "round", number), to_come, request.idle_tables)
        )

    def listed(self, snapshot: Snapshot[S], players: Collection[int]) -> list[int]:
        """The entry list, shuffled unless that is switched off."""
        settings = snapshot.settings
        return sorted(players, key=lambda player: lot(settings.seed, "entry", player) if settings.shuffle else player)

    def opening(self, snapshot: Snapshot[S], round_number: int) -> str:
        """The reason for all of a round's matches, where they have but one."""
        if round_number != 1:
            return ""
        if snapshot.settings.shuffle:
            return say("In round 1 the teams are cut from the shuffled entry list.")
        return say("In round 1 the teams are cut from the entry list.")

    def is_slow(self, snapshot: Snapshot[S], request: DrawRequest) -> bool:
        return len(request.among) > _QUICK and request.round_number > 1

    def review(self, snapshot: Snapshot[S], round_number: int, also: Collection[int] = ()) -> DoublesReview:
        ranked = self._ranked(snapshot, round_number)
        return DoublesReview(snapshot, round_number, ranked, self.opening(snapshot, round_number))

    def table_order(self, snapshot: Snapshot[S], round_number: int) -> Mapping[int, int]:
        return {player: match.id for match in snapshot.round(round_number).matches for player in match.entrants}

    def scores(self, snapshot: Snapshot[S], after_round: int) -> Mapping[int, Fraction]:
        table = self.ranking(snapshot, after_round)
        return {entrant.id: table.value(table.order[0], entrant.id) for entrant in snapshot.entrants}

    def ranking(self, snapshot: Snapshot[S], after_round: int) -> DoublesTable:
        return DoublesTable(snapshot, after_round)

    def _ranked(self, snapshot: Snapshot[S], round_number: int) -> list[int]:
        """With every play-off, so that the order stays as it was drawn on once the round has results."""
        tiers = self.ranking(snapshot, round_number - 1).tiers()
        return [player for _, player, _ in give_places(tiers, snapshot.play_offs)]
