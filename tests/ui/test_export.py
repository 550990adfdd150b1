from PySide6.QtWidgets import QFileDialog

from tdapp.director.transfer import exporting
from tests.tournament_files import REGISTER, ROUND_1, TABLE, written


def open_dialog(app, format_name):
    app.press("Ctrl+E")
    app.dialog.format.setCurrentIndex(app.dialog.format.findData(format_name))
    return app.dialog


def test_the_dialog_lists_what_is_missing_and_remembers_the_clock(app, tmp_path, monkeypatch):
    app.open(written(tmp_path, {"cup.h9": TABLE}))
    answers = iter(["", str(tmp_path / "out.h0")])
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (next(answers), ""))
    dialog = open_dialog(app, "egf")
    shown = dialog.remarks.toPlainText()
    assert "No EGF PIN: Odell, Tom and Reed, Ann." in shown and "A forfeit is written as" in shown
    dialog.fields["clock"].setFocus()
    app.type("45+")
    app.press("Return")
    assert "is not a clock" in dialog.banner.text
    app.type("15")
    app.press("Return")
    assert app.open_dialog() is dialog, "No file was chosen."
    app.press("Return")
    assert app.open_dialog() is None and "out.h0" in app.window.notice.text()
    assert "; TM[75]" in (tmp_path / "out.h0").read_text()
    assert exporting.conditions(*app.event.at).clock == "45+15"


def test_an_obstacle_turns_the_button_off(app, opened):
    opened(4)
    dialog = open_dialog(app, "aga")
    assert "nothing to report" in dialog.remarks.toPlainText() and not dialog.ok.isEnabled()
    dialog.format.setCurrentIndex(dialog.format.findData("opengotha"))
    assert dialog.ok.isEnabled()


def test_a_register_opens_and_is_replaced_only_when_the_director_says_so(app, tmp_path, monkeypatch):
    app.open(written(tmp_path, {"register.tde": REGISTER, "1.tde": ROUND_1}))
    app.event.finish_round("0-1")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    dialog = open_dialog(app, "tde")
    app.click(dialog.ok)
    assert (dialog.ok.text(), (tmp_path / "1.tde").read_text()) == ("Replace them", ROUND_1)
    app.click(dialog.ok)
    assert (tmp_path / "1.tde").read_text() == ROUND_1.replace("?", "b")


def test_a_name_with_another_of_the_format_s_endings_stays_as_typed(app, opened, tmp_path, monkeypatch):
    opened(4)
    app.event.play()
    dialog = open_dialog(app, "egf")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "elbe.h3"), ""))
    app.click(dialog.ok)
    assert [path.name for path in tmp_path.glob("elbe*")] == ["elbe.h3"]
