"""What a system answers when asked for a draw: games, their reasons, and their compromises."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from tdapp.engine.errors import Refusal
from tdapp.engine.text import joined, say


class Compromise(Enum):
    """The values are stored in event files. The order is from the most to the least serious."""

    BAN = "ban"
    REMATCH = "rematch"
    SECOND_BYE = "second bye"
    COLOUR_RULE = "colour rule"
    SAME_PARTNER = "same partner"
    KEEP_APART = "keep apart"
    SAME_TEAM = "same team"
    SAME_SCHOOL = "same school"
    SAME_CLUB = "same club"
    LARGE_HANDICAP = "large handicap"
    SCORE_GAP = "score gap"
    SAME_COUNTRY = "same country"
    REPEATED_DRAW_UP = "repeated draw-up"
    REPEATED_DRAW_DOWN = "repeated draw-down"
    COLOUR_RUN = "colour run"
    SAME_OPPONENT = "same opponent"
    COLOUR_PREFERENCE = "colour preference"
    FLOAT = "float"
    DETACHED = "detached"

    @property
    def breaks_rule(self) -> bool:
        """The director is asked before making such a change by hand."""
        return self in (Compromise.BAN, Compromise.REMATCH, Compromise.SECOND_BYE, Compromise.COLOUR_RULE)


@dataclass(frozen=True)
class Flag:
    kind: Compromise
    text: str


@dataclass(frozen=True)
class Pairing:
    """A proposed game between two entrants. `of` makes one with any other sides."""

    first: int
    second: int
    handicap: int = 0
    reasons: tuple[str, ...] = ()
    flags: tuple[Flag, ...] = ()
    slot: str = ""
    line_up: tuple[tuple[int, ...], ...] = ()

    @classmethod
    def of(cls, sides: Iterable[Iterable[int]], reasons: Iterable[str] = (), flags: Iterable[Flag] = ()) -> "Pairing":
        line_up = tuple(map(tuple, sides))
        return cls(line_up[0][0], line_up[-1][0], 0, tuple(reasons), tuple(flags), line_up=line_up)

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        return self.line_up or ((self.first,), (self.second,))

    @property
    def entrants(self) -> tuple[int, ...]:
        return tuple(entrant for side in self.sides for entrant in side)


@dataclass(frozen=True)
class Bye:
    entrant: int
    reasons: tuple[str, ...] = ()
    flags: tuple[Flag, ...] = ()


@dataclass(frozen=True)
class Proposal:
    pairings: tuple[Pairing, ...]
    """In table order."""
    bye: Bye | None = None
    notes: tuple[str, ...] = ()
    """What the director should know about the round as a whole."""
    resting: tuple[Bye, ...] = ()
    """Those who have no game in this round, where there can be several."""


class Ban(Enum):
    """A rule that can forbid a game, from the mildest to waive to the hardest."""

    GAP = "gap"
    COUNTRY = "country"
    CLUB = "club"
    SCHOOL = "school"
    TEAM = "team"
    SECOND_BYE = "second-bye"
    APART = "apart"
    REMATCH = "rematch"

    @property
    def rule(self) -> str:
        return _RULES[self]


AFFILIATIONS = {"team": Ban.TEAM, "school": Ban.SCHOOL, "club": Ban.CLUB, "country": Ban.COUNTRY}
"""The fields of an entrant by which a draw can keep players apart, the closest tie first."""


_RULES = {
    Ban.GAP: say("the largest score gap"),
    Ban.COUNTRY: say("the ban on games within a country"),
    Ban.CLUB: say("the ban on games within a club"),
    Ban.SCHOOL: say("the ban on games within a school"),
    Ban.TEAM: say("the ban on games within a team"),
    Ban.SECOND_BYE: say("the ban on a second bye"),
    Ban.APART: say("the groups that must not meet"),
    Ban.REMATCH: say("the ban on rematches"),
}


@dataclass(frozen=True)
class DrawRequest:
    round_number: int
    among: tuple[int, ...]
    """The entrants to pair. Games that the round already has stay as they are."""
    waived: frozenset[Ban] = frozenset()
    """Bans that may be broken, as few times as possible."""
    idle_tables: int = 0
    """Tables that wait for a match while the round before is still on."""


@dataclass(frozen=True)
class WayOut:
    waived: frozenset[Ban]
    text: str


class NoDraw(Refusal):
    """The bans allow no draw. ``ways_out`` are the waivers that would, mildest first, if any can be waived."""

    def __init__(self, cause: str, ways_out: Iterable[WayOut]) -> None:
        self.cause = cause
        self.ways_out = tuple(ways_out)
        super().__init__(cause, self.ways_out)

    @property
    def text(self) -> str:
        if not self.ways_out:
            return self.cause
        ways = joined([say("Ways out:"), *(way.text for way in self.ways_out)], "\n  ")
        return joined([self.cause, ways], "\n")

    def __str__(self) -> str:
        return str(self.text)
