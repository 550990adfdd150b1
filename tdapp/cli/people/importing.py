"""The command that imports a list of players or another program's tournament."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from tdapp.cli.kit.command import command
from tdapp.cli.kit.opening import changing, report
from tdapp.cli.kit.options import takes_settings
from tdapp.cli.people import player_lists
from tdapp.engine.errors import Refusal


def _import_options(sub: ArgumentParser) -> None:
    sub.add_argument("source", type=Path, metavar="SOURCE", help="a file, or the folder of a register.tde")
    sub.add_argument("--before-round", type=int, metavar="N", help="take only the games of earlier rounds")
    player_lists.takes_list_options(sub)
    takes_settings(sub)


@command("import", "add a list of players, or take over another program's tournament", _import_options)
def _import(arguments: Namespace) -> None:
    from tdapp.director.transfer import importing
    from tdapp.director.transfer.import_with_settings import import_with_settings

    if arguments.preview:
        player_lists.preview(arguments)
        return
    name, settings, choices = arguments.source.name, dict(arguments.set), player_lists.choices(arguments)

    def prepared(source: importing.TournamentRecord) -> importing.TournamentRecord:
        return importing.prepared(source, before_round=arguments.before_round, settings=settings)

    source = importing.preview_source(arguments.source, choices)
    if not arguments.event.exists():
        whole = prepared(source) if isinstance(source, importing.TournamentRecord) else source
        with importing.create_from_source(arguments.event, whole, name) as desk:
            report(desk, arguments)
        return
    with changing(arguments) as (desk, stage_id):
        if isinstance(source, importing.TournamentRecord):
            importing.import_tournament(desk, prepared(source), name)
            return
        if arguments.before_round is not None:
            raise Refusal(f"--before-round is for a whole tournament, and {name} is a list of players.")
        import_with_settings(desk, stage_id, source, name, settings)
