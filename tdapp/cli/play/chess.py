"""The arbiter's commands: requested byes, forbidden pairs, and games made by hand."""

from argparse import ArgumentParser, Namespace

from tdapp.cli.kit.command import command
from tdapp.cli.kit.opening import changing


def _bye_options(sub: ArgumentParser) -> None:
    sub.add_argument("player", type=int, metavar="PLAYER_ID")
    sub.add_argument("round", type=int, metavar="ROUND")
    sub.add_argument("kind", choices=("half", "full", "zero", "pairing"))
    sub.add_argument("--override", action="store_true", help="give the pairing bye even against a rule")


@command("bye", "give a player the bye that they asked for, or the pairing bye", _bye_options)
def _bye(arguments: Namespace) -> None:
    from tdapp.director.play import asked_byes, repairs
    from tdapp.director.reading.stage import read_stage

    with changing(arguments) as (desk, stage_id):
        entry = read_stage(desk, stage_id).entry_of(arguments.player)
        if arguments.kind == "pairing":
            repairs.give_bye(desk, stage_id, arguments.round, entry, override=arguments.override)
        else:
            asked_byes.give_asked_bye(desk, stage_id, [entry], arguments.round, asked_byes.SHARES[arguments.kind])


def _apart_options(sub: ArgumentParser) -> None:
    sub.add_argument("players", type=int, nargs="+", metavar="PLAYER_ID")
    sub.add_argument("--name", default="", metavar="TEXT")
    sub.add_argument("--rounds", default="", metavar="ROUNDS", help="such as 1-3; by default all")


@command("apart", "keep some players from meeting", _apart_options)
def _apart(arguments: Namespace) -> None:
    from tdapp.director.reading.stage import read_stage
    from tdapp.director.setup.apart import keep_apart

    with changing(arguments) as (desk, stage_id):
        entries = list(map(read_stage(desk, stage_id).entry_of, arguments.players))
        keep_apart(desk, stage_id, entries, name=arguments.name, never=True, rounds=arguments.rounds)


def _fix_game_options(sub: ArgumentParser) -> None:
    sub.add_argument("players", type=int, nargs=2, metavar="PLAYER_ID")
    sub.add_argument("--override", action="store_true", help="make it even against a rule")


@command("fix-game", "make a game of the next round by hand; pair then draws the rest", _fix_game_options)
def _fix_game(arguments: Namespace) -> None:
    from tdapp.director.play import repairs
    from tdapp.director.reading.stage import read_stage
    from tdapp.director.rounds import drawing

    with changing(arguments) as (desk, stage_id):
        one, other = map(read_stage(desk, stage_id).entry_of, arguments.players)
        number = drawing.next_round(desk, stage_id)
        repairs.pair_by_hand(desk, stage_id, number, one, other, override=arguments.override)
