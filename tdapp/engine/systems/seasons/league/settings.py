"""The settings of a league."""

import datetime
from dataclasses import dataclass
from typing import ClassVar

from tdapp.engine.errors import Refusal
from tdapp.engine.game.settings import Blank, Choice, Day, Option, Section, Whole, setting
from tdapp.engine.systems.scheduled.pool_settings import PoolSettings
from tdapp.engine.systems.seasons.system import refuse_unused

BASICS = Section.BASICS
_SHAPES = Choice(
    (
        Option("1", 1, "One pool, as in divisions"),
        Option("2", 2, "Twice as many pools (1, 2, 4)"),
        Option("3", 3, "Three times as many (1, 3, 9)"),
    )
)


@dataclass(frozen=True)
class LeagueSettings(PoolSettings):
    hidden: ClassVar[frozenset[str]] = PoolSettings.hidden | {"boards", "tables", "partners", "pools", "regroup", "bye"}

    # fmt: off
    pool_size: int = setting(10, Whole(2, 30), BASICS, "Players in a pool", "The tiers are filled from the top.")
    smallest_pool: int = setting(5, Whole(2, 30), BASICS, "Smallest pool",
        "For the bottom tier. If fewer are left over, you place them by hand.")
    feeders: int = setting(2, _SHAPES, BASICS, "Each lower tier has", "There are at most 26 tiers.")
    promoted: int = setting(2, Whole(0, 15), BASICS, "Going up from each pool",
        "As many go down from a tier as come up into it.")
    deadline: datetime.date | None = setting(None, Blank(Day()), BASICS, "Last day for games",
        "Such as 2030-04-30. After it you are asked to forfeit or annul what is unplayed.")
    # fmt: on

    def __post_init__(self) -> None:
        refuse_unused(self)
        if self.regroup or self.pools > 1:
            raise Refusal("A league's pools follow from their size, and regroup only for the next season.")
        super().__post_init__()

    @property
    def fewest(self) -> int:
        return min(self.smallest_pool, self.pool_size)
