"""Run one job in a process of its own. The matching holds the GIL, so a thread would still freeze the window."""

import multiprocessing
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Generic, TypeVar, cast

from tdapp.engine.errors import Refusal

T = TypeVar("T")


class Worker(Generic[T]):
    def __init__(self, job: Callable[[], T]) -> None:
        context = multiprocessing.get_context("spawn")
        self._answers, self._their_end = context.Pipe(duplex=False)
        self._process = context.Process(target=_serve, args=(job, self._their_end), daemon=True)
        self._cancelled = False

    def __call__(self) -> T:
        """Wait for the answer. What the job raises is raised here."""
        with self._answers:
            with self._their_end:
                self._process.start()
            if self._cancelled:
                self._process.kill()
            try:
                answer, error = self._answers.recv()
            except (EOFError, OSError):
                raise Refusal("The work was stopped before it finished. Nothing has changed.") from None
            finally:
                self._process.join()
        if error is not None:
            raise error
        return cast(T, answer)

    def cancel(self) -> None:
        """Safe to call from another thread, at any time."""
        self._cancelled = True
        if self._process.pid is not None:
            self._process.kill()


def _serve(job: Callable[[], object], answers: Connection) -> None:
    try:
        answers.send((job(), None))
    except Refusal as refusal:
        answers.send((None, refusal))
    except Exception:
        answers.send((None, RuntimeError(traceback.format_exc())))
