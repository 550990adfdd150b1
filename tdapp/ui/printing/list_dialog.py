"""What the dialogs that list, search and print the event's records share."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QCompleter, QPushButton

from tdapp.director.oversight.summary import people
from tdapp.director.papers.document_parts import Source
from tdapp.director.papers.documents import Document
from tdapp.ui.event.live_dialog import LiveDialog
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.rowtable import RowTable
from tdapp.ui.kit.search_box import SearchBox
from tdapp.ui.kit.widgets import button
from tdapp.ui.printing.preview import PreviewDialog

R = TypeVar("R")


class ListDialog(LiveDialog, Generic[R]):
    """A table, and buttons that are enabled while they apply to its selection."""

    table: RowTable[R]

    def tool(
        self,
        text: str,
        command: Callable[[list[R]], object],
        applies: Callable[[Sequence[R]], object] = len,
        tip: str = "",
    ) -> QPushButton:
        widget = button(text, lambda: self.attempt(lambda: command(self.table.selected())), tip=tip)
        self.table.chosen.connect(lambda: widget.setEnabled(bool(applies(self.table.selected()))))
        return widget

    def fit(self, width: int, height: int) -> None:
        window = self.workspace.window
        self.resize(min(width, window.width() - 40), min(height, window.height() - 40))


def one(rows: Sequence[object]) -> bool:
    return len(rows) == 1


def search_by(box: SearchBox, table: RowTable[R], text: Callable[[R], str]) -> None:
    """The table shows the rows whose text has what is typed, and selects the last that is left."""

    def narrow() -> None:
        matches = box.matcher()
        table.set_filter(lambda each: matches(text(each)))
        if len(table.rows) == 1:
            table.select(table.rows[0])

    box.textChanged.connect(narrow)


def print_button(dialog: LiveDialog, build: Callable[[Source], Document]) -> QPushButton:
    def preview() -> None:
        PreviewDialog(dialog.workspace, only=build(Source(*dialog.workspace.at))).open()

    return button(dialog.tr("&Print…"), lambda: dialog.attempt(preview))


class PlayerBox(QComboBox):
    """One player of the event, found by any part of the name, or none."""

    def __init__(self, workspace: Workspace, nobody: str) -> None:
        super().__init__()
        self.setAccessibleName(self.tr("Player"))
        self.setEditable(True)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(28)
        self.addItem("", None)
        for person in people(workspace.desk):
            self.addItem(person.name, person.id)
        line, completer = self.lineEdit(), self.completer()
        assert line is not None and completer is not None
        line.setPlaceholderText(nobody)
        line.setClearButtonEnabled(True)
        line.textChanged.connect(lambda text: None if text else self.setCurrentIndex(0))
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)

    @property
    def player(self) -> int | None:
        player: int | None = self.currentData()
        return player

    @property
    def name(self) -> str:
        return self.itemText(self.currentIndex())
