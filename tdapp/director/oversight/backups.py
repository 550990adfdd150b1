"""What each backup of an event holds, and going back to one."""

import datetime
import shutil
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from tdapp.director.core import actors
from tdapp.director.core.desk import Desk
from tdapp.director.opening.desks import open_desk
from tdapp.director.opening.wiring import WIRING
from tdapp.engine.errors import FileTrouble, Refusal
from tdapp.engine.words import count
from tdapp.models import backups
from tdapp.models.backups import BY_HAND, ON_LEAVING, folder_of, second_folder, set_second_folder
from tdapp.models.eventfile import EventFile, replacement
from tdapp.models.lock import WriterLock
from tdapp.models.troubles import is_writable, read_only
from tdapp.paths import sqlite_uri

__all__ = [
    "BY_HAND",
    "ON_LEAVING",
    "BackupRow",
    "Contents",
    "contents",
    "folder_of",
    "list_backups",
    "restore",
    "second_folder",
    "set_second_folder",
]

# Asked of SQLite directly, since opening a hundred files in full would take too long.
_CONTENTS = """SELECT name, (SELECT count(*) FROM player), (SELECT count(*) FROM round WHERE published),
    (SELECT count(DISTINCT match_id) FROM game WHERE ending IS NOT NULL),
    (SELECT text FROM log ORDER BY id DESC LIMIT 1) FROM event"""


@dataclass(frozen=True)
class Contents:
    """Over all the event's tournaments and stages."""

    name: str
    players: int
    rounds: int
    results: int
    last_change: str

    def __str__(self) -> str:
        rounds = f", {count(self.rounds, 'round')}" if self.rounds else ""
        return f"{count(self.players, 'player')}{rounds} and {count(self.results, 'result')}"


@dataclass(frozen=True)
class BackupRow:
    number: int
    """The newest is 1."""
    made: datetime.datetime
    occasion: str
    path: Path
    in_second_folder: bool
    holds: Contents | None
    """None if it cannot be read."""


def contents(path: Path) -> Contents | None:
    try:
        with closing(sqlite3.connect(sqlite_uri(path.resolve(), "ro"), uri=True, timeout=1)) as file:
            name, players, rounds, results, last_change = file.execute(_CONTENTS).fetchone()
    except (sqlite3.Error, OSError, TypeError):
        return None
    return Contents(str(name), players, rounds, results, str(last_change or ""))


def list_backups(event: Path) -> list[BackupRow]:
    """The newest first, from both folders. The event itself may be damaged or gone."""
    folders = backups.folders_of(event.resolve())
    found = sorted((backup for folder in folders for backup in backups.found_in(folder)), reverse=True)
    return [
        BackupRow(number, each.made, each.occasion, each.path, each.path.parent != folders[0], contents(each.path))
        for number, each in enumerate(found, 1)
    ]


def restore(event: Path, backup: Path) -> Desk:
    """The event, which must not be open, becomes what the backup holds. What it held is first kept as a backup."""
    event = event.resolve()
    if backup.resolve() == event or backups.is_backup(event):
        raise Refusal(f"{event.name} is the backup. Name the event first, and then the backup to restore.")
    with closing(EventFile(backup, write=False)) as source, WriterLock(event):
        kept = _keep(event) if event.exists() else ""
        with replacement(event, source) as file, (draft := Desk(file, WIRING)).logged() as work:
            work.label = f'Restore the backup "{backup.stem}".{kept}'
    desk = open_desk(event)
    desk.last_change = draft.last_change
    return desk


def _keep(event: Path) -> str:
    if not is_writable(event):
        raise read_only(event)
    try:
        # This also undoes a write that a crash cut short, so that the bytes are the whole event.
        with open_desk(event, write=False) as desk, desk.reading() as session:
            actors.refuse_if_read_only(session)
    except FileTrouble:
        if event.suffix.lower() != ".tdapp":
            raise
    with backups.new_backup(folder_of(event), backups.next_serial(event), backups.BEFORE_RESTORE) as draft:
        shutil.copyfile(event, draft)
    return f' What the event held is kept as the backup "{backups.BEFORE_RESTORE}".'
