"""Works the window as a director would: keys go to whatever has the focus."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from tdapp.ui.kit.tasks import Tasks
from tests.events import Running, pdf_pages


class Driver:
    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window

    @property
    def view(self):
        return self.window.view

    @property
    def event(self):
        return Running(*self.view.workspace.at)

    @property
    def banner(self):
        return self.window.banner.text

    @property
    def next_step(self):
        return self.view.next_step.text().rstrip(" ›")

    def open_dialog(self):
        return next((dialog for dialog in self.window.findChildren(QDialog)[::-1] if dialog.isVisible()), None)

    @property
    def dialog(self):
        assert self.open_dialog(), f"No dialog is open. The banner says: {self.banner}"
        return self.open_dialog()

    def settle(self):
        """Wait for background work, and give the keyboard to the front window, as a desktop does."""
        QApplication.processEvents()
        self.qtbot.waitUntil(lambda: not any(tasks.busy for tasks in self.window.findChildren(Tasks)), timeout=60_000)
        front = self.open_dialog() or self.window
        if QApplication.activeWindow() is not front:
            front.activateWindow()
            self.qtbot.waitUntil(lambda: QApplication.activeWindow() is front)

    def open(self, path):
        self.window.opener.open_path(path)
        self.settle()

    def press(self, *keys, wait=True):
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(self._focus(), combination.key(), combination.keyboardModifiers())
            if key.startswith("Alt+"):
                # A button that is pressed by its letter stays down for a moment before it acts.
                self.qtbot.wait(150)
            if wait:
                self.settle()

    def type(self, text):
        """Tab moves on to the next field."""
        for character in text:
            if character == "\t":
                QTest.keyClick(self._focus(), Qt.Key.Key_Tab)
            elif character.isascii():
                QTest.keyClicks(self._focus(), character)
            else:
                QApplication.sendEvent(
                    self._focus(), QKeyEvent(QKeyEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, character)
                )
        self.settle()

    def click(self, button):
        assert button.isVisible() and button.isEnabled()
        QTest.mouseClick(button, Qt.MouseButton.LeftButton)
        self.settle()

    def choose(self, action):
        """As from a menu."""
        assert action.isEnabled() and action.isVisible()
        action.trigger()
        self.settle()

    def select_players(self, *names):
        """In the Registration tab, as with Ctrl held down."""
        self.press("Ctrl+1")
        table = self.view.registration.table
        table.clearSelection()
        for number, row in enumerate(table.rows):
            if row.fields["family_name"] in names:
                cell = table.visualRect(table.model().index(number, 1)).center()
                QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier, cell)
        table.setFocus()

    def edit_player(self, name, **texts):
        self.select_players(name)
        self.press("Return")
        for key, text in texts.items():
            self.dialog.fields[key].setFocus()
            self.press("Space" if text is True else "Ctrl+A")
            self.type("" if text is True else text)
        self.press("Return")

    def add_player(self, line):
        self.press("Ctrl+Shift+A")
        self.type(line)
        self.press("Return")

    def publish(self):
        """Draw the next round, publish it, and close its preview."""
        self.press("Ctrl+Return", "Ctrl+Return", "Escape")

    def play_round(self):
        self.publish()
        self.press(*"W" * len(self.games()))

    def games(self):
        """The family names at each table of the round on show."""
        self.press("Ctrl+3")
        shown = cells(self.view.pairings.table, "Table", *self.view.workspace.rules.profile.sides)
        return {int(table): {name.split(",")[0] for name in names} for table, *names in shown if table}

    def previewed(self):
        """The text of each page in the print preview."""
        return pdf_pages(self.dialog.pdf)

    def _focus(self):
        return QApplication.focusWidget() or self.open_dialog() or self.window


def cells(table, *headings):
    """What a table shows under these headings, row by row."""
    model = table.model()
    numbers = {model.headerData(n, Qt.Orientation.Horizontal): n for n in range(model.columnCount())}
    return [tuple(model.index(row, numbers[heading]).data() for heading in headings) for row in range(model.rowCount())]
