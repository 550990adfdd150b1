"""Writing on the hall display. Sizes are in pixels, and widths without a size are in multiples of the type size."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import cache, lru_cache
from pathlib import Path

import font_source_sans_pro
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetricsF, QPainter, QPen

from tdapp.reports.document import Align
from tdapp.reports.hall import PARTNERS

_MEASURED_AT, _SMALLEST = 100, 0.72


class Tone(Enum):
    """Light, then dark. A projector washes colours out, so these lie further apart than the window's."""

    GROUND = ("#ffffff", "#0d1117")
    STRIPE = ("#e4e9f0", "#232b37")
    TEXT = ("#000000", "#ffffff")
    QUIET = ("#444b55", "#b9c2ce")
    ACCENT = ("#12529a", "#8cc6ff")
    ALARM = ("#b3140c", "#ff9a8f")


@cache
def _family() -> str:
    """The face that tdapp prints in. It is narrower than most desktops' own, which leaves room for names."""
    files = (Path(font_source_sans_pro.font_directory, f"SourceSansPro-{cut}.ttf") for cut in ("Regular", "Bold"))
    added = [QFontDatabase.addApplicationFont(str(file)) for file in files]
    return next(iter(QFontDatabase.applicationFontFamilies(added[0])), QFont().family())


@lru_cache(maxsize=256)
def font(size: int, bold: bool = False) -> QFont:
    face = QFont(_family())
    face.setPixelSize(max(1, size))
    face.setBold(bold)
    # Hinted widths would not scale with the size.
    face.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return face


@lru_cache(maxsize=20_000)
def width(text: str, bold: bool = False) -> float:
    return QFontMetricsF(font(_MEASURED_AT, bold)).horizontalAdvance(text) / _MEASURED_AT


class Pen:
    def __init__(self, painter: QPainter, *, dark: bool) -> None:
        self.painter, self.dark = painter, dark
        self._colours = {tone: QColor(tone.value[dark]) for tone in Tone}
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def write(
        self,
        text: str,
        span: QRectF,
        size: float,
        tone: Tone = Tone.TEXT,
        align: Align = Align.LEFT,
        bold: bool = False,
    ) -> None:
        """One line. If it is too long it shrinks a little, and then ends in an ellipsis."""
        if not text or span.width() <= 0:
            return
        fitting = span.width() / max(width(text, bold), 0.01)
        own = int(max(size * _SMALLEST, min(size, fitting)))
        if own > fitting:
            text = _shortened(text, span.width() / own, bold)
        spare = span.width() - width(text, bold) * own
        left = span.left() + spare * {Align.LEFT: 0, Align.CENTRE: 0.5, Align.RIGHT: 1}[align]
        self.painter.setFont(font(own, bold))
        self.painter.setPen(self._colours[tone])
        self.painter.drawText(QPointF(left, span.center().y() + size * 0.33), text)

    def paragraph(self, text: str, span: QRectF, size: float, tone: Tone = Tone.TEXT, bold: bool = False) -> None:
        self.painter.setFont(font(int(size), bold))
        self.painter.setPen(self._colours[tone])
        self.painter.drawText(span, _wrapping(text, span.width(), size, bold), text)

    def fill(self, span: QRectF, tone: Tone) -> None:
        self.painter.fillRect(span.toRect(), self._colours[tone])

    def line(self, points: list[QPointF], weight: float, tone: Tone = Tone.QUIET) -> None:
        self.painter.setPen(QPen(self._colours[tone], weight))
        self.painter.drawPolyline(points)


def _shortened(text: str, room: float, bold: bool) -> str:
    """Partners share the room, so that one long name never pushes the other out."""
    names, metrics = text.split(PARTNERS), QFontMetricsF(font(_MEASURED_AT, bold))
    room -= (len(names) - 1) * width(PARTNERS, bold)
    for done, index in enumerate(sorted(range(len(names)), key=lambda index: width(names[index], bold))):
        share = room / (len(names) - done) * _MEASURED_AT
        names[index] = metrics.elidedText(names[index], Qt.TextElideMode.ElideRight, share)
        room -= width(names[index], bold)
    return PARTNERS.join(names)


def paragraph_height(text: str, room: float, size: float, bold: bool = False) -> float:
    metrics = QFontMetricsF(font(int(size), bold))
    return metrics.boundingRect(QRectF(0, 0, room, 0), _wrapping(text, room, size, bold), text).height() if text else 0


def _wrapping(text: str, room: float, size: float, bold: bool) -> int:
    """Words stay whole, unless one is longer than a line, as a web address can be."""
    is_long = any(width(word, bold) * size > room for word in text.split())
    return Qt.AlignmentFlag.AlignHCenter | (Qt.TextFlag.TextWrapAnywhere if is_long else Qt.TextFlag.TextWordWrap)


@dataclass(frozen=True)
class Page:
    draw: Callable[[Pen], None]
    span: tuple[str, ...] = ()
    """In a list, the first cell of its first row and of its last."""
