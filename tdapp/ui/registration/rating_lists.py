"""See, load and remove the rating lists that this computer keeps."""

from pathlib import Path

from tdapp.director.people import rating_lists
from tdapp.director.people.rating_lists import KeptList, Loading
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.dialog import Dialog
from tdapp.ui.kit.files import ask_to_open
from tdapp.ui.kit.rowtable import RIGHT, Col, RowTable
from tdapp.ui.kit.tasks import Tasks
from tdapp.ui.kit.widgets import STRETCH, button, label, row


class RatingListsDialog(Dialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.window, self.tr("Rating lists"))
        self._workspace, self._tasks = workspace, Tasks()
        self.table = RowTable[KeptList](self.tr("Rating lists"), lambda kept: kept.federation)
        in_chess = self.tr(
            "None yet. Save FIDE's list of players while you are online, and load it here. "
            "It may be the text or the XML form, and can stay zipped."
        )
        in_go = self.tr(
            "None yet. Save TDListA from the AGA, allworld_lp from the EGD or ech_ffg_V3.txt from the FFG "
            "while you are online, and load it here."
        )
        self.table.placeholder = in_chess if workspace.rules.profile.fide_rules else in_go
        self.load_button = button(self.tr("&Load a list…"), self._choose_file)
        self.remove = button(self.tr("&Remove the list"), self._remove)
        about = self.tr(
            "A new player's name is completed from these lists as you type it. They are kept for all events on this "
            "computer, and a list replaces the earlier one of its federation."
        )
        self.set_body(label(about, wrap=True), self.table, row(self.load_button, self.remove, STRETCH, self._tasks))
        self.table.chosen.connect(self._enable)
        self._tasks.cancel_button.clicked.connect(self._refresh)
        self.resize(640, 340)
        self._refresh()
        self.load_button.setFocus()

    def load(self, path: Path) -> None:
        self.banner.clear()
        self._workspace.compute(self.tr("Loading…"), Loading(path), self._loaded, self._failed, self._tasks)
        self._enable()

    def done(self, result: int) -> None:
        self._tasks.shut_down()
        super().done(result)

    def _choose_file(self) -> None:
        endings = (".txt", ".html", ".htm", ".tsv", ".zip", ".xml")
        if path := ask_to_open(self, self.tr("Load a rating list"), self.tr("Rating lists"), endings):
            self.load(path)

    def _loaded(self, answer: tuple[KeptList, tuple[str, ...]]) -> None:
        self._refresh()
        self.table.select(answer[0])
        self.banner.warn("\n".join(answer[1]))

    def _failed(self, error: Exception) -> None:
        self._enable()
        self.failed(error)

    def _remove(self) -> None:
        if kept := self.table.current():
            self.attempt(lambda: rating_lists.remove_list(kept.federation))
            self._refresh()

    def _enable(self) -> None:
        self.load_button.setEnabled(not self._tasks.busy)
        self.remove.setEnabled(not self._tasks.busy and self.table.current() is not None)

    def _refresh(self) -> None:
        columns: list[Col[KeptList]] = [
            Col(self.tr("List"), lambda kept: kept.federation.name),
            Col(self.tr("Players"), lambda kept: f"{kept.players:,}", RIGHT, lambda kept: kept.players),
            Col(self.tr("Dated"), lambda kept: kept.date, tip=self.tr("The AGA's lists do not state their date.")),
            Col(self.tr("Loaded"), lambda kept: kept.loaded or self.tr("⚠ Damaged")),
            Col(self.tr("From"), lambda kept: kept.source, stretch=True),
        ]
        self.table.show_rows(columns, rating_lists.kept_lists())
