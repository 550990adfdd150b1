"""Ladder moves, challenge ranges and league tiers against the Dragon Go Server's own output."""

from tdapp.engine.game.profiles import GENERAL
from tdapp.engine.stage.charts import pool_name
from tdapp.engine.stage.snapshot import Entrant, Snapshot
from tdapp.engine.systems.seasons.ladder.moves import Move, moved
from tdapp.engine.systems.seasons.ladder.settings import LadderSettings
from tdapp.engine.systems.seasons.league.system import League
from tests.corpus.reference import needs_corpus
from tests.corpus.test_pools import vectors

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


def test_league_tiers():
    def pools(players):
        field, found = tuple(Entrant(n, f"P{n}", rating=3000 - n) for n in range(players, 0, -1)), {}
        for entrant in reversed(League().lay_out(Snapshot(GENERAL, League.defaults, field)).entrants):
            found.setdefault(pool_name(entrant.spot.pool) if entrant.spot else "unassigned", []).append(entrant.id)
        return found

    cases = vectors("dgs-league-tiers")
    assert cases and [pools(case["players"]) for case in cases] == [case["pools"] for case in cases]
