"""Kill tdapp at random moments of commands, imports, backups and an upgrade, and examine what is left.

    python -m tests.kills --kills 200 --seed 1

A child process runs part of one script of commands, and reports each that it has confirmed. After the kill the files
must pass ``tdapp check``, and hold either what was confirmed or the whole of the next command too. The seed fixes the
commands and the delays. Where a delay ends still depends on the computer. It needs fork, so not Windows.
"""

import argparse
import io
import os
import random
import re
import select
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from contextlib import redirect_stdout, suppress
from pathlib import Path

from tdapp import paths
from tdapp.cli.main import main as tdapp
from tdapp.director.opening.desks import open_desk
from tdapp.models import schema
from tests.events import TOURNAMENT, sign_up_sheet, stored_rows
from tests.migrations import with_one_more

SCRIPT = (
    ("command", "new open.tdapp --system mcmahon --set seed=1"),
    ("import", "import open.tdapp ../sheet.csv"),
    ("backup", "backups open.tdapp --now --second-folder stick"),
    ("command", "pair open.tdapp"),
    ("command", "results open.tdapp ../results.csv"),
    ("import", "import old.tdapp ../old.xml --set seed=1"),
    ("command", "undo open.tdapp"),
    ("backup", "save-copy open.tdapp -o old.tdapp --replace"),
    ("command", "redo open.tdapp"),
    ("backup", "restore open.tdapp old.tdapp"),
    ("migration", "attend open.tdapp 1 --resume"),
    ("command", "attend open.tdapp 2 --withdraw"),
)
_UPGRADE = [kind for kind, _ in SCRIPT].index("migration")
_PLAYERS = 40


class Rehearsal:
    """The script, run once to its end: the folder before each step, what its events hold, and how long it takes."""

    def __init__(self, root):
        self.root, self.work = root, root / "work"
        self._formats = (paths.MIGRATIONS, schema.HEAD), (with_one_more(root), "next")
        (root / "sheet.csv").write_text(sign_up_sheet(_PLAYERS))
        (root / "results.csv").write_text("\n".join(f"{match + 1},1-0" for match in range(_PLAYERS // 2)))
        (root / "old.xml").write_text(TOURNAMENT)
        (self.work / "stick").mkdir(parents=True)
        os.environ["TDAPP_HOME"] = str(self.work / "home")
        self.states, self.seconds = [{}], []
        for step in range(len(SCRIPT)):
            shutil.copytree(self.work, root / str(step))
            began = time.monotonic()
            self.perform(step)
            self.seconds.append(time.monotonic() - began)
            self.states.append(self.state())

    def perform(self, step):
        self.choose_format(step)
        os.chdir(self.work)
        _run(*SCRIPT[step][1].split())

    def choose_format(self, step):
        paths.MIGRATIONS, schema.HEAD = self._formats[step >= _UPGRADE]

    def go_back_to(self, step):
        os.chdir(self.root)
        shutil.rmtree(self.work)
        shutil.copytree(self.root / str(step), self.work)

    def state(self):
        return {path.name: _held(path) for path in self.work.glob("*.tdapp")}


def kill_once(rehearsal, lots, kind):
    """Returns the step that was cut short, or None if the child got to the end of the script."""
    aim = lots.choice([step for step, (its_kind, _) in enumerate(SCRIPT) if its_kind == kind])
    rehearsal.go_back_to(first := max(0, aim - 1))
    news, their_end = os.pipe()
    if not (child := os.fork()):
        try:
            for step in range(first, len(SCRIPT)):
                rehearsal.perform(step)
                os.write(their_end, b".")
            os._exit(0)
        finally:
            os._exit(1)
    os.close(their_end)
    with os.fdopen(news, "rb", buffering=0) as confirmations:
        confirmed = confirmations.read(aim - first)
        # Writing takes a small part of a command's time, so most kills wait for it.
        if lots.random() < 0.3:
            time.sleep(lots.uniform(0, rehearsal.seconds[aim]))
        else:
            _wait_for_writing(rehearsal.work, lots.choice(("*.tdapp", "*-journal", "*.partial")), news)
            time.sleep(lots.choice((0, 1, 1)) * lots.expovariate(1 / 0.004))
        os.kill(child, signal.SIGKILL)
        confirmed += confirmations.read()
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) != 1, "A command failed by itself."
    return step if (step := first + len(confirmed)) < len(SCRIPT) else None


def examine(rehearsal, step):
    """Raises if anything is wrong. Returns what the kill had left."""
    work = rehearsal.work
    rehearsal.choose_format(step)
    left = {f"left a {path.name.rpartition('.')[2].removeprefix('tdapp-')}" for path in _leftovers(work)}
    if any(path.read_bytes()[:1] not in (b"", b"\0") for path in work.glob("*.tdapp-journal")):
        left.add("cut a commit short")
    known = [held for state in rehearsal.states for held in state.values()]
    for path in work.rglob("*.tdapp"):
        if path.parent == work or not (rehearsal.root / str(max(0, step - 1)) / path.relative_to(work)).exists():
            _run("check", str(path))
            assert _held(path) in known, f"{path} holds what no command confirmed."
    assert rehearsal.state() in rehearsal.states[step : step + 2], "A confirmed change is lost, or one is half made."
    if not rehearsal.state():
        rehearsal.perform(0)
    for path in work.glob("*.tdapp"):
        open_desk(path).close()
    assert not _leftovers(work), f"Opening the event did not clear up {_leftovers(work)}."
    return left


def _run(*words):
    with redirect_stdout(io.StringIO()) as output:
        assert tdapp(words) == 0, f"tdapp {' '.join(words)} failed. {output.getvalue()}"


def _held(path):
    """Without the times and the uids, which differ from run to run."""
    return re.sub(r"\d{4}-\d\d-\d\d[ T][\d:.]+|\w{8}(-\w{4}){3}-\w{12}", "", repr(stored_rows(path)))


def _leftovers(folder):
    return [path for path in folder.rglob("*") if path.name.endswith((".lock", ".partial", "-journal"))]


def _wait_for_writing(folder, pattern, news):
    def look():
        with suppress(FileNotFoundError):
            return {(path, path.stat().st_mtime_ns) for path in folder.rglob(pattern)}

    before = look()
    while look() == before and not select.select([news], [], [], 0.0003)[0]:
        pass


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    lots, during, found = random.Random(arguments.seed), Counter(), Counter()
    with tempfile.TemporaryDirectory() as folder:
        rehearsal = Rehearsal(Path(folder).resolve())
        while during.total() < arguments.kills:
            kind = min(("command", "import", "backup", "migration"), key=during.__getitem__)
            if (step := kill_once(rehearsal, lots, kind)) is None:
                continue
            try:
                found.update(examine(rehearsal, step))
            except AssertionError as failure:
                sys.exit(f"Kill {during.total() + 1}, during tdapp {SCRIPT[step][1]}: {failure}")
            during[SCRIPT[step][0]] += 1
    print(f"{during.total()} kills, and nothing lost. During: {dict(during)}. Of these: {dict(found)}.")


if __name__ == "__main__":
    main()
