"""Result entry, changes by hand, and large draws."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from tdapp.director.play import attendance
from tdapp.director.setup import apart
from tests.ui.driver import cells


@pytest.mark.parametrize(
    ("key", "shown"),
    [
        ("W", "1 – 0"),
        ("B", "0 – 1"),
        ("J", "½ – ½"),
        ("Shift+B", "0 – 1 F"),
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
        assert "No game is on at table" in app.banner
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


def test_a_rare_result_is_in_the_menu(app, opened):
    opened(4)
    app.publish()
    app.choose(next(each for each in app.view.pairings.table.actions() if each.text() == "Both win"))
    assert cells(app.view.pairings.table, "Result")[0] == ("1 – 1",)


def double_click(app, button):
    centre = button.mapTo(app.window, button.rect().center())
    QTest.mouseDClick(app.window.windowHandle(), Qt.MouseButton.LeftButton, pos=centre)
    app.settle()


def test_a_double_click_does_one_thing(app, opened):
    opened(4)
    double_click(app, app.view.next_step)
    assert app.next_step == "Publish and print round 1"
    app.press("Ctrl+Return", "Escape")
    double_click(app, next(each for each in app.view.findChildren(QPushButton) if each.text() == "White wins (W)"))
    assert app.next_step == "Enter 1 result"
    app.press("B", "Ctrl+Return")
    double_click(app, app.view.pairings.discard_button)
    assert (app.view.pairings.round.currentText(), app.window.notice.text()) == (
        "Round 2 (not drawn)",
        "Discard the draft of round 2",
    )


def test_one_key_too_many_changes_nothing_and_an_overwritten_result_is_announced(app, opened):
    opened(4)
    app.publish()
    app.press("W", "W", "B")
    assert cells(app.view.pairings.table, "Result") == [("1 – 0",), ("1 – 0",)]
    app.type("1")
    app.press("B")
    assert "in place of 1 – 0" in app.banner
    app.click(app.window.banner.offer_button)
    assert cells(app.view.pairings.table, "Result") == [("1 – 0",), ("1 – 0",)]


def test_typing_a_name_finds_it_and_a_table_number_ends_the_search(app, opened):
    opened("Name\nLind\nAlder\nBirch\nCedar", rounds=1)
    app.publish()
    app.type("lind")
    assert (len(app.view.pairings.table.rows), app.next_step) == (1, "Enter 2 results")
    other = 3 - app.view.pairings.table.current().match.table
    app.press("Return", "W")
    app.type(str(other))
    app.press("W")
    assert app.next_step == "Print the final standings"


def test_a_ban_made_after_the_draw_is_flagged_and_asked_about(app, opened):
    running = opened(4)
    app.press("Ctrl+Return")
    apart.keep_apart(*running.at, running.entries("P01", "P03"), name="Twins", never=True)
    assert cells(app.view.pairings.table, "Flags")[0] == ("⚠ ban",)
    app.press("Ctrl+Return")
    assert "who must not meet" in app.dialog.text and running.snapshot.published == 0


def test_a_draft_that_a_correction_overtook_stays_marked_and_is_asked_about(app, opened):
    running = opened(9)
    app.play_round()
    app.press("Ctrl+Return", "Alt+Left")
    app.type("1")
    app.press("B")
    assert "drawn before this change" in app.banner
    attendance.set_skip(*running.at, [running.snapshot.rounds[1].matches[0].entrants[0]], 2, skip=True)
    app.press("Ctrl+Return")
    assert "have changed since" in app.view.pairings.why.toPlainText()
    app.press("Ctrl+Return")
    assert "have changed since" in app.dialog.text


def test_pairing_by_hand_takes_enter_after_each_name_and_offers_the_odd_player_a_bye(app, opened):
    opened(3, "manual")
    app.press("Ctrl+Return")
    for name in ("p01", "p03"):
        app.type(name)
        app.press("Return")
    assert app.next_step == "Give the last player a bye"
    app.press("Ctrl+Return")
    assert (cells(app.view.pairings.table, "First", "Second")[1], app.next_step) == (
        ("P02, Pat", "Bye"),
        "Publish and print round 1",
    )


def test_a_banner_moves_nothing(app, opened):
    opened(4)
    entry_row = app.view.registration.entry_row
    before = entry_row.mapTo(app.window, entry_row.rect().topLeft())
    app.add_player("P01\tPat")
    assert app.window.banner.isVisible() and app.window.banner.geometry().bottom() < before.y()
    assert entry_row.mapTo(app.window, entry_row.rect().topLeft()) == before


def test_correcting_an_early_knock_out_result_asks_once(app, opened):
    opened(4, "knockout")
    for keys in ("FF", "F"):
        app.publish()
        app.press(*keys)
    app.press("Alt+Left")
    app.type("1")
    app.press("S")
    assert "This changes 1 match" in app.dialog.text
    app.press("Return")
    assert (app.next_step, app.open_dialog()) == ("Enter 1 result", None)


def test_sets_are_typed_in_and_the_selection_moves_on(app, opened):
    opened(8, "round-robin", pools=2)
    app.publish()
    app.press("Return")
    app.type("11-9 8-11 4-11")
    app.press("Return")
    table = app.view.pairings.table
    assert cells(table, "In", "Result")[::2] == [("Pool A", "1 – 2"), ("Pool B", "·")]
    assert table.current().match.table == 2


def test_the_first_game_of_a_series_does_not_look_like_the_whole_match(app, opened):
    opened(2, "knockout", match="best-of-3")
    app.publish()
    app.press("Return")
    app.type("2-1")
    assert app.dialog.total.text() == "P01, Pat   1 – 0   P02, Pat   (in games, and still on)"
    app.press("Return")
    assert cells(app.view.pairings.table, "Result") == [("1 – 0 …",)]
