"""Evenings with fewer tables than matches, in a real file."""

import random

import pytest

from tdapp.director.oversight.check import check
from tdapp.director.papers.documents import DOCUMENTS, document
from tdapp.director.places.final_ranking import final_ranking
from tdapp.director.places.standings import standings
from tdapp.director.play import attendance, repairs, results, substitutes
from tdapp.director.reading.next_step import Step
from tdapp.director.reading.stage import read_stage
from tdapp.director.rounds import drawing, tables
from tdapp.director.rounds.next_round import pair_next
from tdapp.director.rounds.progress import progress
from tdapp.director.rounds.queue import queue_view
from tdapp.director.setup import event, teams_knock_out
from tdapp.engine.errors import Objection, Refusal
from tdapp.engine.stage.qualifying import Qualifying
from tdapp.engine.stage.snapshot import Attendance
from tests.events import Running, stored_rows


def started(new_event, players, preset="monster-dyp", **settings):
    evening = new_event(players, preset, **settings)
    drawing.draw_and_publish(*evening.at)
    return evening


def on(evening):
    return {match.table: match.id for match in queue_view(*evening.at).playing}


def match_of(evening, match_id):
    return next(match for round_ in evening.snapshot.rounds for match in round_.matches if match.id == match_id)


def score(evening, table, text="7-3"):
    results.enter_result(evening.desk, on(evening)[table], text)


@pytest.mark.parametrize("preset", ["monster-dyp", "go-swiss", "round-robin", "knockout"])
def test_a_result_frees_the_table_and_calls_the_next_match_in_one_step(new_event, preset):
    evening = started(new_event, 16, preset, tables=2)
    before, first = stored_rows(evening.desk.path), queue_view(*evening.at).waiting[0]
    assert list(on(evening)) == [1, 2]
    score(evening, 2, "1-0")
    assert on(evening)[2] == first.id and "Now at table 2" in evening.desk.last_change.label
    assert check(evening.desk) == []
    evening.desk.undo()
    assert stored_rows(evening.desk.path) == before


def test_the_queue_follows_the_number_of_tables_and_those_out_of_use(new_event):
    evening = started(new_event, 12, "go-swiss")
    event.change_settings(*evening.at, {"tables": "3"})
    assert list(on(evening)) == [1, 2, 3] and len(queue_view(*evening.at).waiting) == 3
    tables.set_out_of_use(evening.desk, "2")
    assert list(on(evening)) == [1, 3]
    event.change_settings(*evening.at, {"tables": "0"})
    assert sorted(evening.tables()) == [1, 3, 4, 5, 6, 7]


def test_latecomers_join_the_running_round_once_they_make_up_a_match_with_the_byes(new_event):
    evening = started(new_event, 10, tables=3)
    byes = evening.snapshot.round(1).byes
    evening.add("Name\nLate")
    assert len(evening.snapshot.round(1).matches) == 2
    evening.add("Name\nLater")
    assert set(match_of(evening, on(evening)[3]).entrants) == {*byes, *evening.entries("Late", "Later")}
    assert not evening.snapshot.round(1).byes


def test_pause_leaves_the_match_in_the_queue_and_sending_back_takes_it_out(new_event):
    evening = started(new_event, 16, tables=1)
    first, second, third = (match_of(evening, match.id) for match in queue_view(*evening.at).waiting)
    attendance.send_back(*evening.at, first.entrants[:1])
    attendance.set_attendance(*evening.at, second.entrants[:1], Attendance.PAUSED)
    score(evening, 1)
    assert on(evening) == {1: second.id}
    assert [(match.id, match.is_held) for match in queue_view(*evening.at).waiting] == [
        (third.id, False),
        (first.id, True),
    ]
    attendance.set_attendance(*evening.at, first.entrants[:1], Attendance.HERE)
    score(evening, 1)
    assert on(evening) == {1: first.id}


def test_a_substitute_who_has_played_gets_a_second_match_and_the_held_one_is_called(new_event):
    evening = started(new_event, 8, tables=1)
    done, held = evening.snapshot.round(1).matches
    attendance.send_back(*evening.at, held.entrants[:1])
    score(evening, 1)
    assert on(evening) == {}
    substitutes.substitute(evening.desk, held.id, held.entrants[0], done.entrants[0])
    score(evening, 1)
    assert sorted(evening.values("matches").values()) == [0, 1, 1, 1, 1, 1, 1, 2]
    assert check(evening.desk) == []


def test_a_swap_with_a_bye_holder_passes_the_bye_on(new_event):
    evening = started(new_event, 9)
    [rests], player = evening.snapshot.round(1).byes, evening.snapshot.round(1).matches[0].entrants[1]
    repairs.swap_players(*evening.at, 1, player, rests)
    assert evening.snapshot.round(1).byes == (player,) and evening.snapshot.round(1).matches[0].entrants[1] == rests


def test_the_latest_round_can_be_removed_only_without_results(new_event):
    evening = new_event(8, "monster-dyp")
    evening.play(result="7-5")
    drawing.draw_and_publish(*evening.at)
    drawing.remove_round(*evening.at)
    assert len(evening.snapshot.rounds) == 1
    with pytest.raises(Refusal, match="result"):
        drawing.remove_round(*evening.at)


def test_pre_draw_fills_idle_tables_and_stops_at_the_planned_round(new_event):
    evening = started(new_event, 12, tables=3, pre_draw="yes", rounds=3)
    slow = on(evening)[1]
    score(evening, 2)
    assert len(evening.snapshot.rounds) == 1
    score(evening, 3)
    assert len(evening.snapshot.rounds) == 2 and len(on(evening)) > 1 and on(evening)[1] == slow
    while on(evening):
        score(evening, max(on(evening)))
    assert set(evening.values("matches").values()) == {3}
    assert progress(*evening.at).step is Step.PRINT_STANDINGS


@pytest.mark.parametrize("seed", range(3))
def test_nobody_is_at_two_tables_and_no_table_idles_while_a_match_could_start(new_event, seed):
    lots = random.Random(seed)
    evening = started(new_event, 11 + seed, tables=3, pre_draw="yes", prevent_byes=("yes", "no")[seed % 2], seed=seed)
    for step in range(20):
        player, choice = lots.choice(evening.snapshot.entrants), lots.random()
        if choice < 0.1:
            evening.add(f"Name\nLate{step}")
        elif player.attendance is Attendance.PAUSED:
            attendance.set_attendance(*evening.at, [player.id], Attendance.HERE)
        elif choice < 0.25:
            attendance.send_back(*evening.at, [player.id])
        elif on(evening):
            score(evening, lots.choice(list(on(evening))))
        view = queue_view(*evening.at)
        busy = [entry for match in view.playing for entry in match_of(evening, match.id).entrants]
        assert len(busy) == len(set(busy)) and len(on(evening)) == len(view.playing) <= 3
        assert not view.free or all(match.waits_for for match in view.waiting)
    assert len(evening.snapshot.rounds) > 2 and check(evening.desk) == []


def test_the_knock_out_closes_the_gaps_and_gives_the_top_team_a_bye(new_event):
    evening = new_event(16, "monster-dyp", tables=3)
    evening.play(2, "7-4")
    order = [row.entry for row in standings(*evening.at).rows]
    rule, staying = Qualifying(16, dropped=(order[3], order[8])), order[:3] + order[4:8] + order[9:]
    drawing.draw_and_publish(*evening.at)
    with pytest.raises(Objection, match="without 4 matches still to be played"):
        teams_knock_out.start_knock_out(*evening.at, "knockout", rule, {})
    stage = teams_knock_out.start_knock_out(*evening.at, "knockout", rule, {"third_place": "yes"}, override=True)
    bracket = Running(evening.desk, stage)
    assert read_stage(*bracket.at).partners == dict(zip(staying[:7], staying[7:], strict=True))
    seeds = {frozenset(staying.index(e) + 1 for e in match.entrants) for match in bracket.snapshot.round(1).matches}
    assert seeds == {frozenset(pair) for pair in ((4, 5), (3, 6), (2, 7))} and len(on(bracket)) == 3
    bracket.play_out(lambda match: "7-1")
    rows = final_ranking(*bracket.at).rows
    assert [len(row.players) for row in rows] == [2] * 7 + [1] * 2 and [row.entry for row in rows[7:]] == [
        *rule.dropped
    ]
    assert check(evening.desk) == []


@pytest.mark.parametrize("preset", ["monster-dyp", "whist", "last-one-standing"])
def test_every_document_names_all_the_players_or_says_why_it_cannot(new_event, preset):
    evening = new_event(9, preset, tables=1)
    evening.play(result="7-4")
    drawing.draw_and_publish(*evening.at)
    for name in ("pairings", "pairings-by-name", "standings", "crosstable"):
        text = repr(document(*evening.at, name))
        assert all(f"P{number:02}" in text for number in range(1, 10)) and "table None" not in text
    for name in DOCUMENTS:
        try:
            assert document(*evening.at, name).title
        except Refusal as refusal:
            assert str(refusal).endswith(".")


def test_partners_are_drawn_once_before_round_1_and_the_odd_one_out_waits(new_event):
    evening = new_event(9, "draw-your-partner", partners="strong-with-weak")
    assert progress(*evening.at).step is Step.DRAW_PARTNERS
    pair_next(*evening.at)
    assert "is left over, and is paused" in evening.desk.last_change.warnings[0]
    pairs = [seat.players for match in evening.view().matches for seat in match.seats]
    assert len(pairs) == 4 and max(strong for strong, _ in pairs) < min(weak for _, weak in pairs)


@pytest.mark.parametrize("before", [0, 4])
def test_a_match_at_a_table_that_is_taken_away_goes_back_to_the_queue(new_event, before):
    evening = started(new_event, 16, tables=before)
    *staying, fourth = on(evening).values()
    event.change_settings(*evening.at, {"tables": "3"})
    assert list(on(evening).values()) == staying
    assert [match.id for match in queue_view(*evening.at).waiting] == [fourth]
    event.change_settings(*evening.at, {"tables": "0"})
    assert list(on(evening).values()) == [*staying, fourth]
