"""Dialogs that stay open, with what was typed, until their command succeeds."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QPushButton, QWidget

from tdapp.engine.errors import Objection, Refusal
from tdapp.ui.kit.banner import Banner
from tdapp.ui.kit.theme import GAP, WIDE
from tdapp.ui.kit.widgets import Part, column, label, lay_out, literal, tooltip


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str, verb: str = "") -> None:
        """With no verb, there is nothing to submit and the only button closes it."""
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(460)
        self.override = False
        """True once the director has seen what the rules object to."""
        self._objection = ""
        self.banner = Banner(closable=False)
        self.banner.changed.connect(self._make_room)
        self.buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Cancel if verb else QDialogButtonBox.StandardButton.Close
        )
        self.buttons.rejected.connect(self.reject)
        if verb:
            self.ok = self.buttons.addButton(literal(verb), QDialogButtonBox.ButtonRole.AcceptRole)
            self.buttons.accepted.connect(self.accept)

    def set_body(self, *parts: Part) -> None:
        lay_out(self, column(*parts, self.banner, self.buttons), WIDE)
        # This only holds once the button is inside the dialog. Before that, Enter would cancel.
        for each in self.buttons.findChildren(QPushButton):
            each.setDefault(self.buttons.buttonRole(each) == QDialogButtonBox.ButtonRole.AcceptRole)

    def submit(self) -> None:
        """Run the command. A refusal is shown here, and the dialog stays."""

    def accept(self) -> None:
        try:
            self._submit_as_agreed()
        except Objection as objection:
            self.override, self._objection = True, str(objection)
            self.banner.warn(objection.text)
            self.ok.setText(self.tr("Do it anyway"))
        except Refusal as refusal:
            self.banner.refuse(refusal.text)
        else:
            self.submitted()

    def attempt(self, command: Callable[[], object]) -> None:
        """Run it, and show a refusal here: the window's banner is behind the dialog."""
        try:
            command()
        except Refusal as refusal:
            self.banner.refuse(refusal.text)

    def failed(self, error: Exception) -> None:
        """For a task. A fault goes on to the window, which logs it."""
        if not isinstance(error, Refusal):
            raise error
        self.banner.refuse(error.text)

    def _submit_as_agreed(self) -> None:
        """The fields may have changed since the objection, and the director agreed to that one only."""
        if self.override and self._objection:
            self.override = False
            try:
                self.submit()
                return
            except Objection as objection:
                if str(objection) != self._objection:
                    raise
            finally:
                self.override = True
        self.submit()

    def _make_room(self) -> None:
        if self.isVisible() and self.banner.text and (layout := self.layout()) is not None:
            self.banner.setFixedHeight(self.banner.heightForWidth(self.width() - 2 * WIDE))
            layout.activate()
            self.resize(self.width(), max(self.height(), layout.totalMinimumHeightForWidth(self.width())))

    def submitted(self) -> None:
        super().accept()


class Form(QFormLayout):
    def __init__(self) -> None:
        super().__init__()
        self.setSpacing(GAP)
        self.setFieldGrowthPolicy(self.FieldGrowthPolicy.AllNonFixedFieldsGrow)

    def add(self, text: str, field: QWidget, tip: str = "") -> None:
        name = label(text)
        name.setBuddy(field)
        field.setAccessibleName(text)
        for widget in (name, field):
            widget.setToolTip(tooltip(tip))
        self.addRow(name, field)


class Confirmation(Dialog):
    def __init__(self, parent: QWidget, text: str, verb: str, command: Callable[[], object]) -> None:
        super().__init__(parent, verb, verb)
        self._command = command
        self.text = text
        self.set_body(label(text, wrap=True), label(self.tr("If you go ahead, the log says so."), quiet=True))

    def submit(self) -> None:
        self._command()
