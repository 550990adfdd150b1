"""FIDE's tie-breaks, on tournaments that are small enough to work out on paper."""

import datetime
from dataclasses import replace
from fractions import Fraction

import pytest

from tdapp.engine.errors import Refusal
from tdapp.engine.game.profiles import CHESS
from tdapp.engine.stage.standings import UNDEFINED
from tdapp.engine.systems.chess.direct import direct_order
from tdapp.engine.systems.scheduled.round_robin import RoundRobin
from tests.engine.fields import Tournament, player

HALF = Fraction(1, 2)


def open_of_six(**settings):
    """P05 takes a half-point bye, and P06 forfeits and leaves."""
    field = [player(n, rating=2100 - 100 * n) for n in range(1, 7)]
    field[4] = replace(field[4], skips=frozenset({3}), asked_byes=((3, HALF),))
    event = Tournament(field, "chess-swiss", rounds=3, **settings)
    event.played((1, 4), (5, 2, "0-1"), (3, 6, "+-"))
    event.played((2, 1, "0-1"), (4, 3), byes=[5])
    return event.played((1, 3), (4, 2, "="))


def all_play_all(**settings):
    texts = {**RoundRobin().game_settings(CHESS), "seeds": "strength", **settings}
    event = Tournament(4, "chess-round-robin", **texts)
    event.played((1, 4), (2, 3, "="))
    event.played((4, 3, "+-"), (1, 2, "0-1"))
    return event.played((2, 4, "0-1"), (3, 1, "0-1"))


def test_scores():
    assert open_of_six().values("PTS") == {1: 3, 2: 1.5, 3: 1, 4: 1.5, 5: 1.5, 6: 0}


@pytest.mark.parametrize(
    ("code", "entrant", "value"),
    [
        ("BH", 1, 4),
        ("BH-C1", 1, 3),
        ("BH/M1", 1, 1.5),
        ("BH/C2", 1, 1.5),
        ("BH", 3, 5.5),
        ("BH", 5, 4.5),
        ("BH/C1", 5, 3),
        ("SB", 5, 2.25),
        ("SB/C1", 5, 1.5),
        ("SB", 2, 2.25),
        ("WIN", 3, 1),
        ("WON", 3, 0),
        ("BPG", 2, 2),
        ("BWG", 2, 1),
        ("PS", 2, 3.5),
        ("PS/C1", 2, 2.5),
        ("REP", 5, 2),
        ("ARO", 2, 1767),
        ("ARO/C1", 2, 1850),
        ("TPR", 1, 2600),
        ("TPR", 3, 1050),
        ("ARO", 6, UNDEFINED),
        ("TPN", 4, 4),
    ],
)
def test_a_value(code, entrant, value):
    [row] = (row for row in open_of_six().ranking().standings([code]).rows if row.entrant == entrant)
    assert list(row.values.values()) == [value]


@pytest.mark.parametrize(
    ("rules", "first_day", "buchholz"),
    [
        ("auto", None, 2),
        ("auto", "2026-03-01", 2),
        ("auto", "2026-02-28", 3),
        ("2024", None, 3),
        ("2026", "2025-01-01", 2),
    ],
)
def test_the_edition_decides_whether_the_dummy_is_capped(rules, first_day, buchholz):
    event = Tournament(3, "chess-swiss", tiebreak_rules=rules).played((2, 3), byes=[1]).played((1, 2), byes=[3])
    event.snapshot = replace(event.snapshot, first_day=first_day and datetime.date.fromisoformat(first_day))
    assert event.values("BH")[1] == buchholz


def test_the_sum_names_each_dummy_and_what_is_cut():
    sums = {each.criterion.code: each.terms for each in open_of_six().ranking().story(5).sums}
    assert sums["BH/C1"] == (
        ("R1 lost to P02", "1½"),
        ("R2 pairing bye, as a dummy on 1½", "1½"),
        ("R3 half-point bye, as a dummy on 1½ (cut)", "(1½)"),
    )


def test_one_unrated_player_drops_the_rating_tie_breaks_unless_a_rule_gives_a_rating():
    dropped, counted = open_of_six(), open_of_six(unrated_rating=1400)
    for event in (dropped, counted):
        event.change(4, rating=None)
    assert set(dropped.values("ARO").values()) == {UNDEFINED}
    assert counted.values("ARO")[1] == 1700


def test_a_direct_encounter_with_a_missing_game_decides_only_what_that_game_could_not_change():
    def order(*games):
        points = [*games, *((other, own, 1 - won) for own, other, won in games)]
        return direct_order(
            [1, 2, 3], lambda p: [(o, Fraction(won)) for own, o, won in points if own == p], Fraction(1)
        )

    assert order((3, 1, 1), (3, 2, 1)) == [[3], [1, 2]]
    assert order((3, 1, 1), (3, 2, HALF)) == [[1, 2, 3]]
    assert order((1, 2, 1), (2, 3, 1), (3, 1, 1)) == [[1, 2, 3]]


def test_a_round_robin_counts_a_forfeit_as_a_game_and_has_no_dummies():
    event = all_play_all()
    assert event.values("PTS") == {1: 2, 2: 1.5, 3: 0.5, 4: 2}
    assert event.values("SB") == {1: 2.5, 2: 2.25, 3: 0.75, 4: 2}
    assert event.values("KS") == {1: 1, 2: 1, 3: 0.5, 4: 1}
    assert event.places() == [(1, 1), (2, 4), (3, 2), (4, 3)]
    assert event.values("DE") == {1: 1, 4: 2, 2: 0, 3: 0}
    sums = {each.criterion.code: each.terms for each in event.ranking().story(4).sums}
    assert sums["SB"][1] == ("R2 beat P03 by forfeit", "½ × 1 = ½")


@pytest.mark.parametrize(
    ("event", "code", "message"),
    [
        (open_of_six, "BH/X1", "There is no criterion BH/X1"),
        (open_of_six, "KS", "only in a round robin"),
        (all_play_all, "BH", "only in a Swiss"),
    ],
)
def test_an_unknown_or_misplaced_code_is_an_error(event, code, message):
    with pytest.raises(Refusal, match=message):
        event().values(code)
