"""FIDE's Dutch system, as small tournaments."""

import random
from fractions import Fraction

import pytest

from tdapp.engine.errors import Refusal
from tdapp.engine.stage.proposal import Ban, Compromise, NoDraw
from tdapp.engine.stage.snapshot import ApartGroup, Attendance
from tdapp.engine.systems.chess.blocked import BYE, Unpairable
from tdapp.engine.systems.chess.colours import Colours, Why, allot
from tdapp.engine.systems.chess.field import Field
from tests.chess import RESULTS
from tests.engine.fields import Tournament, every_draw, player

HALF, FULL = Fraction(1, 2), Fraction(1)


def swiss(players, **settings):
    return Tournament(players, "chess-swiss", **{"initial_colour": "white", **settings})


def games(event):
    return [game.entrants for game in event.draw().pairings]


def numbers(event):
    event.settle()
    return [entrant.id for entrant in sorted(event.snapshot.entrants, key=lambda entrant: entrant.spot.number)]


def ask(event, entrant, number, share):
    own = event.snapshot.by_id[entrant]
    event.change(entrant, skips=own.skips | {number}, asked_byes=(*own.asked_byes, (number, share)))


@pytest.mark.parametrize(
    ("colour", "boards"), [("white", [(1, 4), (5, 2), (3, 6)]), ("black", [(4, 1), (2, 5), (6, 3)])]
)
def test_round_one_folds_the_halves_and_alternates_from_the_initial_colour(colour, boards):
    event = swiss(7, initial_colour=colour)
    assert (games(event), event.draw().bye.entrant) == (boards, 7)


def test_the_lot_for_the_initial_colour_follows_the_seed():
    first = [games(swiss(4, initial_colour="lot", seed=seed))[0] for seed in (*range(8), *range(8))]
    assert set(first) == {(1, 3), (3, 1)} and first[:8] == first[8:]


def test_numbers_go_by_rating_then_title_then_name():
    field = [player(1, rating=None), player(2, rating=2000), player(3, rating=2000), player(4, rating=2000, title="FM")]
    assert numbers(swiss([*field, player(5, rating=2000, title="WGM")])) == [5, 4, 2, 3, 1]


def test_a_corrected_rating_renumbers_only_until_round_four_is_drawn():
    event = swiss(10)
    for _ in range(3):
        event.play(event.draw(), lambda _: "=")
    event.change(10, rating=3500)
    assert numbers(event)[0] == 10
    event.play(event.draw(), lambda _: "=")
    event.change(9, rating=3600)
    assert numbers(event)[0] == 10


@pytest.mark.parametrize(("numbering", "order"), [("kept", [1, 2, 9, 3, 4]), ("late-last", [1, 2, 3, 4, 9])])
def test_a_late_entry_is_numbered_by_rating_or_last(numbering, order):
    event = swiss(4, numbering=numbering).played((1, 3), (4, 2))
    event.join(player(9, rating=Fraction(5995, 2)))
    assert numbers(event) == order


def test_the_colours_of_round_one_skip_a_player_who_has_yet_to_come():
    event = swiss(5)
    event.change(1, skips=frozenset({1}))
    assert games(event) == [(2, 4), (5, 3)]


@pytest.mark.parametrize(
    ("higher", "lower", "white", "why"),
    [
        ("B", "W", True, Why.BOTH),
        ("", "W", True, Why.BOTH),
        ("WB", "BWB", False, Why.STRONGER),
        ("WBB", "BWBB", False, Why.WIDER),
        ("BWWB", "WBWB", False, Why.HISTORY),
        ("WB", "WB", True, Why.RANK),
        ("", "", False, Why.NUMBER),
    ],
)
def test_who_has_white(higher, lower, white, why):
    assert allot(Colours(higher), Colours(lower), starts_white=False) == (white, why)


def test_a_forfeited_pairing_may_be_repeated_and_a_played_one_may_not():
    assert games(swiss(2).played((1, 2, "--"))) == [(1, 2)]
    with pytest.raises(Unpairable, match="Nobody is left whom P01 and P02 may play"):
        swiss(2).played((1, 2)).draw()


def test_an_unplayed_win_bars_the_pairing_bye_and_a_half_point_does_not():
    def flags(code=None, share=None):
        event = swiss(5).played((1, 2), (3, 4)) if share else swiss(5).played((1, 2), (5, 4, code))
        if share:
            ask(event, 5, 1, share)
        return [flag.kind for flag in event.system.review(event.snapshot, 2).explain_bye(5).flags]

    assert flags(code="+-") == flags(share=FULL) == [Compromise.SECOND_BYE]
    assert flags(code="1-0") == flags(share=HALF) == []


def test_baku_pairs_each_half_among_itself_and_never_counts_in_the_standings():
    event = swiss(8, acceleration="baku", rounds=9)
    assert event.snapshot.settings.bonuses == (1, 1, 1, HALF, HALF)
    assert event.pairs() == [(1, 3), (2, 4), (5, 7), (6, 8)]
    assert "The acceleration adds 1 to the score of P01 and P03." in event.draw().pairings[0].reasons
    event.play(event.draw(), lambda _: "=")
    assert set(event.values("PTS").values()) == {HALF}


def test_the_accelerated_group_still_ends_at_the_same_player_after_a_late_entry():
    event = swiss(10, acceleration="baku").played((1, 4), (5, 2), (3, 6), (9, 7), (8, 10))
    event.join(player(11, rating=3100))
    event.settle()
    assert Field(event.snapshot, 2).accelerated == {11, 1, 2, 3, 4, 5, 6}


def test_another_scale_gives_other_points():
    event = swiss(6, win=3, draw=1, pairing_bye="draw").played((1, 2), (3, 4, "="), byes=[5])
    ask(event, 6, 1, FULL)
    assert event.values("PTS") == {1: 3, 2: 0, 3: 1, 4: 1, 5: 1, 6: 3}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"win": 3, "draw": 1, "acceleration": "baku"}, "Baku acceleration needs a win to be worth two draws"),
        ({"draw": 1}, "A win must earn more than a draw"),
        ({"acceleration": "custom"}, "needs virtual points"),
        ({"tie_breaks": "PTS,BH/C9"}, 'not "PTS,BH/C9"'),
        ({"ban_rounds": "first"}, "rounds such as 1-3"),
    ],
)
def test_settings_that_cannot_hold_are_refused(settings, message):
    with pytest.raises(Refusal, match=message):
        swiss(4, **settings)


def test_a_forbidden_pair_holds_only_in_its_rounds():
    def pairs(*rounds):
        return swiss(4, apart=[ApartGroup(1, "Twins", frozenset({1, 3}), True, frozenset(rounds))]).pairs()

    assert pairs() == pairs(1) == [(1, 4), (2, 3)]
    assert pairs(2, 3) == [(1, 3), (2, 4)]


def test_a_school_ban_holds_in_its_rounds_and_says_that_it_departs_from_fide():
    field = [player(n, school="Hill" if n % 2 else "Vale") for n in range(1, 5)]
    event = swiss(field, same_school="never", ban_rounds="1", rounds=2)
    assert event.pairs() == [(1, 4), (2, 3)]
    assert event.draw().notes == ("The ban on games within a school departs from FIDE's pairing.",)
    event.played((1, 4), (3, 2))
    assert (event.pairs(), event.draw().notes) == ([(1, 3), (2, 4)], ())


def test_a_ban_that_leaves_no_pairing_can_be_waived_for_as_few_games_as_possible():
    event = swiss([player(n, club="Rook" if n < 5 else "Pawn") for n in range(1, 7)], same_club="never")
    with pytest.raises(NoDraw, match="under the ban on games within a club") as blocked:
        event.draw()
    assert [way.waived for way in blocked.value.ways_out] == [{Ban.CLUB}]
    flags = [flag.kind for game in event.draw([Ban.CLUB]).pairings for flag in game.flags]
    assert flags == [Compromise.BAN]


def test_an_unpairable_round_suggests_the_oldest_games_again():
    event = swiss(4).played((1, 3), (4, 2)).played((2, 1), (3, 4)).played((1, 4), (2, 3))
    with pytest.raises(Unpairable, match="no pairing that keeps FIDE's absolute criteria") as blocked:
        event.draw()
    assert set(map(frozenset, blocked.value.suggestion)) == {frozenset({1, 3}), frozenset({2, 4})}


def test_a_standby_player_plays_only_to_spare_a_bye():
    assert swiss([*map(player, range(1, 4)), player(4, standby=True)]).pairs() == [(1, 3), (2, 4)]
    assert swiss([*map(player, range(1, 5)), player(5, standby=True)]).pairs() == [(1, 3), (2, 4)]


def test_the_reasons_give_score_group_float_and_colour():
    event = swiss(6).played((1, 4), (5, 2, "0-1"), (3, 6, "="))
    top, floating, _ = event.draw().pairings
    assert top.reasons == (
        "Both are in the score group on 1, which has 2 players. Its 1st (number 1) meets its 2nd (number 2).",
        "P02 strongly prefers White, after B.",
        "P01 strongly prefers Black, after W.",
    )
    assert floating.reasons[0].startswith("P03 floats down from ½ to the score group on 0, which has 2 players.")
    assert [flag.kind for flag in floating.flags] == [Compromise.FLOAT]


SETTINGS = ({}, {"acceleration": "baku"}, {"win": 3, "draw": 2, "loss": 1, "absence": 1}, {"pairing_bye": "0"})


@pytest.mark.parametrize("seed", range(40))
def test_every_draw_keeps_the_absolute_criteria_and_none_is_refused_that_could(seed):
    chance = random.Random(seed)
    event = swiss(chance.randrange(3, 11), rounds=chance.randrange(3, 9), **SETTINGS[seed % len(SETTINGS)])
    for number in range(1, event.snapshot.settings.rounds + 1):
        someone, incident = chance.choice(event.snapshot.entrants).id, chance.random()
        if incident < 0.3:
            ask(event, someone, number, chance.choice([HALF, FULL]))
        elif incident < 0.4:
            event.change(someone, attendance=Attendance.WITHDRAWN)
        elif incident < 0.5:
            event.join(player(20 + number, rating=chance.randrange(2985, 3005)))
        event.settle()
        field, due = Field(event.snapshot, number), [entrant.id for entrant in event.snapshot.free(number)]

        def is_legal(one, other, field=field):
            return not (
                field.free_points(one) if other == BYE else field.met(one, other) or field.colours_clash(one, other)
            )

        try:
            proposal = event.draw()
        except Unpairable as blocked:
            assert blocked.suggestion
            assert not any(all(is_legal(*game) for game in draw) for draw in every_draw(due + [BYE] * (len(due) % 2)))
            return
        drawn = [game.entrants for game in proposal.pairings]
        byes = [(proposal.bye.entrant, BYE)] if proposal.bye else []
        assert sorted(entrant for game in drawn + byes for entrant in game if entrant) == sorted(due)
        assert all(is_legal(*game) for game in drawn + byes)
        assert drawn == [field.seated(*game)[:2] for game in drawn]
        tops = [max(map(field.score, game)) for game in drawn]
        assert tops == sorted(tops, reverse=True)
        event.play(proposal, lambda _: chance.choice(RESULTS))
