"""What holds in every tab, menu and dialog."""

import re
from collections import defaultdict

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QMenu, QWidget

from tdapp.director.setup import stages
from tdapp.engine.stage.qualifying import Qualifying

OPENS_A_DIALOG = re.compile(r"(?!.*(Open or import|Import|copy|Export the|old one)).*…")


def shared(pairs):
    by_key = defaultdict(set)
    for key, text in pairs:
        by_key[key].add(text)
    return [sorted(texts) for texts in by_key.values() if len(texts) > 1]


def letters(texts):
    return shared((found[1].lower(), t) for t in texts if (found := re.search(r"&(.)", t.replace("&&", ""))))


def clashes(page, bar=()):
    """Alt and a letter, a letter within a menu, and a key, each of which should do one thing."""
    shown = [widget for widget in page.findChildren(QWidget) if widget.isVisible() and widget.window() is page]
    named = [w for w in shown if isinstance(w, QAbstractButton) or (isinstance(w, QLabel) and w.buddy())]
    found = letters(each.text() for each in (*named, *bar))
    lists = [w for w in shown if w.contextMenuPolicy() is Qt.ContextMenuPolicy.ActionsContextMenu]
    for menu in (*page.findChildren(QMenu), *lists):
        found += letters(item.text() for item in menu.actions() if item.isVisible())
    everywhere = [item for menu in bar for item in menu.menu().actions()]
    for widget in shown:
        items = (item for item in (*widget.actions(), *everywhere) if item.isVisible())
        found += shared((key.toString(), item.text()) for item in items for key in item.shortcuts())
    return found


def strays():
    """Python owns a widget that has no parent, and may collect it on any thread."""
    return {widget for widget in QApplication.topLevelWidgets() if widget.parent() is None}


@pytest.mark.parametrize("sample", ["chess", "doubles", "ladder", "programs"])
def test_no_keys_clash_and_no_widget_lacks_a_parent(app, sample):
    before, bar, faults = strays(), app.window.menuBar().actions(), []

    def look(page, bar=()):
        faults.extend(clashes(page, bar))
        faults.extend(f"{page.windowTitle()}: {widget}" for widget in strays() - before)
        before.update(strays())

    look(app.window, bar)
    app.window.opener.open_sample(sample)
    app.settle()
    while app.open_dialog():
        app.dialog.reject()
    for tab in app.view.all_tabs:
        app.view.show_tab(tab)
        look(app.window, bar)
    for menu in bar:
        for item in menu.menu().actions() if menu.text() != "&Print" else ():
            if item.isVisible() and OPENS_A_DIALOG.match(item.text()):
                item.trigger()
                if dialog := app.open_dialog():
                    look(dialog)
                    dialog.reject()
    assert not faults


def test_no_letter_clashes_beside_a_draft(app, opened):
    opened(4)
    app.press("Ctrl+Return")
    assert app.view.pairings.discard_button.isVisible()
    assert not clashes(app.window, app.window.menuBar().actions())


def test_the_next_step_shows_the_ampersand_in_a_name(app, opened):
    opened(2, "round-robin")
    stages.add_stage(*app.view.workspace.at, "knockout", Qualifying(), name="Cup & Plate")
    app.publish()
    app.press(app.view.workspace.rules.profile.buttons[0].key)
    assert app.next_step == "Go on to Cup && Plate"


def test_agreeing_to_one_objection_does_not_cover_another(app, opened):
    opened(6)
    app.publish()
    games = app.games()
    app.press("1", "T")
    for table in "23":
        app.press("Ctrl+A", table, "Return")
        assert app.dialog.banner.text and app.dialog.number.value() == int(table)
    app.press("Return")
    assert not app.open_dialog() and app.games()[3] == games[1]
