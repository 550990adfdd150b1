"""The one path that every change takes: one transaction, one log line, one undo step, one signal."""

import datetime
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self, TypeVar, cast

from sqlalchemy.orm import Session

from tdapp.director.core import actors
from tdapp.director.guards import enforcement
from tdapp.engine.errors import CannotWrite, Damaged, FileTrouble, Objection, Refusal
from tdapp.models import backups, journal
from tdapp.models.eventfile import EventFile, new_event_file

T = TypeVar("T")
Row = TypeVar("Row")


@dataclass(frozen=True)
class Change:
    """What a command did."""

    label: str
    warnings: tuple[str, ...] = ()
    only_results_of: tuple[int, ...] = ()
    """If set, nothing changed but the results of these matches, so a view need not reload."""
    is_replay: bool = False
    """An undo, a redo, or something else that is not itself an undo step."""
    overtaken_stage: int | None = None
    """A stage that has begun, and whose entrants or seeds this change would alter."""


@dataclass
class Work:
    """A command in progress."""

    session: Session
    label: str = ""
    warnings: list[str] = field(default_factory=list)
    only_results_of: tuple[int, ...] = ()
    finished_in: set[int] = field(default_factory=set)
    """The stages in which a match has just ended."""
    overtaken_stage: int | None = None
    backup: str = ""
    """The occasion for a backup, if one is to follow."""
    decisions: list[str] = field(default_factory=list)
    """What the director chose when asked. It goes into the log."""
    effects: list[str] = field(default_factory=list)
    """What followed by itself. So does this."""
    at: datetime.datetime = field(default_factory=lambda: now())

    def get(self, table: type[Row], row_id: int) -> Row:
        # SQLite takes no number beyond 64 bits.
        row = self.session.get(table, row_id) if abs(row_id) < 2**63 else None
        if row is None:
            raise Refusal(f"There is no {table.__name__.lower()} {row_id}.")
        return row

    def object(self, objections: list[str], *, override: bool) -> None:
        """Rules warn and the director decides."""
        if objections and not override:
            raise Objection("\n".join(objections))
        self.decisions += (f"Overridden: {objection}" for objection in objections)


class Desk:
    """An open event. Commands and queries are functions that take it as their first argument."""

    def __init__(self, file: EventFile) -> None:
        self._file = file
        self._session: Session | None = None
        self._work: Work | None = None
        self._remembered: dict[Hashable, Any] = {}
        self._remembered_version = (-1, -1)
        self.listeners: list[Callable[[Change], None]] = []
        self.before_closing: list[Callable[[], object]] = []
        """What still has to write, such as the referee of games that are on."""
        self.on_trouble: Callable[[FileTrouble], object] = lambda _: None
        """Hears that the file has failed, whoever then catches the refusal."""
        self.last_change = Change("")
        self.backup_problems: list[str] = []
        """Of the last backup."""
        self.has_more_than_backed_up = False

    @classmethod
    def open(cls, path: Path, *, write: bool = True) -> Self:
        return cls(EventFile(path, write=write))

    @classmethod
    def create(cls, path: Path, fill: Callable[["Desk"], object]) -> Self:
        """If ``fill`` fails there is no file. What it does is the starting point, and cannot be undone."""
        with new_event_file(path) as file:
            draft = cls(file)
            with draft.command():
                fill(draft)
            with file.transaction(write=True) as session:
                journal.forget_steps(session)
                session.commit()
        desk = cls.open(path)
        desk.last_change = draft.last_change
        return desk

    def close(self) -> None:
        try:
            while self.before_closing:
                self.before_closing.pop()()
        finally:
            self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    @property
    def path(self) -> Path:
        return self._file.path

    @property
    def is_writable(self) -> bool:
        return self._file.writable

    @property
    def has_lost_its_file(self) -> bool:
        """The file is gone, or holds something else than what was confirmed."""
        return self._file.is_replaced()

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """One consistent view of the file. Inside a command it includes that command's changes so far."""
        if self._session is not None:
            self._session.flush()
            yield self._session
            return
        with self._transaction(write=False) as session:
            yield session

    def remember(self, key: Hashable, load: Callable[[Session], T]) -> T:
        """What ``load`` gives, kept until the file next changes."""
        # The window asks dozens of times after each result, and a transaction for each would be felt.
        if self._session is None and key in self._remembered and self._remembered_version == self._file.version:
            return cast(T, self._remembered[key])
        with self.reading() as session:
            if self._remembered_version != self._file.version:
                self._remembered, self._remembered_version = {}, self._file.version
            if key not in self._remembered:
                self._remembered[key] = load(session)
            return cast(T, self._remembered[key])

    @contextmanager
    def command(self, label: str = "") -> Iterator[Work]:
        """All or nothing. A command that is called from another becomes part of it, under the outer label.

        Locks and entry rules are applied here, to whatever it changed, so no command has to remember them.
        """
        if self._work is not None:
            outer, outer_label = self._work, self._work.label
            outer.label = label
            yield outer
            outer.label, outer.only_results_of = outer_label or outer.label, ()
            return
        with self._transaction(write=True) as session:
            step = journal.start_step(session)
            self._work = work = Work(session, label)
            yield work
            if not (tables := journal.changed_tables(session, step)):
                self.last_change = Change("", tuple(work.warnings))
                return
            enforcement.enforce(work, step, tables)
            enforcement.follow(work, step, self._keep_up(work, step, tables))
            journal.finish_step(session, step, work.label)
            text = " ".join([work.label, *(f"({text})" for text in work.decisions)])
            self._commit(session, text, journal.players_concerned(session, step), work.effects)
        if work.backup or self._file.backup_is_due:
            work.warnings += self.back_up(work.backup or backups.TIMED)
        self._announce(Change(work.label, tuple(work.warnings), work.only_results_of, False, work.overtaken_stage))

    @contextmanager
    def logged(self) -> Iterator[Work]:
        """A change to tables outside the journal: a log line and a signal, but no undo step. Needs a label to count."""
        with self._transaction(write=True) as session:
            work = Work(session)
            yield work
            if not work.label:
                self.last_change = Change("")
                return
            self._commit(session, work.label)
        self._announce(Change(work.label, tuple(work.warnings), is_replay=True))

    @contextmanager
    def recording(self) -> Iterator[Session]:
        """A write to tables outside the journal that is too frequent for the log or a signal, such as a game's step."""
        with self._transaction(write=True) as session:
            still_true = self._remembered if self._remembered_version == self._file.version else {}
            yield session
            session.commit()
            version = self._file.version
        # Nothing that is remembered comes from those tables, and reading a stage again at every step would be slow.
        self._remembered, self._remembered_version = still_true, version

    def undo(self) -> None:
        self._replay("Undo", undone=False)

    def redo(self) -> None:
        self._replay("Redo", undone=True)

    def undo_and_redo_labels(self) -> tuple[str, str]:
        """Empty where there is nothing to undo, or to redo."""
        with self.reading() as session:
            undo, redo = (journal.next_step(session, undone=undone) for undone in (False, True))
            return undo.label if undo else "", redo.label if redo else ""

    def save_copy(self, target: Path) -> None:
        self._file.copy_to(target)

    def keep_spare(self) -> None:
        """From now on a copy can be saved even if the drive is pulled out. It takes the file's size in memory."""
        self._file.keep_spare()

    def move_to(self, target: Path) -> None:
        """Go on in a copy. The old file stays as it is."""
        self.save_copy(target)
        old, self._file, self._remembered = self._file, EventFile(target, write=True), {}
        old.close()
        self.keep_spare()
        with self.logged() as work:
            work.label = f"Go on in {target.name}, saved from {old.path.name}"

    def back_up(self, occasion: str) -> list[str]:
        """Returns what went wrong."""
        self.backup_problems = self._file.back_up(occasion)
        self.has_more_than_backed_up = bool(self.backup_problems)
        return self.backup_problems

    def last_backup(self) -> datetime.datetime | None:
        return backups.last_backup(self.path)

    @contextmanager
    def _transaction(self, *, write: bool) -> Iterator[Session]:
        if write and not self._file.writable:
            raise Refusal(f"{self.path.name} was opened only to be read.")
        try:
            with self._file.transaction(write=write) as self._session:
                yield self._session
        except (CannotWrite, Damaged) as trouble:
            self._file.has_failed = True
            self.on_trouble(trouble)
            raise
        finally:
            self._session = self._work = None
            if write:
                # A rollback leaves the file's version as it was when the lost changes were read.
                self._remembered = {}

    def _keep_up(self, work: Work, step: journal.Step, tables: set[str]) -> set[str]:
        """What follows by itself is made of commands, so it is imported here. Returns the tables changed by now."""
        from tdapp.director.rounds import auto_advance
        from tdapp.director.seasons import keeping_in_step as seasons

        before = self._file.version
        seasons.follow(self, work, step, tables)
        auto_advance.keep_up(self, work)
        work.session.flush()
        return tables if self._file.version == before else journal.changed_tables(work.session, step)

    def _replay(self, verb: str, *, undone: bool) -> None:
        with self._transaction(write=True) as session:
            actors.refuse_if_read_only(session)
            step = journal.next_step(session, undone=undone)
            if step is None:
                raise Refusal(f"There is nothing to {verb.lower()}.")
            journal.replay(session, step)
            self._commit(session, label := f"{verb}: {step.label}", journal.players_concerned(session, step))
        self._announce(Change(label, is_replay=True))

    def _commit(self, session: Session, text: str, players: Sequence[int] = (), effects: Sequence[str] = ()) -> None:
        who, role = actors.at_keyboard(session)
        session.add(
            journal.LogLine(at=now(), text=text, who=who, role=role, players=list(players), effects=" ".join(effects))
        )
        session.commit()
        self.has_more_than_backed_up = True

    def _announce(self, change: Change) -> None:
        self.last_change = replace(change, warnings=tuple(dict.fromkeys(change.warnings)))
        for listener in self.listeners:
            listener(self.last_change)


def now() -> datetime.datetime:
    return datetime.datetime.now().replace(microsecond=0)
