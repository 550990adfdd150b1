"""What result entry has only on a round's list: provisional results, and the offer to withdraw a no-show."""

from functools import partial

from PySide6.QtWidgets import QCheckBox

from tdapp.director.places.charts import Drawn
from tdapp.director.play import attendance, results
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.matchplay import code_of
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.text import say
from tdapp.engine.words import at_table, listing
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.banner import Offer
from tdapp.ui.kit.widgets import action
from tdapp.ui.pairings.table import PairingsTable
from tdapp.ui.results.entry import ResultEntry


class ResultBar(ResultEntry):
    by_name = False

    def __init__(self, workspace: Workspace, table: PairingsTable) -> None:
        super().__init__(workspace, table, provisional := QCheckBox())
        self._table, self.provisional = table, provisional
        self._no_shows: dict[int, str] = {}
        self._offered = workspace.stage, ""
        """Where the offer to withdraw them was made, and in what words."""
        provisional.setText(say("Provisional (P)"))
        provisional.setToolTip(say("Lets the next round be drawn. You are reminded until it is settled."))
        provisional.clicked.connect(self._provisional_clicked)
        action(table, say("Provisional"), provisional.click, "P")

    def refresh(self) -> None:
        super().refresh()
        line = self._table.current()
        self.provisional.setChecked(bool(line and line.match and line.match.is_provisional))

    def enter(self, code: str | None) -> None:
        """An offer that is still on show outlasts the next result, since results come in faster than decisions."""
        if self._offered != (self._workspace.stage, self._workspace.banner.text):
            self._no_shows = {}
        super().enter(code)

    def _is_provisional(self, match: Drawn) -> bool:
        """Entering a result again settles it, unless the box was ticked for a game that had none."""
        return self.provisional.isChecked() and not match.is_over

    def _follow_up(self, before: Drawn) -> None:
        workspace = self._workspace
        super()._follow_up(before)
        if (
            before.is_over
            or workspace.desk.last_change.warnings
            or Action.CHANGE_OPPONENTS not in workspace.rules.actions
        ):
            return
        if absent := self._no_shows | results.absent_from(workspace.desk, before.id):
            text = say(
                "{names} lost by forfeit, and will be drawn again unless withdrawn.", names=listing(absent.values())
            )
            withdraw = partial(attendance.set_attendance, *workspace.at, list(absent), Attendance.WITHDRAWN)
            offer = Offer(say("Withdraw"), lambda: workspace.attempt(withdraw))
            workspace.banner.warn(text, offer)
            self._no_shows, self._offered = absent, (workspace.stage, workspace.banner.text)

    def _provisional_clicked(self, checked: bool) -> None:
        line = self._table.current()
        self._table.setFocus()
        if line and (match := line.match) and match.is_over:
            code = code_of(match.results)
            self._workspace.attempt(
                lambda: results.enter_result(self._workspace.desk, match.id, code, provisional=checked)
            )
        elif line and match and checked:
            self.hint.setText(say("The next result, {where}, will be provisional.", where=at_table(match.table)))
