"""Who may enter a tournament, and on what terms. The defaults let everybody in."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction

from tdapp.engine.entries.lifecycle import EntryState, cap, latest_start
from tdapp.engine.errors import Refusal
from tdapp.engine.game.ranks import pairing_rank, rank_name, rank_number, rating_of_rank, read_rank
from tdapp.engine.game.rating_scales import RatingScale
from tdapp.engine.game.settings import Blank, Choice, Day, Section, Setting, Settings, Whole, YesNo, setting
from tdapp.engine.words import count, decimal, read_number

ENTRY, NEEDS = Section.BASICS, Section.ADVANCED


BOUNDS = ("lowest", "highest", "late_start_from")
"""The rules that are a rank or a rating."""


class Scope(Enum):
    PUBLIC = "public"
    OFFICIAL = "official"
    INVITATION = "invitation"


class Basis(Enum):
    CURRENT = "current"
    ENTRY = "entry"


class Money:
    expected = "an amount such as 12.50"

    def read(self, text: str) -> Fraction:
        amount = read_number(text or "0")
        # Three decimals are more likely thousands, as in 1,500.
        if amount is None or not 0 <= amount < 10**9 or len(text.replace(",", ".").partition(".")[2]) > 2:
            raise ValueError(text)
        return amount

    def write(self, value: Fraction) -> str:
        return money(value)


def money(amount: Fraction, *, with_cents: bool = False) -> str:
    whole, cents = divmod(abs(round(amount * 100)), 100)
    return f"{'-' if amount < 0 else ''}{whole}" + (f".{cents:02}" if with_cents or cents > 0 else "")


class Bound:
    """One end of a range of strength: a rank, which is kept as text, or a rating."""

    expected = "a rating such as 1800 or a rank such as 5k"

    def read(self, text: str) -> Fraction | str:
        try:
            return read_rank(text) if (rating := read_number(text)) is None else rating
        except Refusal:
            raise ValueError(text) from None

    def write(self, value: Fraction | str) -> str:
        return value if isinstance(value, str) else decimal(value)


@dataclass(frozen=True)
class Candidate:
    """What the requirements ask about a player. What is not known is None."""

    entered: datetime.date
    rank: str = ""
    rating: Fraction | None = None
    games: int | None = None
    rated_games: int | None = None
    last_played: datetime.date | None = None

    @property
    def has_strength(self) -> bool:
        return bool(self.rank) or self.rating is not None

    def lead_over(self, bound: Fraction | str, ratings: RatingScale) -> Fraction | int:
        """A rank as a bound takes in the whole of that rank."""
        rank = pairing_rank(self.rank, self.rating)
        if isinstance(bound, str):
            return rank - rank_number(bound)
        return (rating_of_rank(rank) if self.rating is None else self.rating) - (ratings.stored(bound) or bound)

    def strength_like(self, bound: Fraction | str, ratings: RatingScale) -> str:
        if isinstance(bound, str) or self.rating is None:
            return self.rank or rank_name(pairing_rank("", self.rating))
        return f"rated {ratings.text(self.rating, self.rank)}"


_SCOPES = Choice.of(
    {
        Scope.PUBLIC: "Public: anyone may enter",
        Scope.OFFICIAL: "Official: public, with a named director",
        Scope.INVITATION: "By invitation only",
    }
)
_BASES = Choice.of({Basis.CURRENT: "The current rank and rating", Basis.ENTRY: "Those at the time of entry"})
_HEADS, _GAMES, _BOUND = Whole(0, 32000, "No limit"), Whole(0, 100_000, "Any"), Blank(Bound())


@dataclass(frozen=True)
class EntryRules(Settings):
    # fmt: off
    scope: Scope = setting(Scope.PUBLIC, _SCOPES, ENTRY, "Kind",
        "Where entry is by invitation, a name that you add is invited until you record the answer.")
    approval: bool = setting(False, YesNo(), ENTRY, "Every entry needs approval",
        "A name that you add has applied, and plays once you accept it.")
    minimum: int = setting(0, _HEADS, ENTRY, "Fewest entrants", "Round 1 is not drawn with fewer. 0 sets no minimum.")
    maximum: int = setting(0, _HEADS, ENTRY, "Most entrants",
        "First come, first served. Half as many may start in stage 2, and a quarter in stage 3. 0 sets no limit.")
    waiting_list: bool = setting(True, YesNo(), ENTRY, "Waiting list",
        "Those who find it full wait, and move up when a place frees before the draw. Otherwise they are refused.")
    fee: Fraction = setting(Fraction(0), Money(), ENTRY, "Fee", "For each player. You can change or waive it for one.")
    first_stage_rating: Basis = setting(Basis.CURRENT, _BASES, ENTRY, "The first stage goes by",
        "An event rank or rating comes before either.")
    later_stage_rating: Basis = setting(Basis.CURRENT, _BASES, ENTRY, "Later stages go by",
        "An event rank or rating comes before either.")

    needs_rating: bool = setting(False, YesNo(), ENTRY, "A rank or rating is needed",
        "Unlike a requirement, this cannot be waived. An event rank or rating meets it.")
    deadline: datetime.date | None = setting(None, Blank(Day()), NEEDS, "Last day of entry", "Such as 2030-04-30.")
    lowest: Fraction | str | None = setting(None, _BOUND, NEEDS, "Weakest",
        "A rating or a rank, which is itself within the range.")
    highest: Fraction | str | None = setting(None, _BOUND, NEEDS, "Strongest",
        "A rating or a rank, which is itself within the range.")
    games: int = setting(0, _GAMES, NEEDS, "Games played", "The fewest that a player has finished before this event.")
    rated_games: int = setting(0, _GAMES, NEEDS, "Rated games played", "The fewest of those that were rated.")
    active_days: int = setting(0, _GAMES, NEEDS, "Played within, in days",
        "The most days from a player's last game to their entry. 0 sets no limit.")
    late_start_from: Fraction | str | None = setting(None, _BOUND, NEEDS, "Later start from",
        "The weakest who may ask to start in a later stage. Blank lets anyone ask, and you can always grant it.")
    # fmt: on
    ratings: RatingScale = RatingScale.EGF
    """The scale on which the bounds were typed. It is the tournament's, and no rule of its own."""

    def __post_init__(self) -> None:
        if self.maximum and self.minimum > self.maximum:
            raise Refusal(f"The fewest entrants, {self.minimum}, are more than the most, {self.maximum}.")
        low, high = (
            rating_of_rank(rank_number(bound)) if isinstance(bound, str) else self.ratings.stored(bound)
            for bound in (self.lowest, self.highest)
        )
        if low is not None and high is not None and low > high:
            raise Refusal("The weakest who may enter is stronger than the strongest. Exchange the two.")

    @classmethod
    def described(cls) -> dict[str, Setting]:
        return {key: about for key, about in super().described().items() if key not in Settings.described()}

    @property
    def first_state(self) -> EntryState:
        """The state in which an entry starts when the director simply adds it."""
        if self.scope is Scope.INVITATION:
            return EntryState.INVITED
        return EntryState.APPLIED if self.approval else EntryState.REGISTERED

    def may_ask_to_start_late(self, who: Candidate) -> bool:
        return self.late_start_from is None or (
            who.has_strength and who.lead_over(self.late_start_from, self.ratings) >= 0
        )

    def cap(self, stage: int) -> int | None:
        last = latest_start(self.maximum)
        return 0 if last and stage > last else cap(self.maximum, stage)

    def basis(self, stage: int) -> Basis:
        return self.first_stage_rating if stage == 1 else self.later_stage_rating

    def unmet(self, who: Candidate) -> list[str]:
        """The requirements that warn, each as it follows a name."""
        return [*self._late(who), *self._out_of_range(who), *self._untried(who)]

    def _late(self, who: Candidate) -> Iterator[str]:
        if self.deadline and who.entered > self.deadline:
            yield f"entered on {who.entered}, after the deadline of {self.deadline}"

    def _out_of_range(self, who: Candidate) -> Iterator[str]:
        for bound, sign, words in ((self.lowest, -1, "below the weakest"), (self.highest, 1, "above the strongest")):
            if bound is not None and not who.has_strength:
                yield "has no rank or rating to compare with the range"
                return
            if bound is not None and sign * who.lead_over(bound, self.ratings) > 0:
                yield f"is {who.strength_like(bound, self.ratings)}, {words} allowed, {Bound().write(bound)}"

    def _untried(self, who: Candidate) -> Iterator[str]:
        for played, needed, kind in (
            (who.games, self.games, "game"),
            (who.rated_games, self.rated_games, "rated game"),
        ):
            if (played or 0) < needed:
                yield f"has {count(played or 0, kind)} on record, and needs {needed}"
        if self.active_days and not who.last_played:
            yield "has no last game on record"
        elif self.active_days and who.last_played and (who.entered - who.last_played).days > self.active_days:
            yield f"last played on {who.last_played}, more than {count(self.active_days, 'day')} before entering"
