"""The settings of a Swiss under FIDE's Dutch system."""

import datetime
import re
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from typing import ClassVar

from tdapp.engine.errors import Refusal
from tdapp.engine.game.play_settings import PlaySettings
from tdapp.engine.game.settings import Choice, Option, Section, Whole, setting
from tdapp.engine.game.some_rounds import SomeRounds
from tdapp.engine.lots import lot
from tdapp.engine.systems.chess.cards import Scale
from tdapp.engine.systems.chess.criteria import SWISS, Order
from tdapp.engine.words import decimal, read_number

BASICS, DRAW, APART, STANDINGS = Section.BASICS, Section.DRAW, Section.APART, Section.STANDINGS
CAPS_FROM = datetime.date(2026, 3, 1)


class Edition(Enum):
    BY_DATE = "auto"
    OF_2024 = "2024"
    OF_2026 = "2026"

    def on(self, first_day: datetime.date | None) -> "Edition":
        if self is not Edition.BY_DATE:
            return self
        return Edition.OF_2024 if first_day and first_day < CAPS_FROM else Edition.OF_2026


class Colour(Enum):
    LOT = "lot"
    WHITE = "white"
    BLACK = "black"


class Numbering(Enum):
    RATING = "rating"
    KEPT = "kept"
    LATE_LAST = "late-last"


class Acceleration(Enum):
    NONE = "none"
    BAKU = "baku"
    CUSTOM = "custom"


@dataclass(frozen=True)
class Points:
    """Points that a TRF has room for."""

    names: tuple[str, ...] = ()

    def read(self, text: str) -> Fraction | str:
        if text.lower() in self.names:
            return text.lower()
        number = read_number(text)
        if number is None or not 0 <= number <= 10 or (10 * number).denominator != 1:
            raise ValueError(text)
        return number

    def write(self, value: Fraction | str) -> str:
        return value if isinstance(value, str) else decimal(value)

    @property
    def expected(self) -> str:
        return (
            "".join(f"{name}, " for name in self.names)
            + ("or " if self.names else "")
            + "0 to 10, with at most one decimal"
        )


@dataclass(frozen=True)
class PointsByRound:
    expected = "points for each round from the first, such as 1 1 0.5"

    def read(self, text: str) -> tuple[Fraction, ...]:
        parts = re.split(r"[,;]?\s+|;" if re.search(r"[;\s]", text) else ",", text)
        return tuple(Fraction(Points().read(part)) for part in parts if part)

    def write(self, value: tuple[Fraction, ...]) -> str:
        return " ".join(map(decimal, value))


EDITIONS = Choice.of(
    {
        Edition.BY_DATE: "By the event's first day",
        Edition.OF_2024: "2024, for events begun before March 2026",
        Edition.OF_2026: "March 2026",
    }
)
EDITION_HELP = "They differ in what an unplayed round of a Swiss is worth. An event with no date has those of 2026."
UNRATED_HELP = "In ARO and TPR. With 0, one unrated player drops both for everyone."
_COLOUR = Choice.of({Colour.LOT: "By lot", Colour.WHITE: "White", Colour.BLACK: "Black"})
_NUMBERING = Choice.of(
    {
        Numbering.RATING: "Follow the ratings until round 4 is drawn",
        Numbering.KEPT: "Keep their order, and fit late entries in by rating",
        Numbering.LATE_LAST: "Stay, and late entries come last",
    }
)
_ACCELERATION = Choice.of(
    {Acceleration.NONE: "None", Acceleration.BAKU: "Baku (FIDE)", Acceleration.CUSTOM: "The virtual points below"}
)
_BAN = Choice((Option("allow", False, "May meet"), Option("never", True, "Never meet")))
_DEPARTS = "A ban departs from FIDE's pairing, and must be announced before the start."


@dataclass(frozen=True)
class DutchSettings(PlaySettings):
    hidden: ClassVar[frozenset[str]] = frozenset(
        {"boards", "group_end", "group_end_for", *PlaySettings.keys_in(Section.HANDICAP, Section.HAHN)}
    )

    # fmt: off
    handicap_ceiling: int = 0
    initial_colour: Colour = setting(Colour.LOT, _COLOUR, DRAW, "Number 1 starts with",
        "In round 1 the colours alternate from there down the boards.")
    numbering: Numbering = setting(Numbering.RATING, _NUMBERING, DRAW, "Pairing numbers",
        "They go by rating, then title, then name. An imported tournament keeps those of its file.")
    acceleration: Acceleration = setting(Acceleration.NONE, _ACCELERATION, DRAW, "Acceleration",
        "The top seeds are paired as if they had more points in the first rounds. The standings never count them.")
    accelerated_group: int = setting(0, Whole(0, 9999), DRAW, "Accelerate up to number",
        "0 is FIDE's half of the field. After late entries the group still ends at the same player.")
    virtual_points: tuple[Fraction, ...] = setting((), PointsByRound(), DRAW, "Virtual points",
        "For an acceleration of your own, round by round, such as 1 1 0.5.")
    group_end: int = setting(0, Whole(0, 10**18 - 1), Section.ADVANCED, "End of the accelerated group",
        "The entry that closed it when round 1 was published.")
    group_end_for: int = setting(0, Whole(0, 9999), Section.ADVANCED, "Number of that end",
        "What the group was set to at that time.")

    same_club: bool = setting(False, _BAN, APART, "Same club", _DEPARTS)
    same_school: bool = setting(False, _BAN, APART, "Same school", _DEPARTS)
    same_team: bool = setting(False, _BAN, APART, "Same team", _DEPARTS)
    same_country: bool = setting(False, _BAN, APART, "Same country", _DEPARTS)
    ban_rounds: frozenset[int] = setting(frozenset(), SomeRounds(), APART, "These bans hold in rounds",
        "Such as 1-3. Blank is every round.")

    tie_breaks: tuple[str, ...] = setting(("PTS", "DE", "BH/C1", "BH", "SB"), Order.of(SWISS), STANDINGS,
        "Order of criteria", "Those equal on all of them share a place.")
    tiebreak_rules: Edition = setting(Edition.BY_DATE, EDITIONS, STANDINGS, "FIDE's tie-break rules", EDITION_HELP)
    unrated_rating: int = setting(0, Whole(0, 3000), STANDINGS, "An unrated player counts as", UNRATED_HELP)
    win: Fraction = setting(Fraction(1), Points(), STANDINGS, "Points for a win",
        "Also for a win by forfeit, and for a full-point bye.")
    draw: Fraction = setting(Fraction(1, 2), Points(), STANDINGS, "Points for a draw", "Also for a half-point bye.")
    loss: Fraction = setting(Fraction(0), Points(), STANDINGS, "Points for a loss", "In a game that was played.")
    pairing_bye: Fraction | str = setting("win", Points(("win", "draw")), STANDINGS, "Points for the pairing bye",
        "Write win, draw or a number.")
    absence: Fraction = setting(Fraction(0), Points(), STANDINGS, "Points for an absence",
        "Also for a loss by forfeit, and for the rounds before a late entry.")
    # fmt: on

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.boards != 1:
            raise Refusal("The Dutch system pairs single players, so a match has one board.")
        if not self.tie_breaks:
            raise Refusal("The standings need at least one criterion.")
        if not self.win > self.draw >= self.loss >= self.absence or self.scale.pairing_bye > self.win:
            raise Refusal(
                "A win must earn more than a draw, a draw at least a loss, and a loss at least an absence. "
                "The pairing bye earns at most a win."
            )
        if self.acceleration is Acceleration.BAKU and (self.win != 2 * self.draw or self.loss):
            raise Refusal("Baku acceleration needs a win to be worth two draws, and a loss nothing.")
        if self.acceleration is Acceleration.CUSTOM and not any(self.virtual_points):
            raise Refusal("An acceleration of your own needs virtual points, such as 1 1 0.5.")

    @property
    def scale(self) -> Scale:
        bye = self.pairing_bye
        bye = (self.win if bye == "win" else self.draw) if isinstance(bye, str) else bye
        return Scale(self.win, self.draw, self.loss, bye, self.absence)

    @property
    def white_first(self) -> bool:
        if self.initial_colour is Colour.LOT:
            return lot(self.seed, "initial colour") % 2 == 0
        return self.initial_colour is Colour.WHITE

    @property
    def bonuses(self) -> tuple[Fraction, ...]:
        """The virtual points of the accelerated group, round by round."""
        if self.acceleration is Acceleration.BAKU:
            return baku_points(self.rounds, self.win)
        return self.virtual_points if self.acceleration is Acceleration.CUSTOM else ()


def baku_points(rounds: int, win: Fraction) -> tuple[Fraction, ...]:
    """C.04.7: half of the rounds are accelerated, the first half of those by a win."""
    accelerated = (rounds + 1) // 2
    return (win,) * ((accelerated + 1) // 2) + (win / 2,) * (accelerated // 2)
