"""Entering a ladder's result in the window, late in a season against early: python benchmarks/ladder_season.py

Forty members all play on every night. A result is timed from the key press until it is saved, the ladder replayed
and the window painted. The two windows take turns, and the times are the processor's.
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication
from result_entry import time_a_key, window_on

from tdapp.director.core.presets import preset_named
from tdapp.director.opening.desks import create_event
from tdapp.director.play import results
from tdapp.director.seasons import games, nights
from tdapp.director.setup import event
from tdapp.director.transfer import importing
from tdapp.engine.lots import lot
from tdapp.ui.kit import theme
from tdapp.ui.shell.main_window import MainWindow

MEMBERS, NIGHTS, MOST_RATIO = 40, (5, 50), 10


def on_the_last_night(path: Path, count: int) -> None:
    sheet = importing.read_player_list("\n".join(["Last name", *(f"Player {n}" for n in range(MEMBERS))]), "sheet")
    with create_event(path, preset_named("ladder"), settings={"seed": "1"}) as desk:
        stage = event.find_stage(desk)
        importing.import_players(desk, stage, sheet, "sheet")
        while nights.pair_all(desk, stage) < count:
            on = (game.id for game in games.games(desk, stage) if game.is_on)
            results.enter_results(desk, {match: ("1-0", "0-1")[lot(0, match) % 2] for match in on})
        # The clock has stood still, and the window would take every game for one of tonight's.
        with desk.command("Date the games") as work:
            work.session.connection().exec_driver_sql(
                "UPDATE match SET ended_at = datetime(ended_at, '-1 day') WHERE ended_at IS NOT NULL"
            )


def enter_one(window: MainWindow) -> float:
    assert window.view is not None
    return time_a_key(window.view.season.games.table, Qt.Key.Key_F, time.process_time)


def main() -> int:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication([])
    theme.apply()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TDAPP_HOME"] = folder
        for count in NIGHTS:
            on_the_last_night(Path(folder, f"{count}.tdapp"), count)
        windows = [window_on(Path(folder, f"{count}.tdapp")) for count in NIGHTS]
        times = [[enter_one(window) for window in windows] for _ in range(MEMBERS // 2)]
        for window in windows:
            assert window.view is not None
            assert not any(game.is_open for game in games.games(*window.view.workspace.at)), "A key was lost."
            window.close()
    app.quit()
    early, late = map(statistics.median, zip(*times, strict=True))
    few, many = (count * MEMBERS // 2 for count in NIGHTS)
    print(f"Median: {early * 1000:.0f} ms at {few} games, {late * 1000:.0f} ms at {many}, ratio {late / early:.1f}")
    return 0 if late / early <= MOST_RATIO else 1


if __name__ == "__main__":
    sys.exit(main())
