from itertools import combinations

import pytest

from tdapp.engine.errors import Refusal
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.systems.doubles.partners import drawn_partners
from tdapp.engine.systems.doubles.past import meetings, partnerships
from tdapp.engine.systems.doubles.whist import SIZES, rounds_for, schedule
from tests.engine.evenings import Evening


@pytest.mark.parametrize("size", SIZES)
def test_every_two_are_partners_once_and_opponents_twice(size):
    matches = [match for number in range(1, rounds_for(size) + 1) for match in schedule(size, number)]
    pairs = list(combinations(range(size), 2))
    assert sorted(two for match in matches for two in partnerships(match)) == pairs
    assert sorted(two for match in matches for two in meetings(match)) == sorted(pairs * 2)


@pytest.mark.parametrize(("size", "rounds"), [(8, 7), (9, 9)])
def test_a_whist_evening_plans_its_rounds_and_gives_each_one_bye_at_most(size, rounds):
    evening = Evening(size, "whist")
    assert evening.planned == rounds
    evening.play(rounds)
    assert set(evening.partners().values()) == {1} and set(evening.opponents().values()) == {2}
    assert sorted(bye for r in evening.snapshot.rounds for bye in r.byes) == list(range(1, size + 1)) * (size % 4)


def test_another_number_of_players_is_told_the_nearest():
    with pytest.raises(Refusal, match="Make it 9 or 12"):
        Evening(10, "whist").draw()


def test_a_latecomer_stands_in_for_someone_who_has_left():
    evening = Evening(8, "whist")
    evening.play()
    evening.mark(3, Attendance.WITHDRAWN)
    assert evening.draw().notes == ("Nobody is free to stand in for P03, whose match is left out.",)
    evening.arrive()
    assert evening.draw().notes == ("P09 stands in for P03.",)


@pytest.mark.parametrize(("players", "lives"), [(4, 1), (5, 3), (7, 2), (10, 3), (13, 2)])
def test_lives_run_out_until_one_is_left(players, lives):
    evening = Evening(players, "last-one-standing", lives=lives, seed=players)
    left = dict.fromkeys(evening.here, lives)
    while evening.planned > len(evening.snapshot.rounds):
        round_ = evening.play()
        assert round_.placed == {player for player in left if left[player]}
        for match in round_.matches:
            assert len(match.sides[0]) == (2 if len(round_.placed) > 3 else 1)
            for player in match.sides[match.games[0].result.scores[0] == 7]:
                left[player] -= 1
    rows = evening.table().standings().rows
    assert {row.entrant: row.values["lives"] for row in rows} == left
    assert [bool(row.values["lives"]) for row in rows] == [True] + [False] * (players - 1)
    assert [row.values["lasted"] for row in rows] == sorted((row.values["lasted"] for row in rows), reverse=True)


def test_a_latecomer_gets_no_more_lives_than_anyone_has_left():
    evening = Evening(8, "last-one-standing")
    evening.play()
    evening.arrive()
    assert evening.row(9).values["lives"] == 2


def test_strong_goes_with_weak_and_the_unrated_count_as_weak():
    strengths = {1: 1900, 2: 1800, 3: 1700, 4: 1200, 5: None, 6: None}
    draws = {frozenset(drawn_partners(strengths, seed)[0]) for seed in range(30)}
    assert len(draws) == 6 and all(strong < 4 <= weak for pairs in draws for strong, weak in pairs)
