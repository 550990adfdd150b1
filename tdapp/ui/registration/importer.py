"""Bring a file or the clipboard into the open event."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication

from tdapp.director.transfer import importing
from tdapp.director.transfer.importing import Choices, PlayerList, TournamentRecord
from tdapp.engine.errors import Refusal
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.files import ask_to_open
from tdapp.ui.registration.import_dialog import ImportDialog


class Importer(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace

    def choose_file(self) -> None:
        what, endings = self.tr("Player lists, tournaments and earlier events"), (*importing.ENDINGS, ".tdapp")
        if path := ask_to_open(self._workspace.window, self.tr("Import into this event"), what, endings):
            self.read(path)

    def read(self, path: Path) -> None:
        choices = importing.for_stage(*self._workspace.at)
        self._workspace.tasks.start(
            self.tr("Reading…"),
            lambda: importing.preview_source(path, choices),
            lambda source: self.offer(source, path.name, path),
            self._workspace.report,
            stop=lambda: None,
        )

    def paste(self) -> None:
        content = importing.Content(self.tr("the clipboard"), QApplication.clipboard().text())
        self._workspace.attempt(lambda: self.offer(importing.read_list(content, Choices()), content.name))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Rows that are pasted into a field of one line are meant as a list."""
        if (
            event.type() == QEvent.Type.KeyPress
            and isinstance(event, QKeyEvent)
            and event.matches(QKeySequence.StandardKey.Paste)
            and len(QApplication.clipboard().text().strip().splitlines()) > 1
        ):
            self.paste()
            return True
        return super().eventFilter(watched, event)

    def offer(self, source: PlayerList | TournamentRecord, name: str, path: Path | None = None) -> None:
        workspace = self._workspace
        desk, stage = workspace.at

        def saved(_: None) -> None:
            if not desk.last_change.label:
                workspace.banner.warn(self.tr("All of them were entered already."))

        def save_players(players: PlayerList, here: bool) -> None:
            workspace.tasks.start(
                self.tr("Importing…"),
                lambda: importing.import_players(desk, stage, players, name, checked_in=here),
                saved,
                workspace.report,
                stop=None,
            )

        if isinstance(source, PlayerList):
            source = importing.fitted(desk, stage, source)
            ImportDialog(workspace, source, name, save_players, partial(_read_again, path) if path else None).open()
        else:
            workspace.tasks.start(
                self.tr("Importing…"),
                lambda: importing.import_tournament(desk, source, name),
                workspace.choose_stage,
                workspace.report,
                stop=None,
            )


def _read_again(path: Path, choices: Choices) -> PlayerList:
    source = importing.preview_source(path, choices)
    if not isinstance(source, PlayerList):
        raise Refusal(f"{path.name} is no longer a list of players.")
    return source
