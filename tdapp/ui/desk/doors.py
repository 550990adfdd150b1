"""The desk's dialogs by name, and the way from each finding to its fix."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QDialog

from tdapp.director.pairings import MatchRow
from tdapp.engine.lifecycle import Finding, Fix
from tdapp.ui.desk.check import CheckDialog
from tdapp.ui.desk.directors import DirectorsDialog
from tdapp.ui.desk.entries import EntriesDialog
from tdapp.ui.desk.fees import FeesDialog
from tdapp.ui.desk.incidents import IncidentsDialog
from tdapp.ui.desk.log import LogDialog
from tdapp.ui.desk.rules import EntryRulesDialog, GameRulesDialog
from tdapp.ui.desk.ruling_forms import GameRulingDialog, PlayerRulingDialog
from tdapp.ui.desk.rulings import RulingsDialog
from tdapp.ui.desk.status import StatusDialog
from tdapp.ui.desk.summary import SummaryDialog
from tdapp.ui.pairings.table import Line
from tdapp.ui.rowtable import RowTable
from tdapp.ui.stages.stages import StagesDialog

if TYPE_CHECKING:
    from tdapp.ui.event_view import EventView

DIALOGS: dict[str, Callable[["EventView"], QDialog]] = {
    "summary": lambda view: SummaryDialog(view.workspace),
    "status": lambda view: StatusDialog(view.workspace, lambda finding: go_to_fix(view, finding)),
    "entries": lambda view: EntriesDialog(view.workspace),
    "entry_rules": lambda view: EntryRulesDialog(view, view.workspace),
    "fees": lambda view: FeesDialog(view.workspace),
    "game_rules": lambda view: GameRulesDialog(view, view.workspace),
    "directors": lambda view: DirectorsDialog(view.workspace),
    "rule_on_game": lambda view: GameRulingDialog(view, view.workspace, _selected_match(view)),
    "rule_on_player": lambda view: PlayerRulingDialog(view, view.workspace, _selected_entry(view)),
    "rulings": lambda view: RulingsDialog(view.workspace),
    "incidents": lambda view: IncidentsDialog(view.workspace, _selected_match(view)),
    "log": lambda view: LogDialog(view.workspace),
    "check": lambda view: CheckDialog(view.workspace),
    "stages": lambda view: StagesDialog(view.workspace),
}
_IN_A_DIALOG = {
    Fix.DIRECTORS: "directors",
    Fix.ENTRIES: "entries",
    Fix.ENTRY_RULES: "entry_rules",
    Fix.FEES: "fees",
    Fix.INCIDENTS: "incidents",
    Fix.STAGES: "stages",
}


def go_to_fix(view: "EventView", finding: Finding) -> None:
    """After a fix in a dialog, the list of checks comes back."""
    if finding.stage_id not in (None, view.workspace.stage):
        view.workspace.choose_stage(finding.stage_id)
    if finding.fix in _IN_A_DIALOG:
        dialog = DIALOGS[_IN_A_DIALOG[finding.fix]](view)
        dialog.finished.connect(lambda: DIALOGS["status"](view).open())
        dialog.open()
    elif finding.fix is Fix.PLAYERS:
        view.add_player()
    elif finding.fix is not Fix.PAIRINGS:
        view.show_tab({Fix.CHECK_IN: view.registration, Fix.ROUNDS: view.rounds}.get(finding.fix, view.standings))
    elif view.workspace.rules.system.in_rounds:
        view.show_tab(view.pairings)
        view.pairings.show_round(finding.round_number)
    else:
        view.go_to_work()


def _selected(view: "EventView") -> list[object]:
    return [table.current() for table in view.findChildren(RowTable) if table.isVisible()]


def _selected_match(view: "EventView") -> int | None:
    rows = (row.match if isinstance(row, Line) else row for row in _selected(view))
    return next((row.id for row in rows if isinstance(row, MatchRow)), None)


def _selected_entry(view: "EventView") -> int | None:
    return next(filter(None, (getattr(row, "entry", None) for row in _selected(view))), None)
