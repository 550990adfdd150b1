"""The boards of games between programs, several to a page."""

import math
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF

from tdapp.engine.game.scenes import Scene
from tdapp.ui.kit.pen import Page, Pen
from tdapp.ui.programs.picture import paint_scene

# The least that a game takes, in multiples of the type size.
_WIDE, _HIGH, _GAP = 19, 12, 0.8


def scene_pages(scenes: Sequence[Scene], room: QRectF, size: float) -> list[Page]:
    most_across = max(1, min(2, int(room.width() / size / _WIDE)))
    most = most_across * max(1, min(2, int(room.height() / size / _HIGH)))
    across, down = min(most_across, len(scenes)), math.ceil(min(most, len(scenes)) / most_across)
    own = (scenes[first : first + most] for first in range(0, len(scenes), most))
    return [Page(partial(_draw, each, across, down, room, size * _GAP)) for each in own]


def _draw(scenes: Sequence[Scene], across: int, down: int, room: QRectF, gap: float, pen: Pen) -> None:
    wide, high = (room.width() + gap) / across, (room.height() + gap) / down
    for index, scene in enumerate(scenes):
        cell = QRectF(room.left() + index % across * wide, room.top() + index // across * high, wide - gap, high - gap)
        paint_scene(pen.painter, cell, scene, dark=pen.dark)
