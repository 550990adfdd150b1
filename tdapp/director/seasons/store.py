"""Read a ladder or a league season, and store its actions."""

import datetime
from collections.abc import Iterable
from typing import Any

from sqlalchemy import delete

from tdapp.director.core.desk import Desk
from tdapp.director.core.work import Work, now
from tdapp.director.reading.stage import StageData, read_rules, read_stage
from tdapp.engine.entries.lifecycle import FROZEN
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.snapshot import DatedAction
from tdapp.engine.stage.system import View
from tdapp.engine.systems.seasons.ladder.challenges import Challenges
from tdapp.engine.systems.seasons.ladder.replay import Replay
from tdapp.engine.systems.seasons.league.season import Season
from tdapp.models.tournament import ActionEntry, Stage, StageAction


def today() -> datetime.date:
    return now().date()


def is_ladder(desk: Desk, stage_id: int) -> bool:
    return read_rules(desk, stage_id).system.view is View.LADDER


def is_frozen(desk: Desk, stage_id: int) -> bool:
    with desk.reading() as session:
        return session.get_one(Stage, stage_id).tournament.status in FROZEN


def read_dated(desk: Desk, stage_id: int) -> StageData:
    data = read_stage(desk, stage_id)
    if data.system.in_rounds:
        raise Refusal(f"This is for ladders and leagues, and {data.rules.name} is played in rounds.")
    return data


def read_ladder(desk: Desk, stage_id: int) -> Replay:
    if not is_ladder(desk, stage_id):
        raise Refusal(f"This is for ladders, and {read_rules(desk, stage_id).name} is not one.")
    return desk.remember(("ladder", stage_id), lambda _: Replay(read_stage(desk, stage_id).snapshot))


def read_challenges(desk: Desk, stage_id: int) -> Challenges:
    """The rules as they stand today."""
    return desk.remember(("challenges", stage_id, today()), lambda _: Challenges(read_ladder(desk, stage_id), today()))


def read_season(desk: Desk, stage_id: int) -> Season:
    if read_rules(desk, stage_id).system.view is not View.LEAGUE:
        raise Refusal(f"This is for leagues, and {read_rules(desk, stage_id).name} is not one.")
    return desk.remember(("season", stage_id), lambda _: Season(read_stage(desk, stage_id).snapshot))


def add_action(work: Work, stage_id: int, kind: str, entries: Iterable[int] = (), **details: Any) -> None:
    named = [ActionEntry(entry_id=entry) for entry in entries]
    work.session.add(StageAction(stage_id=stage_id, at=now(), kind=str(kind), details=details, entries=named))
    # Ids give the order.
    work.session.flush()


def delete_actions(work: Work, actions: Iterable[DatedAction]) -> None:
    if ids := [action.id for action in actions]:
        work.session.execute(delete(StageAction).where(StageAction.id.in_(ids)))


def store_pending(desk: Desk, work: Work, stage_id: int) -> None:
    """Fix a ladder's first order, and record who has joined, left or been excused under Registration."""
    for action in read_ladder(desk, stage_id).pending:
        add_action(work, stage_id, action.kind, action.entrants, **action.details)
