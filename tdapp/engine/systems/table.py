"""Every system, by the name that the command line and event files use."""

from typing import Any

from tdapp.engine.errors import Refusal
from tdapp.engine.systems.base import System
from tdapp.engine.systems.dutch import Dutch
from tdapp.engine.systems.knockout import DoubleKnockout, Knockout
from tdapp.engine.systems.ladder import Ladder
from tdapp.engine.systems.last_one_standing import LastOneStanding
from tdapp.engine.systems.league import League
from tdapp.engine.systems.manual import Manual
from tdapp.engine.systems.mcmahon import McMahon
from tdapp.engine.systems.monster_dyp import MonsterDyp
from tdapp.engine.systems.role_rotation import RoleRotation
from tdapp.engine.systems.round_robin import RoundRobin
from tdapp.engine.systems.swiss import Swiss
from tdapp.engine.systems.whist import Whist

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
