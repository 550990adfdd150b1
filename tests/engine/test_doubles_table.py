"""Points, the fair average, and the scores that a set can have."""

from fractions import Fraction

import pytest

from tdapp.engine.errors import Refusal
from tdapp.engine.game.profiles import TABLE_FOOTBALL
from tdapp.engine.stage.matchplay import Format
from tdapp.engine.stage.sets import refuse_the_impossible
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.systems.registry import SYSTEMS
from tests.engine.evenings import Evening


def level_rounds(evening, rounds, *extra):
    """Players 1 to 8 draw, so that each averages one point."""
    for _ in range(rounds):
        evening.add_round(((1, 2), (3, 4), "6-6"), ((5, 6), (7, 8), "6-6"), *extra)


@pytest.fixture
def latecomer():
    """Eight rounds, and player 9 has won the last three."""
    evening = Evening(8)
    level_rounds(evening, 5)
    evening.arrive(4)
    level_rounds(evening, 3, ((9, 10), (11, 12), "7-2"))
    return evening


def test_three_wins_from_three_with_a_minimum_of_six_give_one_point_a_match(latecomer):
    row = latecomer.row(9)
    assert (row.values["points"], row.values["matches"], row.values["fair_average"]) == (6, 3, 1)
    assert row.starred == {"fair_average"} and not latecomer.row(1).starred
    assert latecomer.row(11).values["fair_average"] == -1
    assert latecomer.table().story(9).sums[0].terms == (
        ("Points", "6"),
        ("* 3 matches short of the minimum of 6, at the field's average of 1.00", "−3.00"),
        ("Divided by the matches", "÷ 3"),
    )


def test_three_matches_later_the_correction_is_gone_since_the_field_s_size_caps_the_minimum(latecomer):
    level_rounds(latecomer, 3, ((9, 10), (11, 12), "7-2"))
    assert (latecomer.row(9).values["fair_average"], latecomer.row(9).starred) == (2, frozenset())


def test_a_latecomer_who_reached_the_minimum_is_corrected_again_only_while_away():
    evening = Evening(8)
    level_rounds(evening, 1)
    evening.arrive(4)
    level_rounds(evening, 2, ((9, 10), (11, 12), "7-2"))
    level_rounds(evening, 2)
    assert evening.row(9).values["fair_average"] == 2
    evening.mark(9, Attendance.PAUSED)
    assert evening.row(9).values["fair_average"] == 1


def test_someone_without_a_match_comes_last_whatever_the_others_have(latecomer):
    latecomer.arrive()
    assert (latecomer.row(13).place, latecomer.row(13).values["fair_average"]) == (13, 0)


def test_when_all_who_began_have_left_everyone_who_played_is_the_reference(latecomer):
    for player in range(1, 9):
        latecomer.mark(player, Attendance.WITHDRAWN)
    assert [latecomer.row(player).values["fair_average"] for player in (1, 9)] == [1, 2]


def test_buchholz_is_the_mean_of_the_opponents_points_a_match():
    evening = Evening(4)
    evening.add_round(((1, 2), (3, 4), "7-0"))
    evening.add_round(((1, 3), (2, 4), "7-0"))
    assert [evening.row(player).values["buchholz"] for player in (1, 2, 4)] == [Fraction(1, 2), 1, Fraction(3, 2)]


def test_sets_and_then_goals_part_those_who_are_level():
    evening = Evening(12, match="best-of-3")
    evening.add_round(((1, 2), (3, 4), "7-0 6-7 7-0"), ((5, 6), (7, 8), "7-6 7-6"), ((9, 10), (11, 12), "7-5 7-6"))
    assert [(row.place, row.entrant) for row in evening.table().standings().rows[:6:2]] == [(1, 9), (3, 5), (5, 1)]


@pytest.mark.parametrize(("score", "points"), [("7-4", (3, 0)), ("7-5", (2, 1)), ("1-0", (3, 0)), ("+-", (3, 0))])
def test_a_close_game_pays_the_loser_too(score, points):
    evening = Evening(4, win_points=3, close_margin=2)
    evening.add_round(((1, 2), (3, 4), score))
    assert tuple(evening.row(player).values["points"] for player in (1, 3)) == points


def enter(text, most=1, **settings):
    chosen = SYSTEMS["monster-dyp"].defaults.changed(settings)
    refuse_the_impossible(TABLE_FOOTBALL.read_results(text), Format(most), chosen, TABLE_FOOTBALL)


@pytest.mark.parametrize(
    ("settings", "possible", "impossible"),
    [
        ({}, "7-0 6-7 1-0", "8-6 6-5 17-5"),
        ({"two_ahead": "yes"}, "7-5 8-6 12-10", "7-6 9-6"),
        ({"two_ahead": "yes", "goal_limit": "8"}, "7-5 8-6 8-7", "7-6 9-7 8-5"),
        ({"two_ahead": "decider"}, "7-6", "8-6"),
        ({"draws": "yes"}, "6-6 =", "7-7"),
    ],
)
def test_an_impossible_score_is_refused_with_the_rule(settings, possible, impossible):
    for text in possible.split():
        enter(text, **settings)
    for text in impossible.split():
        with pytest.raises(Refusal, match="not a possible score: this set is played to 7"):
            enter(text, **settings)


def test_only_the_deciding_set_must_be_won_by_two():
    with pytest.raises(Refusal, match="7-6 is not a possible score: this set is played to 7, and won by two"):
        enter("7-6 6-7 7-6", 3, two_ahead="decider")
    enter("7-6 6-7 8-6", 3, two_ahead="decider")


def test_a_draw_is_refused_where_draws_are_off():
    with pytest.raises(Refusal, match="6-6 is a draw, and drawn matches are off"):
        enter("6-6")
