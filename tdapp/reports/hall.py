"""What the hall is told, as plain data for the display and the web page."""

import datetime
import math
from dataclasses import dataclass
from enum import Enum

from tdapp.engine.game.scenes import Scene
from tdapp.engine.stage.drawn_bracket import Wing
from tdapp.reports.document import Notice, Table

PARTNERS = " / "
"""What parts the names of one side."""


class Topic(Enum):
    ANNOUNCEMENTS = "announcements"
    PLAYERS = "players"
    QUEUE = "queue"
    BOARDS = "boards"
    PAIRINGS = "pairings"
    BRACKET = "bracket"
    STANDINGS = "standings"
    CLOCK = "clock"


@dataclass(frozen=True)
class Clock:
    label: str
    ends_at: int | None
    """In seconds since 1970, while it runs."""
    paused_with: int | None = None
    of_round: bool = True
    section: str = ""
    """Empty where it holds for the whole event."""

    @property
    def name(self) -> str:
        return ": ".join(filter(None, (self.section, self.label)))

    @property
    def end(self) -> str:
        """The time of day, while it runs."""
        return "" if self.ends_at is None else f"{datetime.datetime.fromtimestamp(self.ends_at):%H:%M}"

    def left(self, moment: float) -> int:
        """In seconds, and below 0 once time is up."""
        return (self.paused_with or 0) if self.ends_at is None else math.ceil(self.ends_at - moment)

    def is_on(self, moment: float) -> bool:
        return self.of_round or self.left(moment) > 0

    def face(self, moment: float) -> str:
        left = self.left(moment)
        minutes, seconds = divmod(abs(left), 60)
        digits = f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"
        return ("+" if left < 0 else "") + digits

    def remark(self, moment: float) -> str:
        if self.ends_at is None:
            return "paused"
        return "time is up" if self.left(moment) <= 0 else f"ends at {self.end}"


@dataclass(frozen=True)
class Panel:
    """One list, bracket, announcement or set of boards."""

    key: str
    """It stays the same while results come in, and is new for a new round or announcement."""
    topic: Topic
    title: str
    section: str = ""
    """The tournament and stage, where there are several."""
    tables: tuple[Table, ...] = ()
    minor: tuple[str, ...] = ()
    """The keys of the columns that are left out where room is short, the last of them first."""
    notes: tuple[str, ...] = ()
    legend: tuple[str, ...] = ()
    """Further notes, for which the display has no room."""
    wings: tuple[Wing, ...] = ()
    scenes: tuple[Scene, ...] = ()
    notice: Notice | None = None
    calls: frozenset[int | str] = frozenset()
    """The matches that are on. One more is news."""

    @property
    def is_live(self) -> bool:
        return any(scene.is_live for scene in self.scenes)


@dataclass(frozen=True)
class Hall:
    event: str
    occasion: str = ""
    """Where and when."""
    panels: tuple[Panel, ...] = ()
    clocks: tuple[Clock, ...] = ()
