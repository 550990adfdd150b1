"""Open the event that a command names. The director package loads only then, so that --help starts at once."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from tdapp.cli.kit.output import print_json, warn
from tdapp.engine.errors import Objection, Refusal

if TYPE_CHECKING:
    from tdapp.director.core.desk import Desk


@contextmanager
def opened(arguments: Namespace, *, write: bool) -> Iterator[tuple["Desk", int]]:
    """Opens EVENT, and gives its desk and the id of the stage that --tournament and --stage choose."""
    from tdapp.director.opening.desks import open_desk
    from tdapp.director.setup.event import find_stage

    with open_desk(arguments.event, write=write) as desk:
        try:
            yield desk, find_stage(desk, arguments.tournament, arguments.stage)
        except Objection as objection:
            if "override" not in arguments:
                raise
            raise Refusal(f"{objection}\nTo go ahead, add --override.") from objection


@contextmanager
def reading(arguments: Namespace) -> Iterator[tuple["Desk", int]]:
    with opened(arguments, write=False) as (desk, stage_id), desk.reading():
        yield desk, stage_id


@contextmanager
def changing(arguments: Namespace) -> Iterator[tuple["Desk", int]]:
    """Opens the event to write, and prints what was done when the block ends."""
    with opened(arguments, write=True) as (desk, stage_id):
        yield desk, stage_id
        report(desk, arguments)


def report_written(path: Path, warnings: Sequence[str], arguments: Namespace) -> None:
    warn(warnings)
    if arguments.json:
        print_json({"written": str(path), "warnings": warnings})


def report(desk: "Desk", arguments: Namespace, *, new_id: int | None = None) -> None:
    change = desk.last_change
    warn(change.warnings)
    if arguments.json:
        print_json({"done": change.label or None, "warnings": change.warnings} | ({"id": new_id} if new_id else {}))
    else:
        print(change.label or "Nothing needed changing.")
