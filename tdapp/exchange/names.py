"""Part a whole name into the family name and the given name."""

import re
import unicodedata
from enum import Enum

from tdapp.engine.words import filed_name, is_east_asian

_PARTICLES = {"van", "von", "de", "der", "den", "del", "della", "di", "da", "dos", "du", "le", "la", "ter", "ten"}
_SUFFIXES = {"jr", "jr.", "sr", "sr.", "ii", "iii", "iv"}
# "K", "K." and "J.P.", and two letters that spell no name, as "AJ" and "JP" do not and "LI" and "NG" do.
_INITIALS = re.compile(r".|.*\..*|[A-Z]J|(?!NG)[B-DF-HJ-NP-TV-XZ]{2}")


class NameOrder(Enum):
    GIVEN_FIRST = "given-first"
    FAMILY_FIRST = "family-first"


def split_name(name: str, order: NameOrder | None = None) -> tuple[str, str]:
    """Family and given name from "Berg, Ola", "Ola Berg", "BERG Ola" or "Ola van der Berg"."""
    words, suffix = _words(name)
    family, comma, given = " ".join(words).partition(",")
    if comma:
        return family.strip(), " ".join([given, *suffix]).strip()
    if order is None and (capitals := _capitals(words)):
        family_words, given_words = capitals, [word for word in words if word not in capitals]
    elif order is NameOrder.FAMILY_FIRST or is_east_asian(name[:1]):
        end = next((i for i, word in enumerate(words[:-1]) if word.lower() not in _PARTICLES), 0) + 1
        family_words, given_words = words[:end], words[end:]
    else:
        start = next((i for i, word in enumerate(words) if i and word.lower() in _PARTICLES), len(words) - 1)
        family_words, given_words = words[start:], words[:start]
    return " ".join(family_words), " ".join(given_words + suffix)


def part_scripts(name: str, order: NameOrder | None = None) -> tuple[str, str]:
    """The own name and its Latin form, from "丁 立人 (Ding Liren)" or "Li Wei (李伟)". Other brackets stay."""
    outside, _, inside = name.replace("（", "(").replace("）", ")").partition("(")
    parts = [outside.strip(), inside.removesuffix(")").strip()]
    scripts = [{unicodedata.name(c, "").startswith("LATIN") for c in part if c.isalpha()} for part in parts]
    if not (inside.endswith(")") and {True} in scripts and {False} in scripts):
        return name, ""
    own, latin = parts[scripts.index({False})], parts[scripts.index({True})]
    # A rank, a title or a town is no name.
    if len(latin.split()) < 2 or any(map(str.isdigit, latin)):
        return name, ""
    # A Latin name is kept with the family name first.
    return own, filed_name(*split_name(latin, order)) if order_is_open(own) else latin


def order_is_open(name: str) -> bool:
    """Whether nothing in the name shows which part is the family's."""
    words, _ = _words(name)
    return len(words) > 1 and not ("," in "".join(words) or _capitals(words) or is_east_asian(name[:1]))


def _words(name: str) -> tuple[list[str], list[str]]:
    """The words of the name, and a closing "Jr." apart from them."""
    words = name.replace("，", ",").split()
    if len(words) > 2 and words[-1].lower() in _SUFFIXES:
        return [*words[:-2], words[-2].rstrip(",")], words[-1:]
    return words, []


def _capitals(words: list[str]) -> list[str]:
    """The words in capitals, if only some are. Initials do not count."""
    capitals = [word for word in words if word.isupper() and not _INITIALS.fullmatch(word)]
    return capitals if len(capitals) < len(words) else []
