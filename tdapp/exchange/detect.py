"""Tell a file's format from its content, and read it."""

from dataclasses import replace
from pathlib import Path

from tdapp.engine.errors import BadFile
from tdapp.exchange import tournaments
from tdapp.exchange.player_list import read_player_list
from tdapp.exchange.records import PlayerList, TournamentRecord
from tdapp.exchange.text import decode, read_bytes

ENDINGS = (".csv", ".tsv", ".txt", *tournaments.ENDINGS)
"""What file dialogs offer. Reading goes by the content alone."""


def read_source(path: Path) -> PlayerList | TournamentRecord:
    data = read_bytes(path)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BadFile(path.name, ["It is a spreadsheet or an archive. Save the list as CSV, or paste its cells."])
    text, notices = decode(data, path.name)
    source = tournaments.read_tournament(text, path) or read_player_list(text, path.name)
    return replace(source, notices=(*notices, *source.notices))
