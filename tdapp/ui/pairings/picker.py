"""Choose a player by typing a few letters."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tdapp.director.rounds.pairings import Seat
from tdapp.engine.words import fold, points
from tdapp.ui.kit.rowtable import RIGHT, Col, RowTable
from tdapp.ui.kit.search_box import SearchBox
from tdapp.ui.kit.widgets import column, lay_out

Candidate = tuple[Seat, str]
"""A player, and where they are in the round."""


class _Table(RowTable[Candidate]):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.ignore()
        else:
            super().keyPressEvent(event)


class PlayerPicker(QWidget):
    changed = Signal()

    def __init__(self, name: str, candidates: Sequence[Candidate], chosen: int | None = None) -> None:
        super().__init__()
        self.table = _Table(name, lambda candidate: candidate[0].entry)
        self.table.setSelectionMode(self.table.SelectionMode.SingleSelection)
        self.table.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.search = SearchBox(name, self.table)
        self.search.textChanged.connect(self._find)
        self.table.chosen.connect(self.changed)
        self.setFocusProxy(self.search)
        lay_out(self, column(self.search, self.table), 0)
        self.show_candidates(candidates, chosen)

    @property
    def entry(self) -> int | None:
        candidate = self.table.current()
        return candidate[0].entry if candidate else None

    def show_candidates(self, candidates: Sequence[Candidate], chosen: int | None = None) -> None:
        self.search.clear()
        columns: list[Col[Candidate]] = [
            Col(self.tr("Player"), lambda c: f"{c[0].name}  {c[0].rank}", stretch=True),
            Col(self.tr("Score"), lambda c: points(c[0].score), RIGHT, lambda c: -c[0].score),
            Col(self.tr("Now"), lambda c: c[1]),
        ]
        self.table.show_rows(columns, candidates)
        self.table.select(next((candidate for candidate in candidates if candidate[0].entry == chosen), None))

    def _find(self) -> None:
        matches, typed = self.search.matcher(), fold(self.search.text().strip())
        self.table.set_filter(lambda c: matches(f"{c[0].name} {c[0].latin_name}"))
        if typed and self.table.rows:
            self.table.select(min(self.table.rows, key=lambda c: not fold(c[0].name).startswith(typed)))
