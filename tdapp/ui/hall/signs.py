"""What fills the display with a few large words: an announcement, or the clocks."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF

from tdapp.reports.document import Align, Notice
from tdapp.reports.hall import Clock
from tdapp.ui.kit.pen import Pen, Tone, paragraph_height, width

_SUBJECT, _LAST_SECONDS = 1.5, 300


def draw_notice(notice: Notice, room: QRectF, pen: Pen) -> None:
    def heights(size: float) -> tuple[float, float]:
        subject = paragraph_height(notice.subject, room.width(), size * _SUBJECT, bold=True)
        return subject + size * 0.5 * bool(notice.text), paragraph_height(notice.text, room.width(), size)

    size = room.height() / 8
    while size > 4 and sum(heights(size)) > room.height():
        size *= 0.9
    subject, text = heights(size)
    span = room.adjusted(0, (room.height() - subject - text) * 0.45, 0, 0)
    pen.paragraph(notice.subject, span, size * _SUBJECT, Tone.ACCENT, bold=True)
    pen.paragraph(notice.text, span.adjusted(0, subject, 0, 0), size)


def draw_clocks(clocks: Sequence[Clock], moment: float, room: QRectF, pen: Pen) -> None:
    across = math.ceil(len(clocks) / math.ceil(math.sqrt(len(clocks) + 0.5))) if len(clocks) > 2 else 1
    wide, high = room.width() / across, room.height() / math.ceil(len(clocks) / across)
    for index, clock in enumerate(clocks):
        cell = QRectF(room.left() + index % across * wide, room.top() + index // across * high, wide, high)
        cell.adjust(wide / 40, high / 20, -wide / 40, -high / 20)
        part, face = cell.height() / 10, clock.face(moment)
        size = min(part * 7.2, cell.width() / max(width(face, True), width("00:00", True)))
        pen.write(
            clock.name, cell.adjusted(0, 0, 0, -8 * part), min(part * 1.6, wide / 12), align=Align.CENTRE, bold=True
        )
        pen.write(face, cell, size, clock_tone(clock, moment), Align.CENTRE, bold=True)
        pen.write(
            clock.remark(moment), cell.adjusted(0, 8 * part, 0, 0), min(part * 1.4, wide / 14), Tone.QUIET, Align.CENTRE
        )


def clock_tone(clock: Clock, moment: float) -> Tone:
    if clock.ends_at is None:
        return Tone.QUIET
    return Tone.ALARM if clock.of_round and clock.left(moment) <= _LAST_SECONDS else Tone.TEXT
