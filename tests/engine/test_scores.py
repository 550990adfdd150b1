"""Scores and tie-breaks, each worked out by hand."""

from dataclasses import replace
from fractions import Fraction as F

import pytest

from tdapp.engine.errors import Refusal
from tdapp.engine.stage.snapshot import Attendance, PlayOff
from tdapp.engine.systems.go.bar import suggest_bar
from tests.engine.fields import Tournament, player


def mcmahon(ranks, **settings):
    return Tournament(
        [player(n, rank) for n, rank in enumerate(ranks.split(), 1)], "go-mcmahon", **{"bar": "4d", **settings}
    )


@pytest.mark.parametrize(
    ("bar", "floor", "scores"),
    [
        ("2d", "20k", [31, 30, 10]),
        ("none", "20k", [35, 30, 10]),
        ("2d", "none", [31, 30, 5]),
        ("none", "none", [35, 30, 5]),
    ],
)
def test_start_scores_with_a_bar_a_floor_either_or_none(bar, floor, scores):
    assert list(mcmahon("6d 1d 25k", bar=bar, floor=floor).values("MMS").values()) == scores


def test_a_correction_is_added_after_the_bar():
    event = mcmahon("6d 6d")
    event.change(2, correction=1)
    assert event.values("MMS") == {2: 34, 1: 33}


def test_absences_round_down_and_a_jigo_does_not():
    event = mcmahon("1d 1d 1d").played((1, 2, "=")).played((1, 2, "1-1"))
    assert event.values("MMS", after=1) == {1: F(61, 2), 2: F(61, 2), 3: 30}
    assert event.values("MMS") == {1: F(63, 2), 2: F(63, 2), 3: 31}


def test_bye_absence_and_being_unassigned_are_worth_different_points():
    event = mcmahon("1d 1d 1d", round_down="no").played(byes=[1], unassigned=[3])
    assert event.values("MMS") == {1: 31, 2: F(61, 2), 3: 30}
    assert event.values("NBW") == {1: 1, 2: 0, 3: 0}


@pytest.fixture
def three_rounds():
    # Start 30, 29, 28, 26. After three rounds: 32, 30½, 29½, 26; wins 2, 1½, 1½, 0.
    event = mcmahon("1d 1k 2k 4k")
    return (
        event.played((1, 2), (3, 4, "1-0", 1))
        .played((3, 1, "0-1"), (2, 4, "+-", 2))
        .played((2, 3, "="), (1, 4, "0-0", 3))
    )


@pytest.mark.parametrize(
    ("code", "values"),
    [
        ("MMS", [32, 30.5, 29.5, 26]),
        ("NBW", [2, 1.5, 1.5, 0]),
        ("SOSM", [30.5 + 29.5 + 29, 32 + 28 + 29.5, 27 + 32 + 30.5, 28.5 + 28.5 + 29]),
        ("SOSM-1", [60, 61.5, 62.5, 57.5]),
        ("SOSM-2", [30.5, 32, 32, 29]),
        ("SODOSM", [60, 28 + 14.75, 27 + 15.25, 0]),
        ("SOSOSM", [265, 264.5, 264.5, 268]),
        ("CUSSM", [31 + 32 + 32, 29 + 30 + 30.5, 29 + 29 + 29.5, 78]),
        ("SOSW", [3, 3.5, 3.5, 5]),
        ("SOSW-1", [3, 3.5, 3.5, 3.5]),
        ("SODOSW", [3, 0.75, 0.75, 0]),
        ("SOSOSW", [12, 11.5, 11.5, 10]),
        ("CUSSW", [5, 2.5, 3.5, 0]),
        ("EXT", [0, 4, 6 + 3, 3 + 3 + 4]),
        ("EXR", [0, 0, 0, 0]),
        ("CPS", [6, 2.5, 4.5, 0]),
    ],
)
def test_criteria(three_rounds, code, values):
    assert three_rounds.values(code) == dict(enumerate(values, 1))


def test_a_round_without_a_game_counts_the_own_start_score():
    event = mcmahon("1d 1d 5k").played((1, 2), byes=[3]).played((1, 3, "1-0", 4))
    assert event.values("SOSM")[3] == 25 + (32 - 4)
    assert event.values("SOSOSM")[3] == 25 * 2 + event.values("SOSM")[1]
    assert event.values("SOSW")[3] == 2


def test_unplayed_games_can_count_half_for_opponents_only():
    event = Tournament(3, unplayed_as_half="yes").played((1, 2), byes=[3]).played((3, 2, "+-"))
    assert event.values("NBW") == {3: 2, 1: 1, 2: 0}
    assert event.values("SOSW") == {1: 0.5, 2: 1.5 + 1, 3: 0.5}


def test_equals_share_a_place_and_the_next_place_is_skipped():
    assert Tournament(4).played((1, 2), (3, 4)).places() == [(1, 1), (1, 3), (3, 2), (3, 4)]


def test_the_directors_order_of_criteria_decides():
    games = [(1, 2, "0-1"), (3, 4)], [(1, 4), (2, 3, "0-1")]
    by_rating, by_game = (
        Tournament(4, placement=order).played(*games[0]).played(*games[1]) for order in ("NBW,Rating", "NBW,DC")
    )
    assert by_rating.places() == [(1, 3), (2, 1), (3, 2), (4, 4)]
    assert by_game.places() == [(1, 3), (2, 2), (3, 1), (4, 4)]


@pytest.mark.parametrize("code", ["DC", "SDC"])
def test_a_cycle_of_wins_stays_a_tie(code):
    event = Tournament(3, placement=f"NBW,{code}").played((1, 2)).played((2, 3)).played((3, 1))
    assert event.places() == [(1, 1), (1, 2), (1, 3)]


def test_sdc_needs_every_game_and_dc_does_not():
    def places(code):
        return Tournament(4, placement=f"NBW,{code},Rating").played((3, 1), byes=[2]).played((1, 4)).places()

    assert [entrant for _, entrant in places("SDC")] == [1, 2, 3, 4]
    assert [entrant for _, entrant in places("DC")] == [3, 1, 2, 4]


def test_a_forfeit_is_no_direct_win():
    assert Tournament(2, placement="DC").played((2, 1, "+-")).places() == [(1, 1), (1, 2)]


def test_categories_come_first_when_asked_to():
    event = mcmahon("2d 3k 9k", categories="1d,5k", placement="CAT,NBW").played((3, 1))
    assert event.values("CAT") == {1: 1, 2: 2, 3: 3}
    assert event.places() == [(1, 1), (2, 2), (3, 3)]


def test_sts_rewards_the_unbeaten_on_the_bar():
    event = mcmahon("4d 4d 1d 1d", rounds=3).played((1, 2), (3, 4)).played((1, 3), (2, 4))
    assert event.values("STS") == {1: 35 + 4, 2: 34, 3: 31, 4: 30}


def test_someone_who_never_came_leaves_the_standings_once_play_starts():
    event = Tournament([player(1), player(2), player(3, attendance=Attendance.EXPECTED)])
    assert len(event.places()) == 3
    assert len(event.played((1, 2)).places()) == 2


def test_why_this_place_names_the_criterion_and_adds_up(three_rounds):
    story = three_rounds.ranking().story(2)
    assert story.verdicts == ("Behind P01: MMS 30½ against 32.", "Ahead of P03: MMS 30½ against 29½.")
    assert story.sums[1].terms == (
        ("R1 lost to P01", "32"),
        ("R2 beat P04 by forfeit (handicap +2)", "28"),
        ("R3 drew with P03", "29½"),
    )


def test_why_this_place_names_the_tie_break_that_split_a_tie():
    event = Tournament(6).played((1, 2), (3, 4), (5, 6)).played((1, 3), (5, 2), (4, 6))
    assert event.ranking().story(5).verdicts[0] == "Behind P01: equal on Wins, then SOS 0 against 1."


def test_a_play_off_orders_equals_and_changes_no_score():
    event = Tournament(6).played((1, 2), (3, 4), (5, 6))
    before = event.values("NBW")
    event.snapshot = replace(event.snapshot, play_offs=(PlayOff((5, 3), "lot"),))
    assert event.places()[:4] == [(1, 5), (2, 3), (3, 1), (4, 2)]
    assert event.values("NBW") == before


def test_an_unknown_criterion_is_refused():
    with pytest.raises(Refusal, match="no criterion BH"):
        Tournament(2).values("BH")


@pytest.mark.parametrize(
    ("ranks", "rounds", "bar"),
    [
        ([5, 4, 3, 3, 2, 1, 0, -1], 5, 1),
        ([5, 4, 3, 3, 2, 1, 0, -1], 3, 3),
        ([4, 3, 3] + [0] * 20, 3, 3),
        ([-25] * 9, 5, -20),
        ([2, -3], 5, -3),
    ],
)
def test_the_suggested_bar(ranks, rounds, bar):
    assert suggest_bar(ranks, rounds, floor=-20) == bar
