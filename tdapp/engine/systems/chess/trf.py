"""The lines of FIDE's tournament report file, TRF16 and TRF26. The pairing engine is fed the same ones."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby

from tdapp.engine.game.profiles import CHESS
from tdapp.engine.systems.chess.cards import DRAW, LOSS, WIN, Kind, Outing, Scale


def columns(first: int, last: int) -> slice:
    """The part of a line between two columns, which the standard counts from 1."""
    return slice(first - 1, last)


FIELDS = {
    "number": columns(5, 8),
    "sex": columns(10, 10),
    "title": columns(11, 13),
    "name": columns(15, 47),
    "rating": columns(49, 52),
    "federation": columns(54, 56),
    "fide_id": columns(58, 68),
    "born": columns(70, 79),
    "points": columns(81, 84),
    "rank": columns(86, 89),
}
"""Of a player's record, 001. The rounds follow, one cell each."""
FIRST_CELL, CELL_WIDTH = 89, 10
CODES = {
    "1": (Kind.PLAYED, WIN),
    "=": (Kind.PLAYED, DRAW),
    "0": (Kind.PLAYED, LOSS),
    "+": (Kind.FORFEIT, WIN),
    "-": (Kind.FORFEIT, LOSS),
    "U": (Kind.PAIRING_BYE, WIN),
    "F": (Kind.ASKED_BYE, WIN),
    "H": (Kind.ASKED_BYE, DRAW),
    "Z": (Kind.ABSENT, LOSS),
}
UNRATED = {"W": "1", "D": "=", "L": "0"}
"""The codes of games that ended before both had moved."""
SCALE_LETTERS = {"W": "win", "D": "draw", "L": "loss", "A": "absence", "P": "pairing_bye"}
CODE_OF = {meaning: code for code, meaning in CODES.items()} | {(Kind.PENDING, LOSS): " ", (Kind.FORFEIT, DRAW): "D"}
_SHORT_TITLES = {title.removesuffix("M").replace("I", "M"): title for title in CHESS.titles}
_FLUSH_LEFT = ("name", "born")


@dataclass(frozen=True, slots=True)
class Cell:
    opponent: int = 0
    colour: str = "-"
    code: str = "Z"

    @classmethod
    def of(cls, outing: Outing, numbers: Mapping[int, int]) -> "Cell":
        code = CODE_OF[outing.kind, outing.share]
        return cls(numbers[outing.opponent], "w" if outing.white else "b", code) if outing.opponent else cls(code=code)

    @property
    def meaning(self) -> tuple[Kind, Fraction]:
        """What the round was, and its share of a win."""
        blank = Kind.PENDING if self.opponent else Kind.ABSENT
        return CODES.get(UNRATED.get(self.code, self.code), (blank, LOSS))

    def points(self, scale: Scale) -> Fraction:
        return scale.points(*self.meaning)

    def __str__(self) -> str:
        return f"  {self.opponent or '0000':>4} {self.colour} {self.code}"


def read_title(text: str) -> str | None:
    """Older files and lists write g, m, f, wg and so on. None if it is not one of FIDE's."""
    title = text.strip().upper()
    return title if title in ("", *CHESS.titles) else _SHORT_TITLES.get(title)


def player_line(cells: Iterable[Cell], **texts: object) -> str:
    """``texts`` are named as in `FIELDS`, and are cut to fit."""
    line = "001"
    for key, place in FIELDS.items():
        text, width = str(texts.get(key) or ""), place.stop - place.start
        line = line.ljust(place.start) + (text.ljust(width) if key in _FLUSH_LEFT else text.rjust(width))[:width]
    return line + "".join(map(str, cells))


def tenths(value: Fraction) -> str:
    """In four columns. From 100 points up, that leaves no room for the decimal."""
    return f"{float(value):4.1f}"[:4].rstrip(".").rjust(4)


def unusual_points(scale: Scale) -> dict[str, Fraction]:
    """By letter, those that a reader would not assume. It takes the pairing bye to be worth a win."""
    usual = replace(Scale(), pairing_bye=scale.win)
    values = ((letter, getattr(scale, key), getattr(usual, key)) for letter, key in SCALE_LETTERS.items())
    return {letter: own for letter, own, assumed in values if own != assumed}


def scale_line(scale: Scale, letters: Iterable[str] = SCALE_LETTERS) -> str:
    return "162  " + "    ".join(f"{letter}{tenths(getattr(scale, SCALE_LETTERS[letter]))}" for letter in letters)


def bye_line(code: str, round_number: int, players: Iterable[int]) -> str:
    return f"240 {code} {round_number:3}{_numbers(players)}"


def bonus_lines(bonuses: Sequence[Fraction], last_number: int) -> list[str]:
    """Virtual points for the numbers up to the last, in the rounds from the first."""
    runs = ((bonus, [n for n, _ in run]) for bonus, run in groupby(enumerate(bonuses, 1), key=lambda each: each[1]))
    return [
        f"250      {tenths(bonus)} {rounds[0]:3} {rounds[-1]:3}{_numbers((1, last_number))}"
        for bonus, rounds in runs
        if bonus and last_number
    ]


def apart_line(first_round: int, last_round: int, players: Iterable[int]) -> str:
    return f"260 {first_round:3} {last_round:3}{_numbers(players)}"


def penalty_line(points: Fraction, round_number: int, player: int) -> str:
    return f"299{'':10}{tenths(-points)}  {round_number:3}{_numbers([player])}"


def _numbers(players: Iterable[int]) -> str:
    return "".join(f" {player:4}" for player in players)
