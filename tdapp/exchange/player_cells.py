"""Read one row of a player list."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar

from tdapp.engine.addresses import BUILT_IN, tidy_address
from tdapp.engine.chess.trf import read_title
from tdapp.engine.errors import Refusal
from tdapp.engine.ranks import rating_of_aga, read_rank
from tdapp.engine.words import fold, read_number, tidy
from tdapp.exchange.birth_dates import DateOrder, read_birth_date
from tdapp.exchange.headings import Column
from tdapp.exchange.names import NameOrder, part_scripts, split_name
from tdapp.exchange.records import PlayerRecord
from tdapp.exchange.separated import Row

T = TypeVar("T")

LONGEST_CELL = 200

_IDS = {"egf": Column.EGF_ID, "ffg": Column.FFG_ID, "aga": Column.AGA_ID, "fide": Column.FIDE_ID}
# "NA" is also a family name and Namibia, so these count only where a value is expected.
_UNKNOWN = {"", "?", "na", "nan", "nr", "none", "null", "unknown", "unrated", "unranked", "tbd"}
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


def is_unknown(text: str) -> bool:
    return text.lower() in _UNKNOWN or text.lower() in _BLANK


def plain_id(number: str) -> str:
    """For comparing. Spreadsheets drop leading zeros, and the AGA's files write USA before the number."""
    return number.upper().removeprefix("USA").lstrip("0")


def read_rating(text: str) -> Fraction | None:
    if is_unknown(text):
        return None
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
            faults.append(refusal)
            return None

    family, given = cells.get(Column.FAMILY_NAME, ""), cells.get(Column.GIVEN_NAME, "")
    latin_name = ""
    if not family and Column.NAME in cells:
        name, latin_name = part_scripts(cells[Column.NAME], layout.name_order)
        family, given = split_name(name, layout.name_order)
    elif Column.GIVEN_NAME not in layout.columns and "," in family:
        family, given = split_name(family)
    if not family:
        family, given = given, ""
    if not family:
        faults.append(Refusal("The name is missing."))
    rank = value(Column.RANK, read_rank) or ""
    rating, aga = value(Column.RATING, read_rating), value(Column.AGA_RATING, _aga_rating)
    country = cells.get(Column.COUNTRY, "")
    record = PlayerRecord(
        family_name=family,
        given_name=given,
        latin_name=cells.get(Column.LATIN_NAME) or latin_name,
        rank=rank,
        rating=aga if rating is None else rating,
        title=read_title(cells.get(Column.TITLE, "")) or "",
        club=cells.get(Column.CLUB, ""),
        country=country.upper() if len(country) <= 3 else country,
        school=cells.get(Column.SCHOOL, ""),
        team=cells.get(Column.TEAM, ""),
        federation_ids={key: found for key, column in _IDS.items() if (found := value(column, _federation_id))},
        birth_date=value(Column.BIRTH_DATE, lambda text: read_birth_date(text, layout.date_order)),
        sex=value(Column.SEX, lambda text: _SEXES.get(fold(text), text)) or "",
        contact=cells.get(Column.CONTACT, ""),
        address=value(Column.ADDRESS, lambda host: _address(host, cells.get(Column.PORT, ""))) or "",
        checked_in=bool(value(Column.CHECKED_IN, _is_here)) if Column.CHECKED_IN in layout.columns else None,
        correction=value(Column.CORRECTION, _correction) or 0,
        line=row.line,
    )
    return record, faults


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
            cells[column] = f"{cells[column]}, {text}" if column in cells else text
    return cells


def _aga_rating(text: str) -> Fraction | None:
    rating = read_number(text)
    if rating is None or (rating and not 1 <= abs(rating) < 100):
        raise Refusal(f'"{text}" is not an AGA rating. Write it like 2.6 for a dan player, or -4.3 for a kyu.')
    return rating_of_aga(rating) if rating else None


def _federation_id(text: str) -> str:
    """Without what a spreadsheet adds to a number. Zero, and a word with no digit such as "new", mean none."""
    if re.fullmatch(r"\d[.,]\d+E\+?\d+", text, re.IGNORECASE):
        raise Refusal(f'A spreadsheet has rounded the id "{text}". Format its column as text, and save again.')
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
