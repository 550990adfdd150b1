"""What a result can do to the order."""

from collections.abc import Sequence
from enum import Enum


class Move(Enum):
    """The values are stored in event files."""

    NONE = "none"
    CH_ABOVE = "challenger-above"
    CH_BELOW = "challenger-below"
    SWITCH = "switch"
    DF_BELOW = "defender-below"
    DF_LAST = "defender-last"
    CH_LAST = "challenger-last"
    DF_DEL = "defender-out"
    CH_DEL = "challenger-out"


LABELS = {
    Move.NONE: "Nothing changes",
    Move.CH_ABOVE: "The challenger goes just above the defender",
    Move.CH_BELOW: "The challenger goes just below the defender",
    Move.SWITCH: "The two trade places",
    Move.DF_BELOW: "The defender goes just below the challenger",
    Move.DF_LAST: "The defender goes to the bottom",
    Move.CH_LAST: "The challenger goes to the bottom",
    Move.DF_DEL: "The defender leaves the ladder",
    Move.CH_DEL: "The challenger leaves the ladder",
}


def moved(order: Sequence[int], challenger: int, defender: int, move: Move) -> list[int]:
    new, low, high = list(order), order.index(challenger), order.index(defender)
    if move in (Move.DF_LAST, Move.DF_DEL, Move.CH_LAST, Move.CH_DEL):
        loser = new.pop(high if move in (Move.DF_LAST, Move.DF_DEL) else low)
        if move in (Move.DF_LAST, Move.CH_LAST):
            new.append(loser)
    elif low < high or move is Move.NONE:
        pass
    elif move is Move.SWITCH:
        new[low], new[high] = defender, challenger
    elif move is Move.DF_BELOW:
        new.insert(low, new.pop(high))
    else:
        new.insert(high + (move is Move.CH_BELOW), new.pop(low))
    return new
