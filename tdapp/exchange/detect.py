"""Tell a file's format from its content, and read it."""

from dataclasses import replace
from pathlib import Path

from tdapp.engine.errors import BadFile
from tdapp.exchange import tournaments
from tdapp.exchange.base.records import TournamentRecord
from tdapp.exchange.base.text import decode, read_bytes
from tdapp.exchange.lists.player_list import Content, ListReading, read_list
from tdapp.exchange.lists.table import Choices

ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".ods", *tournaments.ENDINGS)
"""What file dialogs offer. Reading goes by the content alone."""


def read_file(path: Path, choices: Choices) -> ListReading | TournamentRecord:
    if path.is_dir():
        return tournaments.read_folder(path)
    data = read_bytes(path)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        problem = "It is in an old Office format, or has a password. Save it as xlsx without one, or paste its cells."
        raise BadFile(path.name, [problem])
    if data.startswith(b"PK\x03\x04"):
        from tdapp.exchange.lists.spreadsheets import read_sheets

        return read_list(Content(path.name, *read_sheets(data, path.name)), choices)
    remedy = "save the file as UTF-8, or import it from the command line with --encoding"
    text, notices = decode(data, path.name, choices.encoding, remedy=remedy)
    if tournament := tournaments.read_tournament(text, path):
        return replace(tournament, notices=(*notices, *tournament.notices))
    return read_list(Content(path.name, data), choices)
