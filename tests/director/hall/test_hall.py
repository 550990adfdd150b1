"""What the hall is shown of an event, and what it never is."""

import pytest

from tdapp.director.core.presets import preset_named
from tdapp.director.hall import announcements
from tdapp.director.hall.announcements import Audience, State
from tdapp.director.hall.content import Onlooker, Publishing, hall
from tdapp.director.oversight import incidents, rulings, statuses
from tdapp.director.people import entries, registration, teams
from tdapp.director.places.standings import standings
from tdapp.director.play import attendance, results
from tdapp.director.rounds import drawing
from tdapp.director.rounds.queue import queue_view
from tdapp.director.sections import sections
from tdapp.director.setup import stages
from tdapp.engine.entries.lifecycle import EntryState, Status
from tdapp.engine.errors import Objection, Refusal
from tdapp.engine.stage.snapshot import Attendance
from tests.events import Running, stored_rows
from tests.halls import NAMES, lines, panels


def test_before_round_1_it_lists_who_has_come(new_event):
    running = new_event(NAMES)
    attendance.set_attendance(*running.at, running.entries("Berg"), Attendance.EXPECTED)
    attendance.set_attendance(*running.at, running.entries("Bakke"), Attendance.WITHDRAWN)
    [panel] = panels(running).values()
    assert lines(panel, "Name", "Checked in") == [
        ("Ålund, Bo", "✓"),
        ("Berg, Ola", "not yet"),
        ("Moreau, Inès", "✓"),
        ("Zeller, Anna", "✓"),
    ]
    assert panel.notes == ("3 of 4 checked in.",)
    entries.set_state(*running.at, running.entries("Berg"), EntryState.INVITED)
    assert "Berg" not in repr(panels(running))


def test_everyone_finds_their_game_by_name_and_then_their_own_result(new_event):
    running = new_event(NAMES)
    drawing.draw_and_publish(*running.at)
    view = running.view()
    first, second = view.matches
    results.enter_result(running.desk, first.id, "0-1")
    shown = panels(running)
    assert list(shown) == ["Round 1 pairings", "Standings after round 1"]
    rows = lines(shown["Round 1 pairings"], "Name", "Table", "Colour", "Opponent", "Result")
    assert [row[0][:2] for row in rows] == ["Ål", "Ba", "Be", "Mo", "Ze"]
    (white, black), (other_white, other_black) = ([seat.name for seat in match.seats] for match in view.matches)
    assert set(rows) == {
        (white, "1", "White", black, "lost"),
        (black, "1", "Black", white, "won"),
        (other_white, "2", "White", other_black, ""),
        (other_black, "2", "Black", other_white, ""),
        (view.byes[0].seat.name, "", "", "Bye", ""),
    }
    assert shown["Round 1 pairings"].notes == ("1 of 2 results in.",)

    results.enter_result(running.desk, second.id, "=", provisional=True)
    shown = panels(running)
    assert (other_black, "drew?") in lines(shown["Round 1 results"], "Name", "Result")
    places = [(str(row.place), row.name) for row in standings(*running.at).rows]
    assert lines(shown["Standings after round 1"], "Place", "Name") == places


@pytest.mark.parametrize("preset", ["go-mcmahon", "pools-knockout", "double-knockout", "monster-dyp"])
def test_a_draft_changes_nothing_until_it_is_published(new_event, preset):
    running = new_event(8, preset)
    for _ in range(2):
        before = hall(running.desk.path)
        drawing.draw(*running.at)
        stored = stored_rows(running.desk.path)
        assert hall(running.desk.path) == before
        assert stored_rows(running.desk.path) == stored
        drawing.publish(*running.at)
        assert hall(running.desk.path) != before
        running.finish_round("7-5" if running.snapshot.profile.counts_goals else "1-0")


def test_the_next_stage_comes_with_its_first_published_round_and_ends_in_one_ranking(new_event):
    running = new_event(8, "pools-knockout", pool_size=4)
    running.play(3)
    pools = panels(running)
    assert [table.heading for table in pools["Standings after round 3 (final)"].tables] == ["Pool A", "Pool B"]
    running.stage = stages.go_on(*running.at)
    drawing.draw(*running.at)
    assert panels(running) == pools
    drawing.publish(*running.at)
    shown = panels(running)
    assert [(p.section, p.title) for p in shown.values()] == [
        ("Knock-out", "Round 1 pairings: semi-final"),
        ("Knock-out", "Bracket"),
    ]
    assert len(lines(shown["Round 1 pairings: semi-final"], "Name")) == 4
    running.play_out()
    *_, ranking = panels(running).values()
    assert lines(ranking, "Place", "Name")[0] == ("1", "P01, Pat") and len(lines(ranking, "Name")) == 8


def test_the_queue_and_rotating_partners(new_event):
    running = new_event(12, "monster-dyp", tables=2)
    drawing.draw_and_publish(*running.at)
    before, view = panels(running)["Tables"], queue_view(*running.at)
    playing, waiting = before.tables
    assert playing.rows == ((1, *view.playing[0].sides), (2, *view.playing[1].sides))
    assert waiting.rows == (("1st", *view.waiting[0].sides),)

    results.enter_result(running.desk, view.playing[0].id, "5-7")
    shown = panels(running)
    [playing] = shown["Tables"].tables
    assert playing.rows[0] == (1, *view.waiting[0].sides)
    assert shown["Tables"].calls - before.calls == {view.waiting[0].id}
    losers, winners = view.playing[0].sides
    rows = lines(shown["Round 1 pairings"], "Name", "Partner", "Opponent", "Result")
    assert len(rows) == 12
    assert (*winners.split(" / "), losers, "won 7–5") in rows
    assert (*losers.split(" / ")[::-1], winners, "lost 5–7") in rows
    running.finish_round("7-0")
    assert "Tables" not in panels(running)


def test_a_team_match_comes_by_team_and_by_player(new_event):
    running = new_event("Last name,Rating,Team\nO1,2300,Oak\nO2,2000,Oak\nE1,2200,Elm\nE2,1900,Elm\n")
    teams.form_from_column(*running.at)
    teams.set_boards(*running.at, 2)
    drawing.draw_and_publish(*running.at)
    [match] = running.view().matches
    results.enter_result(running.desk, match.id, "1-0 ?" if match.seats[0].name == "Oak" else "0-1 ?")
    shown = panels(running)
    assert lines(shown["Round 1 pairings"], "Team", "Result") == [("Elm", "0–1 …"), ("Oak", "1–0 …")]
    by_player = shown["Round 1 pairings, by player"]
    assert lines(by_player, "Name", "Board", "Opponent", "Result") == [
        ("E1", "1", "O1", "lost"),
        ("E2", "2", "O2", ""),
        ("O1", "1", "E1", "won"),
        ("O2", "2", "E2", ""),
    ]
    colours = dict(lines(by_player, "Name", "Colour"))
    assert colours["O1"] == colours["E2"] != colours["E1"] == colours["O2"]
    assert ("Oak", "Elm") in lines(panels(running, short=True)["Round 1 pairings"], "Team", "Opponent")


def test_every_section_has_its_turn(new_event):
    running = new_event(4)
    running.play()
    Running(running.desk, sections.add_section(running.desk, preset_named("knockout"), "Blitz")).add(NAMES)
    shown = hall(running.desk.path).panels
    assert [(panel.section, panel.title) for panel in shown] == [
        ("Main", "Round 1 results"),
        ("Main", "Standings after round 1"),
        ("Blitz", "Players"),
    ]
    statuses.go_to(*running.at, Status.PARKED)
    assert [panel.section for panel in hall(running.desk.path).panels] == ["Blitz"]


def test_a_penalty_is_shown_and_its_reason_and_the_directors_notes_are_not(new_event):
    running = new_event(NAMES)
    running.play()
    rulings.penalise(*running.at, running.entry("Berg"), "1", "Secret: a phone rang")
    rulings.set_result(running.desk, running.view().matches[0].id, "0-1", "Secret: a quarrel")
    incidents.note_incident(running.desk, "Secret: watch him", player=3)
    shown = panels(running)
    assert "Berg, Ola" in " ".join(shown["Standings after round 1"].notes)
    assert "Secret" not in repr(shown)


def test_only_announcements_on_show_reach_those_they_are_for(new_event):
    running = new_event()
    for audience in Audience:
        announcements.write(running.desk, audience.value, "", audience, show=True)
    announcements.write(running.desk, "draft", show=False)
    announcements.set_state(running.desk, announcements.write(running.desk, "old", show=True), State.ARCHIVED)
    assert list(panels(running)) == ["hall", "everyone"]
    assert list(panels(running, outside=True)) == ["everyone"]


@pytest.mark.parametrize("preset", ["go-mcmahon", "knockout", "monster-dyp"])
def test_a_page_with_short_names_has_no_full_name_or_club_anywhere(new_event, tmp_path, preset):
    running, out = new_event(NAMES, preset), tmp_path / "page.html"
    private = {"contact": "anna@example.org", "birth_date": "2011-02-03", "latin_name": "Tseller"}
    registration.edit_players(*running.at, running.entries("Zeller"), private)

    def published(*, short):
        Publishing(running.desk.path, out, short)()
        return out.read_text(encoding="utf-8")

    for _ in range(2):
        full, short = published(short=False), published(short=True)
        words = ("Zeller", "Ålund", "Berg", "Bakke", "Moreau", "Tseller")
        assert all(word in full for word in words) and "anna@" not in full and "2011" not in full
        assert [word for word in (*words, "Basel", "Oslo", "Umeå", "Lyon") if word in short] == []
        assert all(name in short for name in ("Anna Z.", "Bo Å.", "Ola Be.", "Ola Ba.", "Inès M."))
        running.play(result="7-5" if running.snapshot.profile.counts_goals else "1-0")


@pytest.mark.parametrize("preset", ["strict-swiss", "chess-swiss"])
def test_short_names_change_no_place_where_the_draw_goes_by_name(new_event, preset):
    running = new_event("Last name,First name\nAas,Zoe\nBerg,Yan\nCho,Xia\nDahl,Will\nEk,Vera\nFox,Uma\n", preset)
    running.play(2)
    full, short = (panels(running, short=short)["Standings after round 2"] for short in (False, True))
    places = {f"{name.split(', ')[1]} {name[0]}.": place for name, place in lines(full, "Name", "Place")}
    assert dict(lines(short, "Name", "Place")) == places


def test_an_onlooker_follows_changes_and_undo(new_event):
    running = new_event(NAMES)
    with Onlooker(running.desk.path) as onlooker:
        before = onlooker.hall()
        assert not onlooker.catch_up()
        assert onlooker.hall(short=True) != before == onlooker.hall()
        drawing.draw_and_publish(*running.at)
        assert onlooker.catch_up()
        assert onlooker.hall() == hall(running.desk.path) != before
        running.desk.undo()
        assert onlooker.hall() == before


def test_publishing_says_why_it_cannot(new_event, tmp_path):
    path = new_event().desk.path
    with pytest.raises(Refusal, match=r"must end in \.html"):
        Publishing(path, path)()
    with pytest.raises(Refusal, match="cannot be written"):
        Publishing(path, tmp_path / "gone" / "page.html")()
    job = Publishing(path, tmp_path / "page.html")
    job()
    assert "Nobody has entered yet." in job.out.read_text()
    with pytest.raises(Objection, match="would be replaced"):
        job.check(replacing=False)
