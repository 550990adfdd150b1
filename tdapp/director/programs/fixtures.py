"""The matches of a round as the referee sees them, and what is to be played next in each."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from sqlalchemy import select

from tdapp.director.core.desk import Desk
from tdapp.director.programs import runs
from tdapp.director.programs.runs import RunRow
from tdapp.director.reading.chosen_games import GameRow, game_of_round
from tdapp.director.reading.stage import StageData, read_stage
from tdapp.engine.errors import Refusal
from tdapp.engine.game.addresses import read_address
from tdapp.engine.stage.snapshot import Match
from tdapp.engine.words import count, listing, round_and_table
from tdapp.models.event import Player
from tdapp.referee.records import Ending, Seat


class State(Enum):
    """The values are what the director sees."""

    OPEN = "Not played"
    PLAYING = "Playing"
    RULING = "Needs a ruling"
    CANCELLED = "Cancelled"
    INTERRUPTED = "Interrupted"
    OVER = "Over"


@dataclass(frozen=True)
class Fixture:
    stage_id: int
    round_number: int
    match: Match
    names: tuple[str, ...]
    game: GameRow | None
    runs: tuple[RunRow, ...]
    """Every attempt by these programs, the earliest first."""

    @property
    def title(self) -> str:
        return round_and_table(self.round_number, self.match.table)

    @property
    def game_number(self) -> int:
        """The number of the match's game that is to be played next."""
        return 1 + sum(game.result is not None for game in self.match.games)

    @property
    def attempts(self) -> list[RunRow]:
        return [run for run in self.runs if run.game_number == self.game_number]

    @property
    def state(self) -> State:
        if self.match.is_over:
            return State.OVER
        if not self.attempts:
            return State.OPEN
        last = self.attempts[-1]
        if last.outcome is None:
            return State.PLAYING
        if last.for_ruling and self.game and self.game.digest == last.digest:
            return State.RULING
        stopped = {Ending.CANCELLED: State.CANCELLED, Ending.INTERRUPTED: State.INTERRUPTED}
        return stopped.get(last.outcome.ending, State.OPEN)

    @property
    def faults(self) -> Counter[int]:
        """By entry, how often the referee had to move for a program in the games that count."""
        totals = Counter[int]()
        for run in filter(None, map(self.latest, range(1, self.game_number))):
            totals += Counter({entry: times for entry, times in zip(run.entries, run.faults, strict=True) if entry})
        return totals

    def latest(self, game_number: int) -> RunRow | None:
        return next((run for run in reversed(self.runs) if run.game_number == game_number), None)

    def in_role_order(self, further: int = 0) -> list[int]:
        """The entries of the next game. Each game, and each replay of a draw, moves everyone on by one role."""
        entries = list(self.match.entrants)
        turn = (self.game_number - 1 + further) % len(entries)
        return entries[-turn:] + entries[:-turn]


def fixtures(desk: Desk, stage_id: int, round_number: int) -> list[Fixture]:
    """There are none unless the round is published."""
    round_ = read_stage(desk, stage_id).snapshot.round(round_number)
    return _fixtures(desk, stage_id, round_number, round_.matches) if round_.published else []


def fixture(desk: Desk, stage_id: int, match_id: int) -> Fixture:
    for round_ in read_stage(desk, stage_id).snapshot.rounds:
        if round_.published and (found := [match for match in round_.matches if match.id == match_id]):
            return _fixtures(desk, stage_id, round_.number, found)[0]
    raise Refusal(f"There is no match {match_id} in a published round of this stage.")


def _fixtures(desk: Desk, stage_id: int, number: int, matches: Sequence[Match]) -> list[Fixture]:
    with desk.reading():
        data, played = read_stage(desk, stage_id), runs.runs(desk, [match.id for match in matches])
        game = desk.remember(("game", stage_id, number), lambda session: game_of_round(session, stage_id, number))
    return [
        Fixture(
            stage_id,
            number,
            match,
            tuple(map(data.name, match.entrants)),
            game,
            tuple(r for r in played if r.match_id == match.id and set(r.entries) - {None} == set(match.entrants)),
        )
        for match in matches
    ]


def open_round(data: StageData) -> int | None:
    """The first published round that lacks a result."""
    rounds = data.snapshot.rounds
    return next((r.number for r in rounds if r.published and not all(match.is_over for match in r.matches)), None)


def coming_round(desk: Desk, stage_id: int) -> int:
    """The one that is being played, or is next. After the last it is the last."""
    data = read_stage(desk, stage_id)
    return open_round(data) or min(data.snapshot.published + 1, max(data.snapshot.settings.rounds, 1))


def what_next(desk: Desk, stage_id: int, round_number: int) -> str:
    """For the next-step button, where a round is to be drawn or lacks results."""
    with desk.reading() as session:
        if game_of_round(session, stage_id, round_number) is None:
            return "Choose a game"
    states = [each.state for each in fixtures(desk, stage_id, round_number) if each.state is not State.OVER]
    if set(states) == {State.RULING}:
        return f"Rule on {count(len(states), 'game')}"
    return f"Play round {round_number}"


def addresses(desk: Desk, data: StageData) -> dict[int, str]:
    """As they were entered, by entry. A pair or a team has that of its first member."""
    with desk.reading() as session:
        stored = dict(session.execute(select(Player.id, Player.address)).all())
    return {entry: stored[label.players[0]] for entry, label in data.labels.items() if label.players}


def seats(desk: Desk, match: Fixture, replays: int = 0) -> tuple[Seat, ...]:
    """For the next game of the match, in the order of the roles. Raises `Refusal` if it cannot be played."""
    data, game, number = read_stage(desk, match.stage_id), match.game, match.round_number
    if data.rules.settings.boards > 1:
        raise Refusal("Programs play on one board, and this stage has matches between teams.")
    if game is None:
        raise Refusal(f"Choose the game of round {number} first.")
    if game.seats != len(match.names):
        raise Refusal(f"{game.name} is for {count(game.seats, 'program')}. Choose another game for round {number}.")
    entered, entries = addresses(desk, data), match.in_role_order(replays)
    if lacking := [data.name(entry) for entry in entries if not entered.get(entry)]:
        raise Refusal(
            f"No address is entered for {listing(lacking)}. Enter HOST:PORT, or random for the built-in player."
        )
    found = tuple(Seat(data.name(entry), read_address(entered[entry])) for entry in entries)
    for seat in found:
        if seat.address and len(sharing := [other.name for other in found if other.address == seat.address]) > 1:
            raise Refusal(f"{listing(sharing)} have the same address, and one program cannot play two roles at once.")
    return found
