"""Where a program listens."""

import ipaddress
import re
from dataclasses import dataclass

from tdapp.engine.errors import Refusal

BUILT_IN = "random"
"""In place of an address: the random player inside tdapp, which uses no network."""

_FORM = re.compile(r"(?:http://)?(?:\[(?P<v6>[^\]]+)\]|(?P<host>[^\s:/]+))\s*:\s*(?P<port>[0-9]{1,9})/?")
_HOST = re.compile(r"(?:[a-z0-9_][a-z0-9_-]{0,62}\.)*[a-z0-9_][a-z0-9_-]{0,62}\.?")


@dataclass(frozen=True)
class Address:
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def read_address(text: str) -> Address | None:
    """None for the built-in player. Nothing is filled in: both host and port must be given."""
    typed = text.strip().lower()
    if typed == BUILT_IN:
        return None
    found = _FORM.fullmatch(typed)
    if not found:
        raise Refusal(f'"{text}" is not an address. Write HOST:PORT, or {BUILT_IN} for the built-in player.')
    host, port = found["v6"] or found["host"], int(found["port"])
    if not _is_host(host, must_be_numeric=bool(found["v6"])):
        raise Refusal(f'"{host}" is neither the name of a computer nor an IP address.')
    if not 1 <= port <= 65535:
        raise Refusal(f"There is no port {port}. Ports go from 1 to 65535, and most programs use 9147.")
    return Address(host, port)


def tidy_address(text: str) -> str:
    """A program's address as it is stored. Empty stays empty."""
    return text and str(read_address(text) or BUILT_IN)


def _is_host(host: str, *, must_be_numeric: bool) -> bool:
    # The system would complete a mistyped number such as 192.168.1 to another computer's address.
    if must_be_numeric or re.fullmatch("[0-9]+|0x[0-9a-f]*", host.rstrip(".").rpartition(".")[2]):
        try:
            ipaddress.ip_address(host)
        except ValueError:
            return False
        return host.isascii() and host.isprintable()
    return len(host) <= 253 and bool(_HOST.fullmatch(host))
