"""Result entry, changes by hand, and large draws."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tdapp.director import attendance
from tests.ui.driver import cells


@pytest.mark.parametrize(
    ("key", "shown"),
    [
        ("W", "1 – 0"),
        ("B", "0 – 1"),
        ("J", "½ – ½"),
        ("Shift+B", "0 – 1 F"),
        ("N", "0 – 0 F"),
        ("D", "1 – 1"),
        ("L", "0 – 0"),
    ],
)
def test_a_result_is_one_key_and_the_selection_moves_on(app, opened, key, shown):
    opened(4)
    app.publish()
    app.press(key)
    table = app.view.pairings.table
    assert (cells(table, "Result"), table.current().match.table) == ([(shown,), ("·",)], 2)
    app.press("Up", "Delete")
    assert cells(table, "Result") == [("·",), ("·",)]


def test_a_table_number_that_is_not_listed_never_scores_another_game(app, opened):
    opened(24)
    app.publish()
    for number in ("1", "10", "11", "12"):
        app.type(number)
        app.press("W")
    app.click(app.view.pairings.missing_only)
    for number in ("12", "47"):
        app.type(number)
        app.press("B")
        assert "Select one game" in app.banner
    assert app.next_step == "Enter 8 results"


def drag(app, source, target):
    """Takes the name at a row and side to another, and gives what the panel says before the drop."""
    table = app.view.pairings.table
    headings = [column.heading for column in table.columns]
    start, end = (
        table.visualRect(table.model().index(row, headings.index(side))).center() for row, side in (source, target)
    )
    QTest.mousePress(table.viewport(), Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(table.viewport(), end)
    warning = app.view.pairings.why.toPlainText()
    QTest.mouseRelease(table.viewport(), Qt.MouseButton.LeftButton, pos=end)
    app.settle()
    return warning


def test_dragging_swaps_two_players_and_warns_on_the_way(app, opened):
    running = opened(8)
    app.play_round()
    app.press("Ctrl+Return")
    before = running.tables()
    old_opponent = dict(running.tables(1).values())[before[1][0]]
    row, side = next(
        (table - 1, ("White", "Black")[names.index(old_opponent)])
        for table, names in before.items()
        if old_opponent in names
    )

    assert "met in round 1" in drag(app, (0, "Black"), (row, side))
    assert "met in round 1" in app.dialog.text
    app.press("Escape")
    assert running.tables() == before
    assert "⚠" not in drag(app, (0, "Black"), (1, "Black"))
    assert app.games() == {
        1: {before[1][0], before[2][1]},
        2: {before[2][0], before[1][1]},
        3: set(before[3]),
        4: set(before[4]),
    }


def test_swapping_by_key_shows_the_broken_rule_before_it_is_confirmed(app, opened):
    running = opened(4)
    app.play_round()
    app.press("Ctrl+Return", "X")
    white, black = running.tables()[1]
    app.type(dict(running.tables(1).values())[black])
    assert "met in round 1" in app.dialog.outcome.toPlainText() and app.dialog.ok.text() == "Swap anyway"
    app.press("Return")
    assert white not in app.games()[1] and "rematch" in cells(app.view.pairings.table, "Flags")[0][0]


def test_colours_handicap_and_unpairing_by_key(app, opened):
    running = opened(6)
    app.press("Ctrl+Return")
    before = running.tables()
    app.press("C", "H")
    app.type("3")
    app.press("Return")
    assert (running.tables(), cells(app.view.pairings.table, "Hcp")[0]) == ({**before, 1: before[1][::-1]}, ("3",))
    app.press("Down", "Shift+Down", "U")
    assert (list(app.games()), app.next_step) == ([1], "Pair 4 waiting players")
    app.press("Ctrl+Return")
    assert running.tables() == {**before, 1: before[1][::-1]}


def test_why_not(app, opened):
    opened(8)
    app.press("Ctrl+Return", "Y")
    app.type("p02")
    answer = app.dialog.outcome.toPlainText()
    assert "worse for the seeding inside score groups" in answer and "The games that would differ" in answer


def test_a_stage_paired_wholly_by_hand(app, opened):
    opened(4, "manual", rounds=2)
    assert app.next_step == "Pair round 1 by hand"
    app.press("Ctrl+Return")
    for one, other in (("p01", "p02"), ("p03", "p04")):
        app.type(f"{one}\t{other}")
        app.press("Return")
    app.press("Ctrl+Return")
    paper = " ".join(app.previewed())
    assert "First wins" in paper and not any(word in paper for word in ("Komi", "White", "Jigo"))
    app.press("Escape", "F", "D", "Ctrl+Return")
    app.type("p01\tp02")
    assert "met in round 1" in app.dialog.outcome.toPlainText()
    app.press("Escape", "Escape", "Ctrl+4")
    assert cells(app.view.standings.table, "Place", "Wins") == [("1", "1"), ("2", "½"), ("2", "½"), ("4", "0")]


def test_a_play_off_settles_a_shared_place(app, opened):
    opened(4, rounds=1)
    app.play_round()
    app.press("Ctrl+4", "Ctrl+Home")
    (_, first, _), (_, second, _) = cells(app.view.standings.table, "Place", "Name", "Wins")[:2]
    app.press("Down", "Alt+L", "Alt+D", "Return")
    assert cells(app.view.standings.table, "Place", "Name", "Wins")[:2] == [("1", second, "1"), ("2", first, "1")]


def test_a_large_draw_leaves_the_window_live_and_can_be_cancelled(app, opened):
    opened(120)
    app.press("Ctrl+Return", "Ctrl+1", wait=False)
    assert app.window.tasks.busy and app.view.registration.isVisible()
    app.window.tasks.cancel_button.click()
    app.window.tasks.shut_down()
    app.settle()
    assert (app.next_step, app.banner) == ("Draw round 1", "")


def test_a_large_draw_starts_again_if_the_field_changes_meanwhile(app, opened):
    running = opened(211)
    app.press("Ctrl+Return", wait=False)
    attendance.set_skip(*running.at, [running.entry("P01")], 1, skip=True)
    app.settle()
    assert len(app.games()) == 105 and not any("P01" in names for names in app.games().values())
    app.press("Ctrl+Return")
    assert (running.snapshot.published, "Round 1 pairings" in app.previewed()[0]) == (1, True)
