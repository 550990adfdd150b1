"""Go ranks and EGF ratings. As a number, 30k is -30, 1k is -1, 1d is 0 and 9d is 8."""

import re
import unicodedata
from fractions import Fraction

from tdapp.engine.errors import Refusal

WEAKEST = -30
STRONGEST = 8
MOST_STONES = 9
FFG_TO_EGF = 2050
"""What turns a French rating into a European one."""

_RANK = re.compile(r"(\d{1,2})\s*+(?:st|nd|rd|th|er|e)?[\s.-]*+(\D+?)\.?")
_GRADES = {
    "k": ("k", "kyu", "kyū", "kyuu", "ky", "級", "级", "급", "к", "кю"),
    "d": ("d", "dan", "段", "단", "д", "дан"),
    "p": ("p", "pro", "dan pro", "п"),
}
_LETTER = {word: letter for letter, words in _GRADES.items() for word in words}


def read_rank(text: str) -> str:
    """The usual short form of a rank: "3 Dan" is "3d". Raises `Refusal` for anything else."""
    found = _RANK.fullmatch(unicodedata.normalize("NFKC", text).strip().lower())
    if found and (letter := _LETTER.get(found[2].strip())):
        number = int(found[1])
        if 1 <= number <= (99 if letter == "k" else 9):
            return f"{number}{letter}"
    raise Refusal(f'"{text}" is not a rank. Write it like 12k, 3d or 1p.')


def rank_number(rank: str) -> int:
    """The strength that a rank is paired at. Professionals count as 7d to 9d, beginners as 30k at worst."""
    number, letter = int(rank[:-1]), rank[-1]
    if letter == "p":
        return 6 + (number - 1) // 3
    return number - 1 if letter == "d" else max(WEAKEST, -number)


def rank_name(number: int) -> str:
    return f"{number + 1}d" if number >= 0 else f"{-number}k"


def rating_of_rank(number: int) -> int:
    return 2100 + 100 * number


def rating_of_aga(aga: Fraction) -> Fraction:
    """The EGF rating of an AGA rating, whose scale has nothing between -1 and 1."""
    return 100 * aga + (1950 if aga > 0 else 2150)


def aga_strength(rank: str, rating: Fraction | None) -> Fraction | None:
    """A player on the AGA's scale: by the rating if it lies within the rank, and otherwise in the rank's middle."""
    if not rank and rating is None:
        return None
    number = pairing_rank(rank, rating)
    whole = -int(rank[:-1]) if rank.endswith("k") else number + (number >= 0)
    if rating is not None and int(aga := (rating - (1950 if whole > 0 else 2150)) / 100) == whole:
        return aga
    return whole + Fraction(1 if whole > 0 else -1, 2)


def pairing_rank(rank: str, rating: Fraction | None) -> int:
    """The rank if there is one, else the rank of the rating, else 30k."""
    if rank:
        return rank_number(rank)
    return WEAKEST if rating is None else max(WEAKEST, min(STRONGEST, (rating - 2050) // 100))
