"""Ranks, results, settings, tables and words."""

from fractions import Fraction

import pytest

from tdapp.director.core.presets import presets
from tdapp.engine.errors import Refusal
from tdapp.engine.game.profiles import GENERAL, GO, PROFILES
from tdapp.engine.game.ranks import aga_strength, pairing_rank, rating_of_aga, read_rank
from tdapp.engine.game.seating import read_tables, seat, write_tables
from tdapp.engine.systems.registry import SYSTEMS
from tdapp.engine.words import fold, listing, ordinal, points, tidy


@pytest.mark.parametrize(
    ("text", "rank", "number"),
    [
        ("30K", "30k", -30),
        ("1 kyu", "1k", -1),
        ("1 Dan", "1d", 0),
        ("9d", "9d", 8),
        ("３段", "3d", 2),
        ("3p", "3p", 6),
        ("7P", "7p", 8),
        ("35k", "35k", -30),
    ],
)
def test_ranks(text, rank, number):
    assert (read_rank(text), pairing_rank(read_rank(text), None)) == (rank, number)


@pytest.mark.parametrize("text", ["", "0k", "10d", "5", "k", "3x", "-3k", "2.5k"])
def test_what_is_not_a_rank(text):
    with pytest.raises(Refusal, match="is not a rank"):
        read_rank(text)


@pytest.mark.parametrize(("rating", "number"), [(2100, 0), (2050, 0), (2049, -1), (-5000, -30), (3400, 8), (None, -30)])
def test_a_missing_rank_comes_from_the_rating(rating, number):
    assert pairing_rank("", rating) == number


@pytest.mark.parametrize(("rank", "aga"), [("2d", "2.61"), ("1d", "1"), ("1k", "-1"), ("10k", "-10.99")])
def test_an_aga_rating_survives_the_egf_scale(rank, aga):
    assert aga_strength(rank, rating_of_aga(Fraction(aga))) == Fraction(aga)


def test_a_rating_outside_the_rank_leaves_the_player_in_its_middle():
    assert aga_strength("10k", Fraction(2300)) == Fraction("-10.5")


@pytest.mark.parametrize(
    ("text", "code"), [("1 - 0", "1-0"), ("0–1", "0-1"), ("½-½", "="), ("1/2-1/2", "="), ("+-", "+-"), ("0:0", "0-0")]
)
def test_results_however_typed(text, code):
    assert GO.read_result(text).code == code


@pytest.mark.parametrize(("profile", "text"), [(GO, "7-5"), (GO, "2-0"), (GO, ""), (GENERAL, "W+3")])
def test_results_that_the_game_does_not_have(profile, text):
    with pytest.raises(Refusal, match="not a result"):
        profile.read_result(text)


@pytest.mark.parametrize("preset", presets().values(), ids=presets().keys())
def test_every_preset_survives_being_stored_as_text(preset):
    defaults = SYSTEMS[preset.system].defaults
    settings = defaults.changed(preset.settings)
    assert defaults.changed(settings.as_text()) == settings
    assert any(about.key == "komi" for about in settings.offered(PROFILES[preset.profile])) == (preset.profile == "go")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"round": "5"}, "Did you mean rounds"),
        ({"rounds": "0", "komi": "x"}, r"(?s)Rounds \(rounds\) must be a whole number from 1 to 60.*Komi"),
        ({"bar": "10k", "floor": "5k"}, r"The bar \(10k\) is below the floor \(5k\)"),
        ({"placement": "NBW,DC,SDC"}, "not both"),
        ({"placement": ""}, "at least one criterion"),
    ],
)
def test_bad_settings_are_named(changes, message):
    with pytest.raises(Refusal, match=message):
        SYSTEMS["mcmahon"].defaults.changed(changes)


def test_seating_skips_closed_and_reserved_tables():
    assert seat([[], [], [1], []], unavailable={3}, reserved={1}) == [2, 4, 1, 5]


def test_of_two_fixed_tables_the_lower_is_used_and_the_other_stays_empty():
    assert seat([[], [3, 2], [], []], unavailable=(), reserved={2, 3}) == [1, 2, 4, 5]


def test_lists_of_tables():
    assert write_tables(read_tables("9 - 12; 4 5, 7")) == "4-5, 7, 9-12"
    with pytest.raises(Refusal, match='"12-9" is not a table'):
        read_tables("12-9")


def test_words():
    assert [points(Fraction(n, 4)) for n in (0, 2, 13, -6)] == ["0", "½", "3¼", "-1½"]
    assert [ordinal(n) for n in (1, 2, 3, 4, 11, 21, 112)] == ["1st", "2nd", "3rd", "4th", "11th", "21st", "112th"]
    assert listing(["Berg, Ola", "Cho, Min", "Wu, Li"]) == "Berg, Ola; Cho, Min and Wu, Li"
    assert listing(range(9), most=3) == "0, 1 and 7 more"
    assert fold("Łucja Øster-Dvořák") == "lucja oster-dvorak"
    assert fold("タナカ") == fold("ﾀﾅｶ") == fold("たなか") != fold("なかた")
    assert tidy(" Zoe\u0301\x00\n de\u00a0Wit\u200b") == "Zoé de Wit"


@pytest.mark.parametrize("profile", PROFILES.values(), ids=PROFILES)
def test_a_result_button_names_the_winner_and_nobody_else(profile):
    for button in profile.buttons:
        expected = button.label
        for side, name in zip(("White", "First", "Black", "Second"), ("Ann", "Ann", "Bo", "Bo"), strict=True):
            expected = expected.replace(f"{side} wins", f"{name} wins")
        assert profile.named(button, ["Ann", "Bo"]) == expected
