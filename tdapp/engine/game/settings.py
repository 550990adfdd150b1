"""Settings that describe themselves.

A system's settings are a frozen dataclass whose fields come from `setting`. The settings form, ``--set``,
the event file and the manual's tables all work from that one description, and exchange values as text.
"""

import dataclasses
import datetime
import difflib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from typing import Any, ClassVar, Protocol, Self

from tdapp.engine.errors import Refusal
from tdapp.engine.game.profiles import Profile
from tdapp.engine.words import decimal, read_number


class Section(Enum):
    BASICS = "Basics"
    CHALLENGES = "Challenges"
    MOVES = "What a result does"
    MATCHES = "Matches"
    SETS = "Sets and goals"
    REFEREE = "Referee"
    HANDICAP = "Handicap"
    DRAW = "Draw"
    APART = "Who may meet"
    STANDINGS = "Standings"
    HAHN = "Hahn points"
    ADVANCED = "Advanced"


class Kind(Protocol):
    """The values that a setting can take."""

    def read(self, text: str) -> Any:
        """Raises `ValueError` if the text is not one of the values."""

    def write(self, value: Any) -> str: ...

    @property
    def expected(self) -> str:
        """What may be typed, in words."""


@dataclass(frozen=True)
class Whole:
    low: int
    high: int
    zero: str = ""
    """What a form shows for a lowest value of 0, where that is no number but a way to switch the setting off."""

    def read(self, text: str) -> int:
        number = read_number(text)
        if number is None or number.denominator != 1 or not self.low <= number <= self.high:
            raise ValueError(text)
        return int(number)

    def write(self, value: int) -> str:
        return str(value)

    @property
    def expected(self) -> str:
        return f"a whole number from {self.low} to {self.high}"


@dataclass(frozen=True)
class Number:
    low: int
    high: int

    def read(self, text: str) -> Fraction:
        number = read_number(text)
        if number is None or not self.low <= number <= self.high:
            raise ValueError(text)
        return number

    def write(self, value: Fraction) -> str:
        return decimal(value)

    @property
    def expected(self) -> str:
        return f"a number from {self.low} to {self.high}"


@dataclass(frozen=True)
class YesNo:
    expected = "yes or no"

    def read(self, text: str) -> bool:
        if text.lower() not in ("yes", "true", "on", "1", "no", "false", "off", "0"):
            raise ValueError(text)
        return text.lower() in ("yes", "true", "on", "1")

    def write(self, value: bool) -> str:
        return "yes" if value else "no"


@dataclass(frozen=True)
class Option:
    text: str
    value: Any
    label: str


@dataclass(frozen=True)
class Choice:
    options: tuple[Option, ...]
    summary: str = ""
    """Stands for the options where they are too many to list."""

    @classmethod
    def of(cls, labels: Mapping[Any, str]) -> "Choice":
        """A choice among the members of an enum, typed as their values."""
        return cls(tuple(Option(member.value, member, label) for member, label in labels.items()))

    def read(self, text: str) -> Any:
        for option in self.options:
            if option.text.lower() == text.lower():
                return option.value
        raise ValueError(text)

    def write(self, value: Any) -> str:
        return next(option.text for option in self.options if option.value == value)

    def label(self, value: Any) -> str:
        return next(option.label for option in self.options if option.value == value)

    @property
    def expected(self) -> str:
        return self.summary or "one of " + ", ".join(option.text for option in self.options)


@dataclass(frozen=True)
class Several:
    """Some of a choice's options, each at most once, in the director's order."""

    choice: Choice
    ordered: bool = True

    def read(self, text: str) -> tuple[Any, ...]:
        return tuple(dict.fromkeys(self.choice.read(part) for part in re.split(r"[,;\s]+", text) if part))

    def write(self, value: tuple[Any, ...]) -> str:
        return ",".join(self.choice.write(item) for item in value)

    @property
    def expected(self) -> str:
        return f"a list with commas, each {self.choice.expected}"


@dataclass(frozen=True)
class Text:
    expected: str

    def read(self, text: str) -> str:
        return text

    def write(self, value: str) -> str:
        return value


@dataclass(frozen=True)
class Day:
    expected = "a date such as 2030-04-30"

    def read(self, text: str) -> datetime.date:
        return datetime.date.fromisoformat(text)

    def write(self, value: datetime.date) -> str:
        return value.isoformat()


@dataclass(frozen=True)
class Blank:
    """Another kind of value, or none."""

    kind: Kind

    def read(self, text: str) -> object:
        return self.kind.read(text) if text else None

    def write(self, value: object) -> str:
        return "" if value is None else self.kind.write(value)

    @property
    def expected(self) -> str:
        return f"{self.kind.expected}, or blank"


@dataclass(frozen=True)
class Setting:
    key: str
    kind: Kind
    section: Section
    label: str
    help: str


def setting(default: Any, kind: Kind, section: Section, label: str, help: str) -> Any:
    return dataclasses.field(default=default, metadata={"about": (kind, section, label, help)})


_ONLY_WITH_HANDICAP = ("handicap_weight", "colour_weight", "rating_scale")


@dataclass(frozen=True)
class Settings:
    """What every system has. A subclass changes a default by assigning it again, without `setting`."""

    hidden: ClassVar[frozenset[str]] = frozenset()
    """Keys that a director of this system is not shown."""

    rounds: int = setting(5, Whole(1, 60), Section.BASICS, "Rounds", "The number of rounds planned.")
    tables: int = setting(
        0,
        Whole(0, 999, "Enough for every match"),
        Section.BASICS,
        "Tables",
        "Matches then queue, and each is called when a table and its players are free. 0 gives every match a table.",
    )
    boards: int = setting(
        1, Whole(1, 10), Section.MATCHES, "Boards", "More than one makes it a match between teams. A pair plays on one."
    )
    seed: int = setting(
        0,
        Whole(0, 10**18 - 1),
        Section.ADVANCED,
        "Seed for lots",
        "Every lot comes from this number, so a draw can be repeated. A new event picks one.",
    )

    def __post_init__(self) -> None:
        """Subclasses refuse settings that contradict each other."""

    @classmethod
    def described(cls) -> dict[str, Setting]:
        found: dict[str, Setting] = {}
        for ancestor in reversed(cls.__mro__[:-1]):
            for field in dataclasses.fields(ancestor):
                if "about" in field.metadata:
                    found[field.name] = Setting(field.name, *field.metadata["about"])
        return found

    @classmethod
    def offered(cls, profile: Profile) -> list[Setting]:
        """The settings that mean something to a director of this system and game."""
        return [
            about
            for about in cls.described().values()
            if about.key not in cls.hidden
            and (profile.has_sets or about.section is not Section.SETS)
            and (about.key not in ("tables", "boards") if profile.refereed else about.section is not Section.REFEREE)
            and (
                profile.has_handicap or (about.section is not Section.HANDICAP and about.key not in _ONLY_WITH_HANDICAP)
            )
        ]

    @classmethod
    def keys_in(cls, *sections: Section) -> frozenset[str]:
        return frozenset(key for key, about in cls.described().items() if about.section in sections)

    def as_text(self) -> dict[str, str]:
        return {key: about.kind.write(getattr(self, key)) for key, about in self.described().items()}

    def changed(self, changes: Mapping[str, str]) -> Self:
        """A copy with values given as text. Raises `Refusal` naming every key or value that is wrong."""
        described = self.described()
        values, problems = {}, []
        for typed_key, text in changes.items():
            key = typed_key.strip().lower().replace("-", "_")
            if key not in described:
                near = difflib.get_close_matches(key, described, n=1)
                hint = f"Did you mean {near[0]}?" if near else f"There are: {', '.join(described)}."
                problems.append(f'There is no setting "{typed_key}". {hint}')
                continue
            about = described[key]
            try:
                values[key] = about.kind.read(text.strip())
            except ValueError:
                problems.append(f'{about.label} ({key}) must be {about.kind.expected}, not "{text}".')
        if problems:
            raise Refusal("\n".join(problems))
        return dataclasses.replace(self, **values)
