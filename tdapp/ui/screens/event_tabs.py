"""The tabs of an open event, among which a screen or a finding leads the director."""

from PySide6.QtWidgets import QTabWidget, QWidget

from tdapp.director.rounds.progress import progress
from tdapp.ui.event.workspace import Tab, Workspace
from tdapp.ui.kit.widgets import button
from tdapp.ui.pairings.tab import PairingsTab
from tdapp.ui.programs.tab import RefereeTab
from tdapp.ui.registration.tab import RegistrationTab
from tdapp.ui.rounds.tab import RoundsTab
from tdapp.ui.screens.screen import Screen
from tdapp.ui.standings.tab import StandingsTab


class EventTabs(QWidget):
    """`shell.event_view` lays them out, and chooses the screen."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        workspace.setParent(self)
        self.next_step = button("", self.take_next_step, tip="Ctrl+Enter", look="primary")
        # Before the tabs hear of a change, so that none reads a stage that it does not fit.
        workspace.changed.connect(self._fit_tabs)
        self.registration, self.rounds = RegistrationTab(workspace), RoundsTab(workspace)
        self.pairings, self.standings = PairingsTab(workspace), StandingsTab(workspace)
        self.referee = RefereeTab(workspace)
        self.all_tabs: list[Tab] = []
        """Those that the stage on show has."""
        self.tabs = QTabWidget()
        for tab in (self.rounds, self.pairings, self.standings, self.referee):
            tab.setParent(self)
            tab.hide()
        self.tabs.tabBarClicked.connect(lambda index: self.show_tab(self.all_tabs[index]))

    @property
    def kind(self) -> Screen:
        """The screen of the stage on show."""
        raise NotImplementedError

    def take_next_step(self) -> None:
        self.kind.take_step(progress(*self.workspace.at))

    def go_to_work(self) -> None:
        self.kind.go_to_work(progress(*self.workspace.at))

    def show_tab(self, tab: Tab) -> None:
        if tab in self.all_tabs:
            self.tabs.setCurrentWidget(tab)
            tab.setFocus()

    def add_player(self) -> None:
        self.show_tab(self.registration)
        self.registration.entry_row.setFocus()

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
