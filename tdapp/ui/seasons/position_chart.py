"""Positions over time: a line for each player, with the top of the ladder at the top."""

import datetime
import math
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import QWidget

from tdapp.ui.kit.theme import GAP, WIDE

_Role, _Align = QPalette.ColorRole, Qt.AlignmentFlag
_NAME_WIDTH = 130
_STYLES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine, Qt.PenStyle.DashDotLine)


class PositionChart(QWidget):
    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(self.tr("Positions over time"))
        self.setMinimumSize(320, 200)
        self.lines: dict[int, list[int | None]] = {}
        """For each player on the ladder, their position on each day. None while they were not on it."""
        self.highlighted: Sequence[int] = ()
        self._days: list[datetime.date] = []
        self._names: Mapping[int, str] = {}
        self._lowest = 2

    def show_history(self, history: Sequence[tuple[datetime.date, Sequence[int]]], names: Mapping[int, str]) -> None:
        positions = [{entry: position for position, entry in enumerate(order, 1)} for _, order in history]
        self._days, self._names = [day for day, _ in history], names
        self.lines = {entry: [each.get(entry) for each in positions] for entry in names if history}
        self._lowest = max([2, *map(len, positions)])
        self.update()

    def highlight(self, entries: Sequence[int]) -> None:
        self.highlighted = entries
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        points = (
            (self._point(index, position), entry)
            for entry, line in self.lines.items()
            for index, position in enumerate(line)
            if position
        )
        nearest = min(points, key=lambda each: (each[0] - event.position()).manhattanLength(), default=None)
        if nearest is not None:
            self.picked.emit(nearest[1])

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colour = QPainter(self), self.palette().color
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(self.rect(), colour(_Role.Base))
        painter.setPen(colour(_Role.PlaceholderText))
        if not self.lines:
            painter.drawText(self.rect(), _Align.AlignCenter, self.tr("The chart starts with the first challenge."))
            return
        self._draw_axes(painter)
        chosen = [entry for entry in self.highlighted if entry in self.lines]
        faint = QColor(colour(_Role.PlaceholderText))
        faint.setAlpha(70 if chosen else 150)
        all_fit = self._plot().height() / (self._lowest - 1) >= self.fontMetrics().height() - 3
        for entry in (entry for entry in self.lines if entry not in chosen):
            self._draw_line(painter, entry, QPen(faint, 1.2), colour(_Role.PlaceholderText) if all_fit else None)
        for index, entry in enumerate(chosen):
            # Each in a style of its own, since the colour is the same.
            pen = QPen(colour(_Role.Link), 2.6, _STYLES[index % len(_STYLES)], Qt.PenCapStyle.RoundCap)
            self._draw_line(painter, entry, pen, colour(_Role.Link))

    def _plot(self) -> QRectF:
        line = self.fontMetrics().height()
        left = self.fontMetrics().horizontalAdvance(str(self._lowest)) + WIDE + GAP
        return QRectF(self.rect()).adjusted(left, line, -_NAME_WIDTH - WIDE, -2 * line - GAP)

    def _point(self, index: int, position: int) -> QPointF:
        """Days are evenly spaced, so that a summer's break takes no room."""
        plot = self._plot()
        x = plot.left() + plot.width() * index / max(1, len(self._days) - 1)
        return QPointF(x, plot.top() + plot.height() * (position - 1) / (self._lowest - 1))

    def _draw_axes(self, painter: QPainter) -> None:
        plot, line = self._plot(), self.fontMetrics().height()
        every = next(n for n in (1, 2, 5, 10, 20, 50, 100, 10**6) if n * plot.height() / self._lowest >= line - 3)
        for position in {1, *range(every if every > 2 else 1, self._lowest + 1, every)}:
            box = QRectF(0, self._point(0, position).y() - line, plot.left() - GAP, 2 * line)
            painter.drawText(box, _Align.AlignRight | _Align.AlignVCenter, str(position))
        room = self.fontMetrics().horizontalAdvance("30 Mar 30") + WIDE
        step, last = math.ceil(room * max(1, len(self._days) - 1) / max(1, plot.width())), len(self._days) - 1
        years = self._days[0].year != self._days[-1].year
        for index in (0, *range(last, step - 1, -step)):
            day, x = self._days[index], self._point(index, 1).x()
            text = f"{day.day} {day:%b}" + f" {day:%y}" * years if index else self.tr("Start")
            painter.drawText(QRectF(x - room / 2, plot.bottom() + line, room, line), _Align.AlignCenter, text)

    def _draw_line(self, painter: QPainter, entry: int, pen: QPen, name_colour: QColor | None) -> None:
        path, line = QPainterPath(), self.lines[entry]
        for index, position in enumerate(line):
            if position:
                (path.lineTo if index and line[index - 1] else path.moveTo)(self._point(index, position))
        painter.strokePath(path, pen)
        end, metrics = path.currentPosition(), self.fontMetrics()
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(pen.color())
        painter.drawEllipse(end, pen.widthF() + 1, pen.widthF() + 1)
        if name_colour is not None:
            painter.setPen(name_colour)
            name = metrics.elidedText(self._names[entry], Qt.TextElideMode.ElideRight, _NAME_WIDTH)
            box = QRectF(end.x() + GAP, end.y() - metrics.height(), _NAME_WIDTH, 2 * metrics.height())
            painter.drawText(box, _Align.AlignVCenter, name)
