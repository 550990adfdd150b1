"""The round clock, with the time of day in the test's hands."""

import datetime
from types import SimpleNamespace

import pytest

from tdapp.director.core.presets import preset_named
from tdapp.director.hall import clock
from tdapp.director.hall.content import hall
from tdapp.director.opening.desks import open_desk
from tdapp.director.rounds import drawing
from tdapp.director.sections import sections
from tdapp.engine.errors import Refusal


@pytest.fixture
def now(monkeypatch):
    moment = SimpleNamespace(at=datetime.datetime(2026, 3, 7, 10, 0).timestamp())
    monkeypatch.setattr(clock, "time", SimpleNamespace(time=lambda: moment.at))
    return moment


@pytest.fixture
def running(new_event):
    running = new_event(4)
    drawing.draw_and_publish(*running.at)
    return running


def reads(running, now):
    own = clock.clock(*running.at)
    return own and (own.label, own.face(now.at), own.remark(now.at))


def test_a_rounds_clock_pauses_runs_over_and_ends_with_the_last_result(running, now):
    desk, own = running.desk, [running.stage]
    clock.start(desk, own, 75)
    assert reads(running, now) == ("Round 1", "1:15:00", "ends at 11:15")
    now.at += 15 * 60 + 1
    clock.pause(desk, own)
    now.at += 9 * 60 + 59
    clock.add_minutes(desk, own, -5)
    assert reads(running, now) == ("Round 1", "54:59", "paused")
    clock.resume(desk, own)
    assert reads(running, now) == ("Round 1", "54:59", "ends at 11:19")
    now.at += 56 * 60
    assert reads(running, now) == ("Round 1", "+1:01", "time is up")
    clock.add_minutes(desk, own, 5)
    assert reads(running, now)[1] == "5:00"
    running.finish_round()
    assert reads(running, now) is None and clock.usual_minutes(*running.at) == 75
    desk.undo()
    desk.close()
    with open_desk(desk.path) as running.desk:
        assert reads(running, now)[1] == "5:00"


def test_a_countdown_ends_at_zero_and_outlasts_the_round(running, now):
    clock.start(running.desk, [running.stage], datetime.time(10, 30), "Lunch")
    running.finish_round()
    now.at += 30 * 60 - 1
    assert reads(running, now) == ("Lunch", "0:01", "ends at 10:30")
    now.at += 1
    assert reads(running, now) is None


def test_a_time_just_after_midnight_is_tomorrows(running, now):
    now.at += 13 * 3600
    clock.start(running.desk, [running.stage], datetime.time(0, 15))
    assert reads(running, now)[1] == "1:15:00"


def test_what_cannot_be_meant_is_refused(running, now):
    for length, label, cause in (
        (0, "", "1 to 1440 minutes"),
        (1441, "", "1 to 1440 minutes"),
        (datetime.time(2, 30), "", "02:30 has passed"),
        (5, "x" * 31, "31 characters"),
    ):
        with pytest.raises(Refusal, match=cause):
            clock.start(running.desk, [running.stage], length, label)
    for command in (clock.pause, clock.resume, clock.stop):
        with pytest.raises(Refusal, match="The clock is off"):
            command(running.desk, [running.stage])


def test_clocks_that_were_started_together_are_shown_as_one(running, now):
    desk = running.desk
    blitz = sections.add_section(desk, preset_named("go-swiss"), "Blitz")
    clock.start(desk, clock.all_sections(desk), 30, "Lunch")
    assert [each.name for each in hall(desk.path).clocks] == ["Lunch"]
    clock.add_minutes(desk, [blitz], 5)
    assert [each.name for each in hall(desk.path).clocks] == ["Main: Lunch", "Blitz: Lunch"]
    clock.stop(desk, [running.stage])
    assert [(each.name, each.face(now.at)) for each in hall(desk.path).clocks] == [("Blitz: Lunch", "35:00")]
