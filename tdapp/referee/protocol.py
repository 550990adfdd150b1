"""What the referee says to players, and what it makes of their replies."""

import random
import re
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tdapp.engine.game.addresses import Address
from tdapp.engine.words import tidy
from tdapp.referee import kif
from tdapp.referee.rules import KEYWORDS
from tdapp.referee.wire import Message, Reply, send_all

COURTESY = 2.5
"""Seconds to wait for the replies that decide nothing: to INFO, STOP and ABORT."""


class Dialect:
    """The words that players are sent in one match.

    Scrambling replaces all but keywords and integers, so that a program cannot know a game by its words. Without
    it, only the words that are not printable ASCII are replaced.
    """

    def __init__(self, sentences: str, seed: int, *, scramble: bool) -> None:
        words = dict.fromkeys(kif.WORD.findall(sentences))
        lots = random.Random(seed)
        self._sent: dict[str, str] = {}
        self._meant: dict[str, str] = {}
        for word in words:
            kept = word in KEYWORDS or re.fullmatch("-?[0-9]+" if scramble else "[!-~]+", word)
            alias = word if kept else ""
            while not alias or (not kept and (alias in words or alias in self._meant)):
                syllables = (lots.choice("bdfgkmpvz") + lots.choice("aeiou") for _ in range(4))
                alias = ("?" if kif.is_variable(word) else "") + "".join(syllables)
            self._sent[word], self._meant[alias] = alias, word

    def say(self, text: str) -> str:
        return kif.WORD.sub(lambda word: self._sent[word[0]], text)

    def hear(self, reply: str) -> str:
        """The reply as a term in the game's own words. Empty if it is none, or has a word that was never sent."""
        term = kif.read_one(reply)
        text = "" if term is None else kif.write(kif.plain(term))
        if not all(word in self._meant for word in kif.WORD.findall(text)):
            return ""
        return kif.WORD.sub(lambda word: self._meant[word[0]], text)


def start(match_id: str, role: str, sentences: str, start_clock: int, play_clock: int) -> str:
    return f"( START {match_id} {role} ( {sentences} ) {start_clock} {play_clock} )"


def play(match_id: str, moves: Sequence[str]) -> str:
    return f"( PLAY {match_id} {_joint(moves)} )"


def stop(match_id: str, moves: Sequence[str]) -> str:
    return f"( STOP {match_id} {_joint(moves)} )"


def abort(match_id: str) -> str:
    return f"( ABORT {match_id} )"


def _joint(moves: Sequence[str]) -> str:
    return f"( {' '.join(moves)} )" if moves else "NIL"


@dataclass(frozen=True)
class Presence:
    """What a connection test found."""

    is_alive: bool
    is_busy: bool = False
    name: str = ""
    reason: str = ""
    seconds: float = 0


def ask_info(players: Mapping[int, tuple[str, Address]], cancel: threading.Event | None = None) -> dict[int, Presence]:
    messages = {key: Message(address, name, "( INFO )") for key, (name, address) in players.items()}
    return {key: _presence(reply) for key, reply in send_all(messages, COURTESY, cancel).items()}


def _presence(reply: Reply) -> Presence:
    if reply.fault:
        return Presence(reply.is_answer, reason=reply.reason, seconds=reply.seconds)
    pairs = {key.lower(): value for key, value in re.findall(r"\(\s*(\w+)\s([^()]*)\)", reply.text[:2000])}
    status = pairs.get("status", reply.text).strip().lower()
    return Presence(True, status == "busy", tidy(pairs.get("name", ""))[:60], seconds=reply.seconds)
