"""The life of a round, and who is in it."""

import pytest

from tdapp.director.core.worker import Worker
from tdapp.director.people import registration
from tdapp.director.people.players import Presence, presence
from tdapp.director.play import attendance, results
from tdapp.director.rounds import drawing
from tdapp.director.rounds.progress import progress
from tdapp.director.setup import event
from tdapp.engine.errors import BadFile, Objection, Refusal
from tdapp.engine.stage.proposal import NoDraw
from tdapp.engine.stage.snapshot import Attendance
from tests.events import stored_rows


def test_the_next_step_leads_through_an_event(new_event):
    running = new_event(rounds=1)
    steps = []
    for act in (
        lambda: running.add("Name,Here\nAda Alder,no\nBen Birch,no"),
        lambda: attendance.set_attendance(*running.at, [1, 2], Attendance.HERE),
        lambda: drawing.draw(*running.at),
        lambda: drawing.publish(*running.at),
        lambda: results.enter_result(running.desk, 1, "1-0", provisional=True),
        lambda: results.enter_result(running.desk, 1, "1-0"),
        lambda: event.add_round(*running.at),
        lambda: None,
    ):
        steps.append(progress(*running.at).step_label)
        act()
    assert steps == [
        "Add players",
        "Check players in",
        "Draw round 1",
        "Publish and print round 1",
        "Enter 1 result",
        "Settle 1 provisional result",
        "Print the final standings",
        "Draw round 2",
    ]


def test_no_draw_while_a_result_is_missing_or_after_the_last_round(new_event):
    running = new_event(4, rounds=1)
    drawing.draw_and_publish(*running.at)
    with pytest.raises(Refusal, match=r"Round 1 is missing 2 results \(tables 1 and 2\)"):
        drawing.draw(*running.at)
    running.finish_round()
    with pytest.raises(Refusal, match="Add a round"):
        drawing.draw(*running.at)


@pytest.mark.parametrize("players", [0, 1])
def test_a_draw_needs_two_players(new_event, players):
    with pytest.raises(Refusal, match="at least two players"):
        drawing.draw_and_publish(*new_event(players).at)


def test_a_draft_takes_no_results(new_event):
    running = new_event(2)
    drawing.draw(*running.at)
    with pytest.raises(Refusal, match="still a draft"):
        results.enter_result(running.desk, 1, "1-0")


def test_only_a_round_without_results_can_be_withdrawn(new_event):
    running = new_event(5)
    drawing.draw_and_publish(*running.at)
    games = running.tables()
    results.enter_result(running.desk, 1, "=")
    with pytest.raises(Refusal, match="has 1 result"):
        drawing.withdraw_round(*running.at)
    results.enter_result(running.desk, 1, None)
    drawing.withdraw_round(*running.at)
    assert (running.snapshot.published, running.tables()) == (0, games)


def test_finishing_early_discards_the_draft(new_event):
    running = new_event(6)
    running.play(2)
    drawing.draw(*running.at)
    with pytest.raises(Refusal, match="shorter than the 3 rounds already drawn"):
        event.change_settings(*running.at, {"rounds": "2"})
    event.finish_early(*running.at)
    assert (len(running.snapshot.rounds), progress(*running.at).step_label) == (2, "Print the final standings")


def test_a_late_entrant_was_absent_and_a_withdrawn_player_keeps_their_results(new_event):
    running = new_event(8, "go-mcmahon", bar="1k", floor="1k")
    running.play(2)
    before = running.values("NBW")["P01"]
    registration.add_player(*running.at, {"family_name": "Late", "rank": "1k"})
    attendance.set_attendance(*running.at, [running.entry("P01")], Attendance.WITHDRAWN)
    assert running.values("MMS")["Late"] == 29 + 1
    running.play()
    rounds = {row.name: row.rounds for row in presence(*running.at)}
    assert rounds["Late"][:4] == (Presence.ABSENT, Presence.ABSENT, Presence.PLAYS, Presence.DUE)
    assert rounds["P01, Pat"][:4] == (Presence.PLAYS, Presence.PLAYS, Presence.ABSENT, Presence.AWAY)
    assert running.values("NBW")["P01"] == before


def test_leaving_a_draft_frees_the_opponent_who_then_meets_the_bye_holder(new_event):
    running = new_event(7)
    drawing.draw(*running.at)
    before = running.tables()
    attendance.set_skip(*running.at, [running.entry(before[2][0])], 1, skip=True)
    assert progress(*running.at).step_label == "Pair 1 waiting player"
    with pytest.raises(Objection, match=f"no points, for {before[2][1]}"):
        drawing.publish(*running.at)
    drawing.draw(*running.at)
    assert {**running.tables(), 2: set(running.tables()[2])} == {**before, 2: {before[2][1], "P07"}}
    assert running.view().byes == ()


def test_being_left_out_earns_nothing_and_the_override_is_logged(new_event):
    running = new_event(2, "go-mcmahon", bar="1k", floor="1k", round_down="no")
    drawing.draw(*running.at)
    late = registration.add_player(*running.at, {"family_name": "Late", "rank": "1k"})
    drawing.publish(*running.at, override=True)
    running.finish_round()
    assert "Overridden: No game or bye" in event.log(running.desk)[-2].text
    assert running.values("MMS")["Late"] == 29
    attendance.set_skip(*running.at, [late], 1, skip=True)
    assert running.values("MMS")["Late"] == 29.5


def test_the_suggested_bar_follows_the_field_until_round_one_is_published(new_event):
    running = new_event(12, "go-mcmahon")
    assert event.advice(*running.at).text.startswith("The bar is 3d, with 8 players on it")
    running.play()
    running.add("Name,Rank\n" + "\n".join(f"Strong {n},9d" for n in range(8)))
    assert running.snapshot.settings.bar == 2


def test_a_results_file_is_all_or_nothing_and_lists_every_bad_line(new_event):
    running = new_event(6)
    drawing.draw_and_publish(*running.at)
    before = stored_rows(running.desk.path)
    with pytest.raises(BadFile) as caught:
        results.enter_result_list(running.desk, b"1,1-0\n99,1-0\n\n2,7-5\nnonsense\n1,0-1\n", "r.csv")
    assert [problem.split(":")[0] for problem in caught.value.problems] == ["Line 2", "Line 4", "Line 5", "Line 6"]
    assert stored_rows(running.desk.path) == before


def test_a_draw_in_another_process_is_the_same_draw_and_is_refused_once_out_of_date(new_event):
    running = new_event(9)
    job = drawing.plan_draw(*running.at)
    proposal = Worker(job)()
    assert proposal == job()
    attendance.set_skip(*running.at, [1], 1, skip=True)
    with pytest.raises(drawing.OutOfDate):
        drawing.save_draw(running.desk, job, proposal)


def test_a_blocked_draw_comes_back_from_another_process_with_its_ways_out(new_event):
    running = new_event("Name,Team\nAda Alder,X\nBen Birch,X", "strict-swiss")
    with pytest.raises(NoDraw) as caught:
        Worker(drawing.plan_draw(*running.at))()
    drawing.draw(*running.at, waived=caught.value.ways_out[0].waived)
    assert "Waived for this round: the ban on games within a team." in event.log(running.desk)[-1].text


def test_someone_who_arrives_after_the_last_result_waits_for_the_next_round(new_event):
    running = new_event(3)
    running.play()
    registration.add_player(*running.at, {"family_name": "Late"})
    assert ([len(running.view(number).waiting) for number in (1, 2)], running.view(1).is_open) == ([0, 4], False)
