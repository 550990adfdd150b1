"""Who changed what and when, to search and to print."""

from tdapp.director.oversight import logbook
from tdapp.director.papers import record_documents
from tdapp.director.papers.document_parts import Source
from tdapp.director.setup import event
from tdapp.director.setup.event import LogEntry
from tdapp.reports.document import Document
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.rowtable import RIGHT, Col, RowTable
from tdapp.ui.kit.search_box import SearchBox
from tdapp.ui.kit.widgets import label, row
from tdapp.ui.printing.list_dialog import ListDialog, PlayerBox, print_button


class LogDialog(ListDialog[LogEntry]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, self.tr("Log"))
        self._entries: list[LogEntry] = []
        self.table = RowTable[LogEntry](self.tr("Log"), lambda entry: entry.number)
        self.search = SearchBox(self.tr("Find words, a director or a date"), self.table)
        self.player = PlayerBox(workspace, self.tr("Concerning any player"))
        self.found, self.in_full = label(quiet=True), label(wrap=True)
        self.print = print_button(self, self._document)
        self.set_body(row(self.search, self.player, self.found, self.print), self.table, self.in_full)
        self.search.textChanged.connect(self._narrow)
        self.player.currentIndexChanged.connect(self._narrow)
        self.table.chosen.connect(
            lambda: self.in_full.setText(logbook.in_full(entry) if (entry := self.table.current()) else "")
        )
        self.fit(1120, 620)
        self.refresh()
        self.search.setFocus()

    def refresh(self) -> None:
        self._entries = event.log(self.desk)
        who = Col[LogEntry](self.tr("Who"), lambda entry: entry.who)
        columns: list[Col[LogEntry]] = [
            Col(self.tr("No."), lambda entry: entry.number, RIGHT, sort=lambda entry: entry.number),
            Col(self.tr("When"), logbook.when, sort=lambda entry: entry.number),
            *([who] if any(entry.who for entry in self._entries) else []),
            Col(self.tr("What"), logbook.in_full, stretch=True),
        ]
        self.table.show_rows(columns, self._entries[::-1])
        self._narrow()

    def _chosen(self) -> list[LogEntry]:
        return logbook.narrowed(self._entries, self.search.text(), player=self.player.player)

    def _narrow(self) -> None:
        numbers = {entry.number for entry in self._chosen()}
        self.table.set_filter(lambda entry: entry.number in numbers)
        self.found.setText(self.tr("{0} of {1}").format(len(numbers), len(self._entries)))

    def _document(self, source: Source) -> Document:
        about = ", ".join(filter(None, (self.search.text().strip(), self.player.name)))
        return record_documents.log(source, self._chosen(), about)
