"""Sound inputs of every format, for the fuzzer to spoil. A file sample maps names to contents, the main one first."""

import datetime
import io
import json
import os
import zipfile
from pathlib import Path

from tdapp import paths
from tests import lists, tournament_files
from tests.chess import FIDE_LIST, row
from tests.director.transfer.test_fide_list import XML as FIDE_XML
from tests.events import TOURNAMENT
from tests.exchange.test_kickertool import export
from tests.exchange.test_trf import ALL_PLAY_ALL, FULL_ROW, ROUND_ONE

_SHEET = (
    ("Last name", "First name", "Rank", "Rating", "Club", "Country", "Date of birth", "Sex", "FIDE ID", "Title"),
    ("de Mare", "Inès", "4d", 2410, "Quay", "FR", "30/04/2011", "F", 1500001, "WFM"),
    ("Xu", "Bo", "5 kyu", 1600.5, "Quay", "CN", "2001-02-03", "M", "", ""),
)
_TRF26 = "142 4|152 B|162  W 3.0    D 1.0    P 1.0|240 Z   2    4|250       3.0   1   2    1    2|260   1   4    1    2"
_TRFX = "XXR 4|XXC black1|XXS W=3 D=1 PAB=1|XXZ 4|XXA    1  3.0  3.0|XXA    2  3.0  3.0|XXP 1 2"
_RULES = "142 5|192 FIDE_DUTCH_BAKU|202 BH-C1/V2024, DE, RTNG|299          -0.5    1    3|042 2031/05/17|122 45+15"


def files(folder):
    """By format: the source of its parser, and its samples."""
    rows = [[str(cell) for cell in cells] for cells in _SHEET]
    days = [*_SHEET, ("Ude", "Ike", "1k", 2000, "", "", datetime.date(2000, 1, 2))]
    trf = [
        *((*ROUND_ONE, *more.split("|")) for more in (_TRF26, _TRFX, _RULES)),
        (*ALL_PLAY_ALL, "192 BERGER_ROUNDROBIN"),
        (FULL_ROW, row(2, "1 b 0"), row(3, "0000 - U")),
    ]
    ends = (".csv", ".xlsx", ".ods", ".xml", ".tour", ".json", ".h9", ".trf")
    csv, xlsx, ods, xml, tour, evening, table, report = (f"sample{ending}" for ending in ends)
    found = {
        "lists": (
            "exchange/lists/heading*.py",
            [{csv: "\n".join(mark.join(cells) for cells in rows)} for mark in ",;\t"]
            + [{csv: 'Name,Rank,Host:port,Team\n"Reed, Ann",1k,random,A\nLiv Vik,12k,localhost:9147,A\nTotal,2'}],
        ),
        "spreadsheets": (
            "exchange/lists/spreadsheet*.py",
            [
                {xlsx: lists.xlsx(folder / xlsx, Entries=days).read_bytes()},
                {ods: lists.ods(folder / ods, *(lists.ods_row(*cells) for cells in _SHEET)).read_bytes()},
            ],
        ),
        "opengotha": ("exchange/opengotha/*.py", [{xml: tournament_files.XML}, {xml: TOURNAMENT}]),
        "pairgoth": ("exchange/pairgoth/*.py", [{tour: tournament_files.tour()}]),
        "kickertool": ("exchange/kickertool/*.py", [{evening: json.dumps(export())}]),
        "egf": ("exchange/egf/table_reader.py", [{table: tournament_files.TABLE}]),
        "tde": (
            "exchange/aga/tde*.py",
            [{"register.tde": tournament_files.REGISTER, "1.tde": tournament_files.ROUND_1}],
        ),
        "trf": ("exchange/trf/*.py", [{report: "\n".join(["012 Lakeside Open", *lines])} for lines in trf]),
        "rating lists": (
            "exchange/ratings/go_lists.py",
            [{"list": text} for text in (lists.TD_LIST_A, lists.EGD, lists.FFG)],
        ),
        "fide list": (
            "exchange/ratings/fide_list.py",
            [{"list": each} for each in (FIDE_LIST, FIDE_XML, _zipped(FIDE_LIST))],
        ),
        "games": ("referee/rules.py", [{path.name: path.read_bytes()} for path in paths.RESOURCES.glob("games/*.kif")]),
    }
    return {
        name: (source, sorted(map(_encoded, samples), key=lambda sample: list(sample)))
        for name, (source, samples) in found.items()
    }


def real_files(name):
    """Other programs' small files, where TDAPP_CORPUS is set. They use more of each format than our samples do."""
    patterns = {"opengotha": "*.xml", "pairgoth": "*.tour", "kickertool": "20??-??-??.json", "egf": "*.h9"}
    patterns |= {"trf": "*.trf", "games": "*.kif"}
    if name not in patterns or "TDAPP_CORPUS" not in os.environ:
        return []
    found = sorted(Path(os.environ["TDAPP_CORPUS"]).rglob(patterns[name]), key=lambda path: (path.stat().st_size, path))
    return [{path.name: path.read_bytes()} for path in found[:6] if path.stat().st_size < 60_000]


def _encoded(sample):
    return {name: content.encode() if isinstance(content, str) else content for name, content in sample.items()}


def _zipped(text):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writing:
        writing.writestr(zipfile.ZipInfo("standard_nov26frl.txt"), text, zipfile.ZIP_DEFLATED)
    return archive.getvalue()
