"""Event files for tests that are not about the file itself."""

import sqlite3
from functools import cache

from tdapp.models import connection, migrate

_upgrade = migrate.upgrade


def make_quick(monkeypatch):
    """A new file gets a copy of the tables that the migrations made once, and no commit waits for the disk."""
    monkeypatch.setattr(migrate, "upgrade", _copy_or_upgrade)
    monkeypatch.setattr(connection, "_PRAGMAS", (*connection._PRAGMAS, "synchronous = OFF"))


def _copy_or_upgrade(raw):
    if raw.execute("SELECT 1 FROM sqlite_master").fetchone():
        _upgrade(raw)
    else:
        _migrated().backup(raw)


@cache
def _migrated():
    raw = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    raw.execute(f"PRAGMA application_id = {connection.APPLICATION_ID}")
    _upgrade(raw)
    return raw
