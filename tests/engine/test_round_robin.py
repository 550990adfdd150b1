"""Pools: their schedule, their points and their tie-breaks."""

import random
from collections import Counter
from itertools import combinations

import pytest

from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.systems.scheduled.berger import berger_table
from tdapp.engine.systems.scheduled.slicing import Slicing, slice_field
from tests.engine.fields import Tournament, player
from tests.sweeps import sweep


def pool(players, **settings):
    return Tournament(players, "round-robin", **settings)


def by_table(results):
    """Plays these results, given by pair with the first's score first. Otherwise the lower number wins."""

    def result(game):
        pair = (game.first, game.second)
        if pair[::-1] in results:
            return " ".join(
                "-".join(part.split("-")[::-1]) if part[0].isdigit() else part[::-1]
                for part in results[pair[::-1]].split()
            )
        return results.get(pair, "1-0" if game.first < game.second else "0-1")

    return result


def members(event):
    return [list(each.members) for each in event.system.chart(event.snapshot)]


def test_the_berger_table_for_six():
    assert berger_table(6) == [
        [(1, 6), (2, 5), (3, 4)],
        [(6, 4), (5, 3), (1, 2)],
        [(2, 6), (3, 1), (4, 5)],
        [(6, 5), (1, 4), (2, 3)],
        [(3, 6), (4, 2), (5, 1)],
    ]
    assert [[(g.first, g.second) for g in games] for games in pool(6).play_out(by_table({}))] == berger_table(6)


@pytest.mark.parametrize("size", sweep(range(2, 65), sample=range(2, 21)))
def test_every_pair_meets_once_a_cycle_with_balanced_colours(size):
    cycles, pools = 1 + (size % 3 == 0), 1 if size <= 24 or size == 64 else 2 + size % 5
    event = pool(size, cycles=cycles, pools=pools)
    planned, laid_out = event.snapshot.settings.rounds, members(event)
    rounds = event.play_out(by_table({}))
    games = [(game.first, game.second) for round_ in rounds for game in round_]
    largest = max(map(len, laid_out))
    assert len(rounds) == planned == cycles * (largest - 1 + largest % 2)
    assert Counter(map(frozenset, games)) == {
        frozenset(pair): cycles for each in laid_out for pair in combinations(each, 2)
    }
    assert len(set(games)) == len(games)
    for entrant in range(1, size + 1):
        colours = "".join("w" if first == entrant else "b" for first, second in games if entrant in (first, second))
        assert abs(colours.count("w") - colours.count("b")) <= 2 - cycles
        assert size % 2 or pools > 1 or size < 6 or ("www" not in colours and "bbb" not in colours)


@pytest.mark.parametrize("size", range(2, 65))
def test_pools_are_completed_through_late_entries_absences_and_withdrawals(size):
    lots = random.Random(size)
    cycles = lots.choice([1, 1, 2])
    event = pool(
        size, cycles=cycles, pool_size=lots.randint(3, 9), leaving=lots.choice(["forfeit", "strike", "by-half"])
    )

    def upset():
        if event.next_round < 5:
            someone = lots.choice(event.snapshot.entrants).id
            lots.choice(
                [
                    lambda: event.join(player(len(event.snapshot.entrants) + 1)),
                    lambda: event.change(someone, attendance=Attendance.WITHDRAWN),
                    lambda: size > 9 and event.change(someone, skips=frozenset({event.next_round})),
                ]
            )()

    rounds = event.play_out(lambda _: lots.choice(["1-0", "0-1", "=", "7-5", "+-"]), upset)
    met = Counter(frozenset((game.first, game.second)) for round_ in rounds for game in round_)
    stayed = {entrant.id for entrant in event.snapshot.entrants if entrant.attendance is Attendance.HERE}
    due = {frozenset(pair) for each in members(event) for pair in combinations(each, 2)}
    assert set(met) <= due and max(met.values()) <= cycles
    assert all(met[pair] == cycles for pair in due if pair <= stayed)
    assert all(len({p for g in round_ for p in (g.first, g.second)}) == 2 * len(round_) for round_ in rounds)
    assert stayed <= {entrant for _, entrant in event.places()}


def test_a_late_entry_takes_the_rest_round_of_an_odd_pool():
    event = pool(5)
    rounds = event.play_out(by_table({}), lambda: event.next_round == 2 and event.join(player(6)))
    assert (len(rounds), sum(map(len, rounds))) == (6, 15)


def test_club_mates_are_parted_within_their_row():
    players = [player(n, club="X" if n in (1, 4) else "") for n in range(1, 7)]
    assert members(pool(players, pools=2)) == [[1, 4, 5], [2, 3, 6]]
    assert members(pool(players, pools=2, clubs_apart="yes")) == [[1, 3, 5], [2, 4, 6]]


def test_pool_sizes_are_offered_with_what_they_take():
    event = pool(22)
    assert "4 pools of 5 or 6: 5 rounds, 50 games, 10 tables" in [
        offer.text for offer in event.system.layouts(event.snapshot)
    ]


def test_sodos_splits_a_tie():
    event = pool(4)
    event.play_out(by_table({(4, 1): "1-0"}))
    assert (event.values("PTS"), event.values("SODOS")) == ({1: 4, 2: 4, 3: 2, 4: 2}, {1: 6, 2: 4, 3: 2, 4: 4})
    assert event.places() == [(1, 1), (2, 2), (3, 4), (4, 3)]


CYCLE = {(1, 2): "11-9 11-9", (2, 3): "11-0 0-11 11-0", (3, 1): "11-1 9-11 11-1"}


@pytest.mark.parametrize(
    ("criteria", "places"),
    [
        ("PTS,DE,WINS,SODOS", [(1, 1), (1, 2), (1, 3)]),
        ("PTS,SD", [(1, 1), (2, 3), (3, 2)]),
        ("PTS,SR", [(1, 1), (2, 3), (3, 2)]),
        ("PTS,GD", [(1, 2), (1, 3), (3, 1)]),
        ("PTS,GR", [(1, 2), (2, 3), (3, 1)]),
    ],
)
def test_sets_and_goals_in_the_directors_order(criteria, places):
    event = pool(3, tie_breaks=criteria)
    event.play_out(by_table(CYCLE))
    assert event.places() == places


def test_direct_encounter_looks_only_at_those_still_tied():
    event = pool(4, tie_breaks="PTS,DE")
    event.play_out(by_table({(2, 1): "1-0", (4, 2): "1-0"}))
    assert event.places() == [(1, 2), (2, 1), (3, 3), (4, 4)]


def test_a_lot_leaves_no_tie_and_follows_the_seed():
    def order(seed):
        event = pool(3, tie_breaks="PTS,LOT", seed=seed)
        event.play_out(lambda _: "=")
        assert [place for place, _ in event.places()] == [1, 2, 3]
        return tuple(event.places())

    assert len({order(seed) for seed in range(30)}) == 6


def test_points_for_forfeits_and_the_rest_round():
    event = pool(3, win=3, loss=1, forfeit_win=2, forfeit_loss=-1, bye="0.5")
    event.play_out(by_table({(1, 2): "+-", (1, 3): "="}))
    assert event.values("PTS") == {1: 3.5, 2: 2.5, 3: 2.5}


@pytest.mark.parametrize(
    ("leaving", "points"),
    [
        ("forfeit", {1: 2, 2: 6, 3: 4, 4: 0}),
        ("strike", {1: 0, 2: 4, 3: 2, 4: 0}),
        ("by-half", {1: 0, 2: 4, 3: 2, 4: 0}),
    ],
)
def test_a_withdrawal_forfeits_the_rest_or_is_struck_out(leaving, points):
    event = pool(4, leaving=leaving)
    event.play_out(by_table({}), lambda: event.change(1, attendance=Attendance.WITHDRAWN))
    assert event.values("PTS") == points
    assert (event.places()[-1][1] == 1) == (leaving != "forfeit")


def test_unequal_pools_compare_by_points_a_game():
    # The runners-up have 3 points from three games and 2 from two, and so are level.
    event = pool(7, pools=2, slicing="strength", tie_breaks="PTS")
    event.play_out(by_table({(2, 3): "=", (5, 6): "=", (5, 7): "3-0", (6, 7): "=", (3, 4): "="}))
    rows = event.ranking().standings().rows
    assert [(row.entrant, row.pool, row.pool_place, row.values["PTS"]) for row in rows[:4]] == [
        (1, 0, 1, 6),
        (5, 1, 1, 3),
        (2, 0, 2, 3),
        (6, 1, 2, 2),
    ]
    assert [row.place for row in rows[:4]] == [1, 2, 3, 3]


def test_hahn_points_in_a_pool_and_in_a_swiss():
    event = pool(2, hahn="yes")
    event.play_out(lambda _: "35-20")
    assert event.values("PTS") == {1: 7, 2: 3}
    swiss = Tournament(4, placement="HAHN,NBW", rounds=2)
    swiss.played((1, 3, "W+0.5"), (2, 4, "W+R"))
    assert swiss.values("HAHN") == {2: 10, 1: 6, 3: 4, 4: 0}
    assert swiss.pairs() == [(1, 2), (3, 4)]


@pytest.mark.parametrize("preset", ["round-robin", "championship", "groups"])
def test_every_offered_size_gives_the_pools_that_it_names(preset):
    event = Tournament(22, preset)
    for offer in event.system.layouts(event.snapshot):
        assert offer.action.startswith(f"{len(members(Tournament(22, preset, **dict(offer.changes))))} pool")


@pytest.mark.parametrize(("players", "sizes"), [(13, [4, 3, 3, 3]), (9, [3, 2, 2, 2]), (14, [4, 4, 4, 2])])
def test_pools_by_strength_leave_nobody_alone(players, sizes):
    assert list(map(len, slice_field(range(players), 4, Slicing.STRENGTH))) == sizes
