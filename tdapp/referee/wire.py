"""One message to a player and its reply, over HTTP as players speak it.

The socket goes to the given address and nowhere else: there is no proxy and no redirect. An HTTP library would not
do, since its time limit is for each read, and players' replies are often not quite HTTP.
"""

import http.client
import io
import queue
import re
import socket
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING

from tdapp.engine.game.addresses import Address
from tdapp.engine.words import fold

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

LARGEST_REPLY = 64 * 1024
_LOOK_UP_EVERY = 0.05


class Fault(Enum):
    """The values are stored in event files."""

    TIMEOUT = "timeout"
    ILLEGAL = "illegal"
    CONNECTION = "connection"


@dataclass(frozen=True)
class Message:
    address: Address
    receiver: str
    body: str


@dataclass(frozen=True)
class Reply:
    text: str = ""
    fault: Fault | None = None
    reason: str = ""
    seconds: float = 0

    @property
    def is_answer(self) -> bool:
        """However garbled, it shows that the player has had the message."""
        return self.fault in (None, Fault.ILLEGAL)


def send_all(
    messages: Mapping[int, Message],
    seconds: float,
    cancel: threading.Event | None = None,
    on_reply: Callable[[int, Reply], object] = lambda key, reply: None,
) -> dict[int, Reply]:
    """To all at once, under one deadline that covers finding the host, connecting, sending and the whole reply."""
    clock = _Clock(time.monotonic(), seconds, cancel or threading.Event())
    arrivals: queue.SimpleQueue[tuple[int, Reply]] = queue.SimpleQueue()
    connected: set[int] = set()

    def send(key: int) -> None:
        arrivals.put((key, _exchange(messages[key], clock, lambda: connected.add(key))))

    for key in messages:
        # Looking up a name cannot be interrupted, so the thread may have to be left behind.
        threading.Thread(target=send, args=(key,), daemon=True).start()
    replies: dict[int, Reply] = {}
    while len(replies) < len(messages):
        try:
            key, reply = arrivals.get(timeout=_LOOK_UP_EVERY)
        except queue.Empty:
            if clock.left <= 0:
                break
        else:
            replies[key] = reply
            on_reply(key, reply)
    return {key: replies.get(key) or _late(clock, connected=key in connected) for key in messages}


def read_body(stream: io.BufferedIOBase, most: int) -> bytes:
    """What follows the first line, whatever that says, and the headers. Raises EOFError if it is cut short."""
    if not stream.readline(most):
        raise EOFError
    headers = http.client.parse_headers(stream)
    if "chunked" in headers.get("Transfer-Encoding", "").lower():
        body = b""
        while size := int(stream.readline(most).partition(b";")[0], 16):
            body += _exactly(stream, size, most - len(body))
            stream.readline(most)
        return body
    length = headers.get("Content-Length", "").strip()
    return _exactly(stream, int(length), most) if length.isdecimal() else stream.read()


def _exactly(stream: io.BufferedIOBase, size: int, most: int) -> bytes:
    if not 0 <= size <= most:
        raise OverflowError
    if len(data := stream.read(size)) < size:
        raise EOFError
    return data


@dataclass(frozen=True)
class _Clock:
    started: float
    seconds: float
    cancel: threading.Event

    @property
    def used(self) -> float:
        return time.monotonic() - self.started

    @property
    def left(self) -> float:
        return 0 if self.cancel.is_set() else self.seconds - self.used

    def allow(self) -> float:
        if (left := self.left) <= 0:
            raise TimeoutError
        return left


class _Incoming(io.RawIOBase):
    """A socket that ends at the deadline and at the largest reply."""

    def __init__(self, connection: socket.socket, clock: _Clock) -> None:
        self._connection, self._clock, self._received = connection, clock, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        while True:
            self._connection.settimeout(min(self._clock.allow(), _LOOK_UP_EVERY))
            try:
                size = self._connection.recv_into(buffer)
            except TimeoutError:
                continue
            except ConnectionError:
                # A player that closes without reading all of the request ends its reply with a reset.
                return 0
            self._received += size
            if self._received > LARGEST_REPLY:
                raise OverflowError
            return size


def _exchange(message: Message, clock: _Clock, on_connect: Callable[[], object]) -> Reply:
    try:
        connection = _connect(message.address, clock)
    except TimeoutError:
        return _late(clock, connected=False)
    except OSError as error:
        return Reply("", Fault.CONNECTION, _why_unreachable(error), clock.used)
    on_connect()
    try:
        with connection:
            connection.settimeout(clock.allow())
            connection.sendall(_request(message))
            body = read_body(io.BufferedReader(_Incoming(connection, clock)), LARGEST_REPLY)
    except TimeoutError:
        return _late(clock, connected=True)
    except (EOFError, OSError):
        return Reply("", Fault.CONNECTION, "It closed the connection before it had answered.", clock.used)
    except OverflowError:
        return Reply("", Fault.ILLEGAL, f"Its reply was longer than {LARGEST_REPLY >> 10} KB.", clock.used)
    except (ValueError, http.client.HTTPException):
        return Reply("", Fault.ILLEGAL, "Its reply was not HTTP.", clock.used)
    return Reply(body.decode("utf-8-sig", "replace").replace("\0", " ").strip(), seconds=clock.used)


def _connect(address: Address, clock: _Clock) -> socket.socket:
    # Most players listen on IPv4 alone, and Windows takes seconds to give up on the other kind.
    found = socket.getaddrinfo(address.host, address.port, type=socket.SOCK_STREAM)
    failure = OSError()
    for family, kind, protocol, _, place in sorted(found, key=lambda each: each[0] != socket.AF_INET):
        connection = socket.socket(family, kind, protocol)
        try:
            connection.settimeout(clock.allow())
            connection.connect(place)
        except OSError as error:
            connection.close()
            failure = failure if failure.args else error
        else:
            return connection
    raise failure


def _request(message: Message) -> bytes:
    body = message.body.encode("ascii")
    headers = (
        "POST / HTTP/1.0",
        "Accept: text/delim",
        f"Host: {message.address}",
        "Sender: GAMESERVER",
        f"Receiver: {re.sub('[^a-z0-9]+', '-', fold(message.receiver)).strip('-')[:40] or 'player'}",
        "Content-Type: text/acl",
        f"Content-Length: {len(body)}",
    )
    return "\r\n".join([*headers, "", ""]).encode("ascii") + body


def _late(clock: _Clock, *, connected: bool) -> Reply:
    if connected:
        return Reply("", Fault.TIMEOUT, f"No complete reply came within {clock.seconds:g} s.", clock.seconds)
    return Reply("", Fault.CONNECTION, f"No connection was made within {clock.seconds:g} s.", clock.seconds)


def _why_unreachable(error: OSError) -> str:
    if isinstance(error, socket.gaierror):
        return "No computer of that name was found."
    if isinstance(error, ConnectionRefusedError):
        return "Nothing is listening on that port."
    return f"It cannot be reached: {error.strerror or 'no route'}."
