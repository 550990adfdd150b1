"""Open or create an event file. A file that cannot be used is left exactly as it was."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from sqlalchemy.orm import Session

from tdapp.engine.errors import FileTrouble
from tdapp.models import backups, journal, schema
from tdapp.models.connection import APPLICATION_ID, connect, engine_over
from tdapp.models.lock import WriterLock
from tdapp.models.troubles import damaged, explained, read_only

_SQLITE = b"SQLite format 3\0"


class EventFile:
    """Opened to write, it holds the lock until it is closed. Opened to read, it works beside a writer."""

    def __init__(self, path: Path, *, write: bool) -> None:
        self.path = path = path.resolve()
        self.writable = write
        _check_header(path)
        if write and not (_is_writable(path) and _is_writable(path.parent)):
            raise read_only(path)
        with ExitStack() as opened, explained(path):
            if write:
                opened.callback(WriterLock(path).release)
            self._raw = connect(path)
            opened.callback(self._raw.close)
            if self._raw.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise damaged(path)
            self._bring_up_to_date(opened)
            for statement in journal.recording_statements() if write else ["PRAGMA query_only = ON"]:
                self._raw.execute(statement)
            self._engine = engine_over(self._raw)
            self._opened = opened.pop_all()

    def close(self) -> None:
        self._opened.close()

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[Session]:
        """Rolls back unless the caller commits."""
        with explained(self.path), Session(self._engine, expire_on_commit=False) as session:
            session.connection().exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
            yield session

    @property
    def version(self) -> tuple[int, int]:
        """Differs after any write, by this connection or another."""
        with explained(self.path):
            return self._raw.total_changes, self._raw.execute("PRAGMA data_version").fetchone()[0]

    def back_up(self, occasion: str) -> Path:
        return backups.back_up(self._raw, self.path, occasion)

    def copy_to(self, target: Path) -> None:
        if target.resolve() == self.path:
            raise FileTrouble("A copy needs another name or another folder than the event itself.")
        with ExitStack() as held:
            if target.exists():
                held.callback(WriterLock(target.resolve()).release)
            backups.copy_to(self._raw, target)

    def _bring_up_to_date(self, opened: ExitStack) -> None:
        tables = {name for (name,) in self._raw.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        found = (
            self._raw.execute("SELECT version_num FROM alembic_version").fetchall()
            if "alembic_version" in tables
            else []
        )
        if len(found) != 1:
            raise damaged(self.path)
        if found[0][0] == schema.HEAD:
            if not tables >= schema.METADATA.tables.keys():
                raise damaged(self.path)
            return
        from tdapp.models import migrate

        if found[0][0] not in migrate.known_revisions():
            raise FileTrouble(f"{self.path.name} was saved by a newer version of tdapp. Update tdapp to open it.")
        if self.writable:
            self.back_up("before upgrade")
        else:
            # A reader has no lock, so it upgrades a copy in memory.
            copy = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
            opened.callback(copy.close)
            self._raw.backup(copy)
            self._raw = copy
        migrate.upgrade(self._raw)


@contextmanager
def new_event_file(path: Path) -> Iterator[EventFile]:
    """An empty file to fill. It gets its name only when the block ends well, so none is ever half made."""
    from tdapp.models import migrate

    path = path.resolve()
    if not path.parent.is_dir():
        raise FileTrouble(f"There is no folder {path.parent}.")
    if not _is_writable(path.parent):
        raise FileTrouble(f"The folder {path.parent} is read-only. Choose another.")
    partial = path.with_name(f".{path.name}.partial")
    with ExitStack() as held, explained(path):
        if os.path.lexists(path):
            raise FileTrouble(f"{path} already exists. Choose another name, or open it.")
        held.callback(WriterLock(path).release)
        try:
            partial.write_bytes(b"")
        except OSError as error:
            raise FileTrouble(f"{path} cannot be made: {error.strerror}.") from error
        held.callback(partial.unlink, missing_ok=True)
        with ExitStack() as filling:
            raw = connect(partial)
            filling.callback(raw.close)
            raw.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            migrate.upgrade(raw)
            file = EventFile(partial, write=True)
            filling.callback(file.close)
            yield file
        # A journal left by a deleted file of the same name would be rolled back into this one.
        path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
        partial.replace(path)


def _is_writable(path: Path) -> bool:
    # The administrator may write anywhere, but a file marked read-only was marked for a reason.
    return os.access(path, os.W_OK) and (bool(path.stat().st_mode & 0o222) or (os.name == "nt" and path.is_dir()))


def _check_header(path: Path) -> None:
    try:
        with path.open("rb") as file:
            header = file.read(100)
    except FileNotFoundError:
        raise FileTrouble(f"There is no event file {path}.") from None
    except OSError as error:
        raise FileTrouble(f"{path} cannot be read: {error.strerror}.") from None
    is_ours = header[68:72] == APPLICATION_ID.to_bytes(4)
    if header.startswith(_SQLITE) != is_ours and (is_ours or len(header) < 100):
        raise damaged(path)
    if not is_ours:
        raise FileTrouble(f"{path.name} is {'empty, so it is ' * (not header)}not a tdapp event file.")
