"""How long the entry row's lookup takes in a rating list of 60,000 invented players.

Run it as: python benchmarks/rating_lookup.py [PLAYERS]
Names are typed letter by letter, half of them with a typo, and every keystroke is timed.
"""

import difflib
import os
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tdapp.director.people.rating_lists import load_list
from tdapp.director.people.rating_lookup import Lookup
from tdapp.engine.words import fold

KEYSTROKE = 0.1
"""Seconds between two keys at 120 words a minute."""
TYPED_NAMES = 100

Name = tuple[str, str]


def invent(players: int, lot: random.Random) -> list[Name]:
    """Almost every family name differs, which is the slowest case."""
    syllables = [
        start + vowel for start in [*"bdfghklmnprstvz", "ch", "st", "br"] for vowel in [*"aeiouéö", "an", "er"]
    ]

    def word(least: int, most: int) -> str:
        return "".join(lot.choices(syllables, k=lot.randint(least, most))).title()

    given_names = [word(2, 3) for _ in range(players // 5)]
    return [(word(2, 5), lot.choice(given_names)) for _ in range(players)]


def mistyped(word: str, lot: random.Random) -> str:
    """Two letters exchanged, or one missing, doubled or wrong."""
    at = lot.randrange(1, len(word) - 1)
    middle = lot.choice((word[at + 1] + word[at], word[at + 1], word[at] * 2 + word[at + 1], "x" + word[at + 1]))
    return word[:at] + middle + word[at + 2 :]


def keystrokes(family: str, given: str) -> list[Name]:
    return [(family[:end], "") for end in range(1, len(family) + 1)] + [
        (family, given[:end]) for end in range(1, len(given) + 1)
    ]


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main(players: int) -> None:
    lot = random.Random(1)
    names = invent(players, lot)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TDAPP_HOME"] = folder
        path = Path(folder) / "allworld_lp.html"
        lines = (
            f" {10_000_000 + n}  {f'{family} {given}':38}NL  Utre    2d   --   2210    12  T291201A"
            for n, (family, given) in enumerate(names)
        )
        path.write_text("\n".join(lines), "latin-1")
        loading, preparing = seconds(lambda: load_list(path)), seconds(Lookup)
        lookup = Lookup()
    wanted = lot.sample(names, TYPED_NAMES)
    typed = [(mistyped(fold(f), lot) if n % 2 else fold(f), fold(g)) for n, (f, g) in enumerate(wanted)]
    times = sorted(seconds(partial(lookup.find, *keys)) for name in typed for keys in keystrokes(*name))
    offered = sum(
        name in [each.player[:2] for each in lookup.find(*keys)] for name, keys in zip(wanted, typed, strict=True)
    )
    plain = [fold(" ".join(name)) for name in names]
    scan = statistics.median(seconds(partial(difflib.get_close_matches, " ".join(n), plain, 8)) for n in typed[:5])
    median = statistics.median(times)
    print(f"{players:,} players: {loading:.2f} s to load the file once, {preparing:.2f} s to prepare the lookup")
    print(f"{len(times):,} keystrokes, as a share of the {KEYSTROKE * 1000:.0f} ms between two keys:")
    for what, taken in (("median", median), ("99th percentile", times[len(times) * 99 // 100]), ("slowest", times[-1])):
        print(f"  {what:16} {taken * 1000:6.1f} ms  {taken / KEYSTROKE:.3f}")
    print(f"difflib.get_close_matches over the same names: {scan * 1000:.0f} ms, {scan / median:.0f} times the median")
    print(f"The wanted player was offered for {offered} of {TYPED_NAMES} names")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 60_000)
