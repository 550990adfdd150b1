"""The commands for entries and fees."""

from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from typing import TYPE_CHECKING

from tdapp.cli.kit.command import Scope, command
from tdapp.cli.kit.opening import changing, opened, reading, report
from tdapp.cli.kit.options import takes_settings
from tdapp.cli.kit.output import blanks_as_null, print_json, print_table
from tdapp.cli.kit.usage import WrongUsage
from tdapp.engine.entries.entry_rules import money
from tdapp.engine.entries.lifecycle import Asker, EntryState
from tdapp.engine.words import read_number

if TYPE_CHECKING:
    from tdapp.director.guards.fee_accounts import Account
    from tdapp.director.people.entry_list import EntryView

_STATES = {"invite": EntryState.INVITED, "applied": EntryState.APPLIED, "wait": EntryState.WAITING}
_ON_ENTRIES = {
    "accept": "register them; with no id, all who have applied or are invited",
    "refuse": "they are refused, decline or cancel",
    "invite": "they hold a place until they answer",
    "applied": "record that they have applied",
    "wait": "put them on the waiting list",
    "waive": "let them in although they miss a requirement",
    "unwaive": "take a waiver back",
}


def _entry_rules_options(sub: ArgumentParser) -> None:
    takes_settings(sub, "such as maximum=20, scope=invitation or fee=12.50")
    sub.add_argument("--override", action="store_true", help="although play has begun")


@command("entry-rules", "show or change who may enter", _entry_rules_options, prints=True)
def _entry_rules(arguments: Namespace) -> None:
    from tdapp.director.people import entries, entry_list

    if arguments.set:
        with changing(arguments) as at:
            entries.change_rules(*at, dict(arguments.set), override=arguments.override)
        return
    with reading(arguments) as at:
        rules = entry_list.entry_rules(*at)
    values = rules.as_text()
    if arguments.json:
        print_json(values)
    else:
        print_table(("Key", "Value", "Rule"), ((s.key, values[s.key], s.label) for s in rules.described().values()))


def _entries_options(sub: ArgumentParser) -> None:
    how = sub.add_mutually_exclusive_group()
    for name, about in _ON_ENTRIES.items():
        how.add_argument(f"--{name}", type=int, nargs="*" if name == "accept" else "+", metavar="PLAYER_ID", help=about)
    sub.add_argument("--override", action="store_true", help="accept whatever the requirements or the waiting list")


@command("entries", "list the entries, or accept, refuse or invite some", _entries_options, prints=True)
def _entries(arguments: Namespace) -> None:
    from tdapp.director.people import entries, entry_list
    from tdapp.director.reading.stage import read_stage

    if verb := next((name for name in _ON_ENTRIES if getattr(arguments, name) is not None), None):
        with changing(arguments) as at:
            chosen = [read_stage(*at).own_entry(player) for player in getattr(arguments, verb)]
            if verb == "accept":
                chosen = chosen or [view.entry for view in entry_list.entry_views(*at) if view.is_pending]
                if chosen:
                    entries.accept(*at, chosen, override=arguments.override)
            elif verb == "refuse":
                entries.refuse(*at, chosen)
            elif verb in _STATES:
                entries.set_state(*at, chosen, _STATES[verb])
            else:
                entries.waive(*at, chosen, waived=verb == "waive")
        return
    with reading(arguments) as at:
        views, places = entry_list.entry_views(*at), entry_list.places_in_words(*at)
    if arguments.json:
        print_json([_entry_json(view) for view in views])
        return
    print_table(
        ("Id", "Name", "State", "Entered", "Strength", "Plays as", "Starts in", "Requirements"),
        (
            (v.players[0], v.name, v.standing, v.entered_at, v.strength, v.event_strength, v.late_start, v.requirements)
            for v in views
        ),
    )
    print(places)


def _entry_json(view: "EntryView") -> dict[str, object]:
    return blanks_as_null(
        {
            "players": view.players,
            "name": view.name,
            "club": view.club,
            "state": view.state,
            "attendance": view.attendance,
            "entered_at": view.entered_at,
            "waiting_place": view.waiting_place,
            "accepted": view.accepted,
            "strength": view.strength,
            "strength_at_entry": view.strength_at_entry,
            "unmet": view.unmet,
            "waived": view.waived,
            "terms": _typed(view.terms),
        }
    )


def _typed(terms: Mapping[str, str]) -> dict[str, object]:
    numbers = ("event_rating", "start_stage", "games", "rated_games")
    return {key: read_number(text) if key in numbers else text or None for key, text in terms.items()}


def _enter_new(arguments: Namespace) -> None:
    from tdapp.director.people import entries
    from tdapp.director.people.entry_terms import TERMS
    from tdapp.director.reading.stage import read_stage

    family_name, _, given_name = arguments.new.partition(",")
    terms = {key: text for key, text in arguments.set if key in TERMS}
    player = {"family_name": family_name, "given_name": given_name} | {k: t for k, t in arguments.set if k not in TERMS}
    with opened(arguments, write=True) as at:
        entry = entries.enter(*at, player, terms, asker=Asker(arguments.by), checked_in=arguments.here)
        report(at[0], arguments, new_id=read_stage(*at).labels[entry].players[0])


def _entry_options(sub: ArgumentParser) -> None:
    sub.add_argument("players", type=int, nargs="*", metavar="PLAYER_ID")
    sub.add_argument("--new", metavar="NAME", help='the family name, or "Family, Given"')
    sub.add_argument("--here", action="store_true", help="with --new: check them in")
    takes_settings(sub, "such as event_rating=1900, start_stage=2 or games=40; with --new also rank=3k or club=Oslo")
    sub.add_argument("--by", choices=[a.value for a in Asker], default="both", help="who asks; the other accepts")


@command("entry", "change the terms of entries, or enter or invite a new player", _entry_options)
def _entry(arguments: Namespace) -> None:
    from tdapp.director.people import entries
    from tdapp.director.people.entry_terms import TERMS
    from tdapp.director.reading.stage import read_stage

    if bool(arguments.players) == (arguments.new is not None):
        raise WrongUsage("Give either the ids of players, or --new with a name.")
    if arguments.new is not None:
        _enter_new(arguments)
        return
    if not arguments.set:
        raise WrongUsage(f"Say what to change, with --set KEY=VALUE. There are: {', '.join(TERMS)}.")
    with changing(arguments) as at:
        chosen = [read_stage(*at).own_entry(player) for player in arguments.players]
        entries.edit(*at, chosen, dict(arguments.set), Asker(arguments.by))


def _fees_options(sub: ArgumentParser) -> None:
    how = sub.add_mutually_exclusive_group()
    for name, about in (
        ("paid", "in full, or --amount so far"),
        ("due", "they are to pay --amount; without it, the usual fee"),
        ("waive", "they need not pay what is left"),
        ("unwaive", "take a waiver back"),
    ):
        how.add_argument(f"--{name}", type=int, nargs="+", metavar="PLAYER_ID", help=about)
    sub.add_argument("--amount", metavar="AMOUNT")


@command("fees", "list the fees, or record one", _fees_options, scope=Scope.EVENT, prints=True)
def _fees(arguments: Namespace) -> None:
    from tdapp.director.guards import fee_accounts
    from tdapp.director.people import fees

    if arguments.amount is not None and not (arguments.paid or arguments.due):
        raise WrongUsage("--amount goes with --paid or --due.")
    if players := arguments.paid or arguments.due or arguments.waive or arguments.unwaive:
        with changing(arguments) as (desk, _):
            if arguments.paid:
                fees.set_paid(desk, players, arguments.amount)
            elif arguments.due:
                fees.set_due(desk, players, arguments.amount or "")
            else:
                fees.set_waived(desk, players, waived=bool(arguments.waive))
        return
    with reading(arguments) as (desk, _):
        accounts = fees.accounts(desk)
    if arguments.json:
        print_json({"players": [_account_json(a) for a in accounts], "totals": fee_accounts.totals(accounts)})
        return
    print_table(
        ("Id", "Name", "Due", "Paid", "Waived", "Owed"),
        ((a.player, a.name, *map(money, (a.due, a.paid, a.waived, a.owed))) for a in accounts),
    )
    print(fee_accounts.totals_in_words(accounts))


def _account_json(account: "Account") -> dict[str, object]:
    return {
        "player": account.player,
        "name": account.name,
        "club": account.club,
        "due": account.due,
        "paid": account.paid,
        "waived": account.waived,
        "is_waived": account.is_waived,
        "owed": account.owed,
    }
