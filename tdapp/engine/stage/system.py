"""What every tournament system offers. Nothing outside a system branches on its name."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from typing import Generic, Protocol, TypeVar

from tdapp.engine.game.play_settings import PlaySettings
from tdapp.engine.game.profiles import Profile
from tdapp.engine.stage.charts import Pool, Tie
from tdapp.engine.stage.matchplay import Format
from tdapp.engine.stage.proposal import Bye, DrawRequest, Pairing, Proposal
from tdapp.engine.stage.snapshot import Entrant, Match, Snapshot
from tdapp.engine.stage.standings import PlaceStory, Standings

S = TypeVar("S", bound=PlaySettings)


class View(Enum):
    """How the window lays out a system's matches."""

    LIST = auto()
    POOLS = auto()
    BRACKET = auto()
    LADDER = auto()
    LEAGUE = auto()


IN_GRIDS = (View.POOLS, View.LEAGUE)
IN_ROUNDS = (View.LIST, View.POOLS, View.BRACKET)


class Review(Protocol):
    """Arranges and explains single games of one round, by the rules that its draw follows."""

    def arrange(self, one: int, other: int) -> Pairing: ...

    def explain(self, first: int, second: int, handicap: int) -> Pairing: ...

    def explain_bye(self, entrant: int) -> Bye: ...

    def explain_match(self, sides: Sequence[Sequence[int]], handicap: int) -> Pairing:
        """A system overrides this if its matches are not between two entrants."""
        return self.explain(sides[0][0], sides[1][0], handicap)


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


@dataclass(frozen=True)
class Outlook:
    """What a whole stage takes."""

    rounds: int
    matches: int
    tables: int


class System(ABC, Generic[S]):
    name: str
    label: str
    profile: Profile
    """The game that it is played with unless a preset says otherwise."""
    defaults: S
    view = View.LIST
    draws = True
    """False where the director makes every game."""

    in_rounds = True
    """False where games carry dates instead, and are played on any night."""

    is_scheduled = False
    """Its games follow from the entrants' spots. So does its number of rounds, which `settle` fills in."""

    has_numbers = False
    """`lay_out` gives pairing numbers as spots. They can change, and each draw stores them again."""

    takes_entries_any_time = False
    """So an entry that is still to be settled does not hold up its start."""

    keeps_apart = False
    """Its draw heeds the groups of players who must not, or should not, meet."""

    keeps_apart_by_round = False

    takes_asked_byes = False
    """A player who skips a round can be given a half-point or full-point bye for it."""

    def game_settings(self, profile: Profile) -> Mapping[str, str]:
        """What a new stage starts with in this game, where that differs from `defaults`."""
        return {}

    rotates = False
    """Partners change from round to round, so a side holds several entrants."""

    any_sides = False
    """A match has as many sides as the round's game has roles."""

    @property
    def finds_rounds(self) -> bool:
        """`settle` works out the number of rounds, which is then not stored."""
        return self.is_scheduled or self.rotates

    def suits(self, profile: Profile) -> bool:
        """The referee plays no seasons and no doubles, and only the referee plays matches of any number of sides."""
        return self.in_rounds and not self.rotates if profile.refereed else not self.any_sides

    def is_open_ended(self, settings: S) -> bool:
        """Whether the last round is not known beforehand. ``settings`` are as stored."""
        return False

    def draws_ahead(self, settings: S) -> bool:
        """Whether a round may be drawn while the one before is still on."""
        return False

    def joining(self, snapshot: Snapshot[S], bye_holders: Sequence[int]) -> list[int]:
        """The latecomers and bye holders who make up further matches of the round in play, unasked."""
        return []

    def lay_out(self, snapshot: Snapshot[S]) -> Snapshot[S]:
        """Give a spot to each entrant who is here and has none, as far as there is room."""
        return snapshot

    def layouts(self, snapshot: Snapshot[S]) -> list[Advice]:
        """Other ways to lay the same entrants out, each with what it takes."""
        return []

    def waiting(self, snapshot: Snapshot[S], round_number: int) -> list[Entrant]:
        """Those whom a draw would now give a game or a bye."""
        return snapshot.free(round_number)

    def usual_format(self, settings: S) -> Format:
        return Format()

    def takes_drawn_games(self, settings: S) -> bool:
        return True

    def match_format(self, snapshot: Snapshot[S], slot: str) -> Format:
        return self.usual_format(snapshot.settings)

    def outdated(self, snapshot: Snapshot[S]) -> list[tuple[Match, Pairing | None]]:
        """Matches that a correction has overtaken, each with the pairing to take its place, if that is known."""
        return []

    def faults(self, snapshot: Snapshot[S]) -> Sequence[str]:
        """Whatever breaks this system's own invariants, for the check of an event."""
        return []

    def next_pools(self, snapshot: Snapshot[S]) -> int:
        """How many of each pool go on to another stage like this one. 0 if there is none."""
        return 0

    def chart(self, snapshot: Snapshot[S]) -> tuple[Pool, ...] | tuple[Tie, ...]:
        """What its view draws."""
        return ()

    def outlook(self, snapshot: Snapshot[S]) -> Outlook:
        rounds = map(snapshot.round, range(1, snapshot.settings.rounds + 1))
        games = [len(r.matches) + len(snapshot.free(r.number)) // 2 * (not r.published) for r in rounds]
        return Outlook(len(games), sum(games), max(games))

    def settle(self, snapshot: Snapshot[S]) -> S:
        """The settings with whatever follows the field filled in. Publishing round 1 stores them."""
        return snapshot.settings

    def advice(self, snapshot: Snapshot[S]) -> Advice | None:
        """``snapshot`` has the settings as stored, not yet settled."""
        return None

    def cautions(self, snapshot: Snapshot[S]) -> list[str]:
        """Settings that are allowed, and are most likely a slip. Each is said when it arises, and at the first draw."""
        return []

    def start_scores(self, snapshot: Snapshot[S]) -> Mapping[int, int]:
        """Empty where everyone starts level."""
        return {}

    def team_criteria(self, settings: S, boards: int) -> tuple[str, ...]:
        """The usual `placement` for matches over several boards. Empty where the system has no such criteria."""
        return ()

    def rank_matters(self, settings: S) -> bool:
        """Whether correcting a rank in mid-event could change a score or a handicap."""
        return False

    def komi(self, settings: S, handicap: int) -> Fraction:
        return settings.handicap_komi if handicap else settings.komi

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

    @abstractmethod
    def scores(self, snapshot: Snapshot[S], after_round: int) -> Mapping[int, Fraction]:
        """The score that the next round is paired on."""

    def lives(self, snapshot: Snapshot[S], after_round: int) -> Mapping[int, int]:
        """How many more defeats put each entrant out. Empty where nobody counts them."""
        return {}

    @abstractmethod
    def ranking(self, snapshot: Snapshot[S], after_round: int) -> Ranking: ...
