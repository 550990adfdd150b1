"""Play matches side by side. Each game runs on a thread that never touches the file, and `pump` stores its news."""

import queue
import threading
import time
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import partial

from tdapp.director.core import actors
from tdapp.director.core.desk import Desk
from tdapp.director.core.faults import record_fault
from tdapp.director.guards import locks
from tdapp.director.programs import fixtures, library, runs, verdicts
from tdapp.director.programs.fixtures import Fixture, State
from tdapp.director.programs.verdicts import Verdict
from tdapp.director.reading.stage import read_rules, read_stage
from tdapp.engine.errors import FileTrouble, Refusal
from tdapp.engine.game.addresses import Address
from tdapp.engine.lots import lot
from tdapp.engine.words import count, listing
from tdapp.referee.interpreter import Cancelled
from tdapp.referee.match import abort_matches, play_match
from tdapp.referee.records import Conditions, Ending, Outcome, Plan, Seat, Step, Waiting

# The last position of a game stays on show for as long as this many steps.
_LINGER = 4


@dataclass(frozen=True)
class _Turn:
    """A match that waits for its next game to start."""

    stage_id: int
    match_id: int
    replays: int = 0
    not_before: float = 0


@dataclass(eq=False)
class _Game:
    turn: _Turn
    run_id: int
    plan: Plan
    replays: int
    """The most that its match may have."""
    cancel: threading.Event = field(default_factory=threading.Event)
    news: queue.SimpleQueue[Step | Waiting | Outcome] = field(default_factory=queue.SimpleQueue)
    unsaved: list[Step | Waiting] = field(default_factory=list)
    outcome: Outcome | None = None


class Referee:
    """There is one for an open event. Its methods belong to the thread that works on the desk."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._waiting: list[_Turn] = []
        self._games: list[_Game] = []
        self._told: queue.SimpleQueue[list[runs.Owed]] = queue.SimpleQueue()
        self._threads: list[threading.Thread] = []
        self._changed = False
        desk.before_closing.append(self.close)
        desk.listeners.append(lambda _: setattr(self, "_changed", True))

    @property
    def is_playing(self) -> bool:
        return bool(self._waiting or self._games)

    @property
    def is_busy(self) -> bool:
        """`pump` has more to do."""
        return self.is_playing or any(thread.is_alive() for thread in self._threads) or not self._told.empty()

    @property
    def stages(self) -> set[int]:
        """Those in which a match is being played, or waits to be."""
        return {turn.stage_id for turn in self._turns()}

    def has(self, match_id: int) -> bool:
        return any(turn.match_id == match_id for turn in self._turns())

    def recover(self) -> list[str]:
        """End the games that a crash left open, and tell their players. Returns what the director should know."""
        own = {game.run_id for game in self._games}
        if not (broken := [run for run in runs.unfinished(self._desk) if run.id not in own]):
            return []
        with self._desk.logged() as work:
            earlier = runs.owed_aborts(work.session)
            for run in broken:
                reason = f"tdapp stopped after {count(run.steps, 'step')}."
                runs.end(work.session, run.id, Outcome(Ending.INTERRUPTED, (None,) * len(run.roles), reason))
            work.label = f"Interrupted when tdapp stopped: {listing(run.title for run in broken)}"
            owed = [each for each in runs.owed_aborts(work.session) if each not in earlier]
        self._spawn(partial(self._abort, owed))
        return [f"{work.label}. The programs are told to abort. The steps are kept, and the games can be played again."]

    def play(self, stage_id: int, round_number: int, match_ids: Collection[int] = ()) -> None:
        """The named matches, or else all of the round that have no result and need no ruling."""
        desk, data = self._desk, read_stage(self._desk, stage_id)
        library.refuse_unless_programs(data)
        self.recover()
        listed = fixtures.fixtures(desk, stage_id, round_number)
        open_ = [each for each in listed if each.state is not State.OVER and not self.has(each.match.id)]
        due = [each for each in open_ if (each.match.id in match_ids if match_ids else each.state is not State.RULING)]
        if not due:
            if open_ and not match_ids:
                raise Refusal(f"Round {round_number} waits for your ruling on {count(len(open_), 'game')}.")
            raise Refusal(f"There is nothing more to play in round {round_number}.")
        ready, problems = [], []
        for each in due:
            try:
                fixtures.seats(desk, each)
                ready.append(each)
            except Refusal as refusal:
                problems.append(str(refusal))
        if not ready:
            raise Refusal("\n".join(dict.fromkeys(problems)))
        with desk.logged() as work:
            actors.refuse_if_read_only(work.session)
            locks.open_tournament(work.session, stage_id)
            self._waiting += (_Turn(stage_id, each.match.id) for each in ready)
            name = ready[0].game and ready[0].game.name
            work.label = f"Round {round_number}: play {count(len(ready), 'match', 'matches')} of {name}"
            work.warnings += problems

    def cancel(self, match_id: int | None = None) -> None:
        """One match, or all. Games that are over keep their results."""
        self._waiting = [turn for turn in self._waiting if match_id not in (None, turn.match_id)]
        for game in self._games:
            if match_id in (None, game.turn.match_id):
                game.cancel.set()

    def pump(self) -> bool:
        """Store the new steps, and end or start one game, so that no call takes long. False if there was nothing.

        If it raises, play is cancelled.
        """
        try:
            if self._changed:
                self._changed = False
                self._cancel_the_overtaken()
            return any([self._store(), self._conclude() or self._start()])
        except BaseException:
            self.cancel()
            raise

    def wait(self) -> None:
        """Until all that was asked for has been played."""
        while self.is_busy:
            self.pump()
            time.sleep(0.02)

    def close(self) -> None:
        """Cancel all, and wait until the players have been told."""
        self.cancel()
        for thread in self._threads:
            thread.join()
        try:
            while self.pump():
                pass
        except Refusal:
            # The file takes no more. Opening it again finds these games interrupted.
            self._games.clear()

    def _turns(self) -> list[_Turn]:
        return [*self._waiting, *(game.turn for game in self._games)]

    def _store(self) -> bool:
        for game in self._games:
            while not game.news.empty():
                if isinstance(news := game.news.get(), Outcome):
                    game.outcome = news
                else:
                    game.unsaved.append(news)
        told = [each for _ in range(self._told.qsize()) for each in self._told.get()]
        if not (told or any(game.unsaved for game in self._games)):
            return False
        with self._desk.recording() as session:
            runs.settle_aborts(session, told)
            runs.store(session, {game.run_id: game.unsaved for game in self._games if game.unsaved})
        for game in self._games:
            game.unsaved.clear()
        return True

    def _conclude(self) -> bool:
        desk, game = self._desk, next((game for game in self._games if game.outcome), None)
        if game is None or game.outcome is None:
            return False
        self._games.remove(game)
        turn, goes_on = game.turn, not game.cancel.is_set()
        try:
            may_replay = goes_on and turn.replays < game.replays
            verdict = verdicts.conclude(desk, turn.stage_id, game.run_id, game.outcome, may_replay=may_replay)
        except FileTrouble:
            # Its result is kept until the file can take it.
            self._games.append(game)
            raise
        if goes_on and verdict is not Verdict.NO_RESULT:
            replays = turn.replays + 1 if verdict is Verdict.REPLAY else 0
            after = time.monotonic() + _LINGER * game.plan.conditions.pace
            if not fixtures.fixture(desk, turn.stage_id, turn.match_id).match.is_over:
                self._waiting.insert(0, _Turn(turn.stage_id, turn.match_id, replays, after))
        return True

    def _cancel_the_overtaken(self) -> None:
        with self._desk.reading():
            for game in self._games:
                if not verdicts.current_fixture(self._desk, game.turn.stage_id, runs.run_row(self._desk, game.run_id)):
                    game.cancel.set()

    def _start(self) -> bool:
        desk = self._desk
        for turn in [turn for turn in self._waiting if turn.not_before <= time.monotonic()]:
            try:
                if len(self._games) >= read_rules(desk, turn.stage_id).settings.at_once:
                    return False
                match = fixtures.fixture(desk, turn.stage_id, turn.match_id)
                seats = fixtures.seats(desk, match, turn.replays)
            except Refusal:
                # It was taken back or changed while it waited. Playing it again says why it cannot start.
                self._waiting.remove(turn)
                return True
            # A program that is entered twice plays one match at a time.
            if _addresses(seats).isdisjoint(_addresses(s for game in self._games for s in game.plan.seats)):
                self._waiting.remove(turn)
                if not match.match.is_over:
                    self._begin(turn, match, seats)
                return True
        return False

    def _begin(self, turn: _Turn, match: Fixture, seats: tuple[Seat, ...]) -> None:
        assert match.game is not None
        data, entries = read_stage(self._desk, turn.stage_id), match.in_role_order(turn.replays)
        settings, form = data.rules.settings, data.system.match_format(data.snapshot, match.match.slot)
        seed = lot(settings.seed, "game", match.round_number, entries, match.game_number, len(match.attempts))
        text = library.rules_text(self._desk, match.game.name)
        plan = Plan(match.game.name, text, seats, Conditions.of(settings), seed)
        several = form.most > 1 or (form.every_role and len(seats) > 1)
        title = match.title + (f", game {match.game_number}" if several else "")
        with self._desk.recording() as session:
            owed = [each for each in runs.owed_aborts(session) if each[1] in _addresses(seats)]
            where = partial(runs.begin, match_id=turn.match_id, game_number=match.game_number, title=title)
            run_id = where(session, plan, match.game.id, entries, settings)
        self._games.append(game := _Game(turn, run_id, plan, settings.replays))
        self._spawn(partial(self._run, game, owed, len(match.game.roles)))

    def _spawn(self, work: partial[None]) -> None:
        self._threads = [*(t for t in self._threads if t.is_alive()), threading.Thread(target=work, daemon=True)]
        self._threads[-1].start()

    def _abort(self, owed: list[runs.Owed]) -> None:
        if owed:
            self._told.put(abort_matches(owed))

    def _run(self, game: _Game, owed: list[runs.Owed], roles: int) -> None:
        try:
            self._abort(owed)
            outcome = play_match(game.plan, game.news.put, game.cancel)[1]
        except Cancelled:
            outcome = Outcome(Ending.CANCELLED, (None,) * roles, "It was cancelled before its start.")
        except Refusal as refusal:
            outcome = Outcome(Ending.RULES_FAILED, (None,) * roles, str(refusal))
        except Exception as error:
            outcome = Outcome(Ending.INTERRUPTED, (None,) * roles, record_fault(error))
        game.news.put(outcome)


def _addresses(seats: Iterable[Seat]) -> set[Address]:
    return {seat.address for seat in seats if seat.address}
