"""The commands that list the players and say who takes part."""

from argparse import ArgumentParser, Namespace

from tdapp.cli.kit.command import command
from tdapp.cli.kit.opening import changing, reading
from tdapp.cli.kit.output import print_json, print_table
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.words import decimal


@command("players", "list the players", prints=True)
def _players(arguments: Namespace) -> None:
    from tdapp.director.api import records

    with reading(arguments) as (desk, stage_id):
        players = records.player_records(desk, stage_id)
    if arguments.json:
        print_json(players)
        return
    numbered = any(player.number for player in players)
    print_table(
        (
            "Id",
            *(["No."] if numbered else []),
            "Family name",
            "Given name",
            "Rank",
            "Rating",
            "Club",
            "Country",
            "Status",
        ),
        (
            (
                p.id,
                *([p.number] if numbered else []),
                p.family_name,
                p.given_name,
                p.rank,
                None if p.shown_rating is None else decimal(p.shown_rating),
                p.club,
                p.country,
                p.attendance,
            )
            for p in players
        ),
    )


def _attend_options(sub: ArgumentParser) -> None:
    sub.add_argument("player", type=int, metavar="PLAYER_ID")
    how = sub.add_mutually_exclusive_group(required=True)
    how.add_argument("--pause", action="store_true", help="leave out until resumed")
    how.add_argument("--resume", action="store_true", help="check in, or bring back")
    how.add_argument("--withdraw", action="store_true", help="leave out of all rounds to come")
    how.add_argument("--skip", type=int, metavar="ROUND", help="leave out of one round")
    how.add_argument("--unskip", type=int, metavar="ROUND", help="take a --skip back")


@command("attend", "say whether a player takes part", _attend_options)
def _attend(arguments: Namespace) -> None:
    from tdapp.director.play import attendance
    from tdapp.director.reading.stage import read_stage

    with changing(arguments) as (desk, stage_id):
        entries = [read_stage(desk, stage_id).own_entry(arguments.player)]
        if arguments.skip is not None or arguments.unskip is not None:
            skip = arguments.skip is not None
            attendance.set_skip(desk, stage_id, entries, arguments.skip if skip else arguments.unskip, skip=skip)
        else:
            state = (
                Attendance.PAUSED if arguments.pause else Attendance.HERE if arguments.resume else Attendance.WITHDRAWN
            )
            attendance.set_attendance(desk, stage_id, entries, state)
