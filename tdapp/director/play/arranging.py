"""Seed by hand, and move, swap or replace the entrants of pools and brackets."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sqlalchemy import delete

from tdapp.director.core.desk import Desk
from tdapp.director.core.work import Work
from tdapp.director.play import corrections
from tdapp.director.reading.stage import StageData, has_rounds, read_stage
from tdapp.director.rounds import drawing, matches
from tdapp.director.rounds.progress import missing_results
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.charts import pool_name
from tdapp.engine.stage.snapshot import Attendance, Spot
from tdapp.engine.systems.scheduled.bracket import bracket_size
from tdapp.engine.words import count
from tdapp.models.play import Round
from tdapp.models.tournament import Entry, Placement, Stage


def spots(data: StageData) -> dict[int, Spot]:
    data.rules.require(Action.ARRANGE)
    return {entrant.id: entrant.spot for entrant in data.snapshot.entrants if entrant.spot}


def arrange(desk: Desk, stage_id: int, wanted: Mapping[int, Spot], *, override: bool = False) -> None:
    """Put exactly these entries on these spots. A draft of round 1 follows. Objects if published matches change."""
    with desk.command() as work:
        data = read_stage(desk, stage_id)
        work.label = f"Arrange {data.rules.name} by hand"
        if wanted == spots(data):
            return
        if has_rounds(desk, data.rules.follower):
            raise Refusal(f"{data.rules.name} is over, and the next stage has begun.")
        if len(set(wanted.values())) < len(wanted):
            raise Refusal("Two entrants cannot have the same spot.")
        work.object(_no_longer_counted(data, wanted), override=override)
        work.get(Stage, stage_id).arranged = True
        work.session.execute(delete(Placement).filter_by(stage_id=stage_id))
        matches.store_placements(
            work.session, data, (replace(data.entrant(e), spot=spot) for e, spot in wanted.items())
        )
        had_draft = len(data.snapshot.rounds) > data.snapshot.published
        work.session.execute(delete(Round).filter_by(stage_id=stage_id, published=False))
        corrections.clear_outdated(desk, work, stage_id, override=override)
        after = read_stage(desk, stage_id)
        if (
            had_draft
            and after.system.waiting(after.snapshot, after.snapshot.published + 1)
            and not missing_results(desk, stage_id)
        ):
            drawing.draw(desk, stage_id)


def swap(desk: Desk, stage_id: int, one: int, other: int, *, override: bool = False) -> None:
    data = read_stage(desk, stage_id)
    now = _placed(data, one, other)
    with desk.command(f"Swap {data.name(one)} and {data.name(other)}"):
        arrange(desk, stage_id, {**now, one: now[other], other: now[one]}, override=override)


def move_to_pool(desk: Desk, stage_id: int, entry: int, pool: int, *, override: bool = False) -> None:
    """Games that they have played in the old pool stay on record, and no longer count."""
    data = read_stage(desk, stage_id)
    now = _placed(data, entry)
    data.rules.require(Action.MOVE_TO_POOL)
    if not 0 <= pool <= max(spot.pool for spot in now.values()) + 1:
        raise Refusal("There is no such pool.")
    last = max((spot.number for spot in now.values() if spot.pool == pool), default=0)
    with desk.command(f"Move {data.name(entry)} to pool {pool_name(pool)}"):
        if now[entry].pool != pool:
            arrange(desk, stage_id, {**now, entry: Spot(pool, last + 1)}, override=override)


def replace_entrant(desk: Desk, stage_id: int, leaving: int, coming: int, *, override: bool = False) -> None:
    """One takes the other's spot, and the other is withdrawn."""
    data = read_stage(desk, stage_id)
    now = _placed(data, leaving)
    with desk.command(f"Replace {data.name(leaving)} by {data.name(coming)}") as work:
        if any(coming in round_.playing for round_ in data.snapshot.rounds if round_.published) or coming == leaving:
            raise Refusal(f"{data.name(coming)} already plays in {data.rules.name}. Swap the two instead.")
        work.get(Entry, leaving).attendance = Attendance.WITHDRAWN
        _bring_in(work, data, coming)
        now[coming] = now.pop(leaving)
        arrange(desk, stage_id, now, override=override)


def give_slot(desk: Desk, stage_id: int, entry: int, seed: int, *, override: bool = False) -> None:
    """Anyone of the tournament takes the place of a bye in the bracket, and is checked in."""
    data = read_stage(desk, stage_id)
    now, spot = spots(data), Spot(0, seed)
    data.rules.require(Action.GIVE_SLOT)
    size = bracket_size(max((taken.number for taken in now.values()), default=2))
    if not 1 <= seed <= size or (spot in now.values() and now.get(entry) != spot):
        raise Refusal(f"Seed {seed} is not a bye.")
    with desk.command(f"Give {data.name(entry)} seed {seed}") as work:
        _bring_in(work, data, entry)
        arrange(desk, stage_id, {**now, entry: spot}, override=override)


def _bring_in(work: Work, data: StageData, entry: int) -> None:
    if data.partners and entry not in data.partners:
        raise Refusal(f"{data.rules.name} is for the teams that it formed, and {data.name(entry)} would play alone.")
    row = work.get(Entry, entry)
    row.attendance, row.start_stage = Attendance.HERE, min(row.start_stage, data.rules.position)


def _no_longer_counted(data: StageData, wanted: Mapping[int, Spot]) -> list[str]:
    """Played games whose two sides would be in different pools."""

    def together(entries: Sequence[int], where: Mapping[int, Spot]) -> bool:
        return all(entry in where for entry in entries) and len({where[entry].pool for entry in entries}) == 1

    now = spots(data)
    games = [
        f"Round {round_.number}, {' against '.join(map(data.name, match.entrants))}."
        for round_ in (data.snapshot.rounds if Action.MOVE_TO_POOL in data.rules.actions else ())
        for match in round_.matches
        if match.has_result and together(match.entrants, now) and not together(match.entrants, wanted)
    ]
    return [f"{count(len(games), 'result')} will no longer count:", *games] if games else []


def _placed(data: StageData, *entries: int) -> dict[int, Spot]:
    now = spots(data)
    if missing := [entry for entry in entries if entry not in now]:
        raise Refusal(f"{data.name(missing[0])} has no spot in {data.rules.name}.")
    return now
