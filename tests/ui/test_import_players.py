import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.lists import saved, xlsx
from tests.ui.driver import cells


def preview(app, path):
    app.view.registration.importer.read(path)
    app.settle()
    return app.dialog


def pick(app, box, text):
    assert box.isVisible()
    box.showPopup()
    box.view().setCurrentIndex(box.model().index(box.findText(text), 0))
    QTest.keyClick(box.view(), Qt.Key.Key_Return)
    app.settle()


def entered(app, *headings):
    return cells(app.view.registration.table, *headings)


@pytest.mark.parametrize("keys", ["Ctrl+F", "Ctrl+Shift+A"])
def test_rows_without_headings_are_pasted_from_a_text_field(app, opened, keys):
    opened()
    QApplication.clipboard().setText("Berg\tOla\t3 Dan\tOslo\r\n李\t明\t10 kyu\t北京\r\n")
    app.press(keys, "Ctrl+V")
    assert "guessed from their cells" in app.dialog.banner.text
    app.press("Return")
    assert entered(app, "Family name", "Given name", "Rank", "Club") == [
        ("Berg", "Ola", "3d", "Oslo"),
        ("李", "明", "10k", "北京"),
    ]


def test_one_cell_is_pasted_as_text(app, opened):
    opened()
    QApplication.clipboard().setText("Berg\n")
    app.press("Ctrl+Shift+A", "Ctrl+V", "Return")
    assert entered(app, "Family name") == [("Berg",)]


def test_the_director_corrects_columns_encoding_names_and_dates(app, opened, tmp_path):
    opened()
    text = "Dojo;Who;Belt;Since\nPécs;Kőrösi Béla;1k;03/04/2011\n"
    dialog = preview(app, saved(tmp_path / "list.csv", text, "cp1250"))
    pick(app, dialog.panel.columns[0], "Whole name")
    pick(app, dialog.panel.columns[1], "Whole name")
    assert "More than one column" in dialog.banner.text
    pick(app, dialog.panel.columns[0], "Club")
    assert "day or the month" in dialog.banner.text and not dialog.ok.isEnabled()
    pick(app, dialog.panel.date_order, "Month first")
    pick(app, dialog.panel.name_order, "Family name first")
    pick(app, dialog.panel.encoding, "Western European")
    assert cells(dialog.table, "Family name") == [("Kõrösi",)]
    pick(app, dialog.panel.encoding, "Central European")
    assert cells(dialog.table, "Line", "Born") == [("2", "2011-03-04")]
    app.click(dialog.ok)
    assert entered(app, "Family name", "Given name", "Rank", "Club") == [("Kőrösi", "Béla", "1k", "Pécs")]


def test_another_sheet_and_heading_line_can_be_chosen(app, opened, tmp_path):
    opened()
    dialog = preview(app, xlsx(tmp_path / "list.xlsx", Open=[["Name"], ["Berg"]], Youth=[["Year four"], ["Cho"]]))
    pick(app, dialog.panel.sheet, "Youth")
    assert cells(dialog.table, "Family name") == [("four",), ("Cho",)]
    dialog.panel.heading_line.setFocus()
    app.press("Up")
    app.click(dialog.ok)
    assert entered(app, "Family name") == [("Cho",)]


def test_a_bad_line_holds_the_import_until_the_file_is_mended(app, opened, tmp_path):
    opened("Name,Rank\nBerg,1k\nCho,2k")
    text = "Name,Rank\nBerg,1d\nCho,2k\nDahl,3k\nEk,4x"
    dialog = preview(app, saved(tmp_path / "list.csv", text))
    assert cells(dialog.table, "Line", "Action") == [("2", "Update"), ("3", "Skip"), ("4", "Add"), ("5", "✖ Bad")]
    assert dialog.summary.text() == "1 to add · 1 to update · 1 to skip · 1 bad"
    assert 'Line 5: "4x" is not a rank' in dialog.banner.text
    app.press("Return")
    assert entered(app, "Rank") == [("1k",), ("2k",)]
    saved(tmp_path / "list.csv", text.replace("4x", "4k"))
    app.click(dialog.read_again)
    app.click(dialog.ok)
    assert entered(app, "Rank") == [("1d",), ("2k",), ("3k",), ("4k",)]


def test_an_earlier_event_gives_its_players_who_are_not_here_yet(app, opened, new_event):
    old = new_event(3)
    new = opened()
    preview(app, old.desk.path)
    app.press("Return")
    assert app.event.desk.path == new.desk.path
    assert app.view.registration.head_count.text() == "0 of 3 here"


def test_a_table_with_unknown_headings_starts_an_event_and_a_letter_does_not(app, tmp_path):
    app.open(saved(tmp_path / "letter.txt", "Dear Ola\nSee you on Friday"))
    assert "letter.txt" in app.banner and app.open_dialog() is None
    app.open(saved(tmp_path / "list.csv", "Who,Belt\nOla Berg,1k"))
    app.type("Spring Open")
    app.press("Return", "Return")
    assert entered(app, "Family name", "Rank") == [("Berg", "1k")]
