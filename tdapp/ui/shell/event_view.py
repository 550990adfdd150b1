"""An open event: its heading, the next-step button and the tabs."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QTabWidget, QWidget

from tdapp.director.core.work import Change
from tdapp.director.papers.documents import DOCUMENTS
from tdapp.director.rounds.progress import progress
from tdapp.director.setup import event
from tdapp.ui.event.workspace import Tab, Workspace
from tdapp.ui.kit.theme import WIDE
from tdapp.ui.kit.widgets import STRETCH, ShortLabel, button, column, label, lay_out, literal, row
from tdapp.ui.oversight.heading import DeskLine
from tdapp.ui.pairings.tab import PairingsTab
from tdapp.ui.printing.preview import PreviewDialog
from tdapp.ui.programs.tab import RefereeTab
from tdapp.ui.registration.tab import RegistrationTab
from tdapp.ui.rounds.tab import RoundsTab
from tdapp.ui.screens.programs import ProgramsScreen
from tdapp.ui.screens.rounds import RoundsScreen
from tdapp.ui.screens.screen import Screen
from tdapp.ui.screens.seasons import SeasonScreen
from tdapp.ui.setup.settings import SettingsDialog
from tdapp.ui.stages.follow_on import KnockOutDialog
from tdapp.ui.standings.tab import StandingsTab


class EventView(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        workspace.setParent(self)
        self.title, self.status = ShortLabel(scale=1.4), label()
        self.stages = QComboBox()
        self.stages.setAccessibleName(self.tr("Tournament"))
        self.stages.setMaximumWidth(240)
        self.stages.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.stages.activated.connect(lambda: workspace.choose_stage(self.stages.currentData()))
        self.nag = button("", self.settle, look="link")
        self.next_step = button("", self.take_next_step, tip="Ctrl+Enter", look="primary")
        # Before the tabs hear of a change, so that none reads a stage that it does not fit.
        workspace.changed.connect(self._fit_tabs)
        self.registration, self.rounds = RegistrationTab(workspace), RoundsTab(workspace)
        self.pairings, self.standings = PairingsTab(workspace), StandingsTab(workspace)
        self.referee = RefereeTab(workspace)
        self.season, self._in_rounds, self._programs = SeasonScreen(self), RoundsScreen(self), ProgramsScreen(self)
        self.all_tabs: list[Tab] = []
        """Those that the stage on show has."""
        self.pairings.knock_out_wanted.connect(self.open_knock_out)
        self.tabs = QTabWidget()
        for tab in (self.rounds, self.pairings, self.standings, self.referee):
            tab.setParent(self)
            tab.hide()
        self.tabs.tabBarClicked.connect(lambda index: self.show_tab(self.all_tabs[index]))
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
        """That of the stage on show."""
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

    def show_tab(self, tab: Tab) -> None:
        if tab in self.all_tabs:
            self.tabs.setCurrentWidget(tab)
            tab.setFocus()

    def go_to_work(self) -> None:
        self.kind.go_to_work(progress(*self.workspace.at))

    def take_next_step(self) -> None:
        state = progress(*self.workspace.at)
        if not self.desk_line.take_step(state):
            self.kind.take_step(state)

    def add_player(self) -> None:
        self.show_tab(self.registration)
        self.registration.entry_row.setFocus()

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

    def settle(self) -> None:
        self.show_tab(self.pairings)
        first = progress(*self.workspace.at).provisional[0]
        self.pairings.go_to_match(first.round, first.match)

    def _fit_tabs(self) -> None:
        wanted = {self.registration: self.tr("Registration"), **self.kind.tabs()}
        if list(wanted) != self.all_tabs:
            shown, self.all_tabs = self.tabs.currentWidget(), list(wanted)
            # Otherwise each removal would bring the next tab to the front.
            self.tabs.setCurrentIndex(0)
            while self.tabs.count() > 1:
                self.tabs.removeTab(1)
            for tab in self.all_tabs[self.tabs.count() :]:
                self.tabs.addTab(tab, wanted[tab])
            self.tabs.setCurrentIndex(max(0, self.tabs.indexOf(shown)))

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
