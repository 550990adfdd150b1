"""All that an open event has confirmed, in memory, for when its drive can no longer even be read.

Each committed transaction is run again on a copy, so a change costs the same in any size of event.
"""

import sqlite3
from typing import Any

import sqlalchemy as sa

from tdapp.models import journal
from tdapp.models.connection import engine_over


class Spare:
    def __init__(self, raw: sqlite3.Connection, engine: sa.Engine) -> None:
        self._raw = raw
        self.copy = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        raw.backup(self.copy)
        for statement in ("PRAGMA foreign_keys = ON", "PRAGMA temp_store = MEMORY", *journal.recording_statements()):
            self.copy.execute(statement)
        self.engine = engine_over(self.copy)
        self._transaction: list[tuple[str, Any]] = []
        sa.event.listen(engine, "after_cursor_execute", self._note)

    def committed(self) -> None:
        statements, self._transaction = self._transaction, []
        try:
            for statement, values in statements:
                run = self.copy.executemany if isinstance(values, list) else self.copy.execute
                run(statement, values).fetchall()
            self.copy.commit()
        except sqlite3.Error:
            # The copy has fallen out of step with the file.
            self.copy.rollback()
            self._raw.backup(self.copy)

    def _note(self, _connection: object, cursor: sqlite3.Cursor, statement: str, values: Any, *_: Any) -> None:
        if statement.startswith("BEGIN"):
            self._transaction = []
        is_query = cursor.description is not None and "RETURNING" not in statement
        if not is_query:
            self._transaction.append((statement, values))
