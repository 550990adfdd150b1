"""Who has paid. A few letters and Enter record a fee as paid in full."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from tdapp.director.guards.fee_accounts import Account, totals_in_words, writer
from tdapp.director.papers import record_documents
from tdapp.director.people import fees
from tdapp.engine.words import fold
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.line_dialog import LineDialog
from tdapp.ui.kit.rowtable import RIGHT, Col, RowTable
from tdapp.ui.kit.search_box import SearchBox
from tdapp.ui.kit.widgets import STRETCH, button, column, label, row
from tdapp.ui.printing.list_dialog import ListDialog, print_button
from tdapp.ui.setup.rules import EntryRulesDialog

Setter = Callable[..., object]


class FeesDialog(ListDialog[Account]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, self.tr("Fees"))
        self.table = RowTable[Account](self.tr("Fees"), lambda account: account.player)
        self.table.placeholder = self.tr("No players yet.")
        self.search = SearchBox(self.tr("Find a player, and press Enter for paid in full"), self.table)
        self.totals = label()
        self.paid = self.tool(
            self.tr("Paid in &full"),
            lambda rows: fees.set_paid(self.desk, _ids([each for each in rows if each.paid < each.due])),
            lambda rows: any(each.paid < each.due for each in rows),
        )
        self.waive = self.tool(
            self.tr("&Waive"),
            lambda rows: fees.set_waived(self.desk, _ids(rows), waived=not _all_waived(rows)),
            lambda rows: any(each.owed > 0 or each.is_waived for each in rows),
        )
        usual = self.tr("Blank is the sum of the fees of their tournaments.")
        tools = column(
            self.paid,
            self.waive,
            self.tool(self.tr("&Amount paid…"), lambda rows: self._ask(rows, self.tr("Paid so far"), fees.set_paid)),
            self.tool(self.tr("Amount &due…"), lambda rows: self._ask(rows, self.tr("Due"), fees.set_due, usual)),
            STRETCH,
            button(self.tr("&Set the fee…"), self._open_rules),
            print_button(self, record_documents.fee_list),
        )
        self.set_body(self.search, row(self.table, tools), self.totals)
        self.search.textChanged.connect(self._find)
        self.search.returnPressed.connect(self._pay_found)
        self.table.chosen.connect(
            lambda: self.waive.setText(self.tr("Un&waive") if _all_waived(self.table.selected()) else self.tr("&Waive"))
        )
        self.fit(860, 600)
        self.refresh()
        self.search.setFocus()

    def refresh(self) -> None:
        accounts = fees.accounts(self.desk)
        money = writer(accounts)

        def amount(heading: str, value: Callable[[Account], Fraction], setter: Setter | None = None) -> Col[Account]:
            def edit(account: Account, text: str) -> None:
                self.attempt(lambda: setter and setter(self.desk, [account.player], text))

            return Col(
                heading,
                lambda account: money(value(account)) if value(account) else "",
                RIGHT,
                value,
                widest="0000.00",
                tip=self.tr("Double-click to change it.") if setter else "",
                edit=edit if setter else None,
            )

        columns: list[Col[Account]] = [
            Col(self.tr("Name"), lambda a: a.name, stretch=True, bold=lambda a: a.owed > 0),
            Col(self.tr("Club"), lambda a: a.club, stretch=True, most=180),
            amount(self.tr("Due"), lambda a: a.due, fees.set_due),
            amount(self.tr("Paid"), lambda a: a.paid, fees.set_paid),
            amount(self.tr("Waived"), lambda a: a.waived),
            amount(self.tr("Owed"), lambda a: a.owed),
        ]
        self.table.show_rows(columns, accounts)
        self.totals.setText(totals_in_words(accounts))

    def _ask(self, rows: Sequence[Account], name: str, setter: Setter, note: str = "") -> None:
        title = rows[0].name if len(rows) == 1 else self.tr("Each of {0} players").format(len(rows))
        LineDialog(self, title, name, "", lambda text: setter(self.desk, _ids(rows), text), note).open()

    def _open_rules(self) -> None:
        dialog = EntryRulesDialog(self, self.workspace)
        dialog.open()
        dialog.editors["fee"].widget.setFocus()

    def _find(self) -> None:
        matches, typed = self.search.matcher(), fold(self.search.text().strip())
        self.table.set_filter(lambda account: matches(f"{account.name} {account.club}"))
        if typed and self.table.rows:
            self.table.select(min(self.table.rows, key=lambda a: (not fold(a.name).startswith(typed), a.owed <= 0)))

    def _pay_found(self) -> None:
        if (account := self.table.current()) is None or not self.search.text().strip():
            return
        self.search.clear()
        self.table.select(account)
        if account.owed > 0:
            self.paid.click()
        else:
            self.banner.warn(self.tr("{0} owes nothing.").format(account.name))


def _ids(rows: Sequence[Account]) -> list[int]:
    return [account.player for account in rows]


def _all_waived(rows: Sequence[Account]) -> bool:
    return bool(rows) and all(account.is_waived for account in rows)
