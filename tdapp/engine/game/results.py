"""How a game ended, and the short codes that stand for it."""

from dataclasses import dataclass, replace
from fractions import Fraction

from tdapp.engine.text import say
from tdapp.engine.words import decimal, points

_WIN, _DRAW, _LOSS = Fraction(1), Fraction(1, 2), Fraction(0)


@dataclass(frozen=True, slots=True)
class Result:
    """A score for each side. The scores need not mirror: in Go both can win, or both lose."""

    scores: tuple[Fraction, ...]
    forfeit: bool = False
    margin: Fraction | None = None
    """By how much a counted game of Go was won, if that was recorded."""
    on_time: bool = False
    void: bool = False
    """The game was begun, and has no result."""
    annulled: bool = False
    """Void by a director's ruling. It earns nothing, whatever the settings give for no result."""

    @property
    def code(self) -> str:
        """The form that the command line reads and writes."""
        if self.annulled:
            return "annulled"
        code = _CODE.get(replace(self, margin=None, on_time=False)) or "-".join(map(points, self.scores))
        return f"{code}/{self._how}" if self._how else code

    @property
    def _how(self) -> str:
        return "T" if self.on_time else "" if self.margin is None else decimal(self.margin)

    def reversed(self) -> "Result":
        return replace(self, scores=self.scores[::-1])

    @property
    def text(self) -> str:
        """The form that people read. Only a void result is put in words."""
        if self.void:
            return say("annulled") if self.annulled else say("no result")
        return " – ".join(map(points, self.scores)) + (" F" if self.forfeit else "") + (self._how and f" ({self._how})")

    def __str__(self) -> str:
        return str(self.text)


BY_CODE = {
    "1-0": Result((_WIN, _LOSS)),
    "0-1": Result((_LOSS, _WIN)),
    "=": Result((_DRAW, _DRAW)),
    "1-1": Result((_WIN, _WIN)),
    "0-0": Result((_LOSS, _LOSS)),
    "½-0": Result((_DRAW, _LOSS)),
    "0-½": Result((_LOSS, _DRAW)),
    "+-": Result((_WIN, _LOSS), forfeit=True),
    "-+": Result((_LOSS, _WIN), forfeit=True),
    "--": Result((_LOSS, _LOSS), forfeit=True),
    "++": Result((_WIN, _WIN), forfeit=True),
    "==": Result((_DRAW, _DRAW), forfeit=True),
    "nr": Result((_LOSS, _LOSS), void=True),
}
_CODE = {result: code for code, result in BY_CODE.items()}
_OTHER_SPELLINGS = {"½-½": "=", "1/2-1/2": "=", "0.5-0.5": "=", "jigo": "=", "draw": "="}
_OTHER_SPELLINGS |= {code.replace("½", half): code for code in ("½-0", "0-½") for half in ("1/2", "0.5")}


def usual_code(text: str) -> str:
    """The code for a result however it was typed: with spaces, a long dash or a colon."""
    code = "".join(text.lower().split()).translate(str.maketrans("–—−:", "----"))
    return _OTHER_SPELLINGS.get(code, code)


def compared(first: Fraction | int, second: Fraction | int) -> tuple[Fraction, ...]:
    """A win for the higher, or a draw."""
    return BY_CODE["=" if first == second else "1-0" if first > second else "0-1"].scores
