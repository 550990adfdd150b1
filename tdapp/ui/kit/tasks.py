"""Work that could keep the window waiting, with its progress and Cancel."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from tdapp.ui.kit.widgets import button, label, lay_out, row

T = TypeVar("T")

_SHOW_AFTER_MS = 200


@dataclass(eq=False)
class _Task:
    done: Callable[[Any], object]
    failed: Callable[[Exception], object]
    stop: Callable[[], object] | None


class Tasks(QWidget):
    """Runs one task at a time on a thread. A task never touches a widget, and its answer comes back here."""

    blocking = Signal(bool)
    """The window must leave the event alone while a task that cannot be cancelled works on it."""
    _finished = Signal(object, object, object)

    def __init__(self) -> None:
        super().__init__()
        self._task: _Task | None = None
        self._threads: list[threading.Thread] = []
        self._label, bar = label(), QProgressBar()
        bar.setRange(0, 0)
        bar.setFixedSize(120, 14)
        self.cancel_button = button(self.tr("Cancel"), self.cancel, look="link")
        lay_out(self, row(self._label, bar, self.cancel_button), 0)
        self._delay = QTimer(self, singleShot=True, interval=_SHOW_AFTER_MS)
        self._delay.timeout.connect(self.show)
        self._finished.connect(self._finish)
        self.hide()

    @property
    def busy(self) -> bool:
        return self._task is not None

    def start(
        self,
        text: str,
        work: Callable[[], T],
        done: Callable[[T], object],
        failed: Callable[[Exception], object],
        *,
        stop: Callable[[], object] | None,
    ) -> None:
        """``stop`` is called on Cancel, and the answer is then dropped. With None the task cannot be cancelled."""
        self.cancel()
        self._task = task = _Task(done, failed, stop)
        self._label.setText(text)
        self.cancel_button.setVisible(stop is not None)
        self._delay.start()
        if stop is None:
            self.blocking.emit(True)

        def run() -> None:
            try:
                answer = work()
            except Exception as error:
                self._finished.emit(task, None, error)
            else:
                self._finished.emit(task, answer, None)

        self._threads = [*(thread for thread in self._threads if thread.is_alive()), threading.Thread(target=run)]
        self._threads[-1].start()

    def cancel(self) -> None:
        if self._task is not None and self._task.stop is not None:
            self._task.stop()
            self._end()

    def shut_down(self) -> None:
        self.cancel()
        for thread in self._threads:
            thread.join()

    def _end(self) -> None:
        self._task = None
        self._delay.stop()
        self.hide()

    def _finish(self, task: _Task, answer: object, error: Exception | None) -> None:
        if task is not self._task:
            return
        self._end()
        if task.stop is None:
            self.blocking.emit(False)
        if error is None:
            task.done(answer)
        else:
            task.failed(error)
