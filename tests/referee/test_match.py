import json
import multiprocessing
import socket
import struct
import threading
from dataclasses import replace

import pytest

from tdapp.engine.errors import Refusal
from tdapp.engine.game.addresses import Address, read_address
from tdapp.referee import kif, protocol
from tdapp.referee.interpreter import Interpreter, Limits, RulesFailed
from tdapp.referee.match import play_match
from tdapp.referee.player import PlayerServer, RandomPlayer
from tdapp.referee.records import Conditions, Ending, Plan, Seat, Step, ggp_base_json
from tdapp.referee.wire import Fault, Message, send_all
from tests.players import MATCHING, ONE_STEP, after, built_in, deaf_socket, http, sending, silent, trickling

QUICK = Conditions(start_clock=5, play_clock=5, scramble=False)
DIGITS = " ".join(f"(d {n})" for n in range(100))


def play(rules, *players, seed=1, cancel=None, **conditions):
    seats = tuple(Seat(f"Prøgram\r\n{n}", getattr(player, "address", player)) for n, player in enumerate(players))
    news = []
    _, outcome = play_match(Plan("game", rules, seats, replace(QUICK, **conditions), seed, "M1"), news.append, cancel)
    return [step for step in news if isinstance(step, Step)], outcome


def reset(program, connection, move):
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    connection.close()


def endless_reply(program, connection, move):
    connection.sendall(b"HTTP/1.0 200 OK\r\n\r\n")
    while not program.closing.is_set():
        connection.sendall(b"x" * 4096)


def test_the_messages_of_a_match(program):
    left, right = program(), program(pick=-1)
    steps, outcome = play(MATCHING + "; a comment", left, right)
    assert (outcome.ending, outcome.goals, len(steps)) == (Ending.FINISHED, (100, 0), 3)
    assert right.heard[0].startswith("( START M1 right ( (role left) (role right) (init")
    assert right.heard[0].endswith("(not same)) ) 5 5 )")
    joint = "( (say heads) (say tails) )"
    assert left.heard[1:] == ["( PLAY M1 NIL )", f"( PLAY M1 {joint} )", f"( STOP M1 {joint} )"]
    assert left.heads[0][0] == "POST / HTTP/1.0\r\n" and "Receiver: program-0\r\n" in left.heads[0]


def test_all_players_are_asked_at_once(program):
    meeting = threading.Barrier(2, timeout=4)

    def waits_for_the_other(program, connection, move):
        meeting.wait()
        connection.sendall(http(move))

    steps, _ = play(MATCHING, program(waits_for_the_other), program(waits_for_the_other))
    assert not any(answer.fault for step in steps for answer in step.answers)


def test_every_kind_of_bad_player_in_one_match(program):
    faults = [
        (None, None),
        (silent, Fault.TIMEOUT),
        (after(3), Fault.TIMEOUT),
        (trickling, Fault.TIMEOUT),
        (sending(http("(say heads)" + " " * 70_000)), Fault.ILLEGAL),
        (endless_reply, Fault.ILLEGAL),
        (sending(http("(say heads")), Fault.ILLEGAL),
        (sending(http(b"\xff\xfe\x00)(")), Fault.ILLEGAL),
        (sending(http("(" * 30_000)), Fault.ILLEGAL),
        (sending(http("")), Fault.ILLEGAL),
        (sending(b"(say heads)"), Fault.ILLEGAL),
        (sending(http("(say heads) (say tails)")), Fault.ILLEGAL),
        (sending(http("(say left)")), Fault.ILLEGAL),
        (sending(http("(say ?word)")), Fault.ILLEGAL),
        (sending(b""), Fault.CONNECTION),
        (sending(http("(say heads)")[:-3]), Fault.CONNECTION),
        (reset, Fault.CONNECTION),
    ]
    players = [program(hook) for hook, _ in faults]
    roles = " ".join(f"(role r{n})" for n in range(len(players) + 1))
    rules = MATCHING.replace("(role Left) (role Right)", roles) + "(<= (next (round 3)) (true (round 1)))"
    with deaf_socket() as deaf:
        steps, outcome = play(rules, *players, Address(*deaf.getsockname()), play_clock=1, grace=0.5)
    assert [answer.fault for answer in steps[0].answers] == [None] * len(players) + [Fault.CONNECTION]
    assert [answer.fault for answer in steps[1].answers] == [fault for _, fault in faults] + [Fault.CONNECTION]
    moves = [answer.move for answer in steps[1].answers]
    assert set(moves) == {"(say heads)", "(say tails)"} and outcome.ending is Ending.FINISHED
    assert {player.heard[-1] for player in players} == {f"( STOP M1 ( {' '.join(moves)} ) )"}
    assert all(answer.reason for answer in steps[1].answers[1:])
    record = json.loads(ggp_base_json("M1", QUICK, [""] * len(moves), steps, outcome))
    assert [record["errors"][1][n] for n in (0, 1, 6, 12, 14)] == ["", "TO", "IL null", "IL ( say left )", "CE"]


@pytest.mark.parametrize(
    "reply",
    [
        b"HTTP/1.0 200 OK\ncontent-LENGTH: 2\n\ngo and more",
        b"HTTP/1.0 200 OK\r\n\r\n go\r\n\0",
        b"hello\r\nContent-length: 2\r\n\r\ngo",
        b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\ng\r\n1\r\no\r\n0\r\n\r\n",
    ],
)
def test_replies_are_read_leniently(program, reply):
    player = program()
    player.hooks["info"] = sending(reply)
    assert send_all({0: Message(player.address, "", "( INFO )")}, 5)[0].text == "go"


def test_neither_a_proxy_nor_a_redirect_is_followed(program, monkeypatch):
    player, other = program(), program()
    player.hooks["info"] = sending(b"HTTP/1.0 307 Moved\r\nLocation: http://%b/\r\n\r\n" % str(other.address).encode())
    for name in ("http_proxy", "HTTP_PROXY", "ALL_PROXY"):
        monkeypatch.setenv(name, f"http://{other.address}")
    assert protocol.ask_info({0: ("A", player.address)})[0].is_alive
    assert (player.commands, other.commands) == (["INFO"], [])


def test_a_reply_just_after_the_clock_is_within_the_grace(program):
    steps, _ = play(ONE_STEP, program(after(1.1)), play_clock=1, grace=4)
    assert steps[1].answers[0].fault is None and steps[1].answers[0].seconds > 1


def test_a_replaced_move_comes_from_the_seed_and_the_player_is_asked_again(program):
    player = program(sending(http("nil")))
    games = [[step.answers[0].move for step in play(built_in("lanterns"), player, seed=n)[0]] for n in (1, 1, 2)]
    assert games[0] == games[1] != games[2]
    assert player.heard[2] == f"( PLAY M1 ( {games[0][1]} ) )"


def test_scrambling_hides_the_words_from_players_only(program):
    honest, guessing = program(), program(sending(http("(say heads)")))
    steps, _ = play(MATCHING, honest, guessing, scramble=True)
    words = set(kif.WORD.findall(" ".join(honest.heard)))
    assert not words & {"left", "say", "heads", "?who"} and words >= {"role", "legal", "50", "<="}
    assert [answer.fault for answer in steps[1].answers] == [None, Fault.ILLEGAL]
    assert steps[1].answers[0].move in ("(say heads)", "(say tails)")


def test_only_ascii_is_sent_and_case_does_not_matter(program):
    shouting = program(lambda program, connection, move: connection.sendall(http(f"( {move.upper()} )")))
    steps, _ = play(ONE_STEP.replace(" go", " gå"), shouting)
    assert (steps[1].answers[0].move, steps[1].answers[0].fault) == ("gå", None)


def test_forfeiture_ends_a_match_of_two(program):
    good, bad = program(), program(sending(http("nil")))
    steps, outcome = play(built_in("thin-ice"), bad, good, forfeit_after=2)
    assert (outcome.ending, outcome.goals, outcome.forfeited, len(steps)) == (Ending.FORFEIT, (0, 100), {0}, 3)
    assert good.heard[-1] == "( ABORT M1 )"


def test_two_of_three_play_on_after_a_forfeit(program):
    steps, outcome = play(built_in("orchard"), program(), program(sending(b"")), program(pick=-1), forfeit_after=1)
    assert (outcome.ending, len(steps), outcome.goals[1]) == (Ending.FINISHED, 5, 0) and sum(outcome.goals)


@pytest.mark.parametrize(
    ("old", "new", "ending", "last"),
    [
        ("(goal solo 100)", "", Ending.NO_GOALS, "STOP"),
        ("(true done)", "(true never)", Ending.ENDLESS, "ABORT"),
        ("(legal solo go)", "", Ending.NO_MOVE, "ABORT"),
    ],
)
def test_a_game_without_a_result_needs_a_ruling(program, old, new, ending, last):
    player = program()
    _, outcome = play(ONE_STEP.replace(old, new), player, most_steps=5)
    assert (outcome.ending, outcome.goals, player.commands[-1]) == (ending, (None,), last)
    assert ending.needs_ruling and outcome.reason


def test_the_referee_plays_the_role_of_chance(program):
    player = program()
    steps, outcome = play(MATCHING.replace("Right", "random").replace("right", "random"), player)
    assert outcome.ending is Ending.FINISHED and steps[1].answers[1].move.startswith("(say")
    with pytest.raises(Refusal, match=r"needs 2 players \(left and right\), not 1"):
        play(MATCHING, player)
    assert player.commands.count("START") == 1


def test_cancelling_does_not_wait_for_the_clock(program):
    cancel = threading.Event()
    player = program(lambda program, *_: cancel.set() or program.closing.wait())
    steps, outcome = play(ONE_STEP, player, cancel=cancel, play_clock=600)
    assert (outcome.ending, len(steps), player.commands) == (Ending.CANCELLED, 1, ["START", "PLAY", "ABORT"])


def test_a_step_that_takes_too_long_is_stopped():
    slow = f"{DIGITS} (<= (next x) (d ?a) (d ?b) (d ?c) (d ?e) (d ?f) (d ?g) (distinct ?g ?g))"
    _, outcome = play(ONE_STEP + slow, None, limits=Limits(seconds=0.5))
    assert outcome.ending is Ending.RULES_FAILED and "more than 0.5 seconds" in outcome.reason
    assert not multiprocessing.active_children()


def test_rules_that_take_too_much_memory_are_stopped():
    greedy = f"{DIGITS} (<= (init (x ?a ?b ?c ?e)) (d ?a) (d ?b) (d ?c) (d ?e))"
    with (
        Interpreter(ONE_STEP + greedy, "game", Limits(megabytes=120)) as rules,
        pytest.raises(RulesFailed, match="120 MB"),
    ):
        rules.start()


def test_recursion_deeper_than_pythons_default():
    chain = " ".join(f"(succ {n} {n + 1})" for n in range(3000))
    far = "(<= (reach ?y) (succ ?x ?y) (reach ?x)) (reach 0) (<= (init far) (reach 3000))"
    with Interpreter(ONE_STEP + chain + far, "game", Limits()) as rules:
        assert "far" in rules.start().state


def test_the_random_player_as_a_server():
    with PlayerServer(Address("127.0.0.1", 0), RandomPlayer(1)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        address = Address(*server.server_address)
        steps, outcome = play(built_in("thin-ice"), None, address, scramble=True, start_clock=60)
        presence = protocol.ask_info({0: ("", address)})[0]
        server.shutdown()
    assert sorted(outcome.goals) == [0, 100] and not any(a.fault for step in steps for a in step.answers)
    assert (presence.name, presence.is_busy) == ("tdapp-random", False)


@pytest.mark.parametrize(
    ("text", "address"),
    [
        (" Lab-3.example:9147 ", Address("lab-3.example", 9147)),
        ("http://127.0.0.1:80/", Address("127.0.0.1", 80)),
        ("[::1]:9147", Address("::1", 9147)),
        ("localhost : 9147", Address("localhost", 9147)),
        ("Random", None),
    ],
)
def test_reading_an_address(text, address):
    assert read_address(text) == address


@pytest.mark.parametrize("text", ["", "host", ":9147", "host:0", "host:70000", "127.1:80", "a..b:1", "u@h:1", "h:1/x"])
def test_nothing_is_guessed_in_an_address(text):
    with pytest.raises(Refusal):
        read_address(text)
