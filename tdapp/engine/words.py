"""Numbers and names as a director reads and types them."""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from tdapp.engine.text import Text, joined, say, say_n

_PARTS = {Fraction(1, 4): "¼", Fraction(1, 2): "½", Fraction(3, 4): "¾"}
# Letters that Unicode does not split into a base letter and an accent.
_PLAIN = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})
_HIRAGANA = {katakana: katakana - 0x60 for katakana in range(0x30A1, 0x30F7)}
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\ufeff\ufffe\uffff\ud800-\udfff]")
# Compiling this takes long enough to be left until it is needed.
_EAST_ASIAN = "[\u3005\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3\uf900-\ufaff\U00020000-\U0003134f]+"
_DECIMAL = re.compile(r"[+-]?(\d{1,18}([.,]\d{0,9})?|[.,]\d{1,9})")


def points(value: Fraction | int) -> str:
    """``Fraction(7, 2)`` is "3½"."""
    whole, part = divmod(abs(Fraction(value)), 1)
    if not part:
        return str(int(value))
    if part not in _PARTS:
        return two_places(Fraction(value))
    return f"{'-' if value < 0 else ''}{whole or ''}{_PARTS[Fraction(part)]}"


def decimal(value: Fraction | int) -> str:
    """``Fraction(13, 2)`` is "6.5"."""
    return str(plain_number(value))


def two_places(value: Fraction) -> str:
    return f"{float(value):.2f}"


def plain_number(value: Fraction | int) -> int | float:
    """The value as JSON and spreadsheets hold it."""
    return int(value) if value.denominator == 1 else float(value)


def read_number(text: str) -> Fraction | None:
    """Read "6.5", "6,5" or "6½". None if the text is no number."""
    text = text.strip().replace("−", "-").replace("½", ".5").replace("1/2", ".5")
    return Fraction(text.replace(",", ".")) if _DECIMAL.fullmatch(text) else None


def count(number: int, one: str, many: str = "") -> str:
    """English only. A sentence that is to be translated uses `say_n`."""
    return f"{number} {one if number == 1 else many or one + 's'}"


@lru_cache(maxsize=2048)
def ordinal(number: int) -> Text:
    if number == 1:
        # French, for one, ends 1st and 21st differently.
        return say("1st")
    match 0 if 10 <= number % 100 <= 20 else number % 10:
        case 1:
            return say("{n}st", n=number)
        case 2:
            return say("{n}nd", n=number)
        case 3:
            return say("{n}rd", n=number)
    return say("{n}th", n=number)


def letter_of(index: int) -> str:
    """From 0: A to Z, then AA."""
    return (letter_of(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def listing(items: Iterable[object], most: int = 8) -> Text:
    """Join items as a sentence does. Semicolons part them where they hold commas, as names do."""
    texts = [item if isinstance(item, str) else str(item) for item in items]
    if len(texts) > most:
        texts = [*texts[: most - 1], say_n("{n} more", "{n} more", len(texts) - most + 1)]
    if len(texts) < 2:
        return joined(texts)
    others = texts[0] if len(texts) == 2 else joined(texts[:-1], "; " if any("," in t for t in texts) else ", ")
    return say("{others} and {last}", others=others, last=texts[-1])


def against(sides: Iterable[str]) -> Text:
    """The sides of a match by their names, such as "Ann against Bo". There may be any number of them."""
    *others, last = sides
    return say("{one} against {other}", one=against(others), other=last) if others else joined([last])


def tidy(text: str) -> str:
    """One line with single spaces and composed accents, so that equal names compare equal."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", " ".join(text.split()))).split())


def fold(text: str) -> str:
    """The text without case or accents, and with one kind of kana, for searching and sorting."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN)).translate(_HIRAGANA)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def is_east_asian(text: str) -> bool:
    """Whether it is all ideographs, kana or hangul, in which the family name always comes first."""
    return not text.isascii() and re.fullmatch(_EAST_ASIAN, text) is not None


def full_name(family_name: str, given_name: str) -> str:
    """As it is shown: "Berg, Ola", and "林 雨桐", which needs no comma to say what comes first."""
    if family_name and given_name and is_east_asian(family_name + given_name):
        return f"{family_name} {given_name}"
    return filed_name(family_name, given_name)


def filed_name(family_name: str, given_name: str) -> str:
    """As other programs read it, with the comma in any script."""
    return ", ".join(part for part in (family_name, given_name) if part)


def spoken_name(family_name: str, given_name: str) -> str:
    parts = (family_name, given_name) if is_east_asian(family_name) else (given_name, family_name)
    return " ".join(filter(None, parts))


def round_and_table(number: int, table: int | None) -> Text:
    """Where a match is played. One in the queue has no table, and one of a ladder or a league has round 0."""
    if table is None:
        return say("Round {round}", round=number) if number else say("Game")
    if not number:
        return say("Game, table {table}", table=table)
    return say("Round {round}, table {table}", round=number, table=table)


def at_table(table: int | None) -> Text:
    return say("in the queue") if table is None else say("at table {table}", table=table)


def both_names(name: str, latin_name: str) -> str:
    return f"{name} ({latin_name})" if latin_name else name


def in_alphabet(name: str, latin_name: str) -> str:
    """What a name is sorted by. A player may have a second one in another script, and either may be the Latin one."""
    return fold(latin_name if latin_name and not fold(name)[:1].isascii() else name)
