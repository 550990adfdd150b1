"""Ask for one whole number."""

from collections.abc import Callable

from PySide6.QtWidgets import QSpinBox

from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.dialog import Dialog, Form


class NumberDialog(Dialog):
    def __init__(
        self, workspace: Workspace, title: str, span: range, value: int, command: Callable[[int, bool], object]
    ) -> None:
        super().__init__(workspace.window, title, self.tr("Apply"))
        self._command = command
        self.number = QSpinBox(minimum=span[0], maximum=span[-1])
        self.number.setValue(value)
        self.number.selectAll()
        form = Form()
        form.add(title, self.number)
        self.set_body(form)

    def submit(self) -> None:
        self._command(self.number.value(), self.override)
