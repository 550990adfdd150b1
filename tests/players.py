"""Programs for the referee to talk to. Each listens on loopback, at a port that the system picks."""

import socket
import socketserver
import threading

import pytest

from tdapp import paths
from tdapp.director.programs import library, presence
from tdapp.director.programs.game_files import GameFile
from tdapp.engine.game.addresses import Address
from tdapp.referee import kif
from tdapp.referee.machine import Machine

# Both choose at once, twice. Those who end on the same word share the points.
MATCHING = """
(role Left) (role Right) (init (round 1)) (word Heads) (word Tails)
(<= (legal ?who (say ?word)) (role ?who) (word ?word))
(<= (next (round 2)) (true (round 1)))
(<= (next (round 3)) (true (round 2)))
(<= (next (said ?who ?word)) (does ?who (say ?word)))
(<= terminal (true (round 3)))
(<= same (true (said left ?word)) (true (said right ?word)))
(<= (goal ?who 50) (role ?who) same)
(<= (goal ?who 100) (true (said ?who heads)) (not same))
(<= (goal ?who 0) (true (said ?who tails)) (not same))
"""
ONE_STEP = """(role solo) (init ready) (legal solo go) (<= (next done) (does solo go))
(<= terminal (true done)) (goal solo 100)"""


def built_in(name):
    return (paths.RESOURCES / "games" / f"{name}.kif").read_text()


def http(body):
    body = body.encode() if isinstance(body, str) else body
    return b"HTTP/1.0 200 OK\r\nContent-type: text/acl\r\nContent-length: %d\r\n\r\n%b" % (len(body), body)


class Program(socketserver.ThreadingTCPServer):
    """Follows the game from its messages alone, and plays its first legal move, or with ``pick=-1`` its last.

    ``on_play`` and ``on_start`` take over the reply. They get the program, the connection and what it would answer.
    """

    daemon_threads = True

    def __init__(self, on_play=None, on_start=None, pick=0):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = Address(*self.server_address)
        self.hooks, self.pick = {"play": on_play, "start": on_start}, pick
        self.heard, self.heads, self.closing = [], [], threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def commands(self):
        return [text.split()[1] for text in self.heard]

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def think(self, message):
        if message[0] == "start":
            self.machine = Machine("\n".join(map(kif.write, message[3])), "game")
            self.role, self.position = self.machine.describe().roles.index(message[2]), self.machine.start()
        elif message[0] in ("play", "stop") and message[2] != "nil":
            self.position = self.machine.advance([kif.write(move) for move in message[2]])
        if message[0] == "play":
            return self.position.legal[self.role][self.pick]
        return "( ( name Test Bot ) ( status available ) )" if message[0] == "info" else "ready"


class _Handler(socketserver.StreamRequestHandler):
    def handle(self):
        program, head = self.server, [line.decode() for line in iter(self.rfile.readline, b"\r\n")]
        size = next(int(line.split(":")[1]) for line in head if line.startswith("Content-Length"))
        text = self.rfile.read(size).decode("ascii")
        program.heard.append(text)
        program.heads.append(head)
        message = kif.read_one(text)
        answer = program.think(message)
        try:
            if hook := program.hooks.get(message[0]):
                hook(program, self.connection, answer)
            else:
                self.connection.sendall(http(answer))
        except OSError:
            pass


def silent(program, connection, move):
    program.closing.wait()


def after(seconds):
    return lambda program, connection, move: program.closing.wait(seconds) or connection.sendall(http(move))


def once(event):
    """Answers only when the event is set."""
    return lambda program, connection, move: event.wait(60) and connection.sendall(http(move))


def trickling(program, connection, move):
    for byte in http(move):
        if program.closing.wait(0.05):
            return
        connection.sendall(bytes([byte]))


def sending(data):
    return lambda program, connection, move: connection.sendall(data)


def deaf_socket():
    """Bound and not listening, so that it refuses connections and nobody else can take the port."""
    held = socket.socket()
    held.bind(("127.0.0.1", 0))
    return held


@pytest.fixture
def program():
    """Starts programs, and stops them afterwards."""
    started = []
    yield lambda *args, **kwargs: started.append(Program(*args, **kwargs)) or started[-1]
    for each in started:
        each.close()


def tournament(new_event, addresses, preset="programs-round-robin", game=MATCHING, **settings):
    """Programs A, B... at these addresses or servers. ``game`` is the text of the rules, or a built-in game's name."""
    running = new_event(preset=preset, **{"pace": 0, "start_clock": 60, "play_clock": 60, **settings})
    for name, address in zip("ABCDEFGHIJKL", addresses, strict=False):
        presence.add_program(*running.at, name, str(getattr(address, "address", address)))
    if game:
        library.choose_game(*running.at, add_rules(running.desk, game) if "(" in game else game, 1)
    return running


def add_rules(desk, text, name="test game"):
    return library.add_game(desk, GameFile(name, text, Machine(text, name).describe(), {}))
