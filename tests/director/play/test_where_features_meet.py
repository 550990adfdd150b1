"""Commands in a later stage, on a formed team, or after a correction."""

from dataclasses import replace

import pytest

from tdapp.director.api import all_sections
from tdapp.director.core.presets import preset_named
from tdapp.director.hall import games_by_name
from tdapp.director.opening.desks import create_event
from tdapp.director.oversight import closing, rulings, statuses
from tdapp.director.papers.documents import document
from tdapp.director.people import merging, registration, teams
from tdapp.director.places import bands, play_offs, prizes
from tdapp.director.places.final_ranking import final_ranking
from tdapp.director.places.group_ranking import rank_groups
from tdapp.director.places.standings import standings
from tdapp.director.play import arranging, attendance, corrections, repairs, results
from tdapp.director.programs import verdicts
from tdapp.director.reading.stage import read_stage
from tdapp.director.rounds import drawing
from tdapp.director.seasons import ladder, store
from tdapp.director.sections import moving, sections
from tdapp.director.setup import apart, stages, teams_knock_out
from tdapp.director.transfer import exporting
from tdapp.engine.entries.lifecycle import Status
from tdapp.engine.errors import Objection, Refusal
from tdapp.engine.stage.qualifying import Qualifying
from tdapp.engine.stage.snapshot import Attendance
from tests.events import Running


@pytest.fixture
def formed(new_event):
    """The qualifying rounds of a doubles evening, and its knock-out of two teams, which has begun."""
    first = new_event(6, "monster-dyp")
    first.play(1, "7-3")
    return first, Running(first.desk, teams_knock_out.start_knock_out(*first.at, "knockout", Qualifying(4), {}))


def test_a_ruling_taken_back_gives_no_result_to_other_players(new_event):
    running = new_event(4, "knockout")
    running.play(2)
    semi_final, final = (round_.matches[0].id for round_ in running.snapshot.rounds)
    rulings.annul(running.desk, final, "Wrong table")
    results.enter_result(running.desk, semi_final, "0-1", override=True)
    rulings.take_back(running.desk, 1)
    assert not running.snapshot.round(2).matches[0].has_result


def test_a_correction_that_parts_two_equals_takes_their_play_off_back(new_event):
    running = new_event(2, "round-robin")
    running.play(1, "=")
    match = running.snapshot.round(1).matches[0]
    play_offs.record_play_off(*running.at, match.entrants, "lot")
    results.enter_result(running.desk, match.id, None)
    assert running.snapshot.play_offs
    results.enter_result(running.desk, match.id, "0-1")
    assert "no longer level" in running.desk.last_change.warnings[0]
    assert [(row.entry, row.settled_by) for row in standings(*running.at).rows] == [
        (e, "") for e in match.entrants[::-1]
    ]


def test_starting_again_forgets_play_offs_and_penalties_and_keeps_warnings(new_event):
    running = new_event(2, "round-robin")
    running.play(1, "=")
    play_offs.record_play_off(*running.at, [2, 1], "lot")
    for lost in ("1", "0"):
        rulings.penalise(*running.at, 1, lost, "Late")
    with pytest.raises(Objection, match="penalties and play-offs"):
        corrections.start_again(*running.at)
    corrections.start_again(*running.at, override=True)
    assert not running.snapshot.play_offs and [r.text for r in rulings.rulings(running.desk)] == ["P01, Pat: a warning"]


def test_a_team_that_gains_a_player_stays_on_the_ladder(new_event):
    running = new_event(7, "ladder")
    for first in (1, 3, 5):
        teams.form_team(*running.at, [first, first + 1], f"T{first}")
    order = store.read_ladder(*running.at).order
    top, second, third = (entry for entry in order if entry != 7)
    ladder.challenge(*running.at, third, second, override=True)
    teams.change_team(*running.at, top, players=[1, 2, 7])
    assert store.read_ladder(*running.at).order == [top, second, third]


def test_pairing_all_sections_draws_the_partners_first(new_event):
    running = new_event(4, "draw-your-partner")
    all_sections.draw_and_publish_all(running.desk)
    assert [len(seat.players) for seat in running.view().matches[0].seats] == [2, 2]


def test_both_players_of_a_formed_team_are_found_and_counted(formed):
    first, last = formed
    data = read_stage(*last.at)
    for leader, partner in data.partners.items():
        assert [(data.own_entry(p), data.entry_of(p)) for p in (leader, partner)] == [
            (leader, leader),
            (partner, leader),
        ]
    before = {row.name: row.score for row in rank_groups(*first.at).rows}
    last.finish_round("7-3")
    winners = data.with_partners(last.snapshot.round(1).matches[0].sides[0])
    clubs = [first.snapshot.by_id[entry].club for entry in winners]
    assert {row.name: row.score for row in rank_groups(*last.at).rows} == {
        c: s + (c in clubs) for c, s in before.items()
    }
    assert document(*first.at, "certificates").certificates[0].name == data.name(winners[0])
    statuses.go_to(*last.at, Status.CLOSED)
    assert closing.final_results(*first.at)[0].players == winners


def test_a_disqualification_in_the_first_stage_holds_in_the_final_ranking(formed):
    first, last = formed
    last.finish_round("7-3")
    winners = read_stage(*last.at).with_partners(last.snapshot.round(1).matches[0].sides[0])
    rulings.disqualify(*first.at, winners[1], "Cheating", override=True)
    rows = final_ranking(*first.at).rows
    assert (rows[-1].players, rows[-1].disqualified) == (winners, True)
    assert [row.place for row in rows] == sorted(row.place for row in rows)
    assert all(row.winner is None or row.winner.players != winners for row in prizes.winners(*first.at).rows)


def test_one_player_cannot_replace_a_formed_team(formed):
    data = read_stage(*formed[1].at)
    outsider = next(entry for entry in data.everyone if entry not in data.with_partners(data.partners))
    with pytest.raises(Refusal, match="would play alone"):
        arranging.replace_entrant(*formed[1].at, next(iter(data.partners)), outsider, override=True)


def test_a_withdrawal_reaches_the_draft_of_a_later_stage(new_event):
    running = new_event(4, rounds=1)
    final = Running(running.desk, stages.add_stage(*running.at, "swiss", Qualifying(4), name="Final"))
    running.play()
    final.play()
    drawing.draw(*final.at)
    attendance.set_attendance(*running.at, [1], Attendance.WITHDRAWN)
    assert 1 not in final.snapshot.round(2).placed


def test_a_merge_keeps_the_director_s_pick(new_event):
    running = new_event(5, "pools-knockout")
    last = stages.chain(*running.at)[-1]
    stages.set_qualifying(running.desk, last, Qualifying(2, added=(5,)))
    merging.merge_players(*running.at, keep=4, drop=5)
    assert read_stage(running.desk, last).rules.qualifying.added == (4,)


def test_a_parked_tournament_holds_no_players(new_event):
    running = new_event(2)
    other = sections.add_section(running.desk, preset_named("go-swiss"), "B")
    moving.enter_also(running.desk, [1, 2], sections.sections(running.desk)[1].id)
    drawing.draw_and_publish(*running.at)
    statuses.go_to(*running.at, Status.PARKED)
    assert drawing.draw_and_publish(running.desk, other) == 1
    statuses.resume(*running.at)
    assert "Still playing in B" in running.desk.last_change.warnings[0]


def test_the_bands_of_a_closed_tournament_keep_the_ranks_that_it_closed_with(new_event):
    running = new_event("Name,Rank\nAlder,1d\nBirch,9k", rounds=1)
    bands.set_equal_bands(*running.at, 2)
    other = Running(running.desk, sections.add_section(running.desk, preset_named("go-swiss"), "B"))
    running.play()
    statuses.go_to(*running.at, Status.CLOSED)
    other.add("Name,Rank\nAlder,12k")
    assert read_stage(*running.at).labels[1].rank == "12k" and read_stage(*running.at).band(1) == 0


def test_a_go_repair_objects_to_the_game_of_a_later_round(new_event):
    running = new_event(8)
    running.play(2)
    first, (one, other) = running.snapshot.round(1), running.snapshot.round(2).matches[0].entrants
    for match in first.matches:
        results.enter_result(running.desk, match.id, None)
    with pytest.raises(Objection, match="met in round 2"):
        repairs.swap_players(*running.at, 1, first.opponents[one], other)


def test_what_rotating_partners_cannot_do_is_refused(tmp_path):
    go_doubles = replace(preset_named("monster-dyp"), profile="go")
    with create_event(tmp_path / "e.tdapp", go_doubles) as desk:
        running = Running(desk, 1)
        for name in "ABCD":
            registration.add_player(*running.at, {"family_name": name})
        running.play()
        with pytest.raises(Refusal, match="no teams"):
            exporting.prepare(*running.at, "egf")
        with pytest.raises(Refusal, match="programs"):
            verdicts.rule(*running.at, 1, [100, 0])
        with pytest.raises(Refusal, match="cannot keep players apart"):
            apart.keep_apart(*running.at, [1, 2], name="", never=True)


def test_a_ruling_can_be_taken_back_after_a_merge(new_event):
    running = new_event(2)
    running.play()
    running.add("Name\nTwin")
    rulings.set_result(running.desk, 1, "0-1", "Misread")
    merging.merge_players(*running.at, keep=3, drop=1)
    rulings.take_back(running.desk, 1)
    assert running.snapshot.round(1).matches[0].games[0].result.code == "1-0"


def test_a_knock_out_offers_a_draw_only_where_a_match_has_several_games(new_event):
    settings = ({}, {"match": "best-of-2"}, {"final_match": "best-of-3"})
    assert [read_stage(*new_event(0, "knockout", **each).at).rules.allows_draws for each in settings] == [
        False,
        True,
        True,
    ]


@pytest.mark.parametrize("position", [0, 1])
def test_either_player_s_withdrawal_forms_the_drafted_teams_again(formed, position):
    last = formed[1]
    drawing.withdraw_round(*last.at)
    player = next(iter(read_stage(*last.at).partners.items()))[position]
    attendance.set_attendance(*last.at, [player], Attendance.WITHDRAWN)
    assert not last.snapshot.rounds and player not in read_stage(*last.at).with_partners(last.snapshot.by_id)


def test_the_hall_gives_the_colours_of_the_game_that_is_on(tmp_path):
    series = replace(preset_named("knockout"), profile="go")
    with create_event(tmp_path / "e.tdapp", series, settings={"match": "best-of-3"}) as desk:
        (running := Running(desk, 1)).add("Name,Rank\nAlder,1d\nBirch,1d")
        drawing.draw_and_publish(*running.at)

        def white():
            table = games_by_name.by_name(read_stage(*running.at), running.snapshot.round(1))
            return next(row[0] for row in table.rows if "White" in row)

        first = white()
        results.enter_result(desk, 1, "1-0", one_game=True)
        assert {first, white()} == {"Alder", "Birch"}
