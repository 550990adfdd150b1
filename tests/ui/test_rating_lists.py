import datetime

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tdapp.director.people.players import players
from tdapp.director.people.rating_lists import kept_lists, load_list
from tdapp.director.setup import event
from tests.lists import EGD, TD_LIST_A, saved
from tests.ui.driver import cells


@pytest.fixture
def entry(app, opened, tmp_path):
    """The entry row of an event that is opened after the lists were loaded."""
    for text in (TD_LIST_A, EGD):
        load_list(saved(tmp_path / "list.txt", text))
    opened()
    row = app.view.registration.entry_row
    app.qtbot.waitUntil(lambda: not row.suggestions.busy)
    return row


def entered(app, *keys):
    return [tuple(player.fields[key] for key in keys) for player in players(*app.event.at)]


def test_a_mistyped_name_is_completed_and_expiry_is_warned_of(app, entry):
    app.type("qiull\tjose")
    assert cells(entry.suggestions.table, "Name", "Note")[0] == (
        "Quillon, José",
        "⚠ AGA membership expired on 2018-03-05",
    )
    app.press("Down", "Return")
    assert "AGA id 90002" in entry.note.text() and entered(app) == []
    app.press("Return")
    assert entered(app, "family_name", "given_name", "rank", "rating", "country", "aga") == [
        ("Quillon", "José", "13k", "784", "US", "90002")
    ]
    assert app.banner == "Quillon, José: AGA membership expired on 2018-03-05."
    app.type("90002")
    assert "Entered already" in cells(entry.suggestions.table, "Note")[0][0]
    shown = entry.suggestions
    assert shown.mapTo(app.window, shown.rect().bottomLeft()).y() < app.window.banner.y()


def test_membership_is_checked_against_the_date_of_the_event(app, entry):
    event.set_details(app.event.desk, event.Details("Old Open", start_date=datetime.date(2018, 3, 1)))
    app.type("quillon")
    assert cells(entry.suggestions.table, "Name", "Note") == [("Quillon, José", "")]


@pytest.mark.parametrize("keys", [(), ("Down", "Up"), ("Down", "Escape"), ("Down", "Backspace", "L")])
def test_enter_adds_what_was_typed_unless_a_suggestion_is_chosen(app, entry, keys):
    app.type("Quill")
    assert entry.suggestions.isVisible()
    app.press(*keys, "Return")
    assert entered(app, "family_name", "given_name", "rank", "aga") == [("Quill", "", "", "")]
    assert not entry.suggestions.isVisible()


@pytest.mark.parametrize(("given_name", "pin"), [("Jürgen", "10000002"), ("Jutta", "")])
def test_the_id_stays_while_the_name_is_the_same(app, entry, given_name, pin):
    app.type("Müllerin")
    table = entry.suggestions.table
    QTest.mouseClick(
        table.viewport(), Qt.MouseButton.LeftButton, pos=table.visualRect(table.model().index(0, 0)).center()
    )
    app.type(f"\t{given_name}")
    app.press("Return")
    assert entered(app, "family_name", "given_name", "club", "egf") == [("Muellerin", given_name, "K", pin)]


def test_clearing_the_name_drops_what_the_suggestion_filled_in(app, entry):
    app.type("van aa")
    app.press("Down", "Tab", "Ctrl+A", "Backspace")
    app.type("Berg")
    app.press("Return")
    assert entered(app, "family_name", "given_name", "rank", "club", "egf") == [("Berg", "", "", "", "")]


def test_a_long_list_is_loaded_used_and_removed(app, opened, tmp_path):
    others = (f"{20_000_000 + n} Other Pat NL Utre 2d -- 2210 12 T291201A\n" for n in range(6000))
    opened()
    tab = app.view.registration
    app.click(tab.rating_lists)
    app.dialog.load(saved(tmp_path / "letter.txt", "Dear Ola"))
    app.settle()
    assert "not a rating list" in app.dialog.banner.text
    app.dialog.load(saved(tmp_path / "allworld_lp.html", EGD + "".join(others), "latin-1"))
    app.settle()
    assert cells(app.dialog.table, "List", "Players", "Dated") == [("EGD", "6,004", "2030-01-02")]
    app.press("Escape", "Ctrl+Shift+A")
    app.type("lefevre")
    app.qtbot.waitUntil(tab.entry_row.suggestions.isVisible, timeout=60_000)
    app.click(tab.rating_lists)
    app.dialog.table.selectRow(0)
    app.click(app.dialog.remove)
    app.press("Escape", "Ctrl+Shift+A", "Backspace")
    assert kept_lists() == [] and not tab.entry_row.suggestions.isVisible()
