"""The ways into an event: new, open, import and the sample.

The director package is imported inside the tasks, so that the start screen never waits for SQLAlchemy.
"""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from tdapp import paths
from tdapp.engine.errors import BadFile, CannotWrite, Damaged, Refusal
from tdapp.samples import SAMPLES
from tdapp.ui.kit.banner import Offer
from tdapp.ui.kit.files import ask_to_open, ask_to_save, unused_path
from tdapp.ui.kit.tasks import Tasks

if TYPE_CHECKING:
    from tdapp.director.core.desk import Desk
    from tdapp.director.core.presets import Preset
    from tdapp.director.transfer.importing import PlayerList, TournamentRecord

T = TypeVar("T")


class Opener(QObject):
    opened = Signal(object)
    """Carries the desk of the event, and a list of players that is waiting to go into it, or None."""
    restore_wanted = Signal(object)
    """Carries the path of an event that is damaged."""

    def __init__(self, window: QWidget, tasks: Tasks, report: Callable[[BaseException, Offer | None], None]) -> None:
        super().__init__(window)
        self._window, self._tasks, self._report = window, tasks, report
        self.current: Path | None = None

    def new_event(self, players: "tuple[PlayerList, str] | None" = None) -> None:
        from tdapp.ui.setup.new_event import NewEventDialog

        def create(path: Path, preset: "Preset", name: str) -> None:
            def work() -> "Desk":

                from tdapp.director.opening.desks import create_event

                return create_event(path, preset, name=name)

            self._run(self.tr("Creating the event…"), work, lambda desk: self.opened.emit((desk, players)))

        NewEventDialog(self._window, create).open()

    def copy_event(self, source: Path | None = None) -> None:
        """By default of the event that is open, and failing that of one that the director picks."""
        from tdapp.ui.setup.new_event import CopyEventDialog

        title, what = self.tr("The event to copy"), self.tr("tdapp events")
        if (old := source or self.current or ask_to_open(self._window, title, what, (".tdapp",))) is None:
            return

        def create(path: Path, name: str, players: bool) -> None:
            def work() -> "Desk":
                from tdapp.director.opening.next_event import copy_event

                return copy_event(path, old, name=name, players=players)

            self._run(self.tr("Creating the event…"), work, self.show)

        CopyEventDialog(self._window, old, create).open()

    def choose_file(self) -> None:
        from tdapp.director.transfer.importing import ENDINGS

        what = self.tr("Events, tournaments and player lists")
        if path := ask_to_open(self._window, self.tr("Open or import"), what, (".tdapp", *ENDINGS)):
            self.open_path(path)

    def open_path(self, path: Path) -> None:
        """Another program's file opens as an import, and is itself left alone."""
        if path.resolve() == self.current:
            return

        def work() -> "Desk | PlayerList | TournamentRecord":
            from tdapp.director.opening.desks import open_desk
            from tdapp.director.transfer import importing

            return open_desk(path) if importing.is_event_file(path) else importing.preview_source(path)

        def failed(error: Exception) -> None:
            offers: dict[type, Offer] = {
                CannotWrite: Offer(self.tr("Work on a copy…"), lambda: self._open_copy(path)),
                Damaged: Offer(self.tr("Restore a backup…"), lambda: self.restore_wanted.emit(path.resolve())),
            }
            self._report(error, offers.get(type(error)))

        self._tasks.start(self.tr("Opening…"), work, lambda found: self._take(found, path), failed, stop=None)

    def open_sample(self, sample: str = "go") -> None:
        def work() -> "Desk":
            from tdapp.director.api.demo import create_demo

            return create_demo(new_event_path(paths.user_folder() / "samples", SAMPLES[sample].title), sample)

        self._run(self.tr("Setting up the sample…"), work, self.show)

    def ask_for_copy(self, path: Path, dialog: QWidget | None = None) -> Path | None:
        suggested = unused_path(Path.home(), self.tr("{0} (copy)").format(path.stem), ".tdapp")
        kinds = {".tdapp": self.tr("tdapp event")}
        return ask_to_save(dialog or self._window, self.tr("Save a copy"), suggested, kinds)

    def _take(self, found: "Desk | PlayerList | TournamentRecord", path: Path) -> None:
        from tdapp.director.transfer import importing

        if isinstance(found, importing.ListReading) and found.table.by_content and len(found.table.columns) < 2:
            # Any text passes for one column of names, which is no reason to start an event.
            advice = self.tr("If it is a list of names, create the event first, and then import it.")
            self._report(BadFile(path.name, [self.tr("It is not an event, a tournament or a table."), advice]), None)
        elif isinstance(found, importing.PlayerList):
            self.new_event((found, path.name))
        elif isinstance(found, importing.TournamentRecord):
            self._run(
                self.tr("Importing…"),
                lambda: importing.create_from_source(
                    new_event_path(paths.events_folder(), found.name or path.stem), found, path.name
                ),
                self.show,
            )
        else:
            self.show(found)

    def _open_copy(self, path: Path) -> None:
        from tdapp.director.core.desk import Desk
        from tdapp.director.opening.desks import open_desk

        def work(target: Path) -> Desk:
            with open_desk(path, write=False) as original:
                original.save_copy(target)
            return open_desk(target)

        if target := self.ask_for_copy(path):
            self._run(self.tr("Copying…"), lambda: work(target), self.show)

    def show(self, desk: "Desk") -> None:
        self.opened.emit((desk, None))

    def _run(self, text: str, work: Callable[[], T], done: Callable[[T], object]) -> None:
        self._tasks.start(text, work, done, lambda error: self._report(error, None), stop=None)


def new_event_path(folder: Path, title: str) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"The folder {folder} cannot be made: {error.strerror}.") from error
    return unused_path(folder, title, ".tdapp")
