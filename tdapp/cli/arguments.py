"""Read the words of a call by the grammar of the command that they name."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path

from tdapp.cli.kit.command import Command, Scope
from tdapp.cli.kit.output import warn
from tdapp.cli.registry import COMMANDS


def parse(argv: Sequence[str]) -> Namespace:
    """Reads the words after "tdapp". Exits with status 0 after printing --help, and with 2 on wrong usage."""
    words = list(argv)
    if not words or (len(words) == 1 and _is_file(words[0])):
        words.insert(0, "open")
    # Only the overview, and the answer to a word that is no command, have to list every command.
    wanted = [COMMANDS[words[0]]] if words[0] in COMMANDS else COMMANDS.values()
    arguments = _parser(wanted).parse_args(words)
    if COMMANDS[arguments.command].scope is Scope.EVENT and (arguments.tournament, arguments.stage) != (1, None):
        warn([f"{arguments.command} is for the whole event, so --tournament and --stage do not narrow it."])
    return arguments


def _is_file(word: str) -> bool:
    """Whether a lone word is a file to open. One that has no suffix and does not exist is a mistyped command."""
    return word not in COMMANDS and not word.startswith("-") and bool(Path(word).suffix or Path(word).exists())


def _parser(commands: Iterable[Command]) -> ArgumentParser:
    parser = ArgumentParser(
        prog="tdapp", description="Run a tournament. With no command, or with only a file, this opens the window."
    )
    choices = parser.add_subparsers(dest="command", metavar="COMMAND")
    for command in commands:
        description = f"{command.summary[0].upper()}{command.summary[1:]}."
        # A script that shortened an option would break once a later version added another with the same start.
        sub = choices.add_parser(command.name, help=command.summary, description=description, allow_abbrev=False)
        command.add_arguments(sub)
    return parser
