"""The commands for a ladder."""

from argparse import ArgumentParser, Namespace

from tdapp.cli.kit.command import command
from tdapp.cli.kit.opening import changing, opened, reading
from tdapp.cli.kit.options import day
from tdapp.cli.kit.output import print_json, print_records, warn
from tdapp.cli.kit.usage import WrongUsage
from tdapp.engine.systems.seasons.ladder.facts import Cause

_CAUSES = {"remove": Cause.REMOVAL, "withdraw": Cause.WITHDRAWAL}


def _challenge_options(sub: ArgumentParser) -> None:
    sub.add_argument("challenger", type=int, metavar="CHALLENGER_ID")
    sub.add_argument("defender", type=int, metavar="DEFENDER_ID")
    sub.add_argument("--handicap", type=int, metavar="N", help="by default, what the ranks and the settings give")
    sub.add_argument("--override", action="store_true", help="make it although it breaks a rule")


@command("challenge", "make a challenge on a ladder", _challenge_options, prints=True)
def _challenge(arguments: Namespace) -> None:
    from tdapp.director.api import records
    from tdapp.director.reading.stage import read_stage
    from tdapp.director.seasons import games, ladder

    with opened(arguments, write=True) as (desk, stage_id):
        entries = map(read_stage(desk, stage_id).entry_of, (arguments.challenger, arguments.defender))
        match = ladder.challenge(desk, stage_id, *entries, handicap=arguments.handicap, override=arguments.override)
        row, change = games.game(desk, stage_id, match), desk.last_change
    warn(change.warnings)
    if arguments.json:
        print_json(records.match_record(row))
    else:
        print(f"Match {match}: {change.label}")


def _ladder_options(sub: ArgumentParser) -> None:
    how = sub.add_mutually_exclusive_group()
    for option, about in (
        ("targets", "whom they may challenge, and why not the others"),
        ("remove", "take them off, as the director's decision"),
        ("withdraw", "take them off, at their own wish"),
        ("rejoin", "bring them back"),
        ("excuse", "stop the count of their absence, for good or --until a day"),
        ("end-excuse", "count their absence again"),
    ):
        how.add_argument(f"--{option}", type=int, metavar="PLAYER_ID", help=about)
    how.add_argument("--move", type=int, nargs=2, metavar=("PLAYER_ID", "POSITION"))
    how.add_argument("--reigns", action="store_true", help="list the kings of the hill")
    how.add_argument("--crown", action="store_true", help="crown whoever is at the top")
    how.add_argument("--tell", action="store_true", help="list the people to tell")
    how.add_argument("--told", action="store_true", help="clear that list")
    sub.add_argument("--games", choices=("finish", "detach"), help="the open games of someone who leaves")
    sub.add_argument("--until", type=day, metavar="DAY")


@command("ladder", "show a ladder with its records, or change who is where", _ladder_options, prints=True)
def _ladder(arguments: Namespace) -> None:
    leaves = [option for option in _CAUSES if getattr(arguments, option) is not None]
    if (arguments.games and not leaves) or (arguments.until and arguments.excuse is None):
        raise WrongUsage("--games goes with --remove or --withdraw, and --until with --excuse.")
    players = (arguments.rejoin, arguments.excuse, arguments.end_excuse)
    if leaves or arguments.move or arguments.crown or arguments.told or any(each is not None for each in players):
        _change(arguments, leaves)
    else:
        _show(arguments)


def _change(arguments: Namespace, leaves: list[str]) -> None:
    from tdapp.director.reading.stage import read_stage
    from tdapp.director.seasons import ladder, ladder_view

    with changing(arguments) as at:
        entry = read_stage(*at).entry_of
        if leaves:
            detach = arguments.games and arguments.games == "detach"
            ladder.leave(*at, entry(getattr(arguments, leaves[0])), _CAUSES[leaves[0]], detach=detach)
        elif arguments.move:
            ladder.move(*at, entry(arguments.move[0]), arguments.move[1])
        elif arguments.crown:
            ladder.crown(*at)
        elif arguments.told:
            ladder.mark_told(*at, [each.key for each in ladder_view.to_tell(*at)])
        elif arguments.rejoin is not None:
            ladder.rejoin(*at, entry(arguments.rejoin))
        elif arguments.excuse is not None:
            ladder.excuse(*at, entry(arguments.excuse), arguments.until)
        else:
            ladder.end_excuse(*at, entry(arguments.end_excuse))


def _show(arguments: Namespace) -> None:
    from tdapp.director.reading.stage import read_stage
    from tdapp.director.seasons import ladder_view

    rows: list[dict[str, object]]
    with reading(arguments) as at:
        data = read_stage(*at)
        if arguments.targets is not None:
            rows = [
                {"position": t.position, "players": data.labels[t.entry].players, "name": t.name}
                | {"why_not": t.why_not or None}
                for t in ladder_view.targets(*at, data.entry_of(arguments.targets))
            ]
        elif arguments.reigns:
            rows = [
                {"name": r.name, "since": r.since, "until": r.until}
                | {"days": r.days, "defences": r.defences, "crowning": r.crowning}
                for r in ladder_view.records(*at).reigns
            ]
        elif arguments.tell:
            rows = [{"name": each.name, "day": each.day, "text": each.text} for each in ladder_view.to_tell(*at)]
        else:
            rows = [
                {"position": r.position, "players": r.players, "name": r.name, "movement": r.gain}
                | {"best": r.record.best, "wins": r.record.wins, "draws": r.record.draws, "losses": r.record.losses}
                | {"streak": r.record.streak, "best_streak": r.record.best_streak}
                | {"challenges": [g.id for g in r.challenging], "defences": [g.id for g in r.defending]}
                | {"note": r.note or None}
                for r in ladder_view.rungs(*at)
            ]
    print_records(rows, as_json=arguments.json)


def _due_options(sub: ArgumentParser) -> None:
    sub.add_argument("--confirm", nargs="*", metavar="KEY", help="these, or with no key all of them")


@command("due", "list what the date calls for on a ladder, or confirm it", _due_options, prints=True)
def _due(arguments: Namespace) -> None:
    from tdapp.director.seasons import ladder

    if arguments.confirm is not None:
        with changing(arguments) as at:
            ladder.confirm(*at, [key.upper() for key in arguments.confirm] or [item.key for item in ladder.due(*at)])
        return
    with reading(arguments) as at:
        items = ladder.due(*at)
    print_records([{"key": i.key, "what": i.text, "action": i.matter.value} for i in items], as_json=arguments.json)
