"""A text that is too long for a label."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit, QWidget

from tdapp.ui.kit.theme import WIDE
from tdapp.ui.kit.widgets import column, lay_out


class TextDialog(QDialog):
    """It can refuse nothing, so unlike a `Dialog` it has no banner, and a banner can open it."""

    def __init__(self, parent: QWidget, title: str, text: str) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.view = QPlainTextEdit(readOnly=True)
        self.view.setPlainText(text)
        self.view.setAccessibleName(title)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        lay_out(self, column(self.view, buttons), WIDE)
        self.resize(820, 480)
