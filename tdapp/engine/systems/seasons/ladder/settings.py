"""The settings of a ladder."""

from dataclasses import dataclass
from enum import Enum
from typing import ClassVar

from tdapp.engine.errors import Refusal
from tdapp.engine.game.profiles import Profile
from tdapp.engine.game.settings import Choice, Option, Section, Setting, Whole, YesNo, setting
from tdapp.engine.systems.scheduled.settings import ScheduledSettings
from tdapp.engine.systems.seasons.ladder.moves import LABELS, Move
from tdapp.engine.systems.seasons.system import refuse_unused

BASICS, CHALLENGES, MOVES, STANDINGS = Section.BASICS, Section.CHALLENGES, Section.MOVES, Section.STANDINGS
ANYONE = -1


class FirstOrder(Enum):
    RATING = "rating"
    ENTRY = "entry"
    LOT = "lot"
    HAND = "hand"


class Joining(Enum):
    BOTTOM = "bottom"
    RATING = "rating"
    RANDOM = "random"


class Side(Enum):
    FIRST = "first"
    SECOND = "second"
    LOT = "lot"
    BALANCED = "balanced"


def _either(no: tuple[str, str], yes: tuple[str, str]) -> Choice:
    return Choice((Option(no[0], False, no[1]), Option(yes[0], True, yes[1])))


def _moves(*moves: Move) -> Choice:
    return Choice.of({move: LABELS[move] for move in moves})


_FIRST_ORDER = Choice.of(
    {
        FirstOrder.RATING: "Rating or rank",
        FirstOrder.ENTRY: "Time of entry",
        FirstOrder.LOT: "Lot",
        FirstOrder.HAND: "Hand",
    }
)
_JOINING = Choice.of({Joining.BOTTOM: "At the bottom", Joining.RATING: "By rating", Joining.RANDOM: "At random"})
_SIDE = Choice.of(
    {
        Side.FIRST: "White",
        Side.SECOND: "Black",
        Side.LOT: "A colour by lot",
        Side.BALANCED: "The colour that evens out both players' games",
    }
)
_OPEN_GAMES = _either(("finish", "Are finished first"), ("detach", "Are detached"))
_WAIT_UNIT = _either(("days", "Days"), ("nights", "Club nights"))
_CHALLENGER = _either(("end", "When the game ends"), ("start", "When the challenge was made"))
_WINS = (Move.CH_ABOVE, Move.CH_BELOW, Move.SWITCH, Move.DF_BELOW, Move.DF_LAST)
_SLOTS, _PLACES, _DAYS = Whole(1, 20), Whole(0, 999, "No such group"), Whole(0, 365, "Off")
_UNUSED = {"rounds", "boards", "tables", "partners", "seeds", "colours", *ScheduledSettings.keys_in(Section.HAHN)}


@dataclass(frozen=True)
class LadderSettings(ScheduledSettings):
    hidden: ClassVar[frozenset[str]] = frozenset(_UNUSED)

    # fmt: off
    first_order: FirstOrder = setting(FirstOrder.RATING, _FIRST_ORDER, BASICS, "First order by",
        "It is fixed by the first challenge or move. By hand, you start from the order of entry and move people.")
    joining: Joining = setting(Joining.BOTTOM, _JOINING, BASICS, "Newcomers join",
        "Also those who come back. Nobody joins at the top once there are two on the ladder.")
    detach: bool = setting(False, _OPEN_GAMES, BASICS, "Open games of someone who leaves",
        "After a withdrawal or a long absence. A detached game can still be played and rated, and moves nobody.")
    absence_days: int = setting(0, _DAYS, BASICS, "Days of absence before leaving",
        "Counted from the last check-in or game. You confirm it when the file opens. 0 is off.")
    ignore_excuses: bool = setting(False, YesNo(), BASICS, "Count excused absence too",
        "Otherwise the count stops while a player is excused.")

    range: int = setting(10, Whole(ANYONE, 999), CHALLENGES, "Range in places",
        "How far up a player may challenge. -1 is anyone above, and 0 is off. The most generous range applies.")
    range_percent: int = setting(0, Whole(0, 100, "Off"), CHALLENGES, "Range in percent",
        "Of the player's own position: with 25, the 10th reaches the 7th. 0 is off.")
    range_by_rating: bool = setting(False, YesNo(), CHALLENGES, "Range by rating",
        "A player reaches the position that they would hold if the ladder went by rating.")
    rating_offset: int = setting(0, Whole(-99, 99), CHALLENGES, "Short of that by",
        "Places taken off the range by rating. Below 0 it reaches further.")
    challenges: int = setting(3, _SLOTS, CHALLENGES, "Open challenges", "The most that one player may have made.")
    defences: int = setting(3, _SLOTS, CHALLENGES, "Open defences", "The most that one player may have to answer.")
    top_places: int = setting(0, _PLACES, CHALLENGES, "Top group, down to position", "0 is no top group.")
    top_defences: int = setting(5, _SLOTS, CHALLENGES, "Open defences in the top group", "In place of the usual limit.")
    next_places: int = setting(0, _PLACES, CHALLENGES, "Second group, down to position", "0 is no second group.")
    next_defences: int = setting(4, _SLOTS, CHALLENGES, "Open defences in the second group",
        "In place of the usual limit.")
    rematch_wait: int = setting(0, _DAYS, CHALLENGES, "Rematch after",
        "For that pair, in both directions. With 1 they cannot meet again on the same night.")
    wait_in_nights: bool = setting(False, _WAIT_UNIT, CHALLENGES, "Counted in",
        "A club night is a day on which someone is checked in or a challenge is made.")
    play_within: int = setting(0, _DAYS, CHALLENGES, "Days to play a challenge",
        "An older one is listed when the file opens. 0 is no limit.")

    on_win: Move = setting(Move.CH_ABOVE, _moves(*_WINS), MOVES, "The challenger wins",
        "A change holds for later results. Earlier ones keep the rule that they were entered under.")
    on_forfeit_win: Move = setting(Move.DF_BELOW, _moves(*_WINS, Move.DF_DEL, Move.NONE), MOVES,
        "Wins on time or by forfeit", "The defender did not come, or ran out of time.")
    on_draw: Move = setting(Move.CH_BELOW, _moves(Move.CH_BELOW, Move.CH_ABOVE, Move.NONE), MOVES, "Draws",
        "A plain loss, no result and an annulled game never change anything.")
    on_forfeit_loss: Move = setting(Move.CH_LAST, _moves(Move.CH_LAST, Move.CH_DEL, Move.NONE), MOVES,
        "Loses on time or by forfeit", "The challenger did not come, or ran out of time.")
    roles_stay: bool = setting(False, _CHALLENGER, MOVES, "The challenger is whoever is lower",
        "It matters when other results turn the two round before their game ends.")

    challenger_side: Side = setting(Side.FIRST, _SIDE, Section.MATCHES, "The challenger has",
        "In an even game. With a handicap the stronger player has White.")

    period: int = setting(1, Choice(tuple(Option(str(n), n, str(n)) for n in (1, 2, 3, 4, 6, 12))), STANDINGS,
        "Months in a period", "Movement is counted from the first day of the period.")
    fame_streak: int = setting(5, Whole(0, 99, "Off"), STANDINGS, "Streak for the hall of fame",
        "Wins and draws in a row. 0 is no hall of fame.")
    crown_days: int = setting(0, _DAYS, STANDINGS, "Suggest a crown after days at the top", "0 is never.")
    crown_defences: int = setting(0, Whole(0, 99, "Off"), STANDINGS, "Or after defences at the top", "0 is never.")
    # fmt: on

    def __post_init__(self) -> None:
        super().__post_init__()
        refuse_unused(self)
        if not (self.range or self.range_percent or self.range_by_rating):
            raise Refusal("A ladder needs a range: in places, in percent or by rating.")
        if self.next_places and self.next_places <= self.top_places:
            raise Refusal("The second group must reach further down than the top group.")

    @classmethod
    def offered(cls, profile: Profile) -> list[Setting]:
        return [about for about in super().offered(profile) if profile.has_colours or about.key != "challenger_side"]

    def most_defences(self, position: int) -> int:
        if position <= self.top_places:
            return self.top_defences
        return self.next_defences if position <= self.next_places else self.defences

    def highest_target(self, position: int, rating_position: int) -> int:
        """The player's own position if they reach nobody."""
        reach = [position]
        if self.range:
            reach.append(1 if self.range == ANYONE else position - self.range)
        if self.range_percent:
            reach.append(position - (position * self.range_percent + 50) // 100)
        if self.range_by_rating:
            reach.append(rating_position + self.rating_offset)
        return max(1, min(reach))

    @property
    def result_rules(self) -> dict[str, str]:
        """What is stored with a result, so that a later change of the settings does not rewrite the season."""
        texts = self.as_text()
        return {key: texts[key] for key, about in self.described().items() if about.section is MOVES}
