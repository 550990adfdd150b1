"""The one path that every change takes: one transaction, one log line, one undo step, one signal."""

import datetime
import threading
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self, TypeVar, cast

from sqlalchemy.orm import Session

from tdapp.director.core import actors
from tdapp.director.core.actors import Actor
from tdapp.director.core.work import Change, Work, now
from tdapp.engine.errors import CannotWrite, Damaged, FileTrouble, Objection, Refusal
from tdapp.engine.text import say
from tdapp.models import backups, journal
from tdapp.models.eventfile import EventFile

T = TypeVar("T")


@dataclass(frozen=True)
class Changed:
    """What a command has written so far."""

    step: journal.Step
    tables: set[str]


@dataclass(frozen=True)
class Wiring:
    """What a desk is given of the features, so that it imports none."""

    hooks: tuple[Callable[["Desk", Work, Changed], None], ...]
    """They run in this order at the end of every command, inside its transaction. Any of them may refuse it."""
    kinds: tuple[type[Any], ...]
    """The classes that implement `reading.kinds.StageKind`. A stage gets the first that plays it."""


class Desk:
    """An open event. Commands and queries are functions that take it as their first argument.

    Threads take turns: one that reads or writes waits until another's transaction has ended.
    """

    def __init__(self, file: EventFile, wiring: Wiring) -> None:
        self._file, self.wiring = file, wiring
        self._turn = threading.RLock()
        self._submitter: Actor | None = None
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
        """The last that was made at the desk. Work from elsewhere gets its own from `submit`."""
        self.backup_problems: list[str] = []
        """What went wrong in the last backup."""
        self.has_more_than_backed_up = False

    def close(self) -> None:
        try:
            while self.before_closing:
                self.before_closing.pop()()
        finally:
            with self._turn:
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
        with self._turn:
            return self._file.is_replaced()

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """One consistent view of the file. Inside a command it includes that command's changes so far."""
        with self._turn:
            if self._session is not None:
                self._session.flush()
                yield self._session
                return
            with self._transaction(write=False) as session:
                yield session

    def remember(self, key: Hashable, load: Callable[[Session], T]) -> T:
        """What ``load`` gives, kept until the file next changes."""
        with self._turn:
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
        """All or nothing. A command that is called from another becomes part of it, under the outer label."""
        with self._turn:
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
                self._run_hooks(work, Changed(step, tables))
                actor = self._actor(session)
                journal.finish_step(session, step, work.label, actor.name)
                text = " ".join([work.label, *(f"({text})" for text in work.decisions)])
                self._commit(session, actor, text, journal.players_concerned(session, step), work.effects)
            if work.backup or self._file.backup_is_due:
                work.warnings += self.back_up(work.backup or backups.TIMED)
            self._announce(Change(work.label, tuple(work.warnings), work.only_results_of, False, work.overtaken_stage))

    def turn(self) -> AbstractContextManager[object]:
        """Keeps other threads waiting over several reads and commands."""
        return self._turn

    def submit(self, command: Callable[[], object], actor: Actor) -> Change:
        """Run a command for someone who is not at the desk, from any thread. Once this returns, it is in the file."""
        with self._turn:
            if self._session is not None:
                # It would be acknowledged now, and lost if the command around it were refused.
                raise RuntimeError("Work is submitted between commands, never inside one.")
            at_the_desk, self.last_change, self._submitter = self.last_change, Change(""), actor
            try:
                command()
                return self.last_change
            finally:
                self.last_change, self._submitter = at_the_desk, None

    @contextmanager
    def logged(self) -> Iterator[Work]:
        """A change to tables outside the journal: a log line and a signal, but no undo step. Needs a label to count."""
        with self._turn:
            with self._transaction(write=True) as session:
                work = Work(session)
                yield work
                if not work.label:
                    self.last_change = Change("")
                    return
                self._commit(session, self._actor(session), work.label)
            self._announce(Change(work.label, tuple(work.warnings), is_replay=True))

    @contextmanager
    def recording(self) -> Iterator[Session]:
        """A write to tables outside the journal that is too frequent for the log or a signal, such as a game's step."""
        with self._turn:
            with self._transaction(write=True) as session:
                still_true = self._remembered if self._remembered_version == self._file.version else {}
                yield session
                session.commit()
                version = self._file.version
            # Nothing that is remembered comes from those tables, and reading a stage at every step would be slow.
            self._remembered, self._remembered_version = still_true, version

    def undo(self, *, override: bool = False) -> None:
        """Objects if the last step is someone else's."""
        self._replay(undone=False, override=override)

    def redo(self) -> None:
        self._replay(undone=True, override=True)

    def undo_and_redo_labels(self) -> tuple[str, str]:
        """The labels of the next steps to undo and to redo. Either is empty if there is no such step."""
        with self.reading() as session:
            undo, redo = (journal.next_step(session, undone=undone) for undone in (False, True))
            return undo.label if undo else "", redo.label if redo else ""

    def save_copy(self, target: Path) -> None:
        with self._turn:
            self._file.copy_to(target)

    def keep_spare(self) -> None:
        """From now on a copy can be saved even if the drive is pulled out. It takes the file's size in memory."""
        with self._turn:
            self._file.keep_spare()

    def move_to(self, target: Path) -> None:
        """Go on in a copy. The old file stays as it is."""
        with self._turn:
            self.save_copy(target)
            old, self._file, self._remembered = self._file, EventFile(target, write=True), {}
            old.close()
            self.keep_spare()
        with self.logged() as work:
            work.label = say("Go on in {copy}, saved from {file}", copy=target.name, file=old.path.name)

    def back_up(self, occasion: str) -> list[str]:
        """Make a backup, and return what went wrong."""
        with self._turn:
            self.backup_problems = self._file.back_up(occasion)
        self.has_more_than_backed_up = bool(self.backup_problems)
        return self.backup_problems

    def last_backup(self) -> datetime.datetime | None:
        return backups.last_backup(self.path)

    @contextmanager
    def _transaction(self, *, write: bool) -> Iterator[Session]:
        if write and not self._file.writable:
            raise Refusal(say("{file} was opened only to be read.", file=self.path.name))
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

    def _run_hooks(self, work: Work, changed: Changed) -> None:
        for hook in self.wiring.hooks:
            before = self._file.rows_written
            hook(self, work, changed)
            work.session.flush()
            if self._file.rows_written != before:
                changed = replace(changed, tables=journal.changed_tables(work.session, changed.step))

    def _replay(self, *, undone: bool, override: bool) -> None:
        with self._turn:
            with self._transaction(write=True) as session:
                actors.refuse_if_read_only(session)
                step = journal.next_step(session, undone=undone)
                if step is None:
                    raise Refusal(say("There is nothing to redo.") if undone else say("There is nothing to undo."))
                warnings: list[str] = []
                if not undone and step.actor not in ("", self._actor(session).name):
                    warnings.append(say("This change was made by {who}: {what}", who=step.actor, what=step.label))
                if warnings and not override:
                    raise Objection(warnings[0])
                journal.replay(session, step)
                label = say("Redo: {what}", what=step.label) if undone else say("Undo: {what}", what=step.label)
                logged = " ".join([label, *(f"(Overridden: it was made by {step.actor}.)" for _ in warnings)])
                self._commit(session, self._actor(session), logged, journal.players_concerned(session, step))
            self._announce(Change(label, tuple(warnings), is_replay=True))

    def _actor(self, session: Session) -> Actor:
        return self._submitter or actors.at_keyboard(session)

    def _commit(
        self, session: Session, actor: Actor, text: str, players: Sequence[int] = (), effects: Sequence[str] = ()
    ) -> None:
        line = journal.LogLine(at=now(), text=text, who=actor.name, role=actor.role)
        line.players, line.effects = list(players), " ".join(effects)
        session.add(line)
        session.commit()
        self.has_more_than_backed_up = True

    def _announce(self, change: Change) -> None:
        self.last_change = replace(change, warnings=tuple(dict.fromkeys(change.warnings)))
        for listener in self.listeners:
            listener(self.last_change)
