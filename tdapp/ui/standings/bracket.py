"""A drawn bracket, in which the mouse or the arrow keys select a match."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPalette, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from tdapp.director.places.charts import BracketView, Drawn
from tdapp.engine.stage.drawn_bracket import Box, BoxSide, rows_of
from tdapp.ui.kit.theme import GAP, SMALL, WIDE
from tdapp.ui.kit.widgets import shortened

_Colour, _Align = QPalette.ColorRole, Qt.AlignmentFlag
_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class BracketChart(QAbstractScrollArea):
    chosen = Signal()
    doubleClicked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(self.tr("Bracket"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.view = BracketView((), {})
        self.boxes: dict[str, Box] = {}
        self._frames: dict[str, QRect] = {}
        self._headings: list[tuple[QRect, str]] = []
        self._selected = ""

    def show_bracket(self, view: BracketView) -> None:
        line = self.fontMetrics().height() + SMALL
        names = {side.name for wing in view.wings for box in wing.boxes for side in box.sides}
        # With room for bold type, the seed and the score.
        need = max(map(self.fontMetrics().horizontalAdvance, names), default=0) * 8 // 7 + 4 * line
        width, pitch, top = min(max(need, 10 * line), 14 * line), 3 * line + GAP, GAP
        self.view, self.boxes, self._frames, self._headings = view, {}, {}, []
        for wing in view.wings:
            if wing.heading:
                self._headings.append((QRect(WIDE, top, 2 * width, line), wing.heading))
                top += line + SMALL
            rows = rows_of(wing.boxes)
            for box in wing.boxes:
                left = WIDE + box.column * (width + WIDE + GAP)
                self.boxes[box.name] = box
                self._frames[box.name] = QRect(left, top + line + round(rows[box.name] * pitch), width, 2 * line)
            top += round((max(rows.values()) + 1) * pitch) + WIDE
        self._fit_scroll_bars()
        self.viewport().update()

    def box(self) -> Box | None:
        return self.boxes.get(self._selected)

    def match(self) -> Drawn | None:
        return self.view.matches.get(self._selected)

    def frame(self, name: str) -> QRect:
        """Where a box is in the viewport."""
        return self._frames[name].translated(-self.horizontalScrollBar().value(), -self.verticalScrollBar().value())

    def selected_frame(self) -> QRect:
        """With the caption above it, which names the table."""
        frame = self.frame(self._selected)
        return frame.adjusted(0, -frame.height() // 2, 0, 0)

    def select(self, name: str) -> None:
        self._selected = name
        if box := self.box():
            frame, room = self.frame(name), self.viewport().rect()
            frame.adjust(-WIDE, -frame.height(), WIDE, WIDE)
            for bar, before, beyond in (
                (self.horizontalScrollBar(), frame.left(), frame.right() - room.right()),
                (self.verticalScrollBar(), frame.top(), frame.bottom() - room.bottom()),
            ):
                bar.setValue(bar.value() + min(before, max(0, beyond)))
            self.setAccessibleDescription(
                self.tr("{0}: {1} against {2}").format(box.title, *(s.name for s in box.sides))
            )
        self.viewport().update()
        self.chosen.emit()

    def matches(self) -> list[Drawn]:
        return [self.view.matches[name] for name in self.boxes if name in self.view.matches]

    def select_match(self, match_id: int | None) -> None:
        self.select(next((name for name, match in self.view.matches.items() if match.id == match_id), ""))

    def go_to_name(self, matches: Callable[[str], bool]) -> None:
        """Their match that is on, or else their last."""
        own = [name for name, box in self.boxes.items() if any(s.is_known and matches(s.name) for s in box.sides)]
        waiting = [name for name in own if name in self.view.matches and not self.view.matches[name].is_over]
        self.select((waiting or own or [""])[-1])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_scroll_bars()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.select(next((name for name in self.boxes if self.frame(name).contains(event.position().toPoint())), ""))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)
        if self.box():
            self.doubleClicked.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in _ARROWS or not self.boxes:
            super().keyPressEvent(event)
        elif self.box() is None:
            self.select(next(iter(self.boxes)))
        else:
            self.select(self._neighbour(*_ARROWS[event.key()]))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self.viewport())
        if not self.boxes:
            painter.setPen(self.palette().color(_Colour.PlaceholderText))
            painter.drawText(
                self.viewport().rect(),
                _Align.AlignCenter,
                self.tr("The bracket appears once two entrants are checked in."),
            )
            return
        shift = QPoint(self.horizontalScrollBar().value(), self.verticalScrollBar().value())
        painter.translate(-shift)
        for span, text in self._headings:
            self._write(painter, span, text, _Colour.Text, bold=True)
        painter.setPen(self.palette().color(_Colour.PlaceholderText))
        for box in self.boxes.values():
            end = QPoint(self._frames[box.name].left(), self._frames[box.name].center().y())
            for source in (self._frames[name] for name in box.joined):
                y, bend = source.center().y(), end.x() - (WIDE + GAP) // 2
                painter.drawPolyline([QPoint(source.right() + 1, y), QPoint(bend, y), QPoint(bend, end.y()), end])
        in_view = event.rect().translated(shift).adjusted(-WIDE, -WIDE, WIDE, 4 * WIDE)
        for box in self.boxes.values():
            if self._frames[box.name].intersects(in_view):
                self._paint_box(painter, box)

    def _paint_box(self, painter: QPainter, box: Box) -> None:
        frame, palette = self._frames[box.name], self.palette()
        line, match = frame.height() // 2, self.view.matches.get(box.name)
        caption, is_on = QRect(frame.left(), frame.top() - line, frame.width(), line), bool(match and not match.is_over)
        self._write(
            painter, caption, box.remark, _Colour.Link if is_on else _Colour.PlaceholderText, _Align.AlignRight, is_on
        )
        caption.setRight(caption.right() - painter.fontMetrics().horizontalAdvance(box.remark) - SMALL)
        self._write(painter, caption, f"{box.name} · {box.short_title}", _Colour.PlaceholderText)
        painter.fillRect(frame, palette.color(_Colour.AlternateBase))
        painter.setPen(palette.color(_Colour.Mid))
        painter.drawLine(frame.left(), frame.center().y(), frame.right(), frame.center().y())
        is_selected = box.name == self._selected
        painter.setPen(
            QPen(palette.color(_Colour.Link if is_selected else _Colour.PlaceholderText), 3 if is_selected else 1)
        )
        painter.drawRect(frame)
        for index, side in enumerate(box.sides):
            self._paint_side(painter, side, QRect(frame.left(), frame.top() + index * line, frame.width(), line))

    def _paint_side(self, painter: QPainter, side: BoxSide, span: QRect) -> None:
        seed, score = span.height() + SMALL, " ".join(filter(None, ("✓" if side.won else "", side.score)))
        self._write(
            painter,
            QRect(span.left(), span.top(), seed - SMALL, span.height()),
            side.seed,
            _Colour.PlaceholderText,
            _Align.AlignRight,
        )
        self._write(painter, span.adjusted(0, 0, -GAP, 0), score, _Colour.Text, _Align.AlignRight, side.won)
        room = span.adjusted(seed + SMALL, 0, -painter.fontMetrics().horizontalAdvance(score) - GAP - SMALL, 0)
        self._write(painter, room, side.name, _Colour.Text if side.is_known else _Colour.PlaceholderText, bold=side.won)

    def _write(
        self,
        painter: QPainter,
        span: QRect,
        text: str,
        colour: QPalette.ColorRole,
        align: Qt.AlignmentFlag = _Align.AlignLeft,
        bold: bool = False,
    ) -> None:
        font = self.font()
        font.setBold(bold)
        painter.setFont(font)
        painter.setPen(self.palette().color(colour))
        short = shortened(painter.fontMetrics(), text, span.width())
        painter.drawText(span, align | _Align.AlignVCenter, short)

    def _neighbour(self, across: int, down: int) -> str:
        """Sideways it follows a line where there is one. Otherwise it is the nearest box that way."""
        own, here = self.boxes[self._selected], self._frames[self._selected].center()

        def distance(name: str) -> tuple[bool, int, int]:
            away = self._frames[name].center() - here
            joined = bool(across) and (name in own.joined or own.name in self.boxes[name].joined)
            return not joined, abs(away.x()), abs(away.y())

        ahead = (n for n, f in self._frames.items() if QPoint.dotProduct(f.center() - here, QPoint(across, down)) > 0)
        return min(ahead, key=distance, default=self._selected)

    def _fit_scroll_bars(self) -> None:
        frames, room = self._frames.values(), self.viewport().size()
        for bar, whole, shown in (
            (self.horizontalScrollBar(), max((frame.right() for frame in frames), default=0), room.width()),
            (self.verticalScrollBar(), max((frame.bottom() for frame in frames), default=0), room.height()),
        ):
            bar.setRange(0, max(0, whole + WIDE - shown))
            bar.setPageStep(shown)
            bar.setSingleStep(2 * WIDE)
