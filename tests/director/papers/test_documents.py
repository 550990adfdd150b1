"""Every document, from a real event to a real file."""

import csv
import datetime
import html
import io
import re
from fractions import Fraction

import openpyxl
import pytest

from tdapp.director.papers import printing
from tdapp.director.papers.documents import DOCUMENTS, document
from tdapp.director.places import bands, prizes
from tdapp.director.play import attendance
from tdapp.director.rounds import drawing, tables
from tdapp.director.setup import event
from tdapp.engine.entries.prizes import Basis, Plan, Prize
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.stage.system import View
from tdapp.reports.document import Paper
from tests.events import make_event, pdf_pages
from tests.paper import collisions, page_sizes

ODD_NAMES = [
    "=SUM(A1)",
    "<b>Bold</b>",
    "Tom &amp; Jo",
    'O\'Hara "Ace"',
    "Łoś",
    "Пётр",
    "Ελένη",
    "Hường",
    "林雨桐",
    "さくら",
    "한도윤",
    "Berg",
]
LONG_NAMES = ["Wolfeschlegel-Steinhausen von und zu Bergerdorff " * 2 + "III", "W" * 90, "長" * 45, "Li"]
OFFERED = [name for name, kind in DOCUMENTS.items() if View.LIST in kind.views]
OF_A_SWISS = [name for name in (*OFFERED, "entries", "games") if name not in ("bracket", "announcements")]
WITH_NAMES = [name for name in OF_A_SWISS if name != "table-numbers"]


def played_event(path, names, club):
    """After one round, in which everyone wins a prize and two games were moved."""
    sheet = io.StringIO()
    rows = ((name, f"{number}k", club) for number, name in enumerate(names, 1))
    csv.writer(sheet).writerows([("Last name", "Rank", "Club"), *rows])
    running = make_event(path, sheet.getvalue(), "go-mcmahon")
    running.play()
    for match in running.view().matches:
        tables.move_game(running.desk, match.id, match.table + 20)
    bands.set_equal_bands(*running.at, 2)
    prizes.set_prizes(*running.at, Plan((Prize(Basis.OVERALL, len(names), name=club, award=club),)))
    return running


@pytest.fixture(scope="module")
def odd(tmp_path_factory):
    running = played_event(tmp_path_factory.mktemp("odd") / "odd.tdapp", ODD_NAMES, "Go")
    yield running
    running.desk.close()


@pytest.fixture(scope="module")
def long(tmp_path_factory):
    running = played_event(tmp_path_factory.mktemp("long") / "long.tdapp", LONG_NAMES, "The Old Mill Go Club " * 4)
    event.set_details(running.desk, event.Details(*["The Grand Open Championship " * 4] * 3))
    yield running
    running.desk.close()


def rendered(running, name, ending=".pdf", paper=Paper.A4, **options):
    content, warnings = printing.render([document(*running.at, name, **options)], ending, paper)
    assert not warnings
    return content


def text(running, name, **options):
    return " ".join(pdf_pages(rendered(running, name, **options)))


@pytest.mark.parametrize("name", WITH_NAMES)
def test_names_stay_text_in_every_format(odd, name):
    page = rendered(odd, name, ".html").decode()
    rows = csv.reader(io.StringIO(rendered(odd, name, ".csv").decode("utf-8-sig")))
    values = [value for row in rows for value in row]
    cells = [cell for row in openpyxl.load_workbook(io.BytesIO(rendered(odd, name, ".xlsx"))).active for cell in row]
    for written in (
        text(odd, name),
        html.unescape(re.sub("<[^>]*>", " ", page)),
        " ".join(values),
        " ".join(str(cell.value) for cell in cells),
    ):
        assert [name for name in ODD_NAMES if name not in written] == []
    assert not any(value.startswith("=") for value in values)
    assert all(cell.data_type != "f" for cell in cells)


@pytest.mark.parametrize("name", OF_A_SWISS)
def test_every_page_names_event_round_time_and_page(odd, name, monkeypatch):
    monkeypatch.setattr(printing, "now", lambda: datetime.datetime(2026, 5, 3, 15, 30))
    pages = pdf_pages(rendered(odd, name))
    for number, page in enumerate(pages, 1):
        assert re.search(rf"Test Open · .*[Rr]ound 1.* Printed 2026-05-03 15:30 · Page {number} of {len(pages)}$", page)


@pytest.mark.parametrize(("paper", "size"), [(Paper.A4, [595, 842]), (Paper.LETTER, [612, 792])])
@pytest.mark.parametrize("name", OF_A_SWISS)
def test_very_long_names_neither_overlap_nor_leave_the_page(long, name, paper, size):
    content = rendered(long, name, paper=paper)
    assert all(sorted(page) == size for page in page_sizes(content))
    assert not collisions(content)
    if name in WITH_NAMES:
        assert "".join(pdf_pages(content)).count("長") >= 45


@pytest.mark.parametrize("preset", ["go-mcmahon", "go-swiss"])
def test_an_empty_event_prints_or_says_why_not(new_event, preset):
    running, refused = new_event(preset=preset), {}
    for name in DOCUMENTS:
        try:
            assert "Test Open" in text(running, name)
            assert all(rendered(running, name, ending) for ending in printing.ENDINGS)
        except Refusal as refusal:
            refused[name] = str(refusal)
    assert set(OFFERED) - set(refused) == {
        "players",
        "check-in",
        "standings",
        "crosstable",
        "final-ranking",
        "prizes",
    }
    assert refused["slips"] == "Round 1 has not been drawn."
    assert "no players" in refused["table-numbers"]


def test_slips_carry_the_conditions(new_event):
    running = new_event("Last name,Rank\nStrong,3k\nWeak,12k", "go-mcmahon", bar="none")
    drawing.draw_and_publish(*running.at)
    handicap = running.view().matches[0].game.handicap
    assert handicap > 1
    slip = text(running, "slips")
    assert f"Table 1 Handicap {handicap} · Komi 0.5 Round 1" in slip
    assert re.search(r"WHITE Strong 3k Signature \(White\) BLACK Weak 12k Signature \(Black\) White wins Jigo", slip)


def test_the_check_in_list_ticks_who_is_here_and_leaves_out_who_withdrew(new_event):
    running = new_event(3)
    attendance.set_attendance(*running.at, running.entries("P02"), Attendance.EXPECTED)
    attendance.set_attendance(*running.at, running.entries("P03"), Attendance.WITHDRAWN)
    [table] = document(*running.at, "check-in").tables
    assert [(str(row[0]), row[1]) for row in table.rows] == [("☑", "P01, Pat"), ("☐", "P02, Pat")]


def test_table_numbers_skip_tables_out_of_use_and_include_those_in_use(new_event):
    running = new_event(9)
    tables.set_out_of_use(running.desk, "2, 4-5")
    assert document(*running.at, "table-numbers").cards == ("1", "3", "6", "7", "8")
    drawing.draw_and_publish(*running.at)
    tables.move_game(running.desk, running.view().matches[0].id, 40)
    pages = pdf_pages(rendered(running, "table-numbers"))
    cards = [re.findall(r"\d+", page.partition("Printed")[0].replace("Round 1", "")) for page in pages]
    assert cards == [["1", "7"], ["3", "8"], ["6", "40"]]


def test_standings_go_by_band_and_the_crosstable_stays_one_list(new_event):
    running = new_event(12, "go-mcmahon", bar="none")
    running.play()
    bands.set_bands(*running.at, [Fraction(4)])
    strong, weak = document(*running.at, "standings").tables
    assert (strong.heading, weak.heading) == ("Band A: 4d and stronger", "Band B: 3d and weaker")
    assert sorted(row[2] for row in strong.rows) == [f"P0{n}, Pat" for n in range(1, 6)]
    assert weak.rows[0][0] == 1 < weak.rows[0][1]
    assert document(*running.at, "standings", band=1).tables == (weak,)
    [whole] = document(*running.at, "crosstable").tables
    assert len(whole.rows) == 12
    assert re.search(rf"{weak.rows[0][2]} \dd Club \d B 1 ", text(running, "crosstable"))
    with pytest.raises(Refusal, match="single band"):
        document(*running.at, "players", band=1)


def test_certificates_name_a_place_only_at_the_end(new_event):
    running = new_event("Last name,First name,Rank\nBerg,Ola,1d\n林,雨桐,2k\nGone,Al,5k", rounds=1)
    days = datetime.date(2026, 5, 2), datetime.date(2026, 5, 3)
    event.set_details(running.desk, event.Details("Test Open", "Town Hall", "Ann Lee", *days))
    attendance.set_attendance(*running.at, running.entries("Gone"), Attendance.WITHDRAWN)
    assert text(running, "certificates-for-all").count("for taking part") == 2
    running.play(result="=")
    first, second = pdf_pages(rendered(running, "certificates-for-all"))
    assert "Town Hall, 2 to 3 May 2026 This certificate is awarded to Ola Berg 1st place (shared) 1d Ann Lee" in first
    assert "林 雨桐 1st place (shared)" in second
    assert text(running, "certificates").count("1st overall (shared)") == 2


def test_a_file_that_cannot_be_written_is_refused_and_leaves_nothing(odd, tmp_path):
    documents = [document(*odd.at, "players")]
    with pytest.raises(Refusal, match="must end in"):
        printing.save(documents, tmp_path / "list.doc")
    (tmp_path / "list.pdf").mkdir()
    with pytest.raises(Refusal, match="cannot be written"):
        printing.save(documents, tmp_path / "list.pdf")
    assert [path.name for path in tmp_path.iterdir()] == ["list.pdf"]


@pytest.mark.parametrize(("name", "paper"), [("en_US.UTF-8", Paper.LETTER), ("de_DE", Paper.A4), ("C", Paper.A4)])
def test_the_paper_follows_the_locale(monkeypatch, name, paper):
    monkeypatch.setenv("LC_ALL", name)
    assert printing.local_paper() is paper
