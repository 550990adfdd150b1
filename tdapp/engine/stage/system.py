"""What every tournament system offers: settings, formats, scores and a ranking. Nobody branches on its name."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from typing import Generic, Protocol, TypeVar

from tdapp.engine.errors import Refusal
from tdapp.engine.game.play_settings import PlaySettings
from tdapp.engine.game.profiles import Profile
from tdapp.engine.stage.actions import Action, usual_refusal
from tdapp.engine.stage.charts import Pool, Tie
from tdapp.engine.stage.matchplay import Format
from tdapp.engine.stage.proposal import Pairing
from tdapp.engine.stage.snapshot import Entrant, Match, Snapshot
from tdapp.engine.stage.standings import PlaceStory, Standings
from tdapp.engine.text import say_n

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
    actions: frozenset[Action]
    """What the director can do in it. `why_not` explains each that is missing."""
    per_table = 2
    """How many entrants a match usually takes."""

    in_rounds = False
    """True of every `RoundSystem`. In any other, games carry dates and are played on any night."""
    is_scheduled = False
    """Its games follow from the entrants' spots. So does its number of rounds, which `settle` fills in."""
    has_numbers = False
    """`lay_out` gives pairing numbers as spots. They can change, and each draw stores them again."""
    rotates = False
    """Partners change from round to round, so a side holds several entrants."""
    any_sides = False
    """A match has as many sides as the round's game has roles, and each side's goal value is what counts."""
    waits_for_entries = True
    """It cannot start while an application or an invitation is open."""

    @property
    def finds_rounds(self) -> bool:
        """`settle` works out the number of rounds, which is then not stored."""
        return self.is_scheduled or self.rotates

    @property
    def has_fixed_field(self) -> bool:
        """All its entrants are placed when it starts, and not one by one as they are drawn."""
        return self.is_scheduled or self.has_numbers

    def why_not(self, action: Action) -> str:
        return usual_refusal(action, self.label)

    def game_settings(self, profile: Profile) -> Mapping[str, str]:
        """What a new stage starts with in this game, where that differs from `defaults`."""
        return {}

    def seats(self, sides: int) -> bool:
        """Whether a match can have that many sides."""
        return sides == 2 or self.any_sides

    def queues(self, settings: S) -> bool:
        """Whether a match gets its table when it is called, and not when it is drawn."""
        return False

    def has_place_for(self, entrant: Entrant) -> bool:
        return True

    def resting(self, snapshot: Snapshot[S], round_number: int) -> list[Entrant]:
        """Those who are here and have no game because the plan gives them none, as when they are knocked out."""
        return []

    def rounds_left(self, snapshot: Snapshot[S], stored: S) -> int:
        """How many must still be published before the stage can end. ``stored`` are the settings before `settle`."""
        return 0

    def refuse_plan(self, snapshot: Snapshot[S], old: S, new: S) -> None:
        """Raises `Refusal` if the number of rounds cannot change so."""
        if 0 < new.rounds < len(snapshot.rounds):
            raise Refusal(
                say_n(
                    "The plan cannot be shorter than the {n} round already drawn.",
                    "The plan cannot be shorter than the {n} rounds already drawn.",
                    len(snapshot.rounds),
                )
            )

    def makes_its_next(self, snapshot: Snapshot[S]) -> bool:
        """Whether play itself adds the stage that follows, as for pools that regroup."""
        return bool(self.next_pools(snapshot))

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
    def scores(self, snapshot: Snapshot[S], after_round: int) -> Mapping[int, Fraction]:
        """The score that the next round is paired on."""

    def lives(self, snapshot: Snapshot[S], after_round: int) -> Mapping[int, int]:
        """How many more defeats put each entrant out. Empty where nobody counts them."""
        return {}

    @abstractmethod
    def ranking(self, snapshot: Snapshot[S], after_round: int) -> Ranking: ...
