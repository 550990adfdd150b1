"""Move players to another tournament, or enter them there as well."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QComboBox, QWidget

from tdapp.director.core.desk import Desk
from tdapp.director.sections import moving, sections
from tdapp.director.sections.sections import EntryRow, Section
from tdapp.engine.errors import Refusal
from tdapp.engine.game.ranks import pairing_rank
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.dialog import Dialog
from tdapp.ui.kit.rowtable import RIGHT, Col, RowTable
from tdapp.ui.kit.search_box import SearchBox
from tdapp.ui.kit.widgets import STRETCH, button, label, row


class PlayersDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace, source: Section) -> None:
        others = [section for section in sections.sections(workspace.desk) if section.id != source.id]
        if not others:
            raise Refusal("There is no other tournament for them to go to. Add one first.")
        super().__init__(parent, self.tr("Players of {0}").format(source.name))
        self._desk, self._source = workspace.desk, source
        self.table = RowTable[EntryRow](self.tr("Players"), lambda entry: entry.entry)
        self.table.placeholder = self.tr("Nobody is entered here. Choose the tournament that the players are in now.")
        self.search = SearchBox(self.tr("Find a name, club or school"), self.table)
        self.search.textChanged.connect(self._filter)
        self.target = QComboBox()
        self.target.setAccessibleName(self.tr("The other tournament"))
        self.target.setMaximumWidth(280)
        for section in others:
            self.target.addItem(section.name, section.id)
        self.move_button = button(self.tr("&Move there"), lambda: self._send(moving.move))
        self.enter_button = button(self.tr("&Enter there as well"), lambda: self._send(moving.enter_also))
        self._chosen, self._notice = label(), label(quiet=True, wrap=True)
        self.table.chosen.connect(self._count)
        tools = row(self._chosen, STRETCH, label(self.tr("To")), self.target, self.move_button, self.enter_button)
        self.set_body(self.search, self.table, tools, self._notice)
        # Enter in the search box must not close the dialog.
        self.buttons.button(self.buttons.StandardButton.Close).setAutoDefault(False)
        self.resize(780, 560)
        self._refresh()
        self.table.sort_by(self.tr("Name"))
        self._notice.setText(self.tr("Hold Ctrl or Shift to choose several."))

    def _refresh(self) -> None:
        columns: list[Col[EntryRow]] = [
            Col(self.tr("Name"), lambda e: e.name, stretch=True),
            Col(self.tr("Rank"), lambda e: e.rank, RIGHT, sort=lambda e: -pairing_rank(e.rank.split(" ")[0], None)),
            Col(self.tr("Club or school"), lambda e: e.club, stretch=True),
            Col(self.tr("Also in"), lambda e: ", ".join(e.also_in), stretch=True),
        ]
        rows = sections.entry_rows(self._desk, self._source.id)
        if not any(entry.rank for entry in rows):
            del columns[1]
        self.table.show_rows(columns, rows)

    def _filter(self) -> None:
        matches = self.search.matcher()
        self.table.set_filter(lambda entry: matches(f"{entry.name} {entry.club}"))
        if len(self.table.rows) == 1:
            self.table.select(self.table.rows[0])

    def _count(self) -> None:
        chosen = len(self.table.selected())
        self._chosen.setText(self.tr("{0} of {1} chosen").format(chosen, len(self.table.rows)))
        for widget in (self.move_button, self.enter_button):
            widget.setEnabled(bool(chosen))

    def _send(self, command: Callable[[Desk, Sequence[int], int], None]) -> None:
        try:
            command(self._desk, [entry.entry for entry in self.table.selected()], self.target.currentData())
        except Refusal as refusal:
            self.banner.refuse(str(refusal))
            return
        change = self._desk.last_change
        self.banner.warn("\n".join(change.warnings))
        self._notice.setText(change.label)
        self._refresh()
        self.search.setFocus()
        self.search.selectAll()
