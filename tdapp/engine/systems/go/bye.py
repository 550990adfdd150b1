"""The order in which players are offered the bye."""

from collections.abc import Iterable

from tdapp.engine.lots import lot
from tdapp.engine.systems.go.field import Field
from tdapp.engine.systems.go.scores import POINT
from tdapp.engine.systems.go.settings import ByeOrder


def bye_order(field: Field, positions: Iterable[int]) -> list[int]:
    """The first in line comes first. Nobody is ahead of a player with fewer byes."""
    settings, totals = field.settings, field.sheet.totals
    family = "M" if settings.main_score == "MMS" else "W"
    entered = {entrant.id: order for order, entrant in enumerate(field.snapshot.entrants)}

    def turn(position: int) -> tuple[int, ...]:
        entrant = field.entrants[position]
        score = totals(settings.main_score)[entrant.id]
        match settings.bye_order:
            case ByeOrder.RANK_AND_SCORE:
                return POINT * entrant.rank + 2 * totals("MMS")[entrant.id], -entered[entrant.id]
            case ByeOrder.SCORE_THEN_RANK:
                return score, entrant.rank, -position
            case ByeOrder.SCORE_THEN_SOS:
                sos, sosos = totals(f"SOS{family}")[entrant.id], totals(f"SOSOS{family}")[entrant.id]
                return score, sos, sosos, lot(settings.seed, "bye", field.round_number, entrant.id)

    return sorted(positions, key=lambda position: (field.byes[position], turn(position)))
