"""The rating lists that this computer keeps for all its events, one for each federation.

A kept list is a line of JSON about it, and then a line of JSON for each player, so it can be listed unread.
"""

import datetime
import json
from dataclasses import dataclass
from pathlib import Path

from tdapp import paths
from tdapp.engine.errors import Refusal
from tdapp.engine.words import fold
from tdapp.exchange.rating_lists import Federation, RatedPlayer, read_rating_list
from tdapp.exchange.text import read_bytes

__all__ = [
    "Federation",
    "KeptList",
    "Loading",
    "kept_lines",
    "kept_lists",
    "load_list",
    "player_of",
    "remove_list",
    "stamp",
]

_QUICK_BYTES = 100_000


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
    found = read_rating_list(read_bytes(path), path.name)
    kept = KeptList(found.federation, path.name, len(found.players), found.date, datetime.date.today())
    earlier = next((each for each in kept_lists() if each.federation is kept.federation), None)
    notices = list(found.notices)
    if earlier and earlier.date and kept.date and kept.date < earlier.date:
        notices.append(f"This list of {kept.date} is older than the one that it replaces, of {earlier.date}.")
    players = sorted(found.players, key=lambda player: (fold(player.family_name), fold(player.given_name)))
    encode = json.JSONEncoder(default=str).encode
    lines = map(encode, [[kept.source, kept.players, kept.date, kept.loaded], *players])
    target = _path(kept.federation)
    partial = target.with_suffix(".partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.write_text("\n".join(lines), "ascii")
        partial.replace(target)
    except OSError as error:
        raise Refusal(f"The list cannot be kept in {target.parent}: {error.strerror}.") from None
    return kept, tuple(notices)


def kept_lists() -> list[KeptList]:
    return [_about(federation) for federation in Federation if _path(federation).is_file()]


def remove_list(federation: Federation) -> None:
    """The file that it was loaded from stays."""
    try:
        _path(federation).unlink()
    except FileNotFoundError:
        raise Refusal(f"No {federation.name} list is loaded.") from None
    except OSError as error:
        raise Refusal(f"The {federation.name} list cannot be removed: {error.strerror}.") from None


def kept_lines(kept: KeptList) -> tuple[list[str], list[RatedPlayer]]:
    """Each player's line and its reading, in the order of their names."""
    try:
        lines = _path(kept.federation).read_text("ascii").splitlines()[1:]
        if kept.loaded is not None and len(lines) == kept.players:
            return lines, list(map(player_of, lines))
    except (OSError, ValueError, TypeError):
        pass
    raise Refusal(f"The kept {kept.federation.name} rating list is damaged. Load it again, or remove it.")


def player_of(line: str) -> RatedPlayer:
    player = RatedPlayer(*json.loads(line))
    return player._replace(expires=_date(str(player.expires))) if player.expires else player


def stamp() -> tuple[object, ...]:
    """Differs once a list has been loaded or removed, by any process. Empty if there is none."""
    stamps = []
    for path in map(_path, Federation):
        try:
            status = path.stat()
        except OSError:
            continue
        stamps.append((path, status.st_mtime_ns, status.st_size, status.st_ino))
    return tuple(stamps)


def _about(federation: Federation) -> KeptList:
    try:
        with _path(federation).open(encoding="ascii") as file:
            source, players, date, loaded = json.loads(file.readline())
        return KeptList(federation, str(source), int(players), _date(date), _date(loaded))
    except (OSError, ValueError, TypeError):
        return KeptList(federation)


def _date(text: str | None) -> datetime.date | None:
    return datetime.date.fromisoformat(text) if text else None


def _path(federation: Federation) -> Path:
    return paths.user_folder() / "rating-lists" / f"{federation.name.lower()}.jsonl"
