"""What a file holds, in one shape for every format."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

from tdapp.engine.game.results import Result
from tdapp.engine.words import filed_name


@dataclass(frozen=True)
class PlayerRecord:
    """A person and their entry. An empty text or None means that the source does not say."""

    family_name: str
    given_name: str = ""
    latin_name: str = ""
    rank: str = ""
    rating: Fraction | None = None
    club: str = ""
    country: str = ""
    school: str = ""
    team: str = ""
    federation_ids: Mapping[str, str] = field(default_factory=dict)
    """By federation: "egf", "ffg", "aga" or "fide"."""
    birth_date: datetime.date | None = None
    sex: str = ""
    contact: str = ""
    custom: Mapping[str, str] = field(default_factory=dict)
    checked_in: bool | None = None
    correction: int = 0
    skips: frozenset[int] = frozenset()
    line: int = 0
    standby: bool = False
    withdrawn: bool = False
    origin: Mapping[str, Any] = field(default_factory=dict)
    """By format: what an export needs to give the player back as the file had them."""
    address: str = ""
    """Where a program listens."""
    title: str = ""
    number: int | None = None
    """The pairing number."""
    asked_byes: Mapping[int, Fraction] = field(default_factory=dict)
    """The skipped rounds that earn points, each with its share of a win."""
    start_rank: int | None = None
    """What the start score goes by, where that is not the rank."""

    @property
    def name(self) -> str:
        return filed_name(self.family_name, self.given_name)


@dataclass(frozen=True)
class PlayerList:
    players: tuple[PlayerRecord, ...]
    notices: tuple[str, ...] = ()


@dataclass(frozen=True)
class GameRecord:
    """Players are positions in `TournamentRecord.players`."""

    table: int
    first: int
    second: int
    handicap: int = 0
    result: Result | None = None
    komi: Fraction | None = None
    unrated: bool = False


@dataclass(frozen=True)
class RoundRecord:
    games: tuple[GameRecord, ...] = ()
    byes: tuple[int, ...] = ()

    @cached_property
    def placed(self) -> frozenset[int]:
        return frozenset((*self.byes, *(player for game in self.games for player in (game.first, game.second))))


@dataclass(frozen=True)
class TeamRecord:
    """Players are positions in `TournamentRecord.players`."""

    name: str
    members: tuple[int, ...]
    line_ups: tuple[tuple[int | None, ...], ...]
    """For each round that a file can have, the player on each board."""


@dataclass(frozen=True)
class TeamsRecord:
    """Teams whose matches are made of the tournament's games."""

    boards: int
    placement: tuple[str, ...]
    teams: tuple[TeamRecord, ...]


@dataclass(frozen=True)
class ApartRecord:
    """Players who must not meet, as positions in `TournamentRecord.players`."""

    members: tuple[int, ...]
    rounds: frozenset[int] = frozenset()
    """Empty where it holds in every round."""


@dataclass(frozen=True)
class PenaltyRecord:
    player: int
    points: Fraction
    """Taken off the score."""
    round: int = 0


@dataclass(frozen=True)
class TournamentRecord:
    """A player with no game or bye in a round was absent if they skip it, and otherwise unassigned."""

    name: str
    system: str
    profile: str
    settings: Mapping[str, str]
    players: tuple[PlayerRecord, ...]
    rounds: tuple[RoundRecord, ...]
    venue: str = ""
    director: str = ""
    start_date: datetime.date | None = None
    end_date: datetime.date | None = None
    game_rules: Mapping[str, str] = field(default_factory=dict)
    """Rule set, board size, clock and country."""
    notices: tuple[str, ...] = ()
    band_breaks: tuple[Fraction, ...] = ()
    origin: Mapping[str, Any] = field(default_factory=dict)
    """By format: what an export needs to give the file back as it was."""
    teams: TeamsRecord | None = None
    apart: tuple[ApartRecord, ...] = ()
    penalties: tuple[PenaltyRecord, ...] = ()
    by_date: Mapping[str, str] = field(default_factory=dict)
    """Settings that follow from its first day, to be set outright in an event that has another."""
    order: tuple[int, ...] = ()
    """The players from the first place to the last, where the file's order cannot be worked out from its games."""
