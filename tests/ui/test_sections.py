"""Several tournaments in the window."""

from PySide6.QtGui import QAction

from tdapp.director.places.group_ranking import GroupRule, group_rule
from tdapp.director.sections import sections
from tdapp.director.sections.splitting import Split, split
from tests.events import sign_up_sheet
from tests.ui.driver import cells


def test_a_list_is_split_and_all_sections_are_drawn_published_and_printed(app, opened):
    opened(f"{sign_up_sheet(8)}\nNew,Pat,,,")
    app.press("Ctrl+T", "Alt+S")
    assert not app.dialog.ok.isEnabled()
    app.type("r\t2496")
    assert cells(app.dialog.table, "Section", "Entries")[1:] == [("Under 2496", "4"), ("No rating", "1")]
    app.dialog.rest.setCurrentIndex(2)
    app.press("Return", "Alt+O", "Alt+A")
    app.type("Blitz")
    app.press("Return")
    assert cells(app.dialog.table, "Tournament", "Entries", "Tables") == [
        ("2496 and above", "4", "1-2"),
        ("Under 2496", "5", "3-5"),
        ("Blitz", "0", "any"),
    ]
    app.press("Escape", "Ctrl+Shift+D")
    assert "Blitz was left" in app.banner and list(app.games()) == [1, 2]
    app.press("Ctrl+Shift+U")
    pages = app.previewed()
    assert "2496 and above" in pages[0] and "Under 2496" in pages[-1]
    app.press("Escape", "Ctrl+Shift+P")
    assert "Blitz is left out" in app.dialog.banner.text
    app.press("Escape", "Ctrl+Z")
    assert [section.progress.published for section in sections.sections(app.event.desk)] == [0, 0, 0]


def test_players_are_moved_and_entered_and_the_tournament_on_show_is_removed(app, opened):
    split(opened(8).desk, 1, Split("rating", "2496"))
    app.press("Ctrl+T", "Alt+P")
    app.type("P04")
    app.press("Alt+M")
    app.type("P01")
    app.press("Alt+E")
    assert cells(app.dialog.table, "Name", "Also in") == [("P01, Pat", "Under 2496")]
    app.press("Return", "Escape", "Escape", "Alt+T")
    app.type("1-x")
    app.press("Return")
    assert "not a table" in app.dialog.banner.text
    app.press("Escape", "Alt+N")
    app.type("Open")
    app.press("Return", "Alt+R")
    assert cells(app.dialog.table, "Tournament", "Entries") == [("Under 2496", "6")]
    app.press("Ctrl+Z")
    assert cells(app.dialog.table, "Tournament", "Entries") == [("Open", "3"), ("Under 2496", "6")]
    app.dialog.table.select(app.dialog.table.rows[0])
    app.press("Alt+G")
    assert app.view.stages.currentText() == "Open"


def test_large_sections_are_drawn_while_the_window_stays_live(app, opened):
    split(opened(204).desk, 1, Split("rating", "2398"))
    app.press("Ctrl+Shift+D", wait=False)
    assert app.view.workspace.tasks.busy
    app.settle()
    assert [section.progress.drawn for section in sections.sections(app.event.desk)] == [1, 1]


def test_the_club_ranking_follows_its_rule_and_prints(app, opened):
    opened(14).play()
    app.choose(next(item for item in app.window.findChildren(QAction) if "country ranking" in item.text()))
    assert sum(int(score) for (score,) in cells(app.dialog.table, "Score")) == 7
    app.dialog.best.setValue(1)
    assert all(";" not in counted for (counted,) in cells(app.dialog.table, "Counted"))
    app.click(app.dialog.print_button)
    assert "Clubs after round 1" in app.previewed()[0]
    assert group_rule(*app.event.at) == GroupRule("club", 1)
