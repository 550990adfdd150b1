"""The offered API for an AGA register."""

from dataclasses import replace

import pytest

import tdapp
from tests.tournament_files import REGISTER, ROUND_1, written


@pytest.fixture
def register(tmp_path):
    written(tmp_path, {"register.tde": REGISTER, "1.tde": ROUND_1})
    return tdapp.load_register(tmp_path)


def test_reading(register):
    assert register.comments == (" Paid at the door.", " The juniors.")
    assert (register.directive("date"), register.directive("PAIR")) == ("2031/05/17 2031/05/18", None)
    assert register.find("usa007002") == register.find(1)
    assert register.band_breaks == (2, -5)
    assert [register.band_of(each) for each in ("2d", 1.99, "5k", -5.99, -6, "0.0")] == [0, 1, 1, 1, 2, 2]


def test_an_id_is_no_duplicate_of_itself(register):
    assert register.is_duplicate("07001") and not register.is_duplicate("7010")
    assert not register.is_duplicate("7001", own=register.find(0))
    assert register.is_duplicate("7001", own=register.find(1))


def test_changes_call_back_and_leave_other_lines_alone(register):
    register.on_change(register.save)
    new = register.insert(tdapp.RegisterPlayer("", "New", "Kid", "25k", club="Hill"), 1)
    assert (new.id, register.find(1)) == ("TMP2", new)
    assert register.path.read_text("utf-8") == REGISTER.replace("7002  ", f"{new}\n7002  ")
    register.delete(1)
    assert register.path.read_text("utf-8") == REGISTER


def test_an_index_out_of_range_appends(register):
    new = register.insert(tdapp.RegisterPlayer("8", "New", "Kid", "-3.2"), 99)
    assert register.players[-1] == new


def test_deleting_takes_the_id_off_the_lists(register):
    register.delete("tmp1")
    assert register.directive("BYE_CANDIDATES") == ""


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda r: r.delete("7001"), "has a game"),
        (lambda r: r.delete("7999"), "no player USA7999"),
        (lambda r: r.find(8), "no player at index 8"),
        (lambda r: r.insert(replace(r.find(0), id="07002")), "already the id of O'Dell"),
        (lambda r: r.insert(replace(r.find(0), id="9", strength="3p")), "neither a rank"),
        (lambda r: r.insert(replace(r.find(0), id="9", given_name="Al 3d")), "would not be read back"),
        (lambda r: r.insert(replace(r.find(0), id="9", comment="a\n## ROUNDS 9")), "one line"),
        (lambda r: r.set_directive("ROUNDS", "0"), "whole number"),
        (lambda r: r.band_of("strong"), "neither a rank"),
    ],
)
def test_a_refused_change_changes_nothing(register, change, cause):
    register.on_change(lambda: pytest.fail("There was no change."))
    with pytest.raises(tdapp.Refusal, match=cause):
        change(register)
    assert register.text == REGISTER


def test_equal_bands_stay_put_once_they_have_been_used():
    register = tdapp.Register("## BANDS 2\n1 A 3d\n2 B 1k\n3 C 4k\n4 D 9k\n")
    assert register.band_breaks == (-1,)
    for _ in range(4):
        register.insert(tdapp.RegisterPlayer("", "Kid", "", "20k"))
    assert (register.band_breaks, register.directive("BAND_BREAKS")) == ((-1,), "1K")
