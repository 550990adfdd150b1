"""The commands that ladders and leagues share: club nights and dated games."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tdapp.cli.kit.command import command
from tdapp.cli.kit.opening import changing, opened, reading
from tdapp.cli.kit.options import day
from tdapp.cli.kit.output import offered_fields, print_json, print_table, warn
from tdapp.cli.kit.usage import WrongUsage

if TYPE_CHECKING:
    from tdapp.director.core.desk import Desk
    from tdapp.director.seasons.games import GameRow


def print_sitting(desk: "Desk", stage_id: int, number: int | None) -> None:
    from tdapp.director.seasons import games, nights

    view = nights.sitting_view(desk, stage_id, number)
    print(f"Round {view.number}" if view.number else "Open games")
    _print_games(desk, stage_id, [match for match in view.matches if isinstance(match, games.GameRow)])
    for bye in view.byes:
        print(f"No game: {bye.seat.name}")


def _tonight_options(sub: ArgumentParser) -> None:
    how = sub.add_mutually_exclusive_group()
    how.add_argument("--start", action="store_true", help="a new club night: clear the check-ins")
    how.add_argument("--pair", action="store_true", help="give the suggested games their tables")


@command("tonight", "suggest games among those who are here, in a ladder or a league", _tonight_options, prints=True)
def _tonight(arguments: Namespace) -> None:
    from tdapp.director.api import records
    from tdapp.director.reading.stage import read_stage
    from tdapp.director.seasons import nights

    if arguments.start:
        with changing(arguments) as at:
            nights.start_night(*at)
        return
    with opened(arguments, write=arguments.pair) as at:
        plan, labels = nights.tonight(*at), read_stage(*at).labels
        if arguments.pair:
            number = nights.pair(*at, nights.refuse_if_none(*at, plan))
            warn(at[0].last_change.warnings)
            print_json(records.round_record(*at, number)) if arguments.json else print_sitting(*at, number)
            return
    if arguments.json:
        sides = [[labels[entry].players for entry in each.entries] for each in plan.suggestions]
        print_json(
            [{"match": s.match, "sides": own, "why": s.why} for s, own in zip(plan.suggestions, sides, strict=True)]
        )
        return
    print_table(("Match", "Player", "Against", "Why"), ((s.match, *s.names, s.why) for s in plan.suggestions))
    for name in plan.left_out:
        print(f"No game: {name}")


def _games_options(sub: ArgumentParser) -> None:
    sub.add_argument("--open", action="store_true", help="only those that are still to be played")
    sub.add_argument("--player", type=int, metavar="PLAYER_ID", help="only this player's")
    sub.add_argument("--match", type=int, metavar="MATCH_ID", help="the game to change")
    sub.add_argument("--date", type=day, metavar="DAY", help="when it was played")
    sub.add_argument("--handicap", type=int, metavar="N")
    sub.add_argument("--swap", action="store_true", help="swap its colours")
    sub.add_argument("--put-off", action="store_true", help="free its table, and leave it open")
    sub.add_argument("--take-back", action="store_true", help="take the challenge back")


@command("games", "list the dated games of a ladder or a league, or change one", _games_options, prints=True)
def _games(arguments: Namespace) -> None:
    from tdapp.director.reading.stage import read_stage
    from tdapp.director.seasons import games

    changes = arguments.date or arguments.handicap is not None or arguments.swap
    if changes or arguments.put_off or arguments.take_back:
        _change_game(arguments)
        return
    with reading(arguments) as at:
        entry = None if arguments.player is None else read_stage(*at).entry_of(arguments.player)
        rows = games.games(*at) if arguments.match is None else [games.game(*at, arguments.match)]
        rows = [r for r in rows if r.is_open >= arguments.open and entry in (None, *(s.entry for s in r.seats))]
        if not arguments.json:
            _print_games(*at, rows)
            return
    print_json([_game_json(row) for row in rows])


def _game_json(row: "GameRow") -> dict[str, object]:
    from tdapp.director.api import records

    return offered_fields(records.match_record(row)) | {
        "date": row.day,
        "pool": row.where or None,
        "challenger": next((seat.players for seat in row.seats if seat.entry == row.challenger), None),
        "detached": row.is_detached,
    }


def _change_game(arguments: Namespace) -> None:
    from tdapp.director.seasons import game_changes

    if arguments.match is None:
        raise WrongUsage("Say which game to change, with --match.")
    with changing(arguments) as at:
        game_changes.amend(
            *at,
            arguments.match,
            day=arguments.date,
            handicap=arguments.handicap,
            swap=arguments.swap,
            put_off=arguments.put_off,
            taken_back=arguments.take_back,
        )


def _print_games(desk: "Desk", stage_id: int, rows: Sequence["GameRow"]) -> None:
    from tdapp.director.seasons.games import side_headings

    print_table(
        ("Match", "Table", "Date", "Pool", *side_headings(desk, stage_id), "Hcp", "Result", "Remark"),
        (
            (r.id, r.table, r.day, r.where, *(s.name for s in r.seats), r.game.handicap or None, r.result, r.remark)
            for r in rows
        ),
    )
