"""A connection to an event file, set up so that a commit survives a power cut."""

import sqlite3
from pathlib import Path

import sqlalchemy as sa

APPLICATION_ID = int.from_bytes(b"tdap")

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
    raw = sqlite3.connect(
        f"{path.as_uri()}?mode=rw", uri=True, timeout=10, isolation_level=None, check_same_thread=False
    )
    try:
        for pragma in _PRAGMAS:
            raw.execute(f"PRAGMA {pragma}")
    except sqlite3.Error:
        raw.close()
        raise
    return raw


def engine_over(raw: sqlite3.Connection) -> sa.Engine:
    return sa.create_engine("sqlite://", creator=lambda: raw, poolclass=sa.StaticPool)
