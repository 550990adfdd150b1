"""Python collects garbage on whichever thread is running, and a Qt object that dies on another can crash the window."""

import gc

from PySide6.QtCore import QObject, QTimer

_EVERY_MS = 250


def collect_on_this_thread(owner: QObject) -> None:
    """Collect garbage only on this thread, for as long as ``owner`` lives."""
    timer = QTimer(owner, interval=_EVERY_MS)
    timer.timeout.connect(_collect)
    owner.destroyed.connect(gc.enable)
    gc.disable()
    timer.start()


def _collect() -> None:
    young, middle, old = (count > limit for count, limit in zip(gc.get_count(), gc.get_threshold(), strict=True))
    if young:
        gc.collect(2 if old else 1 if middle else 0)
