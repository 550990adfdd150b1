"""A tournament of programs in the real window, against real servers."""

import json
import threading

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFileDialog

from tdapp.director.places.standings import standings
from tdapp.director.programs.fixtures import State
from tests.players import MATCHING, http, once, silent, tournament
from tests.ui.driver import cells


def open_tournament(app, *args, **kwargs):
    running = tournament(*args, **kwargs)
    running.desk.close()
    app.open(running.desk.path)
    return app.view.referee


def wait(app, condition):
    app.qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)


def test_four_programs_play_a_round_robin_with_the_window_live(app, opened, program, tmp_path, monkeypatch):
    """A and B say heads, which beats tails. C and D say tails, and D's first answer of a game is garbled."""
    released, ticks = threading.Event(), []

    def garbles_first(program, connection, move):
        connection.sendall(http("(say" if program.heard[-1].endswith("NIL )") else move))

    players = [program(once(released)), program(), program(pick=-1), program(garbles_first, pick=-1)]
    opened(preset="programs-round-robin", cycles=1, pace=0, scramble="no", play_clock=90)
    for name, player in zip("ABCD", players, strict=True):
        app.type(f"{name}\t{player.address}")
        app.press("Return")
    assert app.next_step == "Choose a game"
    app.press("Ctrl+5")
    tab = app.view.referee
    (rules := tmp_path / "matching.kif").write_text(MATCHING)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(rules), ""))
    app.click(tab.library)
    app.click(app.dialog.add)
    assert cells(app.dialog.table, "Game", "Programs") == [("matching", "2")]
    app.press("Escape")
    tab.game.setFocus()
    app.press("Down")
    app.click(tab.connections)
    assert app.dialog.summary.text() == "4 of 4 are ready."
    app.press("Escape")

    heartbeat = QTimer(tab, interval=10)
    heartbeat.timeout.connect(lambda: ticks.append(tab.control.referee.is_playing))
    heartbeat.start()
    assert app.next_step == "Play round 1"
    app.click(app.view.next_step)
    # A keeps its match waiting. Meanwhile the other ends, and the window answers keys.
    wait(app, lambda: [each.state for each in tab.table.rows] == [State.PLAYING, State.OVER])
    wait(app, lambda: [each.is_thinking for each in tab.viewer.picture.scene.contenders] == [True, False])
    assert tab.viewer.picture.scene.clock == 90 and app.next_step == "Watch round 1"
    app.press("Ctrl+4")
    app.view.standings.showing.setFocus()
    app.press("End")
    assert cells(app.view.standings.table, "Name", "Points")[0] == ("B", "2")
    app.press("Ctrl+5")
    app.click(tab.go_on)
    released.set()
    wait(app, lambda: app.next_step == "Print the final standings")
    heartbeat.stop()
    assert sum(ticks) > 10

    app.press("Ctrl+4")
    assert cells(app.view.standings.table, "Name", "Points", "Goals") == [
        ("A", "5", "250"),
        ("B", "5", "250"),
        ("C", "1", "50"),
        ("D", "1", "50"),
    ]

    assert "The referee had to move for D in 3 matches." in standings(*app.event.at).notes
    app.press("Ctrl+3")
    games = cells(app.view.pairings.table, "First", "Second", "Flags")
    assert [flags for *names, flags in games] == ["⚠ faults" * ("D" in names) for *names, _ in games]
    app.view.pairings.table.select(next(line for line in app.view.pairings.table.rows if line.faults))
    assert "The referee made 1 move for D." in app.view.pairings.why.toPlainText()

    app.press("Ctrl+5")
    marked = {names: result.endswith("⚠") for names, result in cells(tab.table, "Programs", "Result")}
    assert marked == {names: "D" in names for names in marked}
    tab.table.select(next(each for each in tab.table.rows if "D" in each.names))
    app.press("Left")
    scene = tab.viewer.picture.scene
    assert scene.caption == "matching · Step 1 of 2" and "(round 2)" in [fact.text for fact in scene.facts]
    assert {each.name: each.fault for each in scene.contenders}["D"] == "illegal reply"
    assert '"(say" is not a move' in tab.viewer.notes.toPlainText()
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "game.json"), ""))
    app.click(tab.viewer.export)
    assert "IL null" in json.loads((tmp_path / "game.json").read_text())["errors"][1]


def test_the_sample_plays_with_nothing_else_and_its_board_can_be_turned(app):
    app.window.opener.open_sample("programs")
    app.settle()
    tab = app.view.referee
    app.click(tab.play_round)
    wait(app, lambda: tab.viewer.run and tab.viewer.run.steps)
    [grid] = tab.viewer.picture.scene.grids
    assert (grid.rows, len(tab.table.rows)) == (tuple("654321"), 3)
    tab.viewer.board_menu.aboutToShow.emit()
    app.choose(tab.viewer.board_menu.actions()[-1])
    assert tab.viewer.picture.scene.grids[0].rows == tuple("123456")
    app.click(tab.cancel_round)
    wait(app, lambda: {each.state for each in tab.table.rows} == {State.CANCELLED})
    assert app.next_step == "Play round 1"


def test_an_endless_game_is_ruled_on(app, new_event):
    endless = MATCHING.replace("(true (round 3))", "(true never)")
    open_tournament(app, new_event, ["random"] * 2, game=endless, most_steps=4)
    app.click(app.view.next_step)
    wait(app, lambda: app.next_step == "Rule on 1 game")
    assert "had not ended after 4 steps" in app.view.referee.viewer.notes.toPlainText()
    app.click(app.view.next_step)
    app.type("80\t20")
    app.press("Return")
    assert cells(app.view.referee.table, "Result") == [("80 – 20",)] and app.next_step == "Play round 2"
    app.click(app.view.referee.play)
    assert "will be cleared" in app.dialog.text
    app.press("Return")
    wait(app, lambda: app.next_step == "Rule on 1 game" and app.view.referee.viewer.records.count() == 2)


def test_closing_the_event_aborts_its_games(app, new_event, program):
    player = program(silent)
    open_tournament(app, new_event, [player, "random"])
    app.click(app.view.next_step)
    wait(app, lambda: "PLAY" in player.commands)
    path = app.event.desk.path
    app.press("Ctrl+W")
    assert player.commands == ["START", "PLAY", "ABORT"]
    app.open(path)
    assert cells(app.view.referee.table, "Result") == [("⚠ Cancelled",)]


def test_other_tournaments_have_no_referee_tab(app, opened):
    opened(4)
    app.press("Ctrl+5")
    assert not app.view.tabs.isTabVisible(app.view.tabs.indexOf(app.view.referee))
    assert app.view.registration.isVisible()


def test_the_next_step_is_to_watch_between_the_games_of_a_match(app, opened):
    opened("Program,Address\nA,random\nB,random", "programs-knockout", pace=0)
    app.press("Ctrl+5")
    tab, labels = app.view.referee, set()
    tab.game.setFocus()
    app.press("End")
    tab.control.moved.connect(lambda: tab.control.referee.is_playing and labels.add(app.next_step))
    app.click(app.view.next_step)
    wait(app, lambda: labels and not tab.control.is_playing)
    assert labels == {"Watch round 1"} and len(tab.table.rows[0].runs) > 1
