"""Undo and redo restore every state exactly, whatever the director did."""

import random

import pytest

from tdapp.director.opening.desks import open_desk
from tdapp.director.oversight.check import check
from tdapp.director.people import merging, registration
from tdapp.director.people.registration import RankEffect
from tdapp.director.places import play_offs, standings
from tdapp.director.play import attendance, repairs, results
from tdapp.director.rounds import drawing, tables
from tdapp.director.rounds.pairings import round_view
from tdapp.director.setup import apart, event
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.snapshot import Attendance
from tests.events import stored_rows
from tests.sweeps import sweep


def anything(running, lots):
    """One command, with arguments that need not make sense."""
    desk, stage = at = running.at
    snapshot = running.snapshot
    one, other = lots.choices([entrant.id for entrant in snapshot.entrants] or [1], k=2)
    number = lots.choice([len(snapshot.rounds) or 1] * 3 + [snapshot.published + 1, lots.randint(1, 5)])
    match = lots.choice([match.id for match in snapshot.round(number).matches] or [1])
    code, yes = lots.choice(["1-0", "0-1", "=", "+-", "--", "1-1", None]), lots.random() < 0.5
    effect = RankEffect(yes, lots.random() < 0.5)
    commands = [
        *[lambda: drawing.draw(*at, round_number=number)] * 3,
        *[lambda: drawing.publish(*at, override=True)] * 2,
        *[lambda: drawing.draw_and_publish(*at)] * 2,
        *[
            lambda: results.enter_results(
                desk, {m.id: "1-0" for r in snapshot.rounds for m in r.matches if not m.has_result}
            )
        ]
        * 4,
        lambda: results.enter_result(desk, match, code, provisional=yes),
        lambda: drawing.discard_draft(*at),
        lambda: drawing.withdraw_round(*at),
        lambda: event.add_round(*at),
        lambda: event.finish_early(*at),
        lambda: event.change_settings(*at, {"komi": str(lots.randint(0, 9)), "placement": "MMS,DC,SOSM"}),
        lambda: event.set_details(desk, event.Details(f'<"{lots.random()}">', director="李")),
        lambda: registration.add_player(
            *at, {"family_name": "=O'Late", "rank": "3k", "rating": "1799.25"}, checked_in=yes
        ),
        lambda: registration.edit_players(
            *at, [one], {"rank": f"{lots.randint(1, 9)}k", "egf": "1"}, rank_effect=effect
        ),
        lambda: registration.edit_players(*at, [one], {"fixed_table": str(lots.randint(1, 4)), "standby": "yes" * yes}),
        lambda: registration.remove_players(*at, [one]),
        lambda: merging.merge_players(*at, keep=one, drop=other),
        lambda: running.add('Name,Rank,Club\n"P01, Pat",2k,Club 1\nNew Comer,9k,'),
        lambda: attendance.set_attendance(*at, [one], lots.choice([*Attendance, Attendance.HERE])),
        lambda: attendance.set_skip(*at, [one], number, skip=yes),
        lambda: apart.keep_apart(*at, [one, other], name="", never=yes),
        lambda: tables.set_out_of_use(desk, str(lots.randint(1, 4))),
        lambda: tables.move_game(desk, match, lots.randint(1, 6)),
        lambda: repairs.swap_players(*at, number, one, other, override=yes),
        lambda: repairs.pair_by_hand(*at, number, one, other, override=True),
        lambda: repairs.give_bye(*at, number, one, override=True),
        lambda: repairs.unpair(*at, number, [one, other]),
        lambda: repairs.change_game(desk, match, swap_colours=yes, handicap=lots.randint(0, 3)),
        lambda: repairs.no_shows(desk, stage, list({one, other}), withdraw=yes),
        lambda: play_offs.record_play_off(*at, [one, other], "lot", override=True),
    ]
    lots.choice(commands)()


@pytest.mark.parametrize("seed", sweep(range(10), sample=range(1)))
def test_undoing_and_redoing_everything_restores_each_state(new_event, seed):
    lots = random.Random(seed)
    running = new_event(0, ["go-mcmahon", "go-swiss", "strict-swiss"][seed % 3])
    path = running.desk.path
    states = [stored_rows(path)]
    running.add(
        "Last name,First name,Rank,Club\n"
        + "\n".join(f"P0{n},Pat,{n}k,Club {n}" for n in range(1, lots.randint(6, 10)))
    )
    states.append(stored_rows(path))
    for _ in range(80):
        logged = len(event.log(running.desk))
        try:
            anything(running, lots)
        except Refusal:
            assert stored_rows(path) == states[-1]
        if (state := stored_rows(path)) != states[-1]:
            states.append(state)
            assert len(event.log(running.desk)) == logged + 1
            assert running.desk.last_change.label
            assert check(running.desk) == []
            assert standings.standings(*running.at).rows
            assert round_view(*running.at, len(running.snapshot.rounds) or 1).number
    assert len(states) > 20
    running.desk.close()

    with open_desk(path) as desk:
        for state in states[-2::-1]:
            desk.undo()
            assert stored_rows(path) == state
        with pytest.raises(Refusal, match="nothing to undo"):
            desk.undo()
    with open_desk(path) as desk:
        for state in states[1:]:
            desk.redo()
            assert stored_rows(path) == state
        with pytest.raises(Refusal, match="nothing to redo"):
            desk.redo()


def test_a_new_change_ends_redo_and_the_log_keeps_everything(new_event):
    running = new_event(2)
    event.add_round(*running.at)
    running.desk.undo()
    assert running.desk.undo_and_redo_labels()[1] == "Add round 6"
    event.change_settings(*running.at, {"komi": "6,5"})
    assert running.desk.undo_and_redo_labels() == ("Set komi to 6.5", "")
    assert [entry.text for entry in event.log(running.desk)][2:] == [
        "Add round 6",
        "Undo: Add round 6",
        "Set komi to 6.5",
    ]


def test_a_command_that_changes_nothing_is_no_step(new_event):
    running = new_event(2)
    event.add_round(*running.at)
    running.desk.undo()
    content = running.desk.path.read_bytes()
    attendance.set_attendance(*running.at, [1], Attendance.HERE)
    event.change_settings(*running.at, {"rounds": "5"})
    assert running.desk.path.read_bytes() == content
    assert running.desk.undo_and_redo_labels()[1] == "Add round 6"


def test_a_result_for_a_discarded_game_cannot_land_on_a_new_one(new_event):
    running = new_event(4)
    drawing.draw_and_publish(*running.at)
    old = running.snapshot.rounds[0].matches[0].id
    running.desk.undo()
    drawing.draw_and_publish(*running.at)
    with pytest.raises(Refusal, match=f"no match {old}"):
        results.enter_result(running.desk, old, "1-0")
