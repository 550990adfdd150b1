"""Lots that come from the event's seed, so that every draw can be repeated."""

import hashlib
from collections.abc import Iterable


def lot(seed: int, *purpose: object) -> int:
    """A 62-bit number that depends only on the seed and on what the lot is for."""
    digest = hashlib.blake2b(repr((seed, *purpose)).encode(), digest_size=8).digest()
    return int.from_bytes(digest) >> 2


def tie_lots(seed: int, entrants: Iterable[int]) -> dict[int, int]:
    """Each entrant's number, from 1, in the lot that breaks ties."""
    order = sorted(entrants, key=lambda entrant: lot(seed, "tie", entrant))
    return {entrant: number for number, entrant in enumerate(order, 1)}
