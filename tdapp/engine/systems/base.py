"""What every tournament system offers. Nothing outside a system branches on its name."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from typing import Generic, Protocol, TypeVar

from tdapp.engine.profiles import Profile
from tdapp.engine.proposal import Bye, DrawRequest, Pairing, Proposal
from tdapp.engine.settings import Settings
from tdapp.engine.snapshot import Snapshot
from tdapp.engine.standings import PlaceStory, Standings

S = TypeVar("S", bound=Settings)


class View(Enum):
    """How the window lays out a system's matches."""

    LIST = auto()


class Review(Protocol):
    """Arranges and explains single games of one round, by the rules that its draw follows."""

    def arrange(self, one: int, other: int) -> Pairing: ...

    def explain(self, first: int, second: int, handicap: int) -> Pairing: ...

    def explain_bye(self, entrant: int) -> Bye: ...


class Ranking(Protocol):
    """The order after one round."""

    def standings(self, by: Sequence[str] = ()) -> Standings:
        """``by`` chooses the values shown, and leaves the order alone."""

    def story(self, entrant: int) -> PlaceStory: ...


@dataclass(frozen=True)
class Advice:
    """A remark on the settings, with a change that one click makes."""

    text: str
    action: str = ""
    changes: tuple[tuple[str, str], ...] = ()


class System(ABC, Generic[S]):
    name: str
    label: str
    profile: Profile
    """The game that it is played with unless a preset says otherwise."""
    defaults: S
    view = View.LIST
    draws = True
    """False where the director makes every game."""

    def settle(self, snapshot: Snapshot[S]) -> S:
        """The settings with whatever follows the field filled in. Publishing round 1 stores them."""
        return snapshot.settings

    def advice(self, snapshot: Snapshot[S]) -> Advice | None:
        """``snapshot`` has the settings as stored, not yet settled."""
        return None

    def start_scores(self, snapshot: Snapshot[S]) -> Mapping[int, int]:
        """Empty where everyone starts level."""
        return {}

    def rank_matters(self, settings: S) -> bool:
        """Whether correcting a rank in mid-event could change a score or a handicap."""
        return False

    def komi(self, settings: S, handicap: int) -> Fraction | None:
        return None

    @abstractmethod
    def draw(self, snapshot: Snapshot[S], request: DrawRequest) -> Proposal: ...

    @abstractmethod
    def is_slow(self, snapshot: Snapshot[S], request: DrawRequest) -> bool:
        """Whether the draw could keep a window waiting."""

    @abstractmethod
    def review(self, snapshot: Snapshot[S], round_number: int, also: Collection[int] = ()) -> Review:
        """``also`` are entrants who are about to join the round."""

    @abstractmethod
    def table_order(self, snapshot: Snapshot[S], round_number: int) -> Mapping[int, int]:
        """For each entrant in the round, a number that is lower for those whose game gets an earlier table."""

    @abstractmethod
    def compare(
        self,
        snapshot: Snapshot[S],
        round_number: int,
        drawn: Sequence[tuple[int, int]],
        instead: Sequence[tuple[int, int]],
    ) -> tuple[list[str], list[str]]:
        """The aims for which another draw is worse, and those for which it is better."""

    @abstractmethod
    def scores(self, snapshot: Snapshot[S], after_round: int) -> Mapping[int, Fraction]:
        """The score that the next round is paired on."""

    @abstractmethod
    def ranking(self, snapshot: Snapshot[S], after_round: int) -> Ranking: ...
