"""Read one row of a player list."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar

from tdapp.engine.errors import Refusal
from tdapp.engine.game.addresses import BUILT_IN, tidy_address
from tdapp.engine.game.countries import country_named
from tdapp.engine.game.profiles import Profile
from tdapp.engine.game.ranks import rating_of_aga, read_rank
from tdapp.engine.game.rating_scales import RatingScale
from tdapp.engine.systems.chess.trf import read_title
from tdapp.engine.words import fold, read_number, tidy
from tdapp.exchange.base.birth_dates import AmbiguousDate, DateOrder, read_birth_date
from tdapp.exchange.base.records import PlayerRecord
from tdapp.exchange.base.separated import Row
from tdapp.exchange.lists.columns import IDS, NAMES, Column
from tdapp.exchange.lists.names import (
    NameOrder,
    order_is_open,
    part_scripts,
    part_title,
    split_name,
    starts_with_family,
)

T = TypeVar("T")

LONGEST_CELL = 200

# "NA" is also a family name and Namibia, so these count only where a value is expected.
_UNKNOWN = {
    "",
    "?",
    "na",
    "nan",
    "nr",
    "none",
    "null",
    "unknown",
    "unrated",
    "unranked",
    "tbd",
    "unr",
    "unr.",
    "ur",
    "nc",
    "n.c.",
    "??",
}
_BLANK = {"-", "--", "–", "—", "n/a", "#n/a", "\\n"}
_YES = {"yes", "y", "true", "1", "x", "✓", "✔", "j", "ja", "oui", "si", "sim", "tak", "да", "wahr", "vrai"}
_NO = {"no", "n", "false", "0", "", "nein", "non", "nee", "nao", "nie", "нет", "falsch", "faux"}
_SEXES = {
    fold(word): sex
    for sex, words in {
        "F": "f w female woman girl weiblich frau femme féminin mujer femenino femmina vrouw kobieta ж жен 女 여",
        "M": "m male man boy männlich herr homme masculin hombre masculino maschio mężczyzna м муж 男 남",
    }.items()
    for word in words.split()
}


@dataclass(frozen=True)
class Layout:
    """How to read the rows of one list."""

    columns: Sequence[Column | None]
    name_order: NameOrder | None = None
    date_order: DateOrder | None = None
    game: Profile | None = None
    ratings: RatingScale = RatingScale.EGF
    east_asian_order: bool = False
    """Most of its whole names begin with an East Asian family name."""
    unsure: frozenset[Column] = frozenset()
    """A cell that cannot be read is passed over in these, since the heading may have asked for something else."""


class PassedOver(Refusal):
    """A cell that is left out with a notice. The rest of its line is taken."""


def is_unknown(text: str) -> bool:
    return text.lower() in _UNKNOWN or text.lower() in _BLANK


def plain_id(number: str) -> str:
    """For comparing. Spreadsheets drop leading zeros, and the AGA's files write USA before the number."""
    return number.upper().removeprefix("USA").lstrip("0")


def read_rating(text: str) -> Fraction | None:
    if is_unknown(text):
        return None
    # Chess lists mark a provisional or national rating, or give the games behind it: 1500P, 1200/12, 1650-23.
    if marked := re.fullmatch(
        r"\(?(\d{3,4})\)?(?: ?[PpNEF*?]\d{0,2}| ?[/-] ?\d{1,3}| ?\((?:[Pp]\d*|prov\w*\.?)\))?", text
    ):
        return Fraction(marked[1])
    # Ratings have four digits and at most two decimals, so "2,100" and "2.100" can only be thousands.
    plain = re.sub(r"^([+-]?[1-9])[ .,'’](\d{3})(?=$|[.,]\d+$)", r"\1\2", unicodedata.normalize("NFKC", text))
    rating = read_number(text if "½" in text else plain)
    if re.fullmatch(r"[+-]?\d([.,]\d{1,15})?[eE][+-]?\d\d?", text):
        rating = Fraction(text.replace(",", "."))
    if rating is None or not -9999 <= rating <= 9999:
        raise Refusal(f'"{text}" is not a rating. Write a number such as 2100, or leave it empty.')
    return rating


def read_player(row: Row, layout: Layout) -> tuple[PlayerRecord, list[Refusal]]:
    """As much of the player as can be read, and what cannot."""
    faults: list[Refusal] = []
    cells = _cells(row, layout.columns, faults)

    def value(column: Column, read: Callable[[str], T]) -> T | None:
        try:
            return None if is_unknown(cells.get(column, "")) else read(cells[column])
        except Refusal as refusal:
            faults.append(PassedOver(str(refusal)) if column in layout.unsure else refusal)
            return None

    title = _take_title(cells, layout.game)
    family, given, latin_name = _names(cells, layout)
    if not family:
        faults.append(Refusal("The name is missing."))
    rank = value(Column.RANK, read_rank) or ""
    rating, rated_as = value(Column.RATING, lambda text: _rating(text, layout)) or (None, "")
    if rating is None and (aga := value(Column.AGA_RATING, _aga_rating)):
        rating, rated_as = rating_of_aga(aga), layout.ratings.rank_of(aga)
    country = cells.get(Column.COUNTRY, "")
    record = PlayerRecord(
        family_name=family,
        given_name=given,
        latin_name=latin_name,
        rank=rank or rated_as,
        rating=rating,
        title=read_title(cells.get(Column.TITLE, "")) or title,
        club=cells.get(Column.CLUB, ""),
        country=country.upper() if len(country) <= 3 else country,
        school=cells.get(Column.SCHOOL, ""),
        team=cells.get(Column.TEAM, ""),
        federation_ids={key: found for key, column in IDS.items() if (found := value(column, _federation_id))},
        birth_date=value(Column.BIRTH_DATE, lambda text: read_birth_date(text, layout.date_order)),
        sex=value(Column.SEX, lambda text: _SEXES.get(fold(text), text)) or "",
        contact=cells.get(Column.CONTACT, ""),
        address=value(Column.ADDRESS, lambda host: _address(host, cells.get(Column.PORT, ""))) or "",
        checked_in=bool(value(Column.CHECKED_IN, _is_here)) if Column.CHECKED_IN in layout.columns else None,
        correction=value(Column.CORRECTION, _correction) or 0,
        line=row.line,
    )
    return record, faults


def fits(column: Column, cell: str) -> bool:
    """Whether a cell that is not blank is of the kind that the column holds."""
    checks: dict[Column, Callable[[str], object]] = {
        Column.RANK: read_rank,
        Column.RATING: read_rating,
        Column.AGA_RATING: _aga_rating,
        Column.CHECKED_IN: _is_here,
        Column.CORRECTION: _correction,
        Column.BIRTH_DATE: lambda text: read_birth_date(text, None),
    }
    try:
        checks.get(column, str)(cell)
    except AmbiguousDate:
        return True
    except Refusal:
        return False
    return column is not Column.TITLE or bool(read_title(cell))


def answers(column: Column, cell: str) -> bool:
    """Stricter than `fits`, for a question: "Are you a member of a club?" is answered with no club."""
    if column in (Column.COUNTRY, Column.SEX):
        return bool(country_named(cell) if column is Column.COUNTRY else fold(cell) in _SEXES)
    if column in (*NAMES, Column.LATIN_NAME, Column.CLUB, Column.SCHOOL, Column.TEAM):
        return any(map(str.isalpha, cell)) and fold(cell) not in _YES | _NO
    if column in IDS.values() or column is Column.CONTACT:
        return bool(re.search(r"\d{3}|@", cell))
    return fits(column, cell)


def _take_title(cells: dict[Column, str], game: Profile | None) -> str:
    """Takes it out of the cell of the name."""
    for column in (Column.NAME, Column.GIVEN_NAME, Column.FAMILY_NAME) if game is None or game.titles else ():
        title, rest = part_title(cells.get(column, ""), least_words=2 if column is Column.NAME else 1)
        if title:
            cells[column] = rest
            return title
    return ""


def _names(cells: Mapping[Column, str], layout: Layout) -> tuple[str, str, str]:
    """The family name, the given name, and the name in a second script."""
    family, given = cells.get(Column.FAMILY_NAME, ""), cells.get(Column.GIVEN_NAME, "")
    other_script = cells.get(Column.LATIN_NAME, "")
    if not family and Column.NAME in cells:
        name, in_brackets = part_scripts(cells[Column.NAME], layout.name_order)
        other_script, order = other_script or in_brackets, layout.name_order
        if order is None and order_is_open(name):
            is_turned = starts_with_family(name, other_script, list_does=layout.east_asian_order)
            order = NameOrder.FAMILY_FIRST if is_turned else None
        family, given = split_name(name, order)
    elif Column.GIVEN_NAME not in layout.columns and "," in family:
        family, given = split_name(family)
    if not family + given:
        return (*split_name(other_script, NameOrder.FAMILY_FIRST), "")
    return (family, given, other_script) if family else (given, "", other_script)


def _rating(text: str, layout: Layout) -> tuple[Fraction | None, str]:
    """As it is stored, and the rank that it implies. Only in Go can 0 be a rating."""
    typed = read_rating(text)
    if typed == 0 and layout.game is not None and not layout.game.has_ranks:
        return None, ""
    return layout.ratings.stored(typed), layout.ratings.rank_of(typed)


def _cells(row: Row, columns: Sequence[Column | None], faults: list[Refusal]) -> dict[Column, str]:
    """Those that are not blank."""
    cells: dict[Column, str] = {}
    for column, cell in zip(columns, row.cells, strict=False):
        if column is None:
            continue
        if len(cell) > LONGEST_CELL:
            faults.append(Refusal(f"{column.value} is longer than {LONGEST_CELL} letters."))
        elif re.fullmatch(r"#[A-Z/0]+[!?]", cell):
            faults.append(Refusal(f"{column.value} holds the spreadsheet error {cell}"))
        elif column is not Column.CONTACT and "\n" in cell and re.search("[,;\t|].*[,;\t|]", cell, re.DOTALL):
            faults.append(Refusal(f"{column.value} runs on into the next lines. Is a quotation mark astray?"))
        elif (text := tidy(cell)) and text.lower() not in _BLANK and text != "NULL":
            if column is Column.BIRTH_DATE:
                # A whole date says more than a year.
                cells[column] = max(cells.get(column, ""), text, key=len)
            else:
                cells[column] = f"{cells[column]}, {text}" if column in cells else text
    return cells


def _aga_rating(text: str) -> Fraction | None:
    rating = read_number(text)
    if rating is None or (rating and not 1 <= abs(rating) < 100):
        raise Refusal(f'"{text}" is not an AGA rating. Write it like 2.6 for a dan player, or -4.3 for a kyu.')
    return rating or None


def _federation_id(text: str) -> str:
    """Without what a spreadsheet adds to a number. Zero, and a word with no digit such as "new", mean none."""
    text = unicodedata.normalize("NFKC", text)
    if scientific := re.fullmatch(r"(\d)(?:[.,](\d+))?E\+(\d{1,2})", text, re.IGNORECASE):
        if len(scientific[2] or "") != int(scientific[3]):
            raise PassedOver(f'A spreadsheet has rounded the id "{text}". To keep it, format its column as text.')
        return scientific[1] + (scientific[2] or "")
    text = re.sub(r"[.,]00?$", "", text)
    text = re.sub(r"\D", "", text) if re.fullmatch(r"\d{1,3}([ .,'’]\d{3})+", text) else text
    return text if re.search("[1-9]", text) else ""


def _address(host: str, port: str) -> str:
    is_whole = not port or host.lower() == BUILT_IN
    return tidy_address(host if is_whole else f"{host}:{port.removesuffix('.0')}")


def _is_here(text: str) -> bool:
    if fold(text) not in _YES | _NO:
        raise Refusal(f'"{text}" does not say whether the player is here. Write yes or no.')
    return fold(text) in _YES


def _correction(text: str) -> int:
    correction = read_number(text)
    if correction is None or correction not in range(-10, 11):
        raise Refusal(f'The start correction "{text}" is not a whole number from -10 to 10.')
    return int(correction)
