"""Game profiles: what differs between games, as data."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from tdapp.engine.errors import Refusal
from tdapp.engine.game.results import BY_CODE, Result, compared, usual_code
from tdapp.engine.text import say
from tdapp.engine.words import read_number


@dataclass(frozen=True)
class ResultButton:
    code: str
    key: str
    """Rare results have none, so that a stray letter cannot enter one."""
    label: str
    usual: bool = False
    """Usual results have a button of their own and a box on the slip."""


@dataclass(frozen=True)
class Profile:
    name: str
    sides: tuple[str, str]
    buttons: tuple[ResultButton, ...]
    has_colours: bool = False
    has_ranks: bool = False
    has_handicap: bool = False
    has_margins: bool = False
    """A win can be recorded with its margin."""
    strength_heading: str = ""
    """Heads the rank, or the title and rating, that stands beside a name. Empty where nothing does."""
    titles: tuple[str, ...] = ()
    """The highest first."""
    federations: tuple[str, ...] = ()
    """Whose ids and rating lists its players have."""
    fide_rules: bool = False
    """Crosstables and direct encounters are as FIDE has them."""
    counts_goals: bool = False
    """A score is goals or points, and the higher one wins. Otherwise it is what the game earns."""
    has_sets: bool = False
    """A set is played to a number of goals, so some scores are impossible."""
    refereed: bool = False
    """The players are programs, whose games tdapp referees. A score is a goal value, one for each of any sides."""

    def read_result(self, text: str) -> Result:
        code = usual_code(text)
        codes = [button.code for button in self.buttons]
        if self.refereed and code not in ("+-", "-+", "--"):
            return _goal_values("50-50" if code == "=" else code, text)
        if code in codes:
            return BY_CODE[code]
        if self.counts_goals and (goals := re.fullmatch(r"(\d{1,4})-(\d{1,4})", code)):
            return Result((Fraction(goals[1]), Fraction(goals[2])))
        if self.has_margins and (won := re.fullmatch(r"(1-0/|0-1/|w\+|b\+)(.+)", code)):
            win, margin = BY_CODE["1-0" if won[1] in ("1-0/", "w+") else "0-1"], read_number(won[2])
            if won[2] in ("r", "t") or (margin and 0 < margin < 1000):
                return replace(win, margin=margin, on_time=won[2] == "t")
        raise Refusal(self._not_a_result(text, "  ".join(codes)))

    def _not_a_result(self, typed: str, codes: str) -> str:
        if self.counts_goals:
            return say(
                '"{typed}" is not a result in this game. Use a score such as 7-5, or one of: {codes}',
                typed=typed,
                codes=codes,
            )
        if self.has_margins:
            return say(
                '"{typed}" is not a result in this game. Use a win with its margin, such as W+6.5, or one of: {codes}',
                typed=typed,
                codes=codes,
            )
        return say('"{typed}" is not a result in this game. Use one of: {codes}', typed=typed, codes=codes)

    def named(self, button: ResultButton, names: Sequence[str]) -> str:
        """The button's label with the winner's name, since "White wins" says less than who does."""
        result = self.read_result(button.code)
        worth = self.outcome(result)
        if result.void or sorted(worth) != [0, 1]:
            return button.label
        return f"{names[worth.index(1)]} wins" + (" by forfeit" if result.forfeit else "")

    def read_results(self, text: str) -> list[Result | None]:
        """One for each set, game or board, parted by spaces. A question mark is one that is still on."""
        words = re.sub(r"(?<=[\d½])\s*([-–—−:])\s*(?=[\d½])", r"\1", text).split()
        return [None if word == "?" else self.read_result(word) for word in words or [""]]

    def outcome(self, result: Result) -> tuple[Fraction, ...]:
        """What a game is worth to each side: 1, ½ or 0."""
        if not self.counts_goals or result.forfeit or result.void:
            return result.scores
        return compared(*result.scores)


def _goal_values(code: str, typed: str) -> Result:
    values = code.split("-")
    if not all(re.fullmatch("100|[0-9]{1,2}", value) for value in values):
        raise Refusal(
            say('"{typed}" is not a result. Give each side a goal value from 0 to 100, such as 100-0.', typed=typed)
        )
    return Result(tuple(map(Fraction, values)))


GO = Profile(
    name="go",
    sides=("White", "Black"),
    buttons=(
        ResultButton("1-0", "W", "White wins", usual=True),
        ResultButton("=", "J", "Jigo", usual=True),
        ResultButton("0-1", "B", "Black wins", usual=True),
        ResultButton("+-", "Shift+W", "White wins by forfeit"),
        ResultButton("-+", "Shift+B", "Black wins by forfeit"),
        ResultButton("--", "", "Neither came"),
        ResultButton("1-1", "", "Both win"),
        ResultButton("0-0", "", "Both lose"),
        ResultButton("++", "", "Both win by forfeit"),
        ResultButton("==", "", "Jigo by forfeit"),
        ResultButton("nr", "", "No result"),
    ),
    has_colours=True,
    has_ranks=True,
    has_handicap=True,
    has_margins=True,
    strength_heading="Rank",
    federations=("egf", "ffg", "aga"),
)

CHESS = Profile(
    name="chess",
    sides=("White", "Black"),
    buttons=(
        ResultButton("1-0", "W", "White wins", usual=True),
        ResultButton("=", "D", "Draw", usual=True),
        ResultButton("0-1", "B", "Black wins", usual=True),
        ResultButton("+-", "Shift+W", "White wins by forfeit"),
        ResultButton("-+", "Shift+B", "Black wins by forfeit"),
        ResultButton("--", "", "Neither came"),
        ResultButton("0-0", "", "Both lose"),
        ResultButton("½-0", "", "White draws, and Black loses"),
        ResultButton("0-½", "", "White loses, and Black draws"),
    ),
    has_colours=True,
    strength_heading="Elo",
    titles=("GM", "IM", "WGM", "FM", "WIM", "CM", "WFM", "WCM"),
    federations=("fide",),
    fide_rules=True,
)

GENERAL = Profile(
    name="general",
    sides=("First", "Second"),
    buttons=(
        ResultButton("1-0", "F", "First wins", usual=True),
        ResultButton("=", "D", "Draw", usual=True),
        ResultButton("0-1", "S", "Second wins", usual=True),
        ResultButton("+-", "Shift+F", "First wins by forfeit"),
        ResultButton("-+", "Shift+S", "Second wins by forfeit"),
        ResultButton("--", "", "Neither came"),
        ResultButton("nr", "", "No result"),
    ),
    counts_goals=True,
)

TABLE_FOOTBALL = replace(GENERAL, name="table-football", sides=("First team", "Second team"), has_sets=True)

PROGRAMS = replace(
    GENERAL,
    name="programs",
    buttons=(
        ResultButton("100-0", "F", "First wins", usual=True),
        ResultButton("50-50", "D", "Draw", usual=True),
        ResultButton("0-100", "S", "Second wins", usual=True),
        *(button for button in GENERAL.buttons if BY_CODE[button.code].forfeit),
    ),
    refereed=True,
)

PROFILES = {profile.name: profile for profile in (GO, CHESS, TABLE_FOOTBALL, PROGRAMS, GENERAL)}
