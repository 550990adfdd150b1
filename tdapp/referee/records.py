"""A match before, during and after play, as plain data. Lists by role are in the order of the game's roles."""

import hashlib
import json
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum

from tdapp.engine.game.addresses import Address
from tdapp.engine.game.referee_settings import RefereeSettings
from tdapp.referee import kif
from tdapp.referee.interpreter import Limits
from tdapp.referee.wire import Fault


@dataclass(frozen=True)
class Seat:
    name: str
    address: Address | None
    """None for the built-in random player."""


@dataclass(frozen=True)
class Conditions:
    start_clock: int = 30
    play_clock: int = 15
    grace: float = 1
    """Added to each clock, for the network."""
    scramble: bool = True
    forfeit_after: int = 0
    """The number of faults that forfeits the match. With 0, none does."""
    most_steps: int = 1000
    pace: float = 0
    """The least time that a step takes, so that spectators can follow."""
    limits: Limits = field(default_factory=Limits)

    @classmethod
    def of(cls, settings: RefereeSettings) -> "Conditions":
        return cls(
            settings.start_clock,
            settings.play_clock,
            float(settings.grace),
            settings.scramble,
            settings.forfeit_after,
            settings.most_steps,
            float(settings.pace),
            Limits(settings.rules_seconds, settings.rules_megabytes),
        )


@dataclass(frozen=True)
class Plan:
    game: str
    rules: str
    seats: tuple[Seat, ...]
    """One for each role but ``random``, which the referee plays."""
    conditions: Conditions
    seed: int
    match_id: str = field(default_factory=lambda: f"tdapp.{secrets.token_hex(6)}")


@dataclass(frozen=True)
class Answer:
    """What one role did in one step."""

    move: str = ""
    """As it was applied. After a fault, it is the referee's choice."""
    fault: Fault | None = None
    reason: str = ""
    reply: str = ""
    """The start of what was received, kept only with a fault."""
    meant: str = ""
    """An illegal move, in the game's own words."""
    seconds: float = 0


@dataclass(frozen=True)
class Step:
    """Step 0 is the answers to START, with the first state."""

    number: int
    answers: tuple[Answer, ...]
    state: tuple[str, ...]
    """After the moves."""
    at: int
    """Milliseconds since 1970."""
    legal: tuple[tuple[str, ...], ...] = ()
    """What could have been played. The event file does not keep it."""


@dataclass(frozen=True)
class Waiting:
    """The clock of a message is running, or with no roles left has stopped."""

    roles: frozenset[int]
    clock: int
    since: int
    is_start: bool = False


class Ending(Enum):
    """The values are stored in event files."""

    FINISHED = "finished"
    FORFEIT = "forfeit"
    NO_GOALS = "no goals"
    NO_MOVE = "no move"
    ENDLESS = "endless"
    RULES_FAILED = "rules failed"
    CANCELLED = "cancelled"
    INTERRUPTED = "interrupted"

    @property
    def has_result(self) -> bool:
        return self in (Ending.FINISHED, Ending.FORFEIT)

    @property
    def needs_ruling(self) -> bool:
        return self in (Ending.NO_GOALS, Ending.NO_MOVE, Ending.ENDLESS, Ending.RULES_FAILED)

    @property
    def is_terminal(self) -> bool:
        """The game reached a state in which its rules end it."""
        return self in (Ending.FINISHED, Ending.NO_GOALS)


@dataclass(frozen=True)
class Outcome:
    ending: Ending
    goals: tuple[int | None, ...]
    reason: str = ""
    forfeited: frozenset[int] = frozenset()
    untold: tuple[Address, ...] = ()
    """Those that did not answer STOP or ABORT, and may think that the match is still on."""


def ggp_base_json(
    match_id: str, conditions: Conditions, names: Sequence[str], steps: Sequence[Step], outcome: Outcome | None
) -> str:
    """The match as ggp-base records it. There must be at least step 0."""
    is_complete = outcome is not None and outcome.ending is Ending.FINISHED
    record: dict[str, object] = {
        "matchId": match_id,
        "randomToken": hashlib.blake2b(f"{match_id} {steps[0].at}".encode(), digest_size=16).hexdigest(),
        "startTime": steps[0].at - round(1000 * max(answer.seconds for answer in steps[0].answers)),
        "startClock": conditions.start_clock,
        "playClock": conditions.play_clock,
        "previewClock": -1,
        "states": [_spaced(f"({' '.join(step.state)})") for step in steps],
        "stateTimes": [step.at for step in steps],
        "moves": [[_spaced(answer.move) for answer in step.answers] for step in steps[1:]],
        "errors": [[_error(answer) for answer in step.answers] for step in steps],
        "isCompleted": is_complete,
        "isAborted": outcome is not None and not is_complete,
        "scrambled": conditions.scramble,
        "playerNamesFromHost": list(names),
        "isPlayerHuman": [False] * len(names),
    }
    if outcome and is_complete:
        record["goalValues"] = list(outcome.goals)
    return json.dumps(record, indent=1)


def _spaced(text: str) -> str:
    return " ".join(kif.TOKEN.findall(text))


def _error(answer: Answer) -> str:
    if answer.fault is Fault.ILLEGAL:
        return f"IL {_spaced(answer.meant) or 'null'}"
    return {None: "", Fault.TIMEOUT: "TO", Fault.CONNECTION: "CE"}[answer.fault]
