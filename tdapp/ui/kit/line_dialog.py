"""Ask for one line of text."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from tdapp.ui.kit.dialog import Dialog, Form
from tdapp.ui.kit.widgets import label


class LineDialog(Dialog):
    def __init__(
        self, parent: QWidget, title: str, name: str, text: str, command: Callable[[str], object], note: str = ""
    ) -> None:
        super().__init__(parent, title, self.tr("Apply"))
        self._command = command
        self.line = QLineEdit(text)
        self.line.selectAll()
        form = Form()
        form.add(name, self.line)
        if note:
            form.addRow("", label(note, wrap=True, quiet=True))
        self.set_body(form)

    def submit(self) -> None:
        self._command(self.line.text())
