"""The Hall menu, worked from the desk's keyboard."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tdapp.director.hall import announcements, clock
from tdapp.director.rounds import drawing
from tdapp.ui.hall.options import Options
from tdapp.ui.kit import preferences
from tests.halls import NAMES, lines
from tests.ui.driver import cells


def comes(app, holds):
    """The display is fed by another process."""
    display = app.window.menus.hall.display
    app.qtbot.waitUntil(lambda: display.panel is not None and bool(holds(display.panel)), timeout=60_000)


def test_the_display_follows_a_round_while_the_desk_keeps_the_keyboard(app, opened):
    opened(NAMES)
    app.press("F11")
    display = app.window.menus.hall.display
    assert display.isVisible() and not display.isFullScreen()
    assert display.windowFlags() & Qt.WindowType.WindowDoesNotAcceptFocus
    comes(app, lambda panel: panel.title == "Players")
    app.publish()
    comes(app, lambda panel: panel.title == "Round 1 pairings")
    app.press("F9", "W")
    comes(app, lambda panel: ("White", "won") in lines(panel, "Colour", "Result"))
    app.press("F8")
    assert display.panel.title == "Round 1 pairings"
    app.press("F9", "F8")
    assert display.panel.title == "Standings after round 1"

    app.press("F7", "Alt+N")
    app.type("Lunch\tAt noon")
    app.press("Ctrl+Return", "Escape")
    comes(app, lambda panel: panel.notice and panel.notice.text == "At noon")

    app.choose(app.window.menus.hall.options)
    app.dialog.short_names.setChecked(True)
    app.press("Return")
    assert "Zeller" not in repr(display.hall)
    comes(app, lambda _: "Anna Z." in repr(display.hall))

    QTest.mouseDClick(display, Qt.MouseButton.LeftButton)
    app.qtbot.waitUntil(display.isFullScreen)
    assert not display.windowFlags() & Qt.WindowType.WindowDoesNotAcceptFocus
    feed = display._feed._process
    QTest.keyClick(display, Qt.Key.Key_Escape)
    assert app.window.menus.hall.display is None and not feed.is_alive()


def test_a_display_that_has_lost_the_event_says_so_and_goes_when_the_event_is_closed(app, opened):
    opened()
    app.press("F11")
    display = app.window.menus.hall.display
    display._feed._process.kill()
    app.qtbot.waitUntil(lambda: "out of date" in display.trouble)
    assert "Close it and open it again" in app.banner
    app.press("Ctrl+W")
    assert app.window.menus.hall.display is None and not app.window.menus.hall.shown.isChecked()


def test_announcements_are_drafted_shown_printed_and_archived(app, opened):
    running = opened()
    app.press("F7")
    dialog = app.dialog
    app.click(dialog.new)
    app.press("Return")
    assert "needs a subject" in app.dialog.banner.text
    app.type("Photo at six")
    app.dialog.shown.setChecked(False)
    app.press("Return")
    assert cells(dialog.table, "State", "Subject") == [("Draft", "Photo at six")]
    assert not dialog.print_button.isEnabled()
    app.click(dialog.moves[announcements.State.SHOWN])
    app.click(dialog.edit)
    app.press("End")
    app.type(" sharp")
    app.press("Return")
    app.click(dialog.print_button)
    assert "Photo at six sharp" in app.previewed()[0]
    app.press("Escape", "F7", "Alt+A")
    assert cells(app.dialog.table, "State") == [("Archived",)] and announcements.on_show(running.desk) == []


def test_the_clock_is_started_by_a_number_and_enter(app, opened):
    running = opened(4)
    drawing.draw_and_publish(*running.at)
    app.press("F6")
    app.type("45")
    app.press("Return")
    assert app.window.notice.text() == "Start the clock for 45 minutes"
    app.press("F6", "Return")
    dialog = app.dialog
    app.click(dialog.pause)
    left = clock.clock(*running.at).paused_with
    app.click(dialog.more)
    assert clock.clock(*running.at).paused_with == left + 300 and dialog.pause.text() == "&Resume"
    app.click(dialog.stop)
    assert dialog.face.text() == "Off"


def test_publishing_again_is_two_keys_and_another_file_is_not_replaced_unasked(app, opened, tmp_path):
    running, page, other = opened(NAMES), tmp_path / "Test Open.html", tmp_path / "index.html"
    app.press("F12")
    app.dialog.short_names.setChecked(True)
    app.press("Return")
    assert "Anna Z." in page.read_text(encoding="utf-8") and str(page) in app.window.notice.text()
    running.play()
    app.press("F12", "Return")
    assert "Round 1 results" in page.read_text(encoding="utf-8") and "Zeller" not in page.read_text(encoding="utf-8")

    other.write_text("The club's own page")
    app.press("F12")
    app.dialog.file.setText("~not-a-user/page.html")
    app.press("Return")
    assert "cannot be written" in app.dialog.banner.text
    app.dialog.file.setText("index.html")
    app.press("Return")
    assert "would be replaced" in app.dialog.banner.text and other.read_text() == "The club's own page"
    app.press("Return")
    assert other.read_text(encoding="utf-8").startswith("<!DOCTYPE")


def test_options_are_kept_and_damaged_ones_give_way(app, opened):
    opened()
    app.choose(app.window.menus.hall.options)
    dialog = app.dialog
    for box in dialog.topics.values():
        box.setChecked(False)
    app.press("Return")
    assert "at least one" in dialog.banner.text
    for box in list(dialog.topics.values())[1:]:
        box.setChecked(True)
    dialog.seconds.setValue(20)
    app.press("Return")
    assert Options.load() == Options(seconds=20, hidden=("announcements",))
    for text in ("[]", "{", '{"hidden": [], "seconds": 0}'):
        preferences.set_text("hall", text)
        assert Options.load() == Options()
