"""Among programs, the Referee tab takes every step from the draw to the results."""

from tdapp.director.reading.next_step import REFEREES_STEPS, Progress
from tdapp.ui.event.workspace import Tab
from tdapp.ui.programs.tab import RefereeTab
from tdapp.ui.screens.rounds import RoundsScreen


class ProgramsScreen(RoundsScreen):
    @property
    def games(self) -> RefereeTab:
        return self._view.referee

    def tabs(self) -> dict[Tab, str]:
        return super().tabs() | {self.games: self.tr("Referee")}

    def step_label(self, state: Progress) -> str:
        """Only the window knows that play is under way."""
        is_on = self._workspace.stage in self.games.control.stages
        return self.tr("Watch round {0}").format(state.round_number) if is_on else state.step_label

    def go_to_work(self, state: Progress) -> None:
        if state.step in REFEREES_STEPS:
            self._view.show_tab(self.games)
        else:
            super().go_to_work(state)

    def take_step(self, state: Progress) -> None:
        if state.step in REFEREES_STEPS:
            self._view.show_tab(self.games)
            self.games.take_step(state.round_number)
        else:
            super().take_step(state)
