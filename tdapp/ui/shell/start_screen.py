"""What the window shows when no event is open."""

from collections import Counter
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon, QShowEvent
from PySide6.QtWidgets import QWidget

from tdapp import paths
from tdapp.director.opening.event_preview import EventPreview, preview_event
from tdapp.engine.entries.lifecycle import Status
from tdapp.samples import SAMPLES
from tdapp.ui.kit import preferences
from tdapp.ui.kit.rowtable import RIGHT, Col, RowTable
from tdapp.ui.kit.theme import GAP, WIDE
from tdapp.ui.kit.widgets import STRETCH, ShortLabel, button, column, holder, label, lay_out, row
from tdapp.ui.shell.opener import Opener

_IN_VIEW = 9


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
        )
        self.samples = {
            key: button(sample.label, partial(opener.open_sample, key), tip=sample.about)
            for key, sample in SAMPLES.items()
        }
        samples = column(label(self.tr("Try a sample, with invented players"), scale=1.1), row(*self.samples.values()))
        for each in (self.new_button, *others):
            each.setMinimumHeight(42)
            each.setAutoDefault(True)
        self._opener = opener
        self.recent = RowTable[EventPreview](
            self.tr("Recent events"), lambda each: each.path, quiet=lambda each: each.status in (None, Status.DELETED)
        )
        self.recent.setSelectionMode(self.recent.SelectionMode.SingleSelection)
        self.recent.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 14)
        self.recent.setFixedHeight(290)
        self.recent.activated.connect(self._open)
        self.open_button = button(self.tr("Open &it"), self._open)
        self.copy_button = button(
            self.tr("New event &like it…"),
            self._copy,
            tip=self.tr("With its settings and, if you wish, its players"),
        )
        self._where = ShortLabel(quiet=True)
        self.recent.chosen.connect(self._show_choice)
        tools = row(self._where, STRETCH, self.open_button, self.copy_button)
        self._recent_part = holder(column(label(self.tr("Recent events"), scale=1.1), self.recent, tools))
        heading = row(icon, title, STRETCH)
        heading.setSpacing(WIDE)
        card = column(heading, row(self.new_button, *others), self._recent_part, samples)
        card.setSpacing(WIDE + GAP)
        middle = holder(card)
        middle.setFixedWidth(720)
        lay_out(self, column(STRETCH, row(STRETCH, middle, STRETCH), STRETCH))

    def showEvent(self, event: QShowEvent) -> None:
        # Each event's file has to be opened, so those below the fold wait until the screen is up.
        recent = preferences.recent_events()
        found = list(map(preview_event, recent[:_IN_VIEW]))
        self._show_recent(found)
        self.recent.select(found[0] if found else None)
        self._recent_part.setVisible(bool(found))
        self.new_button.setFocus()
        if recent[_IN_VIEW:]:
            QTimer.singleShot(200, self, lambda: self._show_recent([*found, *map(preview_event, recent[_IN_VIEW:])]))

    def _show_recent(self, found: list[EventPreview]) -> None:
        names = Counter(each.name for each in found)
        columns: list[Col[EventPreview]] = [
            Col(
                self.tr("Event"), lambda e: e.name + (f"  ·  {e.path.name}" if names[e.name] > 1 else ""), stretch=True
            ),
            Col(self.tr("Status"), lambda each: each.state, bold=lambda each: each.status is Status.PLAY),
            Col(self.tr("Players"), lambda each: each.players, RIGHT, sort=lambda each: each.players or 0),
            Col(self.tr("Last change"), lambda each: each.changed and f"{each.changed:%Y-%m-%d %H:%M}"),
        ]
        self.recent.show_rows(columns, found)

    def _show_choice(self) -> None:
        chosen = self.recent.current()
        self._where.setText(str(chosen.path) if chosen else "")
        for each in (self.open_button, self.copy_button):
            each.setEnabled(chosen is not None)

    def _open(self) -> None:
        if chosen := self.recent.current():
            self._opener.open_path(chosen.path)

    def _copy(self) -> None:
        if chosen := self.recent.current():
            self._opener.copy_event(chosen.path)
