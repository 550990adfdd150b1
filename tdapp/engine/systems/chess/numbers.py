"""Pairing numbers, and the group that an acceleration lifts."""

import math
from dataclasses import replace
from fractions import Fraction

from tdapp.engine.game.profiles import Profile
from tdapp.engine.stage.snapshot import Attendance, Entrant, Snapshot, Spot
from tdapp.engine.systems.chess.settings import DutchSettings, Numbering
from tdapp.engine.words import fold

Stage = Snapshot[DutchSettings]
_FIXED_FROM_ROUND = 4


def seed_key(entrant: Entrant, profile: Profile) -> tuple[Fraction | int, int, str]:
    """C.04.2: rating, then title, then name."""
    title = profile.titles.index(entrant.title) if entrant.title in profile.titles else len(profile.titles)
    rating = entrant.rating or Fraction(0)
    return -int(rating) if rating.denominator == 1 else -rating, title, fold(entrant.name)


def numbered(snapshot: Stage) -> Stage:
    """Number those who are here or have been in a round. The spots that come in are those of the latest draw."""
    numbering = snapshot.settings.numbering
    stay = numbering is not Numbering.RATING or bool(snapshot.round(_FIXED_FROM_ROUND).matches)
    drawn = frozenset[int]().union(*(round_.placed for round_ in snapshot.rounds))
    order = in_order(snapshot) if stay else []
    # Someone who takes a half-point bye and comes for round 2 is in the field from the start.
    drawn |= {e.id for e in snapshot.entrants if e.asked_byes and e.attendance is Attendance.EXPECTED}
    here = (Attendance.HERE, Attendance.PAUSED)
    new = [e for e in snapshot.entrants if not (stay and e.spot) and (e.attendance in here or e.id in drawn)]
    if stay and not new:
        return snapshot
    keys = {entrant.id: seed_key(entrant, snapshot.profile) for entrant in snapshot.entrants}
    new.sort(key=lambda entrant: keys[entrant.id])
    if order and numbering is not Numbering.LATE_LAST:
        for entrant in new:
            # Counting those ahead still gives a fair place where corrections have left the order uneven.
            order.insert(sum(keys[other.id] <= keys[entrant.id] for other in order), entrant)
    else:
        order += new
    spots = {entrant.id: Spot(0, number) for number, entrant in enumerate(order, 1)}
    entrants = (e if e.spot == spots.get(e.id) else replace(e, spot=spots.get(e.id)) for e in snapshot.entrants)
    return replace(snapshot, entrants=tuple(entrants))


def in_order(snapshot: Stage) -> list[Entrant]:
    """Those who have a number, from the first."""
    return sorted((e for e in snapshot.entrants if e.spot), key=lambda e: e.spot.number if e.spot else 0)


def with_group_end(snapshot: Stage) -> DutchSettings:
    """The accelerated group follows the field until round 1 is published, and then ends at the same player."""
    settings = snapshot.settings
    if not settings.bonuses:
        return settings
    order = in_order(snapshot)
    is_known = settings.group_end_for == settings.accelerated_group and any(e.id == settings.group_end for e in order)
    if not order or (snapshot.published and is_known):
        return settings
    size = min(len(order), settings.accelerated_group or 2 * math.ceil(len(order) / 4))
    return replace(settings, group_end=order[size - 1].id, group_end_for=settings.accelerated_group)


def accelerated(snapshot: Stage) -> list[int]:
    """The ids of the accelerated group, from the first number."""
    settings = with_group_end(snapshot)
    ids = [entrant.id for entrant in in_order(snapshot)] if settings.bonuses else []
    return ids[: ids.index(settings.group_end) + 1] if ids else []
