"""MonsterDYP: new partners and opponents every round, in a field that changes all evening."""

from dataclasses import dataclass

from tdapp.engine.game.settings import Section, YesNo, setting
from tdapp.engine.stage.snapshot import Snapshot
from tdapp.engine.systems.doubles.settings import DoublesSettings
from tdapp.engine.systems.doubles.shapes import Shape, doubles, without_byes
from tdapp.engine.systems.doubles.system import RotatingSystem


# fmt: off
@dataclass(frozen=True)
class MonsterSettings(DoublesSettings):
    prevent_byes: bool = setting(False, YesNo(), Section.BASICS, "Prevent byes",
        "Everybody plays, and those left over make teams of three.")
    pre_draw: bool = setting(False, YesNo(), Section.BASICS, "Pre-draw",
        "The next round is drawn by itself as soon as a table would stand idle, up to the planned number of rounds.")
# fmt: on


class MonsterDyp(RotatingSystem[MonsterSettings]):
    name = "monster-dyp"
    label = "MonsterDYP"
    defaults = MonsterSettings()

    def shapes(self, snapshot: Snapshot[MonsterSettings], players: int) -> list[Shape]:
        return without_byes(players) if snapshot.settings.prevent_byes else doubles(players)

    def cuts_neighbours(self, settings: MonsterSettings) -> bool:
        return settings.prevent_byes

    def draws_ahead(self, settings: MonsterSettings) -> bool:
        return settings.pre_draw
