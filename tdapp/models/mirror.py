"""A copy of an event file in memory. However long it is read, it never keeps the writer waiting."""

import sqlite3
from pathlib import Path

from tdapp.models.connection import engine_over
from tdapp.models.eventfile import EventFile
from tdapp.models.troubles import explained


class Mirror(EventFile):
    """A transaction may change the copy. Nothing of that reaches the file."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, write=False)
        self._source, self._copied = self._raw, -1
        self._raw = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        self._opened.callback(self._raw.close)
        self._raw.execute("PRAGMA foreign_keys = ON")
        self._engine = engine_over(self._raw)

    def catch_up(self) -> bool:
        """Copy the file if it has changed since the last time, and say whether it had."""
        with explained(self.path):
            (version,) = self._source.execute("PRAGMA data_version").fetchone()
            if version == self._copied:
                return False
            self._source.backup(self._raw, sleep=0.02)
        self._copied = version
        return True

    @property
    def version(self) -> tuple[int, int]:
        return self._raw.total_changes, self._copied
