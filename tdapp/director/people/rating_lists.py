"""The rating lists that this computer keeps for all its events, one for each federation.

A kept list is a line of JSON about it, and then a line of JSON for each player, so it can be listed unread.
FIDE's is kept by `fide_store`.
"""

import datetime
import json
import sqlite3
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from tdapp import paths
from tdapp.director.people import fide_store
from tdapp.engine.errors import Refusal
from tdapp.engine.words import fold
from tdapp.exchange.base.text import read_bytes
from tdapp.exchange.ratings.go_lists import Federation, RatedPlayer, read_rating_list, unread

__all__ = [
    "Federation",
    "KeptList",
    "Loading",
    "kept_lines",
    "kept_lists",
    "kept_path",
    "load_list",
    "player_of",
    "remove_list",
    "stamp",
]

EVERY_FEDERATION = tuple(federation.value for federation in Federation)
_QUICK_BYTES = 100_000
_encode = json.JSONEncoder(default=str).encode


@dataclass(frozen=True)
class KeptList:
    federation: Federation
    source: str = ""
    """The name of the file that it came from."""
    players: int = 0
    date: datetime.date | None = None
    """The list's own, if it states one."""
    loaded: datetime.date | None = None
    """None if the kept copy is damaged."""


@dataclass(frozen=True)
class Loading:
    """`load_list` as a job, which the window runs in another process if the list is long."""

    path: Path

    @property
    def is_slow(self) -> bool:
        return self.path.is_file() and self.path.stat().st_size > _QUICK_BYTES

    def __call__(self) -> tuple[KeptList, tuple[str, ...]]:
        return load_list(self.path)


def load_list(path: Path) -> tuple[KeptList, tuple[str, ...]]:
    """Keep the list in place of its federation's earlier one. Also returns notices."""
    from tdapp.exchange.ratings.fide_list import is_fide_list

    write = _write_fide_list if is_fide_list(path) else _write_go_list
    folder = kept_path(Federation.FIDE).parent
    partial = folder / "loading.partial"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        try:
            kept, notices = write(path, partial)
            earlier = next(iter(kept_lists([kept.federation.value])), None)
            partial.replace(kept_path(kept.federation))
        finally:
            partial.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        raise Refusal(f"The list cannot be kept in {folder}: {getattr(error, 'strerror', error)}.") from None
    if earlier and earlier.date and kept.date and kept.date < earlier.date:
        notices += (f"This list of {kept.date} is older than the one that it replaces, of {earlier.date}.",)
    return kept, notices


def kept_lists(federations: Collection[str] = EVERY_FEDERATION) -> list[KeptList]:
    """``federations`` are as a game's profile names them."""
    return [_about(each) for each in Federation if each.value in federations and kept_path(each).is_file()]


def remove_list(federation: Federation) -> None:
    """The file that it was loaded from stays."""
    try:
        kept_path(federation).unlink()
    except FileNotFoundError:
        raise Refusal(f"No {federation.name} list is loaded.") from None
    except OSError as error:
        raise Refusal(f"The {federation.name} list cannot be removed: {error.strerror}.") from None


def kept_lines(kept: KeptList) -> tuple[list[str], list[RatedPlayer]]:
    """Each player's line and its reading, in the order of their names."""
    try:
        lines = kept_path(kept.federation).read_text("ascii").splitlines()[1:]
        if kept.loaded is not None and len(lines) == kept.players:
            return lines, list(map(player_of, lines))
    except (OSError, ValueError, TypeError):
        pass
    raise Refusal(damaged(kept.federation))


def damaged(federation: Federation) -> str:
    return f"The kept {federation.name} rating list is damaged. Load it again, or remove it."


def player_of(line: str) -> RatedPlayer:
    player = RatedPlayer(*json.loads(line))
    return player._replace(expires=_date(str(player.expires))) if player.expires else player


def stamp(federations: Collection[str] = EVERY_FEDERATION) -> tuple[object, ...]:
    """Differs once a list has been loaded or removed, by any process. Empty if there is none."""
    stamps = []
    for path in (kept_path(Federation(each)) for each in federations):
        try:
            status = path.stat()
        except OSError:
            continue
        stamps.append((path, status.st_mtime_ns, status.st_size, status.st_ino))
    return tuple(stamps)


def _write_go_list(source: Path, target: Path) -> tuple[KeptList, tuple[str, ...]]:
    found = read_rating_list(read_bytes(source), source.name)
    kept = KeptList(found.federation, source.name, len(found.players), found.date, datetime.date.today())
    players = sorted(found.players, key=lambda player: (fold(player.family_name), fold(player.given_name)))
    target.write_text("\n".join([_facts(kept), *map(_encode, players)]), "ascii")
    return kept, found.notices


def _write_fide_list(source: Path, target: Path) -> tuple[KeptList, tuple[str, ...]]:
    from tdapp.exchange.ratings.fide_list import FideList

    found = FideList(source)
    size = fide_store.write_players(target, found.players())
    kept = KeptList(Federation.FIDE, source.name, size, found.date, datetime.date.today())
    fide_store.write_about(target, _facts(kept))
    return kept, unread(found.bad_lines, source.name)


def _facts(kept: KeptList) -> str:
    return _encode([kept.source, kept.players, kept.date, kept.loaded])


def _about(federation: Federation) -> KeptList:
    try:
        if federation is Federation.FIDE:
            facts = fide_store.read_about(kept_path(federation))
        else:
            with kept_path(federation).open(encoding="ascii") as file:
                facts = json.loads(file.readline())
        source, players, date, loaded = facts
        return KeptList(federation, str(source), int(players), _date(date), _date(loaded))
    except (OSError, ValueError, TypeError):
        return KeptList(federation)


def _date(text: str | None) -> datetime.date | None:
    return datetime.date.fromisoformat(text) if text else None


def kept_path(federation: Federation) -> Path:
    ending = "sqlite" if federation is Federation.FIDE else "jsonl"
    return paths.user_folder() / "rating-lists" / f"{federation.name.lower()}.{ending}"
