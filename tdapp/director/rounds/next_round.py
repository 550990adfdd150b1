"""Draw and publish a tournament's next round in one step, with whatever has to come first."""

from collections.abc import Collection

from tdapp.director.core.desk import Desk
from tdapp.director.reading.stage import read_rules
from tdapp.engine.stage.proposal import Ban


def pair_next(desk: Desk, stage_id: int, *, waived: Collection[Ban] = (), override: bool = False) -> tuple[int, int]:
    """In the next stage if need be. Returns the stage and the round."""
    return read_rules(desk, stage_id).kind.pair_next(waived, override=override)
