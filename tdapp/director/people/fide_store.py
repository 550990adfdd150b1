"""The kept copy of FIDE's list. It is too long to hold in memory, so it is a SQLite file with an index of names.

The name search is imported where it is used, so that listing the kept lists does not load NumPy.
"""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from tdapp.exchange.ratings.go_lists import RatedPlayer
from tdapp.paths import sqlite_uri

_SCHEMA = """
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
CREATE TABLE about (facts TEXT);
CREATE TABLE player (id INTEGER, family, given, rating, country, title, born, sex, family_key, given_key);
"""
_COLUMNS = "id, family, given, rating, country, title, born, sex"
_NAMED = "family_key >= ?1 AND family_key < ?1 || char(1114111) AND substr(given_key, 1, length(?2)) = ?2"
_CANDIDATES, _NEIGHBOURS = 400, 4000


def write_players(path: Path, players: Iterable[RatedPlayer]) -> int:
    """Start a new file. Returns how many it holds."""
    from tdapp.engine.name_search import spelling

    rows = (
        (
            *(int(p.federation_id), p.family_name, p.given_name, p.rating, p.country, p.title, p.born, p.sex),
            *(spelling(p.family_name), spelling(p.given_name)),
        )
        for p in players
    )
    path.unlink(missing_ok=True)
    with closing(sqlite3.connect(path)) as file, file:
        file.executescript(_SCHEMA)
        size = file.executemany("INSERT INTO player VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows).rowcount
        file.execute("CREATE INDEX by_name ON player (family_key, given_key)")
        file.execute("CREATE INDEX by_id ON player (id)")
    return size


def write_about(path: Path, facts: str) -> None:
    with closing(sqlite3.connect(path)) as file, file:
        file.execute("INSERT INTO about VALUES (?)", [facts])


def read_about(path: Path) -> Any:
    with _reading(path) as file:
        return json.loads(file.execute("SELECT facts FROM about").fetchone()[0])


def with_id(path: Path, number: str) -> list[RatedPlayer]:
    with _reading(path) as file:
        return _players(file, "id = ?", [number])


def named(path: Path, family_name: str, given_name: str, *, most: int) -> list[RatedPlayer]:
    """A whole family name comes before longer ones, and among equals the strongest player first."""
    from tdapp.engine.name_search import NameSearch, spelling

    family, given = spelling(family_name), spelling(given_name)
    first, _, rest = family_name.replace(",", " ").strip().partition(" ")
    # FIDE lists some names without a comma, and some the other way round.
    readings = [(family, given), (family + given, ""), (spelling(first), spelling(rest) + given), (given, family)]
    with _reading(path) as file:
        for start, more in (reading for reading in dict.fromkeys(readings) if reading[0]):
            if found := _players(file, f"{_NAMED} LIMIT {_CANDIDATES}", [start, more]):
                return sorted(found, key=lambda p: (spelling(p.family_name) != start, -(p.rating or 0)))[:most]
        # A typo is forgiven after the first three letters.
        near = _players(file, f"{_NAMED} LIMIT {_NEIGHBOURS}", [family[:3], given[:1]]) if family[3:] else []
    search = NameSearch((player.family_name, player.given_name) for player in near)
    return [near[position] for position in search.find(family_name, given_name, most=most)]


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    """Each look-up opens it anew, so that another process can replace it. Raises `ValueError` if it is damaged."""
    try:
        with closing(sqlite3.connect(sqlite_uri(path.resolve(), "ro"), uri=True)) as file:
            yield file
    except sqlite3.Error as error:
        raise ValueError(path) from error


def _players(file: sqlite3.Connection, condition: str, values: list[str]) -> list[RatedPlayer]:
    rows = file.execute(f"SELECT {_COLUMNS} FROM player WHERE {condition}", values)
    return [
        RatedPlayer(family, given, str(number), "", rating, "", country, title=title, born=born, sex=sex)
        for number, family, given, rating, country, title, born, sex in rows
    ]
