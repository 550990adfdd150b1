"""What went wrong with an event file, in the director's words."""

import errno
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy.exc

from tdapp.engine.errors import CannotWrite, Damaged, FileTrouble

_LEAST_ROOM = 64 << 10


def damaged(path: Path) -> Damaged:
    return Damaged(f'{path.name} is damaged, and has been left as it is. Restore a backup from "{path.stem} backups".')


def read_only(path: Path) -> CannotWrite:
    return CannotWrite(f"{path.name} or its folder is read-only. Work on a copy in a folder that you can write to.")


def gone(path: Path) -> CannotWrite:
    return CannotWrite(f"{path} is gone: it was moved or replaced, or its drive was removed.")


def full(path: Path) -> CannotWrite:
    return CannotWrite(f"The disk that holds {path.name} is full. Make room on it, or work on a copy elsewhere.")


def unwritable(path: Path, error: OSError) -> CannotWrite:
    if error.errno == errno.ENOSPC:
        return full(path)
    return read_only(path) if isinstance(error, PermissionError) or error.errno == errno.EROFS else _failed(path, error)


def is_full(folder: Path) -> bool:
    try:
        return shutil.disk_usage(folder).free < _LEAST_ROOM
    except OSError:
        return False


def is_writable(path: Path) -> bool:
    # The administrator may write anywhere, but a file marked read-only was marked for a reason.
    return os.access(path, os.W_OK) and (bool(path.stat().st_mode & 0o222) or (os.name == "nt" and path.is_dir()))


def refuse_unless_writable(path: Path) -> None:
    """SQLite would go on writing through a file that it opened while it could."""
    try:
        path.stat()
        if not (is_writable(path) and is_writable(path.parent)):
            raise read_only(path)
    except OSError:
        raise gone(path) from None


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn SQLite's errors about the file or the disk into refusals. Other errors are faults, and pass."""
    try:
        yield
    except (sqlite3.Error, sqlalchemy.exc.DBAPIError) as error:
        cause = error.orig if isinstance(error, sqlalchemy.exc.DBAPIError) else error
        if (trouble := _trouble(path, getattr(cause, "sqlite_errorcode", 0))) is None:
            raise
        raise trouble from error


def _trouble(path: Path, extended_code: int) -> FileTrouble | None:
    code = extended_code & 0xFF
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return damaged(path)
    if code == sqlite3.SQLITE_BUSY:
        return FileTrouble(f"Another program is using {path.name}. Close it there and try again.")
    if code == sqlite3.SQLITE_FULL:
        return full(path)
    if code not in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR):
        return None
    if extended_code == sqlite3.SQLITE_READONLY_DBMOVED or not os.path.lexists(path):
        return gone(path)
    if is_full(path.parent):
        return full(path)
    if code == sqlite3.SQLITE_IOERR:
        return CannotWrite(f"The drive that holds {path.name} is full or failing, or was removed for a moment.")
    return read_only(path)


def _failed(path: Path, error: OSError) -> CannotWrite:
    return CannotWrite(f"{path} cannot be written: {error.strerror}.")
