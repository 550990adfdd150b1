"""A stage as the rules see it: frozen, and free of the file that it came from."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from functools import cached_property
from typing import Any, Generic, TypeVar

from tdapp.engine.game.profiles import Profile
from tdapp.engine.game.ranks import WEAKEST, rating_of_rank
from tdapp.engine.game.results import Result
from tdapp.engine.game.settings import Settings
from tdapp.engine.words import full_name

S_co = TypeVar("S_co", bound=Settings, covariant=True)


class Attendance(Enum):
    EXPECTED = "expected"
    """Entered, but not checked in."""
    HERE = "here"
    PAUSED = "paused"
    WITHDRAWN = "withdrawn"


@dataclass(frozen=True, slots=True)
class Spot:
    """An entrant's place in the pools or the bracket. Pools count from 0, and numbers from 1."""

    pool: int
    number: int


@dataclass(frozen=True, slots=True)
class Origin:
    """How an entrant came through the stage before."""

    order: int
    pool: int = 0
    place: int = 0
    """Within that pool."""


@dataclass(frozen=True, slots=True)
class Entrant:
    """What is drawn and ranked: a player, a fixed pair or a team. ``id`` is that of its entry."""

    id: int
    family_name: str
    given_name: str = ""
    rank: int = WEAKEST
    """The rank that handicaps go by."""
    start_rank: int = WEAKEST
    """The rank that the start score goes by. It is fixed when the entrant is first drawn."""
    correction: int = 0
    rating: Fraction | None = None
    club: str = ""
    country: str = ""
    school: str = ""
    team: str = ""
    attendance: Attendance = Attendance.HERE
    skips: frozenset[int] = frozenset()
    asked_byes: tuple[tuple[int, Fraction], ...] = ()
    """The skipped rounds that earn points, each with its share of a win: ½ or 1."""
    title: str = ""
    standby: bool = False
    fixed_table: int | None = None
    spot: Spot | None = None
    origin: Origin | None = None
    tag: str = ""
    """What tells it from another of the same name."""

    @property
    def name(self) -> str:
        return full_name(self.family_name, self.given_name)

    @property
    def label(self) -> str:
        return f"{self.name} ({self.tag})" if self.tag else self.name

    @property
    def seeding_rating(self) -> Fraction:
        return Fraction(rating_of_rank(self.rank)) if self.rating is None else self.rating

    def is_due(self, round_number: int) -> bool:
        return self.attendance is Attendance.HERE and round_number not in self.skips


@dataclass(frozen=True, slots=True)
class Game:
    handicap: int = 0
    result: Result | None = None
    provisional: bool = False
    komi: Fraction | None = None
    """None where the game has the komi of its stage."""
    unrated: bool = False
    """It counts in the standings, and not for a federation's ratings."""


@dataclass(frozen=True, slots=True)
class Match:
    id: int
    table: int | None
    sides: tuple[tuple[int, ...], ...]
    """Entrant ids for each side. The first side is White where the game has colours."""
    games: tuple[Game, ...] = (Game(),)
    """While the match is undecided, at least one of them has no result."""
    slot: str = ""
    """Its place in a bracket."""

    @property
    def entrants(self) -> tuple[int, ...]:
        return tuple(entrant for side in self.sides for entrant in side)

    @property
    def has_result(self) -> bool:
        return any(game.result for game in self.games)

    @property
    def is_over(self) -> bool:
        return all(game.result for game in self.games)


@dataclass(frozen=True)
class Round:
    """Whoever has no match or bye here, and is not unassigned, was absent."""

    number: int
    published: bool = True
    matches: tuple[Match, ...] = ()
    byes: tuple[int, ...] = ()
    unassigned: frozenset[int] = frozenset()

    @cached_property
    def playing(self) -> frozenset[int]:
        return frozenset(entrant for match in self.matches for entrant in match.entrants)

    @cached_property
    def opponents(self) -> dict[int, int]:
        """Where a match is between two entrants."""
        pairs = [match.entrants for match in self.matches if len(match.entrants) == 2]
        return {pair[side]: pair[1 - side] for pair in pairs for side in (0, 1)}

    @cached_property
    def placed(self) -> frozenset[int]:
        """Those with a match or a bye."""
        return self.playing.union(self.byes)


@dataclass(frozen=True)
class ApartGroup:
    """Entrants who should not meet, such as siblings."""

    id: int
    name: str
    members: frozenset[int]
    never: bool
    rounds: frozenset[int] = frozenset()
    """Empty where it holds in every round."""


@dataclass(frozen=True)
class PlayOff:
    """An order among some entrants that was settled outside the rounds."""

    order: tuple[int, ...]
    how: str


@dataclass(frozen=True, slots=True)
class DatedMatch:
    """A match that belongs to no round."""

    match: Match
    seated: datetime.datetime | None = None
    """When it was last given a table."""
    ended: datetime.datetime | None = None


@dataclass(frozen=True, slots=True)
class DatedAction:
    """A dated fact that is not a result, such as a join or a move."""

    id: int
    at: datetime.datetime
    kind: str
    entrants: tuple[int, ...]
    details: Mapping[str, Any]


@dataclass(frozen=True)
class Snapshot(Generic[S_co]):
    profile: Profile
    settings: S_co
    entrants: tuple[Entrant, ...]
    """In the order of entry."""
    rounds: tuple[Round, ...] = ()
    apart: tuple[ApartGroup, ...] = ()
    play_offs: tuple[PlayOff, ...] = ()
    first_day: datetime.date | None = None
    """The event's, where rules go by the date."""
    dated: tuple[DatedMatch, ...] = ()
    actions: tuple[DatedAction, ...] = ()
    """Both are in the order in which they were made, and only where the system has no rounds."""
    role_counts: tuple[int, ...] = (0,)
    """Among programs, how many the game of each round is for, or 0 if none is chosen. The last holds from then on."""

    def roles(self, round_number: int) -> int:
        return self.role_counts[:round_number][-1]

    @cached_property
    def by_id(self) -> dict[int, Entrant]:
        return {entrant.id: entrant for entrant in self.entrants}

    @property
    def all_matches(self) -> tuple[Match, ...]:
        """Those of every round, and the dated ones."""
        return (*(match for round_ in self.rounds for match in round_.matches), *(game.match for game in self.dated))

    @property
    def published(self) -> int:
        """How many rounds are published. A draft can only be the one after them."""
        return sum(round_.published for round_ in self.rounds)

    @cached_property
    def last_scored(self) -> int:
        """The last round with any result, or 0."""
        return max((r.number for r in self.rounds if any(m.has_result for m in r.matches)), default=0)

    def round(self, number: int) -> Round:
        """The round, or an empty draft if it has not been drawn."""
        return self.rounds[number - 1] if 1 <= number <= len(self.rounds) else Round(number, published=False)

    def play_offs_after(self, after_round: int) -> tuple[PlayOff, ...]:
        """A play-off settles the latest standings, not those of an earlier round."""
        return self.play_offs if after_round >= self.last_scored else ()

    def taking_part(self, number: int) -> frozenset[int]:
        """Those who make up a round's score groups: the placed, and whoever is waiting to be."""
        round_ = self.round(number)
        if round_.published and (number < self.published or all(match.is_over for match in round_.matches)):
            return round_.placed
        waiting = {e.id for e in self.free(number) if not e.standby}
        return round_.placed | (waiting & round_.unassigned if round_.published else waiting)

    def free(self, number: int) -> list[Entrant]:
        """Those who are due to play in a round, and have neither match nor bye in it."""
        placed = self.round(number).placed
        return [e for e in self.entrants if e.is_due(number) and e.id not in placed]
