"""The hall's content, read afresh in a process of its own whenever the file changes.

A thread would share the GIL with the window, and ranking a large field after every result would slow the desk.
"""

import multiprocessing
import signal
import time
import traceback
from multiprocessing.connection import Connection
from pathlib import Path

from tdapp.director.hall.content import Onlooker
from tdapp.engine.errors import Refusal
from tdapp.reports.hall import Hall

_LOOK_EVERY = 0.1
_LONGEST_REST = 1.0


class Feed:
    def __init__(self, path: Path, *, short: bool) -> None:
        context = multiprocessing.get_context("spawn")
        self._news, their_end = context.Pipe()
        self._process = context.Process(target=_follow, args=(path, short, their_end), daemon=True)
        with their_end:
            self._process.start()

    def next(self) -> Hall | Exception | None:
        """Waits for the next content, or for why it could not be read. None once the feed has ended."""
        try:
            news: Hall | Exception = self._news.recv()
        except (EOFError, OSError):
            self._process.join()
            self._news.close()
            return None
        return news

    def stop(self) -> None:
        """It only reads, so it can be ended at any moment. Safe to call from another thread."""
        self._process.kill()


def _follow(path: Path, short: bool, news: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        with Onlooker(path) as onlooker:
            last: Hall | Exception | None = None
            rest = 0.0
            # The other end sends nothing, so there is something to read only when it has gone.
            while not news.poll(rest):
                began = time.monotonic()
                if (latest := _look(onlooker, short)) is not None and latest != last:
                    news.send(last := latest)
                # Resting for as long as it worked leaves the desk a processor, even where there is only one.
                rest = max(_LOOK_EVERY, min(_LONGEST_REST, time.monotonic() - began))
    except Refusal as refusal:
        news.send(refusal)
    except OSError:
        return


def _look(onlooker: Onlooker, short: bool) -> Hall | Exception | None:
    """A fault in one reading leaves the next to try again. A file that cannot be copied ends the feed."""
    if not onlooker.catch_up():
        return None
    try:
        return onlooker.hall(short=short)
    except Refusal as refusal:
        return refusal
    except Exception:
        return RuntimeError(traceback.format_exc())
