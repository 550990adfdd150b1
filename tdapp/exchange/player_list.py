"""Read a list of players from a CSV file, or from cells pasted from a spreadsheet."""

import re
from collections.abc import Sequence
from fractions import Fraction

from tdapp.engine.errors import BadFile, Refusal
from tdapp.engine.ranks import read_rank
from tdapp.engine.words import fold, listing, read_number, tidy
from tdapp.exchange.headings import Column, guess_columns
from tdapp.exchange.records import PlayerList, PlayerRecord
from tdapp.exchange.separated import SEPARATORS, Row, split_rows

_NAMES = {Column.FAMILY_NAME, Column.GIVEN_NAME, Column.NAME}
_IDS = {"egf": Column.EGF_ID, "ffg": Column.FFG_ID, "aga": Column.AGA_ID}
_HEADING_WITHIN = 20
_UNKNOWN = {"", "-", "–", "?", "n/a", "na", "none", "null", "unknown", "unrated"}
_YES = {"yes", "y", "true", "1", "x", "✓", "ja", "oui", "si", "sim", "tak", "да", "wahr", "vrai"}
_NO = {"no", "n", "false", "0", "", "-", "nein", "non", "nee", "nao", "nie", "нет", "falsch", "faux"}
_PARTICLES = {
    "van",
    "von",
    "de",
    "der",
    "den",
    "del",
    "della",
    "di",
    "da",
    "dos",
    "du",
    "le",
    "la",
    "ter",
    "ten",
}


def read_player_list(text: str, name: str) -> PlayerList:
    """Raises `BadFile` with every bad line."""
    heading, rows = _find_table(text, name)
    columns = guess_columns(heading.cells)
    skipped = [
        cell for i, cell in enumerate(heading.cells) if cell and (columns[i] is None or columns[i] in columns[:i])
    ]
    notices = [f"Columns left out: {listing(skipped, most=20)}."] if skipped else []
    players, problems = [], []
    for row in rows:
        if guess_columns(row.cells) == columns or (row.cells[0].startswith("#") and not any(row.cells[1:])):
            continue
        faults: list[str] = []
        if any(row.cells[len(columns) :]):
            faults.append(f"It has {len(row.cells)} cells, and the heading has {len(columns)}. Is a comma unquoted?")
        else:
            players.append(_player(row, columns, faults))
        problems += [f"Line {row.line}: {fault}" for fault in faults]
    if problems or not players:
        raise BadFile(name, problems or ["It has headings, but no players."])
    return PlayerList(tuple(players), tuple(notices))


def split_name(name: str) -> tuple[str, str]:
    """Family and given name from "Berg, Ola", "Ola Berg", "BERG Ola" or "Ola van der Berg"."""
    if "," in name:
        family, _, given = name.partition(",")
        return family.strip(), given.strip()
    words = name.split()
    capitals = [word for word in words if word.isupper() and len(word.strip(".")) > 1 and "." not in word]
    if 0 < len(capitals) < len(words):
        return " ".join(capitals), " ".join(word for word in words if word not in capitals)
    if re.match("[\u3040-\u9fff\uac00-\ud7af]", name):
        return words[0], " ".join(words[1:])
    start = next((i for i, word in enumerate(words) if i and word.lower() in _PARTICLES), len(words) - 1)
    return " ".join(words[start:]), " ".join(words[:start])


def read_rating(text: str) -> Fraction | None:
    if text.lower() in _UNKNOWN:
        return None
    # Ratings have four digits and at most two decimals, so "2,100" and "2.100" can only be thousands.
    rating = read_number(re.sub(r"^(-?\d)[ .,'’](\d{3})(?=$|[.,]\d+$)", r"\1\2", text))
    if rating is None or not -9999 <= rating <= 9999:
        raise Refusal(f'"{text}" is not a rating. Write a number such as 2100, or leave it empty.')
    return rating


def _find_table(text: str, name: str) -> tuple[Row, list[Row]]:
    """The heading row and those below it, under the separator that makes the most sense of it."""
    best: tuple[int, Row, list[Row]] | None = None
    fault: BadFile | None = None
    for separator in SEPARATORS:
        try:
            rows = split_rows(text, separator, name)
        except BadFile as error:
            fault = error
            continue
        for index, row in enumerate(rows[:_HEADING_WITHIN]):
            known = set(guess_columns(row.cells)) - {None}
            if known & _NAMES and (best is None or len(known) > best[0]):
                best = (len(known), row, rows[index + 1 :])
    if best is not None:
        return best[1], best[2]
    if not text.strip():
        raise BadFile(name, ["It is empty."])
    raise fault or BadFile(
        name,
        ['It has no heading for the names. Add a first row such as "Last name, First name, Rank, Club".'],
    )


def _player(row: Row, columns: Sequence[Column | None], faults: list[str]) -> PlayerRecord:
    cells = dict.fromkeys(Column, "")
    for column, cell in reversed(list(zip(columns, row.cells, strict=False))):
        if column is not None:
            cells[column] = tidy(cell)
    family, given = cells[Column.FAMILY_NAME], cells[Column.GIVEN_NAME]
    if not family:
        family, given = split_name(cells[Column.NAME]) if cells[Column.NAME] else (given, "")
    if not family:
        faults.append("The name is missing.")
    rank, rating = "", None
    try:
        rank = "" if cells[Column.RANK].lower() in _UNKNOWN else read_rank(cells[Column.RANK])
    except Refusal as refusal:
        faults.append(str(refusal))
    try:
        rating = read_rating(cells[Column.RATING])
    except Refusal as refusal:
        faults.append(str(refusal))
    here = fold(cells[Column.CHECKED_IN])
    if here not in _YES | _NO:
        faults.append(f'"{cells[Column.CHECKED_IN]}" does not say whether the player is here. Write yes or no.')
    correction = read_number(cells[Column.CORRECTION] or "0")
    if correction not in range(-10, 11):
        faults.append(f'The start correction "{cells[Column.CORRECTION]}" is not a whole number from -10 to 10.')
    country = cells[Column.COUNTRY]
    return PlayerRecord(
        family_name=family,
        given_name=given,
        latin_name=cells[Column.LATIN_NAME],
        rank=rank,
        rating=rating,
        club=cells[Column.CLUB],
        country=country.upper() if len(country) <= 3 else country,
        school=cells[Column.SCHOOL],
        team=cells[Column.TEAM],
        federation_ids={f: cells[c] for f, c in _IDS.items() if cells[c].lower().strip("0-") not in _UNKNOWN},
        checked_in=here in _YES if Column.CHECKED_IN in columns else None,
        correction=int(correction or 0),
        line=row.line,
    )
