"""From 200 to 2000 players: python benchmarks/growth.py [--runs N] [PRESET...]

Opening, standings, import and every PDF may take 15 times as long, and memory stays under 600 MB. The sizes take turns
in one process, and the least processor time of each counts. Every run opens the file afresh, so that nothing is cached,
and an untimed first run loads the libraries, which would flatter the ratio.
"""

import argparse
import gc
import io
import os
import resource
import shutil
import sys
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, redirect_stderr, redirect_stdout
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import tdapp
from tdapp.cli.main import main as command_line
from tdapp.cli.main import spare_the_collector
from tdapp.director.core.desk import Desk
from tdapp.director.core.presets import preset_named
from tdapp.director.core.worker import Worker
from tdapp.director.hall import announcements
from tdapp.director.opening.desks import create_event, open_desk
from tdapp.director.oversight import rulings
from tdapp.director.papers import printing
from tdapp.director.papers.documents import DOCUMENTS, document
from tdapp.director.people import fees
from tdapp.director.play import repairs
from tdapp.director.reading.stage import read_stage
from tdapp.director.seasons import ladder
from tdapp.director.setup import event
from tdapp.engine.game.ranks import rank_name
from tdapp.engine.lots import lot
from tdapp.engine.stage.system import View
from tdapp.engine.systems.registry import system_named
from tdapp.engine.systems.seasons.ladder.facts import Cause
from tdapp.ui.kit import theme
from tdapp.ui.shell.main_window import MainWindow

SIZES, ROUNDS, MOST_RATIO, MOST_MEGABYTES = (200, 2000), 3, 15, 600
# The format in which each is also imported as a whole tournament.
PRESETS = {"go-mcmahon": "opengotha", "chess-swiss": "trf"} | dict.fromkeys(
    ("pools-knockout", "knockout", "monster-dyp", "ladder", "league")
)

Task = Callable[[Path, "Watch"], None]


class Watch:
    seconds = 0.0

    @contextmanager
    def running(self) -> Iterator[None]:
        gc.collect()
        began = time.process_time()
        yield
        self.seconds = time.process_time() - began


def megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10)


def unused(path: Path) -> Path:
    return path.with_stem(uuid.uuid4().hex)


def play(path: Path, preset: str, size: int) -> float:
    """Leaves the event, its list of players, its export and a closed copy. Returns the memory that this took."""
    rows = (
        f"Family{lot(0, n) % 10**6},Given{n},{rank_name(lot(1, n) % 26 - 20)},{1000 + lot(2, n) % 1500},Club {n // 8}"
        for n in range(size)
    )
    path.with_suffix(".csv").write_text("\n".join(["Last name,First name,Rank,Rating,Club", *rows]))
    kind, form = preset_named(preset), PRESETS.get(preset)
    # FIDE's engine is slow at this size, so tdapp's own Swiss makes the games, and a TRF carries them over.
    made, kind = (unused(path), replace(kind, system="swiss")) if form == "trf" else (path, kind)
    create_event(made, kind, settings={"seed": "1"} | ({"rounds": str(ROUNDS + 1)} if form else {})).close()
    with tdapp.open_event(made) as opened:
        opened.import_file(path.with_suffix(".csv"))
        play_games(opened, by_challenge=system_named(kind.system).view is View.LADDER)
        if form:
            opened.export(form, path.with_suffix(".export"))
    if made != path:
        tdapp.import_event(path, path.with_suffix(".export")).close()
    with open_desk(path) as desk:
        fees.set_due(desk, [account.player for account in fees.accounts(desk)], "10")
        keep_the_desk_busy(desk, event.find_stage(desk), size // 100)
    if form:
        with open_desk(closed := Path(shutil.copy(path, path.with_suffix(".closed")))) as desk:
            event.finish_early(desk, event.find_stage(desk))
        with redirect_stdout(None), redirect_stderr(io.StringIO()) as said:
            assert command_line(["status", str(closed), "--to", "closed"]) == 0, said.getvalue()
    return megabytes()


def play_games(opened: tdapp.Event, *, by_challenge: bool) -> None:
    def finish(games: list[int]) -> None:
        opened.enter_results({game: ("1-0", "0-1")[lot(3, game) % 2] for game in games})

    if by_challenge:
        order = [row.players[0] for row in opened.standings()]
        finish([opened.challenge(lower, upper).id for upper, lower in zip(order[::100], order[1::100], strict=True)])
    else:
        for _ in range(ROUNDS):
            finish([game.id for game in opened.pair().matches])


def keep_the_desk_busy(desk: Desk, stage_id: int, times: int) -> None:
    """So that there are announcements, rulings, changed slips and people to tell."""
    data = read_stage(desk, stage_id)
    for number, entrant in enumerate(data.snapshot.entrants[:times]):
        announcements.write(desk, f"Notice {number}", "Lunch is at one.", show=True)
        rulings.penalise(desk, stage_id, entrant.id, "0", "A telephone rang.")
        if data.system.view is View.LADDER:
            ladder.leave(desk, stage_id, entrant.id, Cause.REMOVAL)
        elif data.rules.profile.has_colours:
            repairs.change_game(desk, data.snapshot.rounds[-1].matches[number].id, swap_colours=True)


def in_the_window(path: Path, watch: Watch, *, standings: bool) -> None:
    copy = Path(shutil.copy(path, unused(path)))
    with closing(MainWindow()) as window:
        window.show()
        QApplication.processEvents()
        with watch.running():
            window.opener.open_path(copy)
            while window.view is None:
                QTest.qWait(10)
            QApplication.processEvents()
        if standings:
            assert not window.view.standings.isVisible(), "The event is over, so opening it has done the standings."
            with watch.running():
                window.view.show_tab(window.view.standings)
                QApplication.processEvents()
    window.deleteLater()
    QTest.qWait(1)


def standings(path: Path, watch: Watch) -> None:
    with tdapp.open_event(path, read_only=True) as opened, watch.running():
        opened.standings()


def import_players(preset: str, path: Path, watch: Watch) -> None:
    create_event(target := unused(path), preset_named(preset)).close()
    with tdapp.open_event(target) as opened, watch.running():
        opened.import_file(path.with_suffix(".csv"))


def import_tournament(path: Path, watch: Watch) -> None:
    with watch.running():
        tdapp.import_event(unused(path), path.with_suffix(".export")).close()


def pdf(name: str, path: Path, watch: Watch) -> None:
    closed = path.with_suffix(".closed")
    with (
        open_desk(closed if name == "final-results" and closed.exists() else path, write=False) as desk,
        watch.running(),
    ):
        printing.render([document(desk, event.find_stage(desk), name)], ".pdf", printing.Paper.A4)


def tasks(preset: str) -> dict[str, Task]:
    in_rounds = system_named(preset_named(preset).system).in_rounds
    return {
        "Open in the window": partial(in_the_window, standings=False),
        "Standings": standings,
        **({"Standings tab": partial(in_the_window, standings=True)} if in_rounds else {}),
        "Import a list": partial(import_players, preset),
        **({"Import a tournament": import_tournament} if PRESETS.get(preset) else {}),
        **{f"PDF {name}": partial(pdf, name) for name in DOCUMENTS},
    }


def timed(task: Task, path: Path) -> float:
    task(path, watch := Watch())
    return watch.seconds


def measure(preset: str, paths: list[Path], runs: int) -> bool:
    os.environ |= {"QT_QPA_PLATFORM": "offscreen", "QT_LOGGING_RULES": "default.warning=false"}
    spare_the_collector()
    app = QApplication([])
    theme.apply()
    ratios, skipped = [], []
    for name, task in tasks(preset).items():
        try:
            timed(task, paths[0])
        except tdapp.Refusal:
            if not name.startswith("PDF"):
                raise
            skipped.append(name)
            continue
        small, large = map(min, zip(*([timed(task, path) for path in paths] for _ in range(runs)), strict=True))
        ratios.append(large / small)
        print(
            f"  {name:26} {small:7.3f} s {large:7.3f} s {large / small:6.1f} {megabytes():5.0f} MB so far", flush=True
        )
    print(f"  This event has no {', '.join(skipped)}", flush=True)
    app.quit()
    return max(ratios) <= MOST_RATIO and megabytes() < MOST_MEGABYTES


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("presets", nargs="*", metavar="PRESET", default=list(PRESETS))
    parser.add_argument("--runs", type=int, default=3)
    arguments, met = parser.parse_args(), []
    for preset in arguments.presets:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["TDAPP_HOME"] = folder
            paths = [Path(folder, f"{size}.tdapp") for size in SIZES]
            # Each has a process of its own, so that its memory is its own.
            drawn = [Worker(partial(play, path, preset, size))() for path, size in zip(paths, SIZES, strict=True)]
            print(f"{preset}: drawing and playing took {max(drawn):.0f} MB", flush=True)
            met += [max(drawn) < MOST_MEGABYTES, Worker(partial(measure, preset, paths, arguments.runs))()]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
