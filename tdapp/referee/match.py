"""The match loop: keep the official state, ask every player at once, and check each move."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from tdapp.engine.errors import Refusal
from tdapp.engine.game.addresses import Address
from tdapp.engine.lots import lot
from tdapp.engine.words import count, listing, tidy
from tdapp.referee import protocol
from tdapp.referee.interpreter import Cancelled, Interpreter, RulesFailed
from tdapp.referee.machine import Description, Position
from tdapp.referee.records import Answer, Ending, Outcome, Plan, Step, Waiting
from tdapp.referee.validator import CHANCE
from tdapp.referee.wire import Fault, Message, Reply, send_all

Listener = Callable[[Step | Waiting], object]
_KEPT_OF_A_REPLY = 200


def play_match(plan: Plan, listener: Listener, cancel: threading.Event | None = None) -> tuple[Description, Outcome]:
    """A Refusal or Cancelled is raised only before any player has been contacted."""
    cancel = cancel or threading.Event()
    with Interpreter(plan.rules, plan.game, plan.conditions.limits, cancel) as rules:
        return rules.description, _Match(plan, rules, listener, cancel).play()


def abort_matches(owed: Sequence[tuple[str, Address]]) -> list[tuple[str, Address]]:
    """Each is a match id and a player, which stays busy until it hears this. Gives those that have now heard."""
    messages = {n: Message(address, "", protocol.abort(match_id)) for n, (match_id, address) in enumerate(owed)}
    return [owed[n] for n, reply in send_all(messages, protocol.COURTESY).items() if reply.is_answer]


def _now() -> int:
    return time.time_ns() // 1_000_000


class _Match:
    def __init__(self, plan: Plan, rules: Interpreter, listener: Listener, cancel: threading.Event) -> None:
        self._plan, self._rules, self._tell, self._cancel = plan, rules, listener, cancel
        self._conditions, game = plan.conditions, rules.description
        if len(game.seats) != len(plan.seats):
            raise Refusal(
                f"{plan.game} needs {count(len(game.seats), 'player')} ({listing(game.seats)}), not {len(plan.seats)}."
            )
        self._roles = game.roles
        self._seats = dict(zip((n for n, role in enumerate(game.roles) if role != CHANCE), plan.seats, strict=True))
        self._dialect = protocol.Dialect(game.sentences, lot(plan.seed, "words"), scramble=plan.conditions.scramble)
        self._last_moves: list[str] = []
        self._faults: Counter[int] = Counter()
        self._last_asked = 0.0

    def play(self) -> Outcome:
        position = self._rules.start()
        outcome = None
        try:
            self._start(position)
            outcome = self._play_from(position)
        except Cancelled:
            outcome = self._undecided(Ending.CANCELLED, "The match was cancelled.")
        except RulesFailed as failure:
            outcome = self._undecided(Ending.RULES_FAILED, str(failure))
        finally:
            match_id, is_over = self._plan.match_id, outcome and outcome.ending.is_terminal
            body = protocol.stop(match_id, self._last_moves) if is_over else protocol.abort(match_id)
            messages = self._messages(lambda _: body)
            replies = send_all(messages, protocol.COURTESY)
        return replace(outcome, untold=tuple(messages[n].address for n in replies if not replies[n].is_answer))

    def _start(self, position: Position) -> None:
        say, conditions = self._dialect.say, self._conditions
        sentences = say(self._rules.description.sentences)
        clocks = conditions.start_clock, conditions.play_clock
        replies = self._ask(
            lambda role: protocol.start(self._plan.match_id, say(self._roles[role]), sentences, *clocks), is_start=True
        )
        answers = [Answer() for _ in self._roles]
        for role, reply in replies.items():
            # Any reply will do here, as it does for other referees.
            fault = None if reply.is_answer else reply.fault
            answers[role] = Answer("", fault, reply.reason if fault else "", seconds=reply.seconds)
        self._tell(Step(0, tuple(answers), position.state, _now()))

    def _play_from(self, position: Position) -> Outcome:
        number = 0
        while position.goals is None:
            if stuck := [role for role, legal in zip(self._roles, position.legal, strict=True) if not legal]:
                reason = f"The game is not over, but {listing(stuck)} had no legal move in step {number + 1}."
                return self._undecided(Ending.NO_MOVE, reason)
            if number == self._conditions.most_steps:
                return self._undecided(Ending.ENDLESS, f"The game had not ended after {count(number, 'step')}.")
            number += 1
            position = self._step(number, position)
            if (out := self._forfeited()) and len(self._seats) - len(out) < 2:
                return self._scored(Ending.FORFEIT, [100 if n in self._seats else 0 for n in range(len(self._roles))])
        if unscored := [self._roles[role] for role in self._seats if position.goals[role] is None]:
            reason = f"The game ended, but its rules give {listing(unscored)} no single goal value."
            return Outcome(Ending.NO_GOALS, position.goals, reason, self._forfeited())
        return self._scored(Ending.FINISHED, [goal or 0 for goal in position.goals])

    def _step(self, number: int, position: Position) -> Position:
        if self._cancel.wait(max(0, self._last_asked + self._conditions.pace - time.monotonic())):
            raise Cancelled
        body = protocol.play(self._plan.match_id, self._last_moves)
        replies = self._ask(lambda _: body)
        answers = []
        for role, legal in enumerate(position.legal):
            by_lot = legal[lot(self._plan.seed, "move", number, role) % len(legal)]
            answers.append(self._judge(replies[role], legal, by_lot) if role in replies else Answer(by_lot))
        self._faults.update(role for role, answer in enumerate(answers) if answer.fault)
        self._last_moves = [self._dialect.say(answer.move) for answer in answers]
        after = self._rules.advance([answer.move for answer in answers])
        self._tell(Step(number, tuple(answers), after.state, _now(), position.legal))
        return after

    def _judge(self, reply: Reply, legal: Sequence[str], by_lot: str) -> Answer:
        if reply.fault:
            return Answer(by_lot, reply.fault, reply.reason, seconds=reply.seconds)
        move = self._dialect.hear(reply.text)
        if move in legal:
            return Answer(move, seconds=reply.seconds)
        text, move = tidy(reply.text[:_KEPT_OF_A_REPLY]), move[:_KEPT_OF_A_REPLY]
        if move:
            reason = f"{move} is not a legal move."
        elif text.lower() == "busy":
            reason = "It is busy with another match."
        else:
            reason = f'"{text}" is not a move of this game.' if text else "Its reply was empty."
        return Answer(by_lot, Fault.ILLEGAL, reason, text, move, reply.seconds)

    def _ask(self, body: Callable[[int], str], *, is_start: bool = False) -> dict[int, Reply]:
        clock = self._conditions.start_clock if is_start else self._conditions.play_clock
        messages, since = self._messages(body), _now()
        silent, self._last_asked = set(messages), time.monotonic()

        def heard(role: int, _: Reply) -> None:
            silent.discard(role)
            self._tell(Waiting(frozenset(silent), clock, since, is_start))

        self._tell(Waiting(frozenset(silent), clock, since, is_start))
        replies = send_all(messages, clock + self._conditions.grace, self._cancel, heard)
        if self._cancel.is_set():
            raise Cancelled
        return replies

    def _messages(self, body: Callable[[int], str]) -> Mapping[int, Message]:
        return {
            role: Message(seat.address, seat.name, body(role)) for role, seat in self._seats.items() if seat.address
        }

    def _forfeited(self) -> frozenset[int]:
        return frozenset(role for role, faults in self._faults.items() if 0 < self._conditions.forfeit_after <= faults)

    def _scored(self, ending: Ending, goals: Sequence[int]) -> Outcome:
        out = self._forfeited()
        names = listing(self._seats[role].name for role in sorted(out))
        reason = f"{names} forfeited, after {count(self._conditions.forfeit_after, 'fault')}." if out else ""
        return Outcome(ending, tuple(0 if role in out else goal for role, goal in enumerate(goals)), reason, out)

    def _undecided(self, ending: Ending, reason: str) -> Outcome:
        return Outcome(ending, (None,) * len(self._roles), reason, self._forfeited())
