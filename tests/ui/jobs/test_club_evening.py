"""An evening of rotating doubles on three tables, from the door to the final, through the window."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tdapp.director.oversight.check import check
from tdapp.director.rounds.queue import queue_view
from tdapp.director.setup import event
from tdapp.ui.setup.preset_fields import PresetFields
from tests.ui.driver import cells

REGULARS = ["Ace", "Bolt", "Cat", "Dizzy", "Echo", "Fox", "Gem", "Hawk", "Ivy"]
REGULARS += ["Jet", "Kiwi", "Lux", "Moe", "Nix", "Oz", "Pip", "Quin", "Rex"]


def on(app):
    """Who the cards show at each table."""
    cards = app.view.pairings.queue.cards
    return {table: [side.text().split(" / ") for side in card.sides] for table, card in cards.items() if card.match}


def score(app, table, text="7-4"):
    app.view.pairings.queue.go_to(table)
    app.type(text)
    app.press("Return")


def select_name(app, name):
    table = app.view.pairings.table
    model = table.model()
    everywhere = (model.index(r, c) for r in range(model.rowCount()) for c in range(model.columnCount()))
    spot = table.visualRect(next(index for index in everywhere if index.data() == name)).center()
    QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=spot)
    return spot


def test_a_club_evening_from_seven_o_clock_to_the_final(app, new_event):
    # 19:00. Last week's settings and players are reused, and the regulars are ticked off by their nicknames.
    last_week = new_event("Name\n" + "\n".join(REGULARS), "monster-dyp", tables=3, pre_draw="yes")
    last_week.desk.close()
    app.window.opener.copy_event(last_week.desk.path)
    app.settle()
    app.press("Return")
    # A copy draws its own lots.
    event.change_settings(*app.event.at, {"seed": "1"})
    assert app.next_step == "Check players in"
    for name in REGULARS:
        app.type(name)
        app.press("Return")
    # 19:20. Four matches and two byes, and no question on the way.
    app.press("Ctrl+Return")
    pairings, panel = app.view.pairings, app.view.pairings.queue
    assert not app.open_dialog() and list(on(app)) == [1, 2, 3]
    assert [table for (table,) in cells(pairings.table, "Table")] == ["1", "2", "3", "queue", "", ""]
    fourth = [[player.name for player in side.each] for side in pairings.view.matches[3].seats]
    assert "1. " + " / ".join(fourth[0]) in panel.next.toPlainText()
    # 19:28. Two more make a fifth match with the bye holders.
    byes = {bye.seat.name for bye in pairings.view.byes}
    app.add_player("Sly")
    app.add_player("Taz")
    app.press("Ctrl+3")
    assert {player.name for side in pairings.view.matches[4].seats for player in side.each} == {*byes, "Sly", "Taz"}
    # 19:31. A score and Enter call the next match. An impossible one calls nobody.
    score(app, 2, "8-4")
    assert "not a possible score" in app.banner and on(app)[2] != fourth
    score(app, 2, "7 4")
    assert on(app)[2] == fourth
    # 19:42. Table 1 plays on and on, and the others start round 2.
    slow = on(app)[1]
    for table in (3, 2, 3):
        score(app, table)
    assert [match.round for match in queue_view(*app.event.at).playing] == [1, 2, 2] and on(app)[1] == slow
    score(app, 1)
    # 20:15. Someone who is next goes for food.
    queued = queue_view(*app.event.at).waiting[0]
    hungry = queued.sides[0].split(" / ")[1]
    select_name(app, hungry)
    app.choose(pairings.changes.send_back)
    assert f"Away: {hungry}" in panel.next.toPlainText()
    app.click(app.window.banner.offer_button)
    app.press("Return")
    assert hungry not in {player.name for line in pairings.table.rows for player in line.players}
    assert "Away" not in panel.next.toPlainText()
    # 20:40. A score at the wrong table is undone, and one that is noticed later is corrected.
    before = on(app)
    score(app, 3, "0-7")
    app.press("Ctrl+Z")
    assert on(app) == before
    app.press("Alt+Left")
    pairings.table.select(pairings.table.rows[0])
    app.press("Return", "Ctrl+A")
    app.type("5-7")
    app.press("Return")
    assert cells(pairings.table, "Result")[0] == ("5 – 7",) and on(app) == before
    # 21:00. A latecomer wins three of three.
    while len(app.event.snapshot.rounds) < 5:
        score(app, min(panel.cards, key=lambda table: panel.cards[table].match.id if table in on(app) else 999))
    app.add_player("Uma")
    app.press("Ctrl+3")
    while app.event.values("matches")["Uma"] < 3:
        table = min(on(app), key=lambda table: panel.cards[table].match.id)
        score(app, table, "2-7" if "Uma" in on(app)[table][1] else "7-2")
    app.press("Ctrl+4")
    standings = app.view.standings
    shown = dict(cells(standings.table, "Name", "Fair average"))
    assert shown["Uma"].endswith("*") and float(shown["Uma"].rstrip("* ")) < 2
    standings.table.select(next(row for row in standings.table.rows if row.name == "Uma"))
    assert "short of the minimum" in standings.why.toPlainText()
    # 21:40. Numbers 4 and 9 are leaving, so fourteen of the best sixteen make seven teams.
    app.press("Ctrl+K")
    cut = app.dialog
    cut.teams.setValue(7)
    order = [row.name for row in cut.table.rows if row.is_here]
    for name in (order[3], order[8]):
        cut.table.select(next(row for row in cut.table.rows if row.name == name))
        app.press("Space")
    assert cut.outcome.text() == "7 teams, and 1 bye in the first round."
    app.click(cut.ok)
    assert "still to be played" in cut.banner.text
    app.click(cut.ok)
    staying = order[:3] + order[4:8] + order[9:16]
    assert [bye.seat.name for bye in pairings.view.byes] == [f"{staying[0]} / {staying[7]}"]
    assert [[staying[3], staying[10]], [staying[4], staying[11]]] in on(app).values()
    # 23:30. The final and the match for third place.
    for matches in (3, 2, 2):
        assert len(on(app)) == matches
        for table in list(on(app)):
            score(app, table)
        app.press("Ctrl+Return")
        if app.next_step.startswith("Start"):
            app.press("Ctrl+Return")
    page = app.previewed()[0]
    assert all(name in page for name in (*REGULARS, "Sly", "Taz", "Uma"))
    assert page.index(f"{staying[0]} / {staying[7]}") < page.index(order[3])
    assert check(app.event.desk) == []


def test_dragging_swaps_single_players_and_the_round_can_be_removed(app, opened):
    opened(8, "monster-dyp", shuffle="no")
    app.press("Ctrl+Return")
    table = app.view.pairings.table
    start, end = select_name(app, "P02, Pat"), select_name(app, "P08, Pat")
    QTest.mousePress(table.viewport(), Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(table.viewport(), end)
    QTest.mouseRelease(table.viewport(), Qt.MouseButton.LeftButton, pos=end)
    assert on(app)[1][0] == ["P01, Pat", "P08, Pat"] and on(app)[2][1] == ["P07, Pat", "P02, Pat"]
    app.choose(app.view.pairings.changes.remove_round)
    assert app.next_step == "Draw round 1" and not app.view.pairings.queue.isVisible()


def test_a_swiss_round_queues_once_the_tables_are_counted(app, opened):
    opened(8)
    app.publish()
    assert not app.view.pairings.queue.isVisible()
    app.choose(app.view.pairings.changes.tables)
    app.type("2")
    app.press("Return")
    app.view.pairings.table.setFocus()
    app.type("2")
    app.press("W")
    assert [table for (table,) in cells(app.view.pairings.table, "Table")] == ["1", "2", "2", "queue"]


def test_the_next_step_draws_partners_who_stay_together(app, opened):
    opened(8, "draw-your-partner")
    assert app.next_step == "Draw the partners"
    app.press("Ctrl+Return", "Ctrl+Return")
    assert [len(seat.players) for match in app.view.pairings.view.matches for seat in match.seats] == [2] * 4


def test_a_new_evening_is_asked_for_its_tables_and_plans_no_rounds(app):
    app.press("Ctrl+N")
    fields = app.dialog.findChild(PresetFields)
    fields.kinds.choose("monster-dyp")
    fields.tables.setValue(3)
    assert (fields.rounds.text(), fields.outlook.text()) == ("Not planned", "4 games in the first round, 3 tables")
    app.press("Return")
    assert (app.view.workspace.rules.settings.tables, app.view.workspace.rules.settings.rounds) == (3, 0)


def test_last_one_standing_shows_the_lives_before_each_round(app, opened):
    opened(4, "last-one-standing").play(1, "7-3")
    app.press("Ctrl+Return")
    assert cells(app.view.pairings.table, "Lives", "Lives ")[0][0] in ("3 + 2", "2 + 3")
    app.press("Alt+Left")
    assert cells(app.view.pairings.table, "Lives", "Lives ") == [("3 + 3", "3 + 3")]
