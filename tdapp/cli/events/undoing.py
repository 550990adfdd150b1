"""The commands that take a change back and make it again."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from tdapp.cli.kit.opening import changing


def add_commands(command: Callable[..., ArgumentParser]) -> None:
    command("undo", "take back the last change", staged=False)
    command("redo", "make the last undone change again", staged=False)


def _undo(arguments: Namespace) -> None:
    with changing(arguments) as (desk, _):
        desk.undo(override=True)


def _redo(arguments: Namespace) -> None:
    with changing(arguments) as (desk, _):
        desk.redo()


COMMANDS = {"undo": _undo, "redo": _redo}
