"""The actions that a ladder stores, and the records that replaying them gives."""

import datetime
from dataclasses import dataclass
from enum import Enum, StrEnum

from tdapp.engine.stage.snapshot import DatedMatch


class Kind(StrEnum):
    """The values are stored in event files."""

    START = "start"
    JOIN = "join"
    """It also takes back a withdrawal that is still waiting for open games."""
    MOVE = "move"
    LEAVE = "leave"
    CHALLENGE = "challenge"
    RESULT = "result"
    EXCUSE = "excuse"
    BACK = "back"
    CROWN = "crown"
    NOTED = "noted"
    """The director has seen an expired wait, or told someone of a departure."""


class Cause(Enum):
    REMOVAL = "removal"
    WITHDRAWAL = "withdrawal"
    RESULT = "result"
    ABSENCE = "absence"

    @property
    def in_words(self) -> str:
        return _CAUSES[self]

    @property
    def to_the_player(self) -> str:
        return "at your own wish" if self is Cause.WITHDRAWAL else self.in_words


_CAUSES = {
    Cause.REMOVAL: "by the director's decision",
    Cause.WITHDRAWAL: "at their own wish",
    Cause.RESULT: "after a loss on time or by forfeit",
    Cause.ABSENCE: "after a long absence",
}


@dataclass
class Member:
    """One stay on the ladder. Someone who comes back starts a new one."""

    entrant: int
    joined: datetime.date
    start: int
    best: int
    seen: datetime.date
    moved: datetime.date | None = None
    """When a result of their own last moved them."""
    wins: int = 0
    draws: int = 0
    losses: int = 0
    streak: int = 0
    best_streak: int = 0
    leaving: Cause | None = None
    """They go once their open games are finished."""
    excused_since: datetime.date | None = None
    excused_until: datetime.date | None = None
    excused: tuple[tuple[datetime.date, datetime.date], ...] = ()
    """Earlier excused absences, each with its first day and the day of return."""

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    def days_away(self, today: datetime.date, *, ignore_excuses: bool) -> int:
        spans = [*self.excused, *([(self.excused_since, today)] if self.excused_since else ())]
        excused = sum(max(0, (until - max(since, self.seen)).days) for since, until in spans)
        return max(0, (today - self.seen).days - excused * (not ignore_excuses))


@dataclass
class Challenge:
    game: DatedMatch
    challenger: int
    defender: int
    made: datetime.date
    lower: int
    """Whoever stood lower when it was made."""
    detached: bool = False
    shifts: tuple[tuple[int, int, int | None], ...] = ()
    """Each of the two whom its result moved, from which position, and to which or off the ladder."""

    @property
    def pair(self) -> frozenset[int]:
        return frozenset((self.challenger, self.defender))

    def opponent(self, entrant: int) -> int:
        return self.defender if entrant == self.challenger else self.challenger


@dataclass(frozen=True)
class Departure:
    action: int
    day: datetime.date
    entrant: int
    cause: Cause
    opponents: tuple[int, ...]
    """Those against whom they had a game open when they left."""
    on_hold: bool


@dataclass
class Streak:
    """One that was long enough for the hall of fame."""

    entrant: int
    length: int
    reached: datetime.date


@dataclass
class Reign:
    entrant: int
    since: datetime.date
    until: datetime.date | None = None
    defences: int = 0
    crowned: datetime.date | None = None
    strength: str = ""
    """The rank or rating at the crowning."""

    def days(self, today: datetime.date) -> int:
        return max(0, ((self.until or today) - self.since).days)
