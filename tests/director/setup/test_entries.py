"""Each entry action, cap and requirement, at its boundary."""

import datetime
from fractions import Fraction

import pytest

from tdapp.director.core.presets import preset_named
from tdapp.director.guards.fee_accounts import totals
from tdapp.director.oversight import statuses
from tdapp.director.people import entries, entry_list, fees, merging, registration, teams
from tdapp.director.play import attendance
from tdapp.director.reading.stage import read_stage
from tdapp.director.rounds import drawing
from tdapp.director.sections import moving, sections
from tdapp.director.setup import event, stages
from tdapp.engine.entries.entry_rules import Candidate, EntryRules, Money
from tdapp.engine.entries.lifecycle import Asker, EntryState, cap, latest_start
from tdapp.engine.errors import Objection, Refusal
from tdapp.engine.stage.qualifying import Qualifying
from tdapp.engine.stage.snapshot import Attendance
from tests.desk import ids, rules, states, view
from tests.events import stored_rows

PLAYER, DIRECTOR, BOTH = Asker.PLAYER, Asker.DIRECTOR, Asker.BOTH
APPLIED, INVITED, REGISTERED, WAITING = EntryState
DAY = datetime.date(2030, 4, 30)


def enter(running, name, asker=BOTH, rank="5k", **terms):
    return entries.enter(*running.at, {"family_name": name, "rank": rank}, terms, asker=asker, checked_in=True)


def test_the_cap_halves_and_a_half_rounds_up():
    assert [cap(20, stage) for stage in range(1, 6)] == [20, 10, 5, 3, 1]
    assert [latest_start(most) for most in (0, 1, 2, 15, 16, 20, 31, 32)] == [None, 1, 1, 3, 4, 4, 4, 5]
    assert [EntryRules(maximum=20).cap(stage) for stage in (4, 5)] == [3, 0]
    assert EntryRules().cap(9) is None


@pytest.mark.parametrize(
    ("rule", "just_in", "just_out", "words"),
    [
        ({"deadline": str(DAY)}, {}, {"entered": DAY + datetime.timedelta(1)}, "after the deadline"),
        ({"lowest": "1500"}, {"rating": 1500}, {"rating": 1499}, "rated 1499, below the weakest allowed, 1500"),
        ({"highest": "1500"}, {"rating": 1500}, {"rating": Fraction(3001, 2)}, "above the strongest"),
        ({"lowest": "5k"}, {"rank": "5k"}, {"rank": "6k"}, "is 6k, below"),
        ({"highest": "1k"}, {"rating": 2049}, {"rating": 2050}, "is 1d, above"),
        ({"lowest": "5k"}, {"rank": "1p"}, {}, "no rank or rating"),
        ({"games": "10"}, {"games": 10}, {"games": 9}, "9 games on record, and needs 10"),
        ({"rated_games": "1"}, {"rated_games": 1}, {"games": 50}, "0 rated games"),
        (
            {"active_days": "30"},
            {"last_played": DAY.replace(2030, 3, 31)},
            {"last_played": DAY.replace(2030, 3, 30)},
            "more than 30 days",
        ),
    ],
)
def test_a_requirement_at_its_boundary(rule, just_in, just_out, words):
    chosen = EntryRules().changed(rule)
    assert chosen.unmet(Candidate(**{"entered": DAY, **just_in})) == []
    assert words in "".join(chosen.unmet(Candidate(**{"entered": DAY, **just_out})))


@pytest.mark.parametrize(
    "changes",
    [
        {"minimum": "9", "maximum": "8"},
        {"lowest": "1d", "highest": "1k"},
        {"fee": "1,500"},
        {"fee": "-1"},
        {"deadline": "soon"},
    ],
)
def test_rules_that_make_no_sense_are_refused(changes):
    with pytest.raises(Refusal):
        EntryRules().changed(changes)
    assert Money().read("12,5") == Fraction(25, 2)


def test_every_cell_of_the_table_of_states(new_event):
    running = new_event()
    own = {"event_rank": "1d"}
    assert [view(running, enter(running, name, *how[:1], **how[1])).state for name, how in {
        "Plain": (PLAYER, {}), "Custom": (PLAYER, own), "Guest": (DIRECTOR, {}), "Agreed": (BOTH, own)
    }.items()] == [REGISTERED, APPLIED, INVITED, REGISTERED]  # fmt: skip
    start = {view(running, entry).state: [entry] for entry in ids(running, "Plain", "Custom", "Guest")}

    def after(state, act):
        act(start[state])
        reached = {each.entry: each.state for each in entry_list.entry_views(*running.at)}.get(start[state][0])
        running.desk.undo()
        return reached

    for state in (APPLIED, INVITED, REGISTERED):
        for asker, expected in ((PLAYER, APPLIED), (DIRECTOR, INVITED), (BOTH, state)):
            assert (
                after(state, lambda e, by=asker: entries.edit(*running.at, e, {"event_rating": "900"}, by)) is expected
            )
            assert after(state, lambda e, by=asker: entries.edit(*running.at, e, {"comment": "By train"}, by)) is state
        assert after(state, lambda e: entries.refuse(*running.at, e)) is None
    entries.accept(*running.at, start[APPLIED] + start[INVITED])
    accepted = [view(running, start[state][0]) for state in (APPLIED, INVITED)]
    assert [(each.state, each.accepted) for each in accepted] == [(REGISTERED, APPLIED), (REGISTERED, INVITED)]


def test_only_the_registered_are_drawn_whoever_is_checked_in(new_event):
    running = new_event(4)
    drawing.draw_and_publish(*running.at)
    with pytest.raises(Objection, match="has begun"):
        rules(running, approval="yes")
    entries.change_rules(*running.at, {"approval": "yes"}, override=True)
    late = registration.add_player(*running.at, {"family_name": "Late"}, checked_in=False)
    attendance.set_attendance(*running.at, [late], Attendance.HERE)
    assert "not drawn until accepted" in running.desk.last_change.warnings[0]
    assert late not in running.snapshot.by_id
    entries.accept(*running.at, [late])
    assert running.snapshot.by_id[late].is_due(2)
    with pytest.raises(Refusal, match="registered for good: P01"):
        entries.edit(*running.at, ids(running, "P01"), {"event_rank": "9d"}, PLAYER)


def test_by_invitation_nobody_applies_and_no_invitation_passes_the_cap(new_event):
    running = new_event()
    rules(running, scope="invitation", maximum=3)
    with pytest.raises(Refusal, match="nobody can apply"):
        enter(running, "Stranger", PLAYER)
    running.add("Name\nA\nB\nC")
    assert states(running) == dict.fromkeys("ABC", "Invited")
    before = stored_rows(running.desk.path)
    with pytest.raises(Refusal, match="full, with 3 places"):
        enter(running, "D", DIRECTOR)
    assert stored_rows(running.desk.path) == before
    # The others are counted, so a full tournament still allows these.
    entries.edit(*running.at, ids(running, "A"), {"event_rank": "2k"}, PLAYER)
    entries.accept(*running.at, ids(running, "A", "B"))
    assert states(running) == {"A": "Registered", "B": "Registered", "C": "Invited"}


def test_places_go_to_the_first_and_the_waiting_list_moves_up_until_the_draw(new_event):
    running = new_event()
    rules(running, maximum=3)
    enter(running, "A", PLAYER, event_rank="1d")
    running.add("Name\nB\nC\nD\nE\nF\nG")
    assert [*states(running).values()][2:5] == ["Registered", "Waiting, 1st", "Waiting, 2nd"]
    entries.edit(*running.at, ids(running, "E"), {"entered": "2020-01-01"})
    entries.refuse(*running.at, ids(running, "A"))
    assert running.desk.last_change.warnings == ("Tell those who move up from the waiting list: E.",)
    attendance.set_attendance(*running.at, ids(running, "B"), Attendance.WITHDRAWN)
    assert states(running)["D"] == "Registered"
    with pytest.raises(Refusal, match="is full"):
        attendance.set_attendance(*running.at, ids(running, "B"), Attendance.HERE)
    with pytest.raises(Refusal, match="is full"):
        entries.accept(*running.at, ids(running, "F"))
    drawing.draw_and_publish(*running.at)
    attendance.set_attendance(*running.at, ids(running, "C"), Attendance.WITHDRAWN)
    assert states(running)["F"] == "Waiting, 1st"
    with pytest.raises(Objection, match="Earlier on the waiting list: F"):
        entries.accept(*running.at, ids(running, "G"))
    entries.accept(*running.at, ids(running, "F"))


def test_a_lower_maximum_takes_no_place_and_no_waiting_list_refuses(new_event):
    running = new_event(4)
    rules(running, maximum=3, waiting_list="no")
    assert running.desk.last_change.warnings == ("Test Open has 4 entries, and room for 3.",)
    with pytest.raises(Refusal, match="is full"):
        registration.add_player(*running.at, {"family_name": "Late"})
    with pytest.raises(Refusal, match="nothing to wait for"):
        entries.set_state(*running.at, ids(running, "P03", "P04"), WAITING)
    entries.set_state(*running.at, ids(running, "P02"), WAITING)
    rules(running, maximum=4)
    assert set(states(running).values()) == {"Registered"}


def test_later_starts_have_their_own_caps(new_event):
    running = new_event(5)
    for _ in range(2):
        stages.add_stage(*running.at, "knockout", Qualifying(2))
    rules(running, maximum=5, late_start_from="4d")
    entries.edit(*running.at, ids(running, "P03"), {"start_stage": "2"}, PLAYER)
    rules(running, late_start_from="5d")
    with pytest.raises(Refusal, match="from 5d up"):
        entries.edit(*running.at, ids(running, "P04"), {"start_stage": "2", "event_rank": "6d"}, PLAYER)
    entries.edit(*running.at, ids(running, "P04", "P05"), {"start_stage": "2"}, DIRECTOR)
    assert [(each.taken, each.cap) for each in entry_list.places(*running.at)] == [(2, 5), (3, 3), (0, 0)]
    for start, words in (("2", "stage 2 is full, with 3"), ("3", "as late as stage 3"), ("4", "has 3 stages")):
        with pytest.raises(Refusal, match=words):
            entries.edit(*running.at, ids(running, "P01"), {"start_stage": start})
    with pytest.raises(Refusal, match="stage 2 is full"):
        stages.set_start_stage(running.desk, stages.chain(*running.at)[1], ids(running, "P01"))


def test_a_requirement_warns_until_it_is_waived_but_a_needed_rating_refuses(new_event):
    running = new_event()
    rules(running, games=5, needs_rating="yes", approval="yes")
    with pytest.raises(Refusal, match="none for Blank"):
        enter(running, "Blank", rank="")
    guess = enter(running, "Guess", rank="", event_rank="9k", games="5")
    new = enter(running, "New", games="4")
    assert running.desk.last_change.warnings == ("New has 4 games on record, and needs 5.",)
    with pytest.raises(Refusal, match="none for Guess"):
        entries.edit(*running.at, [guess], {"event_rank": ""})
    with pytest.raises(Objection, match="needs 5"):
        entries.accept(*running.at, [guess, new])
    entries.accept(*running.at, [guess, new], override=True)
    assert [view(running, entry).waived for entry in (guess, new)] == [False, True]
    assert "Overridden: New has 4 games" in event.log(running.desk)[-1].text
    entries.waive(*running.at, [new], waived=False)
    drawing.draw_and_publish(*running.at)
    assert "A requirement is neither met nor waived for New." in running.desk.last_change.warnings


def test_a_stage_goes_by_the_event_rating_or_else_by_the_chosen_moment(new_event):
    running = new_event(3)
    later = stages.add_stage(*running.at, "knockout", Qualifying(3))
    registration.edit_players(*running.at, ids(running, "P01", "P02"), {"rating": "1000", "rank": "9k"})
    entries.edit(*running.at, ids(running, "P02"), {"event_rating": "2700"})

    def ratings(stage):
        return [entrant.rating for entrant in read_stage(running.desk, stage).everyone.values()]

    assert ratings(running.stage) == ratings(later) == [1000, 2700, 2497]
    rules(running, later_stage_rating="entry")
    assert (ratings(running.stage), ratings(later)) == ([1000, 2700, 2497], [2499, 2700, 2497])
    assert (view(running, 2).strength, view(running, 2).strength_at_entry) == ("9k 1000", "5d 2498")


def test_a_state_outlasts_teams_and_moves_even_when_the_registration_is_closed(new_event):
    running = new_event(4)
    entries.set_state(*running.at, ids(running, "P01"), INVITED)
    statuses.set_locks(*running.at, registration_closed=True)
    pair = teams.form_team(*running.at, [1, 2])
    assert view(running, pair).state is INVITED
    other = sections.add_section(running.desk, preset_named("go-swiss"), "Side")
    moving.move(running.desk, [pair], 2)
    assert [each.state for each in entry_list.entry_views(running.desk, other)] == [INVITED]
    with pytest.raises(Refusal, match="registration for Main is closed"):
        moving.enter_also(running.desk, [entry_list.entry_views(running.desk, other)[0].entry], 1)


def test_fees_add_up_and_no_payment_is_lost(new_event):
    running = new_event(5)
    desk = running.desk
    rules(running, fee="12.50")
    side = sections.add_section(desk, preset_named("go-swiss"), "Side")
    entries.change_rules(desk, side, {"fee": "3"})
    moving.enter_also(desk, ids(running, "P01"), 2)
    entries.set_state(*running.at, ids(running, "P05"), INVITED)
    fees.set_paid(desk, [1])
    fees.set_paid(desk, [2, 3], "5")
    fees.set_waived(desk, [2], waived=True)
    fees.set_due(desk, [3], "4")
    assert [(a.due, a.paid, a.waived, a.owed) for a in fees.accounts(desk)] == [
        (15.5, 15.5, 0, 0), (12.5, 5, 7.5, 0), (4, 5, 0, -1), (12.5, 0, 0, 12.5), (0, 0, 0, 0)
    ]  # fmt: skip
    assert totals(fees.accounts(desk)) == {"due": 44.5, "paid": 25.5, "waived": 7.5, "owed": 12.5, "to_pay_back": 1}
    with pytest.raises(Refusal, match="not an amount"):
        fees.set_paid(desk, [4], "ten")
    merging.merge_players(*running.at, keep=4, drop=3)
    assert [a.paid for a in fees.accounts(desk) if a.player == 4] == [5]
    entries.refuse(*running.at, [4])
    assert "paid back: 5 from P04, Pat" in event.log(desk)[-1].effects
