"""The commands for pairs, teams and line-ups."""

from argparse import ArgumentParser, Namespace

from tdapp.cli.kit.command import command
from tdapp.cli.kit.opening import changing, reading
from tdapp.cli.kit.output import print_json, print_table
from tdapp.cli.kit.usage import WrongUsage
from tdapp.engine.errors import Refusal
from tdapp.engine.words import decimal


def _teams_options(sub: ArgumentParser) -> None:
    how = sub.add_mutually_exclusive_group()
    how.add_argument(
        "--form", type=int, nargs="+", metavar="PLAYER_ID", help="form a pair or a team, ordered by rating"
    )
    how.add_argument("--from-column", action="store_true", help="form a team for each value of the players' Team")
    sub.add_argument("--name", default="", metavar="TEXT", help="with --form: the team's name")
    sub.add_argument("--boards", type=int, metavar="N", help="play over N boards, and rank by the usual team criteria")
    sub.add_argument("--keep-criteria", action="store_true", help="with --boards: leave the criteria as they are")


@command("teams", "list the pairs and teams, or form them", _teams_options, prints=True)
def _teams(arguments: Namespace) -> None:
    from tdapp.director.people import team_forming, teams

    if arguments.name and not arguments.form:
        raise WrongUsage("--name goes with --form. To rename a team, use tdapp team.")
    if arguments.form or arguments.from_column or arguments.boards is not None:
        boards = (
            None if arguments.boards is None else team_forming.Boards(arguments.boards, not arguments.keep_criteria)
        )
        with changing(arguments) as at:
            if arguments.form:
                team_forming.form(*at, arguments.form, arguments.name, boards)
            elif arguments.from_column:
                team_forming.form_from_column(*at, boards)
            else:
                teams.set_boards(*at, arguments.boards, criteria=not arguments.keep_criteria)
        return
    with reading(arguments) as (desk, stage_id):
        found = teams.teams(desk, stage_id)
    if arguments.json:
        print_json([{"name": team.label, "players": [player.id for player in team.players]} for team in found])
        return
    print_table(
        ("Team", "Order", "Id", "Name", "Rank"),
        ((team.label, n, p.id, p.name, p.rank) for team in found for n, p in enumerate(team.players, 1)),
    )


def _team_options(sub: ArgumentParser) -> None:
    sub.add_argument("player", type=int, metavar="PLAYER_ID", help="any player of the team")
    how = sub.add_mutually_exclusive_group(required=True)
    how.add_argument("--rename", metavar="NAME")
    how.add_argument("--add", type=int, nargs="+", metavar="PLAYER_ID", help="add reserves")
    how.add_argument("--drop", action="store_true", help="take this player out, to be entered alone and paused")
    how.add_argument("--order", type=int, nargs="+", metavar="PLAYER_ID", help="put these on the first boards")
    how.add_argument("--break-up", action="store_true", help="enter each player alone again")


@command("team", "change a pair or a team", _team_options)
def _team(arguments: Namespace) -> None:
    from tdapp.director.people import teams

    with changing(arguments) as (desk, stage_id):
        team = teams.team_of(desk, stage_id, arguments.player)
        if arguments.break_up:
            teams.break_up(desk, stage_id, [team.entry])
            return
        members, first = [player.id for player in team.players], arguments.order or []
        if strangers := [player for player in first if player not in members]:
            raise Refusal(f"Player {strangers[0]} is not in {team.label}. Use --add first.")
        rest = (p for p in members if p not in first and not (arguments.drop and p == arguments.player))
        teams.change_team(
            desk, stage_id, team.entry, name=arguments.rename, players=[*first, *rest, *(arguments.add or ())]
        )


def _line_up_options(sub: ArgumentParser) -> None:
    sub.add_argument("match", type=int, metavar="MATCH_ID")
    sub.add_argument("players", type=int, nargs="*", metavar="PLAYER_ID", help="one for each board; 0 leaves it empty")


@command("line-up", "show the boards of a match, or change a team's line-up in it", _line_up_options, prints=True)
def _line_up(arguments: Namespace) -> None:
    from tdapp.director.reading.stage import read_rules, read_stage
    from tdapp.director.rounds import line_ups

    if arguments.players:
        order = [player or None for player in arguments.players]
        with changing(arguments) as (desk, _):
            data = read_stage(desk, line_ups.stage_of(desk, arguments.match))
            if not any(order):
                raise Refusal("Name at least one player. For a team that did not come, enter a forfeit.")
            line_ups.set_line_up(desk, arguments.match, data.entry_of(next(filter(None, order))), order)
        return
    with reading(arguments) as (desk, _):
        stage_id = line_ups.stage_of(desk, arguments.match)
        boards, profile = line_ups.boards(desk, stage_id, arguments.match), read_rules(desk, stage_id).profile
    if arguments.json:
        print_json(
            [
                {
                    "board": board.number,
                    "sides": [[player.id for player in side] for side in board.sides],
                    "white": board.white,
                    "handicap": board.handicap,
                    "komi": board.komi,
                    "result": board.result and board.result.code,
                }
                for board in boards
            ]
        )
        return
    print_table(
        ("Board", "First side", "Second side", "White" if profile.has_colours else "Starts", "Hcp", "Komi", "Result"),
        (
            (
                *(board.number, board.names(0), board.names(1), ("first", "second")[board.white]),
                board.handicap or None,
                None if board.komi is None else decimal(board.komi),
                board.result and board.result.code,
            )
            for board in boards
        ),
    )
