"""Sunday, half past three: bands, prizes and the prize list, through the real window."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tdapp.director.places import bands, prizes
from tdapp.engine.entries.prizes import Basis, Plan
from tests.ui.driver import cells


@pytest.fixture
def sunday(app, opened):
    running = opened(18, "go-mcmahon", rounds=2, placement="MMS,SOSM,Rating")
    running.play(2)
    app.press("Ctrl+4")
    return running


def test_prizes_per_band_when_one_player_qualifies_for_two(app, sunday):
    tab = app.view.standings
    app.press("Alt+A", "Alt+E")
    assert cells(app.dialog.table, "Band", "Players") == [("A", "5"), ("B", "6"), ("C", "7")]
    app.press("Return")
    holder = dict(cells(tab.table, "Band", "Name"))
    assert cells(tab.table, "Place", "Band")[0] == ("1", "A 1")

    app.press("Alt+Z")
    app.choose(app.dialog.additions[Basis.OVERALL])
    app.type("\tCup\t€100")
    assert cells(app.dialog.winners, "Prize", "Winner", "Award")[:2] == [
        ("Cup: 1st overall", holder["A 1"], "€100"),
        ("1st in band A", holder["A 1"], ""),
    ]
    app.press("Alt+O")
    app.click(app.dialog.by_wins)
    won = cells(app.dialog.winners, "Prize", "Winner")
    assert [name for _, name in won] == [
        holder[place] for place in ("A 1", "A 2", "A 3", "A 4", "B 1", "B 2", "B 3", "C 1", "C 2", "C 3")
    ]

    app.press("Alt+P")
    [page] = app.previewed()
    assert all(f"{prize} {name}" in page for prize, name in won)
    assert f"1st in band A. Passed down from {holder['A 1']}." in page
    app.press("Escape", "Ctrl+Z")
    assert prizes.prize_plan(*sunday.at) == Plan(lower_bands_by_wins=True)
    assert len(bands.field(*sunday.at).breaks) == 2


def test_prizes_are_reordered_and_removed_and_a_bad_one_keeps_the_dialog_open(app, sunday):
    app.press("Alt+Z")
    dialog = app.dialog
    app.choose(dialog.additions[Basis.WINS])
    app.type("2")
    app.press("Alt+U")
    app.choose(dialog.additions[Basis.AGE])
    assert [dialog.order.item(n).text() for n in range(3)] == ["2 wins or more", "1st to 3rd overall", "1st under 18"]
    assert "18 players with no birth date" in dialog.notes.toPlainText()
    dialog.form.youngest.setValue(30)
    app.press("Return")
    assert "youngest to the oldest" in app.dialog.banner.text
    app.press("Alt+R", "Return")
    assert prizes.prize_plan(*sunday.at).titles() == ["2 wins or more", "1st to 3rd overall"]


def test_breaks_are_edited_by_key_by_mouse_and_by_typing(app, sunday):
    app.press("Alt+A", "Right", "Space", "Right", "Right", "Space", "Shift+Right")
    dialog, histogram = app.dialog, app.dialog.histogram
    assert dialog.breaks.text() == "4d 1d"
    app.press("Delete")
    assert dialog.breaks.text() == "4d"

    def at(gap):
        return QPoint(round(histogram.gap_x(gap)), histogram.height() // 2)

    left = Qt.MouseButton.LeftButton
    QTest.mouseClick(histogram, left, pos=at(6))
    assert dialog.breaks.text() == "4d 1k"
    QTest.mousePress(histogram, left, pos=at(2))
    QTest.mouseMove(histogram, at(3))
    QTest.mouseRelease(histogram, left, pos=at(3))
    assert cells(dialog.table, "Who", "Players") == [
        ("3d and stronger", "8"),
        ("2d to 1k", "9"),
        ("2k and weaker", "1"),
    ]
    QTest.mouseClick(histogram, left, pos=at(6))
    assert dialog.breaks.text() == "3d"

    app.press("Alt+W", "End")
    app.type(" 1x")
    app.press("Return")
    assert '"1x" is not a rank' in app.dialog.banner.text
    app.press("Backspace", "D", "Return")
    assert bands.field(*sunday.at).breaks == (3, 1)


def test_the_band_filter_holds_for_print_and_lets_go_when_the_bands_do(app, sunday):
    tab = app.view.standings
    assert not tab.band.isVisible()
    bands.set_equal_bands(*sunday.at, 3)
    tab.band.setFocus()
    app.press("Down", "Down")
    assert [band for (band,) in cells(tab.table, "Band")] == [f"B {n}" for n in range(1, 7)]
    app.click(tab.print)
    [page] = app.previewed()
    assert "Band B: 3d to 2d" in page and page.count(", Pat") == 6
    app.press("Escape", "Ctrl+Z")
    assert len(tab.table.rows) == 18


def test_an_empty_event_has_nothing_to_divide_and_nobody_to_reward(app, opened):
    opened()
    app.press("Ctrl+4", "Alt+A", "Space", "Right", "Alt+E")
    assert "No player has a rank" in app.dialog.banner.text
    app.press("Escape", "Alt+Z", "Alt+R")
    assert cells(app.dialog.winners, "Prize", "Winner") == [("1st overall", "Nobody")]
