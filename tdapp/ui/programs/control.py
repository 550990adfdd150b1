"""Keeps the referee going while the window stays live."""

import time
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

from tdapp.director.programs import rounds
from tdapp.director.programs.playing import Referee
from tdapp.ui.event.workspace import Workspace

_PUMP_MS, _BETWEEN_ROUNDS_MS, _RETRY_MS = 50, 1500, 5000


class Control(QObject):
    moved = Signal()
    """A game has started, moved on or ended."""
    stages_changed = Signal()
    """Play has begun or ended in a stage."""
    began = Signal(int, int)
    """The stage and the round."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self.referee = workspace, Referee(workspace.desk)
        self.goes_on = False
        """The next round follows by itself."""
        self._stage: int | None = None
        """Whose round was started, and has not been cancelled."""
        self.stages: set[int] = set()
        """Those in play. The referee's own set lacks a match for a moment, while a result of it is entered."""
        self.moved.connect(self._compare_stages)
        self._timer = QTimer(self, interval=_PUMP_MS)
        self._timer.timeout.connect(lambda: self._when_free(self._pump))
        self._pause = QTimer(self, interval=_BETWEEN_ROUNDS_MS)
        self._pause.timeout.connect(lambda: self._when_free(self._go_on))
        self._opening = QTimer(self, interval=0)
        self._opening.timeout.connect(lambda: self._when_free(self._recover))
        self._opening.start()
        workspace.desk.before_closing.append(self._shut_down)

    @property
    def is_playing(self) -> bool:
        return self.referee.is_playing or self._pause.isActive()

    def play_round(self, stage_id: int, override: bool = False) -> None:
        self._pause.stop()
        self._stage, number = rounds.play_next(self.referee, self._workspace.desk, stage_id, override=override)
        self._timer.start(_PUMP_MS)
        self.began.emit(self._stage, number)
        self.moved.emit()

    def play_match(self, stage_id: int, round_number: int, match_id: int) -> None:
        self.referee.play(stage_id, round_number, [match_id])
        self._timer.start(_PUMP_MS)
        self.moved.emit()

    def cancel(self, match_id: int | None = None) -> None:
        self._stage = None
        self._pause.stop()
        self.referee.cancel(match_id)
        self.moved.emit()

    def _when_free(self, work: Callable[[], None]) -> None:
        """A task on another thread may be working on the event, and the news then waits for it."""
        if self._workspace.tasks.busy:
            return
        try:
            work()
        except Exception as error:
            self._stage = None
            self._pause.stop()
            # A file that takes no more is tried again now and then, so that the steps are kept if it recovers.
            self._timer.setInterval(_RETRY_MS)
            self._workspace.report(error)

    def _compare_stages(self) -> None:
        if self.stages != self.referee.stages:
            self.stages = self.referee.stages
            self.stages_changed.emit()

    def _recover(self) -> None:
        self._opening.stop()
        if notes := self.referee.recover():
            self._workspace.banner.warn("\n".join(notes))
            self._timer.start()

    def _pump(self) -> None:
        began = time.monotonic()
        moved = self.referee.pump()
        if not self.referee.is_busy:
            self._timer.stop()
            if self.goes_on and self._stage is not None and rounds.can_go_on(self._workspace.desk, self._stage):
                self._pause.start()
                moved = True
        if moved:
            self.moved.emit()
        # However many games are on, the director keeps half of the window's time.
        self._timer.setInterval(min(_RETRY_MS, max(_PUMP_MS, int(1000 * (time.monotonic() - began)))))

    def _go_on(self) -> None:
        self._pause.stop()
        if self.goes_on and self._stage is not None and rounds.can_go_on(self._workspace.desk, self._stage):
            self.play_round(self._stage)
        self.moved.emit()

    def _shut_down(self) -> None:
        for timer in (self._timer, self._pause, self._opening):
            timer.stop()
        # The window has already let go of this event, and must not be told of the cancellations.
        self._workspace.desk.listeners.clear()
