"""Notice that another program has put other content into an open event file, as a copy over it does."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from tdapp.paths import sqlite_uri

# SQLite's count of writes, and of pages.
_COUNTERS = slice(24, 32)
_LAST_LINE = "SELECT id, at, text FROM log ORDER BY id DESC LIMIT 1"


class Fingerprint:
    """The file as its writer last left it."""

    def __init__(self, path: Path, raw: sqlite3.Connection) -> None:
        self._path = path
        self._counters, self._times = self._look()
        self._last_line = raw.execute(_LAST_LINE).fetchall()

    def still_fits(self) -> bool:
        try:
            counters, times = self._look()
            if counters == self._counters and times == self._times:
                return True
            # A backup program may only have touched it, and a copy that went its own way may have as many writes.
            # The open connection would answer from its cache. A new one also rolls back a write that failed.
            with closing(sqlite3.connect(sqlite_uri(self._path, "rw"), uri=True, timeout=10)) as fresh:
                last_line = fresh.execute(_LAST_LINE).fetchall()
            counters, times = self._look()
        except (OSError, sqlite3.Error):
            return False
        if (counters, last_line) != (self._counters, self._last_line):
            return False
        self._times = times
        return True

    def _look(self) -> tuple[bytes, tuple[int, ...]]:
        with self._path.open("rb") as file:
            status = os.fstat(file.fileno())
            return file.read(_COUNTERS.stop)[_COUNTERS], (status.st_ino, status.st_mtime_ns, status.st_ctime_ns)
