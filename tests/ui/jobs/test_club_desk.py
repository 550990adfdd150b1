"""Small things that a club's director meets: what is offered, and what the window says."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from tdapp.director.oversight import statuses
from tdapp.director.people import entries, entry_list
from tdapp.director.setup import event, stages
from tdapp.engine.entries.lifecycle import EntryState, Status
from tdapp.engine.errors import Refusal
from tdapp.ui.oversight.ruling_forms import PlayerRulingDialog
from tdapp.ui.setup.rules import EntryRulesDialog
from tdapp.ui.stages.stages import StagesDialog


def result_buttons(app):
    app.settle()
    return [each.text() for each in app.view.pairings.results.findChildren(QPushButton) if each.isVisible()]


def test_a_draw_has_a_button_only_where_it_is_allowed(app, opened):
    evening = opened(4, "monster-dyp")
    app.press("Ctrl+Return")
    assert "Draw (D)" not in result_buttons(app)
    event.change_settings(*evening.at, {"draws": "yes"})
    assert "Draw (D)" in result_buttons(app)


def test_a_queued_bracket_starts_its_later_rounds_with_one_step(app, opened):
    opened(4, "knockout", tables=2).play()
    app.press("Ctrl+Return")
    assert app.event.snapshot.published == 2


def test_a_latecomer_to_whist_is_not_left_out_in_silence(app, opened):
    opened(4, "whist").play()
    app.add_player("Zed")
    app.press("Ctrl+Return")
    assert "only when someone is away: Zed." in app.banner


def test_no_limit_is_not_shown_as_a_limit_of_0(app, opened):
    running = opened()
    entries.change_rules(*running.at, {"maximum": "8"})
    EntryRulesDialog(app.window, app.view.workspace).open()
    app.settle()
    fewest, most = (app.dialog.editors[key].widget for key in ("minimum", "maximum"))
    assert (fewest.text(), fewest.placeholderText(), most.text()) == ("", "No limit", "8")
    most.clear()
    app.click(app.dialog.ok)
    assert entry_list.entry_rules(*running.at).maximum == 0


def test_accepting_everyone_leaves_the_waiting_list_waiting(app, opened):
    running = opened()
    entries.change_rules(*running.at, {"maximum": "2", "approval": "yes"})
    running.add("Name\nAda\nBo\nCy")
    assert app.view.status.text() == "0 of 3 registered"
    app.press("Ctrl+Return", "Ctrl+A")
    app.click(app.dialog.accept_button)
    states = {view.name: view.state for view in entry_list.entry_views(*running.at)}
    assert states == {"Ada": EntryState.REGISTERED, "Bo": EntryState.REGISTERED, "Cy": EntryState.WAITING}
    assert "Still waiting: Cy." in app.dialog.banner.text


def test_enter_closes_a_tournament_once_its_warnings_have_been_shown(app, opened):
    running = opened(4, rounds=1)
    entries.change_rules(*running.at, {"fee": "5"})
    running.play()
    app.press("Ctrl+Return", "Escape", "Ctrl+Return")
    assert statuses.situation(*running.at).status is Status.PLAY
    app.press("Return")
    assert statuses.situation(*running.at).status is Status.CLOSED


def test_a_penalty_is_a_name_and_a_reason_from_the_keyboard(app, opened):
    opened(4).play()
    PlayerRulingDialog(app.window, app.view.workspace).open()
    app.settle()
    for text in ("P02", "Phone rang"):
        app.type(text)
        app.press("Return")
    assert not app.open_dialog() and "Phone rang" in app.event.desk.last_change.label


def test_points_so_far_are_not_headed_like_the_score_of_a_match(app, opened):
    opened(8, "draw-your-partner")
    app.press(*["Ctrl+Return"] * 3)
    assert "Points Result" in app.previewed()[0] and "Score" not in app.previewed()[0]


def test_six_who_came_for_whist_play_monster_dyp_instead(app, opened):
    evening = opened(6, "whist", tables=1, goals=5)
    app.press("Ctrl+Return")
    assert "Stages changes the system" in app.banner
    StagesDialog(app.view.workspace).open()
    app.settle()
    app.click(app.dialog.system)
    app.dialog.systems.setCurrentText("MonsterDYP")
    app.press("Return", "Escape", "Ctrl+Return")
    settings = evening.snapshot.settings
    assert (app.view.workspace.rules.system.name, settings.tables, settings.goals) == ("monster-dyp", 1, 5)
    assert app.next_step == "Enter 1 result"
    with pytest.raises(Refusal, match="has been drawn"):
        stages.change_system(*evening.at, "last-one-standing")
    app.press("Ctrl+Z", "Ctrl+Z")
    assert app.view.workspace.rules.system.name == "whist"


def test_the_fair_average_stays_in_view_through_a_long_evening(app, opened):
    opened(4, "monster-dyp").play(16, "7-5")
    app.press("Ctrl+4")
    table = app.view.standings.table
    headings = [table.model().headerData(n, Qt.Orientation.Horizontal) for n in range(table.model().columnCount())]
    assert table.columnViewportPosition(headings.index("Buchholz")) < table.viewport().width()
