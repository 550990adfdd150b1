"""The desk in the real window."""

from PySide6.QtGui import QAction

from tdapp.director.oversight import game_list
from tests.desk import status
from tests.events import sign_up_sheet
from tests.ui.driver import cells


def fill(app, field, text):
    field.setFocus()
    app.press("Ctrl+A")
    app.type(text)


def follow_link(app, words):
    number = next(n for n, finding in enumerate(app.dialog.findings) if words in finding.text)
    app.click(app.dialog.links[number])


def test_a_capped_event_by_invitation_goes_from_new_to_closed(app, opened):
    running = opened(rounds=1)
    assert status(running) == "new"
    app.press("Ctrl+Shift+E")
    app.click(app.dialog.rules)
    editors = app.dialog.editors
    editors["scope"].widget.setFocus()
    app.type("By")
    for key, text in (("minimum", "4"), ("maximum", "4"), ("fee", "10")):
        fill(app, editors[key].widget, text)
    app.press("Return", "Escape")

    for name in ("Alder", "Birch", "Cedar", "Dale", "Elm"):
        app.add_player(f"{name}\tPat\t3k")
    assert "is full, with 4 places" in app.banner
    assert (app.view.registration.head_count.text(), app.next_step) == ("0 of 0 here · 4 invited", "Settle 4 entries")

    app.press("Ctrl+Return")
    desk = app.dialog
    app.press("Down", "Down", "Down")
    app.click(desk.refuse)
    desk.table.selectAll()
    app.click(desk.accept_button)
    assert desk.places.text() == "3 registered · 3 of 4 places taken"
    app.press("Escape", "Ctrl+Return")

    # One short: the button shows why, and the link leads to the fix.
    assert not app.dialog.forward.isEnabled() and "needs 4 entrants" in app.dialog.findings[0].text
    follow_link(app, "Fees are still owed")
    for name in ("ald", "bir", "ced"):
        app.type(name)
        app.press("Return")
    assert app.dialog.totals.text() == "Due 30 · Paid 30 · Waived 0 · Owed 0"
    app.press("Escape")
    assert len(app.dialog.findings) == 1
    app.press("Escape")
    app.view.registration.entry_row.clear()
    app.add_player("Elm\tPat\t3k")
    app.press("Ctrl+Return")
    app.click(app.dialog.accept_button)
    app.press("Escape", "Ctrl+Return")
    assert (status(running), app.banner) == ("pairing", "Fees are still owed by Elm, Pat.")
    app.press("Ctrl+Return", "Escape", "W", "W")
    assert status(running) == "play"

    app.press("Ctrl+Return", "Escape")
    assert app.next_step == "Close the tournament"
    app.press("Ctrl+Return")
    assert [each.text[:25] for each in app.dialog.findings] == [
        "The first place is shared",
        "Fees are still owed by El",
    ]
    app.click(app.dialog.forward)
    assert app.dialog.about.text().startswith("Joint winners: ")
    assert [place for (place,) in cells(app.dialog.table, "Place")] == ["1", "1", "3", "3"]
    app.press("Escape", "Ctrl+3", "1", "B")
    assert "is closed" in app.banner and app.view.desk_line.state.text() == "Closed"
    app.press("Ctrl+Return")
    assert "Final results" in app.previewed()[0]
    app.press("Escape", "Ctrl+W")
    assert cells(app.window.start_screen.recent, "Event", "Status", "Players") == [("Test Open", "Closed", "4")]

    app.click(app.window.start_screen.copy_button)
    app.type("Next Open")
    app.press("Return")
    assert (app.view.title.text(), app.next_step) == ("Next Open", "Settle 4 entries")


def test_a_club_night_reaches_round_one_with_no_question_asked(app):
    app.press("Ctrl+N")
    app.type("Tuesday")
    app.press("Return")
    for line in sign_up_sheet(6).splitlines()[1:]:
        app.add_player("\t".join(line.split(",")[:3]))
        assert (app.open_dialog(), app.banner) == (None, "")
    assert app.next_step == "Draw round 1"
    app.press("Ctrl+Return")
    assert (app.open_dialog(), app.banner, app.next_step) == (None, "", "Publish and print round 1")
    app.press("Ctrl+Return")
    assert app.dialog.windowTitle() == "Print"
    app.press("Escape")
    assert (status(app.event), app.next_step, app.view.desk_line.isVisible()) == ("play", "Enter 3 results", False)


def test_a_second_director_rules_notes_searches_and_checks(app, opened):
    running = opened(4, rounds=2)
    app.play_round()
    app.press("Ctrl+Shift+K")
    for name in ("Kim", "R&B"):
        app.type(name)
        app.press("Return")
    app.dialog.table.select(app.dialog.table.rows[1])
    app.click(app.dialog.take)
    app.press("Escape")
    assert app.view.desk_line.keyboard.text() == "R&&B"

    app.press("Ctrl+3", "1", "Ctrl+R")
    fill(app, app.dialog.outcome, "0-1")
    app.press("Return")
    assert "needs its reason" in app.dialog.banner.text
    fill(app, app.dialog.reason, "Slip <b>misread")
    app.press("Return")
    first = game_list.games(running.desk)[0]
    assert (first.code, first.marks) == ("0-1", ("by ruling",))

    app.press("Ctrl+Shift+N")
    app.click(app.dialog.new)
    app.type("Protest")
    app.click(app.dialog.ok)
    assert cells(app.dialog.table, "State", "About") == [("Open", first.title)]
    app.press("Escape")
    assert app.view.desk_line.incidents.text() == "⚑ 1 incident"

    app.press("Ctrl+Shift+M")
    app.dialog.player.setCurrentIndex(1)
    assert len(app.dialog.table.rows) == 1
    app.press("Escape", "Ctrl+Shift+L")
    app.type("misread")
    assert [who for (who,) in cells(app.dialog.table, "Who")] == ["R&B"]
    app.click(app.dialog.print)
    assert "Slip <b>misread" in app.previewed()[0] and "Create the event" not in app.previewed()[0]
    app.press("Escape", "Escape", "Ctrl+Shift+R")
    app.click(app.dialog.take_back)
    assert game_list.games(running.desk)[0].code == "1-0"
    app.press("Escape", "Ctrl+Shift+T")
    app.click(app.dialog.park)
    app.dialog.read_only.click()
    app.press("Escape")
    assert (app.view.desk_line.state.text(), app.next_step) == ("Parked · Read-only", "Resume the tournament")
    app.choose(next(item for item in app.window.findChildren(QAction) if item.text() == "&Check event"))
    assert "No problems found" in app.dialog.view.toPlainText()
