"""The manual's pictures, taken from the real window on the sample events."""

import os
import tempfile
from pathlib import Path

# The picture, its sample, and the tab to show, counted from 0. None leaves the one that the sample opens on.
_OF_SAMPLES = (
    ("registration", "go", 0),
    ("pairings", "go", 2),
    ("standings", "go", 3),
    ("bracket", "pools", 3),
    ("queue", "doubles", None),
    ("ladder", "ladder", 1),
)


def take_pictures(folder: Path) -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication, QWidget

    from tdapp.ui.kit import theme
    from tdapp.ui.kit.tasks import Tasks
    from tdapp.ui.printing.preview import ROUND_SET, PreviewDialog
    from tdapp.ui.shell.main_window import MainWindow

    def settle() -> None:
        QTest.qWait(100)
        while any(tasks.busy for tasks in window.findChildren(Tasks)):
            QTest.qWait(50)
        QTest.qWait(200)

    def take(widget: QWidget, name: str) -> None:
        settle()
        widget.grab().save(str(folder / f"{name}.png"))

    folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["TDAPP_HOME"] = home
        app = QApplication([])
        theme.apply("light")
        window = MainWindow()
        window.resize(1200, 640)
        window.show()
        for name, sample, tab in _OF_SAMPLES:
            window.opener.open_sample(sample)
            settle()
            assert window.view is not None
            if tab is not None:
                window.view.show_tab(window.view.all_tabs[tab])
            take(window, name)
            if name == "pairings":
                preview = PreviewDialog(window.view.workspace, ROUND_SET, 3)
                preview.open()
                take(preview, "preview")
                preview.reject()
        window.close()
        app.quit()
