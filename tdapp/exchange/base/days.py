"""The days of a tournament, as its file states them."""

import datetime
import re

# Only the year first is certain: 04/05/2031 is in April or in May, depending on who wrote it.
_DAY = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)")


def read_days(text: str, notices: list[str]) -> tuple[datetime.date | None, datetime.date | None]:
    """The first day, and the last if there is one. What cannot be read is left out with a notice."""
    try:
        days = [datetime.date(int(year), int(month), int(day)) for year, month, day in _DAY.findall(text)]
    except ValueError:
        days = []
    if text.strip(", ") and not days:
        notices.append(
            f'The date "{text.strip()[:60]}" is not like 2026-04-11, and is left out. Enter it in the settings.'
        )
    elif days and days[-1] < days[0]:
        notices.append(f"The last day, {days[-1]}, is before the first, and is left out.")
        days = days[:1]
    return days[0] if days else None, days[-1] if days[1:] else None
