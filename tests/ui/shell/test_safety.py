"""When the file fails, the window stops the director and goes on elsewhere. Backups are restored from a list."""

import gc
import shutil
import threading
import weakref

import pytest
from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFileDialog

from tdapp.director.oversight.backups import list_backups
from tdapp.ui.kit import preferences
from tdapp.ui.shell.collector import collect_on_this_thread
from tdapp.ui.shell.save_elsewhere import ElsewhereDialog
from tests.disks import FAILURES
from tests.events import make_event, stored_rows
from tests.ui.driver import cells


@pytest.fixture
def answer(monkeypatch):
    """What the director will pick in the desktop's file dialog."""

    def pick(path):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(path))

    return pick


@pytest.fixture
def on_a_stick(app, tmp_path):
    (tmp_path / "stick").mkdir()
    make_event(path := tmp_path / "stick" / "open.tdapp", 6).desk.close()
    app.open(path)
    app.publish()
    app.press("W")
    return app.event.desk


def results(path):
    return [game for game in stored_rows(path)["game"] if "played" in map(str.lower, map(str, game))]


@pytest.mark.parametrize("how", [how for how in ("read-only", "pulled out") if how in FAILURES])
def test_a_result_that_cannot_be_saved_stops_the_director_who_goes_on_elsewhere(app, on_a_stick, answer, tmp_path, how):
    fail, words = FAILURES[how]
    confirmed = stored_rows(on_a_stick.path)
    fail(on_a_stick)
    app.press("B")
    assert words in app.dialog.text
    answer("")
    app.press("Return", "Escape")
    assert (app.window.save_status.saved.text(), app.open_dialog()) == ("", None)
    app.click(app.window.save_status.alarm)
    answer(tmp_path / "none" / "moved.tdapp")
    app.press("Return")
    assert "There is no folder" in app.dialog.banner.text
    answer(moved := tmp_path / "moved.tdapp")
    app.press("Return")
    assert (stored_rows(moved), preferences.recent_events()[0], app.banner) == (confirmed, moved, "")
    assert (app.window.save_status.alarm.isVisible(), app.window.save_status.saved.text()) == (False, "Saved")
    app.press("B", "W")
    assert len(results(moved)) == 3


def test_on_a_full_disk_a_dialog_keeps_what_was_typed_and_saves_it_in_the_copy(app, on_a_stick, answer, tmp_path):
    fill, words = FAILURES["full"]
    app.select_players("P01")
    app.press("Return")
    form = app.dialog
    form.fields["club"].setText(club := "Quay" * 5000)
    fill(on_a_stick)
    app.press("Return")
    assert isinstance(app.dialog, ElsewhereDialog) and words in app.dialog.text
    answer(moved := tmp_path / "moved.tdapp")
    app.press("Return")
    assert (app.dialog, form.banner.text) == (form, "")
    app.press("Return")
    assert (app.open_dialog(), club in stored_rows(moved)["player"][0]) == (None, True)


@pytest.mark.skipif("deleted" not in FAILURES, reason="Windows cannot delete an open file")
def test_closing_an_event_whose_folder_is_gone_rescues_it(app, on_a_stick):
    confirmed = stored_rows(on_a_stick.path)
    shutil.rmtree(on_a_stick.path.parent)
    app.press("Ctrl+W")
    [rescued] = (each.path for each in app.window.start_screen.recent.rows)
    assert (stored_rows(rescued), str(rescued) in app.banner) == (confirmed, True)


def test_garbage_is_collected_only_on_the_windows_thread(qtbot):
    collected_on, kept, owner = [], [], QObject()

    def litter():
        ring = type("A class refers to itself", (), {})
        weakref.finalize(ring, lambda: collected_on.append(threading.current_thread()))
        del ring
        kept.extend([] for _ in range(2 * gc.get_threshold()[0]))

    collect_on_this_thread(owner)
    (thread := threading.Thread(target=litter)).start()
    thread.join()
    qtbot.waitUntil(lambda: bool(collected_on))
    del owner
    assert (set(collected_on), gc.isenabled()) == ({threading.main_thread()}, True)


def test_the_list_shows_what_each_backup_holds_and_restores_the_chosen_one(app, on_a_stick):
    app.press("W", "W")
    app.publish()
    [item] = (each for each in app.window.findChildren(QAction) if "Backups and restore" in each.text())
    app.choose(item)
    assert app.dialog.now.text() == "The event now holds 6 players, 2 rounds and 3 results."
    shown = cells(app.dialog.table, "Occasion", "Players", "Rounds", "Results", "Last change")
    assert shown == [("round 2", "6", "2", "3", "Publish round 2"), ("round 1", "6", "1", "0", "Publish round 1")]
    app.press("Down", "Return")
    assert "with 6 players, 1 round and 0 results" in app.dialog.banner.text
    assert app.event.snapshot.published == 2
    app.press("Return")
    assert (app.event.snapshot.published, results(on_a_stick.path)) == (1, [])
    assert list_backups(on_a_stick.path)[0].holds.rounds == 2


def test_leaving_makes_a_backup_from_which_a_damaged_file_is_restored(app, on_a_stick):
    path, confirmed = on_a_stick.path, stored_rows(on_a_stick.path)
    app.press("Ctrl+W")
    path.write_bytes(path.read_bytes()[:9000])
    app.open(path)
    app.click(app.window.banner.offer_button)
    assert cells(app.dialog.table, "Occasion", "Results")[0] == ("on leaving", "1")
    app.press("Return", "Return")
    assert (app.event.desk.path, stored_rows(path)) == (path, confirmed)


def test_a_second_folder_is_filled_at_once_and_its_loss_stays_on_show(app, on_a_stick, answer, tmp_path):
    (second := tmp_path / "second").mkdir()
    answer(second)
    app.window.save_status.open_backups()
    app.settle()
    app.click(app.dialog.choose)
    [copy] = second.rglob("*.tdapp")
    assert stored_rows(copy) == stored_rows(on_a_stick.path)
    app.press("Escape")
    shutil.rmtree(second)
    app.press("W", "W")
    app.publish()
    app.press("W")
    app.click(app.window.save_status.alarm)
    assert "no backup was made in the second folder" in app.dialog.banner.text
    app.click(app.dialog.stop)
    app.press("Escape")
    assert not app.window.save_status.alarm.isVisible()
