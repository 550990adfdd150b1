"""What the window shows when no event is open."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QShowEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from tdapp import paths
from tdapp.ui import preferences
from tdapp.ui.opener import Opener
from tdapp.ui.theme import WIDE
from tdapp.ui.widgets import STRETCH, button, column, holder, label, lay_out, row


class StartScreen(QWidget):
    def __init__(self, opener: Opener) -> None:
        super().__init__()
        icon = label()
        icon.setPixmap(QIcon(str(paths.RESOURCES / "icons" / "tdapp.svg")).pixmap(64, 64))
        title = column(
            label("tdapp", scale=2.2),
            label(self.tr("Register, draw, take results and print. All offline."), quiet=True),
        )
        title.setSpacing(0)
        self.new_button = button(self.tr("&New event…"), opener.new_event, look="primary")
        others = (
            button(
                self.tr("&Open or import…"),
                opener.choose_file,
                tip=self.tr("A tdapp event, another program's tournament, or a list of players"),
            ),
            button(
                self.tr("Try the &sample event"),
                opener.open_sample,
                tip=self.tr("A Go weekend of invented players, in round 3"),
            ),
            button(
                self.tr("Watch &programs play"),
                opener.open_program_sample,
                tip=self.tr("A sample tournament of built-in players, which tdapp referees"),
            ),
        )
        for each in (self.new_button, *others):
            each.setMinimumHeight(42)
            each.setAutoDefault(True)
        self.recent = QListWidget()
        self.recent.setAccessibleName(self.tr("Recent events"))
        self.recent.setSpacing(3)
        self.recent.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.recent.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.recent.setFixedHeight(250)
        self.recent.itemActivated.connect(lambda item: opener.open_path(Path(item.data(Qt.ItemDataRole.UserRole))))
        self._recent_part = holder(column(label(self.tr("Recent events"), scale=1.1), self.recent))
        heading = row(icon, title, STRETCH)
        heading.setSpacing(WIDE)
        card = column(heading, row(self.new_button, *others), self._recent_part)
        card.setSpacing(WIDE * 2)
        middle = holder(card)
        middle.setFixedWidth(640)
        lay_out(self, column(STRETCH, row(STRETCH, middle, STRETCH), STRETCH))

    def showEvent(self, event: QShowEvent) -> None:
        self.recent.clear()
        for path in preferences.recent_events():
            item = QListWidgetItem(f"{path.stem}   ·   {path.parent}", self.recent)
            item.setData(Qt.ItemDataRole.UserRole, str(path))
        self._recent_part.setVisible(self.recent.count() > 0)
        self.new_button.setFocus()
