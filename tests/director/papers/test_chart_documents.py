"""Pools, brackets and the final ranking on paper, and in the prizes."""

import json
import re

import pytest

from tdapp.cli.main import main
from tdapp.director.papers import printing
from tdapp.director.papers.documents import document
from tdapp.director.papers.printing import Paper
from tdapp.director.people import teams
from tdapp.director.places import prizes
from tdapp.director.places.charts import bracket
from tdapp.director.places.final_ranking import final_ranking
from tdapp.director.places.standings import standings
from tdapp.director.play import attendance, results
from tdapp.director.rounds import drawing, tables
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.snapshot import Attendance
from tests.events import pdf_pages
from tests.paper import collisions, page_inks


def pdf(running, name, **options):
    content, warnings = printing.render([document(*running.at, name, **options)], ".pdf", Paper.A4)
    assert not warnings
    return content


def text(running, name, **options):
    return " ".join(pdf_pages(pdf(running, name, **options)))


def smallest_name(content):
    """The height of the P that every name starts with, in points. The foot of a page is left out."""
    return min(i.top - i.bottom for page in page_inks(content) for i in page if i.character == "P" and i.bottom > 40)


@pytest.mark.parametrize(
    ("preset", "size", "pages"), [("knockout", 16, 1), ("knockout", 64, 3), ("double-knockout", 64, 6)]
)
def test_a_bracket_has_every_match_and_stays_readable(new_event, preset, size, pages):
    running = new_event(size, preset, **{"third_place": "yes"} if preset == "knockout" else {})
    running.play()
    content = pdf(running, "bracket")
    captions = re.findall(r"(?<!of )(?<!to )[WLFT]\d+\.\d+", " ".join(pdf_pages(content)))
    assert len(captions) == (size if preset == "knockout" else 2 * size - 2)
    assert (len(pdf_pages(content)), collisions(content)) == (pages, [])
    assert smallest_name(content) > 6


def test_long_names_stay_in_their_boxes_and_cells(new_event):
    sheet = "\n".join(["Last name", "W" * 90, "Wolfeschlegel-Steinhausen von und zu Bergerdorff " * 2, "Li", "<b>&"])
    running = new_event(sheet, "pools-knockout")
    running.play_out()
    assert not collisions(pdf(running, "bracket"))
    running.stage = 1
    assert not collisions(pdf(running, "crosstable"))
    assert "<b>&" in text(running, "crosstable")


def test_a_bracket_shows_byes_walkovers_and_whom_it_waits_for(new_event):
    running = new_event(7, "knockout")
    running.play()
    attendance.set_attendance(*running.at, running.entries("P01"), Attendance.WITHDRAWN)
    lines = printing.render([document(*running.at, "bracket")], ".csv", Paper.A4)[0].decode().splitlines()
    assert lines[1] == 'W1.1,Quarter-final,"P01, Pat",,bye,"P01, Pat",'
    assert lines[2] == 'W1.2,Quarter-final,"P04, Pat",1 – 0,"P05, Pat","P04, Pat",table 1'
    assert lines[5] == 'W2.1,Semi-final,"P01, Pat (withdrawn)",,"P04, Pat","P04, Pat",walkover'
    assert lines[7] == 'W3.1,Final,"P04, Pat",,winner of W2.2,,'


def test_scores_follow_their_players_where_colours_turn_a_match_round(new_event):
    running = new_event(4, "knockout")
    running.play(1, "3-11")
    box = bracket(*running.at).wings[0].boxes[0]
    assert [(side.name, side.score, side.won) for side in box.sides] == [
        ("P01, Pat", "3", False),
        ("P04, Pat", "11", True),
    ]


def test_where_there_is_no_bracket_it_says_so(new_event):
    with pytest.raises(Refusal, match="no knock-out stage"):
        document(*new_event(4, "round-robin").at, "bracket")
    with pytest.raises(Refusal, match="two entrants"):
        document(*new_event(1, "knockout").at, "bracket")


@pytest.mark.parametrize(("size", "pools"), [(64, 16), (24, 1), (64, 1)])
def test_grids_stay_readable_and_small_ones_stay_whole(new_event, size, pools):
    running = new_event(size, "round-robin", pools=pools)
    running.play(1, "11-7")
    content = pdf(running, "crosstable")
    whole = " ".join(pdf_pages(content))
    assert (whole.count("11–7"), whole.count("7–11"), whole.count("×")) == (size // 2, size // 2, size)
    assert len(re.findall("Pool [A-P] ", whole)) == pools * (pools > 1)
    assert smallest_name(content) > 4.9


@pytest.mark.parametrize(("leaving", "row"), [("forfeit", "0–1 F .* withdrawn"), ("strike", r"\(0–1\) .* struck out")])
def test_a_grid_shows_what_became_of_a_withdrawal(new_event, leaving, row):
    running = new_event(4, "round-robin", leaving=leaving)
    running.play()
    attendance.set_attendance(*running.at, running.entries("P04"), Attendance.WITHDRAWN)
    assert re.search(f"4 P04, Pat .*{row}", text(running, "crosstable"))


def test_prizes_certificates_and_the_command_line_go_by_all_stages(new_event, capsys):
    running = new_event(8, "pools-knockout", pool_size=4)
    assert not final_ranking(*running.at).is_final
    running.play_out()
    running.stage = 1
    won = [(row.winner.name, row.wins) for row in prizes.winners(*running.at).rows]
    assert won == [("P01, Pat", 5), ("P02, Pat", 4), ("P03, Pat", 3)]
    certificates = pdf_pages(pdf(running, "certificates-for-all"))
    assert len(certificates) == 8 and "4th place" in certificates[3] and "Pools" not in certificates[3]
    assert re.search("Pool A .* 4 P08, Pat .* Pool B .* 1 P02, Pat", text(running, "standings"))
    for options, expected in ((["--overall"], [None] * 4 + ["A", "B"] * 2), (["--stage", "1"], ["A", "B"] * 4)):
        assert main(["standings", str(running.desk.path), "--json", *options]) == 0
        rows = json.loads(capsys.readouterr().out)
        assert sorted(str(row["pool"]) for row in rows) == sorted(map(str, expected))


def test_a_rest_round_is_no_win(new_event):
    running = new_event(3, "round-robin")
    running.play_out()
    assert [row.wins for row in prizes.winners(*running.at).rows] == [2, 1, 0]


def test_the_papers_of_a_series_name_the_round_and_have_a_box_for_each_game(new_event):
    running = new_event(8, "knockout", match="best-of-3")
    drawing.draw_and_publish(*running.at)
    for _ in range(2):
        results.enter_result(running.desk, 1, "11-5", one_game=True)
    results.enter_result(running.desk, 2, "11-5", one_game=True)
    assert standings(*running.at).notes == ("Still missing: 3 results.",)
    sheet, slips = text(running, "pairings"), text(running, "slips")
    assert "Round 1 pairings: quarter-final" in sheet and "2 – 0" in sheet and "1 – 0 …" in sheet
    assert [slips.count(words) for words in ("Round 1 · Quarter-final", "Game 3", "Game 4", "Draw")] == [4, 4, 0, 0]
    assert not collisions(pdf(running, "slips"))
    for name in (
        "players",
        "pairings",
        "pairings-by-name",
        "slips",
        "standings",
        "crosstable",
        "bracket",
        "final-ranking",
    ):
        assert not re.search(r"(?i)komi|hcp|handicap|white|jigo|colour|\b\d+[kd]\b", text(running, name)), name


def test_a_team_match_has_a_row_and_a_slip_for_each_board(new_event):
    running = new_event("Last name,Rank,Team\nO1,1d,Oak\nO2,3k,Oak\nE1,1k,Elm\nE2,4k,Elm")
    teams.form_from_column(*running.at)
    teams.set_boards(*running.at, 2)
    drawing.draw_and_publish(*running.at)
    results.enter_result(running.desk, 1, "1-0 =")
    one, other = (seat.name[0] for seat in running.view().matches[0].seats)
    rows = [" ".join(filter(None, map(str, row))) for row in document(*running.at, "pairings").tables[0].rows]
    assert len(rows) == 3 and "1½ – ½" in rows[0]
    assert re.fullmatch(rf"2 {one}2 \(Black\) \dk ½ – ½ {other}2 \(White\) \dk", rows[2])
    slips = document(*running.at, "slips").slips
    assert [(s.table, s.sides[0].name) for s in slips] == [
        ("Table 1, board 1", f"{one}1"),
        ("Table 1, board 2", f"{other}2"),
    ]
    assert not collisions(pdf(running, "slips"))


def test_table_numbers_keep_to_the_range(new_event):
    running = new_event(6)
    tables.set_ranges(running.desk, {1: "11-20"})
    tables.set_out_of_use(running.desk, "12")
    assert document(*running.at, "table-numbers").cards == ("11", "13", "14")


def test_a_name_that_cannot_be_printed_is_reported_once(new_event):
    running = new_event("Last name,Rank\nכהן,3k\nBerg,4k")
    running.play()
    documents = [document(*running.at, name) for name in ("pairings", "pairings-by-name")]
    [warning] = printing.render(documents, ".pdf", Paper.A4)[1]
    assert warning.count("כהן") == 1
