"""The weights of a strict Swiss, in which each rule outranks all that follow it.

The draw takes two steps. The first chooses who meets another score group. The second numbers those who
stay in each group afresh and seeds them, which is what makes the seeding tables come out exactly.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from tdapp.engine.pairing.arrays import Ints
from tdapp.engine.stage.proposal import AFFILIATIONS
from tdapp.engine.systems.go.field import Field
from tdapp.engine.systems.go.settings import End
from tdapp.engine.systems.go.weights import Term, avoided, seeding

_GAP = 10**10
_SEEDING = 10**7


def group_terms(field: Field, a: Ints, b: Ints, playing: Sequence[int]) -> Iterator[tuple[Term, Ints]]:
    """The first step. ``playing`` are the positions of those who get a game."""
    yield from _meeting_terms(field, a, b)
    yield Term.CATEGORY, -np.abs(field.category[a] - field.category[b]) * field.settings.category_weight
    # Squares make a chain of steps down cheaper than one jump across to another odd group.
    yield Term.SCORE, -_GAP * np.minimum(np.abs(field.score[a] - field.score[b]), 99) ** 2
    going_down, coming_up = _turns_to_float(field, playing)
    cost = going_down[np.minimum(a, b)] * len(playing) + coming_up[np.maximum(a, b)]
    yield Term.DRAW_UP, np.where(field.group[a] != field.group[b], -1 - cost, 0)


def seeding_terms(field: Field, a: Ints, b: Ints, staying: Sequence[int]) -> Iterator[tuple[Term, Ints]]:
    """The second step. ``staying`` are the positions of those who meet their own group."""
    position, size = np.zeros_like(field.group), np.zeros_like(field.group)
    for members in by_group(field, staying):
        position[members], size[members] = range(len(members)), len(members)
    yield from _meeting_terms(field, a, b)
    yield Term.SEEDING, seeding(field, a, b, position, size, _SEEDING) * (field.group[a] == field.group[b])


def _meeting_terms(field: Field, a: Ints, b: Ints) -> Iterator[tuple[Term, Ints]]:
    yield Term.REMATCH, ~field.met[a, b] * np.int64(field.settings.rematch_weight)
    yield Term.APART, -avoided(field, a, b, lambda gap: _GAP * gap**2, AFFILIATIONS)


def by_group(field: Field, positions: Sequence[int]) -> list[list[int]]:
    groups: dict[int, list[int]] = {}
    for position in sorted(positions):
        groups.setdefault(int(field.group[position]), []).append(position)
    return list(groups.values())


def _turns_to_float(field: Field, playing: Sequence[int]) -> tuple[Ints, Ints]:
    """Each player's place in the queue for going down, and in that for meeting the player who comes down."""
    going_down, coming_up = np.zeros_like(field.group), np.zeros_like(field.group)
    above = 0
    for members in by_group(field, playing):
        ideal = {End.TOP: 0, End.MIDDLE: (len(members) - 1) // 2, End.BOTTOM: len(members) - 1}
        first = ideal[field.settings.draw_up_from]
        opponents = [members[i] for _, i in sorted((abs(i - first), i) for i in range(len(members)))]
        weakest = members[::-1]
        if above % 2:
            # The player who comes down takes an opponent first, and the weakest of the rest goes on down.
            weakest.sort(key=opponents[0].__eq__)
        coming_up[opponents], going_down[weakest] = range(len(members)), range(len(members))
        above += len(members)
    return going_down, coming_up
