"""Entering a result in the window, at 1000 players against 100: python benchmarks/result_entry.py

Both events are in round 10 of 10. A result is timed from the key press until it is saved and the window has
been painted. The two windows take turns, so that the machine's load falls on both alike.
"""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from tdapp.director.core.presets import preset_named
from tdapp.director.opening.desks import create_event
from tdapp.director.play import results
from tdapp.director.reading.stage import read_stage
from tdapp.director.rounds import drawing
from tdapp.director.rounds.progress import missing_results
from tdapp.director.setup import event
from tdapp.director.transfer import importing
from tdapp.engine.game.ranks import rank_name
from tdapp.engine.lots import lot
from tdapp.ui.kit import theme
from tdapp.ui.shell.main_window import MainWindow

SIZES, ROUNDS, RESULTS, MOST_RATIO = (100, 1000), 10, 40, 2


def in_round(path: Path, size: int, number: int = ROUNDS) -> None:
    rows = (f"Player {n},{rank_name(lot(0, n) % 26 - 20)},Club {n % 50}" for n in range(size))
    sheet = importing.read_player_list("\n".join(["Last name,Rank,Club", *rows]), "sheet")
    with create_event(path, preset_named("go-mcmahon"), settings={"rounds": str(ROUNDS), "seed": "1"}) as desk:
        stage = event.find_stage(desk)
        importing.import_players(desk, stage, sheet, "sheet")
        while drawing.draw_and_publish(desk, stage) < number:
            games = read_stage(desk, stage).snapshot.rounds[-1].matches
            results.enter_results(desk, {game.id: ("1-0", "0-1")[lot(0, game.id) % 2] for game in games})


def window_on(path: Path) -> MainWindow:
    window = MainWindow()
    window.show()
    window.opener.open_path(path)
    while window.view is None:
        QTest.qWait(20)
    return window


def time_a_key(table: QWidget, key: Qt.Key, clock: Callable[[], float]) -> float:
    """From the press until the window is painted."""
    table.activateWindow()
    table.setFocus()
    QTest.qWait(20)
    start = clock()
    QTest.keyClick(table, key)
    QApplication.processEvents()
    return clock() - start


def enter_one(window: MainWindow) -> float:
    assert window.view is not None
    return time_a_key(window.view.pairings.table, Qt.Key.Key_W, time.perf_counter)


def main() -> int:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication([])
    theme.apply()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TDAPP_HOME"] = folder
        for size in SIZES:
            in_round(Path(folder, f"{size}.tdapp"), size)
        windows = [window_on(Path(folder, f"{size}.tdapp")) for size in SIZES]
        times = [[enter_one(window) for window in windows] for _ in range(RESULTS)]
        for size, window in zip(SIZES, windows, strict=True):
            assert window.view is not None
            assert missing_results(*window.view.workspace.at) == {ROUNDS: size // 2 - RESULTS}, "A key was lost."
            window.close()
    app.quit()
    small, large = map(statistics.median, zip(*times, strict=True))
    print(f"Median: {small * 1000:.1f} ms at 100 players, {large * 1000:.1f} ms at 1000, ratio {large / small:.2f}")
    return 0 if large / small <= MOST_RATIO else 1


if __name__ == "__main__":
    sys.exit(main())
