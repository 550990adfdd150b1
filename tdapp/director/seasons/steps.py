"""Where a ladder or a league stands, and what the director should do next."""

from dataclasses import dataclass
from enum import Enum, auto

from tdapp.director.core.desk import Desk
from tdapp.director.reading.stage import read_rules, read_stage
from tdapp.director.seasons import store
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.systems.seasons.games import checked_in, day_text, is_seated
from tdapp.engine.words import count


class Task(Enum):
    ADD_PLAYERS = auto()
    START_SEASON = auto()
    START_NIGHT = auto()
    CHECK_IN = auto()
    PAIR = auto()
    ENTER_RESULTS = auto()
    SETTLE_UNPLAYED = auto()
    NEXT_SEASON = auto()
    LATER_SEASON = auto()


@dataclass(frozen=True)
class NextStep:
    status: str
    task: Task
    label: str


def next_step(desk: Desk, stage_id: int) -> NextStep:
    data, today = read_stage(desk, stage_id), store.today()
    members = [entrant for entrant in data.snapshot.entrants if entrant.attendance is not Attendance.WITHDRAWN]
    if len(members) < 2 and not data.snapshot.dated:
        return NextStep(f"{count(len(members), 'player')} entered", Task.ADD_PLAYERS, "Add players")
    if store.is_ladder(desk, stage_id):
        ladder = store.read_ladder(desk, stage_id)
        status = f"{len(ladder.order)} on the ladder · {count(len(ladder.open), 'open challenge')}"
    else:
        season, deadline = store.read_season(desk, stage_id), data.snapshot.settings.deadline
        games, owed = sum(map(season.counts, data.snapshot.dated)), len(season.owed)
        status = f"{games - owed} of {count(games, 'game')}" + (f" · until {day_text(deadline)}" if deadline else "")
        if data.rules.follower is not None:
            return NextStep("Over", Task.LATER_SEASON, f"Go on to {read_rules(desk, data.rules.follower).name}")
        if season.start is None:
            shape = f"{count(len(season.spots), 'player')} in {count(len(season.pools), 'pool')}"
            return NextStep(shape, Task.START_SEASON, "Start the season")
        if season.is_over:
            return NextStep(f"All {count(games, 'game')} settled", Task.NEXT_SEASON, "Start next season")
        if deadline and deadline < today:
            return NextStep(status, Task.SETTLE_UNPLAYED, f"Settle {count(owed, 'unplayed game')}")
    here, stale = map(len, checked_in(data.snapshot, today))
    if seated := sum(is_seated(game, today) for game in data.snapshot.dated):
        return NextStep(status, Task.ENTER_RESULTS, f"Enter {count(seated, 'result')}")
    if stale:
        return NextStep(status, Task.START_NIGHT, "Start a club night")
    if here < 2:
        return NextStep(status, Task.CHECK_IN, "Check players in")
    return NextStep(f"{status} · {here} here", Task.PAIR, "Pair tonight")
