"""An open event: its heading, the next-step button and the tabs."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QWidget

from tdapp.director.core.work import Change
from tdapp.director.papers.documents import DOCUMENTS
from tdapp.director.rounds.progress import progress
from tdapp.director.setup import event
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.theme import WIDE
from tdapp.ui.kit.widgets import STRETCH, ShortLabel, button, column, label, lay_out, literal, row
from tdapp.ui.oversight.heading import DeskLine
from tdapp.ui.printing.preview import PreviewDialog
from tdapp.ui.screens.event_tabs import EventTabs
from tdapp.ui.screens.programs import ProgramsScreen
from tdapp.ui.screens.rounds import RoundsScreen
from tdapp.ui.screens.screen import Screen
from tdapp.ui.screens.seasons import SeasonScreen
from tdapp.ui.setup.settings import SettingsDialog
from tdapp.ui.stages.follow_on import KnockOutDialog


class EventView(EventTabs):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.title, self.status = ShortLabel(scale=1.4), label()
        self.stages = QComboBox()
        self.stages.setAccessibleName(self.tr("Tournament"))
        self.stages.setMaximumWidth(240)
        self.stages.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.stages.activated.connect(lambda: workspace.choose_stage(self.stages.currentData()))
        self.nag = button("", self.settle, look="link")
        self.season, self._in_rounds, self._programs = SeasonScreen(self), RoundsScreen(self), ProgramsScreen(self)
        self.pairings.knock_out_wanted.connect(self.open_knock_out)
        settings = button(self.tr("Settings…"), self.open_settings)
        self.desk_line = DeskLine(self)
        heading = row(self.title, self.stages, self.status, self.nag, self.desk_line, STRETCH, settings, self.next_step)
        heading.setSpacing(WIDE)
        lay_out(self, column(heading, self.tabs), 0)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._watch_field)
        workspace.changed.connect(self._refresh)
        self.referee.control.stages_changed.connect(lambda: self._refresh(Change("")))
        self._fit_tabs()
        self._refresh(Change(""))

    @property
    def kind(self) -> Screen:
        rules = self.workspace.rules
        if not rules.system.in_rounds:
            return self.season
        return self._programs if rules.profile.refereed else self._in_rounds

    def _watch_field(self, _: QWidget | None, focused: QWidget | None) -> None:
        if isinstance(focused, QLineEdit) and self.isAncestorOf(focused):
            focused.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A text field keeps Undo for itself only while something is being typed in it."""
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(watched, QLineEdit):
            return False
        keys = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
        typing = watched.isModified() and bool(watched.text())
        return isinstance(event, QKeyEvent) and any(map(event.matches, keys)) and not typing

    def take_next_step(self) -> None:
        if not self.desk_line.take_step(progress(*self.workspace.at)):
            super().take_next_step()

    def start_search(self) -> None:
        search = self.all_tabs[self.tabs.currentIndex()].search
        search.setFocus()
        search.selectAll()

    def open_knock_out(self) -> None:
        def ask() -> None:
            dialog = KnockOutDialog(self.workspace)
            dialog.accepted.connect(self.go_to_work)
            dialog.open()

        self.workspace.attempt(ask)

    def open_settings(self) -> None:
        SettingsDialog(self.workspace).open()

    def print_tab(self) -> None:
        if self.standings.isVisible():
            self.preview(self.standings.document)
        else:
            self.preview(self.kind.document() or "players")

    def preview(self, name: str) -> None:
        """Of the round on show, where the tab shows one."""
        number = None
        if self.pairings.isVisible() and DOCUMENTS[name].of_round:
            number = self.pairings.view.number
        elif self.standings.isVisible() and not DOCUMENTS[name].of_round:
            number = self.standings.after.currentData()
        band = self.standings.band.currentData() if self.standings.isVisible() else None
        PreviewDialog(self.workspace, [name], number, band).open()

    def _refresh(self, change: Change) -> None:
        desk, stage = self.workspace.at
        state = progress(desk, stage)
        self.status.setText(state.status)
        if not change.only_results_of:
            self.desk_line.refresh()
        self.next_step.setText(literal(f"{self.desk_line.label(state) or self.kind.step_label(state)}  ›"))
        self.nag.setText(self.tr("⚠ Provisional: {0}").format(len(state.provisional)))
        self.nag.setVisible(bool(state.provisional))
        if change.only_results_of:
            return
        self.title.setText(event.details(desk).name)
        self.stages.clear()
        for ref in event.stages(desk):
            self.stages.addItem(ref.name, ref.id)
        self.stages.setCurrentIndex(self.stages.findData(stage))
        self.stages.setVisible(self.stages.count() > 1)
