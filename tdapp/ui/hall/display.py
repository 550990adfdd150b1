"""The display itself. It is handed plain data, and has no way to change the event."""

import datetime
import time
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from tdapp.engine.words import is_east_asian
from tdapp.reports.document import Align, Notice
from tdapp.reports.hall import Clock, Hall, Panel, Topic
from tdapp.ui.hall import signs
from tdapp.ui.hall.brackets import bracket_pages
from tdapp.ui.hall.lists import list_pages
from tdapp.ui.hall.options import Options
from tdapp.ui.hall.rotation import Rotation
from tdapp.ui.hall.scenes import scene_pages
from tdapp.ui.kit.pen import Page, Pen, Tone, width

# The usual type size is a share of the screen, so that it is the same on the wall at any resolution.
_SIZES_DOWN, _SIZES_ACROSS = 31, 38
_HEAD, _FOOT, _MARGIN = 2.75, 1.15, 0.7
_TICK_MS, _READ_A_SECOND, _TURNS_FOR_LIVE_GAMES = 250, 15, 4


class Display(QWidget):
    def __init__(self, options: Options, event: str = "") -> None:
        super().__init__()
        self.setAccessibleName(self.tr("Hall display"))
        self.options, self.hall = options, Hall(event)
        self.rotation = Rotation()
        self.trouble = ""
        """Why what it shows may be out of date."""
        self._laid_out: tuple[Panel | None, list[Page]] | None = None
        self._since, self._second = time.monotonic(), 0
        self._clocks: Sequence[Clock] = ()
        self._ticks = QTimer(self, interval=_TICK_MS)
        self._ticks.timeout.connect(self.tick)
        self._ticks.start()

    @property
    def panel(self) -> Panel | None:
        return self.rotation.current

    @property
    def pages(self) -> list[Page]:
        """Those of the panel on show. No other is laid out, which keeps a result cheap in a large event."""
        if self._laid_out is None or self._laid_out[0] != self.panel:
            self._laid_out = self.panel, self._lay_out(self.panel)
        return self._laid_out[1]

    @property
    def page(self) -> int:
        return min(self.rotation.page, len(self.pages) - 1)

    def show_hall(self, hall: Hall, *, with_news: bool = True) -> None:
        before, old, self.hall, self.trouble = self.panel, self.hall, hall, ""
        self._clocks = self._running()
        panels = [*hall.panels, *([Panel("clock", Topic.CLOCK, self.tr("Clock"))] if self._clocks else [])]
        if self.rotation.take([p for p in panels if p.topic.value not in self.options.hidden], with_news=with_news):
            self._begin()
        elif self.panel != before or (hall.event, hall.occasion, hall.clocks) != (old.event, old.occasion, old.clocks):
            self._lay_out_again()

    def set_options(self, options: Options) -> None:
        self.options = options
        self.show_hall(self.hall, with_news=False)
        self._lay_out_again()

    def turn(self, step: int = 1) -> None:
        self.rotation.turn(step, lambda: len(self.pages))
        self._begin()

    def tick(self) -> None:
        if time.monotonic() - self._since >= self._seconds():
            self.turn()
        if self.panel and self.panel.is_live:
            self.update()
        if (second := int(time.time())) != self._second:
            self._second = second
            if self._running() != self._clocks:
                self.show_hall(self.hall)
                self.update()
            head, body, foot = self._parts()
            is_clock = self.panel is not None and self.panel.topic is Topic.CLOCK
            for part in (foot, *([head] if self._clocks else []), *([body] if is_clock else [])):
                self.update(part.toAlignedRect())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out_again()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            pen, (head, body, foot) = Pen(painter, dark=self.options.dark), self._parts()
            pen.fill(QRectF(self.rect()), Tone.GROUND)
            self._draw_head(pen, head)
            if event.region().intersects(body.toRect().adjusted(2, 2, -2, -2)):
                self.pages[self.page].draw(pen)
            self._draw_foot(pen, foot)

    def _running(self) -> list[Clock]:
        return [clock for clock in self.hall.clocks if clock.is_on(time.time())]

    def _seconds(self) -> float:
        if self.panel and self.panel.is_live:
            return self.options.seconds * _TURNS_FOR_LIVE_GAMES
        notice = self.panel and self.panel.notice
        return max(self.options.seconds, len(notice.subject + notice.text) / _READ_A_SECOND if notice else 0)

    def _begin(self) -> None:
        self._since = time.monotonic()
        self.setAccessibleDescription(self.panel.title if self.panel else "")
        self.update()

    def _lay_out_again(self) -> None:
        self._laid_out = None
        self.update()

    def _unit(self) -> float:
        return max(4.0, min(self.height() / _SIZES_DOWN, self.width() / _SIZES_ACROSS))

    def _parts(self) -> tuple[QRectF, QRectF, QRectF]:
        unit = self._unit()
        whole = QRectF(self.rect()).adjusted(_MARGIN * unit, unit * 0.3, -_MARGIN * unit, 0)
        head = QRectF(whole.left(), whole.top(), whole.width(), _HEAD * unit)
        foot = QRectF(whole.left(), whole.bottom() - _FOOT * unit, whole.width(), _FOOT * unit)
        return head, whole.adjusted(0, (_HEAD + 0.15) * unit, 0, -(_FOOT + 0.1) * unit), foot

    def _lay_out(self, panel: Panel | None) -> list[Page]:
        room, size = self._parts()[1], self._unit() * self.options.percent / 100
        if panel is not None and panel.topic is Topic.CLOCK:
            return [Page(lambda pen: signs.draw_clocks(self._clocks, time.time(), room, pen))]
        pages = []
        if panel is not None:
            pages += [*list_pages(panel.tables, panel.minor, room, size), *bracket_pages(panel.wings, room, size)]
            pages += scene_pages(panel.scenes, room, size)
        welcome = Notice(self.hall.event, self.hall.occasion, "")
        return pages or [Page(partial(signs.draw_notice, (panel and panel.notice) or welcome, room))]

    def _draw_head(self, pen: Pen, head: QRectF) -> None:
        if (panel := self.panel) is None:
            return
        unit, moment = self._unit(), time.time()
        upper, lower = head.adjusted(0, 0, 0, -1.8 * unit), head.adjusted(0, 0.95 * unit, 0, 0)
        if clock := self._clock_of(panel):
            said = f"{clock.name} · {clock.remark(moment)}"
            pen.write(said, upper.adjusted(head.width() * 0.6, 0, 0, 0), unit * 0.75, Tone.QUIET, Align.RIGHT)
            pen.write(clock.face(moment), lower, unit * 1.9, signs.clock_tone(clock, moment), Align.RIGHT, bold=True)
            upper.setWidth(head.width() * 0.58)
            lower.setWidth(head.width() - (width(clock.face(moment), True) * 1.9 + 0.5) * unit)
        pen.write(self.hall.event, upper, unit * 0.75, Tone.QUIET)
        title = self.tr("Announcement · {0}").format(panel.notice.moment) if panel.notice else panel.title
        if panel.section:
            taken = min(lower.width() * 0.45, width(panel.section, True) * 1.5 * unit + 1)
            pen.write(panel.section, lower.adjusted(0, 0, taken - lower.width(), 0), unit * 1.5, Tone.ACCENT, bold=True)
            lower.adjust(taken + 0.7 * unit, 0, 0, 0)
        if panel.topic in (Topic.PLAYERS, Topic.PAIRINGS) and len(self.pages) > 1:
            # As on the spine of a dictionary, so that one glance tells whether this page is worth reading.
            span = " – ".join(map(_initials, self.pages[self.page].span))
            taken = (width(span, True) * 1.5 + 0.8) * unit
            at = min(lower.width() - taken, width(title, True) * 1.5 * unit + 1)
            pen.write(span, lower.adjusted(at + 0.7 * unit, 0, 0, 0), unit * 1.5, Tone.ACCENT, bold=True)
            lower.setWidth(at)
        pen.write(title, lower, unit * 1.5, bold=True)

    def _clock_of(self, panel: Panel) -> Clock | None:
        """The section's own, or else the next to run out."""
        if panel.topic is Topic.CLOCK:
            return None
        own = [clock for clock in self._clocks if clock.section == panel.section]
        return min(own or self._clocks, key=lambda clock: clock.left(time.time()), default=None)

    def _draw_foot(self, pen: Pen, foot: QRectF) -> None:
        unit, after = self._unit(), self.rotation.neighbour(1)
        words = [self.tr("Page {0} of {1}").format(self.page + 1, len(self.pages))] if len(self.pages) > 1 else []
        if after is not None and after is not self.panel:
            words.append(self.tr("Next: {0}").format(" · ".join(filter(None, (after.section, after.title)))))
        if words:
            share = min(1.0, (time.monotonic() - self._since) / self._seconds())
            pen.fill(QRectF(foot.left(), foot.bottom() - unit / 8, foot.width() * share, unit / 8), Tone.ACCENT)
        line, size = foot.adjusted(0, 0, 0, -unit / 8), unit * 0.72
        pen.write(f"{datetime.datetime.now():%H:%M}", line, size, align=Align.RIGHT, bold=True)
        line.adjust(0, 0, -2.6 * unit, 0)
        notes = self.trouble or " ".join(self.panel.notes if self.panel else ())
        taken = min(line.width() * 0.5, width(notes) * size + unit) * bool(notes)
        pen.write(
            notes,
            line.adjusted(line.width() - taken, 0, 0, 0),
            size,
            Tone.ALARM if self.trouble else Tone.QUIET,
            Align.RIGHT,
        )
        pen.write("      ".join(words), line.adjusted(0, 0, -taken, 0), size, Tone.QUIET)


def _initials(name: str) -> str:
    return name.split(" " if is_east_asian(name[:1]) else ",")[0][:3].strip(", ")
