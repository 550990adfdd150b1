"""Tiers of pools: how they are filled, who goes up and down, and where everyone starts the next season."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum

from tdapp.engine.stage.charts import TIER, pool_name
from tdapp.engine.stage.snapshot import Snapshot, Spot
from tdapp.engine.stage.standings import Standing
from tdapp.engine.systems.scheduled.slicing import Slicing, pool_sizes, slice_field
from tdapp.engine.systems.seasons.league.settings import LeagueSettings
from tdapp.engine.words import fold, listing, ordinal

MOST_TIERS = 26
Stage = Snapshot[LeagueSettings]


class Zone(Enum):
    """The values are stored in event files."""

    UP = "up"
    STAY = "stay"
    DOWN = "down"

    @property
    def step(self) -> int:
        return list(Zone).index(self) - 1


@dataclass(frozen=True)
class Movement:
    zones: Mapping[int, Zone]
    """Whoever withdrew has none."""
    chosen: frozenset[int]
    """Those for whom the director decided."""
    ties: tuple[str, ...]
    imbalances: tuple[str, ...]
    held_back: tuple[str, ...]


def tier_of(pool: int) -> int:
    """The tier of a pool, where 0 is the top."""
    return pool // TIER - 1


def pool_number(tier: int, index: int) -> int:
    return (tier + 1) * TIER + index


def tier_name(tier: int) -> str:
    return pool_name(tier)


def first_spots(snapshot: Stage, seeds: Sequence[int]) -> dict[int, Spot]:
    """Those who are too few for a pool of their own get no spot, unless there is no other pool."""
    settings, spots = snapshot.settings, dict[int, Spot]()
    for tier in range(MOST_TIERS):
        rest = seeds[len(spots) :]
        if len(rest) < (settings.fewest if tier else 2):
            break
        spots |= _sliced(snapshot, tier, rest[: _room(settings, tier)])
    return spots


def movement(
    snapshot: Stage, rows: Sequence[Standing], withdrawn: Collection[int], choices: Mapping[int, Zone]
) -> Movement:
    """``rows`` are best first."""
    pools: dict[int, list[Standing]] = {}
    for row in rows:
        assert row.pool is not None
        pools.setdefault(row.pool, []).append(row)
    tiers = sorted({tier_of(pool) for pool in pools})
    merit = {row.entrant: index for index, row in enumerate(rows)}
    zones = dict.fromkeys(merit, Zone.STAY)
    held_back = []
    for tier in (tier for tier in tiers if tier + 1 in tiers):
        rising = [
            (depth, merit[entrant], entrant)
            for pool, own in pools.items()
            if tier_of(pool) == tier + 1
            for depth, entrant in enumerate([row.entrant for row in own if row.entrant not in withdrawn])
            if depth < snapshot.settings.promoted
        ]
        # From the foot of every pool in turn, the weaker first. A pool's winner never goes down.
        falling = [
            (height, -merit[row.entrant], row.entrant)
            for pool, own in pools.items()
            if tier_of(pool) == tier
            for height, row in enumerate(reversed(own[1:]))
            if zones[row.entrant] is Zone.STAY
        ]
        for (*_, up), (*_, down) in zip(sorted(rising), sorted(falling), strict=False):
            zones[up], zones[down] = Zone.UP, Zone.DOWN
        if staying := [snapshot.by_id[e].label for *_, e in sorted(rising)[len(falling) :] if e not in choices]:
            held_back.append(
                f"Only {len(falling)} can come down from tier {tier_name(tier)}, so no more go up into it. "
                f"That leaves out {listing(staying)}."
            )
    tier_by_entrant = {row.entrant: tier_of(pool) for pool, own in pools.items() for row in own}
    chosen = {
        entrant: zone
        for entrant, zone in choices.items()
        if entrant in zones and entrant not in withdrawn and tier_by_entrant[entrant] + zone.step in tiers
    }
    zones |= chosen
    moving = Counter((tier_by_entrant[entrant], zone) for entrant, zone in zones.items())
    imbalances = (
        f"From tier {tier_name(tier + 1)}, {up} go up, and from tier {tier_name(tier)}, {down} go down. "
        + ("Its pools will be larger." if up > down else "The best of the others will fill the gap.")
        for tier in tiers
        if (up := moving[tier + 1, Zone.UP]) != (down := moving[tier, Zone.DOWN])
    )
    kept = {entrant: zone for entrant, zone in zones.items() if entrant not in withdrawn}
    return Movement(
        kept, frozenset(chosen), tuple(_ties(snapshot, pools, kept, chosen)), tuple(imbalances), tuple(held_back)
    )


def next_spots(
    snapshot: Stage, rows: Sequence[Standing], moves: Movement, newcomers: Sequence[int], gone: Collection[int] = ()
) -> dict[int, Spot]:
    """Everyone gets a spot: those who are too few for a new tier join the one above it."""
    settings = snapshot.settings
    due = {
        row.entrant: tier_of(row.pool or 0) + moves.zones[row.entrant].step
        for row in rows
        if row.entrant in moves.zones and row.entrant not in gone
    }
    waiting = [*due, *newcomers]
    spots: dict[int, Spot] = {}

    def claim(entrant: int) -> tuple[bool, int]:
        """On a gap in a higher tier. Nobody is spared relegation, or the director's choice, while others can go."""
        held_back = entrant in moves.chosen or (moves.zones.get(entrant) is Zone.DOWN and due[entrant] == tier + 1)
        return held_back, due.get(entrant, MOST_TIERS)

    for tier in range(MOST_TIERS):
        own = {entrant for entrant in waiting if due.get(entrant, MOST_TIERS) <= tier}
        others = sorted((entrant for entrant in waiting if entrant not in own), key=claim)
        own.update(others[: max(0, _room(settings, tier) - len(own))])
        if len(waiting) - len(own) < settings.fewest or tier == MOST_TIERS - 1:
            own = set(waiting)
        spots |= _sliced(snapshot, tier, [entrant for entrant in waiting if entrant in own])
        if not (waiting := [entrant for entrant in waiting if entrant not in own]):
            break
    return spots


def _room(settings: LeagueSettings, tier: int) -> int:
    return int(settings.feeders**tier) * settings.pool_size


def _sliced(snapshot: Stage, tier: int, seeds: Sequence[int]) -> dict[int, Spot]:
    settings = snapshot.settings
    pools = max(1, min(settings.feeders**tier, len(seeds) // settings.fewest))

    def clash(one: int, other: int) -> int:
        club = fold(snapshot.by_id[one].club)
        return settings.clubs_apart and club != "" and club == fold(snapshot.by_id[other].club)

    if settings.slicing is Slicing.STRENGTH:
        # Filling each pool in turn could leave the last one too small.
        queue = iter(seeds)
        sliced = [[next(queue) for _ in range(size)] for size in pool_sizes(len(seeds), pools)]
    else:
        sliced = slice_field(seeds, pools, settings.slicing, clash=clash)
    return {
        entrant: Spot(pool_number(tier, index), number)
        for index, members in enumerate(sliced)
        for number, entrant in enumerate(members, 1)
    }


def _ties(
    snapshot: Stage, pools: Mapping[int, Sequence[Standing]], zones: Mapping[int, Zone], chosen: Collection[int]
) -> list[str]:
    found = []
    for pool, own in sorted(pools.items()):
        for place in dict.fromkeys(row.pool_place for row in own):
            level = [row.entrant for row in own if row.pool_place == place and row.entrant in zones]
            if len({zones[entrant] for entrant in level}) > 1 and not any(entrant in chosen for entrant in level):
                names = listing(snapshot.by_id[entrant].label for entrant in level)
                found.append(
                    f"{names} share {ordinal(place)} place in {pool_name(pool)}, and only their seeds decide who "
                    "moves. Record a play-off, or decide it yourself."
                )
    return found
