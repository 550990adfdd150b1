from datetime import date

import pytest

from tdapp.engine.errors import BadFile
from tdapp.exchange.ratings.go_lists import Federation, RatedPlayer, read_rating_list
from tests.lists import EGD, FFG, TD_LIST_A


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1", "utf-16"])
def test_td_list_a(encoding):
    found = read_rating_list(TD_LIST_A.encode(encoding), "TDListA.txt")
    assert (found.federation, found.date, found.notices) == (Federation.AGA, None, ())
    assert found.players == [
        RatedPlayer("Quill", "Zoe", "90001", "2d", 2211, "DEMO", "US", date(2091, 3, 4)),
        RatedPlayer("Quillon", "José", "90002", "13k", 784, "", "US", date(2018, 3, 5)),
        RatedPlayer("Marsh", "Ned", "90003", "", None, "", ""),
        RatedPlayer("Tarn", "Al, Al, III", "90004", "1k", 1951, "LAKE", "US", is_member=False),
    ]


def test_td_list_b_names_the_chapter():
    text = TD_LIST_A.replace("DEMO", "Demo Town Go Club")
    assert read_rating_list(text.encode(), "TDListB.txt").players[0].club == "Demo Town Go Club"


def test_td_list_n():
    text = (
        "Quillon-Featherstone, Zoe An 90001 Full     2.6   3/4/2091 DEMO IL   \r\n"
        "Marsh 11, Ned                   93 Non      0.0            none --   \r\n"
    )
    assert read_rating_list(text.encode(), "TDListN.txt").players == [
        RatedPlayer("Quillon-Featherstone", "Zoe An", "90001", "2d", 2210, "DEMO", "US", date(2091, 3, 4)),
        RatedPlayer("Marsh 11", "Ned", "93", "", None, "", "US", is_member=False),
    ]


def test_egd():
    found = read_rating_list(EGD.encode("latin-1"), "allworld_lp.html")
    assert (found.federation, found.date, found.notices) == (Federation.EGD, date(2030, 1, 2), ())
    assert found.players == [
        RatedPlayer("Van Aa", "Zoe", "10000001", "2d", 2210, "Utre", "NL"),
        RatedPlayer("Muellerin", "Juergen", "10000002", "12k", 951, "K", "DE"),
        RatedPlayer("Solo", "", "10000003", "30k", -850, "", "FR"),
        RatedPlayer("Lefèvre", "Anne Marie", "10000005", "3p", 2750, "75Op", "FR"),
    ]


def test_ffg_ratings_move_to_the_egf_scale():
    found = read_rating_list(FFG.encode("latin-1"), "ech_ffg_V3.txt")
    assert (found.federation, found.date) == (Federation.FFG, date(2030, 1, 2))
    assert found.players == [
        RatedPlayer("Van Aa", "Zoé", "3000001", "2d", 2210, "75Xx", "FR"),
        RatedPlayer("D'Orval", "Jean-Noël", "01A0002", "16k", 501, "38Gr", "FR", is_member=False),
        RatedPlayer("Novice", "Paul", "", "", None, "", "BE"),
    ]


@pytest.mark.parametrize("expiry", ["3/55/2018", "3/5/" + "9" * 30])
def test_a_damaged_line_is_named_and_the_rest_are_kept(expiry):
    found = read_rating_list(TD_LIST_A.replace("3/5/2018", expiry).encode(), "a.txt")
    assert [player.federation_id for player in found.players] == ["90001", "90003", "90004"]
    assert found.notices == ("1 line of a.txt could not be read, and will not be found: 2.",)


@pytest.mark.parametrize("text", ["", "Name\tRank\nBerg\t1k", "<html>Prove that you are not a robot</html>"])
def test_anything_else_is_refused(text):
    with pytest.raises(BadFile, match="not a rating list"):
        read_rating_list(text.encode(), "page.html")
