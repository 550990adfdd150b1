"""A chess Swiss through the window."""

from importlib import metadata

from PySide6.QtWidgets import QLabel

from tdapp.director.people import rating_lists
from tdapp.director.setup import event
from tdapp.ui.event.reading_dialogs import AboutDialog
from tests.chess import FIDE_LIST, entry_list
from tests.ui.driver import cells


def ask_for_bye(app, name, number, key):
    app.press("Ctrl+2")
    app.view.rounds.search.setFocus()
    app.type(name)
    grid = app.view.rounds.grid
    grid.setFocus()
    grid.setCurrentIndex(grid.model().index(0, 1 + number))
    app.press(key)
    shown = cells(grid, f"Round {number}")
    app.view.rounds.search.clear()
    return shown


def test_five_rounds_with_a_half_point_bye_a_forfeit_and_a_late_entry(app, opened, tmp_path, monkeypatch):
    (tmp_path / "fide.txt").write_text(FIDE_LIST, newline="")
    rating_lists.load_list(tmp_path / "fide.txt")
    running = opened(entry_list(11), "chess-swiss", initial_colour="white")
    assert ask_for_bye(app, "P11", 1, "H") == [("½ bye",)]

    app.press("Ctrl+Return")
    assert cells(app.view.pairings.table, "White", "Elo", "Black")[:2] == [
        ("P01, Pat", "2380", "P06, Pat"),
        ("P07, Pat", "2260", "P02, Pat"),
    ]
    app.press("Ctrl+Return")
    papers = " ".join(app.previewed())
    assert "Half-point bye: P11, Pat." in papers and "White wins Draw Black wins" in papers
    assert not [word for word in ("Komi", "Hcp", "Handicap", "Jigo", "Rank", "30k") if word in papers]
    app.press("Escape", "W", "B", "D", "W", "Shift+W")

    app.press("Ctrl+1", "Ctrl+Shift+A")
    app.qtbot.waitUntil(lambda: not app.view.registration.entry_row.suggestions.busy)
    app.type("quillo")
    app.press("Down", "Return", "Return")
    listed = cells(app.view.registration.table, "Family name", "No.", "Title", "Elo", "FIDE id", "Born")
    assert ("Quillon", "1", "IM", "2410", "1500003", "1985") in listed

    for _ in range(4):
        app.play_round()
    assert app.next_step == "Print the final standings"
    app.press("Ctrl+4")
    shown = cells(app.view.standings.table, "Name", "No.", "R1")
    rounds, places = {name[:3]: first for name, _, first in shown}, {name[:3]: number for name, number, _ in shown}
    assert (rounds["P11"], rounds["Qui"], rounds["P05"]) == ("–½", "–0", f"{places['P10']}w+")
    assert sum(running.values("PTS").values()) == 5 + 0.5 + 4 * 6

    monkeypatch.setattr("tdapp.ui.printing.export.ask_to_save", lambda *_: tmp_path / "open.trf")
    app.press("Ctrl+E")
    assert app.dialog.format.currentData() == "trf"
    app.click(app.dialog.ok)
    assert "001    1 m IM Quillon, Jose" in (tmp_path / "open.trf").read_text()


def test_an_unpairable_round_is_explained_and_opens_pairing_by_hand(app, opened):
    running = opened(entry_list(4), "chess-swiss")
    running.play(3)
    app.settle()
    app.press("Ctrl+Return")
    dialog = app.dialog
    assert "no pairing that keeps FIDE's absolute criteria" in dialog.blocked.cause
    assert dialog.ok.text() == "Pair anyway"
    app.click(dialog.follow)
    assert len(app.games()) == 2 and app.next_step == "Publish and print round 4"
    assert "criterion C1" in event.log(running.desk)[-1].text


def test_the_arbiter_can_give_a_second_bye_and_have_the_rest_drawn(app, opened):
    running = opened(entry_list(3), "chess-swiss")
    running.play(result="+-")
    running.play(result="--")
    app.settle()
    app.press("Ctrl+Return")
    dialog = app.dialog
    assert "everyone has had a bye or an unplayed win" in dialog.blocked.cause
    app.click(dialog.bye)
    assert "criterion C2" in app.dialog.text
    app.click(app.dialog.ok)
    app.click(dialog.rest)
    assert (len(running.view().byes), app.next_step) == (1, "Publish and print round 3")


def test_about_credits_the_pairing_engine(app, monkeypatch):
    monkeypatch.setattr(metadata, "version", lambda _: "1.0")
    dialog = AboutDialog(app.window)
    text = " ".join(each.text() for each in dialog.findChildren(QLabel))
    assert "gacrux" in text and 'href="https://github.com/OttoMilvang/TieBreakServer"' in text
