"""A command while it runs, and what it reports when it has been saved."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from sqlalchemy.orm import Session

from tdapp.engine.errors import Objection, Refusal
from tdapp.engine.text import joined, say

Row = TypeVar("Row")


@dataclass(frozen=True)
class Change:
    """What a command did."""

    label: str
    warnings: tuple[str, ...] = ()
    only_results_of: tuple[int, ...] = ()
    """If set, nothing changed but the results of these matches, so a view need not reload."""
    is_replay: bool = False
    """An undo, a redo, or something else that is not itself an undo step."""
    overtaken_stage: int | None = None
    """A stage that has begun, and whose entrants or seeds this change would alter."""


@dataclass
class Work:
    """A command in progress."""

    session: Session
    label: str = ""
    warnings: list[str] = field(default_factory=list)
    only_results_of: tuple[int, ...] = ()
    finished_in: set[int] = field(default_factory=set)
    """The stages in which a match has just ended."""
    overtaken_stage: int | None = None
    backup: str = ""
    """The occasion for a backup, if one is to follow."""
    decisions: list[str] = field(default_factory=list)
    """What the director chose when asked. It goes into the log."""
    effects: list[str] = field(default_factory=list)
    """What the change brought about by itself, such as a new status. It goes into the log."""
    at: datetime.datetime = field(default_factory=lambda: now())

    def get(self, table: type[Row], row_id: int) -> Row:
        # SQLite takes no number beyond 64 bits.
        row = self.session.get(table, row_id) if abs(row_id) < 2**63 else None
        if row is None:
            raise Refusal(_no_such(table.__name__.lower(), row_id))
        return row

    def object(self, objections: Sequence[str], *, override: bool) -> None:
        """Raise `Objection` if there are any objections. With ``override``, go on and log them instead."""
        if objections and not override:
            raise Objection(joined(objections, "\n"))
        self.decisions += (f"Overridden: {objection}" for objection in objections)


def _no_such(kind: str, row_id: int) -> str:
    """The rows that results and draws ask for have a sentence each. Any other goes by the name of its class."""
    match kind:
        case "match":
            return say("There is no match {id}.", id=row_id)
        case "entry":
            return say("There is no entry {id}.", id=row_id)
        case "stage":
            return say("There is no stage {id}.", id=row_id)
    return say("There is no {kind} {id}.", kind=kind, id=row_id)


def now() -> datetime.datetime:
    return datetime.datetime.now().replace(microsecond=0)
