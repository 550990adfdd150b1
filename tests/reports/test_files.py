"""The renderers other than PDF."""

import csv
import datetime
import io
import re
from fractions import Fraction

import openpyxl

from tdapp.reports.document import Column, Document, Number, Table, Tick
from tdapp.reports.html import render_html
from tdapp.reports.spreadsheet import render_csv, render_xlsx

COLUMNS = (Column("Here"), Column("Name"), Column("Score"))
FORMULAS = ["=1+1", "+1", "-1", "@A1"]


def document(*names, title="Standings", heading=""):
    rows = tuple((Tick(False), name, Number(Fraction(-7, 2), "-3½")) for name in names)
    return Document("<i>Open</i>", title, (Table(COLUMNS, rows, heading),), ("<u>Note</u>",))


def test_csv_has_real_numbers_no_formulas_and_the_mark_that_excel_needs():
    content = render_csv([document('林, "Li"', *FORMULAS)])
    assert content.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(content.decode("utf-8-sig")))) == [
        ["Here", "Name", "Score"],
        *(["☐", name, "-3.5"] for name in ['林, "Li"', "'=1+1", "'+1", "'-1", "'@A1"]),
    ]


def test_xlsx_has_real_numbers_and_no_formulas():
    sheet = openpyxl.load_workbook(io.BytesIO(render_xlsx([document(*FORMULAS, "#N/A")]))).active
    assert [(row[1].value, row[1].data_type, row[2].value) for row in sheet.iter_rows(min_row=2)] == [
        (text, "s", -3.5) for text in (*FORMULAS, "#N/A")
    ]
    assert sheet.freeze_panes == "A2"


def test_xlsx_has_a_sheet_for_each_document_under_a_name_that_excel_takes():
    documents = [document(title="Round 1: [a/b]?"), document(title="x" * 40, heading="Band A: 1d and stronger")]
    book = openpyxl.load_workbook(io.BytesIO(render_xlsx(documents)))
    assert book.sheetnames == ["Round 1 ab", "x" * 31]
    assert [row[0] for row in book.worksheets[1].values] == ["Band A: 1d and stronger", "Here"]


def test_html_makes_no_tag_of_any_text():
    hostile = document("<script>", title="<b>", heading="<a>")
    page = render_html([hostile], datetime.datetime(2026, 5, 3)).decode()
    assert not {"script", "b", "a", "i", "u"} & set(re.findall(r"<(\w+)", page))
    assert all(f"&lt;{tag}&gt;" in page for tag in ("script", "b", "a", "i", "u"))
