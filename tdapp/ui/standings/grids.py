"""The grids of all pools, one below another, with the names always in view."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QAbstractTableModel, QItemSelectionModel, QModelIndex, QRect, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent, QPalette, QResizeEvent
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView

from tdapp.director.places.charts import Drawn, Grid, GridCell, GridRow, PoolsView
from tdapp.director.places.standings import StandingRow
from tdapp.engine.stage.standings import Criterion
from tdapp.ui.kit.rowtable import Index
from tdapp.ui.kit.widgets import tooltip

_Role = Qt.ItemDataRole
_NO_PARENT = QModelIndex()
_WIDEST_NAME = 220


class _Model(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Grid | GridRow] = []
        """A grid stands for its own heading."""
        self.opponents: tuple[str, ...] = ()
        self.criteria: tuple[Criterion, ...] = ()
        self.legend = ""

    @property
    def headings(self) -> list[str]:
        return [
            *self.opponents,
            self.tr("Place"),
            # Before the tie-breaks, which may run out of sight.
            self.tr("Remark"),
            *(criterion.heading for criterion in self.criteria),
        ]

    def cell(self, row: int, column: int) -> GridCell | None:
        line = self.lines[row]
        return line.cells[column] if isinstance(line, GridRow) and column < len(line.cells) else None

    def rowCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def columnCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.opponents) + len(self.criteria) + 2

    def flags(self, index: Index) -> Qt.ItemFlag:
        is_heading = index.isValid() and isinstance(self.lines[index.row()], Grid)
        return Qt.ItemFlag.NoItemFlags if is_heading else super().flags(index)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> object:
        if orientation == Qt.Orientation.Horizontal:
            if role == _Role.ToolTipRole:
                tips = [*[self.legend] * len(self.opponents), "", "", *(c.meaning for c in self.criteria)]
                return tooltip(tips[section])
            return self.headings[section] if role == _Role.DisplayRole else None
        line = self.lines[section]
        if isinstance(line, Grid):
            return line.name if role == _Role.DisplayRole else _font(bold=True) if role == _Role.FontRole else None
        if role == _Role.DisplayRole:
            metrics = QFontMetrics(QFont())
            return (
                f" {line.number}   {metrics.elidedText(line.standing.name, Qt.TextElideMode.ElideRight, _WIDEST_NAME)} "
            )
        return tooltip(line.standing.name) if role == _Role.ToolTipRole else None

    def data(self, index: Index, role: int = _Role.DisplayRole) -> object:
        line, cell = self.lines[index.row()], self.cell(index.row(), index.column())
        if role == _Role.DisplayRole:
            return self.text(index.row(), index.column())
        if role == _Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignCenter
        if role == _Role.FontRole:
            return _font(bold=index.column() == len(self.opponents), struck=bool(cell and cell.is_struck))
        if role == _Role.BackgroundRole and (
            cell.is_own if cell else index.column() < len(self.opponents) or isinstance(line, Grid)
        ):
            return QApplication.palette().color(QPalette.ColorRole.Window)
        if role == _Role.ForegroundRole and cell and not cell.text:
            return QApplication.palette().color(QPalette.ColorRole.Link if cell.match else QPalette.ColorRole.Mid)
        return None

    def text(self, row: int, column: int) -> str:
        line, after = self.lines[row], column - len(self.opponents)
        if isinstance(line, Grid):
            return ""
        if cell := self.cell(row, column):
            waiting = self.tr("table {0}").format(cell.match.table) if cell.match and cell.match.table else ""
            return "×" if cell.is_own else cell.text or waiting
        if after <= 0:
            return str(line.standing.pool_place) * (after == 0)
        if after == 1:
            return line.remark
        return self.criteria[after - 2].show(line.standing.values[self.criteria[after - 2].code])


def _font(*, bold: bool = False, struck: bool = False) -> QFont:
    font = QFont()
    font.setBold(bold)
    font.setStrikeOut(struck)
    return font


class PoolGrids(QTableView):
    chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._model = _Model()
        self._model.setParent(self)
        self.setModel(self._model)
        self.setAccessibleName(self.tr("Pool grids"))
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setWordWrap(False)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().setHighlightSections(False)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 10)
        self.selectionModel().selectionChanged.connect(self.chosen)

    def show_pools(self, view: PoolsView) -> None:
        model, cursor, selected = self._model, self.currentIndex(), self.standings()
        lines: list[Grid | GridRow] = []
        for grid in view.grids:
            lines += [grid, *grid.rows] if grid.name else grid.rows
        opponents = max((grid.opponents for grid in view.grids), key=len, default=())
        same = (_keys(lines), opponents, view.standings.criteria) == (
            _keys(model.lines),
            model.opponents,
            model.criteria,
        )
        if not same:
            model.beginResetModel()
        model.lines, model.opponents, model.criteria, model.legend = (
            lines,
            opponents,
            view.standings.criteria,
            view.legend,
        )
        if not same:
            model.endResetModel()
            if selected and selected[0].entry in _keys(lines):
                self._go_to(_keys(lines).index(selected[0].entry), min(cursor.column(), model.columnCount() - 1))
        self._fit_columns()
        self.verticalHeader().viewport().update()
        self.viewport().update()

    def match(self) -> Drawn | None:
        """The match of the one selected cell."""
        indexes = self.selectedIndexes()
        cell = self._model.cell(indexes[0].row(), indexes[0].column()) if len(indexes) == 1 else None
        return cell.match if cell else None

    def standings(self) -> list[StandingRow]:
        """The standing of every row that has a selected cell."""
        lines = (self._model.lines[row] for row in sorted({index.row() for index in self.selectedIndexes()}))
        return [line.standing for line in lines if isinstance(line, GridRow)]

    def matches(self) -> list[Drawn]:
        return [match for match, _, _ in self._match_cells()]

    def selected_frame(self) -> QRect:
        return self.visualRect(self.currentIndex())

    def select_match(self, match_id: int | None) -> None:
        self.clearSelection()
        for match, row, column in self._match_cells():
            if match.id == match_id:
                self._go_to(row, column)

    def _match_cells(self) -> Iterator[tuple[Drawn, int, int]]:
        """Each in its first side's row, where the cell reads as the keys do."""
        for row, line in enumerate(self._model.lines):
            for column, cell in enumerate(line.cells if isinstance(line, GridRow) else ()):
                if cell.match and cell.is_first:
                    yield cell.match, row, column

    def go_to_name(self, matches: Callable[[str], bool]) -> None:
        for row, line in enumerate(self._model.lines):
            if isinstance(line, GridRow) and matches(line.standing.searched):
                waiting = (n for n, cell in enumerate(line.cells) if cell.match and not cell.match.is_over)
                self._go_to(row, next(waiting, len(self._model.opponents)))
                return
        self.clearSelection()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._order_columns()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._model.lines:
            painter = QPainter(self.viewport())
            painter.setPen(self.palette().color(QPalette.ColorRole.PlaceholderText))
            text = self.tr("Add players and check them in under Registration first.")
            painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, text)

    def _go_to(self, row: int, column: int) -> None:
        index = self._model.index(row, column)
        self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self.scrollTo(index)

    def _fit_columns(self) -> None:
        model, advance = self._model, self.fontMetrics().horizontalAdvance
        texts = {cell.text for line in model.lines if isinstance(line, GridRow) for cell in line.cells}
        cell_width = max(map(advance, {*texts, self.tr("table {0}").format(88)}))
        for column, heading in enumerate(model.headings):
            own = (advance(model.text(row, column)) for row in range(len(model.lines)))
            need = cell_width if column < len(model.opponents) else max([advance(heading), *own])
            self.setColumnWidth(column, need + 12)
        has_remarks = any(isinstance(line, GridRow) and line.remark for line in model.lines)
        for column in range(model.columnCount()):
            self.setColumnHidden(column, column == len(model.opponents) + 1 and not has_remarks)
        self._order_columns()

    def _order_columns(self) -> None:
        """The place and the score stand before a grid that would push them out of sight."""
        model, header = self._model, self.horizontalHeader()
        order, place = list(range(model.columnCount())), len(model.opponents)
        # The place, the remark and the first criterion.
        end = place + 3
        if sum(map(self.columnWidth, order[:end])) > self.viewport().width():
            order[:end] = order[place:end] + order[:place]
        for position, column in enumerate(order):
            header.moveSection(header.visualIndex(column), position)


def _keys(lines: list[Grid | GridRow]) -> list[str | int]:
    return [line.name if isinstance(line, Grid) else line.standing.entry for line in lines]
