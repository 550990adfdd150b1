"""Ladder moves, challenge ranges and league tiers against the Dragon Go Server's own output."""

import re

from tdapp.engine.ladder.moves import Move, moved
from tdapp.engine.ladder.settings import LadderSettings
from tests.corpus.reference import needs_corpus
from tests.corpus.test_pools import vectors
from tests.seasons import Club

pytestmark = needs_corpus


def test_ladder_moves():
    cases = vectors("dgs-ladder-moves")
    found = ["".join(moved(c["before"], c["challenger"], c["defender"], Move[c["action"]])) for c in cases]
    assert cases and found == [case["after"] for case in cases]


def test_ladder_ranges():
    def highest(case):
        offset = case["rating_offset"]
        settings = LadderSettings(
            range=case["absolute"],
            range_percent=case["relative_percent"],
            range_by_rating=offset is not None,
            rating_offset=offset or 0,
        )
        return settings.highest_target(case["position"], case["rating_position"])

    cases = vectors("dgs-ladder-range")
    # The server says "nobody" with any position from the player's own down.
    assert cases and list(map(highest, cases)) == [min(c["highest_target"], c["position"]) for c in cases]


def test_league_tiers(new_event):
    cases = vectors("dgs-league-tiers")
    assert cases
    for case in cases:
        pools = Club(new_event(case["players"], "league")).pools()
        seeds = {pool or "unassigned": sorted(map(int, re.findall(r"\d+", names))) for pool, names in pools.items()}
        assert seeds == case["pools"]
