"""The commands for directors, their rulings and their notes."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from typing import TYPE_CHECKING

from tdapp.cli.kit.command import Scope, command
from tdapp.cli.kit.opening import changing, reading
from tdapp.cli.kit.output import print_json, print_table
from tdapp.cli.kit.usage import WrongUsage

if TYPE_CHECKING:
    from tdapp.director.core.desk import Desk
    from tdapp.director.oversight.incidents import IncidentRow
    from tdapp.director.oversight.rulings import RulingRow
    from tdapp.director.setup.directors import DirectorRow

_ON_A_MATCH, _ON_A_PLAYER = ("result", "annul", "unrate", "add_time"), ("penalty", "disqualify")
_GAME_RULES = {
    "rules": "the rule set, such as Japanese",
    "size": "the board size, such as 19",
    "clock": "45, 45+15, 45+3x30 or 45+15/300",
    "remarks": "anything else for the slips",
}


def _directors_options(sub: ArgumentParser) -> None:
    how = sub.add_mutually_exclusive_group()
    how.add_argument("--add", metavar="NAME", help="the first is the owner")
    how.add_argument("--remove", metavar="NAME")
    how.add_argument("--owner", metavar="NAME", help="make this director the owner")
    how.add_argument("--keyboard", metavar="NAME", help="log the changes to come under this director")


@command("directors", "list the directors, or change them", _directors_options, scope=Scope.EVENT, prints=True)
def _directors(arguments: Namespace) -> None:
    from tdapp.director.setup import directors

    verbs = {"remove": directors.remove_director, "owner": directors.make_owner, "keyboard": directors.take_keyboard}
    if verb := next((name for name in ("add", *verbs) if getattr(arguments, name) is not None), None):
        with changing(arguments) as (desk, _):
            if verb == "add":
                directors.add_director(desk, arguments.add)
            else:
                verbs[verb](desk, directors.director_named(desk, getattr(arguments, verb)))
        return
    with reading(arguments) as (desk, _):
        rows = directors.directors(desk)
    if arguments.json:
        print_json([director_json(row) for row in rows])
    else:
        lines = ((row.name, row.role, "yes" if row.at_keyboard else "") for row in rows)
        print_table(("Name", "Role", "At the keyboard"), lines)


def director_json(row: "DirectorRow") -> dict[str, object]:
    return {"id": row.id, "name": row.name, "is_owner": row.is_owner, "at_keyboard": row.at_keyboard}


def _rulings_options(sub: ArgumentParser) -> None:
    sub.add_argument("--match", type=int, metavar="MATCH_ID")
    sub.add_argument("--player", type=int, metavar="PLAYER_ID")
    how = sub.add_mutually_exclusive_group()
    how.add_argument("--result", metavar="RESULT", help="set or overrule it; write a forfeit as --result=-+")
    how.add_argument("--annul", action="store_const", const=True, help="the game counts for nobody")
    how.add_argument("--unrate", action="store_const", const=True, help="the game is not reported for rating")
    how.add_argument("--add-time", metavar="MINUTES", help="for --player, or for each side")
    how.add_argument("--penalty", metavar="POINTS", help="taken off the player's score; 0 is a warning")
    how.add_argument("--disqualify", action="store_const", const=True)
    how.add_argument("--take-back", type=int, metavar="RULING_ID")
    sub.add_argument("--reason", default="", metavar="TEXT", help="every ruling needs one")
    sub.add_argument("--override", action="store_true", help="go ahead although a rule objects")


@command("rulings", "list the rulings, or make one", _rulings_options, prints=True)
def _rulings(arguments: Namespace) -> None:
    from tdapp.director.oversight import rulings

    kinds = (*_ON_A_MATCH, *_ON_A_PLAYER, "take_back")
    if kind := next((name for name in kinds if getattr(arguments, name) is not None), None):
        with changing(arguments) as (desk, stage_id):
            _rule(desk, stage_id, kind, arguments)
        return
    if arguments.reason or arguments.match is not None or arguments.player is not None:
        raise WrongUsage("Say what is ruled: --result, --annul, --unrate, --add-time, --penalty or --disqualify.")
    with reading(arguments) as (desk, _):
        rows = rulings.rulings(desk)
    if arguments.json:
        print_json([_ruling_json(row) for row in rows])
    else:
        print_table(
            ("Id", "When", "Director", "Ruling", "Reason"),
            ((r.id, r.at, r.director, r.in_full, r.reason) for r in rows),
        )


def _ruling_json(row: "RulingRow") -> dict[str, object]:
    return {
        "id": row.id,
        "at": row.at,
        "director": row.director,
        "kind": row.kind,
        "text": row.text,
        "reason": row.reason,
        "match": row.match,
        "overtaken": row.overtaken,
    }


def _rule(desk: "Desk", stage_id: int, kind: str, arguments: Namespace) -> None:
    from tdapp.director.oversight import game_list, rulings
    from tdapp.director.reading.stage import read_stage

    match, reason, override = arguments.match, arguments.reason, arguments.override
    for kinds, option in ((_ON_A_MATCH, "match"), (_ON_A_PLAYER, "player")):
        if kind in kinds and getattr(arguments, option) is None:
            raise WrongUsage(f"--{kind.replace('_', '-')} needs --{option}.")
    if kind in _ON_A_MATCH:
        stage_id = game_list.game_row(desk, match).stage_id
    entry = 0 if arguments.player is None else read_stage(desk, stage_id).entry_of(arguments.player)
    if kind == "result":
        # argparse drops a value of "--", which here says that neither side came.
        rulings.set_result(desk, match, "--" if arguments.result == [] else arguments.result, reason, override=override)
    elif kind == "annul":
        rulings.annul(desk, match, reason, override=override)
    elif kind == "unrate":
        rulings.unrate(desk, match, reason)
    elif kind == "add_time":
        rulings.add_time(desk, match, arguments.add_time, reason, entry=entry or None)
    elif kind == "penalty":
        rulings.penalise(desk, stage_id, entry, arguments.penalty, reason, override=override)
    elif kind == "disqualify":
        rulings.disqualify(desk, stage_id, entry, reason, override=override)
    else:
        rulings.take_back(desk, arguments.take_back, override=override)


def _incidents_options(sub: ArgumentParser) -> None:
    how = sub.add_mutually_exclusive_group()
    how.add_argument("--new", metavar="TEXT")
    how.add_argument("--resolve", type=int, metavar="ID")
    how.add_argument("--reopen", type=int, metavar="ID")
    sub.add_argument("--player", type=int, metavar="PLAYER_ID", help="whom a new one is about")
    sub.add_argument("--match", type=int, metavar="MATCH_ID", help="which game a new one is about")
    sub.add_argument("--outcome", default="", metavar="TEXT", help="with --resolve")


@command(
    "incidents", "list the incident notes, or write or resolve one", _incidents_options, scope=Scope.EVENT, prints=True
)
def _incidents(arguments: Namespace) -> None:
    from tdapp.director.oversight import incidents

    if any(value is not None for value in (arguments.new, arguments.resolve, arguments.reopen)):
        with changing(arguments) as (desk, _):
            if arguments.new is not None:
                incidents.note_incident(desk, arguments.new, player=arguments.player, match=arguments.match)
            elif arguments.resolve is not None:
                incidents.resolve(desk, arguments.resolve, arguments.outcome)
            else:
                incidents.reopen(desk, arguments.reopen)
        return
    with reading(arguments) as (desk, _):
        rows = incidents.incidents(desk)
    if arguments.json:
        print_json([_incident_json(row) for row in rows])
    else:
        print_table(
            ("Id", "State", "When", "Director", "About", "What happened", "Outcome"),
            ((r.id, r.state, r.at, r.director, r.about, " ".join(r.text.split()), r.outcome) for r in rows),
        )


def _incident_json(row: "IncidentRow") -> dict[str, object]:
    return {
        "id": row.id,
        "at": row.at,
        "director": row.director,
        "about": row.about,
        "text": row.text,
        "player": row.player,
        "match": row.match,
        "resolved_at": row.resolved_at,
        "outcome": row.outcome,
    }


def _game_rules_options(sub: ArgumentParser) -> None:
    for name, about in _GAME_RULES.items():
        sub.add_argument(f"--{name}", metavar="TEXT", help=about)
    sub.add_argument("--rated", action=BooleanOptionalAction, help="for the whole tournament")


@command("game-rules", "show or change the rules that the slips state", _game_rules_options, prints=True)
def _game_rules(arguments: Namespace) -> None:
    from tdapp.director.oversight import statuses
    from tdapp.director.setup import game_rules

    typed = {name: getattr(arguments, name) for name in _GAME_RULES}
    if arguments.rated is not None or any(text is not None for text in typed.values()):
        with changing(arguments) as at:
            game_rules.set_conditions(*at, game_rules.Conditions(**typed), rated=arguments.rated)
        return
    with reading(arguments) as at:
        stated, rated, notes = (
            game_rules.conditions(*at),
            not statuses.situation(*at).unrated,
            game_rules.slip_notes(*at),
        )
    if arguments.json:
        print_json(
            {
                "rules": stated.rules,
                "clock": stated.clock,
                "country": stated.country,
                "size": stated.size,
                "remarks": stated.remarks,
                "rated": rated,
            }
        )
    else:
        print(*notes or ["No game rules are stated."])
