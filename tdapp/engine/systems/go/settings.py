"""The settings that Swiss and McMahon share. The defaults are McMahon's."""

from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from typing import Literal

from tdapp.engine.errors import Refusal
from tdapp.engine.game.play_settings import RANK, RANKS, PlaySettings
from tdapp.engine.game.ranks import STRONGEST, WEAKEST, rank_name
from tdapp.engine.game.settings import Choice, Number, Option, Section, Several, Text, Whole, YesNo, setting
from tdapp.engine.systems.go.criteria import CRITERIA

BASICS, HANDICAP, DRAW, APART = Section.BASICS, Section.HANDICAP, Section.DRAW, Section.APART
STANDINGS, ADVANCED = Section.STANDINGS, Section.ADVANCED


class Seeding(Enum):
    FOLD = "fold"
    SLIDE = "slide"
    SPLIT_RANDOM = "split-random"
    RANDOM = "random"
    ADJACENT = "adjacent"


class End(Enum):
    TOP = "top"
    MIDDLE = "middle"
    BOTTOM = "bottom"


class Meeting(Enum):
    ALLOW = "allow"
    AVOID = "avoid"
    NEVER = "never"


class Basis(Enum):
    SCORE = "score"
    RANK = "rank"


class ExtraKey(Enum):
    RATING = "rating"
    RANK = "rank"
    NAME = "name"


class ByeOrder(Enum):
    RANK_AND_SCORE = "rank-and-score"
    SCORE_THEN_RANK = "score-then-rank"
    SCORE_THEN_SOS = "score-then-sos"


def _rank_or_none(label: str) -> Choice:
    return Choice((Option("none", None, label), *RANKS), "none, or a rank from 30k to 9d")


_BAR = Choice(
    (Option("auto", "auto", "Suggested from the field"), Option("none", None, "No bar"), *RANKS),
    "auto, none, or a rank from 30k to 9d",
)
SEEDINGS = Choice.of(
    {
        Seeding.FOLD: "Split and fold (1-8, 2-7)",
        Seeding.SLIDE: "Split and slide (1-5, 2-6)",
        Seeding.SPLIT_RANDOM: "Split and random (top half against bottom half)",
        Seeding.RANDOM: "Random (any two)",
        Seeding.ADJACENT: "Adjacent (1-2, 3-4)",
    }
)
_END = Choice.of({End.TOP: "The top", End.MIDDLE: "The middle", End.BOTTOM: "The bottom"})
_MEETING = Choice.of({Meeting.ALLOW: "Allow", Meeting.AVOID: "Avoid", Meeting.NEVER: "Never"})
_LAST_RESORT = Choice.of({Meeting.AVOID: "Only as a last resort", Meeting.NEVER: "Never"})
_BASIS = Choice.of({Basis.SCORE: "McMahon score", Basis.RANK: "Rank"})
_EXTRA_KEY = Choice.of({ExtraKey.RATING: "Rating", ExtraKey.RANK: "Rank", ExtraKey.NAME: "Name"})
_BYE_ORDER = Choice.of(
    {
        ByeOrder.RANK_AND_SCORE: "Lowest rank and McMahon score together",
        ByeOrder.SCORE_THEN_RANK: "Lowest score, then lowest rank",
        ByeOrder.SCORE_THEN_SOS: "Lowest score, SOS and SOSOS, then by lot",
    }
)
_POINTS = Choice((Option("0", Fraction(0), "0"), Option("0.5", Fraction(1, 2), "½"), Option("1", Fraction(1), "1")))
_GAP = Choice((Option("none", None, "No limit"), *(Option(str(n), n, str(n)) for n in range(10))), "none, or 0 to 9")
_PLACEMENT = Several(Choice(tuple(Option(c.code, c.code, f"{c.code}: {c.meaning}") for c in CRITERIA.values())))
_WEIGHT = Whole(0, 10**15)


@dataclass(frozen=True)
class GoSettings(PlaySettings):
    # fmt: off
    bar: int | Literal["auto"] | None = setting(3, _BAR, BASICS, "Bar",
        "Players of this rank and stronger start on the same score. A suggested bar follows the field "
        "until round 1 is published.")
    floor: int | None = setting(-20, _rank_or_none("No floor"), BASICS, "Floor",
        "Players of this rank and weaker start on the same score.")
    categories: tuple[int, ...] = setting((), Several(RANK, ordered=False), BASICS, "Categories",
        "The weakest rank of each category but the last, such as 1d, 5k. Players meet within their category.")

    handicap_basis: Basis = setting(Basis.SCORE, _BASIS, HANDICAP, "Handicap goes by",
        "The difference in this gives the handicap.")
    large_handicap: int = setting(4, Whole(1, 10), HANDICAP, "Flag handicaps from",
        "The draft points out games with at least this many stones.")

    first_seeding: Seeding = setting(Seeding.SPLIT_RANDOM, SEEDINGS, DRAW, "Seeding at first",
        "Who meets whom inside a score group in the first rounds.")
    first_seeding_rounds: int = setting(2, Whole(0, 60), DRAW, "Rounds seeded that way",
        "The later seeding starts after this round.")
    later_seeding: Seeding = setting(Seeding.SLIDE, SEEDINGS, DRAW, "Seeding later",
        "Who meets whom inside a score group in the remaining rounds.")
    draw_down_from: End = setting(End.MIDDLE, _END, DRAW, "Draw down from",
        "The part of a group from which a player goes down to meet the next group.")
    draw_up_from: End = setting(End.MIDDLE, _END, DRAW, "Draw up from",
        "The part of the next group that gives the opponent.")
    compensate: bool = setting(True, YesNo(), DRAW, "Make up for earlier draws up and down",
        "Prefer to draw down someone who was drawn up before, and the other way round.")
    bye_order: ByeOrder = setting(ByeOrder.RANK_AND_SCORE, _BYE_ORDER, DRAW, "The bye goes to",
        "The first in this order, among those with the fewest byes, who leaves the rest pairable.")
    strict: bool = setting(False, YesNo(), DRAW, "Pair strictly by score group",
        "An odd group sends its weakest player down, and the rest are seeded exactly. Colours and earlier "
        "draws up or down never change who meets whom.")
    look_ahead: bool = setting(True, YesNo(), DRAW, "Look ahead",
        "Pass over the best draw if it would force a rematch in a later planned round.")

    same_club: Meeting = setting(Meeting.AVOID, _MEETING, APART, "Same club",
        "Clubs are compared by their whole name, without case or accents. A blank matches nobody.")
    club_gap: int = setting(3, Whole(1, 99), APART, "Score gap worth avoiding a club-mate",
        "A gap up to this is preferred to a game within a club, school or team.")
    same_country: Meeting = setting(Meeting.AVOID, _MEETING, APART, "Same country", "A blank matches nobody.")
    country_gap: int = setting(1, Whole(1, 99), APART, "Score gap worth avoiding a compatriot",
        "A gap up to this is preferred to a game within a country.")
    same_school: Meeting = setting(Meeting.ALLOW, _MEETING, APART, "Same school", "A blank matches nobody.")
    same_team: Meeting = setting(Meeting.ALLOW, _MEETING, APART, "Same team", "A blank matches nobody.")
    rematch: Meeting = setting(Meeting.AVOID, _LAST_RESORT, APART, "Rematch",
        "What to do when no draw is possible without one.")
    second_bye: Meeting = setting(Meeting.AVOID, _LAST_RESORT, APART, "Second bye",
        "What to do when nobody else can take the bye.")
    largest_gap: int | None = setting(None, _GAP, APART, "Largest score gap",
        "Players further apart than this never meet.")
    exempt_rank: int | None = setting(0, _rank_or_none("Nobody by rank"), APART, "Contenders: from rank",
        "Club and country are not avoided for contenders. A player whose rank plus wins reaches this is one.")
    exempt_bar: bool = setting(True, YesNo(), APART, "Contenders: everyone on the bar",
        "A player who started on the bar is a contender.")
    exempt_wins: bool = setting(False, YesNo(), APART, "Contenders: half the rounds won",
        "A player who has won half the planned rounds is a contender.")

    placement: tuple[str, ...] = setting(("MMS", "SOSM", "SOSOSM"), _PLACEMENT, STANDINGS, "Order of criteria",
        "Players equal on all of them share a place. The first of MMS, NBW, CPS and HAHN is paired on.")
    mms_absent: Fraction = setting(Fraction(1, 2), _POINTS, STANDINGS, "McMahon points for an absence",
        "Also for the rounds that a late entrant missed.")
    mms_bye: Fraction = setting(Fraction(1), _POINTS, STANDINGS, "McMahon points for a bye", "Added to MMS.")
    wins_absent: Fraction = setting(Fraction(0), _POINTS, STANDINGS, "Wins for an absence", "Added to NBW.")
    wins_bye: Fraction = setting(Fraction(1), _POINTS, STANDINGS, "Wins for a bye", "Added to NBW.")
    round_down: bool = setting(True, YesNo(), STANDINGS, "Round absences and byes down",
        "One absence worth ½ gives nothing, and two give 1. Half a point from a draw always stays.")
    unplayed_as_half: bool = setting(False, YesNo(), STANDINGS, "Opponents' unplayed games count ½",
        "In SOS and its kin, an opponent's byes, absences and forfeits are worth half a point each.")
    list_no_shows: bool = setting(False, YesNo(), STANDINGS, "List players who never checked in",
        "Otherwise they leave the standings when round 1 is published.")

    first_extra_key: ExtraKey = setting(ExtraKey.RATING, _EXTRA_KEY, ADVANCED, "Order equals at first by",
        "Orders a score group after the placement criteria, in the first rounds.")
    later_extra_key: ExtraKey = setting(ExtraKey.NAME, _EXTRA_KEY, ADVANCED, "Order equals later by",
        "The same, in the remaining rounds.")
    lots_from_names: bool = setting(True, YesNo(), ADVANCED, "Lots come from the names",
        "Split-and-random and colours use OpenGotha's hash of the two names. Otherwise they use the seed.")
    random_from_names: bool = setting(True, YesNo(), ADVANCED, "The random weight does too",
        "Otherwise it uses the seed.")
    opengotha_clubs: bool = setting(False, YesNo(), ADVANCED, "Compare clubs as OpenGotha does",
        "When avoiding, only four letters count, and two blank clubs or countries are the same.")
    club_groups: str = setting("", Text("groups parted by semicolons, of clubs parted by commas"), ADVANCED,
        "Groups of clubs", "Clubs that are avoided at half strength, such as: Oslo, Bergen; Lyon, Paris")
    rematch_weight: int = setting(5 * 10**14, _WEIGHT, ADVANCED, "Weight: no rematch",
        "Earned by two players who have not met.")
    category_weight: int = setting(2 * 10**13, _WEIGHT, ADVANCED, "Weight: same category",
        "Shrinks with the gap between categories.")
    score_weight: int = setting(10**11, _WEIGHT, ADVANCED, "Weight: equal score", "Shrinks with the score gap.")
    geography_weight: int = setting(10**11, _WEIGHT, ADVANCED, "Weight: club and country",
        "The score gaps above hold only while this equals the score weight.")
    handicap_weight: int = setting(0, _WEIGHT, ADVANCED, "Weight: small handicap",
        "Shrinks with the gap in McMahon score.")
    draw_up_weight: int = setting(10**8, _WEIGHT, ADVANCED, "Weight: draw up and down",
        "Chooses who meets another group.")
    seeding_weight: int = setting(5 * 10**6, _WEIGHT, ADVANCED, "Weight: seeding",
        "Shrinks with the distance from the ideal opponent.")
    colour_weight: int = setting(10**6, _WEIGHT, ADVANCED, "Weight: colour balance",
        "Earned by an even game that mends both players' colours.")
    random_weight: int = setting(0, _WEIGHT, ADVANCED, "Weight: random", "Up to this much is added by lot.")
    concavity: Fraction = setting(Fraction(1, 2), Number(0, 1), ADVANCED, "Concavity",
        "How much one large gap costs beside several small ones.")
    # fmt: on

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.placement:
            raise Refusal("The standings need at least one criterion.")
        if {"DC", "SDC"} <= set(self.placement):
            raise Refusal("Use DC or SDC among the criteria, not both.")
        if self.top < self.bottom:
            raise Refusal(f"The bar ({rank_name(self.top)}) is below the floor ({rank_name(self.bottom)}).")

    @property
    def top(self) -> int:
        """The bar as a rank."""
        return self.bar if isinstance(self.bar, int) else STRONGEST

    @property
    def bottom(self) -> int:
        """The floor as a rank."""
        return WEAKEST if self.floor is None else self.floor

    @property
    def main_score(self) -> str:
        return next((code for code in self.placement if code in ("MMS", "NBW", "CPS", "HAHN")), "NBW")

    def seeding(self, round_number: int) -> tuple[Seeding, ExtraKey]:
        if round_number <= self.first_seeding_rounds:
            return self.first_seeding, self.first_extra_key
        return self.later_seeding, self.later_extra_key
