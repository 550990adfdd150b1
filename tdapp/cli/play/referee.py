"""The commands on a game file: referee, check-game and random-player."""

import secrets
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from tdapp.cli.kit.command import Scope, command
from tdapp.cli.kit.options import takes_json
from tdapp.cli.kit.output import print_json, print_table, warn
from tdapp.cli.kit.usage import WrongUsage
from tdapp.engine.errors import Refusal
from tdapp.engine.game.addresses import BUILT_IN, Address, read_address
from tdapp.engine.words import count, listing

if TYPE_CHECKING:
    from tdapp.referee.records import Step


def _takes_rules(sub: ArgumentParser) -> None:
    about = "a GDL game in KIF, or a built-in one: lanterns, thin-ice or orchard"
    sub.add_argument("rules", type=Path, metavar="RULES", help=about)
    takes_json(sub)


def _address(text: str) -> Address | None:
    try:
        return read_address(text)
    except Refusal as refusal:
        raise ArgumentTypeError(str(refusal)) from None


def _whole(least: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and len(text) < 7 and int(text) >= least):
            raise ArgumentTypeError(f'"{text}" is not a whole number from {least} to 999999')
        return int(text)

    return read


def _referee_options(sub: ArgumentParser) -> None:
    _takes_rules(sub)
    about = f"one for each role, in the order of the roles; {BUILT_IN} is the built-in player"
    sub.add_argument(
        "--player", type=_address, action="extend", nargs="+", required=True, metavar="HOST:PORT", help=about
    )
    for option, least, default, unit, about in (
        ("start-clock", 1, 30, "S", "seconds to read the rules"),
        ("play-clock", 1, 15, "S", "seconds for each move"),
        ("forfeit-after", 0, 0, "N", "the number of faults that forfeits the match, or 0 for none"),
        ("most-steps", 1, 1000, "N", "a game that lasts longer is stopped"),
        ("rules-seconds", 1, 30, "S", "the most time that the rules may take for one step"),
        ("rules-megabytes", 64, 1024, "MB", "the most memory that the rules may take"),
    ):
        about = f"{about}; by default {default}"
        sub.add_argument(f"--{option}", type=_whole(least), default=default, metavar=unit, help=about)
    sub.add_argument("--no-scramble", action="store_true", help="send the game in its own words")
    sub.add_argument("--seed", type=int, metavar="N", help="fixes the moves that are made by lot")
    sub.add_argument("--record", type=Path, metavar="OUT", help="also write the match in ggp-base's JSON")


@command("referee", "play one match between programs", _referee_options, scope=Scope.NO_EVENT)
def _referee(arguments: Namespace) -> None:
    from tdapp.director.programs.game_files import read_game
    from tdapp.referee.interpreter import Limits
    from tdapp.referee.match import play_match
    from tdapp.referee.records import Conditions, Plan, Seat, Step, ggp_base_json

    conditions = Conditions(
        arguments.start_clock,
        arguments.play_clock,
        scramble=not arguments.no_scramble,
        forfeit_after=arguments.forfeit_after,
        most_steps=arguments.most_steps,
        limits=Limits(arguments.rules_seconds, arguments.rules_megabytes),
    )
    seats = tuple(Seat(str(address or BUILT_IN), address) for address in arguments.player)
    seed = secrets.randbelow(10**9) if arguments.seed is None else arguments.seed
    plan = Plan(arguments.rules.name, read_game(arguments.rules), seats, conditions, seed)
    if arguments.record and not arguments.record.parent.is_dir():
        raise Refusal(f"There is no folder {arguments.record.parent}.")
    news: list[object] = []
    game, outcome = play_match(plan, news.append)
    steps = [each for each in news if isinstance(each, Step)]
    warn(game.warnings)
    warn(
        f"{role} did not answer START. {a.reason}"
        for role, a in zip(game.roles, steps[0].answers, strict=True)
        if a.fault
    )
    warn(filter(None, [outcome.reason]))
    if arguments.json:
        played = [{"legal": step.legal, **step_json(step)} for step in steps[1:]]
        print_json(
            {"roles": game.roles, "goals": outcome.goals, "ending": outcome.ending.value, "seed": seed, "steps": played}
        )
    else:
        print_steps(game.roles, steps[1:], outcome.goals)
    if arguments.record:
        from tdapp.director.papers.printing import write_file

        names = dict(zip(game.seats, (seat.name for seat in seats), strict=True))
        record = ggp_base_json(plan.match_id, conditions, [names.get(r, "") for r in game.roles], steps, outcome)
        write_file(arguments.record, record.encode())


def step_json(step: "Step") -> dict[str, object]:
    return {
        "moves": [answer.move for answer in step.answers],
        "faults": [answer.fault and answer.fault.value for answer in step.answers],
        "reasons": [answer.reason or None for answer in step.answers],
    }


def print_steps(headings: Sequence[str], steps: "Sequence[Step]", goals: Sequence[int | None]) -> None:
    rows = [
        (step.number, *(f"{a.move} [{a.fault.value}]" if a.fault else a.move for a in step.answers)) for step in steps
    ]
    print_table(("Step", *headings), [*rows, ("Goal", *("?" if goal is None else goal for goal in goals))])


@command("check-game", "check a game's rules", _takes_rules, scope=Scope.NO_EVENT)
def _check_game(arguments: Namespace) -> None:
    from tdapp.director.programs.game_files import examine

    game = examine(arguments.rules).description
    if arguments.json:
        print_json({"roles": game.roles, "warnings": game.warnings})
    else:
        warn(game.warnings)
        print(f"{arguments.rules.name} is a valid game with {count(len(game.roles), 'role')}: {listing(game.roles)}.")


def _random_player_options(sub: ArgumentParser) -> None:
    sub.add_argument("address", type=_address, metavar="HOST:PORT", help="where to listen")


@command("random-player", "serve a player that moves at random", _random_player_options, scope=Scope.NO_EVENT)
def _random_player(arguments: Namespace) -> None:
    from tdapp.referee.player import PlayerServer, RandomPlayer

    if arguments.address is None:
        raise WrongUsage("Give the HOST:PORT to listen at.")
    with PlayerServer(arguments.address, RandomPlayer()) as server, suppress(KeyboardInterrupt):
        print(f"Listening at {arguments.address}. Ctrl+C stops it.", file=sys.stderr, flush=True)
        server.serve_forever()
