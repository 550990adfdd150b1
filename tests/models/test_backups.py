"""Backups roll, go to a second folder too, say what they hold, and can be restored."""

import datetime
import shutil

import pytest

from tdapp.director.opening.desks import open_desk
from tdapp.director.oversight.backups import BY_HAND, list_backups, restore, second_folder, set_second_folder
from tdapp.director.oversight.check import check
from tdapp.director.people import registration
from tdapp.director.rounds import drawing
from tdapp.director.setup import event
from tdapp.engine.errors import CannotWrite, FileTrouble, Refusal
from tdapp.models import backups
from tdapp.models.backups import folder_of
from tests.events import stored_rows
from tests.quick_files import make_quick


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    make_quick(monkeypatch)


@pytest.fixture
def wait(monkeypatch):
    """Moves the clock of the backups on."""
    times = [backups.now()]
    monkeypatch.setattr(backups, "now", lambda: times[-1])
    return lambda **span: times.append(times[-1] + datetime.timedelta(**span))


def occasions(desk):
    return [row.occasion for row in list_backups(desk.path)]


def add(running, name):
    registration.add_player(*running.at, {"family_name": name})


def test_each_published_round_is_backed_up_whole_and_says_what_it_holds(new_event):
    running = new_event(6)
    running.play()
    drawing.draw_and_publish(*running.at)
    second, first = list_backups(running.desk.path)
    assert stored_rows(second.path) == stored_rows(running.desk.path)
    assert (str(first.holds), first.holds.name) == ("6 players, 1 round and 0 results", "Test Open")
    assert (second.number, second.occasion, str(second.holds)) == (1, "round 2", "6 players, 2 rounds and 3 results")


def test_a_ladder_is_backed_up_after_ten_minutes_of_work_even_across_a_restart(new_event, wait):
    running = new_event(4, "ladder")
    wait(minutes=9)
    add(running, "Early")
    assert occasions(running.desk) == []
    wait(minutes=2)
    add(running, "Due")
    add(running, "Soon after")
    [backup] = list_backups(running.desk.path)
    assert (backup.occasion, backup.holds.players) == ("automatic", 6)
    running.desk.close()
    for minutes, made in ((5, 1), (5, 2)):
        wait(minutes=minutes)
        with open_desk(running.desk.path) as desk:
            registration.add_player(desk, running.stage, {"family_name": f"Late {made}"})
            assert len(occasions(desk)) == made


def test_old_backups_thin_out_and_other_files_are_left(new_event, wait):
    desk = new_event(2).desk
    folder_of(desk.path).mkdir()
    own = ["notes.txt", "keep this.tdapp", "2020-01-01 10.00.00 by hand.tdapp", "2020-13-45 10.00.00 automatic.tdapp"]
    days = [f"2020-{month:02}-{day:02}" for month in (1, 2) for day in range(1, 21)]
    old = [f"{day} {hour}.00.00 automatic.tdapp" for day in days for hour in (18, 19, 20)]
    for name in (*own, *old, "2020-01-02 09.00.00 round 1.tdapp"):
        (folder_of(desk.path) / name).touch()
    desk.back_up("round 2")
    kept = {path.name for path in folder_of(desk.path).iterdir()}
    last_of_days = [f"{day} 20.00.00 automatic.tdapp" for day in ("2020-01-20", *days[-13:])]
    assert kept & set(old) == {*old[-12:], *last_of_days}
    assert kept >= {*own, "2020-01-02 09.00.00 round 1.tdapp"}
    wait(days=-5000)
    desk.back_up("automatic")
    assert [row.occasion for row in list_backups(desk.path)[:2]] == ["automatic", "round 2"]


def test_a_backup_that_fails_is_a_warning_and_the_round_stands(new_event):
    running = new_event(4)
    folder_of(running.desk.path).write_text("in the way")
    drawing.draw_and_publish(*running.at)
    assert running.snapshot.published == 1
    assert "no backup was made" in running.desk.last_change.warnings[-1]


def test_the_second_folder_gets_every_backup_and_is_missed_when_it_is_gone(new_event, tmp_path):
    (stick := tmp_path / "stick 李").mkdir()
    with pytest.raises(Refusal, match="not a folder"):
        set_second_folder(stick / "none")
    set_second_folder(stick)
    running = new_event(4)
    running.play()
    rows = list_backups(running.desk.path)
    assert {row.in_second_folder: row.holds.rounds for row in rows} == {False: 1, True: 1}
    assert list_backups(tmp_path / "elsewhere" / running.desk.path.name) == []
    shutil.rmtree(stick)
    drawing.draw_and_publish(*running.at)
    assert f"no backup was made in the second folder. {stick} is gone" in running.desk.last_change.warnings[-1]
    assert (occasions(running.desk), stick.exists()) == (["round 2", "round 1"], False)
    set_second_folder(None)
    assert (second_folder(), running.desk.back_up(BY_HAND)) == (None, [])


def test_restoring_goes_back_and_can_itself_be_taken_back(new_event):
    running = new_event(6)
    running.play(2)
    path, latest = running.desk.path, stored_rows(running.desk.path)
    first = list_backups(path)[-1].path
    with pytest.raises(FileTrouble, match="open elsewhere"):
        restore(path, first)
    running.desk.close()
    with restore(path, first) as desk:
        assert (stored_rows(path), check(desk)) == (stored_rows(first), [])
        assert event.log(desk)[-1].text.startswith(f'Restore the backup "{first.stem}"')
        assert desk.undo_and_redo_labels()[0] == "Draw and publish round 1"
    before = list_backups(path)[0]
    restore(path, before.path).close()
    assert (before.occasion, stored_rows(path)) == ("before restore", latest)


@pytest.mark.parametrize("lost", [False, True])
def test_a_damaged_or_lost_event_is_restored_and_what_was_there_is_kept(new_event, lost):
    running = new_event(4)
    running.play()
    running.desk.close()
    path, [backup] = running.desk.path, list_backups(running.desk.path)
    path.write_bytes(wreck := path.read_bytes()[:9000])
    if lost:
        path.unlink()
    with restore(path, backup.path) as desk:
        assert (stored_rows(path), check(desk)) == (stored_rows(backup.path), [])
    assert [row.path.read_bytes() for row in list_backups(path) if row.holds is None] == [wreck] * (not lost)


def test_a_restore_that_is_refused_changes_nothing(new_event, tmp_path):
    running = new_event(4)
    running.play()
    running.desk.close()
    path, [backup] = running.desk.path, list_backups(running.desk.path)
    (cut := tmp_path / "cut.tdapp").write_bytes(backup.path.read_bytes()[:9000])
    (sheet := tmp_path / "players.csv").write_text("Name\nBerg")
    before = {each: each.read_bytes() for each in tmp_path.rglob("*") if each.is_file()}
    for target, source, cause in (
        (path, cut, "cut.tdapp is damaged"),
        (path, path, "is the backup"),
        (backup.path, path, "is the backup"),
        (sheet, backup.path, "not a tdapp event"),
    ):
        with pytest.raises(Refusal, match=cause):
            restore(target, source)
    with pytest.raises(CannotWrite, match="is a backup"):
        open_desk(backup.path)
    assert {each: each.read_bytes() for each in tmp_path.rglob("*") if each.is_file()} == before
