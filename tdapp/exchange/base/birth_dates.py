"""Dates of birth as people write them."""

import datetime
import re
import unicodedata
from collections.abc import Iterable
from enum import Enum

from tdapp.engine.errors import Refusal
from tdapp.engine.words import fold

# The starts of the months' names in English, German, French, Spanish, Italian, Portuguese and Dutch.
_MONTHS = (
    *("jan ene gen", "feb fev", "mar mrz mrt maa", "apr avr abr", "may mai mag mei", "jun juin giu"),
    *("jul juil lug", "aug aou ago", "sep set", "oct okt ott out", "nov", "dec dez dic"),
)
_TIME = re.compile(r"(?<![t ,])[t ,]+\d{1,2}:\d\d.*")
_NUMBERS = re.compile(r"(\d{1,2}) ?([./ -]) ?(\d{1,2}) ?[./ -] ?(\d{4}|\d\d)\.?")
_YEAR_FIRST = re.compile(r"(\d{4})(?:\D{1,2}(\d{1,2})\D{1,2}(\d{1,2})\D?|(\d\d)(\d\d))")
_YEAR = re.compile(r"(\d{4})(?:[.,]0+|年|년)?")
_DAY_ZERO = datetime.date(1899, 12, 30)
"""Spreadsheets count days from here, and show the count when a cell has lost its format."""


class DateOrder(Enum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


class AmbiguousDate(Refusal):
    """It can be read once the order of day and month is known."""


def date_order(heading: str, texts: Iterable[str]) -> DateOrder | None:
    """The order that a column's own dates prove, or else the one that its heading asks for."""
    pairs = [(int(found[1]), int(found[3])) for text in texts if (found := _NUMBERS.fullmatch(_plain(text)))]
    day_first, month_first = (any(12 < pair[side] <= 31 and pair[1 - side] <= 12 for pair in pairs) for side in (0, 1))
    if not day_first and not month_first:
        day_first = bool(re.search(r"\b(dd?|tt|jj)\Wmm?\b", heading.lower()))
        month_first = bool(re.search(r"\bmm?\Wdd?\b", heading.lower()))
    return None if day_first == month_first else DateOrder.DAY_FIRST if day_first else DateOrder.MONTH_FIRST


def is_year(text: str) -> bool:
    return bool(_YEAR.fullmatch(_plain(text)))


def read_birth_date(text: str, order: DateOrder | None) -> datetime.date:
    """A year alone gives 1 January. Raises `Refusal`, or `AmbiguousDate` for 03/04/2011 with no order."""
    today = datetime.date.today()
    try:
        year, month, day = date_parts(text, order)
        if year < 100:
            year += 2000 if 2000 + year < today.year else 1900
        date = datetime.date(year, month, day)
    except ValueError:
        raise Refusal(f'"{text}" is not a date of birth. Write it like 2011-04-30, or only the year.') from None
    if date.year < 1900 or date > today:
        raise Refusal(f'The date of birth "{text}" is {"in the future" if date > today else "before 1900"}.')
    return date


def _plain(text: str) -> str:
    # A spreadsheet may have grouped a year's thousands.
    return re.sub(r"^([12])[ .,'](\d{3})$", r"\1\2", _TIME.sub("", unicodedata.normalize("NFKC", text).lower()))


def date_parts(text: str, order: DateOrder | None) -> tuple[int, int, int]:
    """Year, month and day. Raises `ValueError`, or `AmbiguousDate`."""
    # dateutil and dateparser silently guess at 03/04/2011, fill in missing parts and refuse a spreadsheet's day count.
    plain = _plain(text)
    if found := _YEAR.fullmatch(plain):
        return int(found[1]), 1, 1
    if found := _YEAR_FIRST.fullmatch(plain):
        return int(found[1]), int(found[2] or found[4]), int(found[3] or found[5])
    if found := re.fullmatch(r"(\d{5})(?:[.,]\d+)?", plain):
        date = _DAY_ZERO + datetime.timedelta(int(found[1]))
        return date.year, date.month, date.day
    if found := _NUMBERS.fullmatch(plain):
        first, second, year = int(found[1]), int(found[3]), int(found[4])
        # Only countries that put the day first write dates with dots.
        if order is None and found[2] != "." and first != second and max(first, second) <= 12:
            raise AmbiguousDate(
                f'"{text}" could have the day or the month first, and the other dates do not settle it.'
            )
        month_first = order is DateOrder.MONTH_FIRST if order else second > 12
        return (year, first, second) if month_first else (year, second, first)
    words = re.findall("[a-z]{3,}", fold(plain))
    [month] = [n for n, starts in enumerate(_MONTHS, 1) if words and words[-1].startswith(tuple(starts.split()))]
    day, year = map(int, re.findall(r"\d{1,4}", plain))
    return (day, month, year) if day > 31 else (year, month, day)
