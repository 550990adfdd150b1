"""The command line's grammar. It loads nothing heavy, so that --help and the window start at once."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from tdapp.cli import self_test
from tdapp.cli.events import backups, directors, sections, stages, statuses
from tdapp.cli.kit.output import warn
from tdapp.cli.people import entries, player_lists, rating_lists, teams
from tdapp.cli.play import chess, doubles, programs, referee, seasons
from tdapp.cli.publishing import hall, prizes
from tdapp.engine.game.profiles import PROFILES
from tdapp.engine.stage.proposal import Ban
from tdapp.engine.systems.registry import SYSTEMS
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

    def takes_settings(
        sub: argparse.ArgumentParser, about: str = "change a setting; tdapp settings lists them"
    ) -> None:
        sub.add_argument("--set", type=_setting, action="append", default=[], metavar="KEY=VALUE", help=about)

    plain("open", "open the window").add_argument("event", type=Path, nargs="?", metavar="EVENT")
    sub = plain("demo", "open the window on a fresh copy of a sample event")
    sub.add_argument("sample", nargs="?", choices=SAMPLES, default="go")
    sub.set_defaults(event=None)

    sub = command("new", "create an event", staged=False)
    kind = sub.add_mutually_exclusive_group(required=True)
    kind.add_argument("--system", choices=SYSTEMS)
    kind.add_argument("--preset", metavar="NAME", help="as in the window, such as go-mcmahon or strict-swiss")
    sub.add_argument("--game", choices=PROFILES, help="by default, that of the preset or the system")
    sub.add_argument("--name", default="", metavar="TEXT")
    takes_settings(sub)

    sub = command("import", "add a list of players, or take over another program's tournament")
    sub.add_argument("source", type=Path, metavar="SOURCE", help="a file, or the folder of a register.tde")
    sub.add_argument("--before-round", type=int, metavar="N", help="take only the games of earlier rounds")
    player_lists.add_arguments(sub)
    takes_settings(sub)

    sub = command("settings", "show or change the settings", prints=True)
    takes_settings(sub)
    sub.add_argument("--override", action="store_true", help="go ahead although results no longer fit, and are cleared")
    command("players", "list the players", prints=True)

    sub = command("attend", "say whether a player takes part")
    sub.add_argument("player", type=int, metavar="PLAYER_ID")
    how = sub.add_mutually_exclusive_group(required=True)
    how.add_argument("--pause", action="store_true", help="leave out until resumed")
    how.add_argument("--resume", action="store_true", help="check in, or bring back")
    how.add_argument("--withdraw", action="store_true", help="leave out of all rounds to come")
    how.add_argument("--skip", type=int, metavar="ROUND", help="leave out of one round")
    how.add_argument("--unskip", type=int, metavar="ROUND", help="take a --skip back")

    sub = command("pair", "draw and publish the next round", prints=True)
    rules = [ban.value for ban in Ban]
    sub.add_argument("--waive", choices=rules, action="append", default=[], help="a ban that this draw may break")
    sub.add_argument("--override", action="store_true", help="publish the draft although the rules object")

    command("discard-draft", "throw away a round that is drawn and not yet published")
    command("pairings", "show a round", prints=True).add_argument("--round", type=int, metavar="N")

    sub = command("results", "enter results, all or none")
    sub.add_argument("file", metavar="FILE", help="lines of MATCH_ID,RESULT; - is standard input")

    sub = command("standings", "show the standings", prints=True)
    sub.add_argument("--after-round", type=int, metavar="N")
    sub.add_argument("--by", default="", metavar="CODE,CODE...", help="the values to show; the order stays")
    sub.add_argument("--overall", action="store_true", help="one ranking over all stages")

    sub = command("print", "write a document")
    sub.add_argument("document", metavar="DOCUMENT", help="such as pairings, slips, standings or crosstable")
    sub.add_argument("-o", "--out", type=Path, required=True, metavar="OUT", help="ends in .pdf, .html, .csv or .xlsx")
    sub.add_argument("--round", type=int, metavar="N")
    sub.add_argument("--band", metavar="LETTER", help="only one prize band")
    sub.add_argument("--paper", type=str.capitalize, choices=("A4", "Letter"), help="by default, the locale's")

    sub = command("export", "write the tournament for another program or a federation")
    sub.add_argument("format", type=str.lower, metavar="FORMAT", help="opengotha, egf, ffg, aga, tde, trf or trf16")
    sub.add_argument("-o", "--out", type=Path, required=True, metavar="OUT", help="a file; for tde, a folder")
    sub.add_argument("--rules", metavar="NAME", help="the rule set to state, such as AGA")
    sub.add_argument("--clock", metavar="TIME", help="the clock to state: 45, 45+15, 45+3x30 or 45+15/300")
    sub.add_argument("--country", metavar="CODE", help="where the tournament is held: DE in Go, GER in chess")
    for option, key in (("from", "first"), ("to", "last")):
        about = f"of a ladder or a league: the {key} day whose games are written"
        sub.add_argument(f"--{option}", dest=key, type=seasons.day, metavar="DAY", help=about)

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

    command("undo", "take back the last change", staged=False)
    command("redo", "make the last undone change again", staged=False)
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


def _setting(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f'"{text}" is not KEY=VALUE')
    return key, value
