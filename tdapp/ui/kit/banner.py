"""A refusal or a warning, shown without taking the keyboard away."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QRect, Signal
from PySide6.QtWidgets import QFrame, QSizePolicy

from tdapp.ui.kit.text_dialog import TextDialog
from tdapp.ui.kit.widgets import button, label, lay_out, literal, row

_MOST_LINES = 5


@dataclass(frozen=True)
class Offer:
    """Something that the director may want to do about it."""

    text: str
    accept: Callable[[], object]


class Banner(QFrame):
    changed = Signal()
    """It may need another height or place."""

    def __init__(self, *, closable: bool = True) -> None:
        super().__init__()
        self.text = ""
        self.kept_clear = QRect()
        """The part of the window that it must not cover."""
        self._offer: Offer | None = None
        self._label = label(wrap=True)
        self._label.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.offer_button = button("", self._accept)
        self._more = button(self.tr("Show all"), self._show_all)
        close = button(self.tr("Dismiss"), self.clear, look="link")
        lay_out(self, row(self._label, self.offer_button, self._more, close))
        close.setVisible(closable)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.hide()

    def warn(self, text: str, offer: Offer | None = None) -> None:
        self._show("warning", "⚠ ", text, offer)

    def refuse(self, text: str, offer: Offer | None = None) -> None:
        self._show("error", "✖ ", text, offer)

    def keep_clear(self, part: QRect) -> None:
        self.kept_clear = part
        if self.text:
            self.changed.emit()

    def clear(self) -> None:
        self.text = ""
        self.hide()

    def _show(self, tone: str, mark: str, text: str, offer: Offer | None) -> None:
        self.text, self._offer = text, offer
        lines = text.splitlines()
        self._label.setText(mark + "\n".join(lines[:_MOST_LINES]))
        self._more.setVisible(len(lines) > _MOST_LINES)
        self.offer_button.setText(literal(offer.text) if offer else "")
        self.offer_button.setVisible(offer is not None)
        self.setAccessibleName(text)
        if text:
            self.setProperty("tone", tone)
            self.style().polish(self)
        self.setVisible(bool(text))
        self.changed.emit()

    def _accept(self) -> None:
        offer = self._offer
        self.clear()
        if offer is not None:
            offer.accept()

    def _show_all(self) -> None:
        TextDialog(self, self.tr("Details"), self.text).open()
