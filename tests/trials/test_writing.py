"""Exports that other programs could not read."""

from pathlib import Path
from xml.etree import ElementTree

import pytest

from tdapp.director.transfer.importing import read_source
from tests.events import sign_up_sheet


def records(text, *kinds):
    return [line for line in text.splitlines() if line[:3] in kinds]


def test_a_trf_states_only_the_points_that_differ(run):
    run("import three-one-nil.trf")
    assert records(run.exported("trf"), "162") == ["162  W 3.0    D 1.0"]
    assert read_source(Path("out")).settings["pairing_bye"] == "win"
    assert records(run.exported("trf16"), "BBW", "BBD", "BBL", "BBZ", "BBF", "BBU") == ["BBD  1.0", "BBW  3.0"]
    run("settings --set loss=0.5 --set absence=0.5 --set pairing_bye=draw")
    assert set(records(run.exported("trf16"), "BBL", "BBZ", "BBF", "BBU")) == {
        "BBL  0.5",
        "BBF  0.5",
        "BBZ  0.5",
        "BBU  1.0",
    }
    run.exported("trf")
    assert "Give it TRF16" in run.said


@pytest.mark.parametrize(
    ("clock", "written"),
    [
        ("40/5400+30:1800+30", "40/5400+30:1800+30"),
        ("90/40+30+30", "40/5400+30:1800+30"),
        ("40/90+30+30", "40/5400+30:1800+30"),
        ("100/40+50/20+15+30", "40/6000+30:20/3000+30:900+30"),
        ("120/40+30", "40/7200:1800"),
        ("90 min + 30 sec", "5400+30"),
        ("5400+30", "5400+30"),
        ("3+2", "180+2"),
    ],
)
def test_a_chess_clock_may_have_periods(run, clock, written):
    run("import top-cut.trf")
    assert records(run.exported("trf", f"--clock '{clock}'"), "222") == [f"222 {written}"]
    run.event = "again.tdapp"
    run("import out")
    assert records(run.exported("trf"), "222") == [f"222 {written}"]


def test_a_section_s_report_names_the_event(run):
    run("new --system dutch --name 'Elbe Open'")
    run.take(sign_up_sheet(8))
    assert records(run.exported("trf"), "012") == ["012 Elbe Open"]
    run("split rating 2496")
    names = [records(run.exported("trf", f"--tournament {n}"), "012") for n in (1, 2)]
    assert names == [["012 Elbe Open: 2496 and above"], ["012 Elbe Open: Under 2496"]]


def in_go(run, system="mcmahon", settings="", result="1-0"):
    run(f"new --system {system} {settings}")
    run.take(sign_up_sheet(8))
    run.play(lambda match: result)
    return ElementTree.fromstring(run.exported("opengotha"))


def test_opengotha_s_missing_clock_and_dates_are_listed(run):
    root = in_go(run)
    assert "The event has no dates" in run.said and "No clock is given" in run.said and "Pairgoth" not in run.said
    assert root.find(".//GeneralParameterSet").get("complementaryTimeSystem") == "SUDDENDEATH"
    assert "basicTime" not in read_source(Path("out")).game_rules


@pytest.mark.parametrize(
    ("settings", "result", "said"),
    [
        *(
            (f"--set placement=MMS,{code}", "1-0", f"the criterion {code}")
            for code in ("SOSM-1", "SOSW-2", "Rating", "Rank", "CAT")
        ),
        ("--set mms_bye=0.5", "1-0", "a bye that is worth less than 1"),
        ("--set wins_absent=0.5", "1-0", "wins for an absence"),
        ("", "0-0", "Pairgoth refuse a game that both lose"),
    ],
)
def test_what_pairgoth_refuses_gets_a_warning(run, settings, result, said):
    in_go(run, settings=settings, result=result)
    assert said in run.said


def test_an_even_mcmahon_stays_a_mcmahon_for_pairgoth_and_even_for_all(run):
    handicap = in_go(run, settings="--set handicap_ceiling=0").find(".//HandicapParameterSet")
    assert (handicap.get("hdCeiling"), handicap.get("hdNoHdRankThreshold")) == ("1", "30K")
    back = read_source(Path("out")).settings
    assert (back["handicap_ceiling"], back["handicap_threshold"]) == ("0", "1d")


def test_a_register_says_which_texts_it_changed(run):
    run("new --system swiss")
    run.take("Last name,Rank,Club\n#hash,1k,=1+1\n=1+1,2k,Two Words\nBerg,3k,Oslo")
    run("export tde -o folder")
    assert all(change in run.said for change in ('"#hash" as "hash"', '"=1+1" as "_1+1"', '"Two Words" as "Two_Words"'))
    assert "Oslo" not in run.said
