"""Warnings about settings that several systems share."""

from fractions import Fraction
from typing import Any

from tdapp.engine.stage.snapshot import Attendance, Snapshot
from tdapp.engine.words import count, points


def of_points(win: Fraction | int, draw: Fraction | int, loss: Fraction | int) -> list[str]:
    if not win > loss or not win >= draw >= loss:
        return [f"A win earns {points(win)}, a draw {points(draw)} and a loss {points(loss)}, which is out of order."]
    if 2 * draw > win + loss:
        return [
            f"Two draws earn {points(2 * draw)}, which is more than the {points(win + loss)} of a win and a loss. "
            "Two players then gain by agreeing to draw."
        ]
    return []


def of_rounds(snapshot: Snapshot[Any]) -> list[str]:
    """For a Swiss, whose players do not meet twice."""
    size = sum(entrant.attendance is not Attendance.WITHDRAWN for entrant in snapshot.entrants)
    most, planned = size - 1 + size % 2, snapshot.settings.rounds
    if size < 2 or planned <= max(most, snapshot.published):
        return []
    return [
        f"{count(planned, 'round')} are planned, but in a field of {size} everyone has met everyone after "
        f"{count(most, 'round')}. Plan fewer rounds, or play a round robin."
    ]
