"""The short run of tests/kills.py, and what a kill can leave beside an event."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tdapp.director.opening.desks import open_desk
from tdapp.models.backups import folder_of
from tests.events import stored_rows
from tests.quick_files import make_quick


@pytest.mark.skipif(not hasattr(os, "fork"), reason="The killer forks")
def test_a_kill_at_a_random_moment_loses_nothing():
    command = [sys.executable, "-m", "tests.kills", "--kills", "6"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.stdout.startswith("6 kills, and nothing lost"), done.stderr


def test_opening_clears_up_after_a_dead_program_but_not_after_a_live_one(new_event, tmp_path, monkeypatch):
    make_quick(monkeypatch)
    live, closed = new_event(2).desk, new_event(2).desk
    closed.back_up("round 1")
    closed.close()
    (tmp_path / f".{live.path.name}.partial").touch()
    before, rows = set(tmp_path.rglob("*")), stored_rows(closed.path)
    for name in (".copy.tdapp.partial", ".copy.tdapp.partial-journal", ".copy.tdapp.lock", ".other.tdapp.lock"):
        for folder in (tmp_path, folder_of(closed.path)):
            (folder / name).write_bytes(b"half")
    Path(f"{closed.path}-journal").write_bytes(bytes(2000))
    open_desk(closed.path).close()
    assert (set(tmp_path.rglob("*")), stored_rows(closed.path)) == (before, rows)
