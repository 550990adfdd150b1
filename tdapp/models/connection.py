"""A connection to an event file, set up so that a commit survives a power cut."""

import sqlite3
from functools import cache
from pathlib import Path
from typing import cast

import sqlalchemy as sa
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.util import LRUCache

from tdapp.paths import sqlite_uri

APPLICATION_ID = int.from_bytes(b"tdap")
_MOST_STATEMENTS = 1500

_PRAGMAS = (
    # With a write-ahead log, a copy of the open file would miss the latest results.
    "journal_mode = DELETE",
    "synchronous = EXTRA",
    "fullfsync = ON",
    "foreign_keys = ON",
    "temp_store = MEMORY",
)


def connect(path: Path) -> sqlite3.Connection:
    """A missing file is an error, never a new empty database. Transactions are begun explicitly."""
    # The window hands the connection to a worker thread for a long import, and waits meanwhile.
    raw = sqlite3.connect(sqlite_uri(path, "rw"), uri=True, timeout=10, isolation_level=None, check_same_thread=False)
    try:
        for pragma in _PRAGMAS:
            raw.execute(f"PRAGMA {pragma}")
    except sqlite3.Error:
        raw.close()
        raise
    return raw


def engine_over(raw: sqlite3.Connection) -> sa.Engine:
    """All engines share their compiled statements. Otherwise each file that is opened would compile them again."""
    first = _first_engine()
    pool = sa.StaticPool(lambda: cast(DBAPIConnection, raw), dialect=first.dialect)
    return sa.Engine(pool, first.dialect, first.url, execution_options=first.get_execution_options())


@cache
def _first_engine() -> sa.Engine:
    """Compiled statements belong to one instance of a dialect, which learns about SQLite at its first connection."""
    options = {"compiled_cache": LRUCache[object, object](_MOST_STATEMENTS)}
    engine = sa.create_engine("sqlite://", poolclass=sa.NullPool, execution_options=options)
    engine.connect().close()
    return engine
