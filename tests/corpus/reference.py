"""Real tournaments, read in place from the folder that TDAPP_CORPUS names."""

import csv
import os
from dataclasses import replace
from pathlib import Path

import pytest

from tdapp.director.opening.desks import open_desk
from tdapp.director.reading.stage import read_stage
from tdapp.director.setup import event
from tdapp.director.transfer import importing

CORPUS = Path(os.environ.get("TDAPP_CORPUS") or "unset")
GO = CORPUS / "go" / "data"

needs_corpus = pytest.mark.skipif(not os.environ.get("TDAPP_CORPUS"), reason="TDAPP_CORPUS names no reference data")


def names_in(folder, pattern):
    """With no corpus there is one case, which is skipped. With a wrong one it fails."""
    return sorted(path.name.partition(".")[0] for path in folder.glob(pattern)) or ["no-files"]


def expected(name, kind):
    with (GO / "expected" / f"{name}.{kind}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


_IMPORTED = {}


def imported(name, folder):
    """Each is imported once, and every test gets a copy of its own."""
    source, path = GO / "opengotha" / f"{name}.xml", folder / f"{name}.tdapp"
    if name in _IMPORTED:
        path.write_bytes(_IMPORTED[name])
        return open_desk(path)
    desk = importing.create_from_source(path, importing.read_source(source), source.name)
    _IMPORTED[name] = path.read_bytes()
    return desk


def snapshot_of(name, folder):
    with imported(name, folder) as desk:
        return read_stage(desk, event.find_stage(desk)).snapshot


def before_round(snapshot, number):
    return replace(snapshot, rounds=snapshot.rounds[: number - 1])
