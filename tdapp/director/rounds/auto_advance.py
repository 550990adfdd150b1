"""What follows by itself from a change, in the same step: matches for latecomers, the pre-draw, and calls to tables."""

from dataclasses import replace

from sqlalchemy import select

from tdapp.director.core.desk import Changed, Desk
from tdapp.director.core.work import Work
from tdapp.director.reading.stage import has_rounds, read_rules, read_stage
from tdapp.director.rounds import drawing, queue
from tdapp.engine.entries.lifecycle import FROZEN
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.jobs import DrawJob
from tdapp.engine.stage.proposal import DrawRequest
from tdapp.engine.text import joined, say, say_n
from tdapp.engine.words import against
from tdapp.models.play import Round
from tdapp.models.tournament import Stage, Tournament

# With fewer, the four who have just played would only meet again.
_FEWEST_FREE = 6
_IN_PLAY = (
    select(Round.stage_id)
    .filter_by(published=True)
    .join(Stage)
    .join(Tournament)
    .where(Tournament.status.not_in(FROZEN))
    .distinct()
)


def keep_up(desk: Desk, work: Work, changed: Changed) -> None:
    for stage_id in work.session.scalars(_IN_PLAY).all():
        rules = read_rules(desk, stage_id)
        if not rules.queues:
            continue
        news = [] if has_rounds(desk, rules.follower) else _let_latecomers_in(desk, stage_id)
        called = queue.call_next(desk, stage_id)
        if stage_id in work.finished_in and rules.system.draws_ahead(rules.settings):
            news += _draw_ahead(desk, work, stage_id)
            called += queue.call_next(desk, stage_id)
        if len(called) == 1:
            news.append(say("Now at table {table}: {game}", table=called[0].table, game=against(called[0].sides)))
        work.label = joined([work.label, *news], ". ")


def _let_latecomers_in(desk: Desk, stage_id: int) -> list[str]:
    data = read_stage(desk, stage_id)
    number = data.snapshot.published
    joining = data.system.joining(data.snapshot, drawing.bye_holders(desk, stage_id, number))
    if not joining:
        return []
    job = DrawJob(stage_id, data.round_system, data.snapshot, DrawRequest(number, tuple(joining)))
    proposal = job()
    drawing.save_draw(desk, job, proposal)
    return [
        say_n(
            "Round {round} has {n} more match",
            "Round {round} has {n} more matches",
            len(proposal.pairings),
            round=number,
        )
    ]


def _draw_ahead(desk: Desk, work: Work, stage_id: int) -> list[str]:
    """Draw and publish the next round early, if a table stands idle and every match has been called."""
    data, view = read_stage(desk, stage_id), queue.queue_view(desk, stage_id)
    snapshot, number = data.snapshot, data.snapshot.published + 1
    on = {entry for round_ in snapshot.rounds for m in round_.matches if not m.is_over for entry in m.entrants}
    free = sum(entrant.id not in on for entrant in data.system.waiting(snapshot, number))
    if len(snapshot.rounds) >= min(number, snapshot.settings.rounds) or not all(m.is_held for m in view.waiting):
        return []
    if view.playing and (not view.free or free < _FEWEST_FREE):
        return []
    try:
        job = drawing.plan_draw(desk, stage_id)
        job = replace(job, request=replace(job.request, idle_tables=min(len(view.free), free // 4)))
        proposal = job()
    except Refusal as refusal:
        # The result that was just entered must be saved whatever becomes of the draw.
        work.warnings.append(joined([say("Round {round} has not been drawn.", round=number), refusal.text]))
        return []
    drawing.save_draw(desk, job, proposal)
    drawing.publish(desk, stage_id, override=True)
    return [say("Round {round} is drawn", round=number)]
