"""The owner and the other directors, and who is at the keyboard."""

from PySide6.QtWidgets import QLineEdit

from tdapp.director.setup import directors
from tdapp.director.setup.directors import DirectorRow
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.rowtable import Col, RowTable
from tdapp.ui.kit.widgets import STRETCH, button, column, label, row
from tdapp.ui.printing.list_dialog import ListDialog


class DirectorsDialog(ListDialog[DirectorRow]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, self.tr("Directors"))
        desk = self.desk
        self.table = RowTable[DirectorRow](self.tr("Directors"), lambda director: director.id)
        self.table.setSelectionMode(self.table.SelectionMode.SingleSelection)
        self.table.placeholder = self.tr("Nobody is named yet. The first whom you add is the owner.")
        self.name = QLineEdit(placeholderText=self.tr("Name of another director"))
        self.name.setAccessibleName(self.tr("Name"))
        self.name.returnPressed.connect(lambda: self.attempt(self._add))
        self.take = self.tool(
            self.tr("Take the &keyboard"),
            lambda rows: directors.take_keyboard(desk, rows[0].id),
            lambda rows: rows and not rows[0].at_keyboard,
        )
        self.make_owner = self.tool(
            self.tr("Make the &owner"),
            lambda rows: directors.make_owner(desk, rows[0].id),
            lambda rows: rows and not rows[0].is_owner,
        )
        self.remove = self.tool(self.tr("&Remove"), lambda rows: directors.remove_director(desk, rows[0].id))
        note = self.tr("Each change is logged under whoever is at the keyboard. There are no passwords.")
        self.set_body(
            row(self.table, column(self.take, self.make_owner, self.remove, STRETCH)),
            row(self.name, button(self.tr("&Add"), lambda: self.attempt(self._add))),
            label(note, quiet=True, wrap=True),
        )
        self.fit(660, 380)
        self.refresh()
        self.table.select(next((each for each in self.table.rows if not each.at_keyboard), None))
        (self.table if self.table.current() else self.name).setFocus()

    def refresh(self) -> None:
        def rename(director: DirectorRow, name: str) -> None:
            self.attempt(lambda: directors.rename_director(self.desk, director.id, name))

        columns: list[Col[DirectorRow]] = [
            Col(self.tr("Name"), lambda d: d.name, stretch=True, bold=lambda d: d.at_keyboard, edit=rename),
            Col(self.tr("Role"), lambda d: d.role),
            Col(self.tr("At the keyboard"), lambda d: "✓" if d.at_keyboard else ""),
        ]
        self.table.show_rows(columns, directors.directors(self.desk))

    def _add(self) -> None:
        directors.add_director(self.desk, self.name.text())
        self.name.clear()
