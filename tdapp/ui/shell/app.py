"""Start the window."""

import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QFontDatabase, QIcon
from PySide6.QtWidgets import QApplication

from tdapp import paths
from tdapp.ui.kit import preferences, theme
from tdapp.ui.shell.collector import collect_on_this_thread
from tdapp.ui.shell.main_window import MainWindow


class Application(QApplication):
    file_given = Signal(Path)
    """macOS hands over a double-clicked file in an event, and not on the command line."""

    def __init__(self) -> None:
        # setStyle would have PySide build all of QStyle's enums first, which the start screen feels.
        super().__init__([*sys.argv[:1], "-style", "Fusion"])
        self.setApplicationName("tdapp")
        self.setWindowIcon(QIcon(str(paths.RESOURCES / "icons" / "tdapp.svg")))
        for font in paths.FONTS.glob("*.tt?"):
            QFontDatabase.addApplicationFont(str(font))
        theme.apply(preferences.text("look"))
        self.styleHints().colorSchemeChanged.connect(lambda: theme.apply(preferences.text("look")))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_given.emit(Path(event.file()))
            return True
        return super().event(event)


def run(path: Path | None, *, demo: str = "") -> int:
    app = Application()
    window = MainWindow()
    collect_on_this_thread(window)
    app.file_given.connect(window.opener.open_path)
    if sys.platform == "linux" and getattr(sys, "frozen", False):
        from tdapp.ui.shell.outside import OutsideOpener

        outside = OutsideOpener(app)
        outside.take_over()
        app.aboutToQuit.connect(outside.hand_back)
    sys.excepthook = lambda _kind, error, _traceback: window.report(error)
    if window.size().boundedTo(window.screen().availableSize() * 0.9) != window.size():
        window.showMaximized()
    else:
        window.show()
    if demo:
        QTimer.singleShot(0, lambda: window.opener.open_sample(demo))
    elif path is not None:
        QTimer.singleShot(0, lambda: window.opener.open_path(path))
    return app.exec()
