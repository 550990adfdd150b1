import datetime
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from tdapp.director.people import registration
from tdapp.director.people.registration import RankEffect
from tdapp.director.places.standings import standings
from tdapp.director.play import attendance, results
from tdapp.director.rounds import drawing
from tdapp.director.setup import event
from tdapp.director.transfer import exporting, importing
from tdapp.director.transfer.exporting import Conditions
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.snapshot import Attendance
from tdapp.exchange.aga.tde_register import RegisterText
from tests.events import Running
from tests.tournament_files import REGISTER, ROUND_1, TABLE, tour, written

CODES = ["MMS", "NBW", "SOSM", "SOSOSM", "SOSW", "CAT"]


@pytest.fixture
def take(tmp_path):
    """Makes an event from a file, or from files given by name."""
    desks = []

    def make(source):
        path = written(tmp_path / f"in{len(desks)}", source) if isinstance(source, dict) else source
        desks.append(
            importing.create_from_source(tmp_path / f"{len(desks)}.tdapp", importing.read_source(path), path.name)
        )
        return Running(desks[-1], event.find_stage(desks[-1]))

    yield make
    for desk in desks:
        desk.close()


def table(running, by=CODES):
    return [(row.place, row.plain_name, row.rounds, row.values) for row in standings(*running.at, by=by).rows]


def edit(running, name, **texts):
    registration.edit_players(*running.at, running.entries(name), texts, rank_effect=RankEffect(False, True))


def lines(prepared, encoding="ascii"):
    return [" ".join(line.split()) for line in prepared.content.decode(encoding).splitlines()]


def test_opengotha_keeps_the_standings_of_an_untidy_weekend(new_event, take, tmp_path):
    cup = new_event(9, "go-mcmahon", rounds=5, categories="3d", club_groups="Club 1, Club 2; Club 3, Club 4", bar="4d")
    for texts in (
        {"given_name": "Pat", "club": "Twin"},
        {"family_name": "Solo"},
        {"family_name": "P0", "given_name": "1Pat"},
    ):
        registration.add_player(*cup.at, {"family_name": "P01", "rank": "2d", **texts})
    registration.add_player(*cup.at, {"family_name": "Noshow", "rank": "5d"}, checked_in=False)
    attendance.set_skip(*cup.at, cup.entries("P03"), 1, skip=True)
    attendance.set_skip(*cup.at, cup.entries("P04"), 5, skip=True)
    cup.play()
    edit(cup, "P02", rank="1k")
    attendance.set_attendance(*cup.at, cup.entries("P05"), Attendance.WITHDRAWN)
    registration.add_player(*cup.at, {"family_name": "Late", "given_name": "<&>", "rank": "1d"})
    attendance.set_skip(*cup.at, cup.entries("Late"), 1, skip=False)
    drawing.draw_and_publish(*cup.at)
    results.enter_results(
        cup.desk, dict(zip([m.id for m in cup.snapshot.rounds[1].matches], ["=", "+-", "1-1", "--"], strict=False))
    )

    warnings = exporting.export(*cup.at, "opengotha", tmp_path / "cup.xml")

    back = take(tmp_path / "cup.xml")
    assert table(back) == table(cup)
    assert (back.snapshot.settings.categories, back.snapshot.settings.club_groups) == (
        (2,),
        "Club 1, Club 2; Club 3, Club 4",
    )
    assert {e.family_name for e in back.snapshot.entrants if not e.is_due(5)} == {"P04", "P05", "Noshow"}
    keys = [
        (p.get("name") + p.get("firstName")).replace(" ", "").upper()
        for p in ElementTree.parse(tmp_path / "cup.xml").iter("Player")
    ]
    assert len(set(keys)) == len(keys) and "SOLO" not in keys
    for words in ("No result: round 2, tables 5 and 6", "P01, Pat (Twin)", "start score is written: P02"):
        assert any(words in warning for warning in warnings), words


def test_opengotha_names_the_settings_that_it_lacks(new_event):
    assert not any("Settings" in text for text in exporting.prepare(*new_event(2, "go-mcmahon").at, "opengotha").lost)
    lost = "\n".join(exporting.prepare(*new_event(2, "strict-swiss").at, "opengotha").lost)
    assert "pair strictly by score group" in lost and "largest score gap" in lost


def test_a_draft_is_left_out_and_a_provisional_result_is_named(new_event):
    cup = new_event(4)
    cup.play()
    results.enter_result(cup.desk, cup.snapshot.rounds[0].matches[1].id, "0-1", provisional=True)
    drawing.draw(*cup.at)
    prepared = exporting.prepare(*cup.at, "opengotha")
    assert {game.get("roundNumber") for game in ElementTree.fromstring(prepared.content).iter("Game")} == {"1"}
    assert "The draft of round 2 is left out." in prepared.lost
    assert "Provisional results, written as final: round 1, table 2." in prepared.missing


def test_what_would_make_the_file_wrong_stops_the_export(new_event, take, tmp_path):
    two_byes = [[{"t": 1, "w": 11, "b": 12, "r": "w"}, {"t": 0, "w": 13, "b": 0}, {"t": 0, "w": 14, "b": 0}]]
    twins = take({"cup.h9": TABLE})
    registration.edit_players(*twins.at, twins.entries("Odell", "Xu"), {"aga": "12"})
    for running, format_name, cause in (
        (new_event(2, rounds=21), "opengotha", "holds 20 rounds"),
        (take({"cup.tour": tour(games=two_byes)}), "opengotha", "Round 1 has 2 byes"),
        (new_event(2), "egf", "No game has a result"),
        (new_event(0, "manual"), "aga", "is for Go"),
        (twins, "aga", "the same AGA id, 12"),
        (twins, "tde", "the same AGA id, USA12"),
    ):
        with pytest.raises(Refusal, match=cause):
            exporting.export(*running.at, format_name, tmp_path / "out")
        assert not (tmp_path / "out").exists()


def test_an_export_never_replaces_an_event(take):
    cup = take({"cup.h9": TABLE})
    with pytest.raises(Refusal, match="an event file"):
        exporting.export(*cup.at, "egf", cup.desk.path)


def test_the_egf_table(take):
    prepared = exporting.prepare(*take({"cup.h9": TABLE}).at, "egf", Conditions(clock="45+15"))
    assert lines(prepared) == [
        *("; CL[A]", "; EV[Harbour Cup]", "; PC[NO, Bodo]", "; DT[2031-05-17,2031-05-18]", "; HA[h0]", "; KM[6.5]"),
        *("; TM[75]", "; CM[45 minutes, Fischer 15 seconds]", ";", "; Pl Name Rk Co Club NBW SOSW SOSOSW"),
        "1 De_Mare Ines 4d FR 75Qu 2.5 3.5 8.5 2+/w0 3=/b0 0+ |10000001",
        "2 Odell Tom 2d UK xxxx 2 4 11.5 1-/b0 4+/w3 0+",
        "3 Reed Ann 1k XX Quay 1.5 4.5 11 4+/w2 1=/w0 0-",
        "4 Xu Bo 5k CN Quay 0 3.5 8.5 3-/b2 2-/b3 0- |10000004",
    ]
    assert prepared.missing == (
        "No EGF PIN: Odell, Tom and Reed, Ann.",
        "No country that tdapp knows, so written as XX: Reed, Ann.",
    )
    assert prepared.lost == ("A forfeit is written as a free win and a missed round: round 3, table 1.",)


def test_a_mcmahon_comes_back_from_its_egf_table(new_event, take, tmp_path):
    cup = new_event(13, "go-mcmahon", rounds=3, bar="3d")
    for number in (1, 2):
        attendance.set_skip(*cup.at, cup.entries("P06"), number, skip=True)
    cup.play(3, "0-1")
    exporting.export(*cup.at, "egf", tmp_path / "cup.h1")
    assert table(take(tmp_path / "cup.h1")) == table(cup)


def test_a_name_in_another_script_needs_its_latin_form(take):
    cup = take({"cup.h9": TABLE.replace("Xu Bo", "徐 波").replace("Reed Ann", "Łęcka ŻANETA")})
    prepared = exporting.prepare(*cup.at, "egf")
    assert "No Latin name, so written as Unknown: 徐 波." in prepared.missing
    assert lines(prepared)[-2].startswith("3 Lecka Zaneta 1k")
    edit(cup, "徐", latin_name="Xu, Bo Wen")
    assert lines(exporting.prepare(*cup.at, "egf"))[-1].startswith("4 Xu Bo_Wen 5k")


def test_the_ffg_file_keeps_its_columns(take):
    cup = take({"cup.h9": TABLE})
    edit(cup, "De Mare", ffg="3000001")
    edit(cup, "Odell", given_name="Thomas Bartholomew Horatio")
    prepared = exporting.prepare(*cup.at, "ffg", Conditions(clock="40+3x30"))
    text = prepared.content.decode("iso8859_15").splitlines()
    assert {";name=310517-bodo", ";date=17/05/2031", ";vill=Bodø", ";time=40+b", ";ta=62.5"} < set(text)
    assert text[-4:-2] == [
        "   1 DE_MARE Inès              4D 3000001 75Qu    2+w0    3=b0   0+   ",
        "   2 ODELL Thomas_Bartholomew_ 2D         UK      1-b0    4+w3   0+   ",
    ]
    assert "Names are cut to 25 letters: Odell, Thomas Bartholomew Horatio." in prepared.lost


def test_the_aga_report_has_only_games_that_can_be_rated(take):
    cup = take({"cup.h9": TABLE.replace("/w2", "/w1").replace("/b2", "/b1")})
    edit(cup, "De Mare", aga="usa099999")
    prepared = exporting.prepare(*cup.at, "aga", Conditions(rules="AGA"))
    assert lines(prepared, "utf-8") == [
        *("TOURNEY Harbour Cup, Bodø", "start=2031-05-17", "finish=2031-05-18", "rules=AGA", "PLAYERS"),
        *("99999 De Mare, Ines 4D", "99998 Odell, Tom 2D", "99997 Reed, Ann 1K", "99996 Xu, Bo 5K", "GAMES"),
        *("99999 99998 W 0 6", "99997 99996 W 0 0", "99998 99996 W 3 0", "END"),
    ]
    assert prepared.lost == ("Jigos, forfeits and double results are left out: round 2, table 1; round 3, table 1.",)


def register_files(running):
    return {name: content.decode() for name, content in exporting.prepare(*running.at, "tde").content.items()}


def test_a_register_comes_back_to_the_letter(take):
    files = {"register.tde": REGISTER, "1.tde": ROUND_1, "2.tde": "7001 7003 w 0 6\n"}
    cup = take(files)
    assert register_files(cup) == files
    assert [e.family_name for e in cup.snapshot.free(3)] == ["de Mare", "O'Dell", "Reed", "Xu", "Vik", "House"]


def test_a_register_shows_what_has_changed_since(take):
    cup = take({"register.tde": REGISTER, "1.tde": ROUND_1})
    cup.finish_round("0-1")
    edit(cup, "O'Dell", aga="8002", club="Old Town")
    edit(cup, "Vik", rank="9k")
    edit(cup, "House", standby="no")
    registration.remove_players(*cup.at, cup.entries("Gone"))
    registration.add_player(*cup.at, {"family_name": "New, #1", "given_name": "Kid 2", "rating": "1234"})
    attendance.set_skip(*cup.at, cup.entries("Reed"), 4, skip=False)
    attendance.set_skip(*cup.at, cup.entries("Ude"), 3, skip=False)
    attendance.set_attendance(*cup.at, cup.entries("Xu"), Attendance.WITHDRAWN)
    event.change_setup(*cup.at, replace(event.details(cup.desk), end_date=datetime.date(2031, 5, 19)), {"rounds": "5"})

    files = register_files(cup)

    assert [" ".join(line.split()) for line in files["register.tde"].splitlines()] == [
        *("## TOURNEY Harbour Cup # third", "## DATE 2031/05/17 2031/05/19", "## RULES AGA", "## ROUNDS 5"),
        *("## HANDICAPS MAX", "## BAND_BREAKS 5K 2D", "## COFFEE at ten", "## DROP_4", "## BYE_CANDIDATES", ""),
        "# Paid at the door.",
        "USA07001 de Mare, Inès Luz 4d Club = Quay # treasurer",
        "USA8002 O'Dell, Tom 2.35 CLUB=Old_Town FEE=5",
        "usa7003 Reed, Ann, Jr. -1.0",
        "# The juniors.",
        "USA7004 Xu, Bo 5K CLUB=Quay DROP2 DROP",
        "USA7005 Ude, Ike -5.99 # has a train to catch",
        "USA7006 Vik, Liv 9K",
        "TMP1 House 20K DROP1",
        "TMP2 New_1, Kid_2 -9.16 DROP1",
    ]
    assert files["1.tde"].splitlines() == [
        *("# The first round.", "USA7001 USA8002 w 2 0.5 # top board"),
        *("usa7003 USA7004 b 4 -5", "USA7005 USA7006 b 7 0.5"),
    ]


def test_equal_bands_are_fixed_once_the_field_would_move_them(take):
    cup = take({"register.tde": "## TOURNEY Cup\n## BANDS 2\n1 A 3d\n2 B 1k\n3 C 4k\n4 D 9k\n"})
    assert "BAND_BREAKS" not in register_files(cup)["register.tde"]
    cup.add("Name,Rank\nE,20k\nF,21k")
    assert RegisterText(register_files(cup)["register.tde"]).directive("BAND_BREAKS") == "1K"


def test_an_event_of_our_own_comes_back_from_its_register(new_event, take):
    cup = new_event(7, rounds=4)
    cup.play()
    attendance.set_attendance(*cup.at, cup.snapshot.rounds[0].byes, Attendance.WITHDRAWN)
    attendance.set_skip(*cup.at, cup.entries("P02"), 2, skip=True)
    cup.play(2, "0-1")
    assert table(take(register_files(cup)), ()) == table(cup, ())


def test_the_bye_of_an_imported_round_outlasts_a_withdrawal(take):
    cup = take({"register.tde": "1 A 1k\n2 B 1k\n3 C 1k\n", "1.tde": "1 2 w 0 7\n"})
    attendance.set_attendance(*cup.at, cup.entries("C"), Attendance.WITHDRAWN)
    assert take(register_files(cup)).values("NBW") == {"A": 1, "B": 0, "C": 1}


def test_a_folder_keeps_its_file_names_and_is_not_mixed_with_later_rounds(take, tmp_path):
    cup, out = take({"register.tde": REGISTER}), tmp_path / "out"
    written(out, {"REGISTER.TDE": "old", "1.TDE": "old"})
    with pytest.raises(Refusal, match=r"has 1\.TDE"):
        exporting.export(*cup.at, "tde", out)
    (out / "1.TDE").unlink()
    exporting.export(*cup.at, "tde", out)
    assert {path.name: path.read_text("utf-8") for path in out.iterdir()} == {"REGISTER.TDE": REGISTER}


def test_a_second_tournament_keeps_its_own_name_and_days(new_event, tmp_path):
    cup = new_event(2)
    stage = importing.import_tournament(
        cup.desk, importing.read_source(written(tmp_path, {"register.tde": REGISTER})), "r"
    )
    assert register_files(Running(cup.desk, stage)) == {"register.tde": REGISTER}
