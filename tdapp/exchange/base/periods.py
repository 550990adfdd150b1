"""A chess time control of several periods, such as 90 minutes for 40 moves and then 30 for the rest."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tdapp.engine.words import count

_IN_TRF = re.compile(r"(?:([1-9]\d{0,2})/)?([1-9]\d{0,4})(?:\+(\d{1,4}))?")
# As announcements have it: 90/40+30+30, 40/90+30+30, or 100/40+50/20+15+30.
_SPOKEN = re.compile(r"((?:[1-9]\d{0,2}/[1-9]\d{0,2}\+){1,3})([1-9]\d{0,2})(?:\+(\d{1,3}))?")


class Period(NamedTuple):
    seconds: int
    moves: int = 0
    """0 is the rest of the game."""
    increment: int = 0


def read_trf_periods(text: str) -> tuple[Period, ...]:
    """From 40/5400+30:1800+30. None of them if the text is not in that form."""
    found = [_IN_TRF.fullmatch(part) for part in text.split(":")]
    periods = tuple(Period(int(part[2]), int(part[1] or 0), int(part[3] or 0)) for part in found if part)
    return periods if len(periods) == len(found) and all(period.moves for period in periods[:-1]) else ()


def read_spoken_periods(text: str) -> tuple[Period, ...]:
    """Minutes and moves may come in either order, and the first period has more minutes than moves."""
    if not (found := _SPOKEN.fullmatch(text)):
        return ()
    pairs = [tuple(map(int, pair.split("/"))) for pair in found[1].rstrip("+").split("+")]
    at, increment = int(pairs[0][0] < pairs[0][1]), int(found[3] or 0)
    limited = (Period(60 * pair[at], pair[1 - at], increment) for pair in pairs)
    return *limited, Period(60 * int(found[2]), 0, increment)


def trf_text(periods: Sequence[Period]) -> str:
    return ":".join(
        f"{f'{moves}/' if moves else ''}{seconds}{f'+{increment}' if increment else ''}"
        for seconds, moves, increment in periods
    )


def periods_in_words(periods: Sequence[Period]) -> str:
    increments = {period.increment for period in periods}

    def words(period: Period) -> str:
        time = count(period.seconds, "second") if period.seconds % 60 else count(period.seconds // 60, "minute")
        moves = f" for {count(period.moves, 'move')}" if period.moves else ""
        return time + moves + (_added(period.increment) if len(increments) > 1 else "")

    return ", then ".join(map(words, periods)) + (_added(*increments) if len(increments) == 1 else "")


def _added(increment: int) -> str:
    return f" plus {count(increment, 'second')} a move" if increment else ""
