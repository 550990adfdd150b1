"""The weight of a pair: the more a game is wanted, the more it weighs.

The terms are those of OpenGotha 3.52. They are sums, not strict priorities, and each is cut to a whole
number. docs/go.md gives the formulas.
"""

from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from functools import partial

import numpy as np
from numpy.typing import NDArray

from tdapp.engine.game.ranks import WEAKEST
from tdapp.engine.pairing.arrays import Ints, Mask
from tdapp.engine.systems.go.field import Field, compared
from tdapp.engine.systems.go.settings import End, Meeting, Seeding
from tdapp.engine.text import say

Floats = NDArray[np.float64]


class Term(Enum):
    """The values complete the sentence "It is worse for ..."."""

    REMATCH = say("rematches")
    CATEGORY = say("keeping to categories")
    SCORE = say("score gaps")
    HANDICAP = say("the size of handicaps")
    GEOGRAPHY = say("keeping clubs and countries apart")
    APART = say("keeping players apart")
    RANDOM = say("the lot")
    DRAW_UP = say("the choice of who meets another group")
    SEEDING = say("the seeding inside score groups")
    COLOUR = say("the balance of colours")


def terms(field: Field, a: Ints, b: Ints) -> Iterator[tuple[Term, Ints]]:
    """One term at a time, so that a large field never holds them all."""
    settings = field.settings
    yield Term.REMATCH, ~field.met[a, b] * np.int64(settings.rematch_weight)
    if field.categories > 1:
        gap = np.abs(field.category[a] - field.category[b]) / field.categories
        yield Term.CATEGORY, _concave(field, settings.category_weight, gap)
    groups_apart = np.abs(field.score[a] - field.score[b]) / field.possible_groups
    yield (Term.SCORE, _concave(field, settings.score_weight, groups_apart) * (field.category[a] == field.category[b]))
    if settings.handicap_weight:
        yield Term.HANDICAP, _small_handicap(field, a, b)
    if settings.geography_weight and Meeting.AVOID in (settings.same_club, settings.same_country):
        yield Term.GEOGRAPHY, _geography(field, a, b)

    def gap_cost(gap: int) -> int:
        share = np.array(min(1, gap / field.possible_groups))
        return settings.score_weight - int(_concave(field, settings.score_weight, share))

    yield Term.APART, -avoided(field, a, b, gap_cost, ("school", "team"))
    if settings.random_weight:
        lots = field.lots if settings.random_from_names else field.seeded_lots
        yield Term.RANDOM, lots(a, b, settings.random_weight)
    yield Term.DRAW_UP, _draw_up(field, a, b)
    ideal = seeding(field, a, b, field.position, field.size, settings.seeding_weight)
    yield Term.SEEDING, ideal * (field.group[a] == field.group[b])
    yield Term.COLOUR, _colour(field, a, b)


def avoided(field: Field, a: Ints, b: Ints, gap_cost: Callable[[int], int], affiliations: Iterable[str]) -> Ints:
    """What a game between players who should not meet costs.

    Parting two players changes two games, so the cost is just above that of two games at the accepted gap.
    """
    settings = field.settings
    cost = np.zeros(np.broadcast_shapes(a.shape, b.shape), dtype=np.int64)

    def add(shared: Mask, gap: int) -> None:
        cost[shared] += 2 * gap_cost(gap) + gap_cost(1) // 2

    for affiliation in affiliations:
        if getattr(settings, f"same_{affiliation}") is Meeting.AVOID:
            add(field.same(a, b, affiliation), settings.country_gap if affiliation == "country" else settings.club_gap)
    groups = [group.members for group in field.snapshot.apart if not group.never]
    add(field.together(a, b, groups), max(2, settings.club_gap))
    return cost


def seeding(field: Field, a: Ints, b: Ints, position: Ints, size: Ints, weight: int) -> Ints:
    """How near two players of one group are to the ideal pair."""
    p, q, n = position[a], position[b], np.maximum(size[a], 2)
    match field.seeding:
        case Seeding.FOLD:
            nearness = 1 - ((p + q - (n - 1)) / (n - 1)) ** 2
        case Seeding.SLIDE:
            nearness = 1 - ((2 * np.abs(p - q) - n) / n) ** 2
        case Seeding.ADJACENT:
            nearness = 1 - (np.abs(p - q) - 1) / (n - 1)
        case Seeding.SPLIT_RANDOM:
            return np.where((2 * p < n) != (2 * q < n), weight - field.lots(a, b, weight // 5), 0)
        case Seeding.RANDOM:
            return field.seeded_lots(a, b, weight)
    return _whole(weight * nearness)


def _whole(values: Floats) -> Ints:
    return np.asarray(values).astype(np.int64)


def _concave(field: Field, weight: int, x: Floats) -> Ints:
    """Falls faster as x grows, so several small gaps cost less than one large gap."""
    return _whole(weight * (1 - x) * (1 + float(field.settings.concavity) * x))


def _small_handicap(field: Field, a: Ints, b: Ints) -> Ints:
    settings = field.settings
    level = np.where(field.contender, settings.top - WEAKEST + 1 + field.round_number, field.mms)
    span = settings.top - settings.bottom + field.round_number + 2
    if settings.placement[0] == "MMS":
        span = field.possible_groups
    return _concave(field, settings.handicap_weight, np.abs(level[a] - level[b]) / span)


def _geography(field: Field, a: Ints, b: Ints) -> Ints:
    settings, groups = field.settings, field.possible_groups
    country_gap = settings.country_gap if settings.same_country is Meeting.AVOID else 0
    club_gap = settings.club_gap if settings.same_club is Meeting.AVOID else 0
    legacy = settings.opengotha_clubs
    # There are only six cases, so each is worked out once: two for the country by three for the club.
    country = np.array([[min(1, country_gap / groups)], [0]])
    club = np.array([[min(1, 1.2 * club_gap / groups), min(1, 0.5 * club_gap / groups), 0]])
    worth = np.maximum(country, club) + np.minimum(country, club) / 2
    worth = np.where(worth > 0, worth + 0.5 / groups, 0)
    full = settings.geography_weight
    nominal = np.minimum(full, settings.score_weight - _concave(field, settings.score_weight, worth))
    by_contenders = np.stack([nominal, (nominal + full) // 2, np.full_like(nominal, full)])

    contenders = field.contender[a].astype(np.int8) + field.contender[b]
    compatriots = field.same(a, b, "country", as_opengotha=legacy).astype(np.int8)
    clubs = np.where(field.same(a, b, "club", as_opengotha=legacy), 2, field.together(a, b, _club_groups(field)))
    term: Ints = by_contenders[contenders, compatriots, clubs]
    return term


def _club_groups(field: Field) -> Iterator[set[int]]:
    key = partial(compared, as_opengotha=field.settings.opengotha_clubs)
    for group in field.settings.club_groups.split(";"):
        if clubs := {key(club.strip()) for club in group.split(",")} - {""}:
            yield {entrant.id for entrant in field.entrants if key(entrant.club) in clubs}


def _draw_up(field: Field, a: Ints, b: Ints) -> Ints:
    settings = field.settings
    upper, lower = np.minimum(a, b), np.maximum(a, b)
    unit = settings.draw_up_weight // 5

    def from_end(end: End) -> Ints:
        p, n = field.position, field.size
        nearness = {End.TOP: n - 1 - p, End.BOTTOM: p, End.MIDDLE: n - 1 - np.abs(2 * p - n + 1)}[end]
        return (unit // 2) * nearness // n

    fresh = (field.downs == 0).astype(np.int8)[upper] + (field.ups == 0)[lower]
    owed = (field.ups > field.downs).astype(np.int8)[upper] + (field.downs > field.ups)[lower]
    units = np.minimum(np.where(fresh > 0, fresh + owed, 0), 4 if settings.compensate else 2).astype(np.int64)
    term = units * unit + from_end(settings.draw_down_from)[upper] + from_end(settings.draw_up_from)[lower]
    if field.categories > 1:
        term //= (np.abs(field.category[a] - field.category[b]) + 1) ** 4
    return np.where(field.group[a] != field.group[b], term, 0)


def _colour(field: Field, a: Ints, b: Ints) -> Ints:
    own, other = field.balance[a], field.balance[b]
    product = own * other
    halves = np.where(product < 0, 2, (product == 0) & (np.abs(own + other) >= 2))
    return np.where(field.handicap(a, b) > 0, 0, halves * field.settings.colour_weight // 2)
