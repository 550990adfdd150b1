"""What pools and brackets share: the order of seeds, colours and handicap, and the draw of a round."""

from abc import abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from tdapp.engine.errors import Refusal
from tdapp.engine.game.play_settings import PlaySettings
from tdapp.engine.game.profiles import GENERAL
from tdapp.engine.lots import lot
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.proposal import Bye, DrawRequest, Flag, Pairing, Proposal
from tdapp.engine.stage.round_system import Review, RoundSystem
from tdapp.engine.stage.snapshot import Attendance, Entrant, Snapshot, Spot
from tdapp.engine.stage.system import Outlook
from tdapp.engine.systems.scheduled.settings import Colours, ScheduledSettings, SeedOrder
from tdapp.engine.text import say

S = TypeVar("S", bound=ScheduledSettings)
P = TypeVar("P", bound=PlaySettings)


@dataclass(frozen=True)
class Fixture:
    """A game that the schedule calls for. ``first`` has White if colours alternate."""

    first: int
    second: int
    slot: str = ""
    is_return: bool = False
    """The two have met here before, and now change colours whatever the rule."""


def strength(entrant: Entrant) -> float:
    """Floats compare faster than fractions, and a ladder is sorted after every result."""
    return float(entrant.seeding_rating)


def unplaced(snapshot: Snapshot[ScheduledSettings]) -> list[Entrant]:
    """Those who are here and have no spot, the first seed first."""

    def merit(entrant: Entrant) -> tuple[int, float]:
        by_rule = {
            SeedOrder.STRENGTH: -strength(entrant),
            SeedOrder.LOT: lot(snapshot.settings.seed, "seed", entrant.id),
        }
        return entrant.origin.order if entrant.origin else 0, by_rule.get(snapshot.settings.seeds, 0)

    here = (Attendance.HERE, Attendance.PAUSED)
    return sorted((e for e in snapshot.entrants if e.spot is None and e.attendance in here), key=merit)


def with_spots(snapshot: Snapshot[P], spots: Mapping[int, Spot]) -> Snapshot[P]:
    entrants = tuple(replace(e, spot=spots[e.id]) if e.id in spots else e for e in snapshot.entrants)
    return replace(snapshot, entrants=entrants)


class ScheduledSystem(RoundSystem[S]):
    profile = GENERAL
    is_scheduled = True
    actions = (RoundSystem.actions | {Action.ARRANGE}).difference(
        {Action.ADD_GAMES, Action.CHANGE_OPPONENTS, Action.PLAN_ROUNDS, Action.FINISH_EARLY}
    )

    def why_not(self, action: Action) -> str:
        if action in (Action.ADD_GAMES, Action.CHANGE_OPPONENTS):
            return say("Here the schedule makes the games. Swap, move or replace entrants, or enter a forfeit.")
        if action is Action.PLAN_ROUNDS:
            return say("Pools and brackets take as many rounds as their games need, so the number cannot be set.")
        if action is Action.FINISH_EARLY:
            return say("Pools and brackets end when all their games are played. Withdraw those who cannot go on.")
        return super().why_not(action)

    @abstractmethod
    def fixtures(self, snapshot: Snapshot[S], round_number: int) -> tuple[list[Fixture], list[int]]:
        """The games that the round still lacks, in table order, and those whom the schedule rests in it."""

    @abstractmethod
    def games_to_come(self, snapshot: Snapshot[S]) -> list[int]:
        """How many games each round that has not been drawn will have."""

    @abstractmethod
    def about(self, snapshot: Snapshot[S], round_number: int, one: int, other: int) -> tuple[str, tuple[Flag, ...]]:
        """Why two entrants meet in a round, and the rules that it breaks if they should not."""

    def settle(self, snapshot: Snapshot[S]) -> S:
        return replace(snapshot.settings, rounds=max(1, len(snapshot.rounds) + len(self.games_to_come(snapshot))))

    def outlook(self, snapshot: Snapshot[S]) -> Outlook:
        games = [*(len(round_.matches) for round_ in snapshot.rounds), *self.games_to_come(snapshot)]
        return Outlook(len(games), sum(games), max(games, default=0))

    def refuse_plan(self, snapshot: Snapshot[S], old: S, new: S) -> None:
        if new.rounds != old.rounds:
            raise Refusal(self.why_not(Action.PLAN_ROUNDS))

    def has_place_for(self, entrant: Entrant) -> bool:
        return entrant.spot is not None

    def resting(self, snapshot: Snapshot[S], round_number: int) -> list[Entrant]:
        return snapshot.free(round_number)

    def left_out(self, snapshot: Snapshot[S], round_number: int) -> list[Entrant]:
        """A game that the round lacks is played in a later one."""
        return []

    def too_few(self, snapshot: Snapshot[S], round_number: int) -> str:
        if not self.outlook(snapshot).matches:
            return super().too_few(snapshot, round_number)
        return say(
            "Every game that is left needs someone who is paused or skips round {n}. "
            "Bring them back, or withdraw them.",
            n=round_number,
        )

    def needs_no_draft(self, settings: S, round_number: int) -> bool:
        """With a queue, a later round follows from the plan, so a draft would leave nothing to decide."""
        return self.queues(settings) and round_number > 1

    def rank_matters(self, settings: S) -> bool:
        return settings.handicap_ceiling > 0

    def waiting(self, snapshot: Snapshot[S], round_number: int) -> list[Entrant]:
        games = self.fixtures(snapshot, round_number)[0]
        return [replace(snapshot.by_id[e], standby=False) for game in games for e in (game.first, game.second)]

    def draw(self, snapshot: Snapshot[S], request: DrawRequest) -> Proposal:
        games, resting = self.fixtures(snapshot, request.round_number)
        review = _Review(self, snapshot, request.round_number)
        placed = snapshot.round(request.round_number).placed
        left_out = [entrant.label for entrant in unplaced(snapshot)]
        return Proposal(
            tuple(map(review.seat, games)),
            notes=tuple(say("There is no room for {name}.", name=name) for name in left_out),
            resting=tuple(review.explain_bye(entrant) for entrant in resting if entrant not in placed),
        )

    def review(self, snapshot: Snapshot[S], round_number: int, also: Collection[int] = ()) -> Review:
        return _Review(self, snapshot, round_number)

    def table_order(self, snapshot: Snapshot[S], round_number: int) -> Mapping[int, int]:
        spots = {e.id: (e.spot.pool, e.spot.number) if e.spot else (0, 0) for e in snapshot.entrants}
        return {entrant: order for order, entrant in enumerate(sorted(spots, key=spots.__getitem__))}

    def seated(self, snapshot: Snapshot[S], round_number: int, fixture: Fixture) -> Pairing:
        return _Review(self, snapshot, round_number).seat(fixture)


@dataclass(frozen=True)
class _Review(Review):
    system: ScheduledSystem[Any]
    snapshot: Snapshot[ScheduledSettings]
    round_number: int

    def seat(self, fixture: Fixture) -> Pairing:
        settings, profile = self.snapshot.settings, self.snapshot.profile
        pair: Sequence[Entrant] = [self.snapshot.by_id[entrant] for entrant in (fixture.first, fixture.second)]
        handicap = settings.stones(pair[0].rank, pair[1].rank) if profile.has_handicap and settings.boards == 1 else 0
        if handicap:
            pair = sorted(pair, key=lambda entrant: -entrant.rank)
        elif profile.has_colours and not fixture.is_return and settings.colours is Colours.STRENGTH:
            pair = sorted(pair, key=lambda entrant: -strength(entrant))
        elif profile.has_colours and not fixture.is_return and settings.colours is Colours.LOT:
            pair = sorted(pair, key=lambda entrant: lot(settings.seed, "colour", self.round_number, entrant.id))
        return replace(self.explain(pair[0].id, pair[1].id, handicap), slot=fixture.slot)

    def arrange(self, one: int, other: int) -> Pairing:
        return self.seat(Fixture(one, other))

    def explain(self, first: int, second: int, handicap: int) -> Pairing:
        reason, flags = self.system.about(self.snapshot, self.round_number, first, second)
        reasons = [reason, say("Handicap {handicap}, by rank.", handicap=handicap)] if handicap else [reason]
        return Pairing(first, second, handicap, tuple(reasons), flags)

    def explain_bye(self, entrant: int) -> Bye:
        return Bye(entrant, (say("The schedule has no opponent for them in this round."),))
