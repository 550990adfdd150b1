"""The settings and the criteria of a round robin."""

from dataclasses import dataclass, replace
from enum import Enum
from fractions import Fraction

from tdapp.engine.errors import Refusal
from tdapp.engine.game.profiles import Profile
from tdapp.engine.game.settings import Choice, Number, Option, Section, Setting, Whole, YesNo, setting
from tdapp.engine.stage.cautions import of_points
from tdapp.engine.stage.standings import Criterion
from tdapp.engine.systems.chess.criteria import DIRECT, EVERYWHERE, KOYA, Order
from tdapp.engine.systems.chess.settings import EDITION_HELP, EDITIONS, UNRATED_HELP, Edition
from tdapp.engine.systems.scheduled.settings import ScheduledSettings
from tdapp.engine.systems.scheduled.slicing import Slicing
from tdapp.engine.text import say
from tdapp.engine.words import decimal, points

BASICS, STANDINGS = Section.BASICS, Section.STANDINGS
UNBEATEN = 10**6
"""Stands for a ratio with nothing against."""


def _ratio(value: Fraction) -> str:
    return "∞" if value >= UNBEATEN else f"{float(value):.2f}"


CRITERIA = {
    criterion.code: criterion
    for criterion in (
        Criterion("PTS", "Points", "what the matches have earned"),
        Criterion("SODOS", "SODOS", "the points of the opponents beaten, and half of those drawn with"),
        Criterion("DE", "Direct", "points from the direct encounters of those still tied"),
        Criterion("WINS", "Wins", "number of matches won"),
        Criterion("BP", "BP", "boards, sets or games won"),
        Criterion("SD", "Sets ±", "set difference"),
        Criterion("SR", "Sets ÷", "set ratio", _ratio),
        Criterion("GD", "Goals ±", "goal difference"),
        Criterion("GR", "Goals ÷", "goal ratio", _ratio),
        Criterion("GF", "Goals", "goals scored"),
        Criterion("Rating", "Rating", "rating, the highest first", decimal),
        Criterion("LOT", "Lot", "a lot, the highest first"),
    )
}
FIDE_SUMS = EVERYWHERE | KOYA
UNDER_FIDE = {
    "win": "1",
    "draw": "0.5",
    "forfeit_win": "1",
    "no_result": "0",
    "tie_breaks": "PTS,DE,WIN,SB,KS",
    "leaving": "by-half",
}
"""What a round robin starts with in chess."""


def criteria_of(profile: Profile) -> dict[str, Criterion]:
    """Every game may use all of them. Its own come first."""
    if not profile.fide_rules:
        return CRITERIA | FIDE_SUMS
    own = {"PTS": CRITERIA["PTS"], "DE": DIRECT, **FIDE_SUMS}
    return own | {code: criterion for code, criterion in CRITERIA.items() if code not in own}


class Leaving(Enum):
    FORFEIT = "forfeit"
    STRIKE = "strike"
    BY_HALF = "by-half"


_SLICING = Choice.of(
    {
        Slicing.SNAKE: "Snake (1, 2, 3, 3, 2, 1)",
        Slicing.DEAL: "Deal (1, 2, 3, 1, 2, 3)",
        Slicing.STRENGTH: "Strength (1, 1, 2, 2)",
    }
)
_LEAVING = Choice.of(
    {
        Leaving.FORFEIT: "Forfeits the remaining games",
        Leaving.STRIKE: "Is struck out, with all their games",
        Leaving.BY_HALF: "Is struck out if under half were played",
    }
)
_CYCLES = Choice((Option("1", 1, "Once"), Option("2", 2, "Twice, with colours reversed")))
_ORDER = Order.of(CRITERIA | FIDE_SUMS)
_POINTS = Number(-100, 100)


@dataclass(frozen=True)
class PoolSettings(ScheduledSettings):
    # fmt: off
    pools: int = setting(1, Whole(1, 999), BASICS, "Pools, if no size is set", "It counts while the largest pool is 0.")
    pool_size: int = setting(0, Whole(0, 99), BASICS, "Largest pool",
        "As many pools are made as this needs. 0 goes by their number.")
    cycles: int = setting(1, _CYCLES, BASICS, "Everyone meets", "A double round robin has twice the rounds.")
    slicing: Slicing = setting(Slicing.SNAKE, _SLICING, BASICS, "Fill the pools by",
        "You can move anyone by hand afterwards.")
    clubs_apart: bool = setting(False, YesNo(), BASICS, "Keep club-mates apart",
        "They move only among seeds of the same row.")
    regroup: int = setting(0, Whole(0, 98), BASICS, "Regroup the best",
        "This many of each pool go on into new pools, again and again, until one pool is left. 0 is off.")

    tie_breaks: tuple[str, ...] = setting(("PTS", "SODOS"), _ORDER, STANDINGS, "Order of criteria",
        "Those equal on all of them share a place. Across pools, sums are compared for each game played.")
    win: Fraction = setting(Fraction(2), _POINTS, STANDINGS, "Points for a win", "Of the whole match.")
    draw: Fraction = setting(Fraction(1), _POINTS, STANDINGS, "Points for a draw", "Given to each side.")
    loss: Fraction = setting(Fraction(0), _POINTS, STANDINGS, "Points for a loss", "In a match that was played.")
    forfeit_win: Fraction = setting(Fraction(2), _POINTS, STANDINGS, "Points for a win by forfeit",
        "Also against someone who withdrew.")
    forfeit_loss: Fraction = setting(Fraction(0), _POINTS, STANDINGS, "Points for a loss by forfeit",
        "It may be less than a loss.")
    no_result: Fraction = setting(Fraction(1), _POINTS, STANDINGS, "Points for no result", "Given to each side.")
    bye: Fraction = setting(Fraction(0), _POINTS, STANDINGS, "Points for the rest round", "In a pool of odd size.")
    hahn: bool = setting(False, YesNo(), STANDINGS, "Use Hahn points instead",
        "Points then go by the margin of each game.")
    leaving: Leaving = setting(Leaving.FORFEIT, _LEAVING, STANDINGS, "Someone who withdraws",
        "They never go on to the next stage.")
    unrated_rating: int = setting(0, Whole(0, 3000), STANDINGS, "An unrated player counts as", UNRATED_HELP)
    tiebreak_rules: Edition = setting(Edition.BY_DATE, EDITIONS, STANDINGS, "FIDE's tie-break rules", EDITION_HELP)
    # fmt: on

    @classmethod
    def offered(cls, profile: Profile) -> list[Setting]:
        """FIDE's two editions agree on round robins, so the choice between them is taken but not shown."""
        unused = ("tiebreak_rules", "hahn" if profile.fide_rules else "unrated_rating")
        return [
            replace(about, kind=Order.of(criteria_of(profile))) if about.key == "tie_breaks" else about
            for about in super().offered(profile)
            if about.key not in unused and not (profile.fide_rules and about.section is Section.HAHN)
        ]

    @property
    def cautions(self) -> list[str]:
        found = [] if self.hahn else of_points(self.win, self.draw, self.loss)
        if not self.hahn and self.forfeit_win != self.win:
            found.append(
                say(
                    "A win earns {win}, but a win by forfeit {forfeit}.",
                    win=points(self.win),
                    forfeit=points(self.forfeit_win),
                )
            )
        return found

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.tie_breaks:
            raise Refusal("The standings need at least one criterion.")
        if self.pool_size == 1:
            raise Refusal("A pool needs at least two entrants.")
        if self.regroup and self.pool_size <= self.regroup:
            raise Refusal("To regroup, set the largest pool, and to more than go on from each.")
