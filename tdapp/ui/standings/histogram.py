"""The field by strength, with the band breaks drawn between its bars."""

from fractions import Fraction
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from tdapp.director.places.bands import Field
from tdapp.engine.entries.band_scale import Bar
from tdapp.ui.kit.theme import GAP, SMALL, WIDE

_REACH = 6
_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip


class Histogram(QWidget):
    """A break sits in a gap, which is counted by the bars before it."""

    edited = Signal(list)

    def __init__(self, field: Field) -> None:
        super().__init__()
        self.setAccessibleName(self.tr("The field by strength"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setMinimumHeight(200)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.bars: list[Bar] = []
        self._gap = 1
        self._held: Fraction | None = None
        self._click_removes = False
        self.show_field(field)

    def show_field(self, field: Field) -> None:
        self._field = field
        # The bars keep still under the director's hand.
        if self._held is None:
            self.bars = field.scale.histogram(field.strengths, field.breaks)
        self._go_to(self._gap)

    def gap_x(self, gap: float) -> float:
        return WIDE + gap * (self.width() - 2 * WIDE) / max(1, len(self.bars))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, far = Qt.Key(event.key()), len(self.bars)
        step = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Home: -far, Qt.Key.Key_End: far}.get(key)
        if len(self.bars) < 2 or not (step or key in (Qt.Key.Key_Space, Qt.Key.Key_Delete, Qt.Key.Key_Backspace)):
            super().keyPressEvent(event)
            return
        here = self._break_at(self._gap)
        if not step:
            self._replace(here, None if here in self._field.breaks or key != Qt.Key.Key_Space else here)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier and here in self._field.breaks:
            if self._break_at(self._gap + step) not in self._field.breaks:
                self._go_to(self._gap + step)
                self._replace(here, self._break_at(self._gap))
        else:
            self._go_to(self._gap + step)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if len(self.bars) < 2 or event.button() != Qt.MouseButton.LeftButton:
            return
        self._go_to(self._gap_near(event.position().x()))
        near = self._break_near(event.position().x())
        self._held = self._break_at(self._gap) if near is None else near
        self._click_removes = self._held in self._field.breaks
        self._replace(self._held, self._held)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x = event.position().x()
        if self._held is None:
            over = self._break_near(x) is not None
            self.setCursor(Qt.CursorShape.SplitHCursor if over else Qt.CursorShape.PointingHandCursor)
        elif (gap := self._gap_near(x)) != self._gap:
            self._click_removes = False
            if self._break_at(gap) not in self._field.breaks:
                self._go_to(gap)
                old, self._held = self._held, self._break_at(gap)
                self._replace(old, self._held)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, self._held = self._held, None
        if held is not None:
            self._replace(held, None if self._click_removes else held)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, palette = QPainter(self), self.palette()
        painter.fillRect(self.rect(), palette.base())
        painter.setPen(palette.link().color() if self.hasFocus() else palette.mid().color())
        painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
        painter.setPen(palette.text().color())
        if not self.bars:
            text = self.tr("No player has a {0} yet.").format(self._field.scale.unit)
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, text)
            return
        line = self.fontMetrics().height()
        floor = self.height() - line - GAP
        self._paint_bands(painter, line, floor)
        self._paint_bars(painter, line, floor)
        for weakest in self._field.breaks:
            x = self._break_x(weakest)
            painter.fillRect(QRectF(x - 1, SMALL, 2, floor - SMALL), palette.text())
            painter.fillRect(QRectF(x - 4, 2 * line + SMALL, 8, line), palette.text())
        if self.hasFocus() and len(self.bars) > 1:
            x = self.gap_x(self._gap)
            painter.setPen(QPen(palette.text().color(), 1, Qt.PenStyle.DashLine))
            painter.drawRect(QRectF(x - _REACH, 2 * line + 1, 2 * _REACH, floor - 2 * line))

    def _paint_bands(self, painter: QPainter, line: int, floor: int) -> None:
        edges = [1, *map(self._break_x, self._field.breaks), self.width() - 1]
        for band, (left, right) in zip(self._field.bands, pairwise(edges), strict=True):
            if band.band % 2:
                painter.fillRect(QRectF(left, 1, right - left, floor - 1), self.palette().window())
            name, size = self.tr("Band {0}").format(band.letter), self.tr("Players: {0}").format(band.players)
            if self.fontMetrics().horizontalAdvance(size) > right - left - GAP:
                name, size = band.letter, str(band.players)
            painter.drawText(QRectF(left, SMALL, right - left, 2 * line), _CENTRED, f"{name}\n{size}")

    def _paint_bars(self, painter: QPainter, line: int, floor: int) -> None:
        width, most = self.gap_x(1) - WIDE, max(1, *(bar.players for bar in self.bars))
        widest = max(self.fontMetrics().horizontalAdvance(bar.label) for bar in self.bars)
        labelled_every = int((widest + SMALL) // width) + 1
        for index, bar in enumerate(self.bars):
            left, height = self.gap_x(index), (floor - 4 * line) * bar.players / most
            painter.fillRect(QRectF(left + 2, floor - height, width - 4, height), self.palette().link())
            if bar.players:
                painter.drawText(QRectF(left, floor - height - line, width, line), _CENTRED, str(bar.players))
            if index % labelled_every == 0:
                painter.drawText(QRectF(left, floor + SMALL, width, line), _CENTRED, bar.label)
        painter.drawLine(QPointF(WIDE, floor), QPointF(self.width() - WIDE, floor))

    def _go_to(self, gap: int) -> None:
        self._gap = self._within(gap)
        if len(self.bars) > 1:
            here = self.tr("A break after {0}") if self._break_at(gap) in self._field.breaks else self.tr("After {0}")
            self.setAccessibleDescription(here.format(self.bars[self._gap - 1].label))
        self.update()

    def _within(self, gap: int) -> int:
        return max(1, min(len(self.bars) - 1, gap))

    def _gap_near(self, x: float) -> int:
        return self._within(round((x - WIDE) / (self.gap_x(1) - WIDE)))

    def _break_at(self, gap: int) -> Fraction:
        return self.bars[self._within(gap) - 1].weakest

    def _break_x(self, weakest: Fraction) -> float:
        return self.gap_x(self._field.scale.position(weakest, self.bars))

    def _break_near(self, x: float) -> Fraction | None:
        return next((weakest for weakest in self._field.breaks if abs(self._break_x(weakest) - x) <= _REACH), None)

    def _replace(self, old: Fraction, new: Fraction | None) -> None:
        kept = [weakest for weakest in self._field.breaks if weakest != old]
        self.edited.emit(kept if new is None else [*kept, new])
