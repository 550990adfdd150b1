"""The start screen against an empty Qt window: python benchmarks/start_screen.py

Each is a new process, timed from its start until its window has been painted, and the two take turns. The start screen
comes through tdapp's own entry point, with a full list of recent events.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RUNS, RECENT, MOST_RATIO = 11, 24, 2

# The watcher goes in where the event loop starts, and leaves once the first painting is over.
_WATCH = """
import os, time
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

class Watcher(QObject):
    def eventFilter(self, window, event):
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, lambda: (print(time.process_time(), time.time(), flush=True), os._exit(0)))
        return False

def watch(app, loop=QApplication.exec):
    window = next(each for each in app.topLevelWidgets() if isinstance(each, QMainWindow))
    window.installEventFilter(Watcher(app))
    return loop()

QApplication.exec = watch
"""
_EMPTY = "app = QApplication([]); window = QMainWindow(); window.show(); app.exec()"
_TDAPP = "from tdapp.cli.main import main; main([])"


def remember_events(folder: Path) -> None:
    from tdapp.director.api.demo import create_demo
    from tdapp.ui.kit import preferences

    create_demo(folder / "sample.tdapp").close()
    for number in range(RECENT):
        preferences.remember_event(Path(shutil.copy(folder / "sample.tdapp", folder / f"{number}.tdapp")))


def start(code: str) -> tuple[float, float]:
    """Seconds of the processor, and by the clock."""
    began = time.time()
    done = subprocess.run([sys.executable, "-c", _WATCH + code], capture_output=True, check=True, timeout=120)
    processor, ended = map(float, done.stdout.split())
    return processor, ended - began


def main() -> int:
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TDAPP_HOME"] = folder
        remember_events(Path(folder))
        # The first pair fills the caches of the disk and of Python.
        runs = [(*start(_EMPTY), *start(_TDAPP)) for _ in range(RUNS + 1)][1:]
    empty, empty_clock, ours, our_clock = map(statistics.median, zip(*runs, strict=True))
    print(f"Processor: empty window {empty:.3f} s, start screen {ours:.3f} s, ratio {ours / empty:.2f}")
    print(
        f"Clock: empty window {empty_clock:.3f} s, start screen {our_clock:.3f} s, ratio {our_clock / empty_clock:.2f}"
    )
    return 0 if ours / empty <= MOST_RATIO else 1


if __name__ == "__main__":
    sys.exit(main())
