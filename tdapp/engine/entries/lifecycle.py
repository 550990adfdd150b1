"""The statuses of a tournament, and the states of an entry."""

from dataclasses import dataclass
from enum import Enum, auto

from tdapp.engine.errors import Refusal
from tdapp.engine.text import joined


class Status(Enum):
    NEW = "new"
    REGISTRATION = "registration"
    PAIRING = "pairing"
    PLAY = "play"
    CLOSED = "closed"
    PARKED = "parked"
    DELETED = "deleted"

    @property
    def label(self) -> str:
        return "In play" if self is Status.PLAY else self.value.capitalize()

    @property
    def way_back(self) -> str:
        """The verb that ends this status, if it is outside the flow or at its end."""
        return {Status.CLOSED: "Reopen", Status.PARKED: "Resume", Status.DELETED: "Restore"}.get(self, "")


FLOW = (Status.NEW, Status.REGISTRATION, Status.PAIRING, Status.PLAY, Status.CLOSED)
FROZEN = (Status.CLOSED, Status.PARKED, Status.DELETED)
"""In these, entries, rounds and results cannot change."""


class Fix(Enum):
    """Where the director mends what a check found."""

    DIRECTORS = "Name a director"
    ENTRIES = "Open the entries"
    ENTRY_RULES = "Open the entry rules"
    FEES = "Open the fees"
    PLAYERS = "Add players"
    CHECK_IN = "Check players in"
    STAGES = "Open the stages"
    PAIRINGS = "Go to the games"
    ROUNDS = "Go to the rounds"
    STANDINGS = "Go to the standings"
    INCIDENTS = "Open the incidents"


class Weight(Enum):
    BLOCKS = auto()
    WARNS = auto()
    NOTES = auto()
    """Shown in the list of checks, and not repeated when the step is taken."""


@dataclass(frozen=True)
class Finding:
    text: str
    fix: Fix
    weight: Weight = Weight.BLOCKS
    stage_id: int | None = None
    """The stage in which the fix lies, if it is not the one on show."""
    round_number: int = 0

    @property
    def blocks(self) -> bool:
        return self.weight is Weight.BLOCKS


class Blocked(Refusal):
    """A tournament cannot take a step until these are mended."""

    def __init__(self, opening: str, findings: tuple[Finding, ...]) -> None:
        super().__init__(opening, findings)
        self.opening, self.findings = opening, findings

    @property
    def text(self) -> str:
        return joined([self.opening, *(finding.text for finding in self.findings)], "\n  ")

    def __str__(self) -> str:
        return str(self.text)


class EntryState(Enum):
    APPLIED = "applied"
    INVITED = "invited"
    REGISTERED = "registered"
    WAITING = "waiting"
    """On the waiting list. The other three each hold a place."""

    @property
    def label(self) -> str:
        return "Waiting list" if self is EntryState.WAITING else self.value.capitalize()


PENDING = (EntryState.APPLIED, EntryState.INVITED)
SETTLED_FIRST = (EntryState.REGISTERED, *PENDING, EntryState.WAITING)


class Asker(Enum):
    """Who wants an entry to have its own rank, rating or start stage. The other side then has to agree."""

    BOTH = "both"
    PLAYER = "player"
    DIRECTOR = "director"


def after_change_of_terms(state: EntryState, asker: Asker) -> EntryState:
    return {Asker.PLAYER: EntryState.APPLIED, Asker.DIRECTOR: EntryState.INVITED}.get(asker, state)


def cap(maximum: int, stage: int) -> int | None:
    """How many may start in a stage: the maximum, halved for each stage before it. None where there is no limit."""
    # A half rounds up, which round() would not always do.
    return (2 * maximum + 2 ** (stage - 1)) // 2**stage if maximum else None


def latest_start(maximum: int) -> int | None:
    """The last stage in which anyone may start."""
    return max(1, maximum.bit_length() - 1) if maximum else None
