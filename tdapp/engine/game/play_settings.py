"""The settings of a single game, which every system shares: goals, handicap, komi and Hahn points."""

import math
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction

from tdapp.engine.errors import Refusal
from tdapp.engine.game.profiles import Profile
from tdapp.engine.game.ranks import MOST_STONES, STRONGEST, WEAKEST, rank_name
from tdapp.engine.game.rating_scales import RatingScale
from tdapp.engine.game.referee_settings import RefereeSettings
from tdapp.engine.game.results import Result
from tdapp.engine.game.settings import Choice, Number, Option, Section, Whole, YesNo, setting

HANDICAP, HAHN, SETS = Section.HANDICAP, Section.HAHN, Section.SETS
RANKS = tuple(Option(rank_name(n), n, rank_name(n)) for n in range(STRONGEST, WEAKEST - 1, -1))
RANK = Choice(RANKS, "a rank from 30k to 9d")


class Hahn(Enum):
    SHARED = "shared"
    WINNER = "winner"
    BOTH = "both"


_HAHN = Choice.of(
    {
        Hahn.SHARED: "The two share the maximum",
        Hahn.WINNER: "Only the winner scores",
        Hahn.BOTH: "The loser loses what the winner gains",
    }
)
_HAHN_POINTS = Whole(0, 100)


class TwoAhead(Enum):
    NEVER = "no"
    DECIDER = "decider"
    ALWAYS = "yes"


class Partners(Enum):
    OWN = "own"
    LOT = "lot"
    BALANCED = "strong-with-weak"


_RATING_SCALES = Choice.of(
    {
        RatingScale.EGF: "The EGF (1d is 2100)",
        RatingScale.AGA: "The AGA (1d is 1.5, and 1k is -1.5)",
        RatingScale.FFG: "The FFG (1d is 50)",
    }
)
_TWO_AHEAD = Choice.of(
    {TwoAhead.NEVER: "No", TwoAhead.DECIDER: "In the deciding set of several", TwoAhead.ALWAYS: "In every set"}
)
_PARTNERS = Choice.of(
    {Partners.OWN: "As entered", Partners.LOT: "Drawn once, by lot", Partners.BALANCED: "Drawn once, strong with weak"}
)


@dataclass(frozen=True)
class PlaySettings(RefereeSettings):
    # fmt: off
    goals: int = setting(7, Whole(0, 99, "Any score"), SETS, "A set is played to",
        "Other scores are refused. 0 takes any score.")
    two_ahead: TwoAhead = setting(TwoAhead.NEVER, _TWO_AHEAD, SETS, "Win by two goals",
        "Play then goes on until one side is two ahead.")
    goal_limit: int = setting(0, Whole(0, 99, "No limit"), SETS, "But at most to",
        "Where a set must be won by two, one is enough at this score. 0 is no limit.")
    draws: bool = setting(False, YesNo(), SETS, "Allow drawn matches", "Such as 6-6, or one set each.")
    partners: Partners = setting(Partners.OWN, _PARTNERS, SETS, "Partners",
        "Players who are entered alone can be drawn into pairs before round 1, which then stay together.")

    rating_scale: RatingScale = setting(RatingScale.EGF, _RATING_SCALES, Section.BASICS, "Ratings are on the scale of",
        "They are typed, imported and shown on it. Changing it converts them, and changes nobody's strength.")
    komi: Fraction = setting(Fraction(15, 2), Number(-100, 100), HANDICAP, "Komi", "Komi in even games.")
    handicap_komi: Fraction = setting(Fraction(1, 2), Number(-100, 100), HANDICAP, "Komi with handicap",
        "Komi in handicap games. With handicap 1, Black plays first and places no stones.")
    handicap_ceiling: int = setting(MOST_STONES, Whole(0, MOST_STONES), HANDICAP, "Largest handicap",
        "0 makes every game even.")
    handicap_reduction: int = setting(1, Whole(-1, 9), HANDICAP, "Reduce handicap by",
        "Stones taken off the difference. -1 adds one.")
    handicap_threshold: int = setting(0, RANK, HANDICAP, "No handicap from",
        "Stronger players count as this rank, so they play each other even.")

    hahn_sharing: Hahn = setting(Hahn.SHARED, _HAHN, HAHN, "Points go",
        "Hahn points reward the margin. They count once HAHN is among the criteria, or a pool's points are "
        "set to them.")
    hahn_maximum: int = setting(10, Whole(1, 100), HAHN, "Most for one game", "Classic Hahn has 100, in steps of 10.")
    hahn_block: int = setting(10, Whole(1, 100), HAHN, "Margin for each step",
        "Each such part of the margin that is begun earns a step.")
    hahn_step: int = setting(1, Whole(1, 100), HAHN, "Points for each step",
        "In a game with goals, the margin is their difference.")
    hahn_resignation: int = setting(10, _HAHN_POINTS, HAHN, "For a resignation",
        "Also for a win with no margin recorded.")
    hahn_time: int = setting(10, _HAHN_POINTS, HAHN, "For a win on time", "At most the maximum.")
    hahn_forfeit: int = setting(10, _HAHN_POINTS, HAHN, "For a forfeit", "At most the maximum.")
    hahn_no_result: int = setting(0, _HAHN_POINTS, HAHN, "For no result", "Given to each side.")
    # fmt: on

    def __post_init__(self) -> None:
        super().__post_init__()
        if 0 < self.goal_limit < self.goals:
            raise Refusal(f"A set is played to {self.goals}, so it cannot end at {self.goal_limit} at the latest.")

    def stones(self, one_rank: int, other_rank: int) -> int:
        """The handicap between two ranks."""
        gap = abs(min(one_rank, self.handicap_threshold) - min(other_rank, self.handicap_threshold))
        return max(0, min(self.handicap_ceiling, gap - self.handicap_reduction)) if gap else 0

    def hahn_points(self, result: Result, profile: Profile) -> int:
        """What the first side earns."""
        own, other = profile.outcome(result)
        most, shared = self.hahn_maximum, self.hahn_sharing is Hahn.SHARED
        if result.void:
            return 0 if result.annulled else self.hahn_no_result
        if own == other:
            return int(own * most) if shared else 0
        margin = abs(result.scores[0] - result.scores[1]) if profile.counts_goals else result.margin
        if result.forfeit or result.on_time or margin is None:
            won = self.hahn_forfeit if result.forfeit else self.hahn_time if result.on_time else self.hahn_resignation
            won = min(most, won)
            lost = most - won
        else:
            steps = self.hahn_step * math.ceil(margin / self.hahn_block)
            won, lost = min(most, steps + shared * (most // 2)), max(0, most // 2 - steps)
        return won if own > other else lost if shared else -won if self.hahn_sharing is Hahn.BOTH else 0
