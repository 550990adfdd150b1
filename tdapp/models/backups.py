"""An event's backups: where they go, what they are called, and which are kept."""

import datetime
import os
import re
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from tdapp import paths
from tdapp.engine.errors import FileTrouble, Refusal
from tdapp.models import copies
from tdapp.models.lock import WriterLock
from tdapp.models.troubles import is_writable

EVERY = datetime.timedelta(minutes=10)
TIMED, ON_LEAVING, BY_HAND, BEFORE_UPGRADE, BEFORE_RESTORE = (
    "automatic",
    "on leaving",
    "by hand",
    "before upgrade",
    "before restore",
)
_ROUTINE, _FOR_GOOD = (TIMED, ON_LEAVING), (BY_HAND, BEFORE_UPGRADE, BEFORE_RESTORE)
_MOST_ROUTINE, _MOST_OTHERS, _MOST_DAYS = 12, 30, 14
_STAMP = "%Y-%m-%d %H.%M.%S"
_NAME = re.compile(r"(?:(\d{4,9}) )?(\d{4}-\d\d-\d\d \d\d\.\d\d\.\d\d) (.+?)(?: \(\d+\))?\.tdapp")


@dataclass(frozen=True, order=True)
class Backup:
    serial: int
    """Counts an event's backups, so that their order does not depend on the clock. 0 if the name has none."""
    made: datetime.datetime
    written: int
    """Orders those of one second."""
    occasion: str
    path: Path


def folder_of(event: Path) -> Path:
    return event.with_name(f"{event.stem} backups")


def second_folder() -> Path | None:
    """It is kept on this computer and not in the event, since a path means nothing on another."""
    try:
        text = os.fsdecode(_second_folder_note().read_bytes())
    except OSError:
        return None
    return Path(text) if text else None


def set_second_folder(folder: Path | None) -> None:
    if folder is not None and not (folder.is_dir() and is_writable(folder)):
        raise Refusal(f"{folder} is not a folder that you can write to.")
    note = _second_folder_note()
    try:
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_bytes(os.fsencode(folder.resolve()) if folder else b"")
    except OSError as error:
        raise Refusal(f"{note} cannot be written: {error.strerror}.") from error


def folders_of(event: Path) -> list[Path]:
    """Events of one name from several folders can share the second folder, so there each also has a number."""
    second, number = second_folder(), zlib.crc32(os.fsencode(event.parent))
    return [folder_of(event), *([second / f"{event.stem} {number:08x} backups"] if second else [])]


def is_backup(path: Path) -> bool:
    return path.parent.name.endswith(" backups") and bool(_NAME.fullmatch(path.name))


def found_in(folder: Path) -> list[Backup]:
    """The newest first. A file under any other name is somebody's own, and is never touched."""
    found = []
    with suppress(OSError):
        for path in folder.iterdir():
            if name := _NAME.fullmatch(path.name):
                with suppress(OSError, ValueError):
                    made = datetime.datetime.strptime(name[2], _STAMP)
                    found.append(Backup(int(name[1] or 0), made, path.stat().st_mtime_ns, name[3], path))
    return sorted(found, reverse=True)


def last_backup(event: Path) -> datetime.datetime | None:
    return next((backup.made for backup in found_in(folder_of(event))), None)


def back_up(source: sqlite3.Connection, event: Path, occasion: str) -> list[str]:
    """Write to each folder that takes it. Returns what went wrong."""
    problems, serial = [], next_serial(event)
    for folder in folders_of(event):
        try:
            with new_backup(folder, serial, occasion) as draft:
                copies.fill(draft, source)
        except FileTrouble as trouble:
            where = "" if folder == folder_of(event) else " in the second folder"
            problems.append(f"The event is saved, but no backup was made{where}. {trouble}")
    return problems


def next_serial(event: Path) -> int:
    return 1 + max((backup.serial for folder in folders_of(event) for backup in found_in(folder)), default=0)


@contextmanager
def new_backup(folder: Path, serial: int, occasion: str) -> Iterator[Path]:
    """An empty file to fill. Old backups go only once it is whole."""
    try:
        folder.mkdir(exist_ok=True)
    except FileNotFoundError:
        raise FileTrouble(f"{folder.parent} is gone: it was moved, or its drive was removed.") from None
    except OSError as error:
        raise FileTrouble(f"The folder {folder} cannot be made: {error.strerror}.") from error
    copies.sweep(folder)
    target = folder / f"{serial:04} {now():{_STAMP}} {occasion}.tdapp"
    with WriterLock(target), copies.drafted(target) as draft:
        yield draft
    for backup in _surplus(found_in(folder)):
        with suppress(OSError):
            backup.path.unlink()


def now() -> datetime.datetime:
    return datetime.datetime.now().replace(microsecond=0)


def _surplus(newest_first: Sequence[Backup]) -> set[Backup]:
    rolling = [backup for backup in newest_first if backup.occasion not in _FOR_GOOD]
    last_of_day = {backup.made.date(): backup for backup in reversed(rolling)}
    last_of_month = {day.replace(day=1): backup for day, backup in last_of_day.items()}
    return set(rolling).difference(
        [backup for backup in rolling if backup.occasion in _ROUTINE][:_MOST_ROUTINE],
        [backup for backup in rolling if backup.occasion not in _ROUTINE][:_MOST_OTHERS],
        list(last_of_day.values())[-_MOST_DAYS:],
        last_of_month.values(),
    )


def _second_folder_note() -> Path:
    return paths.user_folder() / "second-backup-folder"
