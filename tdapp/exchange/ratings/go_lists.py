"""Read a federation's saved rating list: the AGA's TDListA, B or N, the EGD's, or the FFG's."""

import datetime
import html
import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from typing import NamedTuple

from tdapp.engine.errors import BadFile, Refusal
from tdapp.engine.game.ranks import FFG_TO_EGF, pairing_rank, rank_name, rating_of_aga, read_rank
from tdapp.engine.words import count, listing, read_number, tidy
from tdapp.exchange.base.text import decode

# The EGD, the largest list, has about 60,000.
MOST_PLAYERS = 300_000

_LONGEST_LINE = 300
_SAMPLE = 400

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_TD_LIST_N = re.compile(
    r"(?P<name>.{28}) *(?P<id>\d+) +(?P<kind>[A-Za-z]*) *(?P<rating>-?\d+\.\d+) +(?P<expires>\d+/\d+/\d{4})?"
    r" *(?P<club>\S*).*"
)
_EGD = re.compile(
    r" *(?P<id>\d{8}) +(?P<name>\S.*?) +(?P<country>[A-Za-z]{2}|--) +(?:(?P<club>\S{1,4}) +)?(?P<rank>\d\d?[kdp])"
    r" +\S+ +(?P<rating>-?\d+) +\d+(?: +\S+)? *"
)
_FFG = re.compile(
    r"(?P<name>\S.{37})(?P<rating>[ \d-]{4}\d) (?P<status>.) (?P<id>\S{7}) (?P<club>.{1,4})(?: (?P<country>.{0,2}))? *"
)


# A name and an id parted by a tab, an EGD PIN and a name, or fixed columns with two numbers after a name.
_LIKE_A_PLAYER = r"\t *\d+ *\t|^ *\d{8} +\S|^\S.{20,} -?\d{3,} .*\d{2}.*  |^\S.{37}[ \d-]{4}\S . \S{7}"


class Federation(Enum):
    """The values are the keys of a player's federation ids."""

    AGA = "aga"
    EGD = "egf"
    FFG = "ffg"
    FIDE = "fide"


class RatedPlayer(NamedTuple):
    family_name: str
    given_name: str
    federation_id: str
    rank: str
    rating: int | None
    """In Go, on the EGF's scale, whatever the list's own."""
    club: str
    country: str
    expires: datetime.date | None = None
    is_member: bool = True
    """False if the list says outright that they are not."""
    title: str = ""
    born: str = ""
    """The year."""
    sex: str = ""
    is_leisure: bool = False
    """The FFG's licence for club play, which does not cover its tournaments."""


@dataclass(frozen=True)
class RatingList:
    federation: Federation
    date: datetime.date | None
    players: list[RatedPlayer]
    notices: tuple[str, ...] = ()


_Reader = Callable[[str], RatedPlayer | None]


def read_rating_list(data: bytes, name: str) -> RatingList:
    """A federation's list is not the director's to mend, so a few bad lines are left out, with a notice."""
    text, _ = decode(data, name, older=["iso8859-15"])
    if re.search("(?i)<pre|<html", text[:20_000]):
        text = html.unescape(re.sub(r"<[^<>\n]{0,500}>", "", text))
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if len(lines) > MOST_PLAYERS:
        raise BadFile(name, [f"It has more than {MOST_PLAYERS:,} lines, the most that tdapp reads."])
    sample = [line for _, line in lines[:_SAMPLE]]
    read = max(_READERS, key=lambda reader: sum(_try(reader, line) is not None for line in sample))
    rows = {number: player for number, line in lines if (player := _try(read, line))}
    first = min(rows, default=0)
    last = max(rows, default=0)
    bad = [
        number
        for number, line in lines
        # Above the first player there may be a heading, and below the last a footer.
        if number not in rows and re.search(r"\d{3}" if first < number < last else _LIKE_A_PLAYER, line)
    ]
    if len(bad) >= len(rows):
        raise BadFile(
            name,
            [
                "It is not a rating list that tdapp reads: TDListA, B or N (AGA), allworld_lp (EGD), ech_ffg_V3 (FFG), "
                "or FIDE's as text or XML."
            ],
        )
    players = [player for player in rows.values() if player.family_name not in ("Anonymous", "(undefined)")]
    date = _date_of("\n".join(line for number, line in lines[:_SAMPLE] if number < first))
    return RatingList(_READERS[read], date, players, unread(bad, name))


def unread(lines: list[int], name: str) -> tuple[str, ...]:
    notice = f"{count(len(lines), 'line')} of {name} could not be read, and will not be found: {listing(lines)}."
    return (notice,) if lines else ()


def _try(read: _Reader, line: str) -> RatedPlayer | None:
    try:
        return read(line) if len(line) <= _LONGEST_LINE else None
    except (ValueError, OverflowError, Refusal):
        return None


def _td_list_a(line: str) -> RatedPlayer | None:
    # An editor may have stripped the empty fields at the end, and a spreadsheet quotes names.
    name, number, kind, rating, expires, club, *_ = [*map(str.strip, line.split("\t")), *[""] * 5]
    if name.startswith('"') and name.endswith('"'):
        name = name[1:-1].replace('""', '"')
    return (
        _aga_player(name, number, kind, rating, expires, club) if number.isdecimal() and line.count("\t") > 2 else None
    )


def _td_list_n(line: str) -> RatedPlayer | None:
    found = _TD_LIST_N.fullmatch(line)
    return _aga_player(*found.groups("")) if found and "\t" not in line else None


def _aga_player(name: str, number: str, kind: str, rating: str, expires: str, club: str) -> RatedPlayer | None:
    family, _, given = tidy(name).strip(", ").partition(",")
    aga = read_number(rating or "0")
    if not family or aga is None or abs(aga) >= 100 or not (kind.isalpha() or not kind):
        return None
    rank, egf = "", None
    if aga:
        rank = f"{min(9, max(1, int(aga)))}d" if aga > 0 else f"{max(1, int(-aga))}k"
        # Rounding towards the gap between dan and kyu keeps the rating inside its rank.
        egf = (math.floor if aga > 0 else math.ceil)(rating_of_aga(aga))
    expiry = None
    if expires:
        month, day, year = map(int, expires.split("/"))
        expiry = datetime.date(year, month, day)
    club, country = "" if club == "none" else tidy(club), "" if kind == "Forgn" else "US"
    return RatedPlayer(family.strip(), given.strip(), number, rank, egf, club, country, expiry, kind != "Non")


def _egd(line: str) -> RatedPlayer | None:
    if (found := _EGD.fullmatch(re.sub(" {2,}", " ", line))) is None:
        return None
    family, given = _underscored(found["name"])
    club, country = _club(found["club"] or ""), found["country"].strip("-").upper()
    return RatedPlayer(family, given, found["id"], read_rank(found["rank"]), int(found["rating"]), club, country)


def _ffg(line: str) -> RatedPlayer | None:
    if (found := _FFG.fullmatch(line)) is None:
        return None
    family, given = _underscored(found["name"])
    rating = None if int(found["rating"]) == -9999 else int(found["rating"]) + FFG_TO_EGF
    return RatedPlayer(
        family.title() if family.isupper() else family,
        given,
        found["id"].strip("-"),
        "" if rating is None else rank_name(pairing_rank("", Fraction(rating))),
        rating,
        _club(found["club"]),
        (found["country"] or "").strip("- ").upper(),
        is_member=found["status"] != "-",
        is_leisure=found["status"] == "C",
    )


def _underscored(name: str) -> tuple[str, str]:
    family, _, given = tidy(name).partition(" ")
    return family.replace("_", " ").strip(","), given.replace("_", " ").strip(", ")


def _club(code: str) -> str:
    return "" if re.fullmatch("x{3,}|-*", code.strip()) else tidy(code)


def _date_of(heading: str) -> datetime.date | None:
    found = re.search(r"\b(\d\d?)[ /]([a-z]{3}|\d\d)[ /](\d{4})\b", heading.lower())
    if found is None:
        return None
    try:
        month = int(found[2]) if found[2].isdigit() else MONTHS.index(found[2]) + 1
        return datetime.date(int(found[3]), month, int(found[1]))
    except ValueError:
        return None


_READERS: dict[_Reader, Federation] = {
    _td_list_a: Federation.AGA,
    _td_list_n: Federation.AGA,
    _egd: Federation.EGD,
    _ffg: Federation.FFG,
}
