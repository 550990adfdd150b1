"""The open event as the widgets share it: one way to make a change, and one signal that it was made."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from tdapp.director.core.desk import Desk
from tdapp.director.core.work import Change
from tdapp.director.core.worker import Worker
from tdapp.director.play.corrections import start_again
from tdapp.director.reading.stage import Rules, read_rules, read_stage
from tdapp.director.setup import event
from tdapp.engine.errors import Objection, Refusal
from tdapp.engine.text import joined
from tdapp.ui.kit.banner import Banner, Offer
from tdapp.ui.kit.dialog import Confirmation
from tdapp.ui.kit.search_box import SearchBox
from tdapp.ui.kit.tasks import Tasks

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

_LARGE_EVENT = 200


class Job(Protocol[T_co]):
    @property
    def is_slow(self) -> bool: ...

    def __call__(self) -> T_co: ...


def _at_once(work: Callable[[], T], done: Callable[[T], object], failed: Callable[[Exception], object]) -> None:
    try:
        answer = work()
    except Refusal as refusal:
        failed(refusal)
    else:
        done(answer)


class Workspace(QObject):
    changed = Signal(Change)
    _committed = Signal(Change)

    def __init__(
        self, window: QWidget, desk: Desk, banner: Banner, tasks: Tasks, report: Callable[[BaseException], None]
    ) -> None:
        super().__init__()
        self.window, self.desk, self.banner, self.tasks, self.report = window, desk, banner, tasks, report
        self.stage = event.find_stage(desk)
        # A signal in between brings a change made on a worker thread back to the window's.
        desk.listeners.append(self._committed.emit)
        self._committed.connect(self._announce)

    @property
    def at(self) -> tuple[Desk, int]:
        """The first two arguments of most commands and queries."""
        return self.desk, self.stage

    @property
    def rules(self) -> Rules:
        return read_rules(*self.at)

    def choose_stage(self, stage_id: int) -> None:
        self.stage = stage_id
        self.changed.emit(Change(""))

    def attempt(self, command: Callable[[], object]) -> bool:
        """Run it, and show a refusal if there is one."""
        try:
            command()
        except Refusal as refusal:
            self.report(refusal)
            return False
        return True

    def offer_undo(self, text: str) -> None:
        self.banner.warn(text, Offer(self.tr("Undo"), self.undo))

    def undo(self) -> None:
        """Asks first if the last step is someone else's."""
        self.attempt_or_ask(lambda override: self.desk.undo(override=override), self.tr("Undo it"))

    def attempt_or_ask(self, command: Callable[[bool], object], verb: str) -> None:
        """``command`` is told whether to override the rules, which the director is asked once."""
        try:
            command(False)
        except Objection as objection:
            Confirmation(self.window, objection.text, verb, lambda: command(True)).open()
        except Refusal as refusal:
            self.report(refusal)

    def compute(
        self,
        text: str,
        job: Job[T],
        done: Callable[[T], object],
        failed: Callable[[Exception], object],
        tasks: Tasks | None = None,
    ) -> None:
        """Run a job at once if it is quick, and otherwise in another process."""
        if job.is_slow and tasks is None and self.tasks.busy:
            failed(self._still_busy())
        elif job.is_slow:
            worker = Worker(job)
            (tasks or self.tasks).start(text, worker, done, failed, stop=worker.cancel)
        else:
            _at_once(job, done, failed)

    def perform(
        self,
        text: str,
        command: Callable[[], object],
        done: Callable[[], object],
        failed: Callable[[Exception], object],
    ) -> None:
        """Run a command that writes a whole round. In a large event that takes a while, so it runs on a thread."""
        if len(read_stage(*self.at).snapshot.entrants) <= _LARGE_EVENT:
            _at_once(command, lambda _: done(), failed)
        elif self.tasks.busy:
            failed(self._still_busy())
        else:
            self.tasks.start(text, command, lambda _: done(), failed, stop=None)

    def _still_busy(self) -> Refusal:
        """A second task would cancel the first."""
        return Refusal(self.tr("A draw is still being worked out. Wait for it, or cancel it in the status line."))

    def _announce(self, change: Change) -> None:
        if not change.only_results_of and self.stage not in (stage.id for stage in event.stages(self.desk)):
            self.stage = event.find_stage(self.desk)
        offer = None
        if (stage := change.overtaken_stage) is not None:
            offer = Offer(self.tr("Start it again…"), lambda: self._start_again(stage))
        # Programs' results come by themselves, and would wipe out a message that nobody has read yet.
        if change.warnings or not (change.only_results_of and self.rules.profile.refereed):
            self.banner.warn(joined(change.warnings, "\n"), offer)
        self.changed.emit(change)

    def _start_again(self, stage: int) -> None:
        self.attempt_or_ask(lambda override: start_again(self.desk, stage, override=override), self.tr("Start again"))


class Tab(QWidget):
    """A view of the event that reloads when it changes, but only once it is on show."""

    search: SearchBox

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self._stale = True
        workspace.changed.connect(self._changed)

    def refresh(self) -> None:
        raise NotImplementedError

    def refresh_results(self, match_ids: tuple[int, ...]) -> None:
        self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self._stale = False
            self.refresh()

    def _changed(self, change: Change) -> None:
        if not self.isVisible():
            self._stale = True
        elif change.only_results_of:
            self.refresh_results(change.only_results_of)
        else:
            self.refresh()
