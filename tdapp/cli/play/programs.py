"""The commands for a tournament of programs."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from tdapp.cli.kit.command import Scope, command
from tdapp.cli.kit.opening import changing, opened, reading, report_written
from tdapp.cli.kit.output import print_json, print_table, warn
from tdapp.cli.kit.usage import WrongUsage
from tdapp.cli.play.referee import print_steps, step_json
from tdapp.engine.errors import Refusal
from tdapp.engine.words import listing

if TYPE_CHECKING:
    from tdapp.director.core.work import Change
    from tdapp.director.programs.runs import RunRow


def _programs_options(sub: ArgumentParser) -> None:
    how = sub.add_mutually_exclusive_group()
    how.add_argument("--add", nargs=2, metavar=("NAME", "HOST:PORT"), help="random is the built-in player")
    how.add_argument("--address", nargs=2, metavar=("PLAYER_ID", "HOST:PORT"), help="change an address")
    how.add_argument("--test", action="store_true", help="ask each whether it is ready")


@command("programs", "list, enter or test the programs", _programs_options, prints=True)
def _programs(arguments: Namespace) -> None:
    from tdapp.director.programs import presence

    if arguments.add or arguments.address:
        with changing(arguments) as (desk, stage_id):
            if arguments.add:
                presence.add_program(desk, stage_id, *arguments.add)
            elif arguments.address[0].isdecimal():
                presence.set_address(desk, stage_id, int(arguments.address[0]), arguments.address[1])
            else:
                raise Refusal(f'"{arguments.address[0]}" is not a player id. tdapp programs lists them.')
        return
    with reading(arguments) as (desk, stage_id):
        rows = presence.programs(desk, stage_id)
    found = presence.try_connections(rows) if arguments.test else {}
    if arguments.json:
        print_json(
            [
                {"id": row.player, "name": row.name, "address": row.address or None}
                | ({"ready": found[row].is_ready, "finding": found[row].text} if found else {})
                for row in rows
            ]
        )
    else:
        headings = ("Id", "Name", "Address", "Connection" if found else "")
        print_table(headings, ((r.player, r.name, r.address, found[r].text if found else "") for r in rows))


def _library_options(sub: ArgumentParser) -> None:
    how = sub.add_mutually_exclusive_group()
    how.add_argument("--add", type=Path, nargs="+", metavar="RULES", help="GDL games in KIF")
    how.add_argument("--remove", metavar="GAME")
    how.add_argument("--choose", metavar="GAME", help="from --round on; by default from the round to be played")
    sub.add_argument("--round", type=int, metavar="N")
    sub.add_argument("--override", action="store_true", help="choose it although the rules object")


@command("library", "list the event's games, add one, or choose one for a round", _library_options, prints=True)
def _library(arguments: Namespace) -> None:
    from tdapp.director.programs import fixtures, library
    from tdapp.director.programs.game_files import examine

    if arguments.round is not None and not arguments.choose:
        raise WrongUsage("--round goes with --choose.")
    if arguments.add or arguments.remove or arguments.choose:
        files = [examine(path) for path in arguments.add or ()]
        with changing(arguments) as (desk, stage_id):
            if files:
                library.add_games(desk, files)
                warn(f"{file.name}: {warning}" for file in files for warning in file.description.warnings)
            elif arguments.remove:
                library.remove_game(desk, arguments.remove)
            else:
                number = fixtures.coming_round(desk, stage_id) if arguments.round is None else arguments.round
                library.choose_game(desk, stage_id, arguments.choose, number, override=arguments.override)
        return
    with reading(arguments) as (desk, stage_id):
        games = [(game, library.rounds_of(desk, stage_id, game)) for game in library.games(desk)]
    if arguments.json:
        print_json([{"name": g.name, "roles": g.roles, "warnings": g.warnings, "rounds": r} for g, r in games])
    else:
        rows = ((game.name, " ".join(game.roles), len(game.warnings), listing(rounds)) for game, rounds in games)
        print_table(("Game", "Roles", "Warnings", "Rounds"), rows)


def _play_options(sub: ArgumentParser) -> None:
    how = sub.add_mutually_exclusive_group()
    how.add_argument("--match", type=int, metavar="MATCH_ID", help="only this one, even if it waits for a ruling")
    how.add_argument("--all", action="store_true", help="go on to the last round")
    sub.add_argument("--override", action="store_true", help="publish the draft although the rules object")


@command("play", "referee the round, drawing it first if need be", _play_options, prints=True)
def _play(arguments: Namespace) -> None:
    from tdapp.director.programs import fixtures, rounds, runs
    from tdapp.director.programs.playing import Referee

    def tell(change: "Change") -> None:
        warn(change.warnings)
        print(change.label, file=sys.stderr if arguments.json else sys.stdout, flush=True)

    with opened(arguments, write=True) as (desk, stage_id):
        referee, earlier = Referee(desk), len(runs.runs(desk))
        warn(referee.recover())
        desk.listeners.append(tell)
        if arguments.match is None:
            stage_id = rounds.play_next(referee, desk, stage_id, override=arguments.override)[0]
        else:
            referee.play(stage_id, fixtures.fixture(desk, stage_id, arguments.match).round_number, [arguments.match])
        try:
            referee.wait()
            while arguments.all and rounds.can_go_on(desk, stage_id):
                stage_id = rounds.play_next(referee, desk, stage_id)[0]
                referee.wait()
        except KeyboardInterrupt:
            raise Refusal("Interrupted. The games that were on are cancelled, and the results so far stand.") from None
        if arguments.json:
            print_json([_record_json(run) for run in runs.runs(desk)[earlier:]])


def _goals_options(sub: ArgumentParser) -> None:
    sub.add_argument("match", type=int, metavar="MATCH_ID")
    sub.add_argument("goals", type=int, nargs="+", metavar="GOAL", help="from 0 to 100, for each side in turn")
    sub.add_argument("--game", type=int, metavar="N", help="by default, the first of the match with no result")
    sub.add_argument("--reason", default="", metavar="TEXT", help="for the log")
    sub.add_argument("--override", action="store_true", help="go ahead although later matches are cleared")


@command("goals", "rule on a game between programs", _goals_options)
def _goals(arguments: Namespace) -> None:
    from tdapp.director.programs import verdicts

    with changing(arguments) as (desk, stage_id):
        at = desk, stage_id, arguments.match
        verdicts.rule(
            *at, arguments.goals, game_number=arguments.game, why=arguments.reason, override=arguments.override
        )


def _replay_options(sub: ArgumentParser) -> None:
    sub.add_argument("record", type=int, nargs="?", metavar="RECORD_ID")
    sub.add_argument("-o", "--out", type=Path, metavar="OUT", help="write it in ggp-base's JSON")


@command("replay", "list the refereed games, or show or export one", _replay_options, scope=Scope.EVENT, prints=True)
def _replay(arguments: Namespace) -> None:
    from tdapp.director.papers.printing import write_file
    from tdapp.director.programs import runs, scenes

    with reading(arguments) as (desk, _):
        if arguments.record is None and arguments.out:
            raise WrongUsage("Say which record to write. Without -o, tdapp replay lists them.")
        if arguments.record is None and arguments.json:
            print_json([_record_json(run) for run in runs.runs(desk)])
        elif arguments.record is None:
            rows = (
                (run.id, run.title, run.game, " – ".join(filter(None, run.names)), scenes.status(run), sum(run.faults))
                for run in runs.runs(desk)
            )
            print_table(("Record", "Match", "Game", "Programs", "State", "Faults"), rows)
        elif arguments.out:
            write_file(arguments.out, runs.match_json(desk, arguments.record).encode())
            report_written(arguments.out, [], arguments)
        else:
            run, steps = runs.run_row(desk, arguments.record), runs.steps(desk, arguments.record, first=1)
            if arguments.json:
                print_json(_record_json(run) | {"steps": [step_json(step) for step in steps]})
            else:
                headings = [f"{role} ({name or 'by lot'})" for role, name in zip(run.roles, run.names, strict=True)]
                print_steps(headings, steps, run.outcome.goals if run.outcome else [None] * len(headings))


def _record_json(run: "RunRow") -> dict[str, object]:
    return {
        "id": run.id,
        "match": run.match_id,
        "game_number": run.game_number,
        "game": run.game,
        "roles": run.roles,
        "names": run.names,
        "faults": run.faults,
        "ending": run.outcome and run.outcome.ending.value,
        "goals": run.outcome and run.outcome.goals,
        "reason": (run.outcome and run.outcome.reason) or None,
        "needs_ruling": run.for_ruling,
    }
