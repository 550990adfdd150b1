"""What went wrong with an event file, in the director's words."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy.exc

from tdapp.engine.errors import CannotWrite, FileTrouble


def damaged(path: Path) -> FileTrouble:
    return FileTrouble(
        f'{path.name} is damaged, and has been left as it is. Open the latest backup in "{path.stem} backups".'
    )


def read_only(path: Path) -> CannotWrite:
    return CannotWrite(f"{path.name} or its folder is read-only. Work on a copy in a folder that you can write to.")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn SQLite's errors about the file or the disk into refusals. Other errors are faults, and pass."""
    try:
        yield
    except (sqlite3.Error, sqlalchemy.exc.DBAPIError) as error:
        cause = error.orig if isinstance(error, sqlalchemy.exc.DBAPIError) else error
        code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise damaged(path) from error
        if code == sqlite3.SQLITE_BUSY:
            raise FileTrouble(f"Another program is using {path.name}. Close it there and try again.") from error
        if code == sqlite3.SQLITE_FULL:
            raise CannotWrite(f"The disk that holds {path.name} is full. The last change was not made.") from error
        if code not in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR):
            raise
        if not path.exists():
            raise CannotWrite(f"{path} is gone: it was moved, or its drive was removed.") from error
        if code == sqlite3.SQLITE_IOERR:
            raise CannotWrite(f"The drive that holds {path.name} is failing, or is full.") from error
        raise read_only(path) from error
