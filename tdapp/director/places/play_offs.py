"""Places that a play-off, a lot or the director has settled."""

from collections.abc import Sequence

from sqlalchemy import delete, select

from tdapp.director.core.desk import Desk
from tdapp.director.core.work import Work, now
from tdapp.director.play import corrections
from tdapp.director.reading.stage import read_stage
from tdapp.director.reading.stage_rows import PLAY_OFF
from tdapp.engine.errors import Refusal
from tdapp.engine.words import listing, tidy
from tdapp.models.tournament import ActionEntry, StageAction


def record_play_off(desk: Desk, stage_id: int, order: Sequence[int], how: str, *, override: bool = False) -> None:
    """Give these entries, in this order, the places that they hold between them. No score changes."""
    with desk.command() as work:
        data, how = read_stage(desk, stage_id), tidy(how) or "play-off"
        if len(set(order)) != len(order) or len(order) < 2:
            raise Refusal("A play-off is between at least two different players.")
        snapshot = data.snapshot
        if len({spot.pool for entry in order if (spot := data.entrant(entry).spot)}) > 1:
            raise Refusal(
                "Places are settled within one pool, and these players are in different pools. "
                "To let another player go on, change who goes on to the next stage."
            )
        objections = data.rules.kind.doubts_on_play_off(order)
        scores = data.system.scores(snapshot, snapshot.last_scored)
        if len({scores[data.entrant(entry).id] for entry in order}) > 1:
            objections.append("These players are not on the same score.")
        work.object(objections, override=override)
        # One that parted equals at the end lapses if a correction parts them by itself.
        details = {"how": how, "of_equals": not objections}
        entries = [ActionEntry(entry_id=entry) for entry in order]
        with corrections.following(desk, work, [stage_id], override=override):
            _delete_play_offs(work, stage_id, order)
            work.session.add(StageAction(stage_id=stage_id, at=now(), kind=PLAY_OFF, details=details, entries=entries))
        work.label = f"Settle places by {how}: {listing(map(data.name, order))}"


def clear_play_offs(desk: Desk, stage_id: int, entries: Sequence[int]) -> None:
    """Take back every play-off that any of these entries was in."""
    with desk.command() as work:
        with corrections.following(desk, work, [stage_id], override=True, tell=True):
            _delete_play_offs(work, stage_id, entries)
        work.label = "Take back a play-off"


def _delete_play_offs(work: Work, stage_id: int, entries: Sequence[int]) -> None:
    theirs = select(ActionEntry.action_id).where(ActionEntry.entry_id.in_(entries))
    work.session.execute(
        delete(StageAction).filter_by(stage_id=stage_id, kind=PLAY_OFF).where(StageAction.id.in_(theirs))
    )
