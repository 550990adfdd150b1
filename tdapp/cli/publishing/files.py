"""The commands that write a document, or a file for another program."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from tdapp.cli.kit.command import command
from tdapp.cli.kit.opening import reading, report_written
from tdapp.cli.kit.options import day, takes_document_file, takes_paper
from tdapp.engine.entries.band_scale import read_band


def _print_options(sub: ArgumentParser) -> None:
    sub.add_argument("document", metavar="DOCUMENT", help="such as pairings, slips, standings or crosstable")
    takes_document_file(sub)
    sub.add_argument("--band", metavar="LETTER", help="only one prize band")
    takes_paper(sub)


@command("print", "write a document", _print_options)
def _print(arguments: Namespace) -> None:
    from tdapp.director.papers import documents, printing
    from tdapp.director.reading.stage import read_rules

    with reading(arguments) as (desk, stage_id):
        band = read_band(arguments.band, len(read_rules(desk, stage_id).band_breaks) + 1) if arguments.band else None
        document = documents.document(desk, stage_id, arguments.document, round_number=arguments.round, band=band)
    paper = printing.Paper(arguments.paper) if arguments.paper else None
    report_written(arguments.out, printing.save([document], arguments.out, paper), arguments)


def _export_options(sub: ArgumentParser) -> None:
    sub.add_argument("format", type=str.lower, metavar="FORMAT", help="opengotha, egf, ffg, aga, tde, trf or trf16")
    sub.add_argument("-o", "--out", type=Path, required=True, metavar="OUT", help="a file; for tde, a folder")
    sub.add_argument("--rules", metavar="NAME", help="the rule set to state, such as AGA")
    sub.add_argument("--clock", metavar="TIME", help="the clock to state: 45, 45+15, 45+3x30 or 45+15/300")
    sub.add_argument("--country", metavar="CODE", help="where the tournament is held: DE in Go, GER in chess")
    for option, key in (("from", "first"), ("to", "last")):
        about = f"of a ladder or a league: the {key} day whose games are written"
        sub.add_argument(f"--{option}", dest=key, type=day, metavar="DAY", help=about)


@command("export", "write the tournament for another program or a federation", _export_options)
def _export(arguments: Namespace) -> None:
    from tdapp.director.transfer import exporting

    conditions = exporting.Conditions(arguments.rules, arguments.clock, arguments.country)
    with reading(arguments) as (desk, stage_id):
        days = exporting.Days(arguments.first, arguments.last)
        warnings = exporting.export(desk, stage_id, arguments.format, arguments.out, conditions, days)
    report_written(arguments.out, warnings, arguments)
