"""Every ruling of the event, with its reason."""

from tdapp.director.oversight import rulings
from tdapp.director.oversight.rulings import RulingRow
from tdapp.director.papers import record_documents
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.rowtable import Col, RowTable
from tdapp.ui.kit.widgets import STRETCH, button, column, label, row
from tdapp.ui.oversight.ruling_forms import GameRulingDialog, PlayerRulingDialog
from tdapp.ui.printing.list_dialog import ListDialog, one, print_button


class RulingsDialog(ListDialog[RulingRow]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, self.tr("Rulings"))
        self.table = RowTable[RulingRow](self.tr("Rulings"), lambda ruling: ruling.id, quiet=lambda r: r.overtaken)
        self.table.placeholder = self.tr("None yet. Ctrl+R rules on the game that is selected in the Pairings tab.")
        self.take_back = self.tool(
            self.tr("&Take back"),
            lambda rows: self.attempt_or_ask(
                lambda override: rulings.take_back(self.desk, rows[0].id, override=override), self.tr("Take back")
            ),
            one,
        )
        tools = column(
            button(self.tr("On a &game…"), lambda: GameRulingDialog(self, workspace).open()),
            button(self.tr("On a p&layer…"), lambda: PlayerRulingDialog(self, workspace).open()),
            self.take_back,
            STRETCH,
            print_button(self, record_documents.ruling_list),
        )
        self.in_full = label(wrap=True)
        self.table.chosen.connect(
            lambda: self.in_full.setText(f"{r.in_full}. {r.reason}" if (r := self.table.current()) else "")
        )
        self.set_body(row(self.table, tools), self.in_full)
        self.fit(1120, 480)
        self.refresh()
        self.table.select(next(iter(self.table.rows), None))
        self.table.setFocus()

    def refresh(self) -> None:
        found = rulings.rulings(self.desk)[::-1]
        columns: list[Col[RulingRow]] = [
            Col(self.tr("When"), lambda r: f"{r.at:%Y-%m-%d %H:%M}", sort=lambda r: r.id),
            *([Col[RulingRow](self.tr("Director"), lambda r: r.director)] if any(r.director for r in found) else []),
            Col(self.tr("Ruling"), lambda r: r.in_full, stretch=True, most=640),
            Col(self.tr("Reason"), lambda r: r.reason, stretch=True, most=240),
        ]
        self.table.show_rows(columns, found)
