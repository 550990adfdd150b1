"""The commands for several tournaments in one event."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from tdapp.cli.kit.command import Scope, command
from tdapp.cli.kit.opening import changing, opened, reading, report_written
from tdapp.cli.kit.options import day, takes_document_file, takes_paper
from tdapp.cli.kit.output import blanks_as_null, print_json, print_table, warn
from tdapp.engine.errors import Refusal
from tdapp.engine.systems.registry import SYSTEMS
from tdapp.engine.words import decimal, listing

if TYPE_CHECKING:
    from tdapp.director.core.desk import Desk
    from tdapp.director.sections.sections import Section


def _sections_options(sub: ArgumentParser) -> None:
    how = sub.add_mutually_exclusive_group()
    how.add_argument("--add", nargs=2, metavar=("NAME", "KIND"), help="add a tournament of a preset or a system")
    how.add_argument("--rename", metavar="NAME")
    how.add_argument("--remove", type=int, metavar="N", help="remove tournament N, which has no published round")
    how.add_argument("--tables", metavar="RANGE", help='its tables, such as 1-12; "" is any')
    how.add_argument("--share-tables", action="store_true", help="give each tournament the tables that it needs")


@command("sections", "list the event's tournaments, or change them", _sections_options, prints=True)
def _sections(arguments: Namespace) -> None:
    from tdapp.director.core.presets import Preset, preset_named
    from tdapp.director.reading.stage import read_rules
    from tdapp.director.rounds import tables
    from tdapp.director.sections import sections
    from tdapp.director.setup.event import find_stage

    options = (arguments.add, arguments.rename, arguments.remove, arguments.tables)
    if not arguments.share_tables and all(option is None for option in options):
        _list_sections(arguments)
        return
    with changing(arguments) as (desk, stage_id):
        tournament_id = read_rules(desk, stage_id).tournament_id
        if arguments.add:
            name, kind = arguments.add
            sections.add_section(desk, Preset.of_system(kind) if kind in SYSTEMS else preset_named(kind), name)
        elif arguments.rename is not None:
            sections.rename(desk, tournament_id, arguments.rename)
        elif arguments.remove is not None:
            sections.remove(desk, read_rules(desk, find_stage(desk, arguments.remove)).tournament_id)
        elif arguments.tables is not None:
            tables.set_ranges(desk, {tournament_id: arguments.tables})
        else:
            sections.share_tables(desk)


def _list_sections(arguments: Namespace) -> None:
    from tdapp.director.reading.stage import read_rules
    from tdapp.director.sections.sections import sections

    with reading(arguments) as (desk, _):
        found = [(each, read_rules(desk, each.stage_id).system.name) for each in sections(desk)]
    if arguments.json:
        print_json([_section_json(section, system) for section, system in found])
    else:
        rows = ((s.number, s.name, s.system, s.entries, s.tables, s.progress.status) for s, _ in found)
        print_table(("No.", "Name", "System", "Entries", "Tables", "Status"), rows)


def _section_json(section: "Section", system: str) -> dict[str, object]:
    return blanks_as_null(
        {
            "number": section.number,
            "name": section.name,
            "entries": section.entries,
            "tables": section.tables,
            "status": section.status,
        }
    ) | {"system": system, "progress": section.progress.status}


def _transfer_options(sub: ArgumentParser) -> None:
    sub.add_argument("players", type=int, nargs="+", metavar="PLAYER_ID")
    sub.add_argument("--to", type=int, required=True, metavar="N", help="the other tournament, counted from 1")


@command("enter", "enter players in another tournament as well", _transfer_options)
def _enter(arguments: Namespace) -> None:
    from tdapp.director.sections import moving

    _transfer(arguments, moving.enter_also)


@command("move", "move players", _transfer_options)
def _move(arguments: Namespace) -> None:
    from tdapp.director.sections import moving

    _transfer(arguments, moving.move)


def _transfer(arguments: Namespace, change: Callable[["Desk", list[int], int], object]) -> None:
    from tdapp.director.reading.stage import read_rules
    from tdapp.director.sections import sections
    from tdapp.director.setup.event import find_stage

    with changing(arguments) as (desk, stage_id):
        source, target = (read_rules(desk, stage).tournament_id for stage in (stage_id, find_stage(desk, arguments.to)))
        entries = {player: row.entry for row in sections.entry_rows(desk, source) for player in row.players}
        if unknown := [player for player in arguments.players if player not in entries]:
            raise Refusal(
                f"There is no player {listing(unknown)} in tournament {arguments.tournament}. "
                "--tournament says where they are now."
            )
        change(desk, [entries[player] for player in arguments.players], target)


def _split_options(sub: ArgumentParser) -> None:
    sub.add_argument("by", metavar="BY", help="age, rating, rank, club, country, school, team, sex or a custom field")
    sub.add_argument("limits", nargs="*", metavar="LIMIT", help="where to cut: 10 14, or 1800 1400, or 1d 10k")
    sub.add_argument("--rest", type=int, metavar="N", help="the section for those who lack the value")
    sub.add_argument("--on", type=day, metavar="DAY", help="the day that ages go by")
    sub.add_argument("--preview", action="store_true", help="show the head counts, and change nothing")


@command("split", "split a tournament into sections", _split_options, prints=True)
def _split(arguments: Namespace) -> None:
    from tdapp.director.reading.stage import read_rules
    from tdapp.director.sections import splitting

    how = splitting.Split(arguments.by, " ".join(arguments.limits), arguments.rest, arguments.on)
    with opened(arguments, write=not arguments.preview) as (desk, stage_id):
        tournament_id = read_rules(desk, stage_id).tournament_id
        plan = splitting.plan_split(desk, tournament_id, how)
        if not arguments.preview:
            splitting.split(desk, tournament_id, how)
    warn(desk.last_change.warnings or plan.notes)
    if arguments.json:
        parts = [{"name": part.name, "entries": len(part.entries)} for part in plan.parts]
        print_json({"sections": parts, "lacking": plan.lacking})
    else:
        print_table(("Section", "Entries"), ((part.name, len(part.entries)) for part in plan.parts))


@command("draw-all", "draft the next round of every tournament", scope=Scope.EVENT)
def _draw_all(arguments: Namespace) -> None:
    from tdapp.director.api import all_sections

    with changing(arguments) as (desk, _):
        all_sections.draw_all(desk)


@command("publish-all", "publish every tournament's draft", scope=Scope.EVENT)
def _publish_all(arguments: Namespace) -> None:
    from tdapp.director.api import all_sections

    with changing(arguments) as (desk, _):
        all_sections.publish_all(desk)


@command("pair-all", "draw and publish the next round of every tournament", scope=Scope.EVENT)
def _pair_all(arguments: Namespace) -> None:
    from tdapp.director.api import all_sections

    with changing(arguments) as (desk, _):
        all_sections.draw_and_publish_all(desk)


def _print_all_options(sub: ArgumentParser) -> None:
    sub.add_argument("documents", nargs="+", metavar="DOCUMENT")
    takes_document_file(sub)
    takes_paper(sub)


@command("print-all", "write documents of every tournament into one file", _print_all_options, scope=Scope.EVENT)
def _print_all(arguments: Namespace) -> None:
    from tdapp.director.api import all_sections
    from tdapp.director.papers import printing

    with reading(arguments) as (desk, _):
        papers = all_sections.papers(desk, arguments.documents, arguments.round)
    paper = printing.Paper(arguments.paper) if arguments.paper else None
    report_written(arguments.out, [*papers.left, *printing.save(papers.documents, arguments.out, paper)], arguments)


def _group_ranking_options(sub: ArgumentParser) -> None:
    sub.add_argument("--by", choices=("school", "club", "country"), help="set what is ranked")
    sub.add_argument("--best", type=int, metavar="N", help="set how many players of each count")
    sub.add_argument("--after-round", type=int, metavar="N")


@command("group-ranking", "rank schools, clubs or countries by their best scores", _group_ranking_options, prints=True)
def _group_ranking(arguments: Namespace) -> None:
    from tdapp.director.places import group_ranking as groups

    changes = {key: value for key in ("by", "best") if (value := getattr(arguments, key)) is not None}
    with opened(arguments, write=bool(changes)) as (desk, stage_id):
        rule = replace(groups.group_rule(desk, stage_id), **changes)
        # Asked first, since a refusal must leave the file unchanged.
        view = groups.rank_groups(desk, stage_id, after_round=arguments.after_round, rule=rule)
        if changes:
            groups.set_group_rule(desk, stage_id, rule)
    if arguments.json:
        print_json(
            [
                {
                    "place": row.place,
                    "tied": row.tied,
                    "name": row.name,
                    "score": row.score,
                    "counted": [{"name": name, "score": score} for name, score in row.counted],
                }
                for row in view.rows
            ]
        )
        return
    print(view.title)
    print_table(
        ("Place", rule.by.capitalize(), "Score", "Counted"),
        ((row.shown_place, row.name, decimal(row.score), groups.scorers_text(row.counted)) for row in view.rows),
    )
    print("\n".join(view.notes))
