"""The random player as a server, for trying a network or another referee."""

import http.client
import random
import socket
import socketserver
from typing import cast

from tdapp.engine.errors import Refusal
from tdapp.engine.game.addresses import Address
from tdapp.referee import kif
from tdapp.referee.interpreter import Interpreter, Limits
from tdapp.referee.machine import Position
from tdapp.referee.wire import read_body

_LARGEST_MESSAGE = 32 << 20


class RandomPlayer:
    """Plays one match at a time, as other programs do."""

    def __init__(self, seed: int | None = None) -> None:
        self._lots = random.Random(seed)
        self._match: kif.Term | None = None
        self._rules: Interpreter | None = None
        self._position = Position(())
        self._role = 0

    def answer(self, message: str) -> str:
        try:
            return self._answer(kif.read_one(message))
        except (Refusal, ValueError, IndexError):
            return "nil"

    def close(self) -> None:
        if self._rules:
            self._rules.close()
        self._match = self._rules = None

    def _answer(self, message: kif.Term | None) -> str:
        match message:
            case ("info",):
                return f"( ( name tdapp-random ) ( status {'busy' if self._match else 'available'} ) )"
            case ("start", match_id, role, tuple(sentences), _, _) if not self._match:
                self.close()
                self._rules = Interpreter("\n".join(map(kif.write, sentences)), "the game", Limits())
                self._role = self._rules.description.roles.index(kif.write(role))
                self._position, self._match = self._rules.start(), match_id
                return "ready"
            case ("play", self._match, moves) if self._rules:
                if moves != "nil":
                    joint = [kif.write(kif.plain(move)) for move in moves]
                    if not all(move in legal for move, legal in zip(joint, self._position.legal, strict=True)):
                        return "nil"
                    self._position = self._rules.advance(joint)
                return self._lots.choice(self._position.legal[self._role])
            case ("stop" | "abort" as command, self._match, *_):
                self.close()
                return "done" if command == "stop" else "aborted"
            case ("start" | "play" | "stop" | "abort", *_):
                return "busy"
        return "nil"


class PlayerServer(socketserver.TCPServer):
    allow_reuse_address = True

    def __init__(self, address: Address, player: RandomPlayer) -> None:
        self.player = player
        self.address_family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
        try:
            super().__init__((address.host, address.port), _Handler)
        except OSError as error:
            raise Refusal(f"tdapp cannot listen at {address}: {error.strerror}.") from None

    def server_close(self) -> None:
        super().server_close()
        self.player.close()


class _Handler(socketserver.StreamRequestHandler):
    timeout = 10

    def handle(self) -> None:
        try:
            message = read_body(self.rfile, _LARGEST_MESSAGE).decode("utf-8", "replace")
            body = cast(PlayerServer, self.server).player.answer(message).encode()
            self.wfile.write(
                b"HTTP/1.0 200 OK\r\nContent-Type: text/acl\r\nContent-Length: %d\r\n\r\n%b" % (len(body), body)
            )
        except (EOFError, OSError, OverflowError, ValueError, http.client.HTTPException):
            return
