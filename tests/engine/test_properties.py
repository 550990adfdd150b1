"""What must hold for any field. Every case comes from a fixed seed."""

import random
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
import rustworkx

from tdapp.engine.game.ranks import rank_name
from tdapp.engine.pairing.arrays import columns
from tdapp.engine.pairing.matching import best_matching, match_edges
from tdapp.engine.stage.proposal import NoDraw
from tdapp.engine.stage.snapshot import ApartGroup, Attendance
from tdapp.engine.systems.go.draw import field_of
from tdapp.engine.systems.go.scales import WeightedScale
from tests.engine.fields import Tournament, every_draw, pairs_of, player
from tests.sweeps import sweep

PRESETS = ["go-mcmahon", "go-swiss", "strict-swiss"]
RESULTS = ["1-0"] * 8 + ["0-1"] * 8 + ["=", "+-", "-+", "--", "1-1", "0-0"]


def random_player(lots, number, clubs=4):
    club = lots.choice(["", *(f"Club {n}" for n in range(clubs))])
    return player(number, rank_name(lots.randint(-12, 4)), club=club, country=lots.choice(["", "NO", "SE"]))


def has_draw(players, allowed):
    graph = rustworkx.PyGraph()
    graph.add_nodes_from(players)
    graph.add_edges_from_no_data(
        [(a, b) for a, b in combinations(range(len(players)), 2) if allowed(players[a], players[b])]
    )
    return 2 * len(rustworkx.max_weight_matching(graph, max_cardinality=True)) == len(players)


@pytest.mark.parametrize("seed", range(60))
def test_the_draw_equals_a_brute_force_search(seed):
    lots = random.Random(seed)
    event = Tournament(
        [random_player(lots, n) for n in range(1, lots.randint(2, 11) + 1)],
        lots.choice(PRESETS[:2]),
        look_ahead="no",
        first_seeding=lots.choice(["fold", "slide", "split-random", "random", "adjacent"]),
        categories=lots.choice(["", "1d,5k"]),
        handicap_weight=lots.choice([0, 2 * 10**13]),
        random_weight=lots.choice([0, 10**9]),
        seed=seed,
    )
    for number in range(1, 6):
        proposal = event.draw()
        field = field_of(event.snapshot, number)
        table, drawn = WeightedScale(field).table, [tuple(field.at(pair)) for pair in pairs_of(proposal)]
        best = max(sum(int(table[pair]) for pair in draw) for draw in every_draw([p for pair in drawn for p in pair]))
        assert sum(int(table[pair]) for pair in drawn) == best
        event.play(proposal, lambda _: lots.choice(RESULTS))


@pytest.mark.parametrize("seed", range(12))
def test_the_shortcut_for_large_fields_is_exact(seed, monkeypatch):
    monkeypatch.setattr("tdapp.engine.pairing.matching._SMALL_FIELD", 0)
    lots = np.random.default_rng(seed)
    for _ in range(12):
        size = 2 * int(lots.integers(1, 35))
        groups = np.sort(lots.integers(0, 6, size))
        noise = lots.integers(0, 10 ** int(lots.integers(1, 13)), (size, size))
        met, banned = (lots.random((size, size)) < lots.choice([0, 0.1, 0.7]) for _ in range(2))
        weights = noise + noise.T - 10**10 * (groups[:, None] - groups) ** 2 + 5 * 10**14 * ~(met | met.T)
        allowed = ~(banned | banned.T | np.eye(size, dtype=bool))
        quick, plain = best_matching(weights, allowed, groups), match_edges(weights, allowed)
        assert (quick is None) == (plain is None)
        if plain is not None:
            assert allowed[columns(quick)].all()
            assert sum(weights[columns(quick)].tolist()) == sum(weights[columns(plain)].tolist())


@pytest.mark.parametrize("size", sweep(range(2, 41), sample=[*range(2, 19), 29]))
def test_a_stable_field_plays_everyone_whatever_the_results(size):
    for seed in range(6 if size <= 10 else 1):
        lots = random.Random(f"{size} {seed}")
        rounds = size - 1 + size % 2
        players = [random_player(lots, n) for n in range(1, size + 1)]
        event = Tournament(players, PRESETS[(size + seed) % 3], rounds=rounds, largest_gap="none", seed=seed)
        games, byes = [], []
        for _ in range(rounds):
            proposal = event.draw()
            games += pairs_of(proposal)
            byes += [proposal.bye.entrant] if proposal.bye else []
            event.play(proposal, lambda _, lots=lots: lots.choice(RESULTS))
        assert sorted(games) == list(combinations(range(1, size + 1), 2))
        assert len(byes) == len(set(byes))


def two_rounds_from_a_dead_end(**settings):
    """The best round 3 would leave only the triangles 1-2-3 and 4-5-6."""
    event = Tournament(6, later_seeding="slide", colour_weight=0, **settings)
    return event.played((1, 5, "="), (2, 6, "="), (3, 4, "=")).played((1, 6, "="), (2, 4, "="), (3, 5, "="))


def test_the_best_draw_is_passed_over_when_it_leads_nowhere_and_the_director_is_told():
    trap = [(1, 4), (2, 5), (3, 6)]
    assert two_rounds_from_a_dead_end(look_ahead="no").pairs() == trap
    proposal = two_rounds_from_a_dead_end(rounds=4).draw()
    assert pairs_of(proposal) != trap
    assert "Looking ahead" in proposal.notes[0]


def test_the_best_draw_stays_when_no_round_is_planned_after_it():
    proposal = two_rounds_from_a_dead_end(rounds=3).draw()
    assert (pairs_of(proposal), proposal.notes) == ([(1, 4), (2, 5), (3, 6)], ())


def test_a_plan_that_is_too_long_for_the_field_is_pointed_out():
    assert "only 2 more rounds could be found" in Tournament(4, rounds=5).draw().notes[0]


@pytest.mark.parametrize("size", sweep(range(2, 41), sample=range(2, 41, 3)))
def test_a_changing_field_has_no_avoidable_rematch_second_bye_or_broken_ban(size):
    for preset in PRESETS:
        lots = random.Random(f"{size} {preset}")
        siblings, club_rule = frozenset(lots.sample(range(1, size + 1), 2)), lots.choice(["avoid", "never"])
        event = Tournament(
            [random_player(lots, n, clubs=size // 3 + 1) for n in range(1, size + 1)],
            preset,
            apart=[ApartGroup(1, "Siblings", siblings, never=True)],
            rounds=7,
            same_club=club_rule,
            largest_gap="none",
        )
        met, byes = set(), Counter()

        def permitted(a, b, event=event, siblings=siblings, club_rule=club_rule):
            clubs = {event.snapshot.by_id[a].club, event.snapshot.by_id[b].club}
            return {a, b} != siblings and not (club_rule == "never" and len(clubs) == 1 and clubs != {""})

        def fresh(a, b, met=met, permitted=permitted):
            return permitted(a, b) and (min(a, b), max(a, b)) not in met

        for number in range(1, 8):
            if lots.random() < 0.3:
                event.join(random_player(lots, len(event.snapshot.entrants) + 1))
            for entrant in event.snapshot.entrants:
                if lots.random() < 0.08:
                    event.change(
                        entrant.id,
                        **lots.choice([{"skips": frozenset({number})}, {"attendance": Attendance.WITHDRAWN}]),
                    )
            due = [entrant.id for entrant in event.snapshot.free(number)]
            if len(due) < 2:
                break
            sitters = due if len(due) % 2 else [None]
            clean = [out for out in sitters if has_draw([p for p in due if p != out], fresh)]
            try:
                proposal = event.draw()
            except NoDraw as refusal:
                if preset == "strict-swiss":
                    assert all(byes[out] for out in clean)
                else:
                    assert not any(has_draw([p for p in due if p != out], permitted) for out in sitters)
                proposal = event.draw(refusal.ways_out[0].waived)
                assert any(
                    flag.kind.breaks_rule for part in (*proposal.pairings, proposal.bye) if part for flag in part.flags
                )
            else:
                assert all((fresh if clean else permitted)(*pair) for pair in pairs_of(proposal))
                if proposal.bye and clean:
                    assert byes[proposal.bye.entrant] == min(byes[out] for out in clean)
            resting = [proposal.bye.entrant] if proposal.bye else []
            assert sorted([*resting, *(p for pair in pairs_of(proposal) for p in pair)]) == due
            assert all(game.reasons for game in proposal.pairings)
            met.update(pairs_of(proposal))
            byes.update(resting)
            event.play(proposal, lambda _, lots=lots: lots.choice(RESULTS))
