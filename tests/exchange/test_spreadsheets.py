import datetime
import zipfile
from fractions import Fraction

import openpyxl
import pytest

from tdapp.engine.errors import BadFile
from tdapp.exchange.base.records import PlayerRecord
from tdapp.exchange.detect import read_file
from tdapp.exchange.lists.table import Choices
from tests.lists import ods, ods_row, xlsx


def read(path, **choices):
    return read_file(path, Choices(**choices)).unseen()


def changed(path, change):
    book = openpyxl.load_workbook(path)
    change(book.active)
    book.save(path)
    return path


def test_xlsx_cells_keep_their_kind_and_their_row_number(tmp_path):
    rows = [
        [],
        [None, "Spring Open"],
        [None, "Name", "Rating", "Born", "EGF PIN", "Here"],
        [None, "Παππάς, Νίκος", 2.125, datetime.datetime(2011, 4, 3), 10000001, False],
    ]
    assert read(xlsx(tmp_path / "list.xlsx", Entries=rows)).players == (
        PlayerRecord(
            "Παππάς",
            "Νίκος",
            rating=Fraction("2.125"),
            birth_date=datetime.date(2011, 4, 3),
            federation_ids={"egf": "10000001"},
            checked_in=False,
            line=4,
        ),
    )


def test_ods_with_a_million_empty_rows_below(tmp_path):
    rows = ods_row(times=2), ods_row("Name", "Rating"), ods_row("李 明", 2100.5), ods_row(times=1_048_000)
    assert read(ods(tmp_path / "list.ods", *rows)).players == (PlayerRecord("李", "明", rating=2100.5, line=4),)


def test_the_sheet_with_the_players_is_found_and_another_can_be_chosen(tmp_path):
    path = xlsx(
        tmp_path / "list.xlsx",
        Notes=[["Bring clocks"]],
        Open=[["Name", "Rank"], ["Berg", "1k"]],
        Youth=[["Name", "Rank", "Club"], ["Cho", "9k"]],
    )
    assert read(path).players[0].name == "Berg"
    assert read(path).notices == ('The sheet "Open" was read. Sheets left out: Notes and Youth.',)
    assert read(path, sheet="youth").players[0].name == "Cho"


def test_errors_and_formulas_without_a_value_get_a_notice(tmp_path):
    path = xlsx(tmp_path / "list.xlsx", Entries=[["Name", "Rating"], ["Berg", "=2000+100"], ["Cho", "#DIV/0!"]])
    assert read(path).notices[0].endswith("were read as empty: B2 and B3.")


def test_a_far_cell_is_refused_only_if_it_has_a_value(tmp_path):
    path = xlsx(tmp_path / "list.xlsx", Entries=[["Name"], ["Berg"]])
    changed(path, lambda sheet: setattr(sheet["XFD1048576"], "number_format", "0.0"))
    assert read(path).players[0].name == "Berg"
    changed(path, lambda sheet: sheet.cell(1_048_576, 16_384, "x"))
    with pytest.raises(BadFile, match="Line 1048576, column 16384: a value lies too far out"):
        read(path)


def archive(path, parts):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        for name, content in parts.items():
            file.writestr(name, content)


HOSTILE = {
    "unpacks to more than 50 MB": lambda path: archive(path, {"xl/workbook.xml": b" " * (51 << 20)}),
    "more than 2,000 parts": lambda path: archive(path, dict.fromkeys(map(str, range(2001)), "")),
    "XML entities": lambda path: ods(path, ods_row("Name"), prologue='<!DOCTYPE x [<!ENTITY a "aaaa">]>'),
    "too far out": lambda path: ods(path, ods_row("Name", times=1_000_000_000)),
    "nested more than": lambda path: ods(path, "<a>" * 60 + "</a>" * 60),
    "far too long": lambda path: ods(path, '<text:s text:c="2000000000"/>'),
    "not an xlsx or ods": lambda path: archive(path, {"word/document.xml": "<a/>"}),
    "damaged or cut short": lambda path: path.write_bytes(xlsx(path, A=[["Name"]]).read_bytes()[:900]),
    "is damaged": lambda path: archive(path, {"xl/workbook.xml": "<a/>"}),
    "old Office format, or has a password": lambda path: path.write_bytes(b"\xd0\xcf\x11\xe0" + bytes(600)),
    "It is empty": lambda path: xlsx(path, A=[]),
}


@pytest.mark.parametrize("cause", HOSTILE)
def test_a_file_that_cannot_be_a_list_is_refused_with_its_cause(tmp_path, cause):
    HOSTILE[cause](tmp_path / "list.xlsx")
    with pytest.raises(BadFile, match=rf"(?s)list\.xlsx.*{cause}"):
        read(tmp_path / "list.xlsx")
