"""The command line's grammar. It loads nothing heavy, so that --help and the window start at once."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from tdapp.cli import self_test
from tdapp.cli.events import backups, creating, directors, sections, settings, stages, statuses, undoing
from tdapp.cli.kit.options import takes_settings
from tdapp.cli.kit.output import warn
from tdapp.cli.people import entries, importing, players, rating_lists, teams
from tdapp.cli.play import chess, doubles, programs, referee, rounds, seasons
from tdapp.cli.publishing import files, hall, prizes, standings
from tdapp.samples import SAMPLES


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """Exits with status 2 on wrong usage."""
    parser = argparse.ArgumentParser(
        prog="tdapp", description="Run a tournament. With no command, or with only a file, this opens the window."
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def plain(name: str, help: str, description: str = "") -> argparse.ArgumentParser:
        description = description or f"{help[0].upper()}{help[1:]}."
        # A script that shortened an option would break once a later version added another with the same start.
        sub = commands.add_parser(name, help=help, description=description, allow_abbrev=False)
        sub.register("type", int, _whole)
        return sub

    def command(name: str, summary: str, *, staged: bool = True, prints: bool = False) -> argparse.ArgumentParser:
        sub = plain(name, summary)
        sub.add_argument("event", type=Path, metavar="EVENT", help="the event file")
        sub.add_argument("--json", action="store_true", help="print JSON" if prints else argparse.SUPPRESS)
        sub.set_defaults(is_event_wide=not staged)
        for option, default in (("tournament", 1), ("stage", None)):
            about = f"which {option}, counted from 1" if staged else argparse.SUPPRESS
            sub.add_argument(f"--{option}", type=int, default=default, metavar="N", help=about)
        return sub

    plain("open", "open the window").add_argument("event", type=Path, nargs="?", metavar="EVENT")
    sub = plain("demo", "open the window on a fresh copy of a sample event")
    sub.add_argument("sample", nargs="?", choices=SAMPLES, default="go")
    sub.set_defaults(event=None)

    for module in (creating, importing, settings, players, rounds, standings, files):
        module.add_commands(command)

    prizes.add_commands(command)
    sections.add_commands(command)
    teams.add_commands(command)
    programs.add_commands(command)
    referee.add_commands(plain)
    hall.add_commands(command)
    stages.add_commands(command)
    doubles.add_commands(command)
    seasons.add_commands(command)
    chess.add_commands(command)
    rating_lists.add_arguments(plain("rating-lists", rating_lists.SUMMARY))

    undoing.add_commands(command)
    statuses.add_commands(command)
    entries.add_commands(command, takes_settings)
    directors.add_commands(command)
    backups.add_commands(command)
    self_test.add_commands(plain)

    words = list(argv)
    is_file = len(words) == 1 and words[0] not in commands.choices and not words[0].startswith("-")
    # A lone word that is neither a file nor like one is a mistyped command, and should get the usage.
    if not words or (is_file and (Path(words[0]).suffix or Path(words[0]).exists())):
        words.insert(0, "open")
    arguments = parser.parse_args(words)
    # They are taken, so that a script can give the same options to every command.
    if getattr(arguments, "is_event_wide", False) and (arguments.tournament, arguments.stage) != (1, None):
        warn([f"{arguments.command} is for the whole event, so --tournament and --stage do not narrow it."])
    return arguments


def _whole(text: str) -> int:
    """Every ``type=int``. SQLite takes no number beyond 64 bits."""
    if abs(number := int(text)) >= 2**63:
        raise argparse.ArgumentTypeError(f"{text} is too large")
    return number
