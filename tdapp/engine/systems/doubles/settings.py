"""The settings and criteria that the systems with rotating partners share."""

from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from tdapp.engine.errors import Refusal
from tdapp.engine.game.play_settings import PlaySettings
from tdapp.engine.game.profiles import Profile
from tdapp.engine.game.settings import Choice, Option, Section, Setting, Several, Whole, YesNo, setting
from tdapp.engine.stage.matchplay import Format
from tdapp.engine.stage.standings import Criterion
from tdapp.engine.systems.scheduled.settings import FORMATS
from tdapp.engine.words import two_places


def _signed(value: Fraction) -> str:
    return f"{int(value):+}" if value else "0"


CRITERIA = {
    criterion.code: criterion
    for criterion in (
        Criterion("fair_average", "Fair average", "points a match, less a charge (*) for missing matches", two_places),
        Criterion("buchholz", "Buchholz", "the mean of the opponents' points a match", two_places),
        Criterion("encounter_difference", "W−L", "matches won less matches lost", _signed),
        Criterion("set_difference", "Sets", "sets won less sets lost", _signed),
        Criterion("goal_difference", "Goals", "goals scored less goals conceded", _signed),
        Criterion("points", "Points", "the points of all matches"),
        Criterion("average", "Average", "points a match", two_places),
        Criterion("buchholz_2", "Buchholz 2", "the mean of the opponents' Buchholz times their matches", two_places),
        Criterion("wins", "Wins", "matches won"),
        Criterion("matches", "Matches", "matches played"),
    )
}
_ORDER = Several(Choice(tuple(Option(c.code, c.code, c.heading) for c in CRITERIA.values() if c.code != "matches")))
_NO_BEARING = PlaySettings.keys_in(Section.HAHN, Section.HANDICAP)
_POINTS = Whole(0, 100)
STANDINGS = Section.STANDINGS


# fmt: off
@dataclass(frozen=True)
class DoublesSettings(PlaySettings):
    hidden: ClassVar[frozenset[str]] = frozenset({*_NO_BEARING, "boards", "partners"})

    rounds: int = setting(0, Whole(0, 999, "Not planned"), Section.BASICS, "Rounds",
        "0 plans no number: the rounds go on until you end them, or until the system has no more.")
    shuffle: bool = setting(True, YesNo(), Section.DRAW, "Shuffle the entries",
        "Otherwise round 1 goes by the order of entry.")
    match: Format = setting(Format(), FORMATS, Section.MATCHES, "A match is", "A game here is a set.")
    order: tuple[str, ...] = setting(
        ("fair_average", "buchholz", "encounter_difference", "set_difference", "goal_difference"), _ORDER, STANDINGS,
        "Rank by", "Each parts those whom the ones before leave level.")
    win_points: int = setting(2, _POINTS, STANDINGS, "Points for a win", "A loss and a bye earn none.")
    draw_points: int = setting(1, _POINTS, STANDINGS, "Points for a draw", "If drawn matches are allowed.")
    close_margin: int = setting(0, Whole(0, 99, "Off"), STANDINGS, "Close game, up to",
        "A match that is won by at most this many goals, over all its sets, pays the points below. 0 is off.")
    close_win_points: int = setting(2, _POINTS, STANDINGS, "Points for a close win", "Usually fewer than for a win.")
    close_loss_points: int = setting(1, _POINTS, STANDINGS, "Points for a close loss", "The loser's consolation.")

    @classmethod
    def offered(cls, profile: Profile) -> list[Setting]:
        """Only a score in goals can be close."""
        return [about for about in super().offered(profile) if profile.counts_goals or "close" not in about.key]

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.boards != 1:
            raise Refusal("Rotating partners play at one table, so a match cannot have several boards.")
        if not self.order:
            raise Refusal("The standings need at least one criterion to rank by.")
# fmt: on
