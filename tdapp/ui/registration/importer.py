"""Bring a file or the clipboard into the open event."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QCheckBox

from tdapp.director import importing
from tdapp.director.importing import PlayerList, PlayerRecord, TournamentRecord
from tdapp.engine.words import decimal
from tdapp.ui.dialogs.base import Dialog
from tdapp.ui.files import ask_to_open
from tdapp.ui.rowtable import RIGHT, Col, RowTable
from tdapp.ui.widgets import label, ticked
from tdapp.ui.workspace import Workspace


class Importer(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace

    def choose_file(self) -> None:
        what = self.tr("Player lists and tournaments")
        if path := ask_to_open(self._workspace.window, self.tr("Import into this event"), what, importing.ENDINGS):
            self.read(path)

    def read(self, path: Path) -> None:
        self._workspace.tasks.start(
            self.tr("Reading…"),
            lambda: importing.read_source(path),
            lambda source: self.offer(source, path.name),
            self._workspace.report,
            stop=lambda: None,
        )

    def paste(self) -> None:
        name = self.tr("the clipboard")
        self._workspace.attempt(
            lambda: self.offer(importing.read_player_list(QApplication.clipboard().text(), name), name)
        )

    def offer(self, source: PlayerList | TournamentRecord, name: str) -> None:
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
            ImportDialog(workspace, source, name, lambda here: save_players(source, here)).open()
        else:
            workspace.tasks.start(
                self.tr("Importing…"),
                lambda: importing.import_tournament(desk, source, name),
                workspace.choose_stage,
                workspace.report,
                stop=None,
            )


class ImportDialog(Dialog):
    def __init__(self, workspace: Workspace, source: PlayerList, name: str, save: Callable[[bool], object]) -> None:
        super().__init__(workspace.window, self.tr("Import players"), self.tr("Import"))
        self._save = save
        table = RowTable[PlayerRecord](self.tr("Players to import"), lambda player: player.line)
        table.show_rows(
            [
                Col(self.tr("Family name"), lambda p: p.family_name, stretch=True),
                Col(self.tr("Given name"), lambda p: p.given_name, stretch=True),
                Col(self.tr("Rank"), lambda p: p.rank, RIGHT),
                Col(self.tr("Rating"), lambda p: None if p.rating is None else decimal(p.rating), RIGHT),
                Col(self.tr("Club"), lambda p: p.club, stretch=True),
                Col(self.tr("Country"), lambda p: p.country),
            ],
            source.players,
        )
        self.here = ticked(QCheckBox(self.tr("They are all &here: check them in")))
        self.set_body(label(self.tr("Players in {0}: {1}").format(name, len(source.players))), table, self.here)
        self.banner.warn("\n".join(source.notices))
        self.resize(760, 520)
        self.ok.setFocus()

    def submit(self) -> None:
        self._save(self.here.isChecked())
