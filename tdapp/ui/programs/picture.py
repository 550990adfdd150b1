"""Draw one moment of a game between programs. The window and the hall display both use this."""

import math
import time

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from tdapp.engine.game.scenes import Contender, Fact, Grid, Scene, Square
from tdapp.engine.words import count
from tdapp.reports.document import Align
from tdapp.ui.kit.pen import Pen, Tone, font, width

_CARD, _LINE = 2.6, 1.05
"""Heights, in multiples of the type size."""
# Light, then dark.
_SQUARES = (("#eef1f5", "#dfe4eb"), ("#39424f", "#2e3641"))
_MARK = ("#12529a", "#8cc6ff")


def paint_scene(painter: QPainter, room: QRectF, scene: Scene, *, dark: bool) -> None:
    painter.save()
    painter.setClipRect(room)
    _Picture(painter, scene, room, dark).paint()
    painter.restore()


class SceneView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.scene: Scene | None = None
        self.placeholder = ""
        self.setAccessibleName(self.tr("Board"))
        self.setMinimumSize(320, 240)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._clock = QTimer(self, interval=100)
        self._clock.timeout.connect(self.update)

    def show_scene(self, scene: Scene | None) -> None:
        self.scene = scene
        self.setAccessibleDescription(scene.caption if scene else self.placeholder)
        if not (scene and any(contender.is_thinking for contender in scene.contenders)):
            self._clock.stop()
        elif not self._clock.isActive():
            self._clock.start()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        ground, room = self.palette().color(QPalette.ColorRole.Base), QRectF(self.rect()).adjusted(12, 8, -12, -8)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), ground)
            painter.setPen(self.palette().color(QPalette.ColorRole.Mid))
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
            if self.scene:
                paint_scene(painter, room, self.scene, dark=ground.lightness() < 128)
            else:
                painter.setPen(self.palette().color(QPalette.ColorRole.PlaceholderText))
                painter.drawText(room, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.placeholder)


class _Picture:
    def __init__(self, painter: QPainter, scene: Scene, room: QRectF, dark: bool) -> None:
        self._painter, self._scene, self._room, self._dark = painter, scene, room, dark
        self._pen, self._is_wide = Pen(painter, dark=dark), room.width() > 1.45 * room.height()
        down = max(17, 4 + _CARD * len(scene.contenders)) if self._is_wide else 24
        self._unit = max(4.0, min(room.height() / down, room.width() / 30))

    def paint(self) -> None:
        scene, unit, room = self._scene, self._unit, self._room
        head = QRectF(room.left(), room.top(), room.width(), 1.5 * unit)
        taken = min(head.width() * 0.45, width(scene.title, True) * unit + 1)
        self._pen.write(scene.title, head.adjusted(0, 0, taken - head.width(), 0), unit, bold=True)
        self._pen.write(scene.caption, head.adjusted(taken + unit, 0, 0, 0), unit, Tone.QUIET, Align.RIGHT)
        body = room.adjusted(0, 1.8 * unit, 0, 0)
        if self._is_wide:
            side = body.adjusted(max(body.width() * 0.4, min(body.height(), body.width() * 0.55)) + unit, 0, 0, 0)
            main = QRectF(body.topLeft(), QPointF(side.left() - unit, body.bottom()))
            rest = side.adjusted(0, self._cards(side, 1), 0, 0)
        else:
            across = (
                3 if len(scene.contenders) in (3, 5) or len(scene.contenders) > 5 else min(2, len(scene.contenders))
            )
            main = body.adjusted(0, self._cards(body, across), 0, 0)
            # Their room is fixed, so that the board keeps its size.
            lines = 2 * bool(scene.grids)
            rest = main.adjusted(0, main.height() - lines * _LINE * unit - 1, 0, 0)
            main.setBottom(rest.top() - 0.3 * unit)
        if scene.grids:
            self._grids(main.adjusted(0, 0, 0, -self._key(main)))
        self._facts(rest if scene.grids else main)

    def _cards(self, room: QRectF, across: int) -> float:
        """Returns the height that they take."""
        gap, each = 0.3 * self._unit, _CARD * self._unit
        wide = (room.width() + gap) / across
        for n, contender in enumerate(self._scene.contenders):
            corner = room.topLeft() + QPointF(n % across * wide, n // across * each)
            self._card(QRectF(corner.x(), corner.y(), wide - gap, each - gap), contender)
        return math.ceil(len(self._scene.contenders) / across) * each + gap

    def _card(self, card: QRectF, who: Contender) -> None:
        pen, unit, scene = self._pen, self._unit, self._scene
        pen.fill(card, Tone.STRIPE)
        figure, tone, size = f"{who.seconds:.1f} s" if who.seconds else "", Tone.QUIET, 0.75 * unit
        if who.goal is not None:
            figure, tone, size = str(who.goal), Tone.TEXT, 1.5 * unit
        elif who.is_thinking and scene.clock:
            left = min(scene.clock, max(0.0, scene.clock - time.time() + scene.since / 1000))
            figure, size = f"{math.ceil(left)} s", 1.1 * unit
            tone = Tone.ACCENT if left > scene.clock / 5 else Tone.ALARM
            pen.fill(QRectF(card.left(), card.bottom() - unit / 7, card.width() * left / scene.clock, unit / 7), tone)
        inside = card.adjusted(0.4 * unit, 0.08 * unit, -0.4 * unit, -0.12 * unit)
        pen.write(figure, inside, size, tone, Align.RIGHT, bold=tone is not Tone.QUIET)
        inside.adjust(0, 0, -2.4 * unit, 0)
        upper, lower = (
            inside.adjusted(0, 0, 0, -inside.height() * 0.46),
            inside.adjusted(0, inside.height() * 0.54, 0, 0),
        )
        if who.colour:
            self._disc(QPointF(upper.left() + 0.35 * unit, upper.center().y()), 0.35 * unit, who.colour)
            upper.adjust(unit, 0, 0, 0)
        taken = min(upper.width(), width(who.name, True) * unit + 1)
        pen.write(who.name, upper, unit, bold=True)
        if who.faults and upper.width() - taken > 3 * unit:
            faults = count(who.faults, "fault")
            pen.write(faults, upper.adjusted(taken + 0.4 * unit, 0, 0, 0), 0.75 * unit, Tone.ALARM)
        said = ": ".join(filter(None, (who.role, who.move)))
        pen.write(
            (f"⚠ {who.fault} · " if who.fault else "") + said,
            lower,
            0.8 * unit,
            Tone.ALARM if who.fault else Tone.QUIET,
        )

    def _facts(self, room: QRectF) -> None:
        facts = self._scene.facts
        unit = self._unit * (1 if self._scene.grids or len(facts) > 24 else 1.5)
        widest = (max((width(fact.text, True) for fact in facts), default=1) * 0.8 + 1) * unit
        across, down = max(1, int(room.width() / widest)), int(room.height() / (_LINE * unit))
        if len(facts) > across * down > 0:
            # What has changed is what a spectator wants to see.
            shown = sorted(facts, key=lambda fact: not fact.changed)[: across * down - 1]
            facts = (*shown, Fact(f"and {len(facts) - len(shown)} more", False))
        wide = room.width() / across
        for n, fact in enumerate(facts[: across * down]):
            span = QRectF(room.left() + n % across * wide, room.top() + n // across * _LINE * unit, wide, _LINE * unit)
            self._pen.write(fact.text, span, 0.8 * unit, Tone.TEXT if fact.changed else Tone.QUIET, bold=fact.changed)

    def _key(self, room: QRectF) -> float:
        """What the labels stand for, if that fits on one line at the foot. Returns the height that it takes."""
        size = 0.7 * self._unit
        pieces = [piece for piece in self._scene.grids[0].key if piece.label != piece.name.upper()]
        texts = [f"{piece.label} {piece.name}" for piece in pieces]
        widths = [(width(text) + 2.2) * size for text in texts]
        if not pieces or sum(widths) > room.width():
            return 0
        span = QRectF(room.center().x() - sum(widths) / 2 + size, room.bottom() - 1.5 * size, room.width(), 1.5 * size)
        for piece, text, wide in zip(pieces, texts, widths, strict=True):
            self._disc(QPointF(span.left() + size / 2, span.center().y()), size / 2, piece.colour)
            self._pen.write(text, span.adjusted(1.3 * size, 0, 0, 0), size, Tone.QUIET)
            span.translate(wide, 0)
        return span.height()

    def _grids(self, room: QRectF) -> None:
        grids = self._scene.grids

        def square(across: int) -> float:
            down = math.ceil(len(grids) / across)
            return min(room.width() / across / len(grids[0].columns), room.height() / down / len(grids[0].rows))

        across = max(range(1, len(grids) + 1), key=square)
        wide, high = room.width() / across, room.height() / math.ceil(len(grids) / across)
        for n, grid in enumerate(grids):
            self._grid(QRectF(room.left() + n % across * wide, room.top() + n // across * high, wide, high), grid)

    def _grid(self, room: QRectF, grid: Grid) -> None:
        pen, small = self._pen, 0.7 * self._unit
        top, left = 1.4 * small * bool(grid.title), (max(map(width, grid.rows)) + 0.5) * small
        left = min(left, room.width() / 5)
        free = room.adjusted(left, top, 0, -1.4 * small)
        side = int(min(free.width() / len(grid.columns), free.height() / len(grid.rows)))
        if side < 2:
            return
        board = QRectF(0, 0, side * len(grid.columns), side * len(grid.rows))
        board.moveTopLeft(QPointF(int(free.center().x() - board.width() / 2), int(free.top())))
        pen.write(grid.title, QRectF(board.left(), room.top(), board.width(), top), small, Tone.QUIET, Align.CENTRE)

        def at(column: float, row: float) -> QRectF:
            return QRectF(board.left() + column * side, board.top() + row * side, side, side)

        size = min(small, 0.7 * side)
        for x, name in enumerate(grid.columns):
            pen.write(name, QRectF(at(x, 0).left(), board.bottom(), side, 1.4 * small), size, Tone.QUIET, Align.CENTRE)
            for y in range(len(grid.rows)):
                self._painter.fillRect(at(x, y), QColor(_SQUARES[self._dark][(x + y) % 2]))
        for y, name in enumerate(grid.rows):
            span = QRectF(board.left() - left, at(0, y).top(), left - 0.4 * small, side)
            pen.write(name, span, size, Tone.QUIET, Align.RIGHT)
        for square in grid.squares:
            self._square(at(square.column, square.row), square)

    def _square(self, room: QRectF, square: Square) -> None:
        painter, across = self._painter, math.ceil(math.sqrt(len(square.pieces)))
        if square.changed:
            weight = max(1.5, room.width() / 24)
            painter.setPen(QPen(QColor(_MARK[self._dark]), weight))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(room.adjusted(weight / 2, weight / 2, -weight / 2, -weight / 2))
        for n, piece in enumerate(square.pieces):
            side = room.width() / across
            own = QRectF(room.left() + n % across * side, room.top() + n // across * side, side, side)
            self._disc(own.center(), 0.39 * side, piece.colour)
            if side >= 11:
                painter.setFont(font(int(side * min(0.46, 0.6 / width(piece.label, True))), True))
                painter.setPen(QColor("black" if _is_light(QColor(piece.colour)) else "white"))
                painter.drawText(own, Qt.AlignmentFlag.AlignCenter, piece.label)

    def _disc(self, centre: QPointF, radius: float, colour: str) -> None:
        self._painter.setPen(QPen(QColor("#c5ccd6" if self._dark else "#444b55"), max(1, radius / 18)))
        self._painter.setBrush(QColor(colour))
        self._painter.drawEllipse(centre, radius, radius)


def _is_light(colour: QColor) -> bool:
    return 0.3 * colour.redF() + 0.59 * colour.greenF() + 0.11 * colour.blueF() > 0.55
