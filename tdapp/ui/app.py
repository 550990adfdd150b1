"""Start the window."""

import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from tdapp import paths
from tdapp.ui import preferences, theme
from tdapp.ui.main_window import MainWindow


def run(path: Path | None, *, demo: str = "") -> int:
    app = QApplication(sys.argv[:1])
    app.setApplicationName("tdapp")
    app.setWindowIcon(QIcon(str(paths.RESOURCES / "icons" / "tdapp.svg")))
    theme.apply(preferences.text("look"))
    app.styleHints().colorSchemeChanged.connect(lambda: theme.apply(preferences.text("look")))
    window = MainWindow()
    sys.excepthook = lambda _kind, error, _traceback: window.report(error)
    if window.size().boundedTo(window.screen().availableSize() * 0.9) != window.size():
        window.showMaximized()
    else:
        window.show()
    if demo:
        QTimer.singleShot(0, window.opener.open_program_sample if demo == "programs" else window.opener.open_sample)
    elif path is not None:
        QTimer.singleShot(0, lambda: window.opener.open_path(path))
    return app.exec()
