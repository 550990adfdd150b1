"""Tournaments of programs, on real files and sockets."""

import json
import subprocess
import sys
import threading
import time

import pytest

from tdapp.director.hall.content import hall
from tdapp.director.opening.desks import open_desk
from tdapp.director.oversight import check
from tdapp.director.papers.documents import document
from tdapp.director.places.standings import standings
from tdapp.director.play import results
from tdapp.director.programs import fixtures, library, presence, rounds, runs, scenes, verdicts
from tdapp.director.programs.fixtures import State
from tdapp.director.programs.playing import Referee
from tdapp.director.reading.stage import read_rules
from tdapp.director.rounds import drawing
from tdapp.director.rounds.progress import progress
from tdapp.director.setup import event
from tdapp.engine.errors import FileTrouble, Objection, Refusal
from tdapp.engine.game.addresses import Address
from tdapp.engine.stage.matchplay import code_of
from tdapp.referee.records import Ending
from tests.players import MATCHING, ONE_STEP, add_rules, deaf_socket, http, once, sending, silent, tournament


def play(running):
    referee = Referee(running.desk)
    rounds.play_next(referee, *running.at)
    referee.wait()
    return fixtures.fixtures(*running.at, running.snapshot.published)


def pump_until(referee, condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        referee.pump()
        time.sleep(0.01)


def codes(matches):
    return [code_of([game.result for game in each.match.games]) for each in matches]


def test_a_rounds_matches_run_at_once_and_goal_values_become_results(new_event, program):
    meeting = threading.Barrier(4, timeout=30)

    def waits_for_all(program, connection, move):
        meeting.wait()
        connection.sendall(http(move))

    players = [program(waits_for_all, pick=pick) for pick in (0, 0, 0, -1)]
    running = tournament(new_event, players, "programs-swiss", scramble="no")
    pairs = (zip(each.names, codes([each])[0].split("-"), strict=True) for each in play(running))
    goals = dict(pair for each in pairs for pair in each)
    assert sorted(goals.values()) == ["0", "100", "50", "50"] and goals["D"] == "0"
    assert sorted(running.values("NBW").values()) == [0, 0.5, 0.5, 1]
    assert not any(sum(run.faults) for run in runs.runs(running.desk))

    running.desk.undo()
    assert sorted(each.state.name for each in fixtures.fixtures(*running.at, 1)) == ["OPEN", "OVER"]
    record = json.loads(runs.match_json(running.desk, 2))
    assert (len(record["states"]), len(record["moves"]), record["errors"]) == (3, 2, [["", ""]] * 3)
    assert record["isCompleted"] and sum(record["goalValues"]) == 100 and record["states"][0] == "( ( round 1 ) )"
    assert any(record["matchId"] in player.heard[0] for player in players)


@pytest.mark.parametrize(("preset", "size", "played"), [("programs-swiss", 8, 4), ("programs-round-robin", 3, 4)])
def test_roles_alternate(new_event, preset, size, played):
    running, firsts = tournament(new_event, ["random"] * size, preset), []
    while len(firsts) < size * played // 2:
        number = drawing.draw_and_publish(*running.at)
        firsts += (each.in_role_order()[0] for each in fixtures.fixtures(*running.at, number))
        running.finish_round("50-50")
    assert {firsts.count(entrant.id) for entrant in running.snapshot.entrants} == {played // 2}


def test_a_drawn_knock_out_game_is_replayed_in_the_other_role_and_then_ruled_on(new_event, program):
    players = [program(), program()]
    running = tournament(new_event, players, "programs-knockout", match="1", replays=1, scramble="no")
    [match] = play(running)
    assert [run.names for run in match.runs] == [("A", "B"), ("B", "A")]
    assert (match.state, progress(*running.at).step_label) == (State.RULING, "Rule on 1 game")
    with pytest.raises(Refusal, match="waits for your ruling"):
        play(running)
    with pytest.raises(Refusal, match="cannot decide a knock-out"):
        verdicts.rule(*running.at, match.match.id, [50, 50])
    verdicts.rule(*running.at, match.match.id, [0, 100], why="by lot")
    assert standings(*running.at).rows[0].name == "B"
    assert event.log(running.desk)[-1].text == "Round 1, table 1, by ruling: A 0; B 100 (by lot)"


def test_a_forfeit_is_a_forfeit_in_the_results(new_event, program):
    running = tournament(new_event, [program(sending(http("nil"))), "random"], forfeit_after=1)
    [match] = play(running)
    assert codes([match]) == ["-+" if match.names[0] == "A" else "+-"]


def test_three_roles_everyone_has_each_and_the_papers_follow(new_event):
    rules = "(role a) (role b) (role c) (<= (legal ?r go) (role ?r)) (next end) (<= terminal (true end))"
    running = tournament(new_event, ["random"] * 4, game="")
    name = add_rules(running.desk, f"{rules} (goal a 90) (goal b 30) (goal c 0)")
    with pytest.raises(Objection, match="will change to the system Roles in rotation"):
        library.choose_game(*running.at, name, 1)
    library.choose_game(*running.at, name, 1, override=True)
    assert read_rules(*running.at).settings.play_clock == 60
    [match] = play(running)
    assert codes([match]) == ["90-30-0 30-0-90 0-90-30"]
    assert sorted(row.rounds for row in standings(*running.at).rows) == [("40",)] * 3 + [("bye",)]
    assert document(running.desk, running.stage, "pairings").tables[0].rows[0][-1] == "120 – 120 – 120"
    for name in ("pairings-by-name", "slips", "crosstable", "final-ranking"):
        assert match.names[2] in str(document(running.desk, running.stage, name).tables[0].rows)
    assert check.check(running.desk) == [] and hall(running.desk.path).panels
    verdicts.rule(*running.at, match.match.id, [1, 2, 3], game_number=2)
    assert codes(fixtures.fixtures(*running.at, 1)) == ["90-30-0 1-2-3 0-90-30"]
    with pytest.raises(Refusal, match="3 sides"):
        results.enter_result(running.desk, match.match.id, "100-0")
    with pytest.raises(Refusal, match="from 0 to 100"):
        results.enter_result(running.desk, match.match.id, "101-0-0")


def test_a_game_without_goals_goes_to_the_director(new_event):
    running = tournament(new_event, ["random"] * 2, "programs-rotation", ONE_STEP.replace("(goal solo 100)", ""))
    first, _ = play(running)
    assert (first.state, first.runs[0].outcome.ending) == (State.RULING, Ending.NO_GOALS)
    assert "needs a ruling. The game ended, but its rules give solo no single" in running.desk.last_change.label
    verdicts.rule(*running.at, first.match.id, [70])
    library.choose_game(*running.at, add_rules(running.desk, ONE_STEP), 1, override=True)
    assert codes(play(running)) == ["70", "100"]


def test_cancelling_one_match_or_taking_it_back_aborts_it_at_its_players(new_event, program):
    players = [program(silent) for _ in range(4)]
    running = tournament(new_event, players)
    referee = Referee(running.desk)
    rounds.play_next(referee, *running.at)
    pump_until(referee, lambda: all("PLAY" in player.commands for player in players))
    first, second = running.snapshot.round(1).matches
    referee.cancel(first.id)
    pump_until(referee, lambda: not referee.has(first.id))
    assert [each.state for each in fixtures.fixtures(*running.at, 1)] == [State.CANCELLED, State.PLAYING]
    live = scenes.live_scenes(*running.at)[1]
    assert live.is_live and live.clock == 60 and all(each.is_thinking for each in live.contenders)
    results.enter_result(running.desk, second.id, "0-100")
    referee.wait()
    assert [player.commands for player in players] == [["START", "PLAY", "ABORT"]] * 4
    assert codes(fixtures.fixtures(*running.at, 1)) == [None, "0-100"]


def test_after_a_kill_the_steps_are_kept_the_players_told_and_the_match_replayed(new_event, program):
    released = threading.Event()

    def second_move_late(program, connection, move):
        (once(released) if program.commands.count("PLAY") == 2 else sending(http(move)))(program, connection, move)

    players = [program(second_move_late), program()]
    running = tournament(new_event, players, cycles=1)
    running.desk.close()
    with subprocess.Popen([sys.executable, "-m", "tdapp", "play", running.desk.path], stdout=subprocess.DEVNULL) as cli:
        try:
            with open_desk(running.desk.path, write=False) as reader:
                deadline = time.monotonic() + 60
                while players[0].commands.count("PLAY") < 2 or not any(run.steps for run in runs.runs(reader)):
                    assert time.monotonic() < deadline
                    time.sleep(0.05)
        finally:
            cli.kill()
    running.desk = open_desk(running.desk.path)
    referee = Referee(running.desk)
    assert "Interrupted when tdapp stopped: Round 1, table 1" in referee.recover()[0]
    referee.wait()
    match_id = players[0].heard[0].split()[2]
    assert [player.heard[-1] for player in players] == [f"( ABORT {match_id} )"] * 2
    [match] = fixtures.fixtures(*running.at, 1)
    assert (match.state, match.runs[0].steps) == (State.INTERRUPTED, 1)
    released.set()
    assert play(running)[0].state is State.OVER
    assert [player.commands.count("ABORT") for player in players] == [1, 1]


def test_a_file_that_takes_no_more_stops_play_and_loses_no_step(new_event, program):
    player = program(lambda p, *rest: (silent if p.commands.count("PLAY") == 2 else sending(http(rest[1])))(p, *rest))
    running = tournament(new_event, [player, "random"])
    referee = Referee(running.desk)
    rounds.play_next(referee, *running.at)
    referee.pump()
    running.desk._file._raw.execute("PRAGMA query_only = ON")
    while player.commands.count("PLAY") < 2:
        time.sleep(0.01)
    with pytest.raises(FileTrouble):
        referee.pump()
    running.desk._file._raw.execute("PRAGMA query_only = OFF")
    referee.wait()
    [run] = runs.runs(running.desk)
    assert (run.steps, run.outcome.ending, player.commands[-1]) == (1, Ending.CANCELLED, "ABORT")


def test_a_draft_that_the_rules_object_to_can_be_played_anyway(new_event):
    running = tournament(new_event, ["random"] * 2, "programs-swiss", rounds=1)
    drawing.draw(*running.at)
    event.change_settings(*running.at, {"play_clock": "5"})
    assert not running.view().notes
    event.change_settings(*running.at, {"first_seeding": "fold"})
    referee = Referee(running.desk)
    with pytest.raises(Objection):
        rounds.play_next(referee, *running.at)
    assert rounds.play_next(referee, *running.at, override=True) == (running.stage, 1) and referee.is_playing


def test_a_player_that_missed_the_end_is_told_before_its_next_match(new_event, program):
    player = program()
    player.hooks["stop"] = sending(b"")
    running = tournament(new_event, [player, "random"])
    play(running)
    player.hooks.clear()
    play(running)
    assert player.commands[3:6] == ["STOP", "ABORT", "START"]
    assert player.heard[4].split()[2] == player.heard[0].split()[2]


def test_a_program_that_is_entered_twice_plays_one_match_at_a_time(new_event, program):
    player = program()
    running = tournament(new_event, [player, player], "programs-rotation", ONE_STEP)
    assert codes(play(running)) == ["100", "100"]
    assert player.commands == ["START", "PLAY", "STOP"] * 2


@pytest.mark.parametrize(
    ("addresses", "game", "cause"),
    [(["random", ""], MATCHING, "No address is entered for B"), (["random"] * 2, "", "Choose the game of round 1")],
    ids=["address", "game"],
)
def test_a_round_that_cannot_be_played_is_not_published(new_event, addresses, game, cause):
    running = tournament(new_event, addresses, game=game)
    with pytest.raises(Refusal, match=cause):
        play(running)
    assert not running.snapshot.rounds


def test_the_library_and_the_game_of_each_round(new_event):
    running = tournament(new_event, ["random"] * 4, cycles=1)
    assert add_rules(running.desk, f"; again\n{MATCHING}", "copy") == "test game"
    assert add_rules(running.desk, ONE_STEP) == "test game (2)"
    library.choose_game(*running.at, "thin-ice", 3)
    assert [library.chosen_game(*running.at, n).name for n in (1, 2, 3)] == ["test game", "test game", "thin-ice"]
    with pytest.raises(Refusal, match="is the game of round 3"):
        library.remove_game(running.desk, "thin-ice")
    drawing.draw_and_publish(*running.at)
    with pytest.raises(Refusal, match="Add a stage or a section"):
        library.choose_game(*running.at, "orchard", 2, override=True)
    library.remove_game(running.desk, "test game (2)")
    assert [game.name for game in library.games(running.desk)] == ["test game", "thin-ice"]


def test_the_connection_test(new_event, program):
    busy = program()
    busy.hooks["info"] = sending(http("busy"))
    with deaf_socket() as deaf:
        running = tournament(new_event, [program(), busy, Address(*deaf.getsockname()), "Random", ""])
        found = list(presence.try_connections(presence.programs(*running.at)).values())
    assert [each.is_ready for each in found] == [True, False, False, True, False]
    assert "Test Bot" in found[0].text and "busy" in found[1].text and "Nothing is listening" in found[2].text
    with pytest.raises(Refusal, match="not an address"):
        presence.add_program(*running.at, "F", "no port")


def test_a_list_of_programs_is_imported_with_their_addresses(new_event, program):
    running, address = tournament(new_event, []), program().address
    running.add(f"Program,Host,Port\nDeep Thought,{address.host},{address.port}\nCoin,random,")
    assert [(row.name, row.address) for row in presence.programs(*running.at)] == [
        ("Deep Thought", str(address)),
        ("Coin", "random"),
    ]
    people = new_event("Name,Address\nOla Berg,Main Street 5\nMin Cho,Mill Lane 7")
    assert "Columns left out: Address." in people.desk.last_change.warnings
