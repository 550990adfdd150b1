"""Announcements, from the draft to the wall."""

import pytest

from tdapp.director.hall import announcements
from tdapp.director.hall.announcements import Audience, State
from tdapp.director.papers import printing
from tdapp.director.papers.documents import document
from tdapp.engine.errors import Refusal
from tests.events import pdf_pages, stored_rows
from tests.paper import collisions


def states(desk):
    return [(item.subject, item.state.value) for item in announcements.announcements(desk)]


def test_one_is_drafted_shown_archived_and_deleted_and_each_step_can_be_undone(new_event):
    desk = new_event().desk
    lunch = announcements.write(desk, " Lunch ", "At  noon\r\nin the foyer\n\n", show=False)
    announcements.write(desk, "Photo", show=True)
    assert states(desk) == [("Photo", "shown"), ("Lunch", "draft")]
    announcements.set_state(desk, lunch, State.SHOWN)
    announcements.change(desk, lunch, "Late lunch", None, None)
    assert {item.subject: item.text for item in announcements.on_show(desk)}["Late lunch"] == "At noon\nin the foyer"
    announcements.set_state(desk, lunch, State.ARCHIVED)
    announcements.remove(desk, lunch)
    assert states(desk) == [("Photo", "shown")]
    desk.undo()
    assert states(desk) == [("Photo", "shown"), ("Late lunch", "archived")]


def test_one_that_would_not_fit_the_screen_is_refused(new_event):
    desk = new_event().desk
    announcements.write(desk, "s" * 80, "t" * 600, show=True)
    announcements.write(desk, "s", "t\n" * 12, show=True)
    before = stored_rows(desk.path)
    for subject, text, cause in (
        (" ", "t", "needs a subject"),
        ("s" * 81, "", "subject has 81 characters"),
        ("s", "t" * 601, "text has 601 characters"),
        ("s", "t\n" * 13, "text has 13 lines"),
    ):
        with pytest.raises(Refusal, match=cause):
            announcements.write(desk, subject, text, show=True)
    assert stored_rows(desk.path) == before


def test_those_on_show_are_printed_one_to_a_page(new_event):
    running = new_event()
    announcements.write(running.desk, "Unfinished", show=False)
    announcements.write(running.desk, "Watch table 4", "", Audience.DIRECTORS, show=True)
    with pytest.raises(Refusal, match="No announcement is on show"):
        document(*running.at, "announcements")
    announcements.write(running.desk, "W" * 80, "\n".join(["W" * 49] * 12), show=True)
    announcements.write(running.desk, "<b>Tea & cake</b>", "午餐 at noon", Audience.HALL, show=True)
    content, _ = printing.render([document(*running.at, "announcements")], ".pdf", printing.Paper.A4)
    tea, longest = pdf_pages(content)
    assert "<b>Tea & cake</b> 午餐 at noon" in tea and longest.count("W") >= 80 + 49 * 12
    assert not collisions(content)
