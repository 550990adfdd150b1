"""Who goes on from one stage to the next."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from tdapp.engine.stage.snapshot import Origin
from tdapp.engine.stage.standings import Standing


@dataclass(frozen=True)
class Qualifying:
    places: int = 2
    """From each pool, or from the whole of a stage without pools. All who share the last of them go on."""
    best_next: int = 0
    """The best of the others, across the pools: the best thirds."""
    added: tuple[int, ...] = ()
    dropped: tuple[int, ...] = ()
    """The director's picks. Whoever is next takes the place of one who is dropped."""


def qualifiers(rows: Sequence[Standing], rule: Qualifying, withdrawn: Collection[int]) -> dict[int, Origin]:
    """``rows`` are best first, across all pools. So is the answer."""
    eligible = [row for row in rows if row.entrant not in withdrawn and row.entrant not in rule.dropped]
    seen: Counter[int | None] = Counter()
    places: dict[tuple[int | None, int], int] = {}
    for row in eligible:
        seen[row.pool] += 1
        places.setdefault((row.pool, row.pool_place), seen[row.pool])
    ordered = sorted(eligible, key=lambda row: places[row.pool, row.pool_place])
    by_place = sum(places[row.pool, row.pool_place] <= rule.places for row in ordered)
    going = [row for n, row in enumerate(ordered) if n < by_place + rule.best_next or row.entrant in rule.added]
    return {
        row.entrant: Origin(order, row.pool or 0, 0 if row.pool is None else places[row.pool, row.pool_place])
        for order, row in enumerate(going, 1)
    }


def teams_from_the_top(rows: Sequence[Standing], rule: Qualifying, away: Collection[int]) -> list[tuple[int, int]]:
    """Of the best 2k who stay, the first joins the first of the lower half, and so on. The first seed comes first.

    A shared place takes nobody extra on, and an odd player out stays behind.
    """
    staying = [row.entrant for row in rows if row.entrant not in away and row.entrant not in rule.dropped]
    going = [e for n, e in enumerate(staying) if n < rule.places + rule.best_next or e in rule.added]
    teams = len(going) // 2
    return list(zip(going[:teams], going[teams : 2 * teams], strict=True))
