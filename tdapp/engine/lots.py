"""Lots that come from the event's seed, so that every draw can be repeated."""

import hashlib


def lot(seed: int, *purpose: object) -> int:
    """A 62-bit number that depends only on the seed and on what the lot is for."""
    digest = hashlib.blake2b(repr((seed, *purpose)).encode(), digest_size=8).digest()
    return int.from_bytes(digest) >> 2
