"""Points and slicing against the Dragon Go Server's own output."""

import json
from dataclasses import replace

from tdapp.engine.game.profiles import GO
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.systems.scheduled.slicing import Slicing, slice_field
from tests.corpus.reference import CORPUS, needs_corpus
from tests.engine.fields import Tournament

pytestmark = needs_corpus

CODES = {"resign": "W+R", "time": "W+T", "forfeit": "+-", "jigo": "=", "no_result": "nr", "annulled": "1-0"}
SHARING = {"hahn_shared": "shared", "hahn_winner_only": "winner", "hahn_negative": "both"}


def vectors(name):
    return json.loads((CORPUS / "club" / "data" / "vectors" / f"{name}.json").read_text())


def test_points():
    for case in vectors("dgs-points"):
        hahn = {"hahn": "yes", "hahn_sharing": SHARING[case["scheme"]]} if case["scheme"] in SHARING else {}
        event = Tournament(2, "round-robin", cycles=2, leaving="strike", **hahn)
        event.snapshot = replace(event.snapshot, profile=GO)
        event.played((1, 2, CODES.get(case["result"], f"W+{case['result']}")))
        if case["result"] == "annulled":
            # A game is annulled here by striking one of its players out.
            event.change(2, attendance=Attendance.WITHDRAWN)
        assert event.values("PTS") == {
            1: case.get("winner", case.get("each")),
            2: case.get("loser", case.get("each")),
        }, case


def test_slicing():
    for case in vectors("dgs-slicing"):
        slicing = Slicing({"fill": "strength"}.get(case["mode"], case["mode"]))
        assert (
            slice_field(range(1, case["players"] + 1), case["pool_count"], slicing, case["pool_size"]) == case["pools"]
        )
