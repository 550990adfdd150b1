"""Setting the round clock."""

import datetime
import time
from collections.abc import Callable, Sequence

from PySide6.QtCore import QTime, QTimer
from PySide6.QtWidgets import QCheckBox, QLineEdit, QRadioButton, QSpinBox, QTimeEdit

from tdapp.director.core.desk import Desk
from tdapp.director.hall import clock
from tdapp.ui.event.live_dialog import LiveDialog
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.dialog import Form
from tdapp.ui.kit.widgets import STRETCH, button, label, row, ticked


class ClockDialog(LiveDialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, self.tr("Round clock"))
        self.face, self._remark = label(scale=3), label(wrap=True)
        self.for_minutes, self.until = ticked(QRadioButton(self.tr("&For"))), QRadioButton(self.tr("&Until"))
        self.minutes = QSpinBox(minimum=1, maximum=clock.LONGEST, suffix=self.tr(" minutes"))
        self.minutes.setValue(clock.usual_minutes(*workspace.at))
        self.minutes.setAccessibleName(self.tr("Minutes"))
        self.minutes.valueChanged.connect(lambda: self.for_minutes.setChecked(True))
        self.end = QTimeEdit(QTime((QTime.currentTime().hour() + 1) % 24, 0))
        self.end.setDisplayFormat("HH:mm")
        self.end.setAccessibleName(self.tr("End"))
        self.end.timeChanged.connect(lambda: self.until.setChecked(True))
        self.label = QLineEdit(maxLength=clock.LONGEST_LABEL)
        self.everywhere = QCheckBox(self.tr("In &all sections"), self)
        self.everywhere.setVisible(len(clock.all_sections(self.desk)) > 1)
        self.start = button("", self._start)
        self.pause = button("", self._pause)
        self.less = button(self.tr("−&1 min"), lambda: self._add(-1))
        self.more = button(self.tr("+&5 min"), lambda: self._add(5))
        self.stop = button(self.tr("Turn &off"), lambda: self._command(clock.stop))
        form = Form()
        form.addRow(self.for_minutes, self.minutes)
        form.addRow(self.until, self.end)
        form.add(self.tr("Label"), self.label, self.tr("For a countdown that is not the round's, such as Lunch."))
        running = row(self.pause, self.less, self.more, self.stop, STRETCH)
        self.set_body(row(self.face, STRETCH), self._remark, running, form, row(self.everywhere, STRETCH, self.start))
        ticks = QTimer(self, interval=250)
        ticks.timeout.connect(self._tick)
        self.finished.connect(ticks.stop)
        ticks.start()
        self.refresh()
        self.minutes.setFocus()
        self.minutes.selectAll()

    def refresh(self) -> None:
        self._clock = own = clock.clock(*self.workspace.at)
        self.label.setPlaceholderText(clock.usual_label(*self.workspace.at))
        self.start.setText(self.tr("&Start again") if own else self.tr("&Start"))
        # Enter must not throw a running clock away.
        self.start.setDefault(own is None)
        self.pause.setText(self.tr("&Resume") if own and own.ends_at is None else self.tr("&Pause"))
        for each in (self.pause, self.less, self.more, self.stop):
            each.setEnabled(own is not None)
        self._tick()

    def _tick(self) -> None:
        own, moment = self._clock, time.time()
        if own is not None and not own.is_on(moment):
            self.refresh()
            return
        self.face.setText(own.face(moment) if own else self.tr("Off"))
        self._remark.setText(
            f"{own.label}: {own.remark(moment)}" if own else self.tr("The hall display shows no clock.")
        )

    def _stages(self) -> list[int]:
        return clock.all_sections(self.desk) if self.everywhere.isChecked() else [self.workspace.stage]

    def _command(self, command: Callable[[Desk, Sequence[int]], object]) -> None:
        self.attempt(lambda: command(self.desk, self._stages()))

    def _start(self) -> None:
        self.minutes.interpretText()
        end = datetime.time(self.end.time().hour(), self.end.time().minute())

        def start(desk: Desk, stages: Sequence[int]) -> None:
            clock.start(desk, stages, end if self.until.isChecked() else self.minutes.value(), self.label.text())
            self.reject()

        self._command(start)

    def _pause(self) -> None:
        self._command(clock.resume if self._clock and self._clock.ends_at is None else clock.pause)

    def _add(self, minutes: int) -> None:
        self._command(lambda desk, stages: clock.add_minutes(desk, stages, minutes))
