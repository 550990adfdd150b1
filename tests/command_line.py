"""Drive the command line on one event, as a club's script would."""

import json
import shlex
from pathlib import Path

from tdapp.cli.arguments import parse
from tdapp.cli.main import main
from tdapp.cli.registry import COMMANDS


def called(*words):
    """Runs a command and returns its arguments. Unlike `main`, it lets a refusal through."""
    arguments = parse(list(map(str, words)))
    COMMANDS[arguments.command].run(arguments)
    return arguments


class Script:
    """``run("pair")`` is ``tdapp pair event.tdapp``. Afterwards ``said`` holds the warnings, or the refusal."""

    def __init__(self, capsys, event="event.tdapp"):
        self._capsys, self.event, self.said = capsys, event, ""

    def __call__(self, line, status=0):
        command, *words = shlex.split(line)
        actual = main([command, self.event, *words])
        out, self.said = self._capsys.readouterr()
        assert actual == status, self.said
        return json.loads(out) if "--json" in words else out

    def take(self, text, name="list.csv", options="", status=0):
        Path(name).write_text(text, encoding="utf-8")
        self(f"import {name} {options}", status)

    def enter(self, results):
        Path("results.csv").write_text(
            "".join(f"{match},{text}\n" for match, text in results.items()), encoding="utf-8"
        )
        self("results results.csv")

    def play(self, result=lambda match: "1-0"):
        """Draws a round and enters all its results. Returns its matches."""
        matches = self("pair --json")["matches"]
        self.enter({match["id"]: result(match) for match in matches})
        return matches

    def players(self, *keys):
        """The values of one key, or tuples of several. The event's warnings stay in ``said``."""
        said, rows = self.said, self("players --json")
        self.said = said
        return [tuple(row[key] for key in keys) if keys[1:] else row[keys[0]] for row in rows]

    def places(self):
        return [row["name"].partition(",")[0] for row in self("standings --json")]

    def exported(self, form, options="", encoding="utf-8"):
        self(f"export {form} -o out {options}")
        return Path("out").read_text(encoding)
