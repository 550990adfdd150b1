"""What the director waits for a draw of 1000 players: python benchmarks/draw_wait.py

Round 5 of a McMahon is timed from the key press until its draft is painted, beside the draw alone.
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from result_entry import in_round, window_on

from tdapp.director.opening.desks import open_desk
from tdapp.director.play import results
from tdapp.director.reading.stage import read_stage
from tdapp.director.rounds import drawing
from tdapp.director.setup import event
from tdapp.ui.kit import theme

PLAYERS, ROUND, RUNS = 1000, 5, 3


def the_draw_alone(path: Path) -> float:
    with open_desk(path) as desk:
        stage = event.find_stage(desk)
        games = read_stage(desk, stage).snapshot.rounds[-1].matches
        results.enter_results(desk, {game.id: ("1-0", "0-1")[game.id % 2] for game in games})
        job = drawing.plan_draw(desk, stage)
    job()
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def from_the_key(path: Path) -> float:
    window = window_on(path)
    assert window.view is not None
    workspace = window.view.workspace
    window.activateWindow()
    QTest.qWait(200)
    start = time.perf_counter()
    QTest.keyClick(window, Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    while workspace.tasks.busy:
        # qWait would keep the interpreter from the thread that saves.
        time.sleep(0.01)
        QApplication.processEvents()
    QApplication.processEvents()
    waited = time.perf_counter() - start
    assert len(read_stage(*workspace.at).snapshot.rounds) == ROUND, "The round was not drawn."
    drawing.discard_draft(*workspace.at)
    window.close()
    return waited


def main() -> int:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication([])
    theme.apply()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TDAPP_HOME"] = folder
        in_round(path := Path(folder, "open.tdapp"), PLAYERS, ROUND - 1)
        alone = the_draw_alone(path)
        waited = statistics.median(from_the_key(path) for _ in range(RUNS))
    app.quit()
    print(
        f"From the key to the draft: {waited:.1f} s, which is {waited / alone:.1f} times the draw alone, {alone:.1f} s"
    )
    return 0


if __name__ == "__main__":
    sys.exit(main())
