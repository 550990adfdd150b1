"""From the start screen to the first slips."""

import pytest
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QFileDialog, QPushButton

from tdapp.director.core.presets import presets
from tests.events import pdf_pages, sign_up_sheet


@pytest.mark.parametrize("preset", ["go-mcmahon", "chess-swiss"])
def test_from_launch_to_printed_slips_takes_at_most_ten_clicks(app, tmp_path, monkeypatch, preset):
    sheet, printed, clicks = tmp_path / "sign-up.csv", tmp_path / "printed.pdf", []
    sheet.write_text(sign_up_sheet(4))

    def click(button):
        clicks.append(button.text())
        app.click(button)

    def pick_file(*_):
        clicks.append("a double click on the file")
        return str(sheet), ""

    def confirm_printer(dialog):
        clicks.append("Print, in the system's dialog")
        dialog.printer().setOutputFileName(str(printed))
        return True

    monkeypatch.setattr(QFileDialog, "getOpenFileName", pick_file)
    monkeypatch.setattr(QPrintDialog, "exec", confirm_printer)
    click(app.window.start_screen.new_button)
    if not (choice := app.dialog.preset.kinds.buttons[preset]).isChecked():
        click(choice)
    click(app.dialog.ok)
    click(next(each for each in app.view.registration.findChildren(QPushButton) if each.text() == "&Import…"))
    click(app.dialog.ok)
    while not app.open_dialog() and len(clicks) <= 10:
        click(app.view.next_step)
    pages = app.previewed()
    click(app.dialog.ok)
    assert app.view.workspace.rules.system.name == presets()[preset].system
    assert "Table 2" in pages[-1] and "Signature" in pages[-1]
    assert len(pdf_pages(printed.read_bytes())) == len(pages)
    assert len(clicks) <= 10, clicks


def test_a_preset_is_found_by_typing_part_of_its_name(app):
    app.press("Ctrl+N")
    app.type("\twhist")
    assert app.dialog.preset.chosen().system == "whist"


def test_a_preset_offers_no_game_that_it_cannot_run_and_is_remembered(app):
    app.press("Ctrl+N")
    fields = app.dialog.preset

    def games(preset):
        fields.kinds.choose(preset)
        return {fields.game.itemData(n) for n in range(fields.game.count())}

    assert games("programs-rotation") == {"programs"} and fields.rounds.value() == 3
    assert games("ladder") == games("whist") == games("double-knockout") - {"programs"} >= {"go", "chess"}
    assert "programs" in games("double-knockout")
    app.press("Return", "Ctrl+N")
    assert app.dialog.preset.kinds.key == "double-knockout"
