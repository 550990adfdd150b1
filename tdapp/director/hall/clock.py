"""The round clock. The file holds when it ends, so it runs on while the laptop restarts."""

import datetime
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from sqlalchemy import select

from tdapp.director.core.desk import Desk
from tdapp.director.reading.stage import read_rules
from tdapp.director.rounds.progress import missing_results
from tdapp.director.setup import event
from tdapp.engine.entries.lifecycle import Status
from tdapp.engine.errors import Refusal
from tdapp.engine.words import count, tidy
from tdapp.models.hall import RoundClock
from tdapp.models.play import Round
from tdapp.models.tournament import Stage
from tdapp.reports.hall import Clock

LONGEST, LONGEST_LABEL, USUAL_MINUTES = 24 * 60, 30, 60


def clock(desk: Desk, stage_id: int) -> Clock | None:
    """That of the stage's tournament. A round's goes off with its last result, and a countdown when it runs out."""
    with desk.reading() as session:
        row = _row(desk, stage_id)
        if row is None or (row.ends_at is None and row.paused_with is None):
            return None
        if row.round_id is not None:
            round_ = session.get_one(Round, row.round_id)
            if round_.number not in missing_results(desk, round_.stage_id):
                return None
        found = Clock(row.label, row.ends_at, row.paused_with, row.round_id is not None)
        return found if found.is_on(time.time()) else None


def usual_minutes(desk: Desk, stage_id: int) -> int:
    row = _row(desk, stage_id)
    return (row and row.minutes) or USUAL_MINUTES


def usual_label(desk: Desk, stage_id: int) -> str:
    round_ = _round_in_play(desk, stage_id)
    return f"Round {round_.number}" if round_ else "Countdown"


def all_sections(desk: Desk) -> list[int]:
    """The current stage of each tournament that is neither parked nor deleted."""
    with desk.reading() as session:
        current = (event.find_stage(desk, number) for number in sorted({ref.tournament for ref in event.stages(desk)}))
        set_aside = (Status.PARKED, Status.DELETED)
        return [stage for stage in current if session.get_one(Stage, stage).tournament.status not in set_aside]


def start(desk: Desk, stage_ids: Sequence[int], length: int | datetime.time, label: str = "") -> None:
    """For some minutes, or until a time of day. With no label it times the round in play, if there is one."""
    moment, label = int(time.time()), tidy(label)
    if len(label) > LONGEST_LABEL:
        raise Refusal(f"The label has {len(label)} characters, and {LONGEST_LABEL} fit beside the clock.")
    if isinstance(length, int):
        if not 1 <= length <= LONGEST:
            raise Refusal(f"The clock runs for 1 to {LONGEST} minutes, and not for {length}.")
        ends_at, said = moment + 60 * length, f"for {count(length, 'minute')}"
    else:
        ends_at, said = _next(length, moment), f"until {length:%H:%M}"
    with desk.command(f"Start the clock {said}" + (f": {label}" if label else "")) as work:
        for stage_id in stage_ids:
            row = _row(desk, stage_id) or RoundClock(tournament_id=read_rules(desk, stage_id).tournament_id)
            round_ = None if label else _round_in_play(desk, stage_id)
            row.round_id, row.label = round_.id if round_ else None, label or usual_label(desk, stage_id)
            row.ends_at, row.paused_with = ends_at, None
            if round_ and isinstance(length, int):
                row.minutes = length
            work.session.add(row)


def pause(desk: Desk, stage_ids: Sequence[int]) -> None:
    with _changing(desk, stage_ids, "Pause the clock") as (rows, moment):
        for row in rows:
            if row.ends_at is not None:
                row.paused_with, row.ends_at = row.ends_at - moment, None


def resume(desk: Desk, stage_ids: Sequence[int]) -> None:
    with _changing(desk, stage_ids, "Resume the clock") as (rows, moment):
        for row in rows:
            if row.paused_with is not None:
                row.ends_at, row.paused_with = moment + row.paused_with, None


def add_minutes(desk: Desk, stage_ids: Sequence[int], minutes: int) -> None:
    """Once time is up, the added minutes count from now."""
    if not 1 <= abs(minutes) <= LONGEST:
        raise Refusal(f"From 1 to {LONGEST} minutes can be added or taken off, and not {minutes}.")
    amount = count(abs(minutes), "minute")
    label = f"Add {amount} to the clock" if minutes > 0 else f"Take {amount} off the clock"
    with _changing(desk, stage_ids, label) as (rows, moment):
        for row in rows:
            if row.ends_at is not None:
                row.ends_at = max(moment, max(moment, row.ends_at) + 60 * minutes)
            elif row.paused_with is not None:
                row.paused_with = max(0, max(0, row.paused_with) + 60 * minutes)


def stop(desk: Desk, stage_ids: Sequence[int]) -> None:
    with _changing(desk, stage_ids, "Turn the clock off") as (rows, _):
        for row in rows:
            row.ends_at = row.paused_with = None


@contextmanager
def _changing(desk: Desk, stage_ids: Sequence[int], label: str) -> Iterator[tuple[list[RoundClock], int]]:
    with desk.command(label):
        rows = [row for stage_id in stage_ids if clock(desk, stage_id) and (row := _row(desk, stage_id))]
        if not rows:
            raise Refusal("The clock is off. Start it first.")
        yield rows, int(time.time())


def _row(desk: Desk, stage_id: int) -> RoundClock | None:
    with desk.reading() as session:
        return session.scalar(select(RoundClock).filter_by(tournament_id=read_rules(desk, stage_id).tournament_id))


def _round_in_play(desk: Desk, stage_id: int) -> Round | None:
    with desk.reading() as session:
        number = max(missing_results(desk, stage_id), default=0)
        return session.scalar(select(Round).filter_by(stage_id=stage_id, number=number))


def _next(time_of_day: datetime.time, moment: int) -> int:
    """A time that is past is tomorrow's only if that is near, as at a late evening. Otherwise it is a slip."""
    start = datetime.datetime.fromtimestamp(moment)
    end = datetime.datetime.combine(start.date(), time_of_day)
    if end <= start:
        end += datetime.timedelta(days=1)
        if end - start > datetime.timedelta(hours=6):
            raise Refusal(
                f"{time_of_day:%H:%M} has passed. It is {start:%H:%M} on this computer, whose day has 24 hours."
            )
    return int(end.timestamp())
