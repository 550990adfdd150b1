"""The commands for the hall."""

import datetime
import re
import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from tdapp.cli.kit.command import Scope, command
from tdapp.cli.kit.opening import changing, opened, reading, report, report_written
from tdapp.cli.kit.output import blanks_as_null, print_json, print_table
from tdapp.cli.kit.usage import WrongUsage
from tdapp.engine.game.scenes import Scene
from tdapp.engine.stage.drawn_bracket import Box

if TYPE_CHECKING:
    from tdapp.director.hall.announcements import Item
    from tdapp.reports.document import Notice
    from tdapp.reports.hall import Clock, Panel


def _takes_short_names(sub: ArgumentParser) -> None:
    sub.add_argument("--short-names", action="store_true", help="such as Ola B., and no clubs")


@command("hall", "print what the hall display shows", _takes_short_names, scope=Scope.EVENT, prints=True)
def _hall(arguments: Namespace) -> None:
    from tdapp.director.hall.content import hall

    content, moment = hall(arguments.event, short=arguments.short_names), time.time()
    if arguments.json:
        panels, clocks = list(map(_panel_json, content.panels)), list(map(_clock_json, content.clocks))
        print_json({"event": content.event, "occasion": content.occasion, "panels": panels, "clocks": clocks})
        return
    print(content.event, *(f"{c.name}: {c.face(moment)}, {c.remark(moment)}" for c in content.clocks), sep="\n")
    for panel in content.panels:
        lines = (
            ": ".join(filter(None, (panel.section, panel.title))),
            panel.notice and panel.notice.text,
            *panel.notes,
        )
        print("", *filter(None, lines), sep="\n")
        for table in panel.tables:
            if table.heading:
                print(table.heading)
            print_table([column.heading for column in table.columns], table.rows)
        for scene in panel.scenes:
            print(f"{scene.title}: {scene.caption}")
            print_table(
                ("Role", "Program", "Move", "Goal"), ((c.role, c.name, c.move, c.goal) for c in scene.contenders)
            )
        if boxes := [box for wing in panel.wings for box in wing.boxes]:
            sides = ((b.name, b.title, *(text for s in b.sides for text in (s.name, s.score)), b.remark) for b in boxes)
            print_table(("Match", "Round", "Side", "Score", "Side", "Score", "Remark"), sides)


def _panel_json(panel: "Panel") -> dict[str, object]:
    return {
        "title": panel.title,
        "section": panel.section,
        "notes": panel.notes,
        "notice": panel.notice and _notice_json(panel.notice),
        "wings": [{"heading": wing.heading, "boxes": list(map(_box_json, wing.boxes))} for wing in panel.wings],
        "scenes": list(map(_scene_json, panel.scenes)),
        "topic": panel.topic.value,
        "tables": [
            {
                "heading": table.heading,
                "columns": [column.heading for column in table.columns],
                "rows": [list(map(str, row)) for row in table.rows],
            }
            for table in panel.tables
        ],
    }


def _notice_json(notice: "Notice") -> dict[str, object]:
    return {"subject": notice.subject, "text": notice.text, "moment": notice.moment}


def _clock_json(clock: "Clock") -> dict[str, object]:
    return {
        "label": clock.label,
        "ends_at": clock.ends_at,
        "paused_with": clock.paused_with,
        "of_round": clock.of_round,
        "section": clock.section,
    }


def _box_json(box: Box) -> dict[str, object]:
    sides = [blanks_as_null({"name": side.name, "score": side.score, "won": side.won}) for side in box.sides]
    return blanks_as_null({"name": box.name, "title": box.title, "remark": box.remark, "sides": sides})


def _scene_json(scene: Scene) -> dict[str, object]:
    programs = [
        blanks_as_null({"role": c.role, "name": c.name, "move": c.move, "goal": c.goal}) for c in scene.contenders
    ]
    return blanks_as_null({"title": scene.title, "caption": scene.caption, "programs": programs})


def _web_page_options(sub: ArgumentParser) -> None:
    sub.add_argument("-o", "--out", type=Path, required=True, metavar="OUT", help="ends in .html")
    _takes_short_names(sub)


@command("web-page", "write what the hall display shows as a web page", _web_page_options, scope=Scope.EVENT)
def _web_page(arguments: Namespace) -> None:
    from tdapp.director.hall.content import Publishing

    Publishing(arguments.event, arguments.out, arguments.short_names)()
    report_written(arguments.out, [], arguments)


def _announce_options(sub: ArgumentParser) -> None:
    how = sub.add_mutually_exclusive_group()
    how.add_argument("--new", metavar="SUBJECT", help="write one, and show it")
    how.add_argument("--draft", metavar="SUBJECT", help="write one, and keep it as a draft")
    how.add_argument("--edit", type=int, metavar="ID", help="change its --subject, --text or --for")
    for name, about in (("show", "put it on show"), ("hide", "make it a draft again"), ("archive", "archive it")):
        how.add_argument(f"--{name}", type=int, metavar="ID", help=about)
    how.add_argument("--delete", type=int, metavar="ID")
    sub.add_argument("--subject")
    sub.add_argument("--text")
    sub.add_argument("--for", dest="audience", choices=("everyone", "hall", "directors"), help="by default, everyone")


@command(
    "announce", "list the announcements, or write or change one", _announce_options, scope=Scope.EVENT, prints=True
)
def _announce(arguments: Namespace) -> None:
    from tdapp.director.hall import announcements
    from tdapp.director.hall.announcements import Audience, State

    subject = arguments.draft if arguments.new is None else arguments.new
    moves = {State.SHOWN: arguments.show, State.DRAFT: arguments.hide, State.ARCHIVED: arguments.archive}
    if arguments.edit is None and arguments.subject is not None:
        raise WrongUsage("--subject goes with --edit. A new subject follows --new or --draft.")
    if subject is None and arguments.edit is None and (arguments.text is not None or arguments.audience):
        raise WrongUsage("--text and --for go with --new, --draft or --edit.")
    if all(each is None for each in (subject, arguments.edit, arguments.delete, *moves.values())):
        _list_announcements(arguments)
        return
    if subject is not None:
        with opened(arguments, write=True) as (desk, _):
            audience = Audience(arguments.audience or "everyone")
            new = announcements.write(desk, subject, arguments.text or "", audience, show=arguments.new is not None)
            report(desk, arguments, new_id=new)
        return
    with changing(arguments) as (desk, _):
        if arguments.edit is not None:
            audience_now = Audience(arguments.audience) if arguments.audience else None
            announcements.change(desk, arguments.edit, arguments.subject, arguments.text, audience_now)
        elif arguments.delete is not None:
            announcements.remove(desk, arguments.delete)
        else:
            announcements.set_state(desk, *next((key, state) for state, key in moves.items() if key is not None))


def _list_announcements(arguments: Namespace) -> None:
    from tdapp.director.hall.announcements import announcements

    with reading(arguments) as (desk, _):
        items = announcements(desk)
    if arguments.json:
        print_json([_announcement_json(item) for item in items])
    else:
        rows = (
            (a.id, a.state.value, a.audience.value, a.notice.moment, a.subject, " ".join(a.text.split())) for a in items
        )
        print_table(("Id", "State", "For", "When", "Subject", "Text"), rows)


def _announcement_json(item: "Item") -> dict[str, object]:
    return {
        "id": item.id,
        "subject": item.subject,
        "text": item.text,
        "state": item.state.value,
        "audience": item.audience.value,
        "at": item.at,
    }


def _clock_options(sub: ArgumentParser) -> None:
    how = sub.add_mutually_exclusive_group()
    how.add_argument("--start", type=int, metavar="MINUTES")
    how.add_argument("--until", type=_time_of_day, metavar="HH:MM")
    how.add_argument("--add", type=int, metavar="MINUTES", help="below 0, it takes time off")
    for name in ("pause", "resume", "stop"):
        how.add_argument(f"--{name}", action="store_true")
    sub.add_argument("--label", default="", metavar="TEXT", help="for a countdown that is not the round's")
    sub.add_argument("--all", action="store_true", help="in every tournament")


@command("clock", "show or set the round clock", _clock_options, prints=True)
def _clock(arguments: Namespace) -> None:
    from tdapp.director.hall import clock

    length = arguments.until if arguments.start is None else arguments.start
    if length is None and arguments.label:
        raise WrongUsage("--label goes with --start or --until.")
    if length is None and arguments.add is None and not (arguments.pause or arguments.resume or arguments.stop):
        with reading(arguments) as (desk, stage_id):
            own, moment = clock.clock(desk, stage_id), time.time()
        if arguments.json:
            print_json(own and {"label": own.label, "seconds_left": own.left(moment), "paused": own.ends_at is None})
        else:
            print(f"{own.label}: {own.face(moment)}, {own.remark(moment)}" if own else "The clock is off.")
        return
    with changing(arguments) as (desk, stage_id):
        stages = clock.all_sections(desk) if arguments.all else [stage_id]
        if length is not None:
            clock.start(desk, stages, length, arguments.label)
        elif arguments.add is not None:
            clock.add_minutes(desk, stages, arguments.add)
        else:
            (clock.pause if arguments.pause else clock.resume if arguments.resume else clock.stop)(desk, stages)


def _time_of_day(text: str) -> datetime.time:
    if not (found := re.fullmatch(r"([01]?\d|2[0-3])[:.]([0-5]\d)", text.strip())):
        raise ArgumentTypeError(f'"{text}" is not a time of day such as 14:30')
    return datetime.time(int(found[1]), int(found[2]))
