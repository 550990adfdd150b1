from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tdapp.engine.errors import Refusal
from tdapp.engine.game.profiles import PROGRAMS
from tdapp.engine.stage.proposal import DrawRequest
from tdapp.engine.stage.snapshot import Entrant, Game, Match, Round, Snapshot
from tdapp.engine.systems.programs.role_rotation import RoleRotation, RotationSettings

SYSTEM = RoleRotation()


def stage(programs, roles, rounds=0, seed=1):
    entrants = tuple(Entrant(n, f"P{n}") for n in range(1, programs + 1))
    snapshot = Snapshot(PROGRAMS, RotationSettings(seed=seed), entrants, role_counts=(roles,))
    for number in range(1, rounds + 1):
        drawn = SYSTEM.draw(snapshot, DrawRequest(number, tuple(snapshot.by_id)))
        matches = tuple(Match(0, None, pairing.sides) for pairing in drawn.pairings)
        round_ = Round(number, True, matches, tuple(bye.entrant for bye in drawn.resting))
        snapshot = replace(snapshot, rounds=(*snapshot.rounds, round_))
    return snapshot


@settings(max_examples=30)
@given(st.integers(1, 6), st.integers(0, 12), st.integers(0, 99))
def test_everyone_is_placed_once_and_byes_go_round(roles, more, seed):
    snapshot = stage(roles + more, roles, 5, seed)
    byes = Counter(dict.fromkeys(snapshot.by_id, 0))
    for round_ in snapshot.rounds:
        assert sorted([*(e for match in round_.matches for e in match.entrants), *round_.byes]) == list(snapshot.by_id)
        assert {len(match.sides) for match in round_.matches} == {roles} and len(round_.byes) < roles
        byes.update(round_.byes)
        assert max(byes.values()) - min(byes.values()) <= 1


@pytest.mark.parametrize("seed", range(5))
def test_nobody_meets_twice_while_there_is_room(seed):
    groups = [match.entrants for round_ in stage(18, 3, 3, seed).rounds for match in round_.matches]
    assert set(Counter(frozenset(pair) for group in groups for pair in combinations(group, 2)).values()) == {1}


def test_too_few_programs_and_no_game_are_refused():
    with pytest.raises(Refusal, match="needs 3 programs, and round 1 has 2"):
        stage(2, 3, 1)
    with pytest.raises(Refusal, match="Choose the game"):
        stage(2, 0, 1)


def test_the_advice_evens_out_the_byes():
    assert SYSTEM.advice(stage(4, 3)).changes == (("rounds", "4"),)
    assert SYSTEM.advice(stage(6, 3)) is None


def test_a_bye_leaves_the_mean_alone_and_an_absence_lowers_it():
    def match(entrants, codes):
        games = tuple(Game(result=result) for result in PROGRAMS.read_results(codes))
        return Match(0, None, tuple((entrant,) for entrant in entrants), games)

    rounds = (
        Round(1, True, (match((1, 2, 3), "90-30-0 60-60-0 0-0-30"),), byes=(4,)),
        Round(2, True, (match([1], "100"), match([2], "40"), match([4], "60"))),
    )
    table = SYSTEM.ranking(replace(stage(4, 3), rounds=rounds), 2)
    assert [(row.entrant, *row.values.values(), row.rounds) for row in table.standings().rows] == [
        (1, 75, 2, 4, ("50", "100")),
        (4, 60, 0, 1, ("bye", "60")),
        (2, 35, 0, 4, ("30", "40")),
        (3, Fraction(5), 1, 3, ("10", "–")),
    ]
    assert table.story(3).sums[0].terms[:2] == (("Round 1: 0, 0, 30", "10"), ("Round 2: absent", "0"))
