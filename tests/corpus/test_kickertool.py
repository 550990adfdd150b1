"""A club's real evenings, against the standings that Kickertool exported with them."""

import json

import pytest

from tdapp.director.oversight.check import check
from tdapp.director.reading.stage import read_stage
from tdapp.director.setup import event
from tdapp.director.transfer import importing
from tdapp.engine.errors import BadFile
from tests.corpus.reference import CORPUS, names_in, needs_corpus

EVENINGS = CORPUS / "doubles" / "data" / "monster-dyp"
# The export does not say who was there from round 1, and on these evenings the guess is wrong.
UNKNOWN_REFERENCE = ("02-12", "06-11", "07-02", "07-30", "09-10", "10-08", "11-05")

pytestmark = needs_corpus


@pytest.mark.parametrize("name", names_in(EVENINGS, "*.json"))
def test_an_evening_imports_with_its_table_and_its_knock_outs(name, tmp_path):
    source = EVENINGS / f"{name}.json"
    export = json.loads(source.read_bytes())
    with importing.create_from_source(tmp_path / "e.tdapp", importing.read_source(source), source.name) as desk:
        assert not [text for text in desk.last_change.warnings if "result" in text] and check(desk) == []
        rounds, *brackets = (read_stage(desk, stage.id) for stage in event.stages(desk))
    [group] = export["qualifying"]
    entry = dict(zip((player["_id"] for player in group["participants"]), rounds.everyone, strict=True))
    table = rounds.system.ranking(rounds.snapshot, rounds.snapshot.last_scored)
    for row in group["standings"]:
        stats, player = row["stats"], entry[row["_id"]]
        ours = [table.value(code, player) for code in ("points", "matches", "goal_difference")]
        assert ours == [stats["points"], stats["matches"], stats["goal_diff"]]
        if stats["matches"]:
            # Kickertool rounds each opponent's average to two places, and then the sum.
            assert 2 * table.value("buchholz", player) == pytest.approx(stats["bh1"], abs=0.015)
        if stats["matches"] and not name.endswith(UNKNOWN_REFERENCE):
            assert table.value("fair_average", player) == pytest.approx(stats["corrected_points_per_game"], abs=0.011)
    for ours, theirs in zip(brackets, export["eliminations"], strict=True):
        winner = ours.system.ranking(ours.snapshot, ours.snapshot.last_scored).standings().rows[0].entrant
        winners = [rounds.labels[entry[row["_id"]]] for row in theirs["standings"] if row["stats"]["place"] == 1]
        assert set(ours.labels[winner].players) == {label.players[0] for label in winners}


def test_the_older_format_is_named_as_such():
    with pytest.raises(BadFile, match=r"Kickertool file of version 5\.1"):
        importing.read_source(EVENINGS.parent / "test_swiss.ktool")
