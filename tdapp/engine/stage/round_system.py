"""A system whose games are drawn round by round."""

from abc import abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Protocol, TypeVar

from tdapp.engine.errors import Refusal
from tdapp.engine.game.play_settings import PlaySettings
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.proposal import Bye, DrawRequest, Pairing, Proposal
from tdapp.engine.stage.snapshot import Entrant, Snapshot
from tdapp.engine.stage.system import System
from tdapp.engine.text import say, say_n

S = TypeVar("S", bound=PlaySettings)


class Review(Protocol):
    """Arranges and explains single games of one round, by the rules that its draw follows."""

    def arrange(self, one: int, other: int) -> Pairing: ...

    def explain(self, first: int, second: int, handicap: int) -> Pairing: ...

    def explain_bye(self, entrant: int) -> Bye: ...

    def explain_match(self, sides: Sequence[Sequence[int]], handicap: int) -> Pairing:
        """A system overrides this if its matches are not between two entrants."""
        return self.explain(sides[0][0], sides[1][0], handicap)


class RoundSystem(System[S]):
    """As it stands, it pairs single entrants from whoever is here. Families override what differs."""

    in_rounds = True
    actions = frozenset(
        {
            Action.DRAW,
            Action.ADD_GAMES,
            Action.CHANGE_OPPONENTS,
            Action.SKIP_ROUND,
            Action.DRAW_PARTNERS,
            Action.PLAN_ROUNDS,
            Action.FINISH_EARLY,
            Action.START_AGAIN,
            Action.LOOK_BACK,
            Action.CHAIN_STAGES,
        }
    )

    def queues(self, settings: S) -> bool:
        return settings.tables > 0

    def rounds_left(self, snapshot: Snapshot[S], stored: S) -> int:
        return 0 if self.is_open_ended(stored) else snapshot.settings.rounds - snapshot.published

    def to_pair(self, snapshot: Snapshot[S], round_number: int, bye_holders: Sequence[int]) -> tuple[int, ...]:
        """Those among whom the round is drawn now. Raises `Refusal` if they can make no game."""
        round_, waiting = snapshot.round(round_number), self.waiting(snapshot, round_number)
        among = [entrant.id for entrant in waiting]
        regulars = sum(not entrant.standby for entrant in waiting)
        if regulars % 2:
            # An odd player out is better paired with whoever has the bye than given another.
            among += bye_holders[:1]
        if not round_.matches and (len(among) < 2 or not regulars):
            raise Refusal(self.too_few(snapshot, round_number))
        if not regulars:
            raise Refusal(say("Everyone who is here has a game or a bye in round {n}.", n=round_number))
        if round_.published and len(among) == 1:
            name = snapshot.by_id[among[0]].label
            raise Refusal(
                say("Nobody is free to play {name}. Give a bye, or let them start in the next round.", name=name)
            )
        return tuple(among)

    def too_few(self, snapshot: Snapshot[S], round_number: int) -> str:
        return say("Round {n} needs at least two players who are checked in and not skipping it.", n=round_number)

    def played_out(self, snapshot: Snapshot[S], stored: S) -> str:
        """Why there is no further round."""
        if self.is_open_ended(stored) or Action.PLAN_ROUNDS not in self.actions:
            return say("Every game of this stage has been played.")
        return say_n(
            "The plan had {n} round, and has been played out. Add a round to go on.",
            "The plan had {n} rounds, and has been played out. Add a round to go on.",
            snapshot.published,
        )

    def needs_no_draft(self, settings: S, round_number: int) -> bool:
        """Whether the round may as well start as soon as it is drawn."""
        return False

    def left_out(self, snapshot: Snapshot[S], round_number: int) -> list[Entrant]:
        """Those who would be owed a game if the round were published as it is."""
        return self.waiting(snapshot, round_number)

    @abstractmethod
    def draw(self, snapshot: Snapshot[S], request: DrawRequest) -> Proposal: ...
    def is_slow(self, snapshot: Snapshot[S], request: DrawRequest) -> bool:
        """Whether the draw could keep a window waiting."""
        return False

    @abstractmethod
    def review(self, snapshot: Snapshot[S], round_number: int, also: Collection[int] = ()) -> Review:
        """``also`` are entrants who are about to join the round."""

    @abstractmethod
    def table_order(self, snapshot: Snapshot[S], round_number: int) -> Mapping[int, int]:
        """For each entrant in the round, a number that is lower for those whose game gets an earlier table."""

    def compare(
        self,
        snapshot: Snapshot[S],
        round_number: int,
        drawn: Sequence[tuple[int, int]],
        instead: Sequence[tuple[int, int]],
    ) -> tuple[list[str], list[str]]:
        """The aims for which another draw is worse, and those for which it is better."""
        return [], []
