"""Search the log: who changed what, and when."""

from collections.abc import Sequence

from tdapp.director.core.desk import Desk
from tdapp.director.setup import event
from tdapp.director.setup.event import LogEntry
from tdapp.engine.words import fold


def search(desk: Desk, words: str = "", *, player: int | None = None) -> list[LogEntry]:
    """The oldest first."""
    return narrowed(event.log(desk), words, player=player)


def narrowed(entries: Sequence[LogEntry], words: str = "", *, player: int | None = None) -> list[LogEntry]:
    """Those with every word in their text, time or director. A player is found even where the text names another."""
    wanted = fold(words).replace(",", " ").split()
    theirs = (entry for entry in entries if player is None or player in entry.players)
    return [e for e in theirs if not wanted or all(map(fold(f"{when(e)} {e.who} {in_full(e)}").__contains__, wanted))]


def when(entry: LogEntry) -> str:
    return f"{entry.at:%Y-%m-%d %H:%M:%S}"


def in_full(entry: LogEntry) -> str:
    return f"{entry.text.removesuffix('.')}. {entry.effects}" if entry.effects else entry.text
