"""The commands for backups and copies."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from tdapp.cli.kit.command import Scope, command
from tdapp.cli.kit.opening import opened, report
from tdapp.cli.kit.output import print_json, print_table, warn
from tdapp.engine.errors import Refusal

if TYPE_CHECKING:
    from tdapp.director.oversight.backups import BackupRow, Contents


def _backups_options(sub: ArgumentParser) -> None:
    sub.add_argument("--now", action="store_true", help="make one first; it is never deleted")
    where = sub.add_mutually_exclusive_group()
    where.add_argument("--second-folder", type=Path, metavar="FOLDER", help="for all events on this computer")
    where.add_argument("--no-second-folder", action="store_true", help="stop writing to it")


@command(
    "backups", "list the backups with what each holds, or make one", _backups_options, scope=Scope.EVENT, prints=True
)
def _backups(arguments: Namespace) -> None:
    from tdapp.director.oversight import backups

    if not (arguments.event.is_file() or backups.list_backups(arguments.event)):
        raise Refusal(f"There is no event file {arguments.event}, and no backup of one.")
    if arguments.second_folder or arguments.no_second_folder:
        backups.set_second_folder(arguments.second_folder)
    if arguments.now:
        with opened(arguments, write=False) as (desk, _):
            if problems := desk.back_up(backups.BY_HAND):
                raise Refusal("\n".join(problems))
    rows, second = backups.list_backups(arguments.event), backups.second_folder()
    if arguments.json:
        listed = [_backup_json(row) for row in rows]
        print_json({"second_folder": second and str(second), "backups": listed})
        return
    if rows:
        lines = (
            (row.number, row.made, row.occasion, "second" if row.in_second_folder else "")
            + ((row.holds, row.holds.last_change) if row.holds else ("It cannot be read.", ""))
            for row in rows
        )
        print_table(("No.", "Made", "Occasion", "Folder", "Holds", "Last change"), lines)
    else:
        print("There is no backup yet.")
    if second:
        print(f"The second folder is {second}.")
        if not second.is_dir():
            warn(["The second folder is not there just now."])


def _backup_json(row: "BackupRow") -> dict[str, object]:
    return {
        "number": row.number,
        "made": row.made,
        "occasion": row.occasion,
        "path": str(row.path),
        "in_second_folder": row.in_second_folder,
        "holds": row.holds and _contents_json(row.holds),
    }


def _contents_json(holds: "Contents") -> dict[str, object]:
    return {
        "name": holds.name,
        "players": holds.players,
        "rounds": holds.rounds,
        "results": holds.results,
        "last_change": holds.last_change,
    }


def _restore_options(sub: ArgumentParser) -> None:
    sub.add_argument("backup", metavar="BACKUP", help="its number in tdapp backups, or its file")


@command(
    "restore", "go back to a backup, and keep what the event holds now as another", _restore_options, scope=Scope.EVENT
)
def _restore(arguments: Namespace) -> None:
    from tdapp.director.oversight import backups

    backup = Path(arguments.backup)
    if arguments.backup.isdecimal():
        numbered = {str(row.number): row.path for row in backups.list_backups(arguments.event)}
        if arguments.backup not in numbered:
            raise Refusal(f"There is no backup {arguments.backup}. tdapp backups lists them.")
        backup = numbered[arguments.backup]
    with backups.restore(arguments.event, backup) as desk:
        report(desk, arguments)


def _save_copy_options(sub: ArgumentParser) -> None:
    sub.add_argument("-o", "--out", type=Path, required=True, metavar="OUT", help="ends in .tdapp")
    sub.add_argument("--replace", action="store_true", help="write over a file that exists")


@command(
    "save-copy", "write a whole copy, even while the event is open or read-only", _save_copy_options, scope=Scope.EVENT
)
def _save_copy(arguments: Namespace) -> None:
    if arguments.out.suffix.lower() != ".tdapp":
        raise Refusal(f"The name of a copy ends in .tdapp, and {arguments.out} does not.")
    if os.path.lexists(arguments.out) and not arguments.replace:
        raise Refusal(f"{arguments.out} already exists. Choose another name, or add --replace.")
    with opened(arguments, write=False) as (desk, _):
        desk.save_copy(arguments.out)
    if arguments.json:
        print_json({"done": f"Save a copy as {arguments.out}", "warnings": []})
    else:
        print(f"A copy is saved as {arguments.out}.")
