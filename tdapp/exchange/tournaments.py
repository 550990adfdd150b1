"""The formats that hold a whole tournament."""

import re
from dataclasses import replace
from pathlib import Path

from tdapp.engine.errors import BadFile
from tdapp.exchange.aga import tde_reader
from tdapp.exchange.base.records import TournamentRecord
from tdapp.exchange.egf import table_reader
from tdapp.exchange.kickertool.reader import is_kickertool, read_kickertool
from tdapp.exchange.opengotha.reader import read_opengotha
from tdapp.exchange.pairgoth.reader import read_pairgoth
from tdapp.exchange.trf.reader import read_trf
from tdapp.exchange.trf.sheet import is_trf

ENDINGS = (".xml", ".tour", ".json", ".trf", ".trfx", ".tde", ".TDE", *(f".h{reduction}" for reduction in range(10)))


def read_tournament(text: str, path: Path) -> TournamentRecord | None:
    """None if the text is in none of these formats."""
    if is_trf(text):
        return read_trf(text, path.name)
    start = text.lstrip()[:100]
    if start.startswith("<"):
        return read_opengotha(text, path.name)
    if is_kickertool(text):
        return read_kickertool(text, path.name)
    if re.match(r"\{|\[\s*[\[\]{]", start):
        return read_pairgoth(text, path.name)
    if table_reader.is_table(text):
        return table_reader.read_table(text, path)
    if re.fullmatch(r"[0-9]+\.tde", path.name.lower()) and tde_reader.files_in(path.parent)[0]:
        return read_folder(path.parent)
    if re.search(r"(?m)^;(vill|ta)=", text):
        raise BadFile(path.name, ["It is an FFG result file, which tdapp writes but does not read."])
    if tde_reader.is_register(text) or (path.suffix.lower() == ".tde" and tde_reader.starts_as_register(text)):
        return tde_reader.read_tde(text, path.name, tde_reader.rounds_beside(path))
    return None


def read_folder(path: Path) -> TournamentRecord:
    """An AGA tournament: register.tde with its round files."""
    register = tde_reader.register_in(path)
    text, notices = tde_reader.read_text(register)
    record = tde_reader.read_tde(text, register.name, tde_reader.rounds_beside(register))
    return replace(record, notices=(*notices, *record.notices))
