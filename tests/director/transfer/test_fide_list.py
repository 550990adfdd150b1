"""FIDE's rating list: read, kept and searched."""

import datetime
import zipfile

import pytest

from tdapp.director.people import rating_lists
from tdapp.director.people.rating_lists import Federation, kept_lists, load_list
from tdapp.director.people.rating_lookup import Lookup
from tdapp.engine.errors import BadFile
from tdapp.engine.game.rating_scales import RatingScale
from tests.chess import FIDE_LIST
from tests.lists import TD_LIST_A

XML = """<?xml version="1.0" encoding="utf-8"?>
<playerslist><player><fideid>1500001</fideid><name>Quill, Zoe</name><country>NOR</country><sex>F</sex>
<title>WFM</title><rating>2105</rating><rapid_rating>1990</rapid_rating><birthday>1999</birthday></player></playerslist>"""
ZOE = {"family_name": "Quill", "given_name": "Zoe", "rank": "", "rating": "2105", "club": "", "country": "NOR"}
ZOE |= {"fide": "1500001", "title": "WFM", "birth_date": "1999", "sex": "F"}


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="ascii", zipped_as=""):
        path = tmp_path / "list"
        path.write_bytes(text.encode(encoding))
        if zipped_as:
            with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
                archive.writestr(zipped_as, text.encode(encoding))
        return load_list(path)

    return load


@pytest.mark.parametrize(
    ("text", "options", "date"),
    [
        (FIDE_LIST, {}, None),
        (FIDE_LIST.replace("SRtng", "NOV31").replace("\r", ""), {"encoding": "utf-16"}, datetime.date(2031, 11, 1)),
        (FIDE_LIST, {"zipped_as": "players_list_foa.txt"}, None),
        (XML, {"zipped_as": "standard_mar31frl_xml.xml"}, datetime.date(2031, 3, 1)),
        (XML, {"encoding": "utf-8-sig"}, None),
    ],
)
def test_every_form_gives_the_same_player(load, text, options, date):
    kept, notices = load(text, **options)
    assert (kept.federation, kept.date, notices, kept_lists()) == (Federation.FIDE, date, (), [kept])
    assert Lookup(["fide"]).find("quill", "z")[0].texts(RatingScale.EGF) == ZOE


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        (("qui", ""), ["Quillon, Jose", "Quill, Zoe", "Quill, Abe"]),
        (("quill", ""), ["Quill, Zoe", "Quill, Abe", "Quillon, Jose"]),
        (("Müller", ""), ["Mueller, Ute"]),
        (("quill ab", ""), ["Quill, Abe"]),
        (("zoe", "quill"), ["Quill, Zoe"]),
        (("arun", "k"), ["Arun K"]),
        (("quilon", "jo"), ["Quillon, Jose"]),
        (("1500004", ""), ["Mueller, Ute"]),
        (("%' OR 1", ""), []),
        (("", ""), []),
    ],
)
def test_a_name_is_found_as_a_director_types_it(load, typed, names):
    load(FIDE_LIST)
    assert [each.name for each in Lookup(["fide"]).find(*typed)] == names


def test_an_accent_far_down_the_list_is_kept(load):
    load(XML.replace("<player>", " " * 5000 + "<player>").replace("Zoe", "Zoë"), "utf-8")
    assert Lookup(["fide"]).find("quill")[0].name == "Quill, Zoë"


def test_each_game_searches_only_its_own_lists(load):
    load(FIDE_LIST)
    load(TD_LIST_A, "utf-8")
    for federations, found in ((["fide"], Federation.FIDE), (["aga", "egf"], Federation.AGA)):
        assert {each.federation for each in Lookup(federations).find("quill")} == {found}


@pytest.mark.parametrize(
    ("text", "options", "problem"),
    [
        (XML[:-20], {}, "damaged or cut short"),
        (FIDE_LIST.splitlines()[0], {}, "It has no players"),
        ("Minutes of the meeting", {"zipped_as": "minutes.txt"}, "It is not FIDE's rating list"),
        ("%PDF-1.4\n\0\1\2\3", {"zipped_as": "minutes.pdf"}, "It is not FIDE's rating list"),
        ('<!DOCTYPE a [<!ENTITY a "a">]><playerslist>&a;</playerslist>', {}, "It uses XML entities"),
    ],
)
def test_a_bad_list_leaves_the_kept_one(load, text, options, problem):
    kept, _ = load(FIDE_LIST)
    with pytest.raises(BadFile, match=problem):
        load(text, **options)
    assert kept_lists() == [kept]


def test_a_bad_line_is_left_out_with_a_notice_and_a_damaged_copy_is_named(load):
    kept, notices = load(FIDE_LIST + "not a player\r\n")
    assert (kept.players, notices) == (5, ("1 line of list could not be read, and will not be found: 7.",))
    lookup = Lookup()
    rating_lists.kept_path(Federation.FIDE).write_bytes(b"damaged" * 100)
    assert lookup.find("quill") == []
    assert lookup.problems == Lookup().problems == [rating_lists.damaged(Federation.FIDE)]
