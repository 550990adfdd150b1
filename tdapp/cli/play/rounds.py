"""The commands that draw a round, show it and enter its results."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from tdapp.cli.kit.command import command
from tdapp.cli.kit.opening import changing, opened, reading
from tdapp.cli.kit.output import print_json, print_table, warn
from tdapp.cli.play import seasons
from tdapp.engine.errors import Objection, Refusal
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.matchplay import code_of
from tdapp.engine.stage.proposal import Ban, NoDraw

if TYPE_CHECKING:
    from tdapp.director.core.desk import Desk


def _pair_options(sub: ArgumentParser) -> None:
    rules = [ban.value for ban in Ban]
    sub.add_argument("--waive", choices=rules, action="append", default=[], help="a ban that this draw may break")
    sub.add_argument("--override", action="store_true", help="publish the draft although the rules object")


@command("pair", "draw and publish the next round", _pair_options, prints=True)
def _pair(arguments: Namespace) -> None:
    from tdapp.director.rounds.next_round import pair_next

    with opened(arguments, write=True) as (desk, stage_id):
        try:
            waived = [Ban(rule) for rule in arguments.waive]
            stage_id, number = pair_next(desk, stage_id, waived=waived, override=arguments.override)
        except NoDraw as blocked:
            if not blocked.ways_out:
                by_hand = "Use tdapp fix-game or tdapp bye with --override, and then pair again."
                raise Refusal(f"{blocked.cause}\n{by_hand}") from None
            ways = (
                f"  {way.text} Use {' '.join(f'--waive {b.value}' for b in Ban if b in way.waived)}"
                for way in blocked.ways_out
            )
            raise Refusal("\n".join([blocked.cause, "Ways out, the mildest first:", *ways])) from None
        except Objection as objection:
            raise Refusal(f"{objection}\nUse tdapp discard-draft, or add --override to publish it as it is.") from None
        warn(desk.last_change.warnings)
        _print_round(desk, stage_id, number, arguments)


@command("discard-draft", "throw away a round that is drawn and not yet published")
def _discard_draft(arguments: Namespace) -> None:
    from tdapp.director.rounds import drawing

    with changing(arguments) as at:
        drawing.discard_draft(*at)


def _pairings_options(sub: ArgumentParser) -> None:
    sub.add_argument("--round", type=int, metavar="N")


@command("pairings", "show a round", _pairings_options, prints=True)
def _pairings(arguments: Namespace) -> None:
    with reading(arguments) as (desk, stage_id):
        _print_round(desk, stage_id, arguments.round, arguments)


def _print_round(desk: "Desk", stage_id: int, number: int | None, arguments: Namespace) -> None:
    from tdapp.director.api import records
    from tdapp.director.reading.stage import read_rules
    from tdapp.director.rounds.pairings import round_view

    record = records.round_record(desk, stage_id, number)
    if arguments.json:
        print_json(record)
        return
    if record.round is None or Action.LOOK_BACK not in read_rules(desk, stage_id).actions:
        seasons.print_sitting(desk, stage_id, number)
        return
    view = round_view(desk, stage_id, record.round)
    print(f"Round {view.number}{'' if view.published else ' (draft)'}")
    print_table(
        ("Match", "Table", *view.side_names(read_rules(desk, stage_id).profile), "Hcp", "Result", "Flags"),
        (
            (
                *(
                    match.id,
                    match.table,
                    *(f"{seat.name} {seat.rank}" for seat in match.seats),
                    match.game.handicap or None,
                ),
                code_of(match.results),
                ", ".join(dict.fromkeys(flag.kind.value for flag in match.flags)),
            )
            for match in view.matches
        ),
    )
    for bye in view.byes:
        print(f"Bye: {bye.seat.name}")


def _results_options(sub: ArgumentParser) -> None:
    sub.add_argument("file", metavar="FILE", help="lines of MATCH_ID,RESULT; - is standard input")


@command("results", "enter results, all or none", _results_options)
def _results(arguments: Namespace) -> None:
    from tdapp.director.play import results
    from tdapp.director.transfer.importing import read_bytes

    piped = arguments.file == "-"
    data = sys.stdin.buffer.read() if piped else read_bytes(Path(arguments.file))
    with changing(arguments) as (desk, _):
        results.enter_result_list(desk, data, "standard input" if piped else Path(arguments.file).name)
