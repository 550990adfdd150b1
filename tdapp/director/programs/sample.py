"""The sample tournament of programs. All are the built-in player, so it plays with no network."""

from pathlib import Path

from tdapp.director import event, stages
from tdapp.director.desk import Desk
from tdapp.director.presets import preset_named
from tdapp.director.programs import library, presence
from tdapp.engine.addresses import BUILT_IN
from tdapp.engine.qualifying import Qualifying

_NAMES = ("Coin Toss", "Dice Cup", "Lucky Dip", "Pot Luck", "Short Straw", "Wild Guess")


def create_sample(path: Path) -> Desk:
    def fill(desk: Desk) -> None:
        with desk.command("Create the sample event"):
            event.set_details(desk, event.Details("Programs Cup (sample)"))
            first = event.add_tournament(desk, preset_named("programs-round-robin"), name="Main")
            event.change_settings(desk, first, {"seed": "1", "cycles": "1", "pace": "0.5"})
            stages.rename(desk, first, "Round robin")
            for name in _NAMES:
                presence.add_program(desk, first, name, BUILT_IN)
            library.choose_game(desk, first, "thin-ice", 1)
            system, everyone = preset_named("programs-rotation").system, Qualifying(len(_NAMES))
            final = stages.add_stage(desk, first, system, everyone, name="Final", settings={"rounds": "2", "pace": "1"})
            library.choose_game(desk, final, "lanterns", 1)
            library.choose_game(desk, final, "orchard", 2)

    return Desk.create(path, fill)
