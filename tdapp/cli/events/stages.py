"""The commands for stages, and for the spots in pools and brackets."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from tdapp.cli.kit.command import command
from tdapp.cli.kit.opening import changing, reading
from tdapp.cli.kit.output import print_json, print_table
from tdapp.cli.kit.usage import WrongUsage
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.charts import pool_name
from tdapp.engine.stage.qualifying import Qualifying
from tdapp.engine.systems.registry import SYSTEMS

_OVERRIDE = "go ahead although published matches or results are lost"


def _stages_options(sub: ArgumentParser) -> None:
    how = sub.add_mutually_exclusive_group()
    how.add_argument("--add", nargs=2, metavar=("NAME", "SYSTEM"), help=f"after the last: {', '.join(SYSTEMS)}")
    how.add_argument("--rename", metavar="NAME")
    how.add_argument("--system", help="before round 1, change one system with rotating partners for another")
    how.add_argument("--remove-last", action="store_true", help="remove the last stage, which has no published round")
    how.add_argument("--start-here", type=int, nargs="*", metavar="PLAYER_ID", help="exactly these start in the stage")
    how.add_argument("--start-again", action="store_true", help="take back the stage's rounds and spots")
    sub.add_argument("--override", action="store_true", help=_OVERRIDE)


@command("stages", "list the tournament's stages, or change them", _stages_options, prints=True)
def _stages(arguments: Namespace) -> None:
    from tdapp.director.play import corrections
    from tdapp.director.reading.stage import read_stage
    from tdapp.director.setup import stages

    options = (arguments.add, arguments.rename, arguments.system, arguments.start_here)
    if not (arguments.remove_last or arguments.start_again) and all(option is None for option in options):
        _list_stages(arguments)
        return
    with changing(arguments) as (desk, stage_id):
        if arguments.add:
            stages.add_stage(desk, stage_id, arguments.add[1], Qualifying(), name=arguments.add[0])
        elif arguments.system is not None:
            stages.change_system(desk, stage_id, arguments.system)
        elif arguments.rename is not None:
            stages.rename(desk, stage_id, arguments.rename)
        elif arguments.start_here is not None:
            stages.set_starters(desk, stage_id, list(map(read_stage(desk, stage_id).own_entry, arguments.start_here)))
        elif arguments.remove_last:
            stages.remove_last_stage(desk, stage_id)
        else:
            corrections.start_again(desk, stage_id, override=arguments.override)


def _list_stages(arguments: Namespace) -> None:
    from tdapp.director.reading.stage import read_rules
    from tdapp.director.setup.stage_views import stage_rows

    with reading(arguments) as at:
        rows = [
            (
                s.number,
                s.name,
                read_rules(at[0], s.id).system.name if arguments.json else s.system,
                s.takes,
                s.entrants,
                s.outlook.rounds,
                s.outlook.matches,
                s.outlook.tables,
                s.state,
            )
            for s in stage_rows(*at)
        ]
    keys = ("number", "name", "system", "takes", "entrants", "rounds", "games", "tables", "progress")
    if arguments.json:
        print_json([dict(zip(keys, row, strict=True)) for row in rows])
    else:
        print_table(("No.", *map(str.capitalize, keys[1:])), rows)


def _qualifiers_options(sub: ArgumentParser) -> None:
    sub.add_argument("--places", type=int, metavar="N", help="from each pool, or from a stage without pools")
    sub.add_argument("--best-next", type=int, metavar="N", help="the best of the rest, across the pools")
    sub.add_argument("--pick", type=int, nargs="*", metavar="PLAYER_ID", help="exactly these go on as well")
    sub.add_argument("--leave-out", type=int, nargs="*", metavar="PLAYER_ID", help="exactly these give way to the next")
    sub.add_argument("--override", action="store_true", help=_OVERRIDE)


@command("qualifiers", "show or set who goes on to a stage, by default the last", _qualifiers_options, prints=True)
def _qualifiers(arguments: Namespace) -> None:
    from tdapp.director.reading.stage import read_stage
    from tdapp.director.setup import stages

    options = (arguments.places, arguments.best_next, arguments.pick, arguments.leave_out)
    if all(option is None for option in options):
        _list_qualifiers(arguments)
        return
    with changing(arguments) as (desk, stage_id):
        stage_id = stage_id if arguments.stage else stages.chain(desk, stage_id)[-1]
        entry_of = read_stage(desk, stage_id).own_entry
        changes = {key: value for key in ("places", "best_next") if (value := getattr(arguments, key)) is not None}
        for key, players in (("added", arguments.pick), ("dropped", arguments.leave_out)):
            changes |= {} if players is None else {key: tuple(map(entry_of, players))}
        rule = replace(stages.current_qualifying(desk, stage_id), **changes)
        if both := set(rule.added) & set(rule.dropped):
            raise Refusal(f"{read_stage(desk, stage_id).name(min(both))} cannot be both picked and left out.")
        stages.set_qualifying(desk, stage_id, rule, override=arguments.override)


def _list_qualifiers(arguments: Namespace) -> None:
    from tdapp.director.reading.stage import read_stage
    from tdapp.director.setup import stage_views, stages

    with reading(arguments) as (desk, stage_id):
        data = read_stage(desk, stage_id if arguments.stage else stages.chain(desk, stage_id)[-1])
        if data.rules.source is None:
            raise Refusal("The first stage takes its entrants from the registration.")
        found = stage_views.contenders(desk, data.rules.source, data.rules.qualifying)
    rows = [(c.pool or None, c.place, data.labels[c.entry].players, c.name, c.goes_on) for c in found]
    if arguments.json:
        print_json([dict(zip(("pool", "place", "players", "name", "goes_on"), row, strict=True)) for row in rows])
    else:
        shown = ((pool, place, ids[0], name, "yes" if goes_on else "") for pool, place, ids, name, goes_on in rows)
        print_table(("Pool", "Place", "Id", "Name", "Goes on"), shown)


def _spots_options(sub: ArgumentParser) -> None:
    how = sub.add_mutually_exclusive_group()
    how.add_argument("--swap", type=int, nargs=2, metavar="PLAYER_ID")
    how.add_argument("--move", type=int, metavar="PLAYER_ID", help="to the pool or the bye that --to names")
    how.add_argument("--replace", type=int, nargs=2, metavar=("LEAVING_ID", "COMING_ID"))
    sub.add_argument("--to", type=str.upper, metavar="WHERE", help="a pool's letter, or the seed of a bye")
    sub.add_argument("--override", action="store_true", help=_OVERRIDE)


@command("spots", "show or change who is where in the pools or the bracket", _spots_options, prints=True)
def _spots(arguments: Namespace) -> None:
    from tdapp.director.play import arranging
    from tdapp.director.reading.stage import read_stage

    if (arguments.move is None) != (arguments.to is None):
        raise WrongUsage("--move and --to go together.")
    if not (arguments.swap or arguments.replace) and arguments.move is None:
        _list_spots(arguments)
        return
    with changing(arguments) as at:
        data, override, to = read_stage(*at), arguments.override, arguments.to
        if arguments.move is None:
            one, other = map(data.entry_of, arguments.swap or arguments.replace)
            (arranging.swap if arguments.swap else arranging.replace_entrant)(*at, one, other, override=override)
        elif Action.GIVE_SLOT in data.rules.actions:
            if not (to.isdecimal() and len(to) < 9):
                raise Refusal(f'In a bracket, --to is the seed of a bye, and not "{to}".')
            arranging.give_slot(*at, data.entry_of(arguments.move), int(to), override=override)
        else:
            pools = {pool_name(pool): pool for pool in range(len(data.everyone) + 1)}
            arranging.move_to_pool(*at, data.entry_of(arguments.move), pools.get(to, -1), override=override)


def _list_spots(arguments: Namespace) -> None:
    from tdapp.director.reading.stage import read_stage
    from tdapp.director.setup.stage_views import lines

    with reading(arguments) as at:
        data, found = read_stage(*at), lines(*at)
    in_pools = Action.MOVE_TO_POOL in data.rules.actions
    rows = [
        (
            pool_name(line.spot.pool) if in_pools else None,
            line.spot.number,
            data.labels[line.entry].players if line.entry else (),
            line.name or None,
            line.match or None,
        )
        for line in found
    ]
    if arguments.json:
        print_json([dict(zip(("pool", "number", "players", "name", "match"), row, strict=True)) for row in rows])
    elif in_pools:
        print_table(("Pool", "No.", "Id", "Name"), ((pool, n, ids[0], name) for pool, n, ids, name, _ in rows))
    else:
        shown = ((n, ids[0] if ids else None, name or "bye", match) for _, n, ids, name, match in rows)
        print_table(("Seed", "Id", "Name", "Match"), shown)
