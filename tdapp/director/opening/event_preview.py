"""What the start screen shows of an event. It asks SQLite directly, since that screen must not wait for SQLAlchemy."""

import datetime
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from tdapp.engine.entries.lifecycle import Status
from tdapp.engine.words import count
from tdapp.paths import sqlite_uri

# An event is as far as its liveliest tournament.
_LIVELIEST_FIRST = [Status(v) for v in ("play", "pairing", "registration", "new", "parked", "closed", "deleted")]
_QUERY = """SELECT name, (SELECT count(*) FROM player), (SELECT at FROM log ORDER BY id DESC LIMIT 1),
    (SELECT max(read_only) FROM keyboard) FROM event"""
# The latest published round in play, and the results that all of them lack. A ladder or a league has none.
_ROUNDS = """SELECT max(id), number, sum((SELECT count(*) FROM "match" WHERE round_id = round.id AND id IN
    (SELECT match_id FROM game WHERE ending IS NULL))) FROM round WHERE published AND stage_id IN
    (SELECT stage.id FROM stage JOIN tournament ON tournament.id = tournament_id WHERE status = 'play')"""


@dataclass(frozen=True)
class EventPreview:
    path: Path
    name: str
    status: Status | None = None
    """None if the file cannot be read just now. Opening it says why."""
    players: int | None = None
    changed: datetime.datetime | None = None
    read_only: bool = False
    round: int | None = None
    """Only opening the event would tell whether it is the last."""
    missing: int | None = None

    @property
    def state(self) -> str:
        text = self.status.label if self.status else "Unknown"
        if self.round:
            text = f"{count(self.missing, 'result')} to come" if self.missing else f"Round {self.round} is complete"
        return text + (", read-only" if self.read_only else "")


def preview_event(path: Path) -> EventPreview:
    """Never changes the file, and does not wait for another program that is writing it."""
    try:
        with closing(sqlite3.connect(sqlite_uri(path.resolve(), "ro"), uri=True, timeout=0.05)) as file:
            name, players, at, read_only = file.execute(_QUERY).fetchone()
            statuses = [Status(value) for (value,) in file.execute("SELECT status FROM tournament")]
            _, number, missing = file.execute(_ROUNDS).fetchone()
        status, changed = min(statuses, key=_LIVELIEST_FIRST.index), at and datetime.datetime.fromisoformat(at)
        return EventPreview(path, str(name), status, players, changed, bool(read_only), number, missing)
    except (sqlite3.Error, OSError, TypeError, ValueError):
        return EventPreview(path, path.stem)
