"""Result entry on a pool grid or a bracket."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QPushButton, QWidget

from tdapp.director import results
from tdapp.director.charts import Drawn
from tdapp.engine.profiles import Profile, ResultButton
from tdapp.ui.pairings.match_dialog import MatchDialog
from tdapp.ui.seasons.games_table import GamesTable
from tdapp.ui.standings.bracket import BracketChart
from tdapp.ui.standings.grids import PoolGrids
from tdapp.ui.widgets import STRETCH, action, button, holder, lay_out, literal, menu_button, row
from tdapp.ui.workspace import Workspace

_WIDEST_NAME = 150


class ChartResults(QWidget):
    """Its buttons name the players, since a row of a grid or the upper line of a box need not be the first side."""

    def __init__(self, workspace: Workspace, chart: PoolGrids | BracketChart | GamesTable) -> None:
        super().__init__()
        self._workspace, self._chart = workspace, chart
        self._profile: Profile | None = None
        self._actions: dict[ResultButton, QAction] = {}
        self.buttons: dict[ResultButton, QPushButton] = {}
        self._clear = action(chart, self.tr("Clear the result"), partial(self.enter, None), "Delete")
        action(chart, self.tr("Score"), self.open_match, "Return|Enter")
        self._holder = QWidget()
        self._layout = row(self._holder, button(self.tr("Score… (Enter)"), self.open_match), STRETCH)
        lay_out(self, self._layout, 0)
        chart.doubleClicked.connect(self.open_match)
        chart.chosen.connect(self.refresh)

    def refresh(self) -> None:
        profile, match = self._workspace.rules.profile, self._chart.match()
        if profile is not self._profile:
            self._set_profile(profile)
        self.setEnabled(match is not None)
        for result, each in self._actions.items():
            side, _, rest = result.label.partition(" ")
            if match and side in profile.sides:
                name = match.names[profile.sides.index(side)]
                side = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, _WIDEST_NAME)
            each.setText(literal(f"{side} {rest}".strip()))
            if result.usual:
                self.buttons[result].setText(f"{each.text()} ({result.key})")
                self.buttons[result].setVisible(result.code != "=" or self._workspace.rules.allows_draws)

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

    def _set_profile(self, profile: Profile) -> None:
        self._profile = profile
        for old in self._actions.values():
            self._chart.removeAction(old)
        self._actions = {b: action(self._chart, b.label, partial(self.enter, b.code), b.key) for b in profile.buttons}
        self.buttons = {b: button(b.label, each.trigger) for b, each in self._actions.items() if b.usual}
        others = [each for b, each in self._actions.items() if not b.usual]
        other = menu_button(self.tr("&Other result"), [*others, None, self._clear])
        old_holder, self._holder = self._holder, holder(row(*self.buttons.values(), other))
        self._layout.replaceWidget(old_holder, self._holder)
        old_holder.deleteLater()
