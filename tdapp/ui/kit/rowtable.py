"""A table of records in which nothing jumps: selection, order and scroll position survive every refresh."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    QLocale,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent, QPalette, QResizeEvent
from PySide6.QtWidgets import QApplication, QStyledItemDelegate, QTableView

from tdapp.engine.words import fold
from tdapp.ui.kit.widgets import tooltip

R = TypeVar("R")
Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_Select = QItemSelectionModel.SelectionFlag
_NO_PARENT = QModelIndex()
_PADDING = 5

LEFT, CENTRE, RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignRight


@dataclass(frozen=True)
class Col(Generic[R]):
    heading: str
    text: Callable[[R], object]
    align: Qt.AlignmentFlag = LEFT
    sort: Callable[[R], Any] | None = None
    stretch: bool = False
    """It shares the spare width, and gives way when there is too little."""
    most: int = 280
    """The most width that a stretching column asks for."""
    tip: str = ""
    widest: str = ""
    """Room is kept for this text, so that the column does not change width as it fills."""
    bold: Callable[[R], bool] | None = None
    edit: Callable[[R, str], object] | None = None
    checked: Callable[[R], bool | None] | None = None
    toggle: Callable[[R], object] | None = None
    least: int = 0
    """A stretching column gives way no further than this."""
    in_full: Callable[[R], str] | None = None
    """For the tooltip, where the cell shows less."""

    def shown(self, row: R) -> str:
        value = self.text(row)
        return "" if value is None else str(value)


class _Model(QAbstractTableModel, Generic[R]):
    def __init__(self, quiet: Callable[[R], bool]) -> None:
        super().__init__()
        self.columns: Sequence[Col[R]] = ()
        self.rows: list[R] = []
        self._quiet = quiet

    def rowCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> object:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.columns):
            return None
        column = self.columns[section]
        if role == _Role.TextAlignmentRole:
            return column.align | Qt.AlignmentFlag.AlignVCenter
        return (
            column.heading if role == _Role.DisplayRole else tooltip(column.tip) if role == _Role.ToolTipRole else None
        )

    def data(self, index: Index, role: int = _Role.DisplayRole) -> object:
        row, column = self.rows[index.row()], self.columns[index.column()]
        if role in (_Role.DisplayRole, _Role.EditRole):
            return column.shown(row)
        if role == _Role.TextAlignmentRole:
            return column.align | Qt.AlignmentFlag.AlignVCenter
        if role == _Role.ToolTipRole and column.stretch:
            return tooltip((column.in_full or column.shown)(row))
        if role == _Role.CheckStateRole and column.checked and (checked := column.checked(row)) is not None:
            return Qt.CheckState.Checked if checked else Qt.CheckState.Unchecked
        if role == _Role.FontRole and column.bold and column.bold(row):
            font = QFont()
            font.setBold(True)
            return font
        if role == _Role.ForegroundRole and self._quiet(row):
            return QApplication.palette().color(QPalette.ColorRole.PlaceholderText)
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        if index.isValid() and self.columns[index.column()].edit:
            flags |= Qt.ItemFlag.ItemIsEditable
        if index.isValid() and self.columns[index.column()].toggle:
            flags |= Qt.ItemFlag.ItemIsUserCheckable
        return flags

    def setData(self, index: Index, value: object, role: int = _Role.EditRole) -> bool:
        """The model never changes itself. It asks for a command, and the refresh that follows shows the outcome."""
        row, column = self.rows[index.row()], self.columns[index.column()]
        if role == _Role.CheckStateRole and column.toggle:
            column.toggle(row)
        elif role == _Role.EditRole and column.edit and value != column.shown(row):
            column.edit(row, str(value))
        return False


class _Padded(QStyledItemDelegate):
    """Keeps a right-aligned number clear of the text in the next column."""

    def displayText(self, value: object, locale: QLocale | QLocale.Language) -> str:
        return f" {value} "


class RowTable(QTableView, Generic[R]):
    chosen = Signal()
    """The selection, or the record under it, has changed."""

    def __init__(
        self, name: str, key: Callable[[R], Hashable], *, quiet: Callable[[R], bool] = lambda _: False
    ) -> None:
        super().__init__()
        self.placeholder = ""
        self._key = key
        self._all: dict[Hashable, R] = {}
        self._filter: Callable[[R], bool] = lambda _: True
        self._order: tuple[str, bool] = ("", False)
        self._needs: list[int] = []
        self._arranging = False
        self._model = _Model(quiet)
        self._model.setParent(self)
        self.setModel(self._model)
        self.setItemDelegate(_Padded(self))
        self.horizontalHeader().setStyleSheet(f"QHeaderView::section {{ padding: 3px {_PADDING + 2}px; }}")
        self.setAccessibleName(name)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setEditTriggers(self.EditTrigger.DoubleClicked | self.EditTrigger.EditKeyPressed)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setAlternatingRowColors(True)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 10)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().sectionPressed.disconnect()
        self.horizontalHeader().sectionClicked.connect(self._heading_clicked)
        self.selectionModel().selectionChanged.connect(self._selection_changed)

    @property
    def rows(self) -> list[R]:
        """Those on show, in their order."""
        return self._model.rows

    @property
    def columns(self) -> Sequence[Col[R]]:
        return self._model.columns

    def selected(self) -> list[R]:
        spans = self.selectionModel().selection()
        numbers = {row for i in range(spans.count()) for row in range(spans.at(i).top(), spans.at(i).bottom() + 1)}
        return [self.rows[number] for number in sorted(numbers)]

    def current(self) -> R | None:
        """The one selected record, or None if there are several or none."""
        selected = self.selected()
        return selected[0] if len(selected) == 1 else None

    def show_rows(self, columns: Sequence[Col[R]], rows: Sequence[R]) -> None:
        self._all = {self._key(row): row for row in rows}
        self._arrange(columns)
        self._needs = [self._need(column, rows) for column in columns]
        self._fit_columns()

    def replace_row(self, row: R) -> None:
        self._all[self._key(row)] = row
        self._arrange(self.columns)

    def set_filter(self, keep: Callable[[R], bool]) -> None:
        self._filter = keep
        self._arrange(self.columns)

    def sort_by(self, heading: str, *, descending: bool = False) -> None:
        self._order = (heading, descending)
        self._arrange(self.columns)

    def select(self, row: R | None) -> None:
        number = next(
            (n for n, shown in enumerate(self.rows) if row is not None and self._key(shown) == self._key(row)), None
        )
        if number is None:
            self.clearSelection()
            return
        index = self._model.index(number, max(0, self.currentIndex().column()))
        self.selectionModel().setCurrentIndex(index, _Select.ClearAndSelect | _Select.Rows)
        self.scrollTo(index)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows:
            painter = QPainter(self.viewport())
            painter.setPen(self.palette().color(QPalette.ColorRole.PlaceholderText))
            text = self.tr("Nothing matches.") if self._all else self.placeholder
            painter.drawText(
                self.viewport().rect().adjusted(40, 0, -40, 0),
                Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap,
                text,
            )

    def _selection_changed(self) -> None:
        if not self._arranging:
            self.chosen.emit()

    def _heading_clicked(self, section: int) -> None:
        heading = self.columns[section].heading
        self.sort_by(heading, descending=self._order == (heading, False))

    def _arrange(self, columns: Sequence[Col[R]]) -> None:
        rows = list(filter(self._filter, self._all.values()))
        heading, descending = self._order
        section = next((n for n, column in enumerate(columns) if heading and column.heading == heading), -1)
        if section >= 0:
            by = columns[section]
            rows.sort(key=by.sort or (lambda row: fold(by.shown(row))), reverse=descending)
        model = self._model
        if [c.heading for c in columns] == [c.heading for c in model.columns] and list(map(self._key, rows)) == list(
            map(self._key, model.rows)
        ):
            model.columns, model.rows = columns, rows
            self.viewport().update()
        else:
            self._reset(columns, rows)
        self.horizontalHeader().setSortIndicatorShown(section >= 0)
        self.horizontalHeader().setSortIndicator(
            section, Qt.SortOrder.DescendingOrder if descending else Qt.SortOrder.AscendingOrder
        )
        self.chosen.emit()

    def _reset(self, columns: Sequence[Col[R]], rows: list[R]) -> None:
        model, cursor = self._model, self.currentIndex()
        selected = {self._key(row) for row in self.selected()}
        cursor_key, cursor_column = self._key(self.rows[cursor.row()]) if cursor.isValid() else None, cursor.column()
        scrolled = [(bar, bar.value()) for bar in (self.verticalScrollBar(), self.horizontalScrollBar())]
        self._arranging = True
        model.beginResetModel()
        model.columns, model.rows = columns, rows
        model.endResetModel()
        selection = QItemSelection()
        for number, row in enumerate(rows):
            if self._key(row) in selected:
                selection.select(model.index(number, 0), model.index(number, len(columns) - 1))
            if self._key(row) == cursor_key:
                self.selectionModel().setCurrentIndex(
                    model.index(number, min(cursor_column, len(columns) - 1)), _Select.NoUpdate
                )
        self.selectionModel().select(selection, _Select.Select)
        self._arranging = False
        self._fit_columns()
        self.updateGeometries()
        for bar, value in scrolled:
            bar.setValue(value)

    def _need(self, column: Col[R], rows: Sequence[R]) -> int:
        font = self.font()
        font.setBold(column.bold is not None)
        texts = sorted({column.shown(row) for row in rows}, key=len)
        # Among short texts of one length, such as 12b1 and 21w½, any can be the widest.
        longest = texts[-6:] if column.stretch else texts[-300:]
        cells = (
            max(map(QFontMetrics(font).horizontalAdvance, [*longest, column.widest])) + 16 + 24 * bool(column.checked)
        )
        need = max(cells, self.fontMetrics().horizontalAdvance(column.heading) + 18)
        return min(need, column.most) if column.stretch else need

    def _fit_columns(self) -> None:
        if len(self._needs) != len(self.columns):
            return
        columns = list(zip(self._needs, self.columns, strict=True))
        floors = [max(min(need, c.least), need // 2) if c.stretch else need for need, c in columns]
        flexible = {index for index, column in enumerate(self.columns) if column.stretch}
        # The header is as wide as the viewport, and asking for that makes PySide load every widget class.
        room, share = self.horizontalHeader().width(), 0.0
        while flexible:
            fixed = sum(floor for index, floor in enumerate(floors) if index not in flexible)
            share = (room - fixed) / sum(self._needs[index] for index in flexible)
            # Those that can give way no further leave the rest less.
            if not (held := {index for index in flexible if self._needs[index] * share < floors[index]}):
                break
            flexible -= held
        for index, floor in enumerate(floors):
            self.setColumnWidth(index, int(self._needs[index] * share) if index in flexible else floor)
