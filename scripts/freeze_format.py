"""Save an event of every system in today's file format, with what it shows: python scripts/freeze_format.py

Run it once for each released format. Every later version must open these files and show the same, and must still offer
the options and Python names that are listed beside them.
"""

import contextlib
import inspect
import io
import json
import os
import re
import shlex
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

import tdapp as api
from tdapp.cli.main import main
from tdapp.cli.registry import COMMANDS
from tdapp.engine.stage.actions import Action
from tdapp.engine.systems.registry import SYSTEMS
from tdapp.models.schema import HEAD

FORMATS = Path(__file__).resolve().parent.parent / "tests" / "formats"
_PLAYERS = """Last name,First name,Rank,Rating,Club,Country,School
Alder,Ruth,3d,2310,Northgate,UK,Elm
Østby,Åse,2d,2205,Hilltop,NO,Elm
林,雨桐,1d,2120,Hilltop,CN,Oak
O'Neill,Pat,1k,2010,Riverside,IE,Oak
Berg,Ola,2k,1895,Northgate,SE,Elm
Cho,Min,4k,1700,Riverside,KR,Oak
Dumont,Éloïse,6k,1480,,FR,
Egan,Sam,9k,1210,Hilltop,US,
Farrow,Jo,12k,900,,UK,
"""
_DESK = (
    "directors --add 'Dee Rector'",
    "entry-rules --set fee=5 --override",
    "fees --paid 1 2",
    "announce --new Lunch --text 'At one.'",
    "incidents --new 'A clock failed' --player 2",
    "rulings --player 3 --penalty 0.5 --reason 'Came late'",
    "rulings --match 1 --unrate --reason 'A teaching game'",
    "attend 9 --withdraw",
)
# For each system: how it is created, what is done before its first draw, and what after its second.
_EXTRAS: dict[str, tuple[str, tuple[str, ...], tuple[str, ...]]] = {
    "mcmahon": ("", ("attend 4 --skip 2", "bands --equal 2", "prizes --add overall name=Cup"), _DESK),
    "swiss": (
        "--set rounds=3",
        ("teams --form 1 3 --name Ash", "teams --form 2 4", "teams --form 5 6", "teams --form 7 8 9"),
        (),
    ),
    "dutch": ("", ("bye 5 2 half", "apart 1 2"), ()),
    "round-robin": ("", ("stages --add Final knockout",), ()),
    "knockout": ("--set tables=1", (), ()),
    "monster-dyp": ("--set tables=1", (), ("knock-out --teams 3 --override",)),
    "role-rotation": ("", ("library --choose lanterns",), ()),
}


def tdapp(event: Path, line: str) -> Any:
    """What the command prints, read as JSON if it was asked for that."""
    command, *words = shlex.split(line)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        if main([command, str(event), *words]):
            raise RuntimeError(f"tdapp {line} failed on {event.name}")
    return json.loads(printed.getvalue()) if "--json" in words else None


def play(event: Path, name: str) -> list[str]:
    """Two rounds, the second of them unfinished. Returns the commands that show it all."""
    system, (options, before, after) = SYSTEMS[name], _EXTRAS.get(name, ("", (), ()))
    tdapp(event, f"new --system {name} --name 'Sample of {system.label}' --set seed=1 {options}")
    if system.profile.refereed:
        for number in range(1, 4):
            tdapp(event, f"programs --add 'Program {number}' random")
    else:
        Path("players.csv").write_text(_PLAYERS, encoding="utf-8")
        tdapp(event, "import players.csv")
    for line in before:
        tdapp(event, line)
    for still_on in (0, 1):
        if system.in_rounds and Action.DRAW not in system.actions:
            for one in range(1, 5):
                tdapp(event, f"fix-game {one} {one + 4 + still_on}")
            tdapp(event, f"bye {5 if still_on else 9} {1 + still_on} pairing")
        # An open game of a ladder or a league has its table for one day, so it would not show the same later.
        matches = tdapp(event, "pair --json")["matches"][still_on * system.in_rounds :]
        if system.profile.refereed:
            for match in matches:
                tdapp(event, f"play --match {match['id']}")
            continue
        scores = ("7-4", "5-7") if system.profile.counts_goals else ("1-0", "0-1")
        Path("results.csv").write_text("".join(f"{m['id']},{scores[m['id'] % 2]}\n" for m in matches), encoding="utf-8")
        tdapp(event, "results results.csv")
    for line in after:
        tdapp(event, line)
    shown = ["players", "settings", "log", "directors", "fees", "rulings", "incidents", "announce", "teams", "pairings"]
    shown += ["standings --stage 1", "standings --overall"]
    shown += [f"pairings --stage 1 --round {number}" for number in (1, 2)] if system.in_rounds else ["games"]
    return shown + ["replay"] * system.profile.refereed


def offered() -> set[str]:
    """Each command with its options, and each name of the Python API with its members and their arguments."""
    found = set()
    for command in COMMANDS:
        with contextlib.redirect_stdout(io.StringIO()) as printed, contextlib.suppress(SystemExit):
            main([command, "--help"])
        options = re.findall(r"(?m)^  (?:-\w(?: \w+)?, )?(--[\w-]+)", printed.getvalue())
        found |= {f"tdapp {command} {option}" for option in options}
    for name, thing in ((name, getattr(api, name)) for name in api.__all__):
        members = {*dir(thing), *getattr(thing, "__dataclass_fields__", ())} if inspect.isclass(thing) else {""}
        for member in (member for member in members if not member.startswith("_") and not hasattr(ValueError, member)):
            own = getattr(thing, member, None) if member else thing
            arguments = inspect.signature(own).parameters.values() if inspect.isfunction(own) else ()
            found.add(title := f"tdapp.{name}.{member}".rstrip("."))
            found |= {f"{title}({n if a.kind < a.VAR_POSITIONAL else '*'}: {a.name})" for n, a in enumerate(arguments)}
    return found


def json_keys(event: Path) -> set[str]:
    """Of the commands whose values go by the day or the folder, and so cannot be kept whole."""

    def keys(value: Any, path: str) -> set[str]:
        if isinstance(value, dict):
            return {path}.union(*(keys(inner, f"{path}.{key}") for key, inner in value.items()))
        return {path}.union(*(keys(inner, path) for inner in value)) if isinstance(value, list) else {path}

    tdapp(event, "backups --now")
    commands = ("status", "summary", "sections", "stages", "entries", "prizes", "queue", "hall", "backups")
    return set().union(*(keys(tdapp(event, f"{command} --json"), command) for command in commands))


def freeze(folder: Path) -> None:
    folder.mkdir(parents=True)
    (folder / "offered.txt").write_text("".join(f"{line}\n" for line in sorted(offered())), encoding="utf-8")
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        os.environ["TDAPP_HOME"] = scratch
        for name in SYSTEMS:
            event = Path(f"{name}.tdapp")
            shown = {line: tdapp(event, f"{line} --json") for line in play(event, name)}
            lines = ",\n".join(
                f"{json.dumps(line)}: {json.dumps(out, ensure_ascii=False)}" for line, out in shown.items()
            )
            (folder / f"{name}.json").write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")
            shutil.copyfile(event, folder / event.name)
        keys = json_keys(Path("mcmahon.tdapp")) | json_keys(Path("monster-dyp.tdapp"))
        (folder / "keys.txt").write_text("".join(f"{key}\n" for key in sorted(keys)), encoding="utf-8")


if __name__ == "__main__":
    target = FORMATS / str(int(HEAD))
    if target.exists():
        sys.exit(f"Format {target.name} is frozen already. A change to the tables needs a migration.")
    freeze(target)
