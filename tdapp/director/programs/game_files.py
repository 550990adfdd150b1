"""Read and examine a game file. No event is needed, so SQLAlchemy stays unloaded."""

import threading
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tdapp import paths
from tdapp.exchange.base.text import decode, read_bytes
from tdapp.referee.boards import Extents, widened
from tdapp.referee.interpreter import Interpreter, Limits, RulesFailed
from tdapp.referee.machine import Description, Machine

ENDINGS = (".kif", ".gdl")


@dataclass(frozen=True)
class GameFile:
    """A game without faults."""

    name: str
    text: str
    description: Description
    extents: Extents


def built_in_games() -> dict[str, Path]:
    return {path.stem: path for path in sorted((paths.RESOURCES / "games").glob("*.kif"))}


@cache
def built_in_game(name: str) -> GameFile:
    """These are small and tdapp's own, so they need no process with limits."""
    text = read_game(built_in_games()[name])
    machine = Machine(text, name)
    return GameFile(name, text, machine.describe(), widened(machine.extents(), machine.start().state))


def read_game(path: Path) -> str:
    """The name of a built-in game stands for its file, unless there is a file of that name."""
    path = path if path.exists() else built_in_games().get(str(path), path)
    return decode(read_bytes(path), path.name)[0]


def examine(path: Path, cancel: threading.Event | None = None) -> GameFile:
    """Raises BadFile with every fault, and a Refusal if the first state is beyond the interpreter's limits."""
    text = read_game(path)
    extents: Extents = {}
    with Interpreter(text, path.name, Limits(), cancel) as rules:
        first = rules.start()
        # They only help to draw the board.
        with suppress(RulesFailed):
            extents = rules.extents()
        return GameFile(path.stem, text, rules.description, widened(extents, first.state))
