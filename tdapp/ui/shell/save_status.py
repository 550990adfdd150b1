"""The window's care for the event's file: whether all is saved, copies, restoring, and a way on when it fails."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, Signal

from tdapp import paths
from tdapp.engine.errors import Damaged, FileTrouble, Refusal
from tdapp.ui.kit import preferences
from tdapp.ui.kit.banner import Offer
from tdapp.ui.kit.widgets import button, label, tooltip
from tdapp.ui.shell.frame import Frame
from tdapp.ui.shell.opener import new_event_path

if TYPE_CHECKING:
    from tdapp.director.core.desk import Desk
    from tdapp.director.core.work import Change
    from tdapp.ui.shell.save_elsewhere import ElsewhereDialog


class SaveStatus(QObject):
    _failed = Signal(object)

    def __init__(self, window: Frame) -> None:
        super().__init__(window)
        self._window = window
        self._desk: Desk | None = None
        self._trouble: FileTrouble | None = None
        self._asking: ElsewhereDialog | None = None
        self.saved = label(quiet=True)
        self.alarm = button("", self._answer_alarm, look="link")
        """It stays in the status line for as long as saving or backing up fails. A banner is soon replaced."""
        # Queued, since the command that failed may be on another thread, and has yet to unwind.
        self._failed.connect(self._ask, Qt.ConnectionType.QueuedConnection)

    def offer(self, error: BaseException) -> Offer | None:
        return Offer(self.tr("Save elsewhere…"), self._answer_alarm) if error is self._trouble else None

    def watch(self, desk: "Desk") -> None:
        self._desk = desk
        desk.on_trouble = self.failed
        desk.keep_spare()

    def failed(self, trouble: FileTrouble) -> None:
        self._trouble = trouble
        self._failed.emit(trouble)

    def let_go(self) -> list[str]:
        """Close the event, with a backup of what none holds yet. Returns what the director should know."""
        desk, self._desk, trouble, self._trouble = self._desk, None, self._trouble, None
        self.refresh()
        if desk is None:
            return []
        from tdapp.director.oversight.backups import ON_LEAVING

        with desk:
            if isinstance(trouble, Damaged) or desk.has_lost_its_file:
                return [self._rescue(desk)]
            return desk.back_up(ON_LEAVING) if desk.has_more_than_backed_up and trouble is None else []

    def changed(self, change: "Change") -> None:
        assert self._desk is not None
        as_before = self._desk.has_more_than_backed_up and not (self._trouble or self._desk.backup_problems)
        if change.label:
            self._trouble = None
        if not (as_before and change.only_results_of):
            self.refresh()

    def refresh(self) -> None:
        desk, text, alarm = self._desk, "", ""
        if desk is not None and self._trouble is not None:
            alarm = self.tr("✖ Not saving. Save elsewhere…")
        elif desk is not None:
            backup = desk.last_backup()
            text = self.tr("Saved · backed up {0}").format(f"{backup:%a %H:%M}") if backup else self.tr("Saved")
            alarm = self.tr("⚠ A backup failed…") if desk.backup_problems else ""
            self.saved.setToolTip(tooltip(str(desk.path)))
        self.saved.setText(text)
        self.alarm.setText(alarm)
        self.alarm.setVisible(bool(alarm))

    def save_copy(self) -> None:
        assert self._window.view is not None
        workspace = self._window.view.workspace
        target = self._window.opener.ask_for_copy(workspace.desk.path)
        if target is not None and workspace.attempt(lambda: workspace.desk.save_copy(target)):
            self._window.tell(self.tr("A copy is saved as {0}.").format(target))

    def open_backups(self, path: Path | None = None) -> None:
        """Of the open event, or of a file that will not open."""
        from tdapp.ui.shell.backups import BackupsDialog

        desk = None if path else self._desk
        if event := desk.path if desk else path:
            dialog = BackupsDialog(self._window, event, desk, lambda backup: self._restore(event, backup))
            dialog.finished.connect(self.refresh)
            dialog.open()

    def _restore(self, event: Path, backup: Path) -> None:
        from tdapp.director.core.desk import Desk
        from tdapp.director.opening.desks import open_desk
        from tdapp.director.oversight.backups import restore

        window, was_open = self._window, self._desk is not None and self._desk.path == event

        def restored(desk: Desk) -> None:
            window.opener.show(desk)
            window.tell(desk.last_change.label)

        def failed(error: Exception) -> None:
            try:
                if was_open:
                    window.opener.show(open_desk(event))
            finally:
                window.report(error)

        if self._desk is not None and was_open:
            # Restoring makes its own, and one more could push out the backup that was chosen.
            self._desk.has_more_than_backed_up = False
            window.close_event()
        window.tasks.start(self.tr("Restoring…"), lambda: restore(event, backup), restored, failed, stop=None)

    def _rescue(self, desk: "Desk") -> str:
        """What is in memory may be all that is left of the event."""
        try:
            title = self.tr("{0} (rescued)").format(desk.path.stem)
            desk.save_copy(target := new_event_path(paths.events_folder(), title))
        except Refusal as refusal:
            return self.tr("{0} is gone or damaged, and no copy could be saved. {1}").format(desk.path.name, refusal)
        preferences.remember_event(target)
        return self.tr("{0} is gone or damaged, so the event is saved as {1}.").format(desk.path.name, target)

    def _answer_alarm(self) -> None:
        if self._trouble is None:
            self.open_backups()
        else:
            self._ask(self._trouble)

    def _ask(self, trouble: FileTrouble) -> None:
        from tdapp.ui.shell.save_elsewhere import ElsewhereDialog

        self.refresh()
        if self._desk is not None and self._trouble is not None and self._asking is None:
            self._asking = ElsewhereDialog(self._window, self._desk, trouble)
            self._asking.finished.connect(lambda: setattr(self, "_asking", None))
            self._asking.open()
