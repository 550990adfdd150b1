""" "Play round": whatever it takes to have the next round of programs under way."""

from tdapp.director.core.desk import Desk
from tdapp.director.programs import fixtures, library
from tdapp.director.programs.playing import Referee
from tdapp.director.reading.next_step import Step
from tdapp.director.reading.stage import read_stage
from tdapp.director.rounds.next_round import pair_next
from tdapp.director.rounds.progress import progress


def play_next(referee: Referee, desk: Desk, stage_id: int, *, override: bool = False) -> tuple[int, int]:
    """The round that lacks results, or else the next, in the next stage if need be. Returns the stage and round.

    ``override`` publishes a draft that the rules have objected to.
    """
    library.refuse_unless_programs(data := read_stage(desk, stage_id))
    if (number := fixtures.open_round(data)) is None:
        # A round that could not be played is not published.
        with desk.command():
            stage_id, number = pair_next(desk, stage_id, override=override)
            for match in fixtures.fixtures(desk, stage_id, number):
                fixtures.seats(desk, match)
    referee.play(stage_id, number)
    return stage_id, number


def can_go_on(desk: Desk, stage_id: int) -> bool:
    """The rounds so far are complete, and there is another."""
    return progress(desk, stage_id).step in (Step.DRAW, Step.PUBLISH, Step.NEXT_STAGE)
