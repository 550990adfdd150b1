"""Last One Standing: partners rotate, a defeat costs a life, and the last player with one left wins."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import ClassVar

from tdapp.engine.game.settings import Section, Whole, setting
from tdapp.engine.stage.snapshot import Attendance, Entrant, Snapshot
from tdapp.engine.stage.standings import Criterion
from tdapp.engine.systems.doubles.settings import CRITERIA, DoublesSettings
from tdapp.engine.systems.doubles.shapes import Shape, doubles
from tdapp.engine.systems.doubles.system import RotatingSystem
from tdapp.engine.systems.doubles.table import DoublesTable, Terms

SURVIVAL = {
    "lives": Criterion("lives", "Lives", "the lives that are left"),
    "lasted": Criterion("lasted", "Lasted", "the last round in which the player was still in"),
}


# fmt: off
@dataclass(frozen=True)
class SurvivalSettings(DoublesSettings):
    lives: int = setting(3, Whole(1, 20), Section.BASICS, "Lives",
        "A defeat costs one. A latecomer starts with as many as the player who has the fewest left.")
# fmt: on


Stage = Snapshot[SurvivalSettings]


class SurvivalTable(DoublesTable):
    known: ClassVar[Mapping[str, Criterion]] = SURVIVAL | CRITERIA
    snapshot: Stage

    @property
    def order(self) -> Sequence[str]:
        return (*SURVIVAL, *self.snapshot.settings.order)

    @cached_property
    def _starts(self) -> dict[int, int]:
        """The lives that each player began with."""
        starts: dict[int, int] = {}
        for number in range(1, self.after + 2):
            left = (start - len(self._defeats(player, number - 1)) for player, start in starts.items())
            fewest = min((lives for lives in left if lives > 0), default=self.snapshot.settings.lives)
            coming = self.snapshot.round(number).placed if number <= self.after else self.snapshot.by_id
            starts |= {player: fewest for player in coming if player not in starts}
        return starts

    def work_out(self, code: str, player: int) -> Fraction | int:
        if code not in SURVIVAL:
            return super().work_out(code, player)
        defeats, start = self._defeats(player, self.after), self._starts[player]
        has_left = self.snapshot.by_id[player].attendance is Attendance.WITHDRAWN and player not in self.active
        if code == "lives":
            return 0 if has_left else max(0, start - len(defeats))
        if len(defeats) >= start:
            return defeats[start - 1]
        return max((match.round for match in self.played[player]), default=0) if has_left else self.after

    def terms(self, code: str, player: int) -> Terms:
        if code != "lives":
            return [] if code in SURVIVAL else super().terms(code, player)
        lost = [(f"Lost in round {number}", "−1") for number in self._defeats(player, self.after)]
        left = self._starts[player] - len(lost) - self.value("lives", player)
        return [("To begin with", str(self._starts[player])), *lost, *([("Withdrew", f"−{left}")] if left > 0 else [])]

    def _defeats(self, player: int, by_round: int) -> list[int]:
        return [match.round for match in self.played[player] if match.won < 0 and match.round <= by_round]


class LastOneStanding(RotatingSystem[SurvivalSettings]):
    name = "last-one-standing"
    label = "Last One Standing"
    defaults = SurvivalSettings()

    def settle(self, snapshot: Stage) -> SurvivalSettings:
        if snapshot.published and len(self._alive(snapshot)) < 2:
            return replace(snapshot.settings, rounds=snapshot.published)
        return super().settle(snapshot)

    def waiting(self, snapshot: Stage, round_number: int) -> list[Entrant]:
        alive = self._alive(snapshot, round_number - 1)
        return [entrant for entrant in super().waiting(snapshot, round_number) if entrant.id in alive]

    def fewest_players(self, snapshot: Stage) -> int:
        return 2 if snapshot.published and len(self._alive(snapshot)) < 4 else 4

    def shapes(self, snapshot: Stage, players: int) -> list[Shape]:
        """The last two or three play singles."""
        return [(1, 1)] if self.fewest_players(snapshot) <= players < 4 else doubles(players)

    def ranking(self, snapshot: Stage, after_round: int) -> SurvivalTable:
        return SurvivalTable(snapshot, after_round)

    def lives(self, snapshot: Stage, after_round: int) -> dict[int, int]:
        table = self.ranking(snapshot, min(after_round, snapshot.published))
        return {entrant.id: int(table.value("lives", entrant.id)) for entrant in snapshot.entrants}

    def _alive(self, snapshot: Stage, after_round: int | None = None) -> set[int]:
        lives = self.lives(snapshot, snapshot.published if after_round is None else after_round)
        here = (Attendance.HERE, Attendance.PAUSED)
        return {e.id for e in snapshot.entrants if e.attendance in here and lives[e.id]}
