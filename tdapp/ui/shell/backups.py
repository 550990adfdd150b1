"""The backups of an event, with what each holds, and the second folder for them."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QWidget

from tdapp.director.core.desk import Desk
from tdapp.director.oversight import backups
from tdapp.director.oversight.backups import BackupRow
from tdapp.engine.errors import Objection, Refusal
from tdapp.ui.event.live_dialog import AskingDialog
from tdapp.ui.kit.rowtable import RIGHT, Col, RowTable
from tdapp.ui.kit.widgets import STRETCH, ShortLabel, button, label, row


class BackupsDialog(AskingDialog):
    def __init__(self, window: QWidget, event: Path, desk: Desk | None, restore: Callable[[Path], object]) -> None:
        """``desk`` is None for an event that will not open."""
        super().__init__(window, self.tr("Backups of {0}").format(event.name), self.tr("Restore…"))
        self._event, self._desk, self._restore = event, desk, restore
        self.buttons.button(self.buttons.StandardButton.Cancel).setText(self.tr("Close"))
        self.table = RowTable[BackupRow](self.tr("Backups"), lambda each: each.path, quiet=lambda each: not each.holds)
        self.table.setSelectionMode(self.table.SelectionMode.SingleSelection)
        self.table.placeholder = self.tr("None yet. One is made at each round, and every ten minutes of work.")
        self.table.chosen.connect(self._chosen)
        self.table.doubleClicked.connect(lambda: self.accept())
        self._now = backups.contents(event) if desk else None
        self.now = label(self.tr("The event now holds {0}.").format(self._now) if self._now else "")
        self.back_up = button(self.tr("&Back up now"), lambda: self.attempt(self._back_up))
        self.second = ShortLabel()
        self.choose = button(
            self.tr("Second &folder…"),
            lambda: self.attempt(self._choose),
            tip=self.tr("Such as a USB stick. Every backup of every event on this computer also goes there."),
        )
        self.stop = button(self.tr("&Stop using it"), lambda: self.attempt(lambda: self._set_second(None)))
        show = button(self.tr("Show the f&iles"), lambda: self.attempt(self._show_files))
        self.set_body(
            row(self.now, STRETCH, self.back_up, show), self.table, row(self.choose, self.second, STRETCH, self.stop)
        )
        self.back_up.setVisible(desk is not None)
        self.resize(min(1040, window.width() - 40), min(560, window.height() - 40))
        self._refresh()
        self.table.setFocus()

    def submit(self) -> None:
        if (chosen := self.table.current()) is None or chosen.holds is None:
            raise Refusal(self.tr("Choose a backup that can be read."))
        if not self.override:
            question = self.tr(
                "The event goes back to {0}, with {1}. What it holds now is kept as a backup, so you can return to it."
            )
            raise Objection(question.format(f"{chosen.made:%Y-%m-%d %H:%M}", chosen.holds))

    def accept(self) -> None:
        super().accept()
        self.ok.setText(self.tr("&Restore it") if self.override else self.tr("&Restore…"))

    def submitted(self) -> None:
        chosen = self.table.current()
        assert chosen is not None
        super().submitted()
        self._restore(chosen.path)

    def _refresh(self) -> None:
        rows, second = backups.list_backups(self._event), backups.second_folder()

        def figure(heading: str, name: str) -> Col[BackupRow]:
            return Col(heading, lambda r: getattr(r.holds, name, None), RIGHT, sort=lambda r: getattr(r.holds, name, 0))

        where = Col[BackupRow](self.tr("Folder"), lambda each: self.tr("second") if each.in_second_folder else "")
        unreadable = self.tr("It cannot be read.")
        columns: list[Col[BackupRow]] = [
            Col(self.tr("Made"), lambda each: f"{each.made:%a %Y-%m-%d %H:%M}", sort=lambda each: -each.number),
            Col(self.tr("Occasion"), lambda each: each.occasion),
            *([where] if any(each.in_second_folder for each in rows) else []),
            figure(self.tr("Players"), "players"),
            figure(self.tr("Rounds"), "rounds"),
            figure(self.tr("Results"), "results"),
            Col(self.tr("Last change"), lambda r: r.holds.last_change if r.holds else unreadable, stretch=True),
        ]
        self.table.show_rows(columns, rows)
        self.table.select(next((each for each in rows if each.holds), None))
        self.second.setText(str(second or self.tr("None. On another drive, backups outlive this computer.")))
        self.stop.setVisible(second is not None)
        self._chosen()
        self.banner.warn("\n".join(self._desk.backup_problems if self._desk else ()))

    def _chosen(self) -> None:
        self.ask_again(self.tr("&Restore…"))
        self.ok.setEnabled((chosen := self.table.current()) is not None and chosen.holds is not None)

    def _back_up(self) -> None:
        if self._desk is not None:
            self._desk.back_up(backups.BY_HAND)
        self._refresh()

    def _choose(self) -> None:
        start = str(backups.second_folder() or Path.home())
        if name := QFileDialog.getExistingDirectory(self, self.tr("A second folder for backups"), start):
            self._set_second(Path(name))
            self._back_up()

    def _set_second(self, folder: Path | None) -> None:
        backups.set_second_folder(folder)
        if self._desk is not None:
            self._desk.backup_problems = []
        self._refresh()

    def _show_files(self) -> None:
        folder = chosen.path.parent if (chosen := self.table.current()) else self._event.parent
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(folder)):
            raise Refusal(self.tr("No file manager would open. The backups are in {0}").format(folder))
