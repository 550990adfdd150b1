"""The bands and prizes commands."""

import re
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Sequence
from dataclasses import replace

from tdapp.cli.kit.command import command
from tdapp.cli.kit.opening import opened
from tdapp.cli.kit.output import print_json, print_table, warn
from tdapp.engine.entries.band_scale import read_band
from tdapp.engine.entries.prizes import OLDEST, Basis, Plan, Prize
from tdapp.engine.errors import Refusal
from tdapp.engine.game.ages import AgeRule
from tdapp.engine.words import decimal, tidy

_KINDS = "overall, band, band=B, age=0-15, age=50+, club, club=NAME or wins=4"
_SWITCHES = ("one_each", "byes_are_wins", "lower_bands_by_wins")


def _bands_options(sub: ArgumentParser) -> None:
    how = sub.add_mutually_exclusive_group()
    how.add_argument(
        "--breaks", nargs="+", metavar="BREAK", help="the weakest rank or rating of each band but the last"
    )
    how.add_argument("--equal", type=int, metavar="N", help="cut the field into N bands of about equal size")
    how.add_argument("--clear", action="store_true", help="have no bands")


@command("bands", "show or set the prize bands", _bands_options, prints=True)
def _bands(arguments: Namespace) -> None:
    from tdapp.director.places import bands

    changes = bool(arguments.breaks or arguments.clear) or arguments.equal is not None
    with opened(arguments, write=changes) as (desk, stage_id):
        if arguments.equal is not None:
            bands.set_equal_bands(desk, stage_id, arguments.equal)
        elif arguments.breaks or arguments.clear:
            scale = bands.field(desk, stage_id).scale
            bands.set_bands(desk, stage_id, scale.read_breaks(" ".join(arguments.breaks or ())))
        field = bands.field(desk, stage_id)
    warn(dict.fromkeys([*desk.last_change.warnings, *field.notes]))
    if arguments.json:
        listed = [{"band": b.band, "letter": b.letter, "range": b.range, "players": b.players} for b in field.bands]
        print_json({"breaks": field.breaks, "bands": listed})
    else:
        print_table(("Band", "Who", "Players"), ((band.letter, band.range, band.players) for band in field.bands))


def _prizes_options(sub: ArgumentParser) -> None:
    about = f"a prize, after the others: {_KINDS}; then any of places=N, name=TEXT and award=TEXT"
    sub.add_argument("--add", nargs="+", action="append", default=[], metavar="WORD", help=about)
    sub.add_argument("--remove", type=int, metavar="N", help="remove prize N of --list")
    sub.add_argument("--move", type=int, nargs=2, metavar=("N", "TO"), help="change a prize's order of value")
    sub.add_argument("--clear", action="store_true", help="remove every prize first")
    sub.add_argument("--one-each", action=BooleanOptionalAction, help="one prize a player; the others pass down")
    sub.add_argument("--byes-are-wins", action=BooleanOptionalAction, help="count a bye as a win")
    about = "with start scores, prizes below the top band go by wins"
    sub.add_argument("--lower-bands-by-wins", action=BooleanOptionalAction, help=about)
    rules = [rule.value for rule in AgeRule]
    sub.add_argument("--ages-by", choices=rules, help="the age on a day, or the year of birth as in chess")
    sub.add_argument("--ages-on", metavar="DAY", help='the day that ages go by; "" is the first day of the event')
    sub.add_argument("--list", action="store_true", help="show the prizes as set up, not their winners")
    sub.add_argument("--after-round", type=int, metavar="N")


@command("prizes", "show the winners, or set the prizes", _prizes_options, prints=True)
def _prizes(arguments: Namespace) -> None:
    from tdapp.director.places import prizes
    from tdapp.director.reading.stage import read_rules

    options = [getattr(arguments, key) for key in ("remove", "move", "ages_by", "ages_on", *_SWITCHES)]
    changes = bool(arguments.add or arguments.clear) or any(option is not None for option in options)
    with opened(arguments, write=changes) as (desk, stage_id):
        plan = _changed(prizes.prize_plan(desk, stage_id), arguments, len(read_rules(desk, stage_id).band_breaks) + 1)
        # Asked first, since a refusal must leave the file unchanged.
        view = prizes.winners(desk, stage_id, after_round=arguments.after_round, plan=plan)
        if changes:
            prizes.set_prizes(desk, stage_id, plan)
    if arguments.list:
        _print_plan(plan, arguments)
        return
    warn(view.warnings)
    if arguments.json:
        print_json(
            [
                {
                    "prize": row.prize,
                    "players": row.winner.players if row.winner else [],
                    "name": row.winner and row.winner.plain_name,
                    "place": row.winner and row.winner.place,
                    "wins": row.winner and row.wins,
                    "tied": row.tied,
                    "award": row.award or None,
                    "remark": row.remark or None,
                }
                for row in view.rows
            ]
        )
        return
    print(f"Prizes {view.standings.title}")
    print_table(
        ("Prize", "Winner", "Place", "Wins", "Award", "Remark"),
        (
            (r.title, r.winner.name, r.winner.place, decimal(r.wins), r.award, r.remark)
            if r.winner
            else (r.title, "Nobody", None, None, r.award, r.remark)
            for r in view.rows
        ),
    )


def _print_plan(plan: Plan, arguments: Namespace) -> None:

    lines = list(zip(plan.titles(), plan.prizes, strict=True))
    if arguments.json:
        print_json(
            {
                "prizes": [_prize_json(title, prize) for title, prize in lines],
                "one_each": plan.one_each,
                "byes_are_wins": plan.byes_are_wins,
                "lower_bands_by_wins": plan.lower_bands_by_wins,
                "age_rule": plan.age_rule.value,
                "age_day": plan.age_day,
            }
        )
    else:
        print_table(("No.", "Prize", "Award"), ((n, title, prize.award) for n, (title, prize) in enumerate(lines, 1)))
        print(f"One prize a player: {'yes' if plan.one_each else 'no'}")


def _prize_json(title: str, prize: Prize) -> dict[str, object]:
    return {
        "title": title,
        "basis": prize.basis.value,
        "places": prize.places,
        "band": prize.band,
        "youngest": prize.youngest,
        "oldest": prize.oldest,
        "club": prize.club,
        "wins": prize.wins,
        "name": prize.name,
        "award": prize.award,
    }


def _changed(plan: Plan, arguments: Namespace, bands: int) -> Plan:
    from tdapp.director.people.player_fields import read_date

    lines = [] if arguments.clear else list(plan.prizes)

    def index(number: int) -> int:
        if not 1 <= number <= len(lines):
            raise Refusal(f"There is no prize {number}. --list shows their numbers.")
        return number - 1

    if arguments.remove is not None:
        del lines[index(arguments.remove)]
    lines += (_read_prize(words, bands) for words in arguments.add)
    if arguments.move:
        source, target = map(index, arguments.move)
        lines.insert(target, lines.pop(source))
    changes = {key: value for key in _SWITCHES if (value := getattr(arguments, key)) is not None}
    if arguments.ages_by:
        changes["age_rule"] = AgeRule(arguments.ages_by)
    if arguments.ages_on is not None:
        changes["age_day"] = read_date(arguments.ages_on)
    return replace(plan, prizes=tuple(lines), **changes)


def _read_prize(words: Sequence[str], bands: int) -> Prize:
    kind, _, value = words[0].partition("=")
    if kind == "overall" and not value:
        prize = Prize(Basis.OVERALL)
    elif kind == "band":
        prize = Prize(Basis.BAND, band=read_band(value, bands) if value else None)
    elif kind == "age" and (ages := re.fullmatch(r"(\d{1,3})(?:-(\d{1,3})|\+)", value)):
        prize = Prize(Basis.AGE, youngest=int(ages[1]), oldest=int(ages[2] or OLDEST))
    elif kind == "club":
        prize = Prize(Basis.CLUB, club=tidy(value))
    elif kind == "wins" and re.fullmatch(r"\d{1,3}", value):
        prize = Prize(Basis.WINS, wins=int(value))
    else:
        raise Refusal(f'"{words[0]}" is not a kind of prize. Use {_KINDS}.')
    for word in words[1:]:
        key, _, value = word.partition("=")
        if key == "places" and re.fullmatch(r"\d{1,3}", value) and prize.basis is not Basis.WINS:
            prize = replace(prize, places=int(value))
        elif key == "name":
            prize = replace(prize, name=tidy(value))
        elif key == "award":
            prize = replace(prize, award=tidy(value))
        else:
            raise Refusal(f'"{word}" does not fit here. Use name=TEXT, award=TEXT or, but for wins, places=N.')
    prize.check()
    return prize
