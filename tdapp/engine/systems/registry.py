"""Every system, by the name that the command line and event files use."""

from typing import Any

from tdapp.engine.errors import Refusal
from tdapp.engine.stage.system import System
from tdapp.engine.systems.chess.dutch import Dutch
from tdapp.engine.systems.doubles.last_one_standing import LastOneStanding
from tdapp.engine.systems.doubles.monster_dyp import MonsterDyp
from tdapp.engine.systems.doubles.whist import Whist
from tdapp.engine.systems.go.manual import Manual
from tdapp.engine.systems.go.mcmahon import McMahon
from tdapp.engine.systems.go.swiss import Swiss
from tdapp.engine.systems.programs.role_rotation import RoleRotation
from tdapp.engine.systems.scheduled.knockout import DoubleKnockout, Knockout
from tdapp.engine.systems.scheduled.round_robin import RoundRobin
from tdapp.engine.systems.seasons.ladder.system import Ladder
from tdapp.engine.systems.seasons.league.system import League

_ALL: tuple[System[Any], ...] = (
    McMahon(),
    Swiss(),
    Dutch(),
    RoundRobin(),
    Knockout(),
    DoubleKnockout(),
    MonsterDyp(),
    Whist(),
    LastOneStanding(),
    Ladder(),
    League(),
    RoleRotation(),
    Manual(),
)
SYSTEMS = {system.name: system for system in _ALL}


def system_named(name: str) -> System[Any]:
    if name not in SYSTEMS:
        raise Refusal(f'There is no system "{name}". There are: {", ".join(SYSTEMS)}.')
    return SYSTEMS[name]
