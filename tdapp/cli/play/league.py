"""The command for a league's seasons."""

from argparse import ArgumentParser, Namespace

from tdapp.cli.kit.command import command
from tdapp.cli.kit.opening import changing, reading
from tdapp.cli.kit.options import day
from tdapp.cli.kit.output import print_records, warn
from tdapp.cli.kit.usage import WrongUsage
from tdapp.engine.systems.seasons.league.pyramid import Zone

_ZONES = {"up": Zone.UP, "stay": Zone.STAY, "down": Zone.DOWN, "by_table": None}


def _season_options(sub: ArgumentParser) -> None:
    how = sub.add_mutually_exclusive_group()
    how.add_argument("--start", action="store_true", help="fix the pools, and make all their games")
    how.add_argument("--place", type=int, metavar="PLAYER_ID", help="put them in the pool that --pool names")
    for option, about in zip(_ZONES, ("goes up", "stays", "goes down", "moves as the table says"), strict=True):
        how.add_argument(f"--{option.replace('_', '-')}", type=int, metavar="PLAYER_ID", help=f"this player {about}")
    about = "settle all unplayed games: both forfeit, the one who owes more does, or they are annulled"
    how.add_argument("--unplayed", choices=("both", "behind", "annul"), help=about)
    how.add_argument("--forfeit", type=int, metavar="PLAYER_ID", help="this player forfeits their unplayed games")
    how.add_argument("--preview", action="store_true", help="where everyone would start the next season")
    how.add_argument("--next", action="store_true", help="start the next season")
    sub.add_argument("--pool", metavar="NAME", help="such as B2")
    sub.add_argument("--name", default="", metavar="TEXT", help="of the next season")
    sub.add_argument("--deadline", type=day, metavar="DAY", help="of the next season")
    sub.add_argument("--leave-out", type=int, nargs="+", default=[], metavar="PLAYER_ID", help="these leave before it")
    sub.add_argument("--override", action="store_true", help="go ahead despite a tie, or results that would not count")


@command("season", "show a league's tables with their zones, or take its season forward", _season_options, prints=True)
def _season(arguments: Namespace) -> None:
    from tdapp.director.reading.stage import read_stage
    from tdapp.director.seasons import league

    if (arguments.place is None) != (arguments.pool is None):
        raise WrongUsage("--place and --pool go together.")
    if (arguments.name or arguments.deadline or arguments.leave_out) and not (arguments.next or arguments.preview):
        raise WrongUsage("--name, --deadline and --leave-out go with --next.")
    decided = [option for option in _ZONES if getattr(arguments, option) is not None]
    one_player = decided or arguments.place is not None or arguments.forfeit is not None
    if not (one_player or arguments.start or arguments.unplayed or arguments.next):
        _show(arguments)
        return
    with changing(arguments) as at:
        entry, override = read_stage(*at).entry_of, arguments.override
        if arguments.start:
            league.start_season(*at)
        elif arguments.place is not None:
            league.place(*at, entry(arguments.place), arguments.pool, override=override)
        elif decided:
            league.decide(*at, entry(getattr(arguments, decided[0])), _ZONES[decided[0]])
        elif arguments.unplayed:
            league.settle_unplayed(*at, league.Unplayed(arguments.unplayed))
        elif arguments.forfeit is not None:
            league.settle_unplayed(*at, league.Unplayed.BOTH, at_fault=entry(arguments.forfeit))
        else:
            gone = list(map(entry, arguments.leave_out))
            league.start_next_season(
                *at, name=arguments.name, deadline=arguments.deadline, gone=gone, override=override
            )


def _show(arguments: Namespace) -> None:
    from tdapp.director.reading.stage import read_stage
    from tdapp.director.seasons import league
    from tdapp.director.seasons.league_view import league_view

    rows: list[dict[str, object]]
    with reading(arguments) as at:
        data, view = read_stage(*at), league_view(*at)
        if arguments.preview:
            rows = [
                {"pool": c.new or None, "players": data.labels[c.entry].players, "name": c.name}
                | {"from": c.old or None, "why": c.why or None}
                for c in league.preview_next(*at, list(map(data.entry_of, arguments.leave_out)))
            ]
        else:
            rows = [
                {"pool": r.pool or None, "place": r.standing and r.standing.pool_place}
                | {"players": data.labels[r.entry].players, "name": r.name, "played": r.played}
                | {c.code: r.standing and r.standing.values[c.code] for c in view.standings.criteria}
                | {"moves": r.zone and r.zone.value, "owes": [game.id for game in r.owed]}
                for r in view.rows
            ]
    print_records(rows, as_json=arguments.json)
    warn(view.warnings)
