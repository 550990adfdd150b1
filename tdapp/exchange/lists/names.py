"""Part a whole name into the family name and the given name."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum

from tdapp.engine.game.profiles import CHESS
from tdapp.engine.words import filed_name, fold, is_east_asian

_PARTICLES = {"van", "von", "de", "der", "den", "del", "della", "di", "da", "dos", "du", "le", "la", "ter", "ten"}
_SUFFIXES = {"jr", "jr.", "sr", "sr.", "ii", "iii", "iv"}
# "K", "K." and "J.P.", and two letters that spell no name, as "AJ" and "JP" do not and "LI" and "NG" do.
_INITIALS = re.compile(r".|.*\..*|[A-Z]J|(?!NG)[B-DF-HJ-NP-TV-XZ]{2}")


# The commonest Chinese, Korean and Vietnamese family names, in the usual romanisations.
_EAST_ASIAN_FAMILIES = frozenset(
    re.findall(
        r"\w+",
        """
        ang au bae bai bui cai cao chai chan chang chao chee chen cheng cheong cheung chew chia chiang chin chiu cho
        choi chong choo chou chow choy chu chua chung cui dai dang deng ding do dong du duong fan fang feng fong foo
        fu fung gan gao goh gu guo han he heng ho hoang hong hsieh hsu hu huang huynh hwang jang jeon jeong jiang jin
        jung kang khoo kim ko koh kong kuo kwan kwok kwon lai lam lau le lee leong leung li liang liao liew lim lin
        liu lo loh low lu luo ma mak mok neo ng ngo nguyen oh ong ooi pan pang park peng pham phan phua poh qian quek
        ren ryu seah see seo shen shi shin sim soh son song su sun tam tan tang tay teh teo teoh tian toh tran tsai
        tsang tse vo vu wang wee wong woo wu xiao xie xu yan yang yao yap ye yeo yeung yip yong yoo yoon yu yuan yuen
        zeng zhang zhao zheng zhong zhou zhu
        """,
    )
)


# So common that at the end of a name they are the family's, whatever stands first.
_COMMONEST_FAMILIES = frozenset({"wang", "zhang", "liu", "zhao", "huang", "kim", "park", "choi", "lee", "nguyen"})
# One or two syllables of those languages, as "Lei", "Xiaoming" and "Seo-yeon" are and "Larsen" is not.
_SYLLABLES = re.compile(
    r"(?:(?:[czstpkn]h|ngh?|t[rsz]|hs|[hkg]w|[b-df-hj-np-tv-z])?[aeiouy]{1,3}(?:ng|nh|ch|[nmklptchw])?-?|er){1,2}"
)


_KOREAN_SYLLABLE = re.compile(r"(?:[cs]h|[bdghjkmnst])?[wy]?(?:[aeiou]|ae|ee|eo|eu|oo|ou|ui)(?:ng|[nmkl])?")


class NameOrder(Enum):
    GIVEN_FIRST = "given-first"
    FAMILY_FIRST = "family-first"


def split_name(name: str, order: NameOrder | None = None) -> tuple[str, str]:
    """Family and given name from "Berg, Ola", "Ola Berg", "BERG Ola" or "Ola van der Berg"."""
    words, suffix = _words(name)
    family, comma, given = " ".join(words).partition(",")
    if comma:
        return family.strip(), " ".join([given, *suffix]).strip()
    capitals = _capitals(words)
    # Capitals show how many words the family name has, unless they stand at the wrong end.
    if capitals and (order is None or words[0 if order is NameOrder.FAMILY_FIRST else -1] in capitals):
        family_words, given_words = capitals, [word for word in words if word not in capitals]
    elif order is NameOrder.FAMILY_FIRST or is_east_asian(name[:1]):
        end = next((i for i, word in enumerate(words[:-1]) if word.lower() not in _PARTICLES), 0) + 1
        family_words, given_words = words[:end], words[end:]
    else:
        start = next((i for i, word in enumerate(words) if i and word.lower() in _PARTICLES), len(words) - 1)
        family_words, given_words = words[start:], words[:start]
    return " ".join(family_words), " ".join(given_words + suffix)


def starts_with_family(name: str, other_script: str, *, list_does: bool) -> bool:
    """Whether a name in Latin letters is an East Asian one in its own order, as "Ong Zhi Hao" is and "Ryan Ong" not."""
    words, written_out = fold(name).split(), "".join(other_script.split())
    if len(words) < 2 or not (list_does or is_east_asian(written_out)):
        return False
    first, last = (word in _EAST_ASIAN_FAMILIES for word in (words[0], words[-1]))
    if not (written_out or any(map(_SYLLABLES.fullmatch, words[1:]))):
        return False
    if words[-1] in _COMMONEST_FAMILIES and words[0] not in _COMMONEST_FAMILIES:
        return False
    has_a_word_a_sign = len(words) == len(written_out)
    return (first and (list_does or not last or len(words) > 2)) or (has_a_word_a_sign and not last)


def mostly_start_with_family(names: Sequence[str]) -> bool:
    first, last = (sum(fold(name).split()[end] in _EAST_ASIAN_FAMILIES for name in names) for end in (0, -1))
    return first >= 3 and 2 * first > len(names) and first > last


def part_title(name: str, *, least_words: int) -> tuple[str, str]:
    """The FIDE title and the rest, from "GM Pia Zell" or "Zell, Pia (GM)".

    Im is also a family name, so a title must leave ``least_words`` behind, and more than a Korean given name.
    """
    titles = "|".join(CHESS.titles)
    found = re.fullmatch(rf"(?P<title>{titles})\.? (?P<rest>.+)", name) or re.fullmatch(
        rf"(?P<rest>.+?),? \(?(?P<title>{titles})\)?", name
    )
    if found is None or len(rest := fold(found["rest"]).split()) < least_words:
        return "", name
    is_korean = len(rest) == 2 and all(_KOREAN_SYLLABLE.fullmatch(w) and w not in _EAST_ASIAN_FAMILIES for w in rest)
    return ("", name) if found["title"] == "IM" and is_korean else (found["title"], found["rest"])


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
