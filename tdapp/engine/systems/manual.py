"""Manual: the director makes every game, and gets a Swiss's warnings and standings."""

from dataclasses import dataclass
from typing import ClassVar

from tdapp.engine.errors import Refusal
from tdapp.engine.go.settings import GoSettings
from tdapp.engine.go.system import GoSystem
from tdapp.engine.profiles import GENERAL
from tdapp.engine.proposal import DrawRequest, Proposal
from tdapp.engine.settings import Section
from tdapp.engine.snapshot import Snapshot
from tdapp.engine.systems.swiss import SwissSettings

_ONLY_FOR_A_DRAW = {
    *GoSettings.keys_in(Section.DRAW, Section.ADVANCED),
    *("categories", "club_gap", "country_gap", "rematch", "second_bye", "exempt_rank", "exempt_wins"),
}


@dataclass(frozen=True)
class ManualSettings(SwissSettings):
    hidden: ClassVar[frozenset[str]] = SwissSettings.hidden | _ONLY_FOR_A_DRAW


class Manual(GoSystem):
    name = "manual"
    label = "Paired by hand"
    profile = GENERAL
    defaults = ManualSettings()
    draws = False

    def draw(self, snapshot: Snapshot[GoSettings], request: DrawRequest) -> Proposal:
        raise Refusal("This stage is paired by hand. Make the round's games, then publish it.")
