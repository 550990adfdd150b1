"""The cells of a crosstable in the usual chess form, such as 12w1."""

from collections.abc import Mapping
from fractions import Fraction

from tdapp.engine.game.results import Result
from tdapp.engine.stage.history import Status, Turn
from tdapp.engine.words import points

LEGEND = (
    "Each round shows the opponent's number in this list, w or b for the colour, and the result: 1, ½, 0, "
    "+ or − for a forfeit, or ? if not yet known. bye is the pairing bye, and –1, –½ and –0 are rounds not paired: "
    "a full-point bye, a half-point bye and an absence."
)


def bye_name(share: Fraction) -> str:
    return {Fraction(1): "Full-point bye", Fraction(1, 2): "Half-point bye"}.get(share, "Zero-point bye")


def mark(result: Result | None) -> str:
    """How a crosstable writes one game's result for its first side."""
    if result is None:
        return "?"
    return ("+" if result.scores[0] else "−") if result.forfeit or result.void else points(result.scores[0])


def cell(turn: Turn, asked: Fraction | None, numbers: Mapping[int, int]) -> str:
    """``asked`` is the share of a win that the player was given for missing the round."""
    if turn.opponent is None:
        return "bye" if turn.status is Status.BYE else f"–{points(asked or 0)}"
    result = (
        mark(turn.results[0]) if len(turn.games) == 1 else "?" if turn.status is Status.PENDING else points(turn.score)
    )
    return f"{numbers[turn.opponent]}{'w' if turn.first else 'b'}{result}"
