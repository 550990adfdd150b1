"""How old a player counts as, for prizes and for sections."""

import datetime
from dataclasses import dataclass
from enum import Enum


class AgeRule(Enum):
    DAY = "day"
    BIRTH_YEAR = "birth-year"


@dataclass(frozen=True)
class Age:
    years: int
    """What an upper limit goes by. By birth year, "under 16" takes whoever turns 16 in the year."""
    reached: int
    """What a limit with no upper end goes by. By birth year, "50 or over" takes whoever turns 50 in the year."""


@dataclass(frozen=True)
class Ages:
    rule: AgeRule
    day: datetime.date

    def of(self, born: datetime.date) -> Age:
        turns = self.day.year - born.year
        if self.rule is AgeRule.BIRTH_YEAR:
            return Age(max(0, turns - 1), turns)
        years = turns - ((self.day.month, self.day.day) < (born.month, born.day))
        return Age(years, years)

    @property
    def note(self) -> str:
        if self.rule is AgeRule.DAY:
            return f"Ages are as on {self.day}."
        year = self.day.year
        return f"Ages go by the year of birth: in {year}, under 16 is born in {year - 16} or later."
