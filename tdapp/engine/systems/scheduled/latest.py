"""A list asks about each game in turn, and the whole bracket must not be worked out again for each."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

A = TypeVar("A")
B = TypeVar("B")
T = TypeVar("T")


def kept_for_the_latest(method: Callable[[A, B], T]) -> Callable[[A, B], T]:
    """Keeps one answer, by identity, since to hash a snapshot costs as much as to work it out."""
    latest: tuple[A, B, T] | None = None

    @wraps(method)
    def keeping(system: A, snapshot: B) -> T:
        nonlocal latest
        # Another thread may replace it meanwhile.
        kept = latest
        if kept is None or kept[0] is not system or kept[1] is not snapshot:
            latest = kept = system, snapshot, method(system, snapshot)
        return kept[2]

    return keeping
