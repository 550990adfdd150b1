"""Which tabs a stage that is played in rounds has, and where its next step leads."""

from PySide6.QtCore import QObject

from tdapp.director.people import partner_draw
from tdapp.director.reading.next_step import Progress, Step
from tdapp.director.setup import stages
from tdapp.ui.event.workspace import Tab
from tdapp.ui.printing.preview import PreviewDialog
from tdapp.ui.screens.event_tabs import EventTabs


class RoundsScreen(QObject):
    def __init__(self, view: EventTabs) -> None:
        super().__init__(view)
        self._view, self._workspace = view, view.workspace

    @property
    def games(self) -> Tab:
        """Where a round is played."""
        return self._view.pairings

    def tabs(self) -> dict[Tab, str]:
        view = self._view
        return {
            view.rounds: self.tr("Rounds"),
            view.pairings: self.tr("Pairings"),
            view.standings: self.tr("Standings"),
        }

    def document(self) -> str:
        return "pairings" if self._view.pairings.isVisible() else ""

    def step_label(self, state: Progress) -> str:
        return state.step_label

    def go_to_work(self, state: Progress) -> None:
        view = self._view
        if state.step in (Step.PRINT_STANDINGS, Step.NEXT_STAGE):
            view.show_tab(view.standings)
        elif state.drawn:
            view.show_tab(view.pairings)
        elif state.step is Step.ADD_PLAYERS:
            view.add_player()
        else:
            view.show_tab(view.registration)

    def take_step(self, state: Progress) -> None:
        view, workspace = self._view, self._workspace
        if state.step is Step.ADD_PLAYERS:
            view.add_player()
        elif state.step is Step.CHECK_IN:
            view.show_tab(view.registration)
        elif state.step is Step.DRAW_PARTNERS:
            view.show_tab(view.registration)
            workspace.attempt(lambda: partner_draw.draw_partners(*workspace.at))
        elif state.step is Step.EARLIER_STAGE:
            self._go_to(stages.go_on(workspace.desk, stages.chain(*workspace.at)[0]))
        elif state.step is Step.NEXT_STAGE:
            workspace.attempt(lambda: self._go_to(stages.go_on(*workspace.at)))
        elif state.step is Step.SETTLE:
            view.settle()
        elif state.step is Step.PRINT_STANDINGS:
            view.show_tab(view.standings)
            name = view.standings.document if workspace.rules.source is None else "final-ranking"
            PreviewDialog(workspace, [name]).open()
        else:
            view.show_tab(view.pairings)
            view.pairings.take_step(state.step, state.round_number)

    def _go_to(self, stage_id: int) -> None:
        self._workspace.choose_stage(stage_id)
        self._view.show_tab(self.games)
