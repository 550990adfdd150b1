"""The rating-lists command."""

import datetime
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from tdapp.cli.kit.command import Scope, command
from tdapp.cli.kit.options import day, takes_json
from tdapp.cli.kit.output import print_json, print_table, warn
from tdapp.engine.errors import Refusal
from tdapp.engine.words import count

if TYPE_CHECKING:
    from tdapp.director.people.rating_lists import KeptList
    from tdapp.exchange.ratings.go_lists import RatedPlayer


def _rating_lists_options(sub: ArgumentParser) -> None:
    what = sub.add_mutually_exclusive_group()
    what.add_argument("--load", type=Path, metavar="FILE", help="keep a saved AGA, EGD, FFG or FIDE list")
    what.add_argument("--remove", type=str.upper, choices=("AGA", "EGD", "FFG", "FIDE"), help="forget a list")
    what.add_argument("--find", metavar="NAME", help='look up "Family, Given", the start of a name, or an id')
    about = "with --find, the day to check membership for, such as 2030-04-30; by default today"
    sub.add_argument("--on", type=day, metavar="DAY", help=about)
    takes_json(sub)


@command(
    "rating-lists",
    "show, load, search or remove the rating lists kept on this computer",
    _rating_lists_options,
    scope=Scope.NO_EVENT,
)
def _rating_lists(arguments: Namespace) -> None:
    from tdapp.director.people import rating_lists

    if arguments.find is not None:
        _find(arguments.find, arguments.on or datetime.date.today(), as_json=arguments.json)
        return
    done = ""
    if arguments.load:
        loaded, notices = rating_lists.load_list(arguments.load)
        warn(notices)
        done = f"Loaded the {loaded.federation.name} list: {count(loaded.players, 'player')}."
    elif arguments.remove:
        rating_lists.remove_list(rating_lists.Federation[arguments.remove])
        done = f"Removed the {arguments.remove} list."
    kept = rating_lists.kept_lists()
    if arguments.json:
        print_json([_list_json(each) for each in kept])
    elif done or not kept:
        print(done or "No rating list is loaded. Load one with --load FILE.")
    else:
        print_table(
            ("List", "Players", "Dated", "Loaded", "From"),
            ((each.federation.name, each.players, each.date, each.loaded or "damaged", each.source) for each in kept),
        )


def _list_json(kept: "KeptList") -> dict[str, object]:
    return {
        "federation": kept.federation.name,
        "source": kept.source,
        "players": kept.players,
        "date": kept.date,
        "loaded": kept.loaded,
    }


def _find(name: str, on: datetime.date, *, as_json: bool) -> None:
    from tdapp.director.people.rating_lists import kept_lists
    from tdapp.director.people.rating_lookup import Lookup

    if not kept_lists():
        raise Refusal("No rating list is loaded. Load one with --load FILE.")
    lookup = Lookup()
    family_name, _, given_name = name.partition(",")
    found = lookup.find(family_name, given_name, most=20)
    warn(lookup.problems)
    if as_json:
        print_json(
            [{"federation": s.federation.name, **_player_json(s.player), "warning": s.lapse(on) or None} for s in found]
        )
        return
    print_table(
        ("Name", "Rank", "Rating", "Club", "Country", "List", "Id", "Warning"),
        (
            (
                s.name,
                p.rank or p.title,
                s.own_rating,
                p.club,
                p.country,
                s.federation.name,
                p.federation_id,
                s.lapse(on),
            )
            for s in found
            for p in [s.player]
        ),
    )


def _player_json(player: "RatedPlayer") -> dict[str, object]:
    return {
        "family_name": player.family_name,
        "given_name": player.given_name,
        "federation_id": player.federation_id,
        "rank": player.rank,
        "rating": player.rating,
        "club": player.club,
        "country": player.country,
        "expires": player.expires,
        "is_member": player.is_member,
        "title": player.title,
        "born": player.born,
        "sex": player.sex,
        "is_leisure": player.is_leisure,
    }
