"""Stages and arranging in the window."""

from tdapp.director.reading.stage import read_rules, read_stage
from tdapp.director.rounds import drawing
from tdapp.director.setup import stages
from tests.events import stored_rows
from tests.ui.driver import cells


def choose(app, name):
    table = app.dialog.table
    table.select(next(row for row in table.rows if row.name.startswith(name)))
    table.setFocus()


def pools(app):
    found = {}
    for pool, name in cells(app.dialog.table, "Pool", "Name"):
        found.setdefault(pool, []).append(int(name[1:3]))
    return found


def test_a_stage_is_added_forecast_renamed_and_removed(app, opened):
    running = opened(22, "pools-knockout")
    before = stored_rows(running.desk.path)
    app.press("Ctrl+G")
    assert cells(app.dialog.table, "Stage", "Entrants", "Rounds", "Games", "Tables") == [
        ("Pools", "22", "5", "50", "10"),
        ("Knock-out", "8", "3", "8", "4"),
    ]
    app.press("Alt+A")
    app.type("r\tPlay-off\t3")
    app.press("Return", "Alt+N")
    app.type("Last three")
    app.press("Return")
    assert cells(app.dialog.table, "Stage", "Takes", "Games")[2] == ("Last three", "Best 3", "3")
    assert app.dialog.total.text() == "In all: 11 rounds in 3 stages, 61 games, 10 tables."
    app.press("Alt+S")
    assert app.dialog.windowTitle() == "Settings of Last three"
    app.press("Escape", "Alt+R")
    assert len(app.dialog.table.rows) == 2
    app.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert stored_rows(running.desk.path) == before


def test_picks_and_later_starters_make_the_field_and_starting_again_asks_once(app, opened):
    running = opened(9, "pools-knockout")
    bracket = stages.chain(*running.at)[1]
    app.press("Ctrl+G", "Down", "Alt+H")
    app.type("P01")
    app.press("Down", "Space", "Return")
    assert cells(app.dialog.table, "Entrants") == [("8",), ("5",)]
    running.play_out()
    app.press("Alt+W")
    for name in ("P02", "P09"):
        choose(app, name)
        app.press("Space")
    assert app.dialog.head_count.text() == "5 of 8 go on."
    app.press("Return")
    assert "will be discarded" in app.dialog.banner.text
    app.press("Return")
    assert {e.id for e in read_stage(running.desk, bracket).snapshot.entrants} == {1, 3, 4, 5, 6, 9}
    choose(app, "Pools")
    app.press("Alt+T")
    assert "12 results" in app.dialog.text
    app.press("Return")
    assert cells(app.dialog.table, "Progress") == [("Not begun",)] * 2


def test_pools_are_sized_seeded_by_hand_and_changed_after_they_begin(app, opened):
    running = opened(8, "round-robin")
    drawing.draw(*running.at)
    app.press("Ctrl+Shift+G")
    app.click(
        next(offer for offer in app.dialog.layouts if offer.text() == "2 pools of 4: 3 rounds, 12 games, 4 tables")
    )
    assert pools(app) == {"A": [1, 4, 5, 8], "B": [2, 3, 6, 7]}
    choose(app, "P05")
    app.press("Ctrl+Up")
    app.click(app.dialog.up)
    app.press("Alt+S")
    app.type("P02")
    app.press("Return")
    assert pools(app) == {"A": [2, 1, 4, 8], "B": [5, 3, 6, 7]}
    assert set(running.tables()[1]) == {"P02", "P08"}
    drawing.publish(*running.at)
    choose(app, "P08")
    app.press("Alt+M", "B", "Return")
    assert "is taken back" in app.dialog.banner.text
    app.press("Return")
    assert pools(app) == {"A": [2, 1, 4], "B": [5, 3, 6, 7, 8]}
    app.click(app.dialog.layouts[0])
    assert "has begun" in app.dialog.text
    app.press("Escape")
    assert read_rules(*running.at).settings.pools == 2


def test_a_latecomer_gets_a_chosen_bye_and_an_entrant_is_replaced(app, opened):
    running = opened(5, "knockout")
    drawing.draw_and_publish(*running.at)
    running.add("Last name,First name\nLate,Lee")
    app.press("Ctrl+Shift+G")
    app.dialog.table.select(app.dialog.table.rows[7])
    app.press("Alt+B")
    app.type("Late")
    app.press("Return")
    assert cells(app.dialog.table, "Name", "Meets")[0] == ("P01, Pat", "Late, Lee")
    choose(app, "P02")
    app.press("Alt+R")
    app.type("P04")
    app.press("Return")
    assert "already plays" in app.dialog.banner.text
    app.press("Ctrl+A")
    app.type("Late")
    app.press("Return")
    assert cells(app.dialog.table, "Name", "Meets")[:2] == [("P01, Pat", "bye"), ("Late, Lee", "bye")]


def test_a_swiss_has_nothing_to_arrange(app, opened):
    opened(4)
    app.press("Ctrl+Shift+G", "Ctrl+Down")
    assert not app.dialog.table.rows and not app.dialog.up.isEnabled()


def test_a_new_event_shows_what_its_preset_takes_and_is_of_the_chosen_game(app):
    app.press("Return")
    fields = app.dialog.preset
    assert (fields.game.currentText(), fields.outlook.text()) == ("Go", "5 rounds, 40 games, 8 tables")
    app.type("Club\tPools\tG\t22")
    assert fields.outlook.text() == "8 rounds in 2 stages, 58 games, 10 tables"
    assert not fields.rounds.isVisible() and app.dialog.height() < 660
    app.press("Return")
    assert (app.view.workspace.rules.profile.name, app.view.stages.currentText()) == ("go", "Pools")


def test_hahn_points_are_folded_away_until_they_are_set(app, opened):
    def shown():
        pages = app.dialog.pages
        return [pages.tabText(n) for n in range(pages.count()) if pages.isTabVisible(n)]

    opened(4, "round-robin")
    app.press("Ctrl+,")
    assert shown() == ["Basics", "Matches", "Standings", "Advanced"]
    app.dialog.pages.setCurrentIndex(2)
    app.click(app.dialog.hahn)
    app.dialog.editors["hahn_maximum"].widget.setValue(100)
    app.click(app.dialog.ok)
    app.press("Ctrl+,")
    assert "Hahn points" in shown()
