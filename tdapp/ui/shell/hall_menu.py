"""The Hall menu. What it opens is loaded only then, so that the window starts as fast as without it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from tdapp.ui.shell.frame import Frame

if TYPE_CHECKING:
    from tdapp.ui.hall.options import Options
    from tdapp.ui.hall.window import HallWindow
    from tdapp.ui.shell.event_view import EventView

Adder = Callable[[QMenu, str, Callable[["EventView"], object], str], QAction]


class HallMenu(QObject):
    def __init__(self, window: Frame, add: Adder) -> None:
        """``add`` makes an item that needs an open event."""
        super().__init__(window)
        self._window = window
        self.display: HallWindow | None = None
        menu = window.menuBar().addMenu(self.tr("Hall"))
        self.shown = add(menu, self.tr("Hall &display"), self._toggle, "F11")
        self.next = add(menu, self.tr("&Next page"), lambda _: self._turn(1), "F8")
        self.back = add(menu, self.tr("Pre&vious page"), lambda _: self._turn(-1), "Shift+F8")
        self.held = add(menu, self.tr("&Stay on this list"), self._hold, "F9")
        self.options = add(menu, self.tr("Display &options…"), self._open_options, "")
        menu.addSeparator()
        add(menu, self.tr("Round &clock…"), _open_clock, "F6")
        add(menu, self.tr("&Announcements…"), _open_announcements, "F7")
        menu.addSeparator()
        add(menu, self.tr("&Publish as a web page…"), self._open_publishing, "F12")
        for item in (self.shown, self.held):
            item.setCheckable(True)
        menu.aboutToShow.connect(self.refresh)

    def refresh(self) -> None:
        """The display goes with its event."""
        if self._window.view is None and self.display is not None:
            self.display.close()
        self.shown.setChecked(self.display is not None)
        self.held.setChecked(self.display is not None and self.display.rotation.is_held)
        for item in (self.next, self.back, self.held):
            item.setEnabled(self.display is not None)

    def _toggle(self, view: "EventView") -> None:
        from tdapp.ui.hall.window import HallWindow

        if self.display is not None:
            self.display.close()
            return
        self.display = HallWindow(view.workspace.desk.path, view.title.text(), self._window)
        self.display.closed.connect(self._closed)
        self.display.failed.connect(self._window.report)
        if not self.display.isFullScreen():
            self._window.tell(self.tr("The hall display is a window until a second screen is connected."))
        self.refresh()

    def _closed(self) -> None:
        if self.display is not None:
            self.display.deleteLater()
        self.display = None
        self.refresh()

    def _turn(self, step: int) -> None:
        if self.display is not None:
            self.display.turn(step)

    def _set_options(self, options: "Options") -> None:
        if self.display is not None:
            self.display.set_options(options)

    def _hold(self, view: "EventView") -> None:
        if self.display is not None:
            self.display.rotation.hold(not self.display.rotation.is_held)
        self.refresh()

    def _open_options(self, view: "EventView") -> None:
        from tdapp.ui.hall.dialogs import OptionsDialog

        OptionsDialog(view.workspace, self._set_options).open()

    def _open_publishing(self, view: "EventView") -> None:
        from tdapp.ui.hall.dialogs import PublishDialog

        PublishDialog(view.workspace, self._window.tell).open()


def _open_clock(view: "EventView") -> None:
    from tdapp.ui.hall.clock import ClockDialog

    ClockDialog(view.workspace).open()


def _open_announcements(view: "EventView") -> None:
    from tdapp.ui.hall.announcements import AnnouncementsDialog

    AnnouncementsDialog(view.workspace).open()
