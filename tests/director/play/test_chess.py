"""Chess events in real files: byes, repairs, papers and the TRF that goes out."""

import datetime
import random
from dataclasses import replace

import pytest

from tdapp.director.api import records
from tdapp.director.oversight.check import check
from tdapp.director.papers.documents import document
from tdapp.director.people import registration
from tdapp.director.places.standings import standings
from tdapp.director.play import attendance, repairs, results
from tdapp.director.play.asked_byes import SHARES, give_asked_bye
from tdapp.director.rounds import drawing
from tdapp.director.setup import apart, event
from tdapp.director.transfer import exporting, importing
from tdapp.engine.errors import Objection, Refusal
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.systems.chess.criteria import SWISS
from tests.chess import RESULTS, entry_list, paired_by_gacrux, play_with_incidents, ranked_by_gacrux, report, row
from tests.events import Running

HALF, FULL = SHARES["half"], SHARES["full"]


@pytest.fixture
def swiss(new_event):
    return lambda size, **settings: new_event(
        size and entry_list(size), "chess-swiss", initial_colour="white", **settings
    )


@pytest.fixture
def imported(tmp_path):
    desks = []

    def make(text, **options):
        (source := tmp_path / "open.trf").write_text(text, encoding="utf-8", newline="")
        record = importing.prepared(importing.read_source(source), **options)
        desks.append(importing.create_from_source(tmp_path / f"imported{len(desks)}.tdapp", record, source.name))
        return Running(desks[-1], event.find_stage(desks[-1]))

    yield make
    for desk in desks:
        desk.close()


def cells(text):
    return [" ".join(line[89:].split()) for line in text.splitlines() if line.startswith("001")]


def numbers(running):
    return {entrant.id: entrant.spot.number for entrant in running.snapshot.entrants if entrant.spot}


@pytest.mark.parametrize(
    ("seed", "settings"),
    [
        (1, {"acceleration": "baku"}),
        (2, {"win": 3, "draw": 1, "same_club": "never", "ban_rounds": "1-2"}),
        (3, {"pairing_bye": "draw", "tiebreak_rules": "2024"}),
    ],
)
def test_fides_engine_pairs_and_ranks_our_report_as_we_do_and_it_comes_back_the_same(swiss, imported, seed, settings):
    running, before = swiss(13, **settings), []
    play_with_incidents(running, random.Random(seed), lambda: before.append((report(running), numbers(running))))
    assert running.snapshot.published == 5 and check(running.desk) == []
    for round_, (text, numbered) in zip(running.snapshot.rounds, before, strict=True):
        assert {tuple(map(numbered.get, m.entrants)) for m in round_.matches} == paired_by_gacrux(text, round_.number)
    text, edition = report(running), "/V2024" * ("tiebreak_rules" in settings)
    # Working out Fore Buchholz changes what gacrux gives for the codes after it.
    codes = sorted(SWISS.keys() - {"DE", "LOT", "Rating"}, key=lambda code: code.startswith("FB"))
    theirs = ranked_by_gacrux(text, [code + edition for code in codes])
    places = ranked_by_gacrux(text, [code + edition for code in running.snapshot.settings.tie_breaks])
    for own in standings(*running.at, by=codes).rows:
        number = numbers(running)[own.entry]
        assert list(own.known_values.values()) == pytest.approx(theirs[number][1], abs=0.006)
        assert own.place == places[number][0]
    assert report(imported(text)) == text
    assert report(imported(before[2][0])) == before[2][0]
    assert cells(report(imported(report(running, "trf16")))) == cells(text)


@pytest.mark.parametrize(("size", "cycles"), [(5, 1), (4, 2)])
def test_a_round_robin_comes_back_the_same(new_event, imported, size, cycles):
    running, chance = new_event(entry_list(size), "chess-round-robin", cycles=cycles), random.Random(size)
    running.play_out(lambda _: chance.choice(RESULTS))
    text = report(running)
    untyped = "\n".join(line for line in text.splitlines() if line[:3] not in ("092", "142", "192"))
    assert report(imported(untyped)) == text
    resumed = imported(text, before_round=3)
    resumed.play()
    assert resumed.tables(3) == running.tables(3)


def test_each_kind_of_round_has_its_letter(swiss):
    running = swiss(8, rounds=4)
    for entry, number, share in ((6, 1, HALF), (7, 1, FULL), (8, 1, 0), (1, 2, HALF), (2, 4, HALF)):
        give_asked_bye(*running.at, [entry], number, share)
    drawing.draw_and_publish(*running.at)
    results.enter_result(running.desk, running.snapshot.round(1).matches[0].id, "-+")
    export = exporting.prepare(*running.at, "trf")
    text = export.content.decode()
    assert cells(text) == ["3 w - 0000 - H", "4 b", "1 b +", "2 w", *(f"0000 - {code}" for code in "UHFZ")]
    assert "240 H   4    2\r\n" in text and "No result: round 1, table 2." in export.missing
    assert "Byes and absences after the next round are left out." in exporting.prepare(*running.at, "trf16").lost


def test_unrated_games_penalties_and_unknown_records_go_through(imported):
    rows = (row(1, "2 w W, 3 b 1"), row(2, "1 b L, 0000 - U"), row(3, "0000 - U, 1 w 0"))
    others = ["112 A. Deputy", "132 31/04/05", "NOR    2      P02, Pat                          1875"]
    running = imported("\n".join(["012 Open", "142 3", *rows, *others, "299          -0.5    2    1"]))
    assert running.values("PTS")["P01"] == 1.5
    registration.add_player(*running.at, {"family_name": "Late", "rating": "2500"})
    lines = report(running).splitlines()
    assert cells(report(running))[1:3] == ["3 w W 4 b 1", "2 b L 0000 - U"]
    assert {*others[:2], others[2].replace("   2 ", "   3 "), "299          -0.5    2    2"} <= set(lines)


def test_the_export_says_what_a_rating_report_lacks_and_refuses_a_shared_id(swiss, tmp_path):
    running = swiss(2)
    texts = {"family_name": "王", "country": "CN", "birth_date": "2011"}
    registration.add_player(*running.at, texts)
    registration.add_player(*running.at, {"family_name": "Иванов", "latin_name": "Ivanov, Ivan", "country": "FID"})
    registration.edit_players(*running.at, [1], {"family_name": "Løvås"})
    export = exporting.prepare(*running.at, "trf", exporting.Conditions(clock="90+30", country="nor"))
    assert export.missing == (
        "A rating report also states the venue, first day and director.",
        "No FIDE id: Иванов and 王.",
        "No Latin name: 王.",
    )
    text = export.content.decode()
    assert all(part in text for part in ("032 NOR", "222 5400+30", "Løvås, Pat", "Ivanov, Ivan", "2011/00/00"))
    assert "Lovas, Pat" in report(running, "trf16")
    registration.edit_players(*running.at, [2], {"fide": "9001"})
    with pytest.raises(Refusal, match="have the same FIDE id, 9001"):
        exporting.export(*running.at, "trf", tmp_path / "out.trf")
    with pytest.raises(Refusal, match="is for Go"):
        exporting.prepare(*running.at, "egf")


def test_a_file_keeps_its_own_edition_of_the_tie_breaks_in_an_event_of_another_date(swiss, tmp_path):
    running = swiss(0)
    event.set_details(running.desk, replace(event.details(running.desk), start_date=datetime.date(2031, 4, 5)))
    (source := tmp_path / "old.trf").write_text("\n".join(["042 2025/01/01", row(1), row(2)]))
    stage = importing.import_tournament(running.desk, importing.read_source(source), source.name)
    assert Running(running.desk, stage).snapshot.settings.as_text()["tiebreak_rules"] == "2024"


def test_a_requested_bye_counts_from_its_round_and_ends_with_a_withdrawal(swiss):
    running = swiss(6)
    attendance.set_attendance(*running.at, [1], Attendance.EXPECTED)
    for entry, number in ((1, 1), (2, 2)):
        give_asked_bye(*running.at, [entry], number, HALF)
    running.play(result="0-0")
    assert (running.values("PTS")["P01"], running.values("PTS")["P02"]) == (HALF, 0)
    attendance.set_attendance(*running.at, [2], Attendance.WITHDRAWN)
    running.play()
    assert running.values("PTS")["P02"] == 0
    with pytest.raises(Refusal, match="already has a game or a bye in round 1"):
        give_asked_bye(*running.at, [3], 1, HALF)


def test_only_the_dutch_system_takes_requested_byes_and_bans_by_round(new_event):
    running = new_event(4)
    with pytest.raises(Refusal, match="no half-point or full-point byes"):
        give_asked_bye(*running.at, [1], 1, HALF)
    with pytest.raises(Refusal, match="in all rounds or in none"):
        apart.keep_apart(*running.at, [1, 2], name="", never=True, rounds="1")


def test_a_corrected_rating_changes_the_numbers(swiss):
    running = swiss(6)
    running.play()
    registration.edit_players(*running.at, [6], {"rating": "2700"})
    assert [player.number for player in records.player_records(*running.at)] == [2, 3, 4, 5, 6, 1]


def test_a_change_by_hand_that_breaks_an_absolute_criterion_warns_and_is_logged(swiss):
    running = swiss(6)
    running.play()
    drawing.draw(*running.at)
    opponent = running.snapshot.round(2).opponents[1]
    with pytest.raises(Objection, match=r"have already met, in round 1 \(FIDE's criterion C1\)"):
        repairs.swap_players(*running.at, 2, opponent, 4)
    repairs.swap_players(*running.at, 2, opponent, 4, override=True)
    assert "criterion C1" in event.log(running.desk)[-1].text


def test_fixed_tables_no_shows_and_why_not(swiss):
    running = swiss(8)
    registration.edit_players(*running.at, [4], {"fixed_table": "9"})
    drawing.draw_and_publish(*running.at)
    assert running.tables() == {1: ("P01", "P05"), 2: ("P06", "P02"), 3: ("P03", "P07"), 9: ("P08", "P04")}
    assert "FIDE's fixed order" in drawing.plan_why_not(*running.at, 1, 1, 6)().verdict[0]
    repairs.no_shows(*running.at, [5, 6], withdraw=False)
    assert running.tables() == {1: ("P01", "P02"), 3: ("P03", "P07"), 9: ("P08", "P04")}


def test_a_draft_that_is_completed_around_a_fixed_game_says_so(swiss):
    running = swiss(8)
    repairs.pair_by_hand(*running.at, 1, 1, 2)
    drawing.draw(*running.at)
    assert len(running.tables()) == 4 and "may depart from FIDE's pairing" in running.view().notes[0]


def test_the_crosstable_names_opponents_by_their_place(swiss):
    running = swiss(6, rounds=2, tie_breaks="PTS,ARO")
    give_asked_bye(*running.at, [6], 1, HALF)
    running.play(result="0-1")
    [table] = document(*running.at, "crosstable").tables
    assert [column.heading for column in table.columns][2:] == ["Name", "Elo", "Club", "Country", "R1", "Points", "ARO"]
    assert [(cells[2][:3], cells[6], str(cells[8])) for cells in table.rows] == [
        ("P03", "6b1", "2380"),
        ("P02", "5b1", "2320"),
        ("P05", "bye", ""),
        ("P06", "–½", ""),
        ("P04", "2w0", "2360"),
        ("P01", "1w0", "2340"),
    ]


def test_a_round_robin_prints_a_grid_by_place_with_one_figure_a_game(new_event):
    running = new_event(entry_list(3), "chess-round-robin", seeds="strength")
    for result in ("0-1", "=", "+-"):
        running.play(result=result)
    [table] = document(*running.at, "crosstable").tables
    assert [(cells[1][:3], *cells[3:6]) for cells in table.rows] == [
        ("P03", "×", "+", "1"),
        ("P01", "−", "×", "½"),
        ("P02", "0", "½", "×"),
    ]


def test_a_list_of_entries_brings_titles_and_ids_and_a_salutation_is_no_title(swiss):
    running = swiss(0)
    running.add("Name;Title;Rtg;FIDE-ID;Born\nQuill, Zoe;wg;2301;1500001;1999\nMarsh, Ned;;;;")
    running.add("Name;Title\nTarn, Al;Mr")
    assert [(e.title, e.rating) for e in running.snapshot.entrants] == [("WGM", 2301), ("", None), ("", None)]
    for texts, message in (({"title": "Sir"}, "not a FIDE title"), ({"fide": "12x"}, "not a FIDE id")):
        with pytest.raises(Refusal, match=message):
            registration.edit_players(*running.at, [1], texts)
