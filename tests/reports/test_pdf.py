import datetime
import re
import unicodedata

import pytest

from tdapp.reports import fonts
from tdapp.reports.document import Certificate, Column, Document, Paper, Slip, SlipSide, Table
from tdapp.reports.fonts import MISSING_MARK
from tdapp.reports.pdf import render_pdf
from tests.events import pdf_pages
from tests.paper import collisions, page_inks, page_sizes

PRINTED = datetime.datetime(2026, 5, 3, 15, 30)
SIZES = {Paper.A4: (595, 842), Paper.LETTER: (612, 792)}


def names(*texts, **options):
    rows = tuple(enumerate(texts, 1))
    return Document("Open", "Round 2 names", (Table((Column("No."), Column("Name", wraps=True)), rows),), **options)


def pdf(document, paper=Paper.A4):
    content, warnings = render_pdf([document], paper, PRINTED)
    assert not warnings
    return content


def crosstable(rounds):
    columns = (Column("Place"), Column("Name", wraps=True), *(Column(f"R{n}") for n in range(1, rounds + 1)))
    rows = tuple((p, f"Player{p}", *(f"{p}0{n}+w" for n in range(1, rounds + 1))) for p in range(1, 5))
    return Document("Open", "Crosstable", (Table(columns, rows),))


@pytest.mark.parametrize(
    "name", ["Dvořák, Łucja", "Иванов, Пётр", "Ξανθάκη, Ελένη", "Trần, Thị Hường", "林雨桐", "森川さくらカナ", "한도윤"]
)
def test_a_name_in_any_script_is_text_in_an_embedded_font(name):
    content = pdf(names(name))
    assert name in pdf_pages(content)[0]
    assert content.count(b"/BaseFont") == content.count(b"/FontFile2") > 0
    assert all(ink.right > ink.left for ink in page_inks(content)[0])


def test_loose_accents_are_joined_and_variation_selectors_dropped():
    [page] = pdf_pages(pdf(names(unicodedata.normalize("NFD", "Hường"), "葛\U000e0100城")))
    assert "Hường" in page and "葛城" in page


@pytest.mark.parametrize("name", ["Ann\U0010fffd", "Annש"])
def test_a_character_that_cannot_be_printed_leaves_a_mark_and_a_warning(name):
    content, [warning] = render_pdf([names("Berg", name)], Paper.A4, PRINTED)
    assert f"Ann{MISSING_MARK}" in pdf_pages(content)[0]
    [mark] = (ink for ink in page_inks(content)[0] if ink.character == MISSING_MARK)
    assert mark.top - mark.bottom > 5
    assert name in warning and "Berg" not in warning


def test_a_computer_without_fonts_still_prints_european_names(monkeypatch):
    monkeypatch.setattr(fonts, "_fallback_files", list)
    monkeypatch.setattr(fonts, "_glyph", fonts._glyph.__wrapped__)
    content, [warning] = render_pdf([names("Пётр", "林")], Paper.A4, PRINTED)
    assert f"1 Пётр 2 {MISSING_MARK}" in pdf_pages(content)[0]
    assert "林" in warning


@pytest.mark.parametrize("paper", Paper)
def test_heads_repeat_and_every_page_says_where_it_comes_from(paper):
    content = pdf(names(*(f"Player{n}" for n in range(200))), paper)
    pages = pdf_pages(content)
    assert len(pages) > 3 and set(page_sizes(content)) == {SIZES[paper]}
    for number, page in enumerate(pages, 1):
        assert page.startswith("Open Round 2 names No. Name ")
        assert page.endswith(f"Printed 2026-05-03 15:30 · Page {number} of {len(pages)}")
    assert re.findall(r"Player(\d+)", " ".join(pages)) == [str(n) for n in range(200)]


def test_a_heading_is_never_left_without_its_rows():
    table = names(*["Berg"] * 7).tables[0]
    tables = tuple(Table(table.columns, table.rows, f"Group {n}") for n in range(30))
    for page in pdf_pages(pdf(Document("Open", "Groups", tables))):
        assert page.startswith("Open Groups Group ")
        assert len(re.findall(r"Group \d+ No. Name \d Berg", page)) == page.count("Group ")


def test_notes_alone_do_not_take_a_page():
    for rows in range(46, 56):
        pages = pdf_pages(pdf(names(*["Berg"] * rows, notes=("First note.", "Second note."))))
        assert "Berg" in pages[-1]


@pytest.mark.parametrize("paper", Paper)
@pytest.mark.parametrize(("rounds", "landscape"), [(5, False), (15, True), (60, True)])
def test_a_wide_crosstable_turns_to_landscape_and_loses_nothing(paper, rounds, landscape):
    document = crosstable(rounds)
    content = pdf(document, paper)
    assert set(page_sizes(content)) == {SIZES[paper][::-1] if landscape else SIZES[paper]}
    assert {str(cell) for row in document.tables[0].rows for cell in row} <= set(" ".join(pdf_pages(content)).split())
    assert not collisions(content)


def test_a_long_name_does_not_shrink_a_wall_list():
    def capital_height(document):
        return next(ink.top - ink.bottom for ink in page_inks(pdf(document))[0] if ink.character == "B")

    usual = ["Berg, Ola"] * 9
    assert capital_height(names(*usual, "Wolfe " * 30, for_wall=True)) == capital_height(names(*usual, for_wall=True))
    assert capital_height(names(*usual, for_wall=True)) > 9


@pytest.mark.parametrize("count", [1, 5, 6, 13, 30])
@pytest.mark.parametrize("kind", ["slips", "cards"])
def test_the_cut_piles_are_in_table_order(count, kind):
    side = SlipSide("White", "Berg", "")
    tables = [f"#{n}" for n in range(1, count + 1)]
    items = tables if kind == "cards" else [Slip("Round 1", table, (side, side), "", ("W", "B")) for table in tables]
    content = pdf(Document("Open", "Hall", (), **{kind: tuple(items)}))
    stack = []
    for sheet, (text, inks) in enumerate(zip(pdf_pages(content), page_inks(content), strict=True)):
        piles = [-round(ink.top) for ink in inks if ink.character == "#"]
        stack += ((pile, sheet, table) for pile, table in zip(piles, re.findall(r"#\d+", text), strict=True))
    assert [table for *_, table in sorted(stack)] == tables


def test_only_the_foot_is_outside_the_frame_of_a_certificate():
    line = Certificate("Name", "Prize", "", "", "")
    content = pdf(Document("Open", "Certificates", (), certificates=(line,)))
    assert not collisions(content)
    outside = "".join(ink.character for ink in collisions(content, margin=50))
    assert outside == "Open·CertificatesPrinted2026-05-0315:30·Page1of1"


def test_the_widest_table_number_fits_its_card():
    assert not collisions(pdf(Document("Open", "Table numbers", (), cards=("9999", "88", "888")), Paper.LETTER))


@pytest.mark.parametrize("paper", SIZES)
def test_a_long_name_among_nicknames_is_not_broken_inside_its_words(paper):
    columns = (Column("Name", wraps=True), *(Column(f"R{n}") for n in range(1, 19)))
    rows = tuple((name, *["7–3"] * 18) for name in ("Al", "Bo", "Cy", "Maximiliane von Oberammergau"))
    [page] = pdf_pages(pdf(Document("Open", "Crosstable", (Table(columns, rows + rows[:3] * 3),)), paper))
    assert "Maximiliane" in page and "Oberammergau" in page
