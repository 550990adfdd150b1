"""Results that take more than one key."""

from tdapp.director.core.presets import Preset
from tdapp.director.people import teams
from tdapp.director.reading.stage import read_rules
from tdapp.director.rounds import drawing, line_ups
from tdapp.director.sections import moving, sections
from tdapp.engine.stage.matchplay import code_of
from tdapp.ui.results.match_dialog import MatchDialog
from tests.director.setup.test_teams import SHEET
from tests.events import stored_rows


def open_match(app, number=1):
    match = app.event.snapshot.rounds[number - 1].matches[0]
    MatchDialog(app.view.workspace, match.id).open()
    app.settle()
    return match.id


def code(event, match_id):
    return code_of([board.result for board in line_ups.boards(*event.at, match_id)])


def test_sets_are_typed_on_one_line_and_a_bad_one_keeps_the_dialog(app, opened):
    event = opened(4, "round-robin")
    drawing.draw_and_publish(*event.at)
    match = open_match(app)
    app.type("11-9 8-11 11-x")
    app.press("Return")
    assert "is not a result" in app.dialog.banner.text
    app.press("Backspace", "4", "Return")
    assert (app.open_dialog(), code(event, match)) == (None, "11-9 8-11 11-4")


def test_a_win_with_its_margin(app, opened):
    event = opened(4)
    drawing.draw_and_publish(*event.at)
    match = open_match(app)
    app.type("B+6.5")
    app.press("Return")
    assert code(event, match) == "0-1/6.5"


def test_a_series_names_the_winner_by_colour_and_stops_when_decided(app, opened):
    event = opened(4)
    stage = sections.add_section(event.desk, Preset("Cup", "knockout", "go", settings={"match": "best-of-3"}), "Cup")
    moving.enter_also(event.desk, event.entries("P01", "P02"), read_rules(event.desk, stage).tournament_id)
    app.view.workspace.choose_stage(stage)
    drawing.draw_and_publish(*app.event.at)
    match = open_match(app)
    app.type("W B+2.5 1")
    app.press("Return")
    assert "decided after 2 games" in app.dialog.banner.text
    app.press("Backspace", "Return")
    assert code(app.event, match) == "1-0 1-0/2.5"


def test_a_line_up_and_some_boards_are_saved_as_one_step(app, opened):
    event = opened(SHEET)
    teams.form_from_column(*event.at)
    teams.set_boards(*event.at, 3)
    drawing.draw_and_publish(*event.at)
    before, match = stored_rows(event.desk.path), open_match(app)
    oak = event.snapshot.rounds[0].matches[0].entrants.index(event.entry("Oak"))
    app.type("1  =")
    app.dialog.seats[oak][0].setFocus()
    app.press("Down", "Return")
    assert [board.names(oak) for board in line_ups.boards(*event.at, match)] == ["O1", "O2", "O3"]
    assert code(event, match) == "1-0 ? ="
    app.press("Ctrl+Z")
    assert stored_rows(event.desk.path) == before
