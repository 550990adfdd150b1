"""How a game ended, and the short codes that stand for it."""

from dataclasses import dataclass
from fractions import Fraction

from tdapp.engine.words import points

_WIN, _DRAW, _LOSS = Fraction(1), Fraction(1, 2), Fraction(0)


@dataclass(frozen=True, slots=True)
class Result:
    """A score for each side. The scores need not mirror: in Go both can win, or both lose."""

    scores: tuple[Fraction, ...]
    forfeit: bool = False

    @property
    def code(self) -> str:
        """The form that the command line reads and writes."""
        return _CODE.get(self) or "-".join(points(score) for score in self.scores)

    def reversed(self) -> "Result":
        return Result(self.scores[::-1], self.forfeit)

    def __str__(self) -> str:
        return " – ".join(points(score) for score in self.scores) + (" F" if self.forfeit else "")


BY_CODE = {
    "1-0": Result((_WIN, _LOSS)),
    "0-1": Result((_LOSS, _WIN)),
    "=": Result((_DRAW, _DRAW)),
    "1-1": Result((_WIN, _WIN)),
    "0-0": Result((_LOSS, _LOSS)),
    "+-": Result((_WIN, _LOSS), forfeit=True),
    "-+": Result((_LOSS, _WIN), forfeit=True),
    "--": Result((_LOSS, _LOSS), forfeit=True),
    "++": Result((_WIN, _WIN), forfeit=True),
    "==": Result((_DRAW, _DRAW), forfeit=True),
}
_CODE = {result: code for code, result in BY_CODE.items()}
_OTHER_SPELLINGS = {"½-½": "=", "1/2-1/2": "=", "0.5-0.5": "=", "jigo": "=", "draw": "="}


def usual_code(text: str) -> str:
    """The code for a result however it was typed: with spaces, a long dash or a colon."""
    code = "".join(text.lower().split()).translate(str.maketrans("–—−:", "----"))
    return _OTHER_SPELLINGS.get(code, code)
