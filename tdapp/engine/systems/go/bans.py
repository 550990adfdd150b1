"""The games that the director has forbidden."""

import numpy as np

from tdapp.engine.pairing.arrays import Ints, Mask
from tdapp.engine.stage.proposal import AFFILIATIONS, Ban
from tdapp.engine.systems.go.field import Field
from tdapp.engine.systems.go.settings import Meeting


def banned(field: Field, a: Ints, b: Ints) -> dict[Ban, Mask]:
    """For each rule set to "never", the pairs that it forbids."""
    settings = field.settings
    bans = {
        ban: field.same(a, b, affiliation)
        for affiliation, ban in AFFILIATIONS.items()
        if getattr(settings, f"same_{affiliation}") is Meeting.NEVER
    }
    if groups := [group.members for group in field.snapshot.apart if group.never]:
        bans[Ban.APART] = field.together(a, b, groups)
    if settings.largest_gap is not None:
        bans[Ban.GAP] = np.abs(field.score[a] - field.score[b]) > settings.largest_gap
    if settings.rematch is Meeting.NEVER:
        bans[Ban.REMATCH] = field.met[a, b]
    return bans
