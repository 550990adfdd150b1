"""The arbiter's way out of a round that has no legal pairing."""

from tdapp.director.core.desk import Desk
from tdapp.director.play import repairs
from tdapp.engine.systems.chess.blocked import BYE, Unpairable
from tdapp.engine.text import say


def follow_suggestion(desk: Desk, stage_id: int, blocked: Unpairable) -> None:
    """Make the games that break the fewest rules, as one step. The log names each rule that is broken."""
    number = blocked.round_number
    with desk.command() as work:
        for one, other in blocked.suggestion:
            if other == BYE:
                repairs.give_bye(desk, stage_id, number, one, override=True)
            else:
                repairs.pair_by_hand(desk, stage_id, number, one, other, override=True)
        work.label = say("Round {round}: pair by hand, since it has no legal pairing", round=number)
