"""The command for a stage's settings."""

from argparse import ArgumentParser, Namespace

from tdapp.cli.kit.command import command
from tdapp.cli.kit.opening import changing, reading
from tdapp.cli.kit.options import takes_settings
from tdapp.cli.kit.output import print_json, print_table


def _settings_options(sub: ArgumentParser) -> None:
    takes_settings(sub)
    sub.add_argument("--override", action="store_true", help="go ahead although results no longer fit, and are cleared")


@command("settings", "show or change the settings", _settings_options, prints=True)
def _settings(arguments: Namespace) -> None:
    from tdapp.director.reading.stage import read_rules
    from tdapp.director.setup import event

    if arguments.set:
        with changing(arguments) as (desk, stage_id):
            event.change_settings(desk, stage_id, dict(arguments.set), override=arguments.override)
        return
    with reading(arguments) as (desk, stage_id):
        rules = read_rules(desk, stage_id)
    values = rules.settings.as_text()
    if arguments.json:
        print_json(values)
    else:
        print_table(
            ("Key", "Value", "Setting"),
            ((s.key, values[s.key], s.label) for s in rules.settings.offered(rules.profile)),
        )
