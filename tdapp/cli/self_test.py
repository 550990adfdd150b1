"""``tdapp self-test``: try each part that an installation can lack, on events in a temporary folder."""

import importlib
import os
import pkgutil
import sys
import tempfile
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

import tdapp
from tdapp import paths
from tdapp.cli.kit.command import Scope, command
from tdapp.cli.kit.screen import has_screen, missing_library
from tdapp.engine.errors import Refusal

# Above 200 players the draw goes through SciPy.
_LARGE_FIELD = 202
_GO = "go.tdapp"


@command(
    "self-test",
    "try this installation: events, draws, printing, the hall, the referee and the window",
    scope=Scope.NO_EVENT,
)
def _self_test(_: Namespace) -> None:
    from importlib import metadata

    from tdapp.director.core.faults import record_fault

    print(f"tdapp {metadata.version('tdapp')} in {Path(tdapp.__file__).parent}")
    failures = 0
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for text, step in _STEPS.items():
            try:
                step(Path(folder))
            except Exception as error:
                failures += 1
                cause = error if isinstance(error, Refusal) else f"{error!r}. {record_fault(error)}"
                print(f"FAILED  {text}: {cause}", flush=True)
            else:
                print(f"ok      {text}", flush=True)
    if failures:
        raise Refusal(f"{failures} of {len(_STEPS)} steps failed. Do not run an event on this installation.")


def _expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise Refusal(otherwise)


def _load_everything(_: Path) -> None:
    """Imports every module now. Most load on first use, so a missing library would otherwise show in mid-event."""
    try:
        for module in pkgutil.walk_packages(tdapp.__path__, "tdapp."):
            importlib.import_module(module.name)
    except ImportError as error:
        raise missing_library(error) from error
    _expect((paths.MANUAL / "first-event.md").is_file(), f"{paths.MANUAL / 'first-event.md'} is missing.")
    _expect(any(paths.MANUAL.rglob("*.png")), f"The pictures of {paths.MANUAL} are missing.")


def _draw(path: Path, preset: str, size: int) -> None:
    from tdapp.director.core.presets import preset_named
    from tdapp.director.core.worker import Worker
    from tdapp.director.opening.desks import create_event
    from tdapp.director.rounds import drawing
    from tdapp.director.setup import event
    from tdapp.director.transfer import importing

    rows = (f"{'Łukasz 王' if n == 0 else f'Player {n}'},{2000 - n}" for n in range(size))
    sheet = importing.read_player_list("\n".join(["Last name,Rating", *rows]), "sheet")
    with create_event(path, preset_named(preset), settings={"rounds": "3"}) as desk:
        stage = event.find_stage(desk)
        importing.import_players(desk, stage, sheet, "sheet")
        job = drawing.plan_draw(desk, stage)
        drawing.save_and_publish(desk, job, Worker(job)())
    with tdapp.open_event(path) as opened:
        matches = opened.pairings().matches
        _expect(len(matches) == size // 2, f"{size} players got {len(matches)} games.")
        opened.enter_results({matches[0].id: "1-0"})


def _print(folder: Path) -> None:
    with tdapp.open_event(folder / _GO) as opened:
        # A name that no font here can draw is worth knowing of, but most clubs can do without it.
        for warning in opened.print("players", folder / "players.pdf"):
            print(warning, file=sys.stderr)
        opened.print("players", folder / "players.xlsx")
    with tdapp.create_event(folder / "again.tdapp", "swiss") as again:
        again.import_file(folder / "players.xlsx")
        _expect(len(again.players()) == _LARGE_FIELD, "The workbook did not read back whole.")


def _feed_the_hall(folder: Path) -> None:
    from tdapp.director.hall.feed import Feed

    feed = Feed(folder / _GO, short=False)
    try:
        hall = feed.next()
    finally:
        feed.stop()
    while feed.next() is not None:
        pass
    if isinstance(hall, Exception):
        raise hall
    _expect(hall and hall.panels, "The hall was told nothing.")


def _referee(_: Path) -> None:
    from tdapp.director.programs.game_files import built_in_game
    from tdapp.referee.match import play_match
    from tdapp.referee.records import Conditions, Ending, Plan, Seat

    game = built_in_game("lanterns")
    seats = (Seat("Built-in player", None),)
    outcome = play_match(Plan(game.name, game.text, seats, Conditions(), 1), lambda _: None)[1]
    _expect(outcome.ending is Ending.FINISHED, outcome.reason)


def _window(folder: Path) -> None:
    try:
        from tdapp.ui.shell.self_test import open_and_print
    except ImportError as error:
        raise missing_library(error) from error

    if not has_screen():
        os.environ |= {"QT_QPA_PLATFORM": "offscreen", "QT_LOGGING_RULES": "default.warning=false"}
    # The trial must stay out of the director's recent events.
    home, os.environ["TDAPP_HOME"] = os.environ.get("TDAPP_HOME", ""), str(folder)
    try:
        open_and_print(folder / "chess.tdapp", folder / "printed.pdf")
    finally:
        os.environ["TDAPP_HOME"] = home


_STEPS: dict[str, Callable[[Path], None]] = {
    "Load every module, and find the manual": _load_everything,
    "Create a Go event, and draw in a worker process": lambda folder: _draw(folder / _GO, "go-swiss", _LARGE_FIELD),
    "Pair chess with FIDE's engine": lambda folder: _draw(folder / "chess.tdapp", "chess-swiss", 8),
    "Write a PDF, and write and read a workbook": _print,
    "Feed the hall display from its process": _feed_the_hall,
    "Referee a game, with its rules in their own process": _referee,
    "Open the window, and print slips to a file": _window,
}
