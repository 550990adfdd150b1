import re

import pytest

from tdapp.engine.errors import BadFile
from tdapp.exchange.opengotha.reader import read_opengotha
from tests.tournament_files import XML, games_of


def read(*replacements):
    text = XML
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new)
    return read_opengotha(text, "cup.xml")


def problems(*replacements):
    with pytest.raises(BadFile, match=r"cup\.xml") as caught:
        read(*replacements)
    return caught.value.problems


def test_players_games_byes_and_settings():
    record = read()
    assert games_of(record) == [("Çelik", "de Mare", 0, "1-0")]
    assert record.rounds[0].byes == (2,)
    assert [(p.rank, p.correction, p.skips) for p in record.players] == [
        ("2d", 0, set()),
        ("1k", 1, set()),
        ("5k", 0, {2}),
    ]
    assert (record.system, record.settings["bar"], record.settings["mms_bye"]) == ("mcmahon", "2d", "1")


def test_a_reference_saved_under_a_turkish_locale_finds_its_player():
    assert games_of(read(("ÇELIKEMIN", "ÇELİKEMİN"))) == games_of(read())


def test_an_old_file_has_plain_references_and_ffg_ratings():
    record = read(('"201"', '"200"'), ("ÇELIK", "CELIK"), ("INÈS", "INES"), ('"2210"', '"160"'))
    assert games_of(record) == games_of(read())
    assert record.players[0].rating == 2210


def test_a_file_with_only_a_full_version_number_is_new():
    assert read(('dataVersion="201"', 'fullVersionNumber="3.51.02"')).players[0].rating == 2210


def test_missing_attributes_take_what_opengotha_assumes():
    record = read((' rank="5K" rating="1600"', ""), (' result="RESULT_WHITEWINS"', ""), (' genMMS2ValueBye="2"', ""))
    assert (record.players[2].rank, record.players[2].rating) == ("30k", -900)
    assert record.rounds[0].games[0].result is None
    assert (record.settings["mms_bye"], record.settings["floor"]) == ("0", "20k")


@pytest.mark.parametrize(("text", "code"), [("BOTHLOOSE", "0-0"), ("EQUAL", "="), ("BLACKWINS_BYDEF", "-+")])
def test_results(text, code):
    assert games_of(read(("WHITEWINS", text)))[0][3] == code


def test_a_player_twice_in_a_round_is_named():
    second = '<Game roundNumber="1" tableNumber="2" whitePlayer="XUBO" blackPlayer="DEMAREINÈS"/>\n</Games>'
    assert problems(("</Games>", second)) == ("Line 10: de Mare, Inès plays twice in round 1.",)


def test_of_two_byes_the_last_counts():
    record = read(
        ("</Players>", '<Player name="Vik" firstName="Liv"/></Players>'),
        ("</ByePlayers>", '<ByePlayer roundNumber="1" player="VIKLIV"/></ByePlayers>'),
    )
    assert record.rounds[0].byes == (3,)
    assert "Round 1 has two byes" in record.notices[0]


def test_every_bad_line_is_listed_once():
    found = problems(('rank="1K"', 'rank="1X"'), ('player="XUBO"', 'player="NOBODY"'), ('Bye="2"', 'Bye="7"'))
    assert [re.match(r"Line (\d+)", problem)[1] for problem in found] == ["5", "12", "15"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("<Tournament ", '<!DOCTYPE a [<!ENTITY e "x">]><Tournament ', "entities"),
        ("<Games>", "<a>" * 60, "Line 8: the XML is nested more than 50 deep"),
        ("</Tournament>", "", "damaged or cut short"),
        ("Tournament", "Season", "not an OpenGotha tournament"),
        ("<Players>", "<Players>" + '<Player name="A"/>' * 5001, "more than 5000 players"),
    ],
    ids=["entities", "depth", "cut", "other", "size"],
)
def test_what_is_no_tournament_is_refused(old, new, cause):
    assert cause in problems((old, new))[0]
