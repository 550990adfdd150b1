"""The two kinds of array that a draw is worked out in."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]
Pair = tuple[int, int]


def ints(values: Iterable[int]) -> Ints:
    return np.fromiter(values, dtype=np.int64)


def columns(pairs: Iterable[Pair]) -> tuple[Ints, Ints]:
    """The first and the second members of some pairs."""
    table = np.array(list(pairs), dtype=np.int64).reshape(-1, 2)
    return table[:, 0], table[:, 1]
