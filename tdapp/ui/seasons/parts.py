"""Pieces that the tabs and dialogs of ladders and leagues share."""

import datetime
from collections.abc import Callable, Hashable, Sequence
from itertools import pairwise
from typing import Any, Generic, Protocol, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QLineEdit

from tdapp.director.play import attendance
from tdapp.director.seasons import store
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.systems.seasons.games import day_text
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.rowtable import CENTRE, LEFT, RIGHT, Col, RowTable
from tdapp.ui.kit.search_box import SearchBox
from tdapp.ui.kit.widgets import action

R = TypeVar("R")


class Member(Protocol):
    @property
    def entry(self) -> int: ...

    @property
    def name(self) -> str: ...

    @property
    def is_here(self) -> bool: ...


M = TypeVar("M", bound=Member)


class MemberTable(RowTable[M]):
    """One player at a time. Its search box selects, so that the others stay in view around them."""

    def __init__(self, name: str, workspace: Workspace, *, quiet: Callable[[M], bool] = lambda _: False) -> None:
        super().__init__(name, lambda member: member.entry, quiet=quiet)
        self._workspace = workspace
        self.group: Callable[[M], object] = lambda _: None
        """A line is drawn wherever this changes from one row to the next."""
        self.placeholder = self.tr("Add players under Registration first.")
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.search = SearchBox(self.tr("Find a player"), self)
        self.search.textChanged.connect(self._find)
        self.search.returnPressed.connect(self.setFocus)

    def here_column(self, may_come: Callable[[M], bool]) -> Col[M]:
        return Col(
            self.tr("Here"),
            lambda _: "",
            CENTRE,
            lambda member: not member.is_here,
            tip=self.tr("Checked in tonight. Space ticks it."),
            checked=lambda member: member.is_here if may_come(member) else None,
            toggle=self.toggle,
        )

    def toggle(self, member: M) -> None:
        state, workspace = Attendance.EXPECTED if member.is_here else Attendance.HERE, self._workspace
        workspace.attempt(lambda: attendance.set_attendance(*workspace.at, [member.entry], state))

    def on_current(self, change: Callable[[M], object]) -> Callable[[], None]:
        """For an action that needs a selected player."""

        def act() -> None:
            if (member := self.current()) is not None:
                self._workspace.attempt(lambda: change(member))

        return act

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        painter = QPainter(self.viewport())
        painter.setPen(self.palette().color(QPalette.ColorRole.PlaceholderText))
        for row, (above, below) in enumerate(pairwise(self.rows), 1):
            if self.group(above) != self.group(below):
                painter.drawLine(
                    0, self.rowViewportPosition(row), self.viewport().width(), self.rowViewportPosition(row)
                )

    def keyboardSearch(self, search: str) -> None:
        if search.isalpha():
            self.search.setFocus()
            self.search.setText(search)

    def _find(self) -> None:
        if self.search.text():
            matches = self.search.matcher()
            self.select(next((member for member in self.rows if matches(member.name)), None))


class TickList(RowTable[R], Generic[R]):
    """Rows with a box each, which a click or Space ticks."""

    def __init__(self, name: str, key: Callable[[R], Hashable], changed: Callable[[], object] = lambda: None) -> None:
        super().__init__(name, key)
        self._key_of, self._ticks_changed = key, changed
        self.ticks: set[Hashable] = set()
        action(self, self.tr("Tick"), lambda: self._toggle(self.selected()), "Space")

    def ticked(self) -> list[R]:
        return [row for row in self.rows if self._key_of(row) in self.ticks]

    def show_ticks(self, heading: str, columns: Sequence[Col[R]], rows: Sequence[R]) -> None:
        box = Col[R](
            heading,
            lambda _: "",
            checked=lambda row: self._key_of(row) in self.ticks,
            toggle=lambda row: self._toggle([row]),
        )
        self.show_rows([box, *columns], rows)
        if rows and not self.selected():
            self.select(self.rows[0])

    def _toggle(self, rows: Sequence[R]) -> None:
        self.ticks ^= set(map(self._key_of, rows))
        self.viewport().update()
        self._ticks_changed()


def number(heading: str, value: Callable[[R], int | None], tip: str = "", *, bold: bool = False) -> Col[R]:
    return Col(heading, value, RIGHT, lambda row: value(row) or 0, tip=tip, bold=(lambda _: True) if bold else None)


def date(heading: str, value: Callable[[R], datetime.date | None], missing: str = "") -> Col[R]:
    def text(row: R) -> str:
        return day_text(day) if (day := value(row)) else missing

    return Col(heading, text, LEFT, lambda row: value(row) or datetime.date.max)


def date_field(day: datetime.date | None = None) -> QLineEdit:
    field = QLineEdit(str(day or ""))
    field.setPlaceholderText(field.tr("such as {0}").format(store.today()))
    return field


def with_context_menu(table: RowTable[Any]) -> None:
    table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)


class SeasonSteps(Protocol):
    """What the tabs of a ladder or a league offer, and what leads on to another tab."""

    def start_night(self) -> None: ...

    def pair_tonight(self) -> None: ...

    def start_season(self) -> None: ...

    def settle_unplayed(self) -> None: ...

    def next_season(self) -> None: ...
