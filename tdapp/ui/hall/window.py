"""The display in a window of its own, which follows the event file and leaves the keyboard to the desk."""

import threading
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeyEvent, QMouseEvent, QScreen
from PySide6.QtWidgets import QWidget

from tdapp.director.hall.feed import Feed
from tdapp.engine.errors import Refusal
from tdapp.reports.hall import Hall
from tdapp.ui.hall.display import Display
from tdapp.ui.hall.options import Options

_TURNS: dict[int, int] = {
    **dict.fromkeys((Qt.Key.Key_Right, Qt.Key.Key_PageDown, Qt.Key.Key_Space), 1),
    **dict.fromkeys((Qt.Key.Key_Left, Qt.Key.Key_PageUp), -1),
}


class HallWindow(Display):
    closed = Signal()
    failed = Signal(object)
    _arrived = Signal(object, object)

    def __init__(self, path: Path, event: str, desk: QWidget) -> None:
        """``desk`` is the director's window. It is not the parent, whose dialogs would then stop this one too."""
        super().__init__(Options.load(), event)
        self._path, self._desk = path, desk
        self._feed: Feed | None = None
        self._listener: threading.Thread | None = None
        self._wall: QScreen | None = None
        self.setWindowTitle(self.tr("Hall display – double-click for full screen"))
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self._arrived.connect(self._take)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        # Queued, since Qt moves the windows of a lost screen only after it has told of the loss.
        app.screenAdded.connect(self._screens_changed, Qt.ConnectionType.QueuedConnection)
        app.screenRemoved.connect(self._screens_changed, Qt.ConnectionType.QueuedConnection)
        self._follow()
        self.place()

    def set_options(self, options: Options) -> None:
        old = self.options
        super().set_options(options)
        if options.short_names != old.short_names:
            # The full names go at once, and do not wait for the short ones to arrive.
            self.show_hall(Hall(self.hall.event, self.hall.occasion))
            self._follow()
        if options.screen != old.screen:
            self.place()

    def place(self) -> None:
        """It fills a second screen. With only one it is a small window, since it must never hide the desk unasked."""
        own = self._desk.screen()
        others = [screen for screen in QGuiApplication.screens() if screen is not own]
        chosen = [screen for screen in others if screen.name() == self.options.screen]
        self._wall = next(iter(chosen or others), None)
        self._put(self._wall or own, full=self._wall is not None)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # Afterwards, since the window that is delivering this click is replaced.
        QTimer.singleShot(0, self, lambda: self._put(self.screen(), full=not self.isFullScreen()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _TURNS:
            self.turn(_TURNS[event.key()])
        elif event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_F11):
            self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._stop()
        self._ticks.stop()
        self.closed.emit()

    def _screens_changed(self) -> None:
        if self.isVisible() and self._wall not in QGuiApplication.screens():
            self.place()

    def _put(self, screen: QScreen, *, full: bool) -> None:
        """Where it covers the desk it takes the keyboard, so that no key enters a result unseen."""
        takes_keys = full and screen is self._desk.screen()
        self.hide()
        # A window manager remembers a hidden window as full-screen, and would put it over the desk.
        self.destroy()
        self.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus, not takes_keys)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating, not takes_keys)
        self.setCursor(Qt.CursorShape.BlankCursor if full and takes_keys else Qt.CursorShape.ArrowCursor)
        self.setWindowState(Qt.WindowState.WindowNoState)
        self.setScreen(screen)
        frame = screen.availableGeometry()
        frame.setTopLeft(frame.bottomRight() - (frame.bottomRight() - frame.topLeft()) * 0.45)
        self.setGeometry(screen.geometry() if full else frame.translated(-24, -48))
        # showFullScreen would activate the window.
        self.setWindowState(Qt.WindowState.WindowFullScreen if full else Qt.WindowState.WindowNoState)
        self.setVisible(True)
        if takes_keys:
            self.activateWindow()

    def _follow(self) -> None:
        self._stop()
        self._feed = feed = Feed(self._path, short=self.options.short_names)

        def listen() -> None:
            while (news := feed.next()) is not None:
                self._arrived.emit(feed, news)
            self._arrived.emit(feed, None)

        self._listener = threading.Thread(target=listen, daemon=True)
        self._listener.start()

    def _stop(self) -> None:
        feed, self._feed = self._feed, None
        if feed is not None and self._listener is not None:
            feed.stop()
            self._listener.join()

    def _take(self, feed: Feed, news: Hall | Exception | None) -> None:
        if feed is not self._feed:
            return
        if isinstance(news, Hall):
            self.show_hall(news)
        elif not self.trouble:
            self.trouble = self.tr("This may be out of date. Ask at the desk.")
            stopped = self.tr("The hall display no longer follows the event. Close it and open it again.")
            self.failed.emit(news or Refusal(stopped))
