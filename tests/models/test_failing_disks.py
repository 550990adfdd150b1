"""A full disk, a pulled drive and a read-only file: the change is refused, and the event goes on elsewhere, whole."""

import random
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tdapp.director.opening.desks import open_desk
from tdapp.director.oversight.check import check
from tdapp.director.people import registration
from tdapp.director.rounds import drawing
from tdapp.engine.errors import CannotWrite, FileTrouble
from tests import chess
from tests.disks import FAILURES
from tests.events import make_event, sign_up_sheet, stored_rows
from tests.quick_files import make_quick


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    make_quick(monkeypatch)


def dump(path):
    with closing(sqlite3.connect(path)) as file:
        return list(file.iterdump())


@pytest.mark.parametrize("how", FAILURES)
def test_the_change_is_refused_in_words_and_the_event_goes_on_in_a_copy(tmp_path, how):
    fail, words = FAILURES[how]
    (tmp_path / "stick").mkdir()
    running = make_event(tmp_path / "stick" / "open.tdapp", 6)
    with running.desk as desk:
        desk.keep_spare()
        running.play()
        confirmed, heard = stored_rows(desk.path), []
        desk.on_trouble = heard.append
        fail(desk)
        with pytest.raises(CannotWrite, match=words) as refused:
            running.add(sign_up_sheet(150).replace("Pat", "Lee"))
        assert (heard[-1], len(running.tables())) == (refused.value, 3)
        desk.move_to(moved := tmp_path / "moved.tdapp")
        assert (desk.path, stored_rows(moved)) == (moved, confirmed)
        running.play()
        assert (running.snapshot.published, check(desk)) == (2, [])


@pytest.mark.parametrize("preset", ["chess-swiss", "ladder"])
def test_the_spare_is_the_file_row_for_row(new_event, preset):
    running = new_event(0, preset)
    desk = running.desk
    desk.keep_spare()
    running.add(chess.entry_list(9))
    with pytest.raises(ZeroDivisionError), desk.command("Divide"):
        registration.add_player(*running.at, {"family_name": "Never"})
        raise ZeroDivisionError
    if preset != "ladder":
        chess.play_with_incidents(running, random.Random(1))
    for step in (desk.undo, desk.redo, desk.undo):
        step()
    registration.add_player(*running.at, {"family_name": "O'Dell 李"})
    assert list(desk._file._spare.copy.iterdump()) == dump(desk.path)


def test_work_goes_on_in_the_same_file_once_it_can_be_written_again(new_event):
    running = new_event(4)
    running.desk.path.chmod(0o444)
    with pytest.raises(CannotWrite, match="read-only"):
        drawing.draw_and_publish(*running.at)
    running.desk.path.chmod(0o644)
    assert drawing.draw_and_publish(*running.at) == 1


def test_a_place_that_will_not_do_is_refused_and_the_event_stays_where_it_is(new_event, tmp_path):
    desk, other = new_event(2).desk, new_event(2).desk
    path, beside = desk.path, set(tmp_path.iterdir())
    for target, cause in (
        (path, "another name"),
        (other.path, "open elsewhere"),
        (tmp_path / "none" / "a.tdapp", "There is no folder"),
        (tmp_path / f"{'x' * 300}.tdapp", "cannot be written"),
    ):
        with pytest.raises(FileTrouble, match=cause):
            desk.move_to(target)
    assert (desk.path, set(tmp_path.iterdir())) == (path, beside)


_UNDER_A_LIMIT = """
import resource, sys
from tdapp.cli.main import main
event, sheet, copy, size = sys.argv[1:]
resource.setrlimit(resource.RLIMIT_FSIZE, (int(size), int(size)))
assert main(["import", event, sheet]) == 1
resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))
assert main(["import", event, sheet]) == 1
assert main(["new", copy, "--system", "swiss"]) == 1
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on a process's files")
def test_a_write_that_the_system_cuts_short_leaves_the_file_as_it_was(new_event, tmp_path):
    running = new_event(4)
    running.desk.close()
    path, before = running.desk.path, dump(running.desk.path)
    (sheet := tmp_path / "sheet.csv").write_text(sign_up_sheet(150).replace("Pat", "Lee"))
    words = [path, sheet, tmp_path / "copy.tdapp", str(path.stat().st_size)]
    done = subprocess.run([sys.executable, "-B", "-c", _UNDER_A_LIMIT, *words], capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("is full"), "partial" in done.stderr) == (0, 3, False), done.stderr
    with open_desk(path) as desk:
        assert (check(desk), dump(path)) == ([], before)
    assert set(tmp_path.iterdir()) == {path, sheet}
