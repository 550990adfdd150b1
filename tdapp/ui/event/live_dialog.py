"""A dialog that makes each change at once, and shows the event as it then is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from tdapp.director.core.work import Change
from tdapp.engine.errors import Objection, Refusal
from tdapp.engine.text import joined, say
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.dialog import Confirmation, Dialog
from tdapp.ui.kit.rowtable import Col, RowTable
from tdapp.ui.kit.search_box import SearchBox
from tdapp.ui.kit.widgets import Part, action, label


class LiveDialog(Dialog):
    def __init__(self, workspace: Workspace, title: str) -> None:
        super().__init__(workspace.window, title)
        self.workspace, self.desk = workspace, workspace.desk
        self._notice = label(quiet=True, wrap=True)
        # The window's own keys do not reach past a dialog.
        action(self, self.tr("Undo"), self._undo, "Ctrl+Z")
        action(self, self.tr("Redo"), lambda: self.attempt(self.desk.redo), "Ctrl+Shift+Z|Ctrl+Y")
        workspace.changed.connect(self._changed)
        self.finished.connect(lambda: workspace.changed.disconnect(self._changed))

    def set_body(self, *parts: Part) -> None:
        super().set_body(*parts, self._notice)
        self.buttons.button(self.buttons.StandardButton.Close).setAutoDefault(False)

    def refresh(self) -> None:
        raise NotImplementedError

    def attempt_or_ask(self, command: Callable[[bool], object], verb: str) -> None:
        try:
            command(False)
        except Objection as objection:
            Confirmation(self, objection.text, verb, lambda: command(True)).open()
        except Refusal as refusal:
            self.banner.refuse(refusal.text)

    def _undo(self) -> None:
        self.attempt_or_ask(lambda override: self.desk.undo(override=override), self.tr("Undo it"))

    def _changed(self, change: Change) -> None:
        self.banner.warn(joined(change.warnings, "\n"))
        undoable = change.label and not change.is_replay
        self._notice.setText(say("{change}. Ctrl+Z undoes it.", change=change.label) if undoable else change.label)
        self.refresh()


class AskingDialog(Dialog):
    def ask_again(self, verb: str) -> None:
        """An objection that the director has seen does not cover another choice."""
        self.override = False
        self.ok.setText(verb)
        self.banner.warn("")


@dataclass(frozen=True)
class Pick:
    key: int
    name: str
    note: str = ""


class PickDialog(AskingDialog):
    """One of a list, by a few letters and Enter. ``command`` gets its key, and whether to override."""

    def __init__(
        self, parent: QWidget, title: str, verb: str, picks: Sequence[Pick], command: Callable[[int, bool], object]
    ) -> None:
        super().__init__(parent, title, verb)
        self._command = command
        self.table = RowTable[Pick](title, lambda pick: pick.key)
        self.table.setSelectionMode(self.table.SelectionMode.SingleSelection)
        self.table.placeholder = self.tr("There is nobody to choose. Register them first.")
        self.table.horizontalHeader().hide()
        columns: list[Col[Pick]] = [
            Col(self.tr("Name"), lambda pick: pick.name, stretch=True),
            Col(self.tr("Now"), lambda pick: pick.note, stretch=True),
        ]
        self.table.show_rows(columns, picks)
        self.table.doubleClicked.connect(lambda: self.accept())
        self.table.chosen.connect(lambda: self.ask_again(verb))
        self.search = SearchBox(self.tr("Find"), self.table)
        self.search.textChanged.connect(self._filter)
        self.set_body(self.search, self.table)
        self.resize(560, 480)
        self._filter()

    def submit(self) -> None:
        if (pick := self.table.current()) is None:
            raise Refusal(self.tr("Choose one in the list first."))
        self._command(pick.key, self.override)

    def _filter(self) -> None:
        matches = self.search.matcher()
        self.table.set_filter(lambda pick: matches(pick.name))
        self.table.select(self.table.rows[0] if len(self.table.rows) == 1 else None)
