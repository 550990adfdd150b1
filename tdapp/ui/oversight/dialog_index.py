"""The desk's dialogs by name, and the way from each finding to its fix."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog

from tdapp.engine.entries.lifecycle import Finding, Fix
from tdapp.ui.kit.rowtable import RowTable
from tdapp.ui.oversight.check import CheckDialog
from tdapp.ui.oversight.directors import DirectorsDialog
from tdapp.ui.oversight.incidents import IncidentsDialog
from tdapp.ui.oversight.log import LogDialog
from tdapp.ui.oversight.ruling_forms import GameRulingDialog, PlayerRulingDialog
from tdapp.ui.oversight.rulings import RulingsDialog
from tdapp.ui.oversight.status import StatusDialog
from tdapp.ui.oversight.summary import SummaryDialog
from tdapp.ui.registration.entries import EntriesDialog
from tdapp.ui.registration.fees import FeesDialog
from tdapp.ui.results.entry import ResultEntry
from tdapp.ui.screens.event_tabs import EventTabs
from tdapp.ui.setup.rules import EntryRulesDialog, GameRulesDialog
from tdapp.ui.stages.stages import StagesDialog

_IN_A_DIALOG = {
    Fix.DIRECTORS: "directors",
    Fix.ENTRIES: "entries",
    Fix.ENTRY_RULES: "entry_rules",
    Fix.FEES: "fees",
    Fix.INCIDENTS: "incidents",
    Fix.STAGES: "stages",
}


def dialog_named(name: str, view: EventTabs) -> QDialog:
    workspace = view.workspace
    dialogs: dict[str, Callable[[], QDialog]] = {
        "summary": lambda: SummaryDialog(workspace),
        "status": lambda: StatusDialog(workspace, lambda finding: go_to_fix(view, finding)),
        "entries": lambda: EntriesDialog(workspace),
        "entry_rules": lambda: EntryRulesDialog(view, workspace),
        "fees": lambda: FeesDialog(workspace),
        "game_rules": lambda: GameRulesDialog(view, workspace),
        "directors": lambda: DirectorsDialog(workspace),
        "rule_on_game": lambda: GameRulingDialog(view, workspace, _selected_match(view)),
        "rule_on_player": lambda: PlayerRulingDialog(view, workspace, _selected_entry(view)),
        "rulings": lambda: RulingsDialog(workspace),
        "incidents": lambda: IncidentsDialog(workspace, _selected_match(view)),
        "log": lambda: LogDialog(workspace),
        "check": lambda: CheckDialog(workspace),
        "stages": lambda: StagesDialog(workspace),
    }
    return dialogs[name]()


def go_to_fix(view: EventTabs, finding: Finding) -> None:
    """After a fix in a dialog, the list of checks comes back."""
    if finding.stage_id not in (None, view.workspace.stage):
        view.workspace.choose_stage(finding.stage_id)
    if finding.fix in _IN_A_DIALOG:
        dialog = dialog_named(_IN_A_DIALOG[finding.fix], view)
        dialog.finished.connect(lambda: dialog_named("status", view).open())
        dialog.open()
    elif finding.fix is Fix.PLAYERS:
        view.add_player()
    elif finding.fix is not Fix.PAIRINGS:
        view.show_tab({Fix.CHECK_IN: view.registration, Fix.ROUNDS: view.rounds}.get(finding.fix, view.standings))
    elif view.pairings in view.all_tabs:
        view.show_tab(view.pairings)
        view.pairings.show_round(finding.round_number)
    else:
        view.go_to_work()


def _selected(view: EventTabs) -> list[object]:
    return [table.current() for table in view.findChildren(RowTable) if table.isVisible()]


def _selected_match(view: EventTabs) -> int | None:
    return next(
        (match.id for each in view.findChildren(ResultEntry) if each.isVisible() and (match := each.match())), None
    )


def _selected_entry(view: EventTabs) -> int | None:
    return next(filter(None, (getattr(row, "entry", None) for row in _selected(view))), None)
