"""Record a play-off or a lot."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QListWidget, QListWidgetItem

from tdapp.director.places import play_offs
from tdapp.director.places.standings import StandingRow
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.dialog import Dialog, Form
from tdapp.ui.kit.widgets import STRETCH, button, column, label, row


class PlayOffDialog(Dialog):
    def __init__(self, workspace: Workspace, rows: Sequence[StandingRow]) -> None:
        super().__init__(workspace.window, self.tr("Settle places"), self.tr("Settle"))
        self._workspace = workspace
        self._entries = [standing.entry for standing in rows]
        self.order = QListWidget()
        self.order.setAccessibleName(self.tr("Final order"))
        self.order.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        for standing in rows:
            QListWidgetItem(standing.name, self.order).setData(Qt.ItemDataRole.UserRole, standing.entry)
        self.order.setCurrentRow(0)
        self.how = QComboBox(editable=True)
        self.how.addItems([self.tr("play-off"), self.tr("lot")])
        form = Form()
        form.add(self.tr("Settled by"), self.how)
        self.up, self.down = (
            button(self.tr("&Up"), lambda: self._move(-1)),
            button(self.tr("&Down"), lambda: self._move(1)),
        )
        self.take_back = button(self.tr("&Take back"), self._take_back, tip=self.tr("Let the tie-breaks decide again."))
        self.take_back.setEnabled(any(standing.settled_by for standing in rows))
        self.set_body(
            label(self.tr("Put the winner at the top. No score changes."), wrap=True),
            row(self.order, column(self.up, self.down, STRETCH, self.take_back)),
            form,
        )

    def submit(self) -> None:
        order = [self.order.item(number).data(Qt.ItemDataRole.UserRole) for number in range(self.order.count())]
        play_offs.record_play_off(*self._workspace.at, order, self.how.currentText(), override=self.override)

    def _move(self, step: int) -> None:
        target = self.order.currentRow() + step
        if 0 <= target < self.order.count():
            self.order.insertItem(target, self.order.takeItem(self.order.currentRow()))
            self.order.setCurrentRow(target)

    def _take_back(self) -> None:
        self._workspace.attempt(lambda: play_offs.clear_play_offs(*self._workspace.at, self._entries))
        self.reject()
