"""What the date calls for on a ladder, and the people to tell of a departure."""

from PySide6.QtWidgets import QApplication

from tdapp.director.seasons import ladder, ladder_view, store
from tdapp.director.seasons.ladder_view import Telling
from tdapp.director.setup import event
from tdapp.engine.errors import Refusal
from tdapp.engine.systems.seasons.games import day_text
from tdapp.engine.systems.seasons.ladder.due import Due, Matter
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.dialog import Dialog
from tdapp.ui.kit.rowtable import Col
from tdapp.ui.kit.widgets import button, label
from tdapp.ui.printing.preview import PreviewDialog
from tdapp.ui.seasons.parts import TickList

_HARMLESS = (Matter.WAIT_OVER, Matter.EXCUSE_OVER)
"""These start ticked. A stray Enter must take nobody off the ladder."""


class DueDialog(Dialog):
    def __init__(self, workspace: Workspace, stage_id: int) -> None:
        name = next(ref.name for ref in event.stages(workspace.desk) if ref.id == stage_id)
        title = self.tr("Due on {0}").format(day_text(store.today()))
        several = len(event.stages(workspace.desk)) > 1
        super().__init__(workspace.window, f"{name}: {title}" if several else title, self.tr("Confirm those ticked"))
        self._at = workspace.desk, stage_id
        self.buttons.button(self.buttons.StandardButton.Cancel).setText(self.tr("Later"))
        self.items = TickList[Due](self.tr("What is due"), lambda item: item.key)
        due = ladder.due(*self._at)
        self.items.ticks = {item.key for item in due if item.matter in _HARMLESS}
        columns: list[Col[Due]] = [
            Col(self.tr("Action"), lambda item: item.matter.value, bold=lambda item: item.matter not in _HARMLESS),
            Col(self.tr("Because"), lambda item: item.text, stretch=True, most=700),
        ]
        self.items.show_ticks("", columns, sorted(due, key=lambda item: item.matter in _HARMLESS))
        hint = self.tr("Nothing happens until you confirm it. What is not ticked stays on this list.")
        in_full = label(wrap=True)
        self.items.chosen.connect(lambda: in_full.setText(item.text if (item := self.items.current()) else ""))
        self.items.chosen.emit()
        self.set_body(label(hint, wrap=True, quiet=True), self.items, in_full)
        self.resize(900, 420)

    def submit(self) -> None:
        ladder.confirm(*self._at, [item.key for item in self.items.ticked()])


class TellDialog(Dialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.window, self.tr("People to tell"), self.tr("Those ticked have been told"))
        self._at = workspace.at
        self.items = TickList[Telling](self.tr("People to tell"), lambda each: each.key)
        columns: list[Col[Telling]] = [
            Col(self.tr("Tell"), lambda each: each.name, bold=lambda _: True),
            Col(self.tr("What"), lambda each: each.text, stretch=True, most=900),
        ]
        self.items.show_ticks(self.tr("Told"), columns, ladder_view.to_tell(*self._at))
        self.copy = button(self.tr("&Copy"), self._copy, tip=self.tr("For an e-mail or a message"))
        for each in (self.copy, button(self.tr("Print…"), lambda: PreviewDialog(workspace, ["people-to-tell"]).open())):
            self.buttons.addButton(each, self.buttons.ButtonRole.ActionRole)
        self.set_body(self.items)
        self.resize(1000, 360)

    def submit(self) -> None:
        if not (told := self.items.ticked()):
            raise Refusal(self.tr("Tick those whom you have told."))
        ladder.mark_told(*self._at, [each.key for each in told])

    def _copy(self) -> None:
        QApplication.clipboard().setText("\n".join(f"{each.name}: {each.text}" for each in self.items.rows))
