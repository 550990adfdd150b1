"""Each rule of the weighted draw, on the smallest field that shows it."""

import pickle

import pytest

from tdapp.engine.stage.proposal import Compromise
from tdapp.engine.stage.snapshot import ApartGroup
from tests.engine.fields import Tournament, pairs_of, player


def mcmahon(ranks, **settings):
    return Tournament(
        [player(n, rank) for n, rank in enumerate(ranks.split(), 1)], "go-mcmahon", **{"bar": "9d", **settings}
    )


def kinds(game):
    return [flag.kind for flag in game.flags]


@pytest.mark.parametrize("preset", ["go-swiss", "strict-swiss"])
@pytest.mark.parametrize(
    ("seeding", "pairs"),
    [
        ("fold", [(1, 8), (2, 7), (3, 6), (4, 5)]),
        ("slide", [(1, 5), (2, 6), (3, 7), (4, 8)]),
        ("adjacent", [(1, 2), (3, 4), (5, 6), (7, 8)]),
    ],
)
def test_seeding_tables(preset, seeding, pairs):
    assert Tournament(8, preset, first_seeding=seeding).pairs() == pairs


def test_split_and_random_is_a_lot_between_the_halves():
    draws = {
        tuple(Tournament(8, "strict-swiss", first_seeding="split-random", seed=seed).pairs()) for seed in range(120)
    }
    assert all(top <= 4 < bottom for draw in draws for top, bottom in draw)
    assert len(draws) == 24


def test_random_seeding_can_pair_anyone_and_follows_the_seed():
    def draw(seed):
        return Tournament(8, first_seeding="random", seed=seed).pairs()

    assert len({pair for seed in range(60) for pair in draw(seed)}) == 28
    assert draw(7) == draw(7)


@pytest.mark.parametrize(
    ("ranks", "settings", "handicap"),
    [
        ("5k 9k", {}, 3),
        ("5k 6k", {}, 0),
        ("5k 6k", {"handicap_reduction": 0}, 1),
        ("5k 6k", {"handicap_reduction": -1}, 2),
        ("5k 5k", {"handicap_reduction": -1}, 0),
        ("1k 18k", {}, 9),
        ("1k 18k", {"handicap_ceiling": 4}, 4),
        ("6d 3k", {}, 2),
        ("18k 29k", {}, 1),
        ("18k 24k", {"handicap_basis": "rank"}, 5),
        ("1d 9k", {"handicap_threshold": "30k"}, 0),
    ],
)
def test_handicap(ranks, settings, handicap):
    [game] = mcmahon(ranks, **settings).draw().pairings
    assert game.handicap == handicap
    assert game.first == 1 or not handicap


def test_white_goes_to_whoever_has_had_it_less():
    games = Tournament(4).played((1, 2), (4, 3, "0-1")).draw().pairings
    assert [(game.first, game.second) for game in games] == [(3, 1), (2, 4)]
    assert games[0].reasons == (
        "Both are on 1.",
        "P03 takes White, having had it in 0 of 1 even games, and P01 in 1 of 1.",
    )


def test_tables_follow_the_standings():
    assert [min(game.first, game.second) for game in mcmahon("9k 9k 1d 1d 5k 5k").draw().pairings] == [3, 5, 1]


def test_two_small_gaps_are_preferred_to_one_large():
    assert mcmahon("3d 2d 2d 1d").pairs() in ([(1, 2), (3, 4)], [(1, 3), (2, 4)])


@pytest.mark.parametrize(
    ("down", "up", "pair"), [("bottom", "top", (3, 4)), ("middle", "middle", (2, 5)), ("top", "bottom", (1, 6))]
)
def test_who_is_drawn_down_and_up(down, up, pair):
    assert pair in mcmahon("2d 2d 2d 1d 1d 1d", draw_down_from=down, draw_up_from=up, seeding_weight=0).pairs()


def test_an_earlier_draw_up_is_made_up_for():
    def event(compensate):
        # Player 1 was drawn up against 7, who has left, and now tops a group of three above another.
        made = mcmahon("1k 1d 1d 1k 1k 1k 1d", compensate=compensate, mms_absent=0, look_ahead="no").played((1, 7))
        made.change(7, skips=frozenset({2}))
        return made

    def drawn_down(compensate):
        return next(upper for upper, lower in event(compensate).pairs() if upper <= 3 < lower)

    assert (drawn_down("yes"), drawn_down("no")) == (1, 2)


def test_players_meet_within_their_category():
    event = Tournament([player(n, rank) for n, rank in enumerate(["3d", "2d", "4k", "5k"], 1)], categories="1d")
    assert event.pairs() == [(1, 2), (3, 4)]


def clubs(*names, **settings):
    return Tournament(
        [player(n, "5k", club=name) for n, name in enumerate(names, 1)],
        first_seeding="adjacent",
        same_club="avoid",
        **settings,
    )


@pytest.mark.parametrize(
    ("first", "second", "as_opengotha", "kept_apart"),
    [
        ("Oslo", "OSLO", "no", True),
        ("Tromsø", "Tromso", "no", True),
        ("Köln", "Koln", "yes", False),
        ("Paris Nord", "Paris Sud", "no", False),
        ("", "", "no", False),
        ("Paris Nord", "Paris Sud", "yes", True),
        ("", "", "yes", True),
    ],
)
def test_clubs_are_compared_whole_except_for_opengotha_files(first, second, as_opengotha, kept_apart):
    assert ((1, 2) not in clubs(first, second, "A", "B", opengotha_clubs=as_opengotha).pairs()) == kept_apart


def test_clubs_in_one_group_are_avoided_too():
    players = [player(n, "5k", club=club) for n, club in enumerate(["Oslo", "Bergen", "A", "B"], 1)]
    for groups, meet in (("", True), ("Oslo, Bergen", False)):
        assert (
            (1, 2) in Tournament(players, "go-mcmahon", bar="4d", first_seeding="adjacent", club_groups=groups).pairs()
        ) == meet


@pytest.mark.parametrize(("other_rank", "avoided"), [("6k", True), ("12k", False)])
def test_a_club_game_is_worth_a_small_gap_but_not_a_large_one(other_rank, avoided):
    players = [player(1, "5k", club="A"), player(2, "5k", club="A"), player(3, other_rank), player(4, other_rank)]
    draw = Tournament(players, "go-mcmahon", bar="4d").draw()
    assert ((1, 2) not in pairs_of(draw)) == avoided
    assert kinds(draw.pairings[0])[0] == (Compromise.SCORE_GAP if avoided else Compromise.SAME_CLUB)


def test_contenders_are_not_steered_by_club():
    players = [player(1, "4d", club="A"), player(2, "4d", club="A"), player(3, "3d"), player(4, "3d")]
    assert Tournament(players, "go-mcmahon", bar="4d").pairs() == [(1, 2), (3, 4)]


@pytest.mark.parametrize("affiliation", ["club", "country", "school", "team"])
@pytest.mark.parametrize("preset", ["go-swiss", "strict-swiss"])
@pytest.mark.parametrize(("rule", "meet"), [("allow", True), ("avoid", False), ("never", False)])
def test_each_affiliation_can_be_allowed_avoided_or_banned(affiliation, preset, rule, meet):
    players = [player(n, **{affiliation: "X" if n in (1, 3) else ""}) for n in range(1, 5)]
    assert ((1, 3) in Tournament(players, preset, **{f"same_{affiliation}": rule}).pairs()) == meet


@pytest.mark.parametrize(
    ("never", "other_rank", "meet"), [(False, "6k", False), (False, "18k", True), (True, "18k", False)]
)
def test_siblings_who_should_not_or_must_not_meet(never, other_rank, meet):
    event = mcmahon(f"5k 5k {other_rank} {other_rank}", apart=[ApartGroup(1, "Twins", frozenset({1, 2}), never)])
    assert ((1, 2) in event.pairs()) == meet


def test_the_bye_goes_to_the_weakest_who_has_not_had_one():
    event = mcmahon("1d 9k 5k")
    assert event.draw().bye.entrant == 2
    assert event.played((1, 3), byes=[2]).draw().bye.entrant == 3


def test_in_a_swiss_the_bye_goes_by_score_before_rank():
    event = Tournament([player(n, rank) for n, rank in enumerate(["5d", "4d", "3d", "20k", "1k"], 1)], rounds=2)
    assert event.played((4, 1), (2, 3), byes=[5]).draw().bye.entrant == 3


def test_the_bye_passes_over_someone_whose_absence_would_force_a_rematch():
    event = mcmahon("1d 1d 9k", look_ahead="no").played((1, 2), unassigned=[3])
    draw = event.draw()
    assert (draw.bye.entrant, pairs_of(draw)) == (2, [(1, 3)])
    assert "A bye for P03 would leave the rest unpairable" in draw.bye.reasons[1]


@pytest.mark.parametrize(("regulars", "plays"), [(3, True), (4, False)])
def test_a_standby_plays_only_to_avoid_a_bye(regulars, plays):
    draw = Tournament([*map(player, range(1, regulars + 1)), player(9, standby=True)]).draw()
    assert draw.bye is None
    assert any(9 in pair for pair in pairs_of(draw)) == plays


def test_a_rematch_that_cannot_be_avoided_is_flagged():
    [game] = Tournament(2).played((1, 2)).draw().pairings
    assert game.flags[0].text == "P01 and P02 met in round 1."


def test_flags_for_a_repeated_draw_up_and_a_large_handicap():
    event = mcmahon("1d 1k 9k").played((1, 3))
    game = event.system.review(event.snapshot, 2).arrange(2, 3)
    assert kinds(game) == [Compromise.LARGE_HANDICAP, Compromise.SCORE_GAP, Compromise.REPEATED_DRAW_UP]


def test_flag_for_a_colour_run():
    event = Tournament(4).played((1, 2, "="), (3, 4, "=")).played((1, 3, "="), (4, 2, "="))
    assert [flag.text for flag in event.system.review(event.snapshot, 3).explain(1, 4, 0).flags] == [
        "P01 has White three times running."
    ]


def test_snapshots_and_proposals_survive_pickling():
    event = mcmahon("1d 1k 2k 3k 4k").played((1, 2), (3, 4), byes=[5])
    proposal = event.draw()
    event.snapshot = pickle.loads(pickle.dumps(event.snapshot))
    assert event.draw() == pickle.loads(pickle.dumps(proposal))


def test_a_draw_down_from_an_even_group_says_what_stood_in_the_way():
    players = [player(1, "5k", club="A"), player(2, "5k", club="A"), player(3, "6k"), player(4, "6k")]
    game = Tournament(players, "go-mcmahon", bar="4d").draw().pairings[0]
    assert "Of the 1 other on 25, P01 is to be kept from 1." in game.reasons
