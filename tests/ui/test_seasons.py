"""Three club nights of a ladder and two seasons of a league, through the window."""

from PySide6.QtWidgets import QApplication

from tdapp.director.core.presets import preset_named
from tdapp.director.sections import sections
from tdapp.engine.systems.seasons.league.pyramid import Zone
from tests.ui.driver import cells


def open_again(app, path):
    app.window.close_event()
    app.open(path)
    app.settle()
    return app.view.season


def begin(app, club):
    club.desk.close()
    return open_again(app, club.desk.path)


def column(table, heading):
    return [cell for (cell,) in cells(table, heading)]


def find(app, name):
    app.press("Ctrl+2", "Ctrl+F")
    app.type(name)


def check_in(app, names):
    for name in names:
        app.type(name)
        app.press("Return")


def test_three_club_nights_of_a_ladder(app, new_club, calendar):
    club = new_club("ABCDEFGH", range=3, absence_days=14, rematch_wait=7)
    path, season = club.desk.path, begin(app, club)

    def order():
        app.press("Ctrl+2")
        return "".join(column(season.ladder.table, "Name"))

    # The first night: one challenge from the keyboard, one against the rules, and the rest paired.
    assert [app.view.tabs.tabText(n) for n in range(4)] == ["Registration", "Ladder", "Games", "Records"]
    find(app, "E")
    assert cells(season.ladder.targets, "Name", "May they?")[2:5] == [
        ("B", "✓ yes, and is here"),
        ("A", "✖ is out of range"),
        ("F", "✖ is below"),
    ]
    app.press("Return", "Down", "Down", "Return")
    assert column(season.ladder.table, "Open games")[1:5] == ["▼ E", "", "", "▲ B"]
    find(app, "H")
    app.press("Return", *["Down"] * 6, "Return")
    assert "Out of range: H is 8th" in app.dialog.text
    app.press("Return")
    assert app.next_step == "Pair tonight"
    app.press("Ctrl+Return")
    assert cells(app.dialog.games, "Challenger", "Defender") == [("H", "A"), ("E", "B"), ("D", "C"), ("G", "F")]
    app.press("Return")
    assert app.next_step == "Enter 4 results"
    app.click(season.games.slips)
    assert "CHALLENGER H 8th on the ladder" in " ".join(app.previewed())
    app.press("Escape", "S", "F", "4", "S")
    assert column(season.games.table, "Result") == ["0 – 1", "1 – 0", "·", "0 – 1"]
    assert order() == "AEBCDFGH"

    # The second: D and C have not played, and C is removed. A newcomer joins.
    calendar.wait(7)
    season = open_again(app, path)
    assert "The rematch wait is over for 3 games of 7 Jan 2031" in column(app.dialog.items, "Because")[0]
    app.press("Return")
    assert app.next_step == "Start a club night"
    app.press("Ctrl+Return")
    check_in(app, "ABDEG")
    app.add_player("X")
    find(app, "C")
    app.press("Down", "Delete", "Down", "Return")
    assert (order(), app.banner) == ("AEBDFGHX", "Tell C and D.")
    app.click(season.ladder.tell)
    app.click(app.dialog.copy)
    assert "D: C has left the ladder. Your game is detached" in QApplication.clipboard().text()
    app.dialog.items.setFocus()
    app.press("Space", "Down", "Space", "Return")
    assert not season.ladder.tell.isVisible()
    app.press("Ctrl+Return")
    assert cells(app.dialog.games, "Challenger", "Defender") == [("E", "A"), ("D", "B"), ("X", "G")]
    app.press("Return", "F", "S", "F")
    assert column(season.games.table, "Remark") == ["E 2 → 1; A 1 → 2", "", "X 8 → 6; G 6 → 7", "detached"]
    assert order() == "EABDFXGH"

    # The third: F and H have been away too long, and only H goes. A result of the first night was wrong.
    calendar.wait(7)
    season = open_again(app, path)
    assert column(app.dialog.items, "Action") == ["Take them off the ladder"] * 2 + ["Note it"]
    app.press("Down", "Space", "Return")
    assert (order(), season.ladder.due.text()) == ("EABDFXG", "⚠ Due: 1")
    find(app, "F")
    app.choose(season.ladder.excuse)
    app.press("Return")
    assert not season.ladder.due.isVisible()
    app.choose(season.ladder.rejoin)
    app.type("C")
    app.press("Return", "Ctrl+3")
    season.games.showing.setFocus()
    app.press("Down", "Ctrl+F")
    app.type("G F")
    app.press("Return", "F")
    assert "The ladder has been replayed" in app.banner
    assert order() == "EABDXGFC"
    app.press("Ctrl+4")
    assert cells(season.records.table, "Name", "Start", "Best", "±", "Streak")[0] == ("E", "5", "1", "+4", "2")
    assert season.records.chart.lines[club_entry(season, "E")] == [5, 2, 1, 1]
    app.click(season.records.crown)
    assert cells(season.records.reigns, "King", "Days", "Crowned") == [
        ("E", "7", "21 Jan 2031, at 1700"),
        ("A", "7", ""),
    ]
    app.press("Ctrl+2", "Ctrl+P")
    assert "Ladder on 21 Jan 2031" in app.previewed()[0]


def club_entry(season, name):
    return next(rung.entry for rung in season.records.table.rows if rung.name == name)


def test_two_seasons_of_a_league(app, new_club, calendar):
    club = new_club("ABCDEF", "league", pool_size=3, feeders=1, promoted=1, deadline="2031-01-31")
    path, season = club.desk.path, begin(app, club)

    def tables():
        app.press("Ctrl+2")
        return [" ".join(filter(None, row)) for row in cells(season.league.table, "Pool", "Name", "Moves")]

    assert app.next_step == "Start the season"
    app.press("Ctrl+Return", "Ctrl+Return")
    assert cells(app.dialog.games, "First", "Second") == [("B", "C"), ("E", "F")]
    app.press("Return", "S", "S")
    # A game that was played at home, entered on the grid with its score.
    app.press("Ctrl+4", "Ctrl+F")
    app.type("A")
    app.press("Return", "Return")
    app.type("3-7")
    app.press("Return")
    find(app, "A")
    assert "Owes 1 game, against: C" in " ".join(season.league.why.toPlainText().split())

    calendar.wait(30)
    season = open_again(app, path)
    app.dialog.how.setCurrentIndex(1)
    assert cells(app.dialog.games, "First", "Becomes", "Second") == [
        ("C", "0 – 0 F", "A"),
        ("D", "0 – 1 F", "E"),
        ("F", "1 – 0 F", "D"),
    ]
    app.press("Return")
    assert app.next_step == "Settle 3 unplayed games"
    app.press("Ctrl+Return")
    app.dialog.how.setCurrentIndex(1)
    app.click(app.dialog.ok)
    assert tables() == ["A1 C", "A1 B", "A1 A ▼ down", "B1 F ▲ up", "B1 E", "B1 D"]
    app.add_player("X")
    app.press("Ctrl+Return")
    app.dialog.players.select(next(each for each in app.dialog.players.rows if each.name == "B"))
    app.dialog.players.setFocus()
    app.press("Space")
    assert cells(app.dialog.players, "Pool", "Name", "Why")[1:3] == [
        ("A1", "F", "promoted"),
        ("A1", "E", "moves up to fill a gap"),
    ]
    app.press("Return")

    assert app.view.stages.currentText() == "Season 2"
    assert column(season.league.table, "Before") == [
        "1st in A1",
        "1st in B1",
        "2nd in B1",
        "3rd in A1",
        "3rd in B1",
        "new",
    ]
    assert app.next_step == "Start a club night"
    app.press("Ctrl+Return")
    check_in(app, "ACDEF")
    for _ in range(3):
        assert app.next_step == "Pair tonight"
        app.press("Ctrl+Return", "Return", "F", "F")
    find(app, "X")
    app.choose(season.league.decisions[Zone.UP])
    assert "From tier B, 2 go up, and from tier A, 1 go down" in season.league.why.toPlainText()
    assert (app.next_step, tables()[-1]) == ("Start next season", "B1 X ▲ up (director)")
    app.press("Ctrl+P")
    assert "League tables at the end of the season" in app.previewed()[0]
    app.press("Escape")
    app.view.workspace.choose_stage(app.view.stages.itemData(0))
    assert (tables()[1], app.next_step) == ("A1 B", "Go on to Season 2")


def test_the_tabs_follow_the_section_on_show(app, new_club):
    club = new_club("ABCD")
    stages = [sections.add_section(club.desk, preset_named(name), name) for name in ("go-swiss", "league")]
    begin(app, club)
    for stage, third in ((stages[0], "Pairings"), (stages[1], "Games"), (club.at[1], "Games"), (stages[0], "Pairings")):
        app.view.workspace.choose_stage(stage)
        app.press("Ctrl+4", "Ctrl+2", "Ctrl+3")
        assert app.view.tabs.tabText(app.view.tabs.currentIndex()) == third
