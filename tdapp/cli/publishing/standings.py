"""The command that shows the standings."""

from argparse import ArgumentParser, Namespace
from fractions import Fraction

from tdapp.cli.kit.command import command
from tdapp.cli.kit.opening import reading
from tdapp.cli.kit.output import print_json, print_table, warn
from tdapp.engine.stage.standings import Criterion
from tdapp.engine.words import decimal


def _standings_options(sub: ArgumentParser) -> None:
    sub.add_argument("--after-round", type=int, metavar="N")
    sub.add_argument("--by", default="", metavar="CODE,CODE...", help="the values to show; the order stays")
    sub.add_argument("--overall", action="store_true", help="one ranking over all stages")


@command("standings", "show the standings", _standings_options, prints=True)
def _standings(arguments: Namespace) -> None:
    from tdapp.director.api import records

    by = [code.strip() for code in arguments.by.split(",") if code.strip()]
    with reading(arguments) as (desk, stage_id):
        if arguments.json:
            print_json(records.standing_records(desk, stage_id, arguments.after_round, by, overall=arguments.overall))
            return
        view = records.standings_view(desk, stage_id, arguments.after_round, by, overall=arguments.overall)
    print(f"Standings {view.title}")
    shown = {
        "in_band": bool(view.bands),
        "pool_name": view.has_pools,
        "pool_place": view.has_pools,
        "reached": arguments.overall,
    }
    headings = {"in_band": "Band", "pool_name": "Pool", "pool_place": "In pool", "reached": "Stage"}
    extras = [key for key, wanted in shown.items() if wanted]
    print_table(
        (
            "Place",
            "Name",
            view.strength_heading,
            "Club",
            *(headings[key] for key in extras),
            *(criterion.code for criterion in view.criteria),
        ),
        (
            (
                *(r.place, r.name, r.rank, r.club, *(getattr(r, key) for key in extras)),
                *(_value(criterion, r.known_values[criterion.code]) for criterion in view.criteria),
            )
            for r in view.by_pool
        ),
    )
    warn(view.notes)


def _value(criterion: Criterion, value: Fraction | None) -> str | None:
    """In decimals, which any terminal shows. A rating is on the event's scale."""
    if value is None:
        return None
    return criterion.show(value) if criterion.code == "Rating" else decimal(value)
