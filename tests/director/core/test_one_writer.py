"""Work from several threads and several people reaches one file, and nothing that was acknowledged is lost."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

import tdapp
from tdapp.director.core.actors import Actor
from tdapp.director.opening.desks import open_desk
from tdapp.director.oversight.check import check
from tdapp.director.play import results
from tdapp.director.rounds import drawing
from tdapp.director.rounds.pairings import round_view
from tdapp.director.setup import directors, event
from tdapp.engine.errors import Objection, Refusal, Stale

PHONE = Actor("Table 1", "player")


@pytest.fixture
def drawn(new_event):
    running = new_event(8)
    drawing.draw_and_publish(*running.at)
    return running


def codes(desk, stage):
    return {m.id: m.results[0].code for m in round_view(desk, stage, 1).matches if m.is_over}


def test_eight_threads_submit_200_results_and_every_acknowledged_one_is_stored(new_event):
    running = new_event(160)
    drawing.draw_and_publish(*running.at)
    desk, matches = running.desk, running.view(1).matches
    # Two phones race for each of 80 matches, and 40 more send what is no result.
    sent = [(match, code) for match in matches for code in ("1-0", "0-1")] + [(m, "7 up") for m in matches[:40]]
    random.Random(17).shuffle(sent)

    def send(number):
        match, code = sent[number]
        enter = partial(results.enter_result, desk, match.id, code, expected=match.seen)
        try:
            return desk.submit(enter, Actor(f"Phone {number}", "player"))
        except Refusal as refusal:
            return refusal

    with ThreadPoolExecutor(8) as threads:
        answers = list(threads.map(send, range(len(sent))))
    acknowledged = [number for number, answer in enumerate(answers) if not isinstance(answer, Refusal)]
    assert (len(sent), len(acknowledged)) == (200, 80)
    assert all(answers[n].only_results_of == (sent[n][0].id,) for n in acknowledged)
    with open_desk(desk.path, write=False) as stored:
        assert codes(stored, running.stage) == {sent[n][0].id: sent[n][1] for n in acknowledged}
        assert {line.who for line in event.log(stored) if line.role == "player"} == {f"Phone {n}" for n in acknowledged}
        assert check(stored) == []


def test_a_result_from_another_thread_outlives_a_command_that_is_refused_meanwhile(drawn):
    first, second = drawn.view(1).matches[:2]
    other = threading.Thread(target=results.enter_result, args=(drawn.desk, second.id, "0-1"))
    with pytest.raises(Refusal), drawn.desk.command():
        results.enter_result(drawn.desk, first.id, "1-0")
        other.start()
        other.join(0.2)
        raise Refusal("No.")
    other.join()
    assert codes(*drawn.at) == {second.id: "0-1"}


def test_work_cannot_be_submitted_inside_a_command(drawn):
    with drawn.desk.command(), pytest.raises(RuntimeError):
        drawn.desk.submit(lambda: None, PHONE)


def test_submitted_work_leaves_the_desk_its_own_last_change(drawn):
    before, heard = drawn.desk.last_change, []
    drawn.desk.listeners.append(heard.append)
    change = drawn.desk.submit(partial(results.enter_result, drawn.desk, drawn.view(1).matches[0].id, "1-0"), PHONE)
    assert (heard, drawn.desk.last_change) == ([change], before)
    assert change.label.startswith("Round 1, table 1")


def test_a_result_for_a_match_that_has_changed_is_refused(drawn):
    match = drawn.view(1).matches[0]
    results.enter_result(drawn.desk, match.id, "1-0")
    with pytest.raises(Stale, match="Someone has just entered 1"):
        results.enter_result(drawn.desk, match.id, "0-1", expected=match.seen)
    scored = drawn.view(1).matches[0]
    results.enter_result(drawn.desk, match.id, None, expected=scored.seen)
    with pytest.raises(Stale, match="just cleared"):
        results.enter_result(drawn.desk, match.id, "0-1", expected=scored.seen)
    assert codes(*drawn.at) == {}


def test_a_result_for_a_final_whose_players_have_changed_is_refused(new_event):
    running = new_event(4, "knockout")
    running.play()
    drawing.draw_and_publish(*running.at)
    semi, final = running.view(1).matches[0], running.view(2).matches[0]
    results.enter_result(running.desk, semi.id, "0-1", override=True)
    with pytest.raises(Stale, match="players of this match"):
        results.enter_result(running.desk, final.id, "1-0", expected=final.seen)


def test_undoing_the_step_of_another_asks_first(drawn):
    desk, (first, second, *_) = drawn.desk, drawn.view(1).matches
    directors.add_director(desk, "Dee Rector")
    desk.submit(partial(results.enter_result, desk, first.id, "1-0"), PHONE)
    results.enter_result(desk, second.id, "1-0")
    desk.undo()
    with pytest.raises(Objection, match="made by Table 1: Round 1, table 1"):
        desk.undo()
    assert codes(*drawn.at) == {first.id: "1-0"}
    desk.undo(override=True)
    assert (codes(*drawn.at), event.log(desk)[-1].who) == ({}, "Dee Rector")
    assert event.log(desk)[-1].text.endswith("(Overridden: it was made by Table 1.)")


def test_threads_that_share_an_offered_event_each_see_it_whole(tmp_path):
    def register(number):
        return offered.add_player(f"Player {number}") in [player.id for player in offered.players()]

    with tdapp.create_event(tmp_path / "shared.tdapp", "manual") as offered, ThreadPoolExecutor(6) as threads:
        assert list(threads.map(register, range(24))) == [True] * 24
