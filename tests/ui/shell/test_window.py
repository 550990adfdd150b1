"""Opening, settings, and the habits of the whole window."""

import subprocess
import sys

import pytest
from PySide6.QtWidgets import QAbstractItemView, QComboBox, QLabel, QLineEdit

from tdapp.director.api.records import standing_records
from tdapp.director.opening.desks import open_desk
from tdapp.engine.game.settings import Section
from tests.events import TOURNAMENT
from tests.ui.driver import cells


def test_the_sample_opens_in_mid_round_and_is_a_fresh_copy_each_time(app):
    for _ in range(2):
        app.window.opener.open_sample()
        app.settle()
        assert (app.view.status.text(), app.next_step) == ("Round 3 of 5 · 15 of 22 results", "Enter 7 results")
        app.press("W")
        assert app.next_step == "Enter 6 results"


def test_the_start_screen_loads_no_database_code():
    script = (
        "import sys; from PySide6.QtWidgets import QApplication; import tdapp.cli.main, tdapp.ui.shell.app as ui\n"
        "app = QApplication([]); ui.MainWindow().show()\n"
        "print(*sys.modules.keys() & {'sqlalchemy', 'alembic', 'reportlab', 'numpy'})"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "\n"


def test_a_recent_event_opens_from_the_start_screen(app, opened):
    opened(3)
    app.press("Ctrl+W")
    app.window.start_screen.recent.setFocus()
    app.press("Home", "Return")
    assert app.view.registration.head_count.text() == "3 of 3 here"


def test_another_programs_file_opens_as_an_import_and_a_second_becomes_another_tournament(app, tmp_path):
    source = tmp_path / "old.xml"
    source.write_text(TOURNAMENT)
    app.open(source)
    assert (app.view.title.text(), app.next_step, source.read_text()) == ("Old Open", "Draw round 3", TOURNAMENT)
    app.press("Ctrl+Return")
    app.view.registration.importer.read(source)
    app.settle()
    assert (app.view.stages.isVisible(), app.view.stages.currentIndex(), app.next_step) == (True, 1, "Draw round 3")
    app.press("Ctrl+Z")
    assert (app.view.stages.isVisible(), app.next_step) == (False, "Publish and print round 3")


def test_a_file_that_cannot_be_opened_is_explained_and_the_open_event_stays(app, opened, new_event, tmp_path):
    opened(3)
    (tmp_path / "notes.tdapp").write_text("Buy milk")
    app.open(tmp_path / "notes.tdapp")
    assert "not a tdapp event" in app.banner
    app.open(new_event().desk.path)
    assert "open elsewhere" in app.banner
    app.add_player("Late")
    assert (app.view.registration.head_count.text(), app.banner) == ("4 of 4 here", "")


def test_a_read_only_event_offers_a_copy(app, new_event, tmp_path, monkeypatch):
    running = new_event(3)
    running.desk.close()
    running.desk.path.chmod(0o444)
    app.open(running.desk.path)
    assert "read-only" in app.banner
    monkeypatch.setattr("PySide6.QtWidgets.QFileDialog.getSaveFileName", lambda *_: (str(tmp_path / "copy.tdapp"), ""))
    app.click(app.window.banner.offer_button)
    assert (app.event.desk.path.name, len(app.event.snapshot.entrants)) == ("copy.tdapp", 3)


def test_closing_releases_the_file(app, opened):
    path = opened(2).desk.path
    app.window.close()
    open_desk(path).close()
    assert [each.name for each in path.parent.iterdir()] == [path.name]


def test_a_bad_entry_keeps_what_was_typed(app, opened):
    opened()
    app.add_player("Berg\tOla\t5x")
    assert '"5x" is not a rank' in app.banner
    assert app.view.registration.entry_row.texts()["family_name"] == "Berg"


def test_settings_are_plain_choices_with_the_weights_on_their_own_page(app, opened):
    running = opened(8, "go-mcmahon")
    app.press("Ctrl+,")
    editors = app.dialog.editors
    assert editors["bar"].widget.isVisible() and not editors["score_weight"].widget.isVisible()
    pages = [app.dialog.pages.tabText(n) for n in range(app.dialog.pages.count())]
    of_others = (Section.CHALLENGES, Section.MOVES, Section.SETS, Section.REFEREE)
    assert pages == [each.value for each in Section if each not in of_others]
    editors["bar"].widget.setCurrentText("25k")
    app.press("Return")
    assert "below the floor" in app.dialog.banner.text
    editors["bar"].widget.setCurrentText("1k")
    editors["placement"].widget.findChildren(QComboBox)[1].setCurrentIndex(0)
    app.dialog.details["venue"].setText("Hall")
    app.press("Return")
    assert (running.snapshot.settings.bar, running.snapshot.settings.placement) == (-1, ("MMS", "SOSOSM"))
    app.click(app.view.registration.follow_advice)
    assert running.snapshot.settings.bar == 2
    app.press("Ctrl+Z", "Ctrl+Z")
    assert app.view.workspace.rules.settings.bar == "auto"


def test_adding_a_round_withdrawing_one_and_finishing_early(app, opened):
    opened(8, rounds=2)
    app.play_round()
    app.publish()
    app.press("Ctrl+2")
    rounds = app.view.rounds
    app.click(rounds.add_button)
    assert cells(rounds.schedule, "State") == [("Finished",), ("In play",), ("Not drawn",)]
    app.click(rounds.withdraw_button)
    assert cells(rounds.schedule, "State") == [("Finished",), ("Draft",), ("Not drawn",)]
    app.click(rounds.finish_button)
    assert (cells(rounds.schedule, "State"), app.next_step) == ([("Finished",)], "Print the final standings")


def test_nothing_jumps(app, opened):
    opened(80)
    table = app.view.registration.table
    table.sort_by("Rating", descending=True)
    app.press("Down", *["PgDown"] * 2)
    chosen, scrolled = table.current().name, table.verticalScrollBar().value()
    app.press("Space")
    app.event.add("Name,Rating\nTop Seed,2900")
    assert (table.current().name, table.verticalScrollBar().value(), table.rows[-1].name) == (
        chosen,
        scrolled,
        "Seed, Top",
    )
    assert scrolled > 0


def test_users_text_stays_text(app, opened):
    name = '<b>=R&D "x"'
    opened(1)
    app.add_player(name)
    app.press("Ctrl+Return", "Ctrl+Return", "Escape", "Shift+B", "Ctrl+4", "Down")
    assert name in app.view.standings.why.toPlainText()
    app.select_players(name)
    app.press("Space")
    assert name in app.window.notice.text() and name.replace("&", "&&") in app.window.menus.undo.text()
    assert all(
        each.textFormat() == each.textFormat().PlainText
        for each in app.window.findChildren(QLabel)
        if name in each.text()
    )


@pytest.mark.parametrize("tab", "1234")
def test_each_tab_fits_a_small_laptop_and_names_its_controls(app, tab):
    app.window.opener.open_sample()
    app.settle()
    app.press(f"Ctrl+{tab}")
    needed = app.window.minimumSizeHint()
    assert needed.width() <= 1280 and needed.height() <= 650
    controls = [each for kind in (QLineEdit, QComboBox, QAbstractItemView) for each in app.view.findChildren(kind)]
    assert all(each.accessibleName() for each in controls if each.isVisible() and not each.inherits("QHeaderView"))


def test_a_fault_is_logged_and_the_window_goes_on(app, opened, monkeypatch, private_home):
    opened(3)
    with monkeypatch.context() as patch:
        patch.setattr("tdapp.director.transfer.importing.preview_source", lambda *_, **__: 1 / 0)
        (private_home / "list.csv").write_text("Name\nBerg")
        app.open(private_home / "list.csv")
    assert "fault of its own" in app.banner and "ZeroDivisionError" not in app.banner
    assert "ZeroDivisionError" in (private_home / "faults.log").read_text()
    (private_home / "faults.log").unlink()
    app.press("Ctrl+Return")
    assert len(app.games()) == 1


def test_a_chinese_name_has_no_comma_and_is_found_as_one_word(app, opened):
    running = opened("Last name,First name\n林,雨桐\nLin,Yutong\n林,Ann")
    assert [entrant.name for entrant in running.snapshot.entrants] == ["林 雨桐", "Lin, Yutong", "林, Ann"]
    assert "林, 雨桐" in [row.name for row in standing_records(*running.at, None, ())]
    app.press("Ctrl+1", "Ctrl+F")
    app.type("林雨桐")
    assert cells(app.view.registration.table, "Given name") == [("雨桐",)]
