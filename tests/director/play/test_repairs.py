"""Changes by hand, and corrections to players."""

import pytest

from tdapp.director.people import merging, registration
from tdapp.director.people.players import players
from tdapp.director.people.registration import RankEffect, RankQuestion
from tdapp.director.play import attendance, repairs, results
from tdapp.director.rounds import drawing, tables
from tdapp.director.setup import event
from tdapp.engine.errors import Objection, Refusal


def pairs(running, number=None):
    return {table: set(names) for table, names in running.tables(number).items()}


def test_a_swap_changes_two_tables_and_is_one_step(new_event):
    running = new_event(8)
    drawing.draw(*running.at)
    before = pairs(running)
    repairs.swap_players(*running.at, 1, *running.entries("P05", "P07"))
    assert pairs(running) == {**before, 1: {"P01", "P07"}, 3: {"P03", "P05"}}
    assert running.view().matches[0].reasons[0] == "The director made this game."
    running.desk.undo()
    assert pairs(running) == before


def test_a_swap_with_the_bye_holder_moves_the_bye(new_event):
    running = new_event(3)
    drawing.draw_and_publish(*running.at)
    repairs.swap_players(*running.at, 1, *running.entries("P03", "P01"))
    assert (pairs(running), running.view().byes[0].seat.name) == ({1: {"P02", "P03"}}, "P01, Pat")


def test_a_rematch_by_hand_is_asked_about_and_logged(new_event):
    running = new_event(4)
    running.play()
    with pytest.raises(Objection, match="met in round 1"):
        repairs.pair_by_hand(*running.at, 2, *running.entries("P01", "P03"))
    repairs.pair_by_hand(*running.at, 2, *running.entries("P01", "P03"), override=True)
    assert "met in round 1" in event.log(running.desk)[-1].text


def test_a_game_fixed_by_hand_stays_and_takes_its_place_among_the_tables(new_event):
    running = new_event(8)
    repairs.pair_by_hand(*running.at, 1, *running.entries("P07", "P08"))
    drawing.draw(*running.at)
    assert pairs(running) == {1: {"P01", "P04"}, 2: {"P02", "P05"}, 3: {"P03", "P06"}, 4: {"P07", "P08"}}


def test_a_chosen_bye_survives_the_draw(new_event):
    running = new_event(5)
    repairs.give_bye(*running.at, 1, running.entry("P02"))
    drawing.draw(*running.at)
    assert ([bye.seat.name for bye in running.view().byes], len(running.tables())) == (["P02, Pat"], 2)


def test_only_unpaired_games_are_drawn_again(new_event):
    running = new_event(9, first_seeding="adjacent")
    drawing.draw(*running.at)
    repairs.unpair(*running.at, 1, running.entries("P01", "P05"))
    event.change_settings(*running.at, {"first_seeding": "fold"})
    drawing.draw(*running.at)
    assert pairs(running) == {1: {"P01", "P06"}, 2: {"P03", "P04"}, 3: {"P02", "P05"}, 4: {"P07", "P08"}}


def test_a_game_with_a_result_is_not_taken_apart(new_event):
    running = new_event(4)
    running.play()
    for repair in (lambda: repairs.unpair(*running.at, 1, [1]), lambda: repairs.swap_players(*running.at, 1, 1, 2)):
        with pytest.raises(Refusal, match="Clear the result first"):
            repair()


def test_a_result_stays_with_the_winner_when_colours_are_exchanged(new_event):
    running = new_event(2)
    running.play()
    wins, (white, black) = running.values("NBW"), running.tables()[1]
    repairs.change_game(running.desk, 1, swap_colours=True, handicap=2)
    [match] = running.view().matches
    assert (running.tables()[1], match.game.handicap, match.komi, running.values("NBW")) == (
        (black, white),
        2,
        0.5,
        wins,
    )


def test_moving_onto_a_taken_table_exchanges_the_two(new_event):
    running = new_event(6)
    drawing.draw(*running.at)
    before = pairs(running)
    tables.move_game(running.desk, running.view().matches[2].id, 1)
    assert pairs(running) == {1: before[3], 2: before[2], 3: before[1]}
    tables.renumber(*running.at)
    assert pairs(running) == {1: before[3], 2: before[1], 3: before[2]}


def test_a_lone_no_show_loses_by_forfeit(new_event):
    running = new_event(4)
    drawing.draw_and_publish(*running.at)
    before = running.tables()
    repairs.no_shows(*running.at, [running.entry(before[2][0])], withdraw=False)
    assert (running.tables(), running.view().matches[1].game.result.code) == (before, "-+")


@pytest.mark.parametrize(
    ("effect", "start", "handicap"),
    [
        (RankEffect(True, True), 18, 9),
        (RankEffect(True, False), 18, 0),
        (RankEffect(False, True), 28, 9),
        (RankEffect(False, False), 28, 0),
    ],
)
def test_a_corrected_rank_changes_only_what_the_director_chooses(new_event, effect, start, handicap):
    running = new_event("Name,Rank\nAlder,2k\nBirch,2k", "go-mcmahon", bar="4d", handicap_basis="rank")
    running.play()
    with pytest.raises(RankQuestion, match="played as 2k, and is now 12k"):
        registration.edit_players(*running.at, [2], {"rank": "12k"})
    registration.edit_players(*running.at, [2], {"rank": "12k"}, rank_effect=effect)
    drawing.draw(*running.at)
    assert (players(*running.at)[1].fields["rank"], running.values("SMMS")["Birch"]) == ("12k", start)
    assert {(seat.rank, seat.score) for seat in running.view(1).matches[0].seats} == {("2k", 28)}
    assert [running.view(number).matches[0].game.handicap for number in (1, 2)] == [0, handicap]


def test_a_rank_is_simply_corrected_before_the_player_has_been_drawn(new_event):
    running = new_event(2, "go-mcmahon", bar="4d")
    running.play()
    late = registration.add_player(*running.at, {"family_name": "Late", "rank": "2k"})
    registration.edit_players(*running.at, [late], {"rank": "12k"})
    assert running.values("SMMS")["Late"] == 18


def test_a_merge_joins_the_games_of_both_entries(new_event):
    running = new_event("Name,Rank,Club\nAlder,1k,\nBirch,2k,\nCedar,3k,\nAlderr,,Oslo")
    attendance.set_skip(*running.at, [3, 4], 1, skip=True)
    attendance.set_skip(*running.at, [1, 2], 2, skip=True)
    running.play(2, "=")
    with pytest.raises(Refusal, match="Both entries have a game or a bye in round 1"):
        merging.merge_players(*running.at, keep=1, drop=2)
    merging.merge_players(*running.at, keep=1, drop=4)
    assert running.values("NBW") == {"Alder": 1, "Birch": 0.5, "Cedar": 0.5}
    assert (players(*running.at)[0].fields["club"], players(*running.at)[0].skips) == ("Oslo", ())


def test_two_who_met_in_an_earlier_stage_cannot_be_merged_in_a_later_one(new_event):
    running = new_event(4, "pools-knockout")
    running.play()
    keep, drop = running.snapshot.round(1).matches[0].entrants
    with pytest.raises(Refusal, match="Both entries have a game or a bye in round 1 of Pools"):
        merging.merge_players(running.desk, event.stages(running.desk)[-1].id, keep=keep, drop=drop)


def test_a_program_is_asked_for_a_name_and_not_a_family_name(new_event):
    with pytest.raises(Refusal, match="A program needs a name"):
        registration.add_player(*new_event(preset="programs-swiss").at, {"address": "random"})


def test_someone_who_has_played_is_withdrawn_and_not_removed(new_event):
    running = new_event(3)
    running.play()
    with pytest.raises(Refusal, match="Withdraw them instead"):
        registration.remove_players(*running.at, [3])


def test_every_bad_field_of_a_player_is_named(new_event):
    running = new_event()
    with pytest.raises(Refusal, match=r'(?s)needs a family name.*"5x" is not a rank.*"high" is not a rating'):
        registration.add_player(*running.at, {"family_name": " ", "rank": "5x", "rating": "high"})
    assert players(*running.at) == []


def test_why_not_tells_what_would_get_worse(new_event):
    running = new_event(8)
    running.play()
    drawing.draw(*running.at)
    winners = [name for name, wins in running.values("NBW").items() if wins]
    rival = next(black for white, black in running.tables(1).values() if white == winners[0])
    loser = next(name for name, wins in running.values("NBW").items() if not wins and name != rival)

    def ask(other):
        return drawing.plan_why_not(*running.at, 2, *running.entries(winners[0], other))()

    assert "met in round 1" in ask(rival).verdict[0]
    answer = ask(loser)
    assert answer.verdict[0].startswith("The best round with that game is worse for score gaps")
    assert sum("are 1 point apart" in text for text in answer.gained) == 2


def test_a_correction_leaves_the_published_reasons_as_they_were(new_event):
    running = new_event(8)
    running.play(2)
    before = running.view(2)
    results.enter_result(running.desk, 1, "0-1")
    assert [(m.id, m.reasons, m.flags) for m in running.view(2).matches] == [
        (m.id, m.reasons, m.flags) for m in before.matches
    ]
