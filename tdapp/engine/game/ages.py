"""How old a player counts as, for prizes and for sections."""

import datetime
from dataclasses import dataclass
from enum import Enum

_OLDEST_YOUTH = 30


class AgeRule(Enum):
    DAY = "day"
    BIRTH_YEAR = "birth-year"


@dataclass(frozen=True)
class Ages:
    rule: AgeRule
    day: datetime.date

    def of(self, born: datetime.date) -> int:
        """By birth year, "under 16" takes whoever turns 16 in the year, and "50 or over" whoever turns 50."""
        turns = self.day.year - born.year
        if self.rule is AgeRule.BIRTH_YEAR:
            return turns if turns > _OLDEST_YOUTH else max(0, turns - 1)
        return turns - ((self.day.month, self.day.day) < (born.month, born.day))

    @property
    def note(self) -> str:
        if self.rule is AgeRule.DAY:
            return f"Ages are as on {self.day}."
        year = self.day.year
        return f"Ages go by the year of birth: in {year}, under 16 is born in {year - 16} or later."
