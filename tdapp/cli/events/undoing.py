"""The commands that take a change back and make it again."""

from argparse import Namespace

from tdapp.cli.kit.command import Scope, command
from tdapp.cli.kit.opening import changing


@command("undo", "take back the last change", scope=Scope.EVENT)
def _undo(arguments: Namespace) -> None:
    with changing(arguments) as (desk, _):
        # A script cannot be asked, so undoing another director's step goes ahead with a warning.
        desk.undo(override=True)


@command("redo", "make the last undone change again", scope=Scope.EVENT)
def _redo(arguments: Namespace) -> None:
    with changing(arguments) as (desk, _):
        desk.redo()
