"""Results that take more than one key."""

from tdapp.director import drawing, line_ups
from tdapp.engine.matchplay import code_of
from tdapp.ui.pairings.match_dialog import MatchDialog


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
