"""Manual: the director makes every game, and gets a Swiss's warnings and standings."""

from dataclasses import dataclass
from typing import ClassVar

from tdapp.engine.game.profiles import GENERAL
from tdapp.engine.game.settings import Section
from tdapp.engine.stage.actions import Action
from tdapp.engine.systems.go.settings import GoSettings
from tdapp.engine.systems.go.swiss import SwissSettings
from tdapp.engine.systems.go.system import GoSystem
from tdapp.engine.text import say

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
    actions = GoSystem.actions - {Action.DRAW}

    def why_not(self, action: Action) -> str:
        if action is Action.DRAW:
            return say("This stage is paired by hand. Make the round's games, then publish it.")
        return super().why_not(action)
