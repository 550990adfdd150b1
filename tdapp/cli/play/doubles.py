"""The commands for the table queue and for doubles."""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from tdapp.cli.kit.command import command
from tdapp.cli.kit.opening import changing, reading
from tdapp.cli.kit.output import blanks_as_null, print_json, print_table
from tdapp.engine.stage.qualifying import Qualifying

if TYPE_CHECKING:
    from tdapp.director.rounds.queue import Queued


def _queue_options(sub: ArgumentParser) -> None:
    sub.add_argument("--send-back", type=int, metavar="PLAYER_ID", help="pause the player, and hold their match")


@command("queue", "show who is on and who is next", _queue_options, prints=True)
def _queue(arguments: Namespace) -> None:
    from tdapp.director.play import attendance
    from tdapp.director.reading.stage import read_stage
    from tdapp.director.rounds import queue

    if arguments.send_back is not None:
        with changing(arguments) as at:
            attendance.send_back(*at, [read_stage(*at).own_entry(arguments.send_back)])
        return
    with reading(arguments) as at:
        view = queue.queue_view(*at)
    if arguments.json:
        playing, waiting = list(map(_queued_json, view.playing)), list(map(_queued_json, view.waiting))
        print_json({"tables": view.tables, "free": view.free, "playing": playing, "waiting": waiting})
        return
    print_table(
        ("Table", "Match", "Round", "Sides", "Waits for"),
        ((m.table or "next", m.id, m.round, " – ".join(m.sides), m.waits_for) for m in (*view.playing, *view.waiting)),
    )


def _queued_json(match: "Queued") -> dict[str, object]:
    return blanks_as_null(
        {
            "id": match.id,
            "round": match.round,
            "table": match.table,
            "waits_for": match.waits_for,
            "is_held": match.is_held,
            "so_far": match.so_far,
            "sides": match.players,
            "names": match.sides,
        }
    )


def _substitute_options(sub: ArgumentParser) -> None:
    for name in ("match", "leaving", "coming"):
        sub.add_argument(name, type=int, metavar=f"{name.upper()}_ID")
    sub.add_argument("--override", action="store_true", help="go ahead although the match has a result")


@command("substitute", "put another player in a match of rotating partners", _substitute_options)
def _substitute(arguments: Namespace) -> None:
    from tdapp.director.play import substitutes
    from tdapp.director.reading.stage import read_stage

    with changing(arguments) as (desk, stage_id):
        leaving, coming = map(read_stage(desk, stage_id).entry_of, (arguments.leaving, arguments.coming))
        substitutes.substitute(desk, arguments.match, leaving, coming, override=arguments.override)


@command("remove-round", "remove the latest round, which has no results")
def _remove_round(arguments: Namespace) -> None:
    from tdapp.director.rounds import drawing

    with changing(arguments) as at:
        drawing.remove_round(*at)


def _draw_partners_options(sub: ArgumentParser) -> None:
    sub.add_argument("--strong-with-weak", action="store_true", default=None, help="by rating")


@command("draw-partners", "draw those who are entered alone into pairs that stay together", _draw_partners_options)
def _draw_partners(arguments: Namespace) -> None:
    from tdapp.director.people import partner_draw

    with changing(arguments) as at:
        partner_draw.draw_partners(*at, strong_with_weak=arguments.strong_with_weak)


def _knock_out_options(sub: ArgumentParser) -> None:
    sub.add_argument("--teams", type=int, metavar="N", help="at most; 8 by default")
    sub.add_argument("--leave-out", type=int, nargs="+", default=[], metavar="PLAYER_ID", help="those who are leaving")
    sub.add_argument("--system", default="knockout", help="knockout or double-knockout")
    sub.add_argument("--third-place", action="store_true")
    sub.add_argument("--override", action="store_true", help="go ahead without the matches still to be played")


@command(
    "knock-out", "end the rotating rounds, and start a bracket of teams from the top of the table", _knock_out_options
)
def _knock_out(arguments: Namespace) -> None:
    from tdapp.director.reading.stage import read_stage
    from tdapp.director.setup import teams_knock_out

    with changing(arguments) as at:
        teams = teams_knock_out.USUAL_TEAMS if arguments.teams is None else arguments.teams
        rule = Qualifying(2 * teams, dropped=tuple(map(read_stage(*at).own_entry, arguments.leave_out)))
        settings = {"third_place": "yes"} if arguments.third_place else {}
        teams_knock_out.start_knock_out(*at, arguments.system, rule, settings, override=arguments.override)
