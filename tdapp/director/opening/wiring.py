"""The one place where the desk meets the features."""

from tdapp.director.core.desk import Wiring
from tdapp.director.guards import enforcement
from tdapp.director.kinds.programs import Refereed
from tdapp.director.kinds.rounds import InRounds
from tdapp.director.kinds.seasons import InSeasons
from tdapp.director.rounds import auto_advance
from tdapp.director.seasons import keeping_in_step

WIRING = Wiring(
    hooks=(
        enforcement.enforce,
        keeping_in_step.follow,
        auto_advance.keep_up,
        # Last, since the hooks before it can make or remove games.
        enforcement.move_statuses,
    ),
    kinds=(Refereed, InRounds, InSeasons),
)
