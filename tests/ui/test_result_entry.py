"""A key or a click must land on the match that the director means, in every view."""

import pytest

from tdapp.director.core.presets import preset_named
from tdapp.director.places.standings import standings
from tdapp.director.play import results
from tdapp.director.rounds import drawing
from tdapp.director.seasons import nights
from tdapp.director.sections import sections
from tdapp.engine.stage.snapshot import Attendance
from tests.events import Running, in_teams

LIST, CHART = "Ctrl+3", "Ctrl+4"
EVERY_VIEW = pytest.mark.parametrize(
    ("preset", "tab"), [("knockout", CHART), ("round-robin", CHART), ("knockout", LIST)]
)


def codes(running):
    return [m.games[0].result and m.games[0].result.code for r in running.snapshot.rounds for m in r.matches]


@pytest.fixture
def begun(opened):
    def begin(*arguments, **settings):
        drawing.draw_and_publish(*(running := opened(*arguments, **settings)).at)
        return running

    return begin


@EVERY_VIEW
def test_a_table_number_an_undo_and_a_key_too_many(app, begun, preset, tab):
    running = begun(4, preset)
    app.press(tab, "9", "F")
    assert "No game is on at table 9" in app.banner
    app.press("2", "F", "Ctrl+Z", "S")
    assert codes(running) == [None, "0-1"]
    app.press("F", "S")
    assert codes(running) == ["1-0", "0-1"] and "Select one game" in app.banner
    app.press("1", "S")
    assert codes(running) == ["0-1", "0-1"] and "in place of" in app.banner


def test_a_mistyped_number_is_forgotten_among_a_ladder_s_games(app, opened):
    running = opened(4, "ladder")
    nights.pair(*running.at, nights.tonight(*running.at).suggestions)
    app.press(LIST, "9", "F", "1")
    assert app.view.season.games.table.current().table == 1


def test_buttons_with_names_stay_where_they_are(app, begun):
    begun("Last name,Rating\nWu,2000\nLi,1900\nFeatherstonehaugh-Cholmondeley,1800\nNg,1700", "round-robin")
    app.press(CHART)
    buttons, places = next(iter(app.view.standings.results.values())).buttons.usual.values(), []
    for table in "12":
        app.press("Escape", table)
        places.append([(button.text(), button.geometry()) for button in buttons])
    assert places[0] != places[1] and [g for _, g in places[0]] == [g for _, g in places[1]]


def test_a_ruling_starts_from_the_match_on_the_bracket(app, begun):
    begun(4, "knockout")
    app.press(CHART, "2", "Ctrl+R")
    assert app.dialog.table.current().table == 2


def test_a_team_match_opens_its_form_and_a_last_forfeit_does_not_name_the_winner(app, opened):
    running = opened(6, "chess-round-robin")
    in_teams(running, 3)
    drawing.draw_and_publish(*running.at)
    app.press(CHART, "W")
    assert len(app.dialog.fields) == 3
    app.press("Escape", LIST)
    table = app.view.pairings.table
    results.enter_result(running.desk, table.rows[0].match.id, "1-0 1-0 -+")
    first, second = (seat.name for seat in table.rows[0].seats)
    bold = [column.shown(table.rows[0]) for column in table.columns if column.bold and column.bold(table.rows[0])]
    assert first in bold and second not in bold and running.desk.last_change.label.endswith(f"{first} wins")
    assert standings(*running.at).rows[0].name == first
    assert not results.absent_from(running.desk, table.rows[0].match.id)


def test_the_buttons_follow_the_card_that_has_the_keyboard(app, begun):
    running = begun(8, "monster-dyp", tables=2)
    app.press(LIST)
    app.view.pairings.queue.go_to(1)
    app.type("7-3")
    app.press("Return")
    assert app.view.pairings.table.current() is None
    app.press("Ctrl+Z")
    assert app.view.pairings.table.match().table == 1
    app.press("Ctrl+Y")
    app.view.pairings.queue.go_to(2)
    app.click(list(app.view.pairings.results.buttons.usual.values())[-1])
    assert codes(running) == ["7-3", "0-1"]


def test_where_a_table_is_used_again_its_number_and_the_reminder_find_the_right_match(app, begun):
    running = begun(4, "go-swiss", tables=1)
    app.press(LIST, "W", "1", "P", "W", "1", "B")
    assert codes(running) == ["1-0", "1-0"]
    app.click(app.view.nag)
    app.press("B")
    assert codes(running) == ["1-0", "0-1"]


def test_the_offer_to_withdraw_keeps_to_its_tournament(app, begun):
    running = begun(2)
    other = sections.add_section(running.desk, preset_named("go-swiss"), "B")
    app.press(LIST, "Shift+W")
    app.view.workspace.choose_stage(other)
    app.click(app.window.banner.offer_button)
    assert sorted(entrant.attendance.value for entrant in running.snapshot.entrants) == ["here", "withdrawn"]


def test_a_second_draw_does_not_cancel_the_first(app, opened):
    running = opened(4, "chess-swiss")
    other = Running(running.desk, sections.add_section(running.desk, preset_named("chess-swiss"), "B"))
    other.add("Last name,Rating\nQ,1500\nR,1400")
    app.view.take_next_step()
    app.view.workspace.choose_stage(other.stage)
    app.view.take_next_step()
    assert "still being worked out" in app.banner
    app.settle()
    assert running.snapshot.rounds and not other.snapshot.rounds


def test_long_names_and_flags_fit_the_smallest_screen(app, begun):
    names = (f"Featherstonehaugh-Cholmondeley {n},Maximilian Alexander,{2 * n}k,Club" for n in range(1, 5))
    begun("\n".join(["Last name,First name,Rank,Club", *names]), "go-mcmahon")
    app.press(LIST)
    table = app.view.pairings.table
    assert any(map(table.flags_text, table.rows)) and table.horizontalScrollBar().maximum() == 0


def test_a_number_ends_with_any_other_key_and_backspace_takes_one_digit(app, begun):
    running = begun(26)
    app.press(LIST, "1", "3", "Backspace", "2", "W", "1", "P", "2", "B")
    assert {table: code for table, code in enumerate(codes(running), 1) if code} == {12: "1-0", 2: "0-1"}
    app.press("2", "W", "Ctrl+Z", "J")
    assert codes(running)[:3] == [None, "=", None]


def test_the_score_form_keeps_the_tick_for_provisional(app, begun):
    running = begun(2)
    app.press(LIST, "P", "Return")
    app.type("W+6.5")
    app.press("Return")
    assert running.view().matches[0].is_provisional


def test_letters_of_a_name_do_not_change_a_published_round_unseen(app, begun, monkeypatch):
    monkeypatch.setattr("tdapp.ui.results.entry._TYPING_MS", 60_000)
    begun(6)
    app.press(LIST, "C")
    assert "exchange colours" in app.banner
    app.press("B")
    app.type("e")
    assert "Were you typing a name?" in app.banner


def test_with_pre_draw_a_table_number_finds_its_round_and_undo_leads_back(app, begun):
    running = begun(12, "monster-dyp", tables=2, pre_draw="yes")
    app.press(LIST, "1", "F", "2", "S")
    assert running.snapshot.published == 2
    app.press("Ctrl+Z")
    assert app.view.pairings.view.number == 1
    app.press("2", "S", "1", "F")
    played = [(match.table, match.game.result.code) for match in running.view(1).matches]
    assert played == [(1, "1-0"), (2, "0-1"), (1, "1-0")]


def test_the_offer_to_withdraw_no_shows_lasts_while_results_come_in(app, begun):
    running = begun(10)
    app.press(LIST)
    bar, banner, tables = app.view.pairings.results, app.window.banner, running.tables()
    for code in ("+-", "1-0", "-+", "0-1"):
        bar.enter(code)
    assert "lost by forfeit" in app.banner
    app.click(banner.offer_button)
    gone = {e.family_name for e in running.snapshot.entrants if e.attendance is Attendance.WITHDRAWN}
    assert gone == {tables[1][1], tables[3][0]}
    bar.enter("1-0")
    assert "lost by forfeit" not in app.banner


@pytest.mark.parametrize(("preset", "tab"), [("knockout", CHART), ("round-robin", CHART), ("go-swiss", LIST)])
def test_the_banner_never_covers_the_selected_match(app, begun, preset, tab):
    begun(40, preset)
    app.press(tab)
    view, banner, places = app.window.focusWidget(), app.window.banner, set()
    banner.warn("Something to read")
    for match in view.matches():
        view.select_match(match.id)
        app.settle()
        cell = view.selected_frame() if preset == "knockout" else view.visualRect(view.currentIndex())
        top = view.viewport().mapTo(app.window, cell.topLeft()).y()
        assert top + cell.height() <= banner.y() or top >= banner.y() + banner.height()
        places.add(banner.y())
    assert len(places) > 1
