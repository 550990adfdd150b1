"""Result entry on a pool grid or a bracket."""

from functools import partial

from PySide6.QtWidgets import QWidget

from tdapp.director import results
from tdapp.director.charts import Drawn
from tdapp.ui.pairings.match_dialog import MatchDialog
from tdapp.ui.result_buttons import ResultButtons
from tdapp.ui.seasons.games_table import GamesTable
from tdapp.ui.standings.bracket import BracketChart
from tdapp.ui.standings.grids import PoolGrids
from tdapp.ui.widgets import STRETCH, action, lay_out, row
from tdapp.ui.workspace import Workspace


class ChartResults(QWidget):
    """Its buttons name the players, since a row of a grid or the upper line of a box need not be the first side."""

    def __init__(self, workspace: Workspace, chart: PoolGrids | BracketChart | GamesTable) -> None:
        super().__init__()
        self._workspace, self._chart = workspace, chart
        self.buttons = ResultButtons(chart, self.enter, self.open_match)
        lay_out(self, row(self.buttons, STRETCH), 0)
        action(chart, self.tr("Score"), self.open_match, "Return|Enter")
        chart.doubleClicked.connect(self.open_match)
        chart.chosen.connect(self.refresh)

    def refresh(self) -> None:
        match = self._chart.match()
        self.setEnabled(match is not None)
        self.buttons.offer(self._workspace.rules, match.names if match else ())

    def enter(self, code: str | None) -> None:
        if (match := self._selected()) is None:
            return

        def command(override: bool) -> None:
            results.enter_result(self._workspace.desk, match.id, code, one_game=True, override=override)
            self._move_on(match)

        self._workspace.attempt_or_ask(command, self.tr("Change the result"))

    def open_match(self) -> None:
        if match := self._selected():
            dialog = MatchDialog(self._workspace, match.id)
            dialog.accepted.connect(partial(self._move_on, match))
            dialog.open()

    def _selected(self) -> Drawn | None:
        self._chart.setFocus()
        if (match := self._chart.match()) is None:
            self._workspace.banner.warn(self.tr("Select one match first. Those of a draft take no result."))
        return match

    def _move_on(self, before: Drawn) -> None:
        """The selection stays after a correction, and while a series is on."""
        if not before.is_over and (now := self._chart.match()) and now.is_over:
            self._chart.go_to_open_match()
