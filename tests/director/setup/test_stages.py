"""Pools, brackets and stages that feed each other, in real files."""

import contextlib
import random

import pytest

import tdapp
from tdapp.director.oversight.check import check
from tdapp.director.people import registration
from tdapp.director.places import bands
from tdapp.director.places.group_ranking import rank_groups
from tdapp.director.play import arranging, attendance, corrections, repairs, results
from tdapp.director.reading.stage import read_stage
from tdapp.director.rounds import drawing
from tdapp.director.rounds.next_round import pair_next
from tdapp.director.rounds.progress import progress
from tdapp.director.setup import event, stages
from tdapp.director.transfer import exporting
from tdapp.engine.errors import Objection, Refusal
from tdapp.engine.stage.qualifying import Qualifying
from tdapp.engine.stage.snapshot import Attendance
from tests.events import Running, favourite, stored_rows
from tests.sweeps import sweep


def drawn(running):
    return [[tuple(sorted(match.entrants)) for match in round_.matches] for round_ in running.snapshot.rounds]


def field(running, stage):
    return {entrant.id for entrant in read_stage(running.desk, stage).snapshot.entrants}


def match_between(running, *entrants):
    return next(m for round_ in running.snapshot.rounds for m in round_.matches if set(m.entrants) == set(entrants))


def upset(running, *entrants, **options):
    match = match_between(running, *entrants)
    results.enter_result(running.desk, match.id, favourite(match)[::-1], **options)


def finish_stage(running):
    while progress(*running.at).step_label.startswith("Draw"):
        drawing.draw_and_publish(*running.at)
        results.enter_results(running.desk, {m.id: favourite(m) for m in running.snapshot.rounds[-1].matches})


def test_correcting_an_early_result_lists_what_changes_and_clears_only_that(new_event):
    running = new_event(8, "knockout")
    running.play_out()
    before = stored_rows(running.desk.path)
    with pytest.raises(Objection, match="This changes 2 matches") as caught:
        upset(running, 4, 5)
    assert "becomes P01, Pat against P05, Pat, and loses its result" in str(caught.value)
    assert stored_rows(running.desk.path) == before
    upset(running, 4, 5, override=True)
    assert drawn(running)[1:] == [[(1, 5), (2, 3)]]
    assert [match.is_over for match in running.snapshot.rounds[1].matches] == [False, True]
    assert running.play_out() == [[(1, 5)], [(1, 2)]]
    for _ in range(4):
        running.desk.undo()
    assert stored_rows(running.desk.path) == before


def test_a_new_score_with_the_same_winner_changes_nothing_else(new_event):
    running = new_event(4, "knockout")
    running.play_out()
    results.enter_result(running.desk, match_between(running, 1, 4).id, "11-3 11-9")
    assert progress(*running.at).step_label == "Print the final standings"


def test_a_series_is_entered_game_by_game(new_event):
    running = new_event(2, "knockout", match="best-of-3")
    drawing.draw_and_publish(*running.at)
    steps = []
    for code in ("1-0", "0-1", "0-1"):
        results.enter_result(running.desk, 1, code, one_game=True)
        steps.append(progress(*running.at).step_label)
    assert steps == ["Enter 1 result", "Enter 1 result", "Print the final standings"]
    assert running.values("WINS") == {"P02": 1, "P01": 0}


def test_pools_feed_a_bracket_with_pool_mates_apart(new_event):
    running = new_event(22, "pools-knockout")
    with pytest.raises(Refusal, match="Pools is not finished"):
        drawing.draw(running.desk, 2)
    rounds = running.play_out()
    assert [len(games) for games in rounds] == [10] * 5 + [4, 2, 2]
    assert field(running, 2) == set(range(1, 9))
    assert not {frozenset(game) for games in rounds[5:7] for game in games} & {
        frozenset(game) for games in rounds[:5] for game in games
    }
    assert (event.find_stage(running.desk), check(running.desk)) == (2, [])


def test_a_corrected_pool_score_reseeds_a_bracket_that_has_no_result_and_only_warns_after(new_event):
    pools = new_event(8, "pools-knockout", pool_size=4)
    finish_stage(pools)
    bracket = Running(pools.desk, pair_next(*pools.at)[0])
    upset(pools, 4, 5)
    assert (field(pools, 2), bracket.snapshot.published) == ({1, 2, 3, 5}, 1)
    assert "has been drawn again" in pools.desk.last_change.warnings[0]

    bracket.finish_round()
    results.enter_result(pools.desk, match_between(pools, 4, 5).id, favourite(match_between(pools, 4, 5)))
    assert (field(pools, 2), pools.desk.last_change.overtaken_stage) == ({1, 2, 3, 5}, 2)
    with pytest.raises(Objection, match="2 results"):
        corrections.start_again(*bracket.at)
    corrections.start_again(*bracket.at, override=True)
    assert field(pools, 2) == {1, 2, 3, 4}


@pytest.mark.parametrize(
    ("rule", "going"),
    [
        (Qualifying(1), {1, 2, 3}),
        (Qualifying(1, best_next=1), {1, 2, 3, 6}),
        (Qualifying(1, added=(9,)), {1, 2, 3, 9}),
        (Qualifying(1, dropped=(1,)), {2, 3, 6}),
    ],
)
def test_who_goes_on(new_event, rule, going):
    running = new_event(9, "round-robin", pools=3, tie_breaks="PTS,GD")
    follower = stages.add_stage(*running.at, "knockout", rule)
    finish_stage(running)
    match = match_between(running, 6, 7)
    results.enter_result(running.desk, match.id, "9-0" if match.entrants[0] == 6 else "0-9")
    assert field(running, follower) == going


CHAINS = [
    (first, second)
    for first in ("go-swiss", "round-robin", "knockout", "double-knockout")
    for second in ("swiss", "mcmahon", "round-robin", "knockout", "double-knockout")
]


@pytest.mark.parametrize(("first", "second"), sweep(CHAINS, sample=CHAINS[::4]))
def test_any_system_feeds_any_other_and_some_start_later(new_event, first, second):
    running = new_event(7, first, rounds=2) if first == "go-swiss" else new_event(7, first)
    follower = stages.add_stage(*running.at, second, Qualifying(2), settings={"rounds": "2"})
    stages.set_start_stage(running.desk, follower, [7])
    rounds = running.play_out()
    assert 7 not in field(running, 1) and {1, 7} < field(running, follower) < set(range(1, 8))
    assert any(7 in game for games in rounds for game in games)
    assert check(running.desk) == []


def test_a_stage_with_one_entrant_is_refused(new_event):
    running = new_event(4, "round-robin")
    stages.add_stage(*running.at, "knockout", Qualifying(1))
    finish_stage(running)
    with pytest.raises(Refusal, match="would have 1 entrant, and needs at least two"):
        pair_next(*running.at)


def test_a_championship_regroups_until_one_pool_is_left(new_event):
    running = new_event(18, "championship")
    running.play_out()
    assert [len(field(running, stage)) for stage in stages.chain(*running.at)] == [18, 5, 2]
    assert running.values("PTS") == {"P01": 4, "P02": 0}


def test_a_championship_stage_that_leaves_nobody_out_asks_the_director(new_event):
    running = new_event(6, "championship")
    with pytest.raises(Refusal, match="leave nobody out"):
        running.play_out(lambda _: "=")


def test_seeds_by_hand_survive_until_the_stage_starts_again(new_event):
    running = new_event(4, "knockout")
    drawing.draw(*running.at)
    repairs.swap_players(*running.at, 1, 2, 4)
    assert drawn(running) == [[(1, 2), (3, 4)]]
    drawing.discard_draft(*running.at)
    drawing.draw(*running.at)
    assert drawn(running) == [[(1, 2), (3, 4)]]
    corrections.start_again(*running.at)
    drawing.draw(*running.at)
    assert drawn(running) == [[(1, 4), (2, 3)]]


def test_someone_moves_between_started_pools(new_event):
    running = new_event(7, "round-robin", pools=2, slicing="strength")
    running.play()
    with pytest.raises(Objection, match="1 result will no longer count"):
        arranging.move_to_pool(*running.at, 1, 1)
    arranging.move_to_pool(*running.at, 1, 1, override=True)
    later = [game for games in running.play_out() for game in games if 1 in game]
    assert sorted(max(game) for game in later) == [5, 6, 7]
    assert running.values("PTS")["P01"] == 6


def test_a_replacement_takes_the_spot(new_event):
    running = new_event(4, "knockout")
    drawing.draw_and_publish(*running.at)
    reserve = registration.add_player(*running.at, {"family_name": "Reserve"})
    arranging.replace_entrant(*running.at, 4, reserve, override=True)
    assert drawn(running) == [[(1, reserve), (2, 3)]]


def test_a_latecomer_plays_the_bye_holder_in_the_running_round(new_event):
    running = new_event(3, "knockout")
    drawing.draw_and_publish(*running.at)
    late = registration.add_player(*running.at, {"family_name": "Late"})
    drawing.draw(*running.at, round_number=1)
    assert (drawn(running), running.snapshot.rounds[0].byes) == ([[(2, 3), (1, late)]], ())


def test_handicap_and_colours_apply_in_pools(new_event):
    running = new_event("Name,Rank\nAlder,9k\nBirch,5k", "go-swiss")
    follower = stages.add_stage(
        *running.at, "round-robin", Qualifying(2), settings={"handicap_ceiling": "9", "cycles": "2"}
    )
    event.change_settings(*running.at, {"rounds": "1"})
    running.play_out()
    assert running.stage == follower
    assert [(m.seats[0].name, m.game.handicap, m.komi) for n in (1, 2) for m in running.view(n).matches] == [
        ("Birch", 4, 0.5)
    ] * 2


@pytest.mark.parametrize("seed", sweep(range(8), sample=range(2)))
def test_whatever_is_done_the_event_stays_whole_and_can_be_undone(new_event, seed):
    lots = random.Random(seed)
    preset = ["pools-knockout", "double-knockout", "knockout", "championship"][seed % 4]
    running = new_event(lots.randint(5, 9), preset, **({"pool_size": 4} if seed % 4 == 0 else {}))
    desk, start = running.desk, stored_rows(running.desk.path)
    for _ in range(45):
        at = desk, (stage := lots.choice([event.find_stage(desk)] * 4 + stages.chain(desk, 1)))
        snapshot = read_stage(*at).snapshot
        games = [match for round_ in snapshot.rounds for match in round_.matches]
        one, other = lots.choices([e.id for e in snapshot.entrants] or [1], k=2)
        commands = [
            *[lambda at=at: pair_next(*at)] * 4,
            *[
                lambda games=games: results.enter_results(
                    desk, {m.id: lots.choice(["1-0", "0-1"]) for m in games if not m.is_over}
                )
            ]
            * 4,
            lambda games=games: (
                games
                and results.enter_result(desk, lots.choice(games).id, lots.choice(["1-0", "0-1", None]), override=True)
            ),
            lambda at=at: drawing.draw(*at),
            lambda at=at: drawing.withdraw_round(*at),
            lambda at=at, one=one: attendance.set_attendance(
                *at, [one], lots.choice([Attendance.WITHDRAWN, Attendance.HERE])
            ),
            lambda at=at: registration.add_player(*at, {"family_name": f"Late {lots.random()}"}),
            lambda at=at, one=one: registration.remove_players(*at, [one]),
            lambda at=at, one=one, other=other: arranging.swap(*at, one, other, override=True),
            lambda at=at, one=one: arranging.move_to_pool(*at, one, lots.randint(0, 1), override=True),
            lambda at=at, one=one, rounds=snapshot.rounds: repairs.unpair(*at, len(rounds), [one]),
        ]
        with contextlib.suppress(Refusal):
            lots.choice(commands)()
        assert check(desk) == []
        assert Running(desk, stage).view(1).number == 1 and progress(*at).step_label
    running.stage = event.find_stage(desk)
    with contextlib.suppress(Refusal):
        running.play_out()
    while desk.undo_and_redo_labels()[0].partition(" ")[0] != "Import":
        desk.undo()
    assert stored_rows(desk.path) == start


def test_a_pool_is_exported_as_a_swiss_and_a_series_is_refused(new_event, tmp_path):
    running = new_event(5, rounds=1)
    follower = stages.add_stage(*running.at, "round-robin", Qualifying(5))
    final = stages.add_stage(*running.at, "knockout", Qualifying(2), settings={"match": "best-of-3"})
    running.play_out(lambda match: " ".join([favourite(match)] * (1 + bool(match.slot))))
    for name in ("opengotha", "egf", "ffg", "aga", "tde"):
        exporting.export(running.desk, follower, name, tmp_path / name)
    with tdapp.import_event(tmp_path / "back.tdapp", tmp_path / "opengotha") as back:
        assert [row.values["NBW"] for row in back.standings()] == [4, 3, 2, 1, 0]
    with pytest.raises(Refusal, match="no teams or series"):
        exporting.export(running.desk, final, "egf", tmp_path / "final.h9")


@pytest.mark.parametrize("preset", ["round-robin", "knockout"])
def test_someone_who_leaves_before_round_one_is_published_leaves_no_trace(new_event, preset):
    running = new_event(5, preset)
    drawing.draw(*running.at)
    attendance.set_attendance(*running.at, [1], Attendance.WITHDRAWN)
    drawing.draw(*running.at)
    assert (drawn(running), running.snapshot.rounds[0].byes) == ([[(2, 5), (3, 4)]], ())


def test_a_tie_that_enlarges_the_cut_is_pointed_out(new_event):
    running = new_event(6, rounds=1)
    stages.add_stage(*running.at, "knockout", Qualifying(2))
    running.play()
    pair_next(*running.at)
    assert "takes 1 more on than planned" in running.desk.last_change.warnings[0]


def test_everyone_who_is_here_is_on_a_pool_round(new_event):
    running = new_event(6, "round-robin")
    running.play()
    attendance.set_attendance(*running.at, [1], Attendance.WITHDRAWN)
    running.play()
    assert running.snapshot.rounds[1].placed == {2, 3, 4, 5, 6}


def test_what_spans_the_tournament_counts_every_stage_or_says_that_it_does_not(new_event, tmp_path):
    running = new_event(8, rounds=2, placement="NBW,Rating")
    stages.add_stage(*running.at, "knockout", Qualifying(2))
    running.play_out()
    clubs = {row.name: row.score for row in rank_groups(*running.at).rows}
    assert (len(clubs), sum(clubs.values())) == (7, 4 + 4 + 1)
    assert [band.players for band in bands.field(*running.at).bands] == [8]
    assert any("Only the stage Knock-out" in text for text in exporting.export(*running.at, "egf", tmp_path / "out.h9"))
    running.add("Name\nLate")
    assert "has no place for Late" in running.desk.last_change.warnings[-1]
