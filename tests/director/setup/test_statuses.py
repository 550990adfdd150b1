"""Each status check at its boundary, the locks, closing, and copying an event."""

import pytest

from tdapp.director.core.actors import Locked
from tdapp.director.core.presets import preset_named
from tdapp.director.opening.event_preview import preview_event
from tdapp.director.opening.next_event import copy_event
from tdapp.director.oversight import closing, incidents, statuses
from tdapp.director.people import entries, entry_list, fees, registration, teams
from tdapp.director.play import attendance, results
from tdapp.director.rounds import drawing
from tdapp.director.rounds.next_round import pair_next
from tdapp.director.seasons import ladder, league
from tdapp.director.sections import sections
from tdapp.director.setup import apart, directors, event, stages
from tdapp.engine.entries.lifecycle import Blocked, EntryState, Fix, Status, Weight
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.qualifying import Qualifying
from tdapp.engine.stage.snapshot import Attendance
from tests.desk import ids, rules, states, status
from tests.events import Running, stored_rows


def found(running, target, weight=Weight.BLOCKS):
    return [(each.text, each.fix) for each in statuses.findings(*running.at, target) if each.weight is weight]


def test_the_status_follows_the_work_forward_and_back(new_event):
    running, seen = new_event(rounds=1), []
    for act in (
        lambda: None,
        lambda: running.add("Name,Rank\nA,1k\nB,1k"),
        lambda: drawing.draw(*running.at),
        lambda: drawing.publish(*running.at),
        lambda: drawing.withdraw_round(*running.at),
        lambda: drawing.discard_draft(*running.at),
        running.desk.undo,
    ):
        act()
        assert running.desk.last_change.warnings == ()
        seen.append(status(running))
    assert seen == ["new", "registration", "pairing", "play", "pairing", "registration", "pairing"]
    assert event.log(running.desk)[3].effects == "Test Open goes from pairing to play."


def test_only_an_official_tournament_needs_a_director(new_event):
    running = new_event()
    assert found(running, Status.REGISTRATION) == []
    rules(running, scope="official")
    with pytest.raises(Blocked) as blocked:
        statuses.go_to(*running.at, Status.REGISTRATION)
    assert [each.fix for each in blocked.value.findings] == [Fix.DIRECTORS]
    directors.add_director(running.desk, "Kim")
    statuses.go_to(*running.at, Status.REGISTRATION)
    assert found(running, Status.PAIRING) == [("A draw needs 2 entrants, and 0 registered.", Fix.PLAYERS)]


def test_what_blocks_pairing_is_listed_at_once_and_blocks_every_way_to_a_game(new_event):
    running = new_event(5)
    entries.set_state(*running.at, [1], EntryState.APPLIED)
    entries.set_state(*running.at, [2], EntryState.INVITED)
    rules(running, minimum=4, maximum=4, fee=1)
    assert found(running, Status.PAIRING) == [
        ("Applied, and not yet accepted: P01, Pat.", Fix.ENTRIES),
        ("Invited, with no answer yet: P02, Pat.", Fix.ENTRIES),
        ("Test Open has 5 entries, and room for 4.", Fix.ENTRIES),
        ("It needs 4 entrants, and 3 registered to start in stage 1.", Fix.ENTRY_RULES),
    ]
    for way in (drawing.draw, pair_next, lambda *at: statuses.go_to(*at, Status.PLAY)):
        with pytest.raises(Blocked):
            way(*running.at)
    entries.refuse(*running.at, [2])
    entries.accept(*running.at, [1])
    attendance.set_attendance(*running.at, [5], Attendance.EXPECTED)
    assert found(running, Status.PAIRING) == []
    assert [fix for _, fix in found(running, Status.PAIRING, Weight.WARNS)] == [Fix.CHECK_IN, Fix.FEES]
    statuses.go_to(*running.at, Status.PAIRING)
    assert found(running, Status.PLAY) == [
        ("Round 1 has not been drawn. Play starts when it is published.", Fix.PAIRINGS)
    ]
    statuses.go_to(*running.at, Status.REGISTRATION)
    drawing.draw_and_publish(*running.at)
    with pytest.raises(Refusal, match="Take its rounds back"):
        statuses.go_to(*running.at, Status.NEW)
    # Play has no head count.
    attendance.set_attendance(*running.at, [5], Attendance.WITHDRAWN)
    running.finish_round()
    drawing.draw_and_publish(*running.at)


def test_pending_entries_block_a_league_but_not_a_ladder(new_event):
    club, season = new_event(4, "ladder"), new_event(4, "league")
    for running in (club, season):
        entries.set_state(*running.at, [4], EntryState.INVITED)
    with pytest.raises(Blocked, match="P04"):
        league.start_season(*season.at)
    statuses.set_locks(*club.at, no_challenges=True)
    with pytest.raises(Locked, match="no new challenges"):
        ladder.challenge(*club.at, 2, 1, override=True)
    statuses.set_locks(*club.at, no_challenges=False)
    ladder.challenge(*club.at, 2, 1)
    assert (status(club), len(club.snapshot.entrants)) == ("play", 3)
    assert found(club, Status.CLOSED) == [("The list of games is missing 1 result.", Fix.PAIRINGS)]


def test_the_next_stage_needs_the_one_before_finished_and_two_entrants(new_event):
    running = new_event(5, rounds=1)
    final = stages.add_stage(*running.at, "knockout", Qualifying(0, added=(1,)), name="Final")
    entries.edit(*running.at, [5], {"start_stage": "2"})
    assert found(running, Status.PAIRING, Weight.NOTES) == [("Starting in a later stage: P05, Pat.", Fix.ENTRIES)]
    drawing.draw_and_publish(*running.at)
    assert statuses.next_status(*running.at) is Status.PAIRING
    assert found(running, Status.PAIRING) == [("Swiss: Round 1 is missing 2 results.", Fix.PAIRINGS)]
    running.finish_round()
    assert found(running, Status.PAIRING) == []
    warned = [text for text, _ in found(running, Status.CLOSED, Weight.WARNS)]
    assert warned[:2] == ["Never played: Final. The places go by Swiss.", "The start stage of P05, Pat never came."]
    stages.set_qualifying(running.desk, final, Qualifying(0))
    assert found(running, Status.PAIRING) == [("Final would have 1 entrant, and needs two.", Fix.STAGES)]
    running.desk.undo()
    statuses.go_to(*running.at, Status.PAIRING)
    running.play_out()
    statuses.go_to(*running.at, Status.CLOSED)
    assert [(r.place, r.stage) for r in closing.final_results(*running.at)[:3]] == [
        (1, "Final"),
        (2, "Final"),
        (3, "Swiss"),
    ]


def test_closing_needs_every_game_and_stores_the_places(new_event):
    running = new_event(4, rounds=2)
    desk = running.desk
    drawing.draw_and_publish(*running.at)
    first, second = (match.id for match in running.snapshot.rounds[0].matches)
    results.enter_result(desk, first, "1-0", provisional=True)
    assert [text for text, _ in found(running, Status.CLOSED)] == [
        "Round 1 is missing 1 result.",
        "Round 1 has 1 provisional result.",
        "1 round of 2 still to be played. Play on, or finish early.",
    ]
    with pytest.raises(Blocked, match="cannot be deleted"):
        statuses.go_to(*running.at, Status.DELETED)
    results.enter_results(desk, {first: "1-0", second: "1-0"})
    drawing.draw(*running.at)
    assert "Round 2 is a draft" in found(running, Status.CLOSED)[0][0]
    running.play_out()
    incidents.note_incident(desk, "A clock broke")
    statuses.go_to(*running.at, Status.CLOSED)
    winner = closing.final_results(*running.at)[0]
    assert desk.last_change.label == f"Close Test Open. Winner: {winner.name}"
    assert desk.last_change.warnings == ("Still open: 1 incident.",)

    closing.annotate(desk, winner.entry, comment="Third title")
    registration.edit_players(*running.at, [winner.entry], {"rating": "100", "rank": "20k"})
    assert closing.final_results(*running.at)[0].rating == winner.rating
    before = stored_rows(desk.path)
    for change in (
        lambda: results.enter_result(desk, first, "0-1"),
        lambda: registration.add_player(*running.at, {"family_name": "Late"}),
        lambda: event.add_round(*running.at),
        lambda: rules(running, fee=1),
    ):
        with pytest.raises(Locked, match=r"is closed.*Reopen it"):
            change()
    assert stored_rows(desk.path) == before
    statuses.resume(*running.at, "Wrong slip")
    assert (event.log(desk)[-1].text, closing.final_results(*running.at)) == ("Reopen Test Open: Wrong slip", [])
    statuses.go_to(*running.at, Status.CLOSED)
    assert closing.final_results(*running.at)[0].comment == "Third title"


def test_several_pools_at_the_end_warn(new_event):
    running = new_event(4, "round-robin", pools=2)
    running.play(1)
    assert found(running, Status.CLOSED, Weight.WARNS) == [
        ("The last stage has 2 pools, whose winners have not met.", Fix.STAGES)
    ]


def test_parking_and_deleting_hold_one_tournament_and_remember_its_status(new_event):
    running = new_event(4)
    side = Running(running.desk, sections.add_section(running.desk, preset_named("go-swiss"), "Side"))
    running.play(1)
    for aside in (Status.PARKED, Status.DELETED):
        statuses.go_to(*running.at, aside)
        with pytest.raises(Locked, match=f"Main is {aside.value}"):
            drawing.draw(*running.at)
        registration.add_player(*side.at, {"family_name": aside.value})
    assert preview_event(running.desk.path).state == "Registration"
    statuses.resume(*running.at)
    assert (status(running), preview_event(running.desk.path).state) == ("play", "Round 1 is complete")


def test_the_start_screen_counts_the_results_that_published_rounds_lack(new_event):
    running, states = new_event(6), []
    for step in (drawing.draw, drawing.publish, lambda *_: running.finish_round(), drawing.draw):
        step(*running.at)
        states.append(preview_event(running.desk.path).state)
    assert states == ["Pairing", "3 results to come", "Round 1 is complete", "Round 1 is complete"]


def test_read_only_stops_everything_and_repeats_the_note(new_event):
    running = new_event(2)
    statuses.set_read_only(running.desk, True, "Ask Kim")
    for change in (running.desk.undo, lambda: drawing.draw(*running.at), lambda: fees.set_paid(running.desk, [1], "1")):
        with pytest.raises(Locked, match=r"read-only\. Note: Ask Kim"):
            change()
    assert preview_event(running.desk.path).state == "Registration, read-only"
    statuses.set_read_only(running.desk, False)
    running.desk.undo()
    assert states(running) == {}


@pytest.mark.parametrize("content", [b"", b"SQLite format 3\0 and no more", None])
def test_a_glance_at_what_is_no_event_changes_nothing(tmp_path, content):
    path = tmp_path / "50% odd?.tdapp"
    if content is not None:
        path.write_bytes(content)
    assert (preview_event(path).name, preview_event(path).state) == ("50% odd?", "Unknown")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [content] * (content is not None)


def test_a_copy_has_the_settings_and_the_players_and_nothing_that_happened(new_event, tmp_path):
    old = new_event(6, "go-mcmahon", rounds=1, komi="6.5")
    directors.add_director(old.desk, "Kim")
    teams.form_team(*old.at, [5, 6], "Pair")
    apart.keep_apart(*old.at, [1, 2], name="Twins", never=True)
    rules(old, fee=5, deadline="2099-01-01", scope="invitation")
    entries.edit(*old.at, [1], {"note": "Owes a board", "games": "7"})
    fees.set_paid(old.desk, [1])
    attendance.set_attendance(*old.at, ids(old, "Pair"), Attendance.PAUSED)
    old.play(1)
    statuses.go_to(*old.at, Status.CLOSED)
    statuses.set_read_only(old.desk, True)
    with copy_event(tmp_path / "next.tdapp", old.desk.path, name="Next Open") as desk:
        new, kept = Running(desk, event.find_stage(desk)), entry_list.entry_rules(desk, 1)
        assert (status(new), event.details(desk).director, kept.fee, kept.deadline) == ("registration", "Kim", 5, None)
        assert states(new) == dict.fromkeys(["P01", "P02", "P03", "P04", "Pair"], "Invited")
        first = entry_list.entry_views(*new.at)[0]
        assert (first.attendance, first.terms["note"], first.terms["games"]) == (Attendance.EXPECTED, "", "8")
        assert (new.snapshot.settings.komi, new.snapshot.rounds, len(new.snapshot.apart)) == (6.5, (), 1)
        assert new.snapshot.settings.seed != 1 and not any(account.paid for account in fees.accounts(desk))
        assert [line.text for line in event.log(desk)] == [
            "Create the event from the settings and 6 players of Test Open"
        ]
    with copy_event(tmp_path / "bare.tdapp", old.desk.path, players=False) as desk:
        assert (status(Running(desk, 1)), preview_event(desk.path).players) == ("new", 0)
