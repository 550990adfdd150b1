"""Warnings about settings that several systems share."""

from fractions import Fraction
from typing import Any

from tdapp.engine.stage.snapshot import Attendance, Snapshot
from tdapp.engine.text import say, say_n
from tdapp.engine.words import points


def of_points(win: Fraction | int, draw: Fraction | int, loss: Fraction | int) -> list[str]:
    if not win > loss or not win >= draw >= loss:
        return [
            say(
                "A win earns {win}, a draw {draw} and a loss {loss}, which is out of order.",
                win=points(win),
                draw=points(draw),
                loss=points(loss),
            )
        ]
    if 2 * draw > win + loss:
        return [
            say(
                "Two draws earn {draws}, which is more than the {decided} of a win and a loss. "
                "Two players then gain by agreeing to draw.",
                draws=points(2 * draw),
                decided=points(win + loss),
            )
        ]
    return []


def of_rounds(snapshot: Snapshot[Any]) -> list[str]:
    """A warning if a Swiss, whose players do not meet twice, has more rounds planned than its field allows."""
    size = sum(entrant.attendance is not Attendance.WITHDRAWN for entrant in snapshot.entrants)
    most, planned = size - 1 + size % 2, snapshot.settings.rounds
    if size < 2 or planned <= max(most, snapshot.published):
        return []
    return [
        say_n(
            "{n} round is planned, but in a field of {size} everyone has met everyone after {rounds}. "
            "Plan fewer rounds, or play a round robin.",
            "{n} rounds are planned, but in a field of {size} everyone has met everyone after {rounds}. "
            "Plan fewer rounds, or play a round robin.",
            planned,
            size=size,
            rounds=say_n("{n} round", "{n} rounds", most),
        )
    ]
