"""Draw and publish a tournament's next round in one step, with whatever has to come first."""

from collections.abc import Collection

from tdapp.director.core.desk import Desk
from tdapp.director.people.partner_draw import draw_partners
from tdapp.director.rounds import drawing
from tdapp.director.rounds.progress import Step, progress
from tdapp.director.seasons import nights
from tdapp.director.setup import stages
from tdapp.engine.stage.proposal import Ban


def pair_next(desk: Desk, stage_id: int, *, waived: Collection[Ban] = (), override: bool = False) -> tuple[int, int]:
    """In the next stage if need be. Returns the stage and the round."""
    with desk.command() as work:
        step = progress(desk, stage_id).step
        if step is Step.IN_SEASON:
            return stage_id, nights.pair_all(desk, stage_id)
        if step is Step.DRAW_PARTNERS:
            draw_partners(desk, stage_id)
        stage_id = stages.go_on(desk, stage_id)
        work.label = ""
        return stage_id, drawing.draw_and_publish(desk, stage_id, waived=waived, override=override)
