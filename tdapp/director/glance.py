"""What the start screen shows of an event. It asks SQLite directly, since that screen must not wait for SQLAlchemy."""

import datetime
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from tdapp.engine.lifecycle import Status

# An event is as far as its liveliest tournament.
_LIVELIEST_FIRST = [Status(v) for v in ("play", "pairing", "registration", "new", "parked", "closed", "deleted")]
_QUERY = """SELECT name, (SELECT count(*) FROM player), (SELECT at FROM log ORDER BY id DESC LIMIT 1),
    (SELECT max(read_only) FROM keyboard) FROM event"""


@dataclass(frozen=True)
class Glance:
    path: Path
    name: str
    status: Status | None = None
    """None if the file cannot be read just now. Opening it says why."""
    players: int | None = None
    changed: datetime.datetime | None = None
    read_only: bool = False

    @property
    def state(self) -> str:
        return (self.status.label if self.status else "Unknown") + ", read-only" * self.read_only


def glance(path: Path) -> Glance:
    """Never changes the file, and does not wait for another program that is writing it."""
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, timeout=0.05)) as file:
            name, players, at, read_only = file.execute(_QUERY).fetchone()
            statuses = [Status(value) for (value,) in file.execute("SELECT status FROM tournament")]
        status, changed = min(statuses, key=_LIVELIEST_FIRST.index), at and datetime.datetime.fromisoformat(at)
        return Glance(path, str(name), status, players, changed, bool(read_only))
    except (sqlite3.Error, OSError, TypeError, ValueError):
        return Glance(path, path.stem)
