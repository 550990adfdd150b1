"""The samples on the start screen, and the manual."""

import shutil

import pytest
from PySide6.QtCore import QUrl

from tdapp.director.oversight.check import check
from tdapp.ui.kit import preferences
from tdapp.ui.shell.start_screen import StartScreen


@pytest.mark.parametrize(
    ("sample", "status"),
    [
        ("chess", "Round 3 of 5 · 6 of 10 results"),
        ("pools", "Round 1 of 3 · 2 of 4 results"),
        ("doubles", "Round 4 · 0 of 5 results"),
        ("ladder", "14 on the ladder · 4 open challenges"),
    ],
)
def test_a_sample_opens_in_mid_play_with_one_click(app, sample, status):
    app.click(app.window.findChild(StartScreen).samples[sample])
    assert app.view.status.text() == status and not app.open_dialog() and check(app.event.desk) == []


def test_the_manual_opens_with_its_pictures_and_is_searched_and_followed(app):
    app.press("Shift+F1")
    manual = app.dialog
    assert manual.text.toPlainText().startswith("A first event")
    assert not manual.text.document().resource(2, QUrl("pictures/pairings.png")).isNull()
    manual.search.setFocus()
    app.type("whist shuffles")
    assert manual.pages.currentItem().text() == "Rotating doubles"
    assert manual.text.textCursor().selectedText() == "Whist shuffles"
    manual.text.anchorClicked.emit(QUrl("settings.md#sets-and-goals"))
    assert manual.pages.currentItem().text() == "Settings" and manual.text.verticalScrollBar().value() > 0


def test_the_start_screen_comes_to_list_more_recent_events_than_fit(app, new_event, tmp_path):
    source = new_event(2).desk.path
    for number in range(12):
        preferences.remember_event(shutil.copy(source, tmp_path / f"{number}.tdapp"))
    screen = app.window.start_screen
    screen.hide()
    screen.show()
    app.qtbot.waitUntil(lambda: [row.players for row in screen.recent.rows] == [2] * 12)
    assert screen.recent.current().path.name == "11.tdapp"
