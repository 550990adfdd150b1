"""Ids and strengths as the American Go Association writes them."""

import re
from collections.abc import Collection
from fractions import Fraction
from itertools import count

from tdapp.engine.errors import Refusal
from tdapp.engine.words import read_number

_RANK = re.compile(r"(\d{1,3}) ?(?:(d)|dan|(k)|(kyu))", re.IGNORECASE)


def normal_id(text: str) -> str:
    """Both "usa02122" and "2122" are USA2122. Raises `Refusal` for what is no id."""
    text = text.strip()
    if not re.fullmatch(r"\w+", text, re.ASCII):
        raise Refusal(f'"{text}" is not an id. An id has only letters, digits and _, such as USA1234 or TMP1.')
    return re.sub(r"(?<!\d)0+(?=\d)", "", f"USA{text}" if text[0].isdigit() else text.upper())


def member_number(text: str) -> str:
    """The bare number of a member's id. Empty for a temporary id, or any other text."""
    found = re.fullmatch(r"(?:USA)?0*([1-9][0-9]*)", text.strip(), re.IGNORECASE)
    return found[1] if found else ""


def temporary_id(taken: Collection[str]) -> str:
    return next(f"TMP{number}" for number in count(1) if f"TMP{number}" not in taken)


def whole_rank(text: str) -> int | None:
    """3 for "3d" and -10 for "10k". None if the text is not a rank from 99k to 19d."""
    found = _RANK.fullmatch(text)
    if not found:
        return None
    number, is_kyu = int(found[1]), bool(found[3] or found[4])
    if not 1 <= number <= (99 if is_kyu else 19):
        return None
    return -number if is_kyu else number


def rank_of(rating: Fraction) -> str:
    """Both 4.0 and 4.99 are 4d, and -10.99 is 10k."""
    return f"{abs(int(rating))}{'d' if rating > 0 else 'k'}"


def rating_of(strength: str) -> Fraction | None:
    """A rating as written, or the middle of a rank. None if the text is neither."""
    if (whole := whole_rank(strength)) is not None:
        return whole + Fraction(1 if whole > 0 else -1, 2)
    rating = read_number(strength)
    return rating if rating is not None and (1 <= rating < 20 or -100 < rating <= -1) else None


def is_unknown(strength: str) -> bool:
    """The AGA's lists write 0.0 for an unrated member."""
    return read_number(strength) == 0


def not_a_strength(text: str) -> Refusal:
    return Refusal(f'"{text}" is neither a rank from 99k to 19d, nor a rating such as 3.5 or -10.2.')
