"""The command that creates an event."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from tdapp.cli.kit.command import Scope, command
from tdapp.cli.kit.opening import report
from tdapp.cli.kit.options import takes_settings
from tdapp.engine.game.profiles import PROFILES
from tdapp.engine.systems.registry import SYSTEMS


def _new_options(sub: ArgumentParser) -> None:
    kind = sub.add_mutually_exclusive_group(required=True)
    kind.add_argument("--system", choices=SYSTEMS)
    kind.add_argument("--preset", metavar="NAME", help="as in the window, such as go-mcmahon or strict-swiss")
    sub.add_argument("--game", choices=PROFILES, help="by default, that of the preset or the system")
    sub.add_argument("--name", default="", metavar="TEXT")
    takes_settings(sub)


@command("new", "create an event", _new_options, scope=Scope.EVENT)
def _new(arguments: Namespace) -> None:
    from tdapp.director.core.presets import Preset, preset_named
    from tdapp.director.opening.desks import create_event

    preset = preset_named(arguments.preset) if arguments.preset else Preset.of_system(arguments.system)
    preset = replace(preset, profile=arguments.game or preset.profile)
    with create_event(arguments.event, preset, name=arguments.name, settings=dict(arguments.set)) as desk:
        report(desk, arguments)
