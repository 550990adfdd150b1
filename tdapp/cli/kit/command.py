"""Declare a command: its name, its options and the function that runs it."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

Options = Callable[[ArgumentParser], None]
Handler = Callable[[Namespace], int | None]
"""It returns None or an exit status, and raises `Refusal` to refuse."""


class Scope(Enum):
    """What a command works on."""

    STAGE = auto()
    """The stage of EVENT that --tournament and --stage choose."""
    EVENT = auto()
    """All of EVENT. It accepts --tournament and --stage, so that a script can give every command the same options."""
    NO_EVENT = auto()
    """It is given no EVENT, --json, --tournament or --stage, and has only its own options."""


@dataclass(frozen=True)
class Command:
    name: str
    summary: str
    options: Options | None
    scope: Scope
    prints: bool
    """Whether --help offers --json. Every command on an event accepts it."""
    run: Handler

    def add_arguments(self, sub: ArgumentParser) -> None:
        sub.register("type", int, _whole)
        if self.scope is not Scope.NO_EVENT:
            sub.add_argument("event", type=Path, metavar="EVENT", help="the event file")
            sub.add_argument("--json", action="store_true", help="print JSON" if self.prints else SUPPRESS)
            for option, default in (("tournament", 1), ("stage", None)):
                about = f"which {option}, counted from 1" if self.scope is Scope.STAGE else SUPPRESS
                sub.add_argument(f"--{option}", type=int, default=default, metavar="N", help=about)
        if self.options:
            self.options(sub)


def command(
    name: str, summary: str, options: Options | None = None, *, scope: Scope = Scope.STAGE, prints: bool = False
) -> Callable[[Handler], Command]:
    """Turns a handler into a `Command`, which `cli.registry` finds in its module.

    Every call of tdapp imports that module. So the handler imports from `tdapp.director` in its own body, or --help
    would wait for SQLAlchemy.
    """
    return lambda run: Command(name, summary, options, scope, prints, run)


def _whole(text: str) -> int:
    """Reads every argument of ``type=int``, and refuses what SQLite cannot hold in 64 bits."""
    if abs(number := int(text)) >= 2**63:
        raise ArgumentTypeError(f"{text} is too large")
    return number
