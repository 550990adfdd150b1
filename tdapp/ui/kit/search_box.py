"""The box that narrows a table down as the director types."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from tdapp.engine.words import fold, is_east_asian
from tdapp.ui.kit.rowtable import RowTable


class SearchBox(QLineEdit):
    """Down goes on into its table, and Escape clears it."""

    def __init__(self, hint: str, table: RowTable[Any]) -> None:
        super().__init__(placeholderText=hint, clearButtonEnabled=True)
        self.setAccessibleName(hint)
        self._table = table

    def matcher(self) -> Callable[[str], bool]:
        """Whether a text has every typed word, without regard to case or accents."""
        words = fold(self.text()).replace(",", " ").split()
        # Chinese names are typed in one word, and shown in two.
        gap = "" if is_east_asian("".join(self.text().split())) else " "
        return lambda text: not words or all(word in fold(text).replace(" ", gap) for word in words)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and self._table.rows:
            self._table.select(self._table.current() or self._table.rows[0])
            self._table.setFocus()
        elif event.key() == Qt.Key.Key_Escape and self.text():
            self.clear()
        else:
            super().keyPressEvent(event)
