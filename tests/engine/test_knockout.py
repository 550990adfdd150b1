"""Brackets: seeding, byes, drops and places."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from tdapp.engine.errors import Refusal
from tdapp.engine.game.profiles import GENERAL, GO
from tdapp.engine.stage.charts import Part
from tdapp.engine.stage.matchplay import Format, games_of, verdict
from tdapp.engine.stage.snapshot import Attendance, Origin
from tdapp.engine.systems.scheduled.bracket import rounds_until_they_meet, seed_order
from tests.engine.fields import Tournament, player
from tests.sweeps import sweep


def favourite(game):
    return "1-0" if game.first < game.second else "0-1"


def games(rounds, part=""):
    return [[f"{g.first}-{g.second}" for g in round_ if g.slot.startswith(part)] for round_ in rounds]


def test_standard_seeding():
    assert games(Tournament(16, "knockout").play_out(favourite)) == [
        ["1-16", "8-9", "4-13", "5-12", "2-15", "7-10", "3-14", "6-11"],
        ["1-8", "4-5", "2-7", "3-6"],
        ["1-4", "2-3"],
        ["1-2"],
    ]


def test_the_best_seeds_have_the_byes_and_wait_for_round_two():
    event = Tournament(11, "knockout")
    proposal = event.draw()
    assert (games([proposal.pairings]), sorted(bye.entrant for bye in proposal.resting)) == (
        [["8-9", "7-10", "6-11"]],
        [1, 2, 3, 4, 5],
    )


@pytest.mark.parametrize(
    ("third_place", "places"), [("no", [1, 2, 3, 3, 5, 5, 5, 5]), ("yes", [1, 2, 3, 4, 5, 5, 5, 5])]
)
def test_places(third_place, places):
    event = Tournament(8, "knockout", third_place=third_place)
    event.play_out(favourite)
    assert event.places() == list(zip(places, range(1, 9), strict=True))


@pytest.mark.parametrize(
    ("size", "losers"),
    [
        (8, [{"8-5", "7-6"}, {"5-3", "6-4"}, {"3-4"}, {"3-2"}]),
        (
            16,
            [
                {"16-9", "13-12", "15-10", "14-11"},
                {"9-6", "12-7", "10-5", "11-8"},
                {"6-7", "5-8"},
                {"6-4", "5-3"},
                {"4-3"},
                {"3-2"},
            ],
        ),
    ],
)
def test_losers_drop_crosswise(size, losers):
    event = Tournament(size, "double-knockout")
    assert [set(round_) for round_ in games(event.play_out(favourite), "L") if round_] == losers
    assert event.places()[:8] == list(zip([1, 2, 3, 4, 5, 5, 7, 7], range(1, 9), strict=True))


@pytest.mark.parametrize(("reset", "finals"), [("yes", 2), ("no", 1)])
def test_a_second_grand_final_only_if_the_unbeaten_finalist_loses(reset, finals):
    event = Tournament(4, "double-knockout", reset=reset)
    rounds = event.play_out(lambda game: favourite(game)[::-1] if game.slot[0] == Part.FINAL.value else favourite(game))
    assert sum(map(len, games(rounds, "F"))) == finals
    assert event.places()[:2] == [(1, 2), (2, 1)]


@pytest.mark.parametrize("size", sweep(range(2, 65), sample=[*range(2, 19), 32, 33]))
@pytest.mark.parametrize("preset", ["knockout", "double-knockout"])
def test_every_bracket_ends_with_one_winner_after_the_right_number_of_matches(size, preset):
    lots, lives = random.Random(size), 1 + (preset != "knockout")
    for withdrawals in (0, min(3, size - 1)):
        event = Tournament(size, preset)
        gone, losses, planned = set(), Counter(), event.snapshot.settings.rounds

        def result(game, losses=losses, gone=gone):
            assert max(losses[game.first], losses[game.second]) < lives and not gone & {game.first, game.second}
            first_wins = lots.random() < 0.5
            losses[game.second if first_wins else game.first] += 1
            return "1-0" if first_wins else "0-1"

        def leave(event=event, gone=gone, withdrawals=withdrawals):
            if len(gone) < withdrawals and any(tie.winner is None for tie in event.system.chart(event.snapshot)):
                gone.add(leaver := lots.randint(1, size))
                event.change(leaver, attendance=Attendance.WITHDRAWN)

        rounds = event.play_out(result, leave)
        ties, places = event.system.chart(event.snapshot), event.places()
        [winner] = [entrant for place, entrant in places if place == 1]
        assert len(places) == size and all(tie.winner is not None for tie in ties) and losses[winner] < lives
        assert event.system.outdated(event.snapshot) == []
        if not gone:
            assert sum(map(len, rounds)) == lives * (size - 1) + losses[winner]
            assert len(rounds) == planned + losses[winner] or lives == 2


@pytest.mark.parametrize(("pools", "places"), [(2, 2), (2, 4), (4, 2), (4, 4), (8, 2), (8, 4), (3, 2), (6, 2)])
def test_pool_mates_meet_as_late_as_possible(pools, places):
    lots = random.Random(pools * places)
    for _ in range(10):
        origins = [(pool, place) for place in range(1, places + 1) for pool in lots.sample(range(pools), pools)]
        event = Tournament([player(n, origin=Origin(n, *origin)) for n, origin in enumerate(origins, 1)], "knockout")
        depth = (len(origins) - 1).bit_length()
        line = {seed: position for position, seed in enumerate(seed_order(2**depth))}
        for one in event.snapshot.entrants:
            assert (one.spot.number - 1) // pools + 1 == one.origin.place
            for other in event.snapshot.entrants:
                if one.origin.pool == other.origin.pool and one.origin.place < other.origin.place:
                    meeting = rounds_until_they_meet(line[one.spot.number], line[other.spot.number])
                    assert meeting >= depth - (other.origin.place > 2)


def test_a_latecomer_takes_a_byes_slot_while_it_is_still_open():
    event = Tournament(7, "knockout")
    rounds = event.play_out(favourite, lambda: event.next_round == 2 and event.join(player(8)))
    assert "1-8" in games(rounds)[1] and sum(map(len, rounds)) == 7
    too_late = Tournament(7, "knockout")
    too_late.play_out(favourite, lambda: too_late.next_round == 3 and too_late.join(player(8)))
    assert too_late.snapshot.by_id[8].spot is None


def test_match_lengths_go_by_round():
    event = Tournament(8, "double-knockout", match="best-of-3", losers_match="1", final_match="3-of-5")
    forms = {slot: event.system.match_format(event.snapshot, slot) for slot in ("W1.1", "W3.1", "L2.1", "F1.1")}
    assert [(form.most, form.wins) for form in forms.values()] == [(3, 0), (5, 3), (1, 0), (5, 3)]


@pytest.mark.parametrize(
    ("form", "text", "stored", "winner"),
    [
        (Format(), "11-9 8-11 4-11", 3, 1),
        (Format(3), "1-0", 2, None),
        (Format(3), "1-0 1-0", 2, 0),
        (Format(3), "1-0 =", 3, None),
        (Format(3), "1-0 -+", 2, 1),
        (Format(2), "1-0 0-1", 3, None),
        (Format(2), "1-0 0-1 0-1", 3, 1),
        (Format(2), "1-0 =", 2, 0),
        (Format(4, wins=2), "= 1-0 =", 4, None),
        (Format(4, wins=2), "= 1-0 = =", 4, 0),
        (Format(4, wins=2), "0-1 0-1", 2, 1),
    ],
)
def test_when_a_match_is_over(form, text, stored, winner):
    results = games_of(GENERAL.read_results(text), replace(form, needs_winner=True), GENERAL, 1)
    decided = verdict(results, GENERAL, 1, knock_out=True)
    assert (len(results), decided and decided.winner) == (stored, winner)


@pytest.mark.parametrize(
    ("form", "profile", "boards", "text", "cause"),
    [
        *((Format(), GENERAL, 1, text, "cannot decide") for text in ("=", "5-5", "--", "nr", "11-9 9-11")),
        (Format(), GO, 1, "1-1", "cannot decide"),
        (Format(3), GENERAL, 1, "1-0 0-1 =", "cannot decide"),
        (Format(3), GENERAL, 1, "1-0 1-0 0-1", "no game 3"),
        (Format(), GO, 1, "1-0 1-0", "no game 2"),
        (Format(3), GENERAL, 1, "? 1-0", "before the one before"),
        (Format(), GO, 3, "1-0 0-1", "has 3 boards"),
    ],
)
def test_results_that_a_knock_out_refuses(form, profile, boards, text, cause):
    with pytest.raises(Refusal, match=cause):
        games_of(profile.read_results(text), replace(form, needs_winner=True), profile, boards)


def test_level_teams_are_parted_by_the_top_board():
    assert verdict(GO.read_results("= 0-1 1-0"), GO, 3, knock_out=True).winner == 1
