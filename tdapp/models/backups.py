"""Whole, consistent copies of an open event file."""

import datetime
import itertools
import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from tdapp.engine.errors import Refusal


def folder_of(event: Path) -> Path:
    return event.with_name(f"{event.stem} backups")


def back_up(source: sqlite3.Connection, event: Path, occasion: str) -> Path:
    folder = folder_of(event)
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise Refusal(f"The folder {folder} cannot be made: {error.strerror}.") from error
    stem = f"{datetime.datetime.now():%Y-%m-%d %H.%M.%S} {occasion}"
    names = (folder / f"{stem}{f' ({n})' if n > 1 else ''}.tdapp" for n in itertools.count(1))
    target = next(name for name in names if not name.exists())
    copy_to(source, target)
    return target


def copy_to(source: sqlite3.Connection, target: Path) -> None:
    """The copy gets its name only when it is complete and on the disk."""
    partial = target.with_name(f".{target.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        with closing(sqlite3.connect(partial)) as copy:
            source.backup(copy)
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        partial.replace(target)
    except (OSError, sqlite3.Error) as error:
        with suppress(OSError):
            partial.unlink()
        cause = error.strerror if isinstance(error, OSError) else "the folder is missing, read-only or full"
        raise Refusal(f"{target} cannot be written: {cause}.") from error


def last_backup(event: Path) -> datetime.datetime | None:
    with suppress(OSError, ValueError):
        return datetime.datetime.fromtimestamp(max(path.stat().st_mtime for path in folder_of(event).glob("*.tdapp")))
    return None
