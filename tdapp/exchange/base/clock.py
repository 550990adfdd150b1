"""A game's time limits, which rating reports must state."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from tdapp.engine.errors import Refusal
from tdapp.engine.words import count, read_number
from tdapp.exchange.base.periods import Period, periods_in_words, read_spoken_periods, read_trf_periods, trf_text

# A tournament keeps its clock under OpenGotha's names. For each overtime: the seconds, and what is assumed.
_SECONDS = {"STDBYOYOMI": ("stdByoYomiTime", 30), "CANBYOYOMI": ("canByoYomiTime", 300), "FISCHER": ("fischerTime", 10)}
_FEWEST_SECONDS = 600
_TYPED = re.compile(r"(\d{1,4})(?:\+(?:(\d{1,3})([x/]))?(\d{1,4}))?")
# The EGF's classes: basic minutes, the same under Fischer, and adjusted minutes.
_CLASSES = {"A": (60, 45, 75), "B": (40, 30, 50), "C": (25, 20, 30)}


@dataclass(frozen=True)
class Clock:
    minutes: int
    overtime: str = "SUDDENDEATH"
    seconds: int = 0
    times: int = 1
    """Periods of byo-yomi, or moves in a Canadian period."""

    periods: tuple[Period, ...] = ()
    """Of a chess clock that the other fields cannot describe. They then hold its first period."""

    @classmethod
    def of_trf(cls, text: str) -> Self:
        """From record 222, which counts in seconds."""
        if not (periods := read_trf_periods(text)):
            raise Refusal(f'"{text}" is not a time control such as 40/5400+30:1800+30.')
        return cls._of_periods(periods)

    @classmethod
    def _of_periods(cls, periods: tuple[Period, ...]) -> Self:
        seconds, moves, increment = periods[0]
        is_plain = not (periods[1:] or moves or seconds % 60)
        return cls(seconds // 60, "FISCHER" if increment else "SUDDENDEATH", increment, 1, () if is_plain else periods)

    @classmethod
    def read(cls, text: str) -> Self:
        plain = re.sub(r"\s|min(utes?)?|sec(onds?)?|['\"′″]", "", text.lower().replace("×", "x"))
        in_seconds = read_trf_periods(plain)
        # No game has ten hours, so a number that large is in seconds.
        if in_seconds and in_seconds[0].seconds >= _FEWEST_SECONDS:
            return cls._of_periods(in_seconds)
        if in_seconds[1:]:
            return cls._of_periods(tuple(period._replace(seconds=60 * period.seconds) for period in in_seconds))
        if spoken := read_spoken_periods(plain):
            return cls._of_periods(spoken)
        found = _TYPED.fullmatch(plain)
        if not found or (found[2] and not int(found[2])):
            raise Refusal(
                f'"{text}" is not a clock. Write the minutes, then any overtime in seconds: 45, '
                "45+15 (Fischer), 45+3x30 (byo-yomi) or 45+15/300 (Canadian). "
                "In chess, also 90/40+30+30 or 40/5400+30:1800+30."
            )
        if not found[4]:
            return cls(int(found[1]))
        overtime = {"x": "STDBYOYOMI", "/": "CANBYOYOMI", None: "FISCHER"}[found[3]]
        return cls(int(found[1]), overtime, int(found[4]), int(found[2] or 1))

    @classmethod
    def of(cls, rules: Mapping[str, str]) -> Self | None:
        """None if the tournament's game rules have no clock."""

        def whole(key: str, assumed: int) -> int:
            number = read_number(rules.get(key, ""))
            return assumed if number is None or not 0 <= number < 10_000 else int(number)

        if "basicTime" not in rules:
            return None
        if periods := read_trf_periods(rules.get("timeControl", "")):
            return cls._of_periods(periods)
        minutes, overtime = whole("basicTime", 60), rules.get("complementaryTimeSystem", "CANBYOYOMI").upper()
        if overtime not in _SECONDS:
            return cls(minutes)
        times = {"CANBYOYOMI": whole("nbMovesCanTime", 15), "STDBYOYOMI": whole("periods", 1)}.get(overtime, 1)
        return cls(minutes, overtime, whole(*_SECONDS[overtime]), max(1, times))

    @property
    def as_rules(self) -> dict[str, str]:
        rules = {"basicTime": str(self.minutes), "complementaryTimeSystem": self.overtime}
        if self.overtime in _SECONDS:
            rules[_SECONDS[self.overtime][0]] = str(self.seconds)
        if key := {"CANBYOYOMI": "nbMovesCanTime", "STDBYOYOMI": "periods"}.get(self.overtime):
            rules[key] = str(self.times)
        return rules | ({"timeControl": trf_text(self.periods)} if self.periods else {})

    @property
    def for_trf(self) -> str:
        """Empty for Go's kinds of overtime."""
        if self.overtime not in ("SUDDENDEATH", "FISCHER"):
            return ""
        return trf_text(self.periods or [Period(60 * self.minutes, 0, self.seconds)])

    @property
    def adjusted_minutes(self) -> Fraction:
        """The EGF adds 45 periods of byo-yomi, the time for 60 Canadian moves, or 120 Fischer increments."""
        factors = {"STDBYOYOMI": Fraction(45), "CANBYOYOMI": Fraction(60, self.times), "FISCHER": Fraction(120)}
        return round(self.minutes + factors.get(self.overtime, Fraction(0)) * self.seconds / 60, 1)

    def egf_class(self, *, online: bool) -> str:
        """X if the games are too fast for any class."""
        reached = [
            name
            for name, (basic, fischer, adjusted) in _CLASSES.items()
            if self.minutes >= (fischer if self.overtime == "FISCHER" else basic) and self.adjusted_minutes >= adjusted
        ]
        return ("D" if "B" in reached else "X") if online else next(iter(reached), "X")

    @property
    def in_words(self) -> str:
        if self.periods:
            return periods_in_words(self.periods)
        overtime = {
            "STDBYOYOMI": f"byo-yomi {self.times} x {self.seconds} seconds",
            "CANBYOYOMI": f"Canadian {self.times} moves in {self.seconds} seconds",
            "FISCHER": f"Fischer {self.seconds} seconds",
        }
        return f"{count(self.minutes, 'minute')}, {overtime.get(self.overtime, 'sudden death')}"

    def __str__(self) -> str:
        if self.periods:
            return trf_text(self.periods)
        times = {"STDBYOYOMI": f"{self.times}x", "CANBYOYOMI": f"{self.times}/"}.get(self.overtime, "")
        return f"{self.minutes}+{times}{self.seconds}" if self.overtime in _SECONDS else str(self.minutes)
