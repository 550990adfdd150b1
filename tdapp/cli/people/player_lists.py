"""The import command's options for a list of players, and its preview of what each line would do."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import TYPE_CHECKING

from tdapp.cli.kit.opening import reading
from tdapp.cli.kit.output import print_json, print_table, warn
from tdapp.engine.errors import Refusal
from tdapp.exchange.base.birth_dates import DateOrder
from tdapp.exchange.lists.columns import Column
from tdapp.exchange.lists.names import NameOrder

if TYPE_CHECKING:
    from tdapp.director.transfer.importing import Choices

_MEANINGS: dict[str, Column | None] = {**{column.key: column for column in Column}, "skip": None}


def takes_list_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("for a list of players")
    about = f"what a column holds, by its heading or its number; MEANING is one of {', '.join(_MEANINGS)}"
    group.add_argument("--column", type=_column, action="append", default=[], metavar="COLUMN=MEANING", help=about)
    group.add_argument("--heading-line", type=_line, metavar="N", help="the line of the headings; 0 if there are none")
    group.add_argument("--sheet", default="", metavar="NAME", help="which sheet of a spreadsheet")
    group.add_argument("--encoding", default="", metavar="NAME", help="such as cp1252, cp1251 or gb18030")
    group.add_argument("--name-order", choices=[order.value for order in NameOrder], help="in a column of whole names")
    group.add_argument("--date-order", choices=[order.value for order in DateOrder], help="in dates like 03/04/2011")
    group.add_argument("--preview", action="store_true", help="show what each line would do, and change nothing")


def choices(arguments: Namespace) -> "Choices":
    from tdapp.director.transfer.importing import Choices

    return Choices(
        sheet=arguments.sheet,
        encoding=arguments.encoding,
        heading_line=arguments.heading_line,
        columns=dict(arguments.column),
        name_order=arguments.name_order and NameOrder(arguments.name_order),
        date_order=arguments.date_order and DateOrder(arguments.date_order),
    )


def preview(arguments: Namespace) -> None:
    from tdapp.director.transfer import importing
    from tdapp.director.transfer.import_plan import plan_import

    source = importing.preview_source(arguments.source, choices(arguments))
    if not isinstance(source, importing.PlayerList):
        raise Refusal(f"--preview is for a list of players, and {arguments.source.name} is a whole tournament.")
    with reading(arguments) as (desk, stage_id):
        source = importing.fitted(desk, stage_id, source)
        if isinstance(source, importing.ListReading) and (source.trouble or source.table.by_content):
            source = source.unseen()
        plan = plan_import(desk, stage_id, source)
    warn(source.notices)
    rows = [(p.line, p.outcome.value, p.player.name, p.player.rank, p.player.club, p.note) for p in plan]
    headings = ("Line", "Outcome", "Name", "Rank", "Club", "Note")
    if arguments.json:
        print_json([dict(zip(map(str.lower, headings), row, strict=True)) for row in rows])
    else:
        print_table(headings, rows)


def _column(text: str) -> tuple[int | str, Column | None]:
    column, _, meaning = text.rpartition("=")
    if not column or meaning.lower() not in _MEANINGS:
        raise ArgumentTypeError(f'"{text}" is not COLUMN=MEANING, with a meaning from: {", ".join(_MEANINGS)}')
    return int(column) if column.isdecimal() else column, _MEANINGS[meaning.lower()]


def _line(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f'"{text}" is not a line number')
    return int(text)
