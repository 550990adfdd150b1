"""The rules in a process of their own, since a game file can ask for any amount of time and memory."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any, Self, cast

import psutil

from tdapp.engine.errors import Refusal
from tdapp.engine.words import count
from tdapp.referee.boards import Extent
from tdapp.referee.machine import Description, Machine, Position

_WATCH_EVERY = 0.02
_START_UP = 60
_DEEPEST_CALL = 100_000
_STACK = 128 << 20
_LARGEST_ANSWER = 16 << 20


@dataclass(frozen=True)
class Limits:
    seconds: float = 30
    """For loading the rules, and for each step."""
    megabytes: int = 1024


class RulesFailed(Refusal):
    """The interpreter has been stopped, and cannot go on."""


class Cancelled(Exception):
    pass


class Interpreter:
    """The methods of ``Machine``. Each raises RulesFailed at a limit, and Cancelled once ``cancel`` is set."""

    def __init__(self, text: str, name: str, limits: Limits, cancel: threading.Event | None = None) -> None:
        self._name, self._limits, self._cancel = name, limits, cancel or threading.Event()
        context = multiprocessing.get_context("spawn")
        self._pipe, their_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(their_end,), daemon=True)
        with their_end:
            self._process.start()
        try:
            self._watched = _in_the_background(self._process.pid)
            # A slow start of Python itself is not the game's fault.
            self._wait(_START_UP)
            self.description: Description = self._ask("load", text, name)
        except BaseException:
            self.close()
            raise

    def start(self) -> Position:
        return cast(Position, self._ask("start"))

    def advance(self, moves: Sequence[str]) -> Position:
        return cast(Position, self._ask("advance", moves))

    def extents(self) -> dict[str, Extent]:
        return cast(dict[str, Extent], self._ask("extents"))

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _ask(self, method: str, *arguments: object) -> Any:
        try:
            self._pipe.send((method, arguments))
        except OSError:
            raise self._failure("could not be worked out: their interpreter stopped") from None
        return self._wait(self._limits.seconds)

    def _wait(self, seconds: float) -> Any:
        deadline = time.monotonic() + seconds
        try:
            while True:
                is_ready = self._pipe.poll(_WATCH_EVERY)
                if self._cancel.is_set():
                    raise Cancelled
                if self._watched.memory_info().rss > self._limits.megabytes << 20:
                    raise self._failure(f"need more than {self._limits.megabytes} MB of memory")
                if is_ready:
                    break
                if time.monotonic() > deadline:
                    took = count(int(seconds), "second") if seconds == int(seconds) else f"{seconds:g} seconds"
                    raise self._failure(f"take more than {took} for one step")
            answer, error = self._pipe.recv()
        except (EOFError, OSError, psutil.Error):
            raise self._failure("could not be worked out: their interpreter stopped") from None
        if isinstance(error, RecursionError | MemoryError):
            raise self._failure("nest too deeply, or need more memory than there is")
        if isinstance(error, OverflowError):
            raise self._failure(f"give more than {_LARGEST_ANSWER >> 20} MB of facts and moves in one step")
        if error is not None:
            raise error
        return answer

    def _failure(self, cause: str) -> RulesFailed:
        self._process.kill()
        return RulesFailed(f"The rules of {self._name} {cause}.")


def _in_the_background(pid: int | None) -> psutil.Process:
    """The window and the players' deadlines come first, however many games are being worked out."""
    process = psutil.Process(pid)
    with suppress(psutil.Error):
        process.nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", process.nice() + 5))
    return process


def _serve(pipe: Connection) -> None:
    # Ctrl+C reaches every process of a terminal, and the referee decides what follows from it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.setrecursionlimit(_DEEPEST_CALL)
    threading.stack_size(_STACK)
    threading.Thread(target=_answer, args=(pipe,), daemon=True).start()
    # If the referee is killed, nobody would be left to stop an endless step.
    if parent := multiprocessing.parent_process():
        parent.join()
    os._exit(0)


def _answer(pipe: Connection) -> None:
    machine = None
    reply: tuple[object, BaseException | None] = (None, None)
    while True:
        try:
            pipe.send(reply)
            method, arguments = pipe.recv()
        except (EOFError, OSError):
            return
        try:
            if method == "load":
                machine = Machine(*arguments)
                reply = (machine.describe(), None)
            else:
                reply = (getattr(machine, method)(*arguments), None)
            # The limit on memory does not reach the referee's own process, which gets this and stores it.
            if len(pickle.dumps(reply)) > _LARGEST_ANSWER:
                raise OverflowError
        except (Refusal, RecursionError, MemoryError, OverflowError) as error:
            reply = (None, error)
        except Exception:
            reply = (None, RuntimeError(traceback.format_exc()))
