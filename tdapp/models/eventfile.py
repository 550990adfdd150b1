"""Open or create an event file. A file that cannot be used is left exactly as it was."""

import datetime
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy.orm import Session

from tdapp.engine.errors import CannotWrite, Damaged, FileTrouble
from tdapp.models import backups, copies, journal, schema
from tdapp.models.connection import APPLICATION_ID, connect, engine_over
from tdapp.models.fingerprint import Fingerprint
from tdapp.models.lock import WriterLock
from tdapp.models.spare import Spare
from tdapp.models.troubles import damaged, explained, gone, is_writable, refuse_unless_writable

_SQLITE = b"SQLite format 3\0"


class _Session(Session):
    committed: Callable[[], None]

    def commit(self) -> None:
        super().commit()
        self.committed()


class EventFile:
    """Opened to write, it holds the lock until it is closed. Opened to read, it works beside a writer."""

    def __init__(self, path: Path, *, write: bool, is_draft: bool = False) -> None:
        """A draft is covered by the lock of the file that it will become, and has no backups."""
        self.path = path = path.resolve()
        self.writable, self._is_draft = write, is_draft
        self.has_failed = False
        self._spare: Spare | None = None
        self._fingerprint: Fingerprint | None = None
        self._checked_version: int | None = None
        self._backed_up: datetime.datetime | None = None
        _check_header(path)
        if write:
            refuse_unless_writable(path)
        if write and backups.is_backup(path):
            raise CannotWrite(f"{path.name} is a backup, which stays as it is. Restore it, or work on a copy.")
        with ExitStack() as opened, explained(path):
            if write and not is_draft:
                opened.enter_context(WriterLock(path))
            self._raw = connect(path)
            opened.callback(self._raw.close)
            if self._raw.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise damaged(path)
            self._bring_up_to_date(opened)
            if write and not is_draft:
                self._clear_up()
            for statement in journal.recording_statements() if write else ["PRAGMA query_only = ON"]:
                self._raw.execute(statement)
            self._engine = engine_over(self._raw)
            if write and not is_draft:
                self._fingerprint = Fingerprint(path, self._raw)
            self._opened = opened.pop_all()

    def close(self) -> None:
        self._opened.close()

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[Session]:
        """Rolls back unless the caller commits. With the drive gone, the spare is read, so the event stays on show."""
        if write:
            refuse_unless_writable(self.path)
            if self.is_replaced():
                raise gone(self.path)
        engine = self._spare.engine if self._spare and not write and self._data_version() is None else self._engine
        with explained(self.path), _Session(engine, expire_on_commit=False) as session:
            session.committed = self._committed
            session.connection().exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
            yield session

    @property
    def version(self) -> tuple[int, int]:
        """Differs after any write, by this connection or another."""
        return self._raw.total_changes, self._data_version() or 0

    @property
    def rows_written(self) -> int:
        """By this connection since it was opened, committed or not."""
        return self._raw.total_changes

    def back_up(self, occasion: str) -> list[str]:
        """Returns what went wrong. One that fails is not tried again before the next is due."""
        self._backed_up = backups.now()
        source = self._spare.copy if self._spare and self.is_replaced() else self._raw
        return [] if self._is_draft else backups.back_up(source, self.path, occasion)

    @property
    def backup_is_due(self) -> bool:
        if self._backed_up is None:
            self._backed_up = backups.last_backup(self.path) or self._begun()
        return abs(backups.now() - self._backed_up) >= backups.EVERY

    def keep_spare(self) -> None:
        if self._spare is None:
            with explained(self.path):
                self._spare = Spare(self._raw, self._engine)
            self._opened.callback(self._spare.copy.close)

    def copy_to(self, target: Path) -> None:
        """Once the file has failed it may be half written, so the copy then comes from the spare, if there is one."""
        if (target := target.resolve()) == self.path:
            raise FileTrouble("A copy needs another name or another folder than the event itself.")
        _check_folder(target)
        with WriterLock(target):
            if self._spare is not None and not self.has_failed and not self.is_replaced():
                with suppress(FileTrouble):
                    return copies.write_copy(self._raw, target)
            return copies.write_copy(self._spare.copy if self._spare else self._raw, target)

    def _committed(self) -> None:
        if self._spare is not None:
            self._spare.committed()
        if self._fingerprint is not None:
            # The change is saved. If the drive goes just now, the next write says so.
            with suppress(OSError, sqlite3.Error):
                self._fingerprint = Fingerprint(self.path, self._raw)

    def is_replaced(self) -> bool:
        return self._fingerprint is not None and not self._fingerprint.still_fits()

    def _data_version(self) -> int | None:
        """None if the file cannot be read or is no longer this event, and the spare can stand in."""
        try:
            with explained(self.path):
                version = int(self._raw.execute("PRAGMA data_version").fetchone()[0])
        except (CannotWrite, Damaged):
            if self._spare is None:
                raise
            return None
        if self._spare is not None and version != self._checked_version and not self._raw.in_transaction:
            if self.is_replaced():
                return None
            self._checked_version = version
        return version

    def _begun(self) -> datetime.datetime:
        with suppress(sqlite3.Error, TypeError, ValueError):
            return datetime.datetime.fromisoformat(*self._raw.execute("SELECT at FROM log ORDER BY id").fetchone())
        return backups.now()

    def _clear_up(self) -> None:
        """After a crash."""
        if copies.journal_of(self.path).exists():
            # SQLite leaves a journal that it had no need to roll back until the next write. This is one.
            with suppress(sqlite3.Error):
                self._raw.executescript("BEGIN IMMEDIATE; PRAGMA user_version = 0")
            self._raw.rollback()
        for folder in (self.path.parent, *backups.folders_of(self.path)):
            copies.sweep(folder)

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
            folder, serial = backups.folder_of(self.path), backups.next_serial(self.path)
            try:
                with backups.new_backup(folder, serial, backups.BEFORE_UPGRADE) as draft:
                    copies.fill(draft, self._raw)
            except FileTrouble as trouble:
                raise CannotWrite(f"{self.path.name} needs a backup before it is upgraded. {trouble}") from trouble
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

    _check_folder(path := path.resolve())
    _refuse_if_taken(path)
    with WriterLock(path):
        _refuse_if_taken(path)
        with copies.drafted(path) as draft, explained(draft):
            with closing(connect(draft)) as raw:
                raw.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                migrate.upgrade(raw)
            with closing(EventFile(draft, write=True, is_draft=True)) as file:
                yield file


@contextmanager
def replacement(path: Path, source: EventFile) -> Iterator[EventFile]:
    """A copy of ``source`` that takes the place of ``path`` when the block ends well. The caller holds the lock."""
    with copies.drafted(path) as draft:
        copies.fill(draft, source._raw)
        with closing(EventFile(draft, write=True, is_draft=True)) as file:
            yield file


def _check_folder(path: Path) -> None:
    if not os.path.isdir(path.parent):  # noqa: PTH112 (Path's raises for a name that is too long)
        raise FileTrouble(f"There is no folder {path.parent}.")
    if not is_writable(path.parent):
        raise FileTrouble(f"The folder {path.parent} is read-only. Choose another.")


def _refuse_if_taken(path: Path) -> None:
    if os.path.lexists(path):
        raise FileTrouble(f"{path} already exists. Choose another name, or open it.")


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
        raise FileTrouble(f"{path.name} is {'empty, so it is ' if not header else ''}not a tdapp event file.")
