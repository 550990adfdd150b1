"""Presets: a game profile, a system and settings under a plain name."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

from tdapp import paths
from tdapp.engine.errors import Refusal
from tdapp.engine.game.profiles import GENERAL, PROFILES
from tdapp.engine.systems.registry import system_named

GAMES = {
    name: "Any game" if profile is GENERAL else name.capitalize().replace("-", " ")
    for name, profile in PROFILES.items()
}
"""What each game profile is offered as."""


@dataclass(frozen=True)
class LaterStage:
    name: str
    system: str
    places: int
    """How many go on from each pool of the stage before."""
    settings: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Preset:
    name: str
    system: str
    profile: str
    about: str = ""
    settings: Mapping[str, str] = field(default_factory=dict)
    stage_name: str = ""
    then: tuple[LaterStage, ...] = ()
    group: str = ""
    """The heading that it is offered under."""

    @classmethod
    def of_system(cls, name: str) -> "Preset":
        system = system_named(name)
        return cls(system.label, system.name, system.profile.name)


@cache
def presets() -> dict[str, Preset]:
    text = (paths.RESOURCES / "presets.toml").read_text(encoding="utf-8")
    return {
        key: Preset(**{**values, "then": tuple(LaterStage(**stage) for stage in values.get("then", ()))})
        for key, values in tomllib.loads(text).items()
    }


def preset_named(name: str) -> Preset:
    for key, preset in presets().items():
        if name.lower() in (key, preset.name.lower()):
            return preset
    raise Refusal(f'There is no preset "{name}". There are: {", ".join(presets())}.')
