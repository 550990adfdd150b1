"""The event's file takes no more changes. This stops the director, who may be typing results without looking up."""

from PySide6.QtWidgets import QApplication

from tdapp.director.core.desk import Desk
from tdapp.engine.errors import Damaged, FileTrouble
from tdapp.ui.kit.dialog import Dialog
from tdapp.ui.kit.widgets import label
from tdapp.ui.shell.frame import Frame


class ElsewhereDialog(Dialog):
    def __init__(self, window: Frame, desk: Desk, trouble: FileTrouble) -> None:
        """It opens over any other dialog, which keeps what was typed into it."""
        super().__init__(QApplication.activeModalWidget() or window, self.tr("Not saved"), self.tr("Save elsewhere…"))
        self._window, self._desk, self._path = window, desk, desk.path
        self.buttons.button(self.buttons.StandardButton.Cancel).setText(self.tr("Not now"))
        self.text = self.tr("{0} is damaged.").format(desk.path.name) if isinstance(trouble, Damaged) else str(trouble)
        advice = self.tr(
            "Everything that was confirmed before it is still here. Save the event in another folder or on another "
            "drive, and tdapp goes on there. Then make that change again."
        )
        heading = label(self.tr("The last change was not saved"), scale=1.2)
        self.set_body(heading, label(self.text, wrap=True), label(advice, wrap=True))
        self.setMinimumWidth(540)

    def submit(self) -> None:
        if (target := self._window.opener.ask_for_copy(self._path, self)) is not None:
            self._desk.move_to(target)

    def submitted(self) -> None:
        if self._desk.path != self._path:
            if isinstance(form := self.parent(), Dialog):
                form.banner.clear()
            super().submitted()
            self._window.moved()
