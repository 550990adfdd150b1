"""The draw of rotating partners, criterion by criterion."""

import random
from collections import Counter
from itertools import combinations

import pytest

from tdapp.engine.errors import Refusal
from tdapp.engine.stage.proposal import Compromise
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.systems.doubles.past import meetings, partnerships
from tests.engine.evenings import Evening
from tests.sweeps import sweep


def sides(proposal):
    return [pairing.sides for pairing in proposal.pairings]


def test_round_1_is_cut_from_the_list_and_the_first_team_meets_the_middle_one():
    proposal = Evening(10, shuffle="no").draw()
    assert sides(proposal) == [((1, 2), (5, 6)), ((3, 4), (7, 8))]
    assert [bye.entrant for bye in proposal.resting] == [9, 10]


def test_the_list_is_shuffled_by_the_seed():
    assert sides(Evening(12).draw()) == sides(Evening(12).draw()) != sides(Evening(12, seed=2).draw())


def test_those_with_a_bye_are_the_first_to_play_in_round_2():
    evening = Evening(14)
    byes = set(evening.play().byes)
    first, second, _ = (set(pairing.entrants) for pairing in evening.draw().pairings)
    assert byes & first and byes <= first | second


@pytest.mark.parametrize(
    ("players", "shapes"),
    [(5, [(3, 2)]), (6, [(3, 3)]), (7, [(2, 2), (2, 1)]), (8, [(2, 2)] * 2), (11, [(3, 3), (3, 2)])],
)
def test_prevent_byes_lets_everyone_play(players, shapes):
    evening = Evening(players, prevent_byes="yes")
    for _ in range(3):
        round_ = evening.play()
        assert round_.playing == evening.here and not round_.byes
        assert sorted(tuple(map(len, match.sides)) for match in round_.matches) == sorted(shapes)


def test_with_prevent_byes_the_first_team_meets_the_second():
    assert sides(Evening(9, prevent_byes="yes", shuffle="no").draw()) == [((1, 2), (3, 4)), ((5, 6, 7), (8, 9))]


def test_teams_of_three_go_round():
    evening = Evening(13, prevent_byes="yes")
    evening.play(4)
    teams = (side for round_ in evening.snapshot.rounds for match in round_.matches for side in match.sides)
    assert max(Counter(player for team in teams if len(team) == 3 for player in team).values()) == 1


def test_fewer_than_four_active_players_are_told_so():
    evening = Evening(4)
    evening.mark(2, Attendance.PAUSED)
    with pytest.raises(Refusal, match="at least four active players, and has 3"):
        evening.draw()


@pytest.mark.parametrize(("players", "seed"), [(4, 1), *((8, seed) for seed in range(1, 6)), (12, 1), (12, 2), (16, 1)])
def test_a_stable_field_has_every_partner_once_before_any_twice(players, seed):
    evening = Evening(players, seed=seed)
    evening.play(players - 1)
    assert evening.partners() == dict.fromkeys(combinations(range(1, players + 1), 2), 1)


def test_rounds_never_run_out_and_the_oldest_partners_come_back_first():
    evening = Evening(8)
    evening.play(9)
    teams = [{frozenset(side) for match in r.matches for side in match.sides} for r in evening.snapshot.rounds]
    assert teams[7:] == teams[:2]
    assert all(Compromise.SAME_PARTNER in {f.kind for f in pairing.flags} for pairing in evening.draw().pairings)


def test_forty_players_meet_no_opponent_twice_in_eight_rounds():
    evening = Evening(40)
    evening.play(8)
    assert set(evening.opponents().values()) == set(evening.partners().values()) == {1}


@pytest.mark.parametrize("seed", sweep(range(24), sample=range(8)))
def test_the_bye_rules_hold_in_every_round_of_a_changing_field(seed):
    lots = random.Random(seed)
    evening = Evening(lots.randrange(5, 20), seed=seed)
    counted, before, rested = Counter(), set(), set()
    for _ in range(10):
        here = evening.here
        fewest = min((counted[player] for player in here & before), default=0)
        for player in here - before:
            counted[player] = max(counted[player], fewest)
        round_ = evening.play()
        assert round_.placed == here and len(round_.byes) == len(here) % 4
        assert rested.isdisjoint(round_.byes)
        could_have_rested = round_.playing - rested
        assert all(counted[bye] <= counted[player] for bye in round_.byes for player in could_have_rested)
        counted.update(round_.byes)
        before, rested = here, set(round_.byes)
        for _ in range(lots.randrange(4)):
            player, change = lots.choice(evening.snapshot.entrants), lots.random()
            if change < 0.3:
                evening.arrive()
            elif player.attendance is Attendance.PAUSED:
                evening.mark(player.id, Attendance.HERE)
            elif player.attendance is Attendance.HERE and len(evening.here) > 4:
                evening.mark(player.id, Attendance.PAUSED if change < 0.8 else Attendance.WITHDRAWN)


def rounds_of(players):
    """Every way to make matches of them."""
    if not players:
        yield []
        return
    first, *rest = players
    for partner in rest:
        others = [player for player in rest if player != partner]
        for opponents in combinations(others, 2):
            for more in rounds_of([player for player in others if player not in opponents]):
                yield [((first, partner), opponents), *more]


@pytest.mark.parametrize("seed", range(20))
def test_no_round_of_eight_is_better_and_the_best_two_avoid_the_last_two(seed):
    evening = Evening(8, seed=seed, rounds=5)
    evening.play()
    for _ in range(2):
        partners, opponents = evening.partners(), evening.opponents()
        order = [row.entrant for row in evening.table().standings().rows]

        def merit(matches, partners=partners, opponents=opponents, order=order):
            ends = {frozenset(order[:2]), frozenset(order[-2:])}
            return (
                sum(partners[two] for match in matches for two in partnerships(match)),
                sum(opponents[two] for match in matches for two in meetings(match)),
                any(set(map(frozenset, match)) == ends for match in matches),
            )

        drawn = [match.sides for match in evening.play().matches]
        assert merit(drawn) == min(map(merit, rounds_of(order)))


def test_the_table_is_what_keeps_first_and_second_from_the_last_two():
    for seed in range(12):
        evening = Evening(8, seed=seed)
        # After singles, every round of doubles in which these four pairs do not meet again is as good as any other.
        evening.add_round(((1,), (7,), "7-0"), ((2,), (8,), "7-1"), ((3,), (5,), "7-5"), ((4,), (6,), "7-6"))
        place = {row.entrant: row.place for row in evening.table().standings().rows}
        for one, other in sides(evening.draw()):
            assert abs(sum(map(place.get, one)) - sum(map(place.get, other))) <= 1


def test_a_match_and_a_bye_say_why():
    evening = Evening(9)
    [rested] = evening.play().byes
    proposal = evening.draw()
    reasons = next(pairing.reasons for pairing in proposal.pairings if rested in pairing.entrants)
    assert "Nobody has had this partner before." in reasons and f"After a bye in round 1: P{rested:02}." in reasons
    assert proposal.resting[0].reasons[0] == "Has had 0 byes, and has played 1 round in a row."


def test_a_field_that_is_drawn_in_parts_keeps_the_rules_of_byes_and_partners(monkeypatch):
    monkeypatch.setattr("tdapp.engine.systems.doubles.draw._MOST_MATCHES", 4)
    evening = Evening(39)
    rounds = [evening.play() for _ in range(4)]
    assert all(round_.placed == evening.here and len(round_.matches) == 9 for round_ in rounds)
    assert len({player for round_ in rounds for player in round_.byes}) == 12
    assert set(evening.partners().values()) == {1}
