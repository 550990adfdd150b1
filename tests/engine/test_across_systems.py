"""Rules that hold alike in every system that has them."""

from dataclasses import replace

import pytest

from tdapp.engine.errors import Refusal
from tdapp.engine.game.profiles import GENERAL, PROGRAMS, TABLE_FOOTBALL
from tdapp.engine.stage.snapshot import Entrant, Game, Match, PlayOff, Round, Snapshot, Spot
from tdapp.engine.systems.registry import SYSTEMS


def stage(name, profile, *rounds, **settings):
    """Four entrants. Each round is a list of games: the first, the second and the result."""
    entrants = tuple(Entrant(n, f"P{n}", spot=Spot(0, n)) for n in range(1, 5))

    def match(first, second, text):
        return Match(1, None, ((first,), (second,)), (Game(result=profile.read_result(text)),))

    played = tuple(Round(n, matches=tuple(match(*game) for game in games)) for n, games in enumerate(rounds, 1))
    return Snapshot(profile, SYSTEMS[name].defaults.changed(settings), entrants, played)


@pytest.mark.parametrize("name", SYSTEMS)
def test_a_set_cannot_end_before_the_goals_that_it_is_played_to(name):
    with pytest.raises(Refusal, match="played to 7, so it cannot end at 5"):
        SYSTEMS[name].defaults.changed({"goals": "7", "goal_limit": "5"})


@pytest.mark.parametrize("name", ["swiss", "dutch", "round-robin", "monster-dyp", "role-rotation"])
def test_a_play_off_leaves_the_standings_of_earlier_rounds_alone(name):
    system = SYSTEMS[name]
    win = "100-0" if system.profile is PROGRAMS else "1-0"
    snapshot = stage(name, system.profile, [(1, 2, win), (3, 4, win)], [(2, 3, win), (4, 1, win)])
    settled = replace(snapshot, play_offs=(PlayOff((2, 1), "lot"),))

    def order(snapshot, after):
        return [(row.entrant, row.settled_by) for row in system.ranking(snapshot, after).standings().rows]

    assert order(settled, 1) == order(snapshot, 1)
    assert [entrant for entrant, how in order(settled, 2) if how] == [2, 1]


@pytest.mark.parametrize(("profile", "goals"), [(TABLE_FOOTBALL, 0), (GENERAL, 1)])
def test_in_a_pool_of_sets_a_bare_win_adds_no_goals(profile, goals):
    snapshot = stage("round-robin", profile, [(1, 2, "1-0"), (3, 4, "7-5")])
    rows = SYSTEMS["round-robin"].ranking(snapshot, 1).standings(["GD"]).rows
    assert {row.entrant: row.values["GD"] for row in rows} == {1: goals, 2: -goals, 3: 2, 4: -2}


def test_a_pool_does_not_call_a_game_without_a_result_a_loss():
    snapshot = stage("round-robin", GENERAL, [(1, 2, "nr")])
    assert SYSTEMS["round-robin"].ranking(snapshot, 1).story(1).sums[0].terms == (("R1 had no result with P2", "1"),)
