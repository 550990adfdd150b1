"""Result entry: one key on the selected row, or a table number and one key."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from tdapp.director import attendance, results
from tdapp.engine.matchplay import code_of
from tdapp.engine.snapshot import Attendance
from tdapp.engine.words import listing
from tdapp.ui.banner import Offer
from tdapp.ui.dialogs.preview import PreviewDialog
from tdapp.ui.pairings.match_dialog import MatchDialog
from tdapp.ui.pairings.table import Line, PairingsTable
from tdapp.ui.result_buttons import ResultButtons
from tdapp.ui.widgets import STRETCH, ShortLabel, action, lay_out, row
from tdapp.ui.workspace import Workspace


class ResultBar(QWidget):
    def __init__(self, workspace: Workspace, table: PairingsTable) -> None:
        super().__init__()
        self._workspace, self._table = workspace, table
        self._typed = ""
        self.buttons = ResultButtons(table, self.enter, self.open_match)
        self.provisional = QCheckBox(self.tr("Provisional (P)"))
        self.provisional.setToolTip(self.tr("Lets the next round be drawn. You are reminded until it is settled."))
        self.provisional.clicked.connect(self._provisional_clicked)
        self.hint = ShortLabel(quiet=True)
        lay_out(self, row(self.buttons, self.provisional, self.hint, STRETCH), 0)
        action(table, self.tr("Provisional"), self.provisional.click, "P")
        table.digit_typed.connect(self._digit)
        table.opened.connect(self.open_match)
        table.chosen.connect(self._show_state)
        self._digit("")

    def enter(self, code: str | None) -> None:
        table, workspace, line = self._table, self._workspace, self._table.current()
        self._digit("")
        table.setFocus()
        if line is None or line.match is None:
            workspace.banner.warn(self.tr("Select one game first, or type its table number."))
            return
        match, following = line.match, self._after(line)
        # Entering a result again settles it, unless the box was ticked for a game that had none.
        provisional = self.provisional.isChecked() and not match.is_over
        profile = workspace.rules.profile
        # Colours change from game to game, so there a key could not say who has won.
        by_colour = profile.has_colours and (match.form.most > 1 or len(match.games) > 1)
        if code and (by_colour or workspace.rules.settings.boards > 1) and not profile.read_result(code).forfeit:
            self.open_match()
            return

        def command(override: bool) -> None:
            results.enter_result(
                workspace.desk, match.id, code, provisional=provisional, one_game=True, override=override
            )
            self._move_on(match.id, following)
            self._follow_up(line, code)

        workspace.attempt_or_ask(command, self.tr("Change the result"))

    def open_match(self) -> None:
        line = self._table.current()
        if line and line.match and self.isVisible():
            dialog = MatchDialog(self._workspace, line.match.id)
            dialog.accepted.connect(partial(self._move_on, line.match.id, self._after(line)))
            dialog.open()

    def _after(self, line: Line) -> list[Line]:
        at = self._table.rows.index(line)
        return self._table.rows[at + 1 :] + self._table.rows[:at]

    def _move_on(self, match_id: int, following: list[Line]) -> None:
        """With no game left to score nothing stays selected, so that one key too many changes nothing."""
        if all(game.result for game in results.games_of_match(self._workspace.desk, match_id)):
            missing = {line.key for line in self._table.rows if line.is_missing and line.match and line.match.table}
            self._table.select(next((line for line in following if line.key in missing), None))

    def _follow_up(self, line: Line, code: str | None) -> None:
        assert line.match is not None
        workspace, banner, change = self._workspace, self._workspace.banner, self._workspace.desk.last_change
        if change.warnings:
            if line.match.is_over and change.overtaken_stage is None and change.only_results_of:
                reprint = Offer(
                    self.tr("Print the standings…"), lambda: PreviewDialog(workspace, ["crosstable"]).open()
                )
                banner.warn(banner.text, reprint)
        elif line.match.is_over and not line.match.is_provisional and change.label:
            banner.warn(change.label, Offer(self.tr("Undo"), lambda: workspace.attempt(workspace.desk.undo)))
        elif code and not (workspace.rules.system.is_scheduled or workspace.rules.system.rotates):
            self._offer_to_withdraw(line, code)

    def _offer_to_withdraw(self, line: Line, code: str) -> None:
        workspace = self._workspace
        result = workspace.rules.profile.read_result(code)
        absent = [seat for seat, score in zip(line.seats, result.scores, strict=True) if result.forfeit and not score]
        if absent:
            workspace.banner.warn(
                self.tr("{0} lost by forfeit, and will be drawn again unless withdrawn.").format(
                    listing(s.name for s in absent)
                ),
                Offer(
                    self.tr("Withdraw"),
                    lambda: workspace.attempt(
                        lambda: attendance.set_attendance(
                            *workspace.at, [s.entry for s in absent], Attendance.WITHDRAWN
                        )
                    ),
                ),
            )

    def _provisional_clicked(self, checked: bool) -> None:
        line = self._table.current()
        self._table.setFocus()
        if line and (match := line.match) and match.is_over:
            code = code_of(match.results)
            self._workspace.attempt(
                lambda: results.enter_result(self._workspace.desk, match.id, code, provisional=checked)
            )

    def _show_state(self) -> None:
        line = self._table.current()
        self.provisional.setChecked(bool(line and line.match and line.match.is_provisional))

    def _digit(self, digit: str) -> None:
        self._typed = typed = self._typed + digit if digit else ""
        if not typed:
            self.hint.setText(self.tr("Type a table number to go to it."))
            return
        # In a queue a table is used again and again, and it is the match that is on which is meant.
        lines = sorted(self._table.rows, key=lambda line: line.is_missing)
        tables = {str(line.match.table): line for line in lines if line.match}
        # With no such table nothing stays selected, so the result cannot land on another game.
        self._table.select(tables.get(typed))
        self.hint.setText(
            self.tr("Table {0}").format(typed)
            if typed in tables
            else self.tr("Table {0} is not in the list. Escape starts again.").format(typed)
        )
