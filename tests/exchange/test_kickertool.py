"""Kickertool's export, on a small evening of our own."""

import json

import pytest

from tdapp.director.places.final_ranking import final_ranking
from tdapp.director.places.standings import standings
from tdapp.director.reading.stage import read_stage
from tdapp.director.setup import event
from tdapp.director.transfer import importing
from tdapp.engine.errors import BadFile
from tdapp.engine.stage.snapshot import Attendance

NAMES = dict(zip("abcdef", ("Ånn", "Bo", "Cy", "Di", "Bo", "Flo"), strict=True))


def match(one, other, *sets, **more):
    teams = [{"players": [{"_id": key, "name": NAMES.get(key, "Zed")} for key in team]} for team in (one, other)]
    return {"team1": teams[0], "team2": teams[1], "disciplines": [{"sets": [{"scores": s} for s in sets]}], **more}


def export(*extra, **changes):
    people = [{"_id": key, "name": name, "deactivated": key == "e"} for key, name in NAMES.items()]
    rounds = [[match("ab", "cd", [7, 6])], [match("ae", "bc", [7, 1]), match("ad", "bf", skipped=True), *extra]]
    final = {"levels": [{"matches": [match("ac", "eb", [0, 1], [0, 1])]}], "options": {"numSets": 2}}
    return {
        "name": "Wednesday",
        "version": 14,
        "mode": "monster_dyp",
        "nameType": "monster_dyp",
        "createdAt": "2026-03-04T18:30:00.000Z",
        "options": {"pointsWin": 3, "useCloseGameRating": True, "closeGameDifference": 2, "numTables": 2},
        "qualifying": [{"participants": people, "rounds": [{"matches": matches} for matches in rounds]}],
        "eliminations": [final],
        **changes,
    }


@pytest.fixture
def read(tmp_path):
    def read_export(content, encoding="utf-8"):
        (tmp_path / "evening.json").write_text(json.dumps(content, indent=1, ensure_ascii=False), encoding=encoding)
        return importing.read_source(tmp_path / "evening.json")

    return read_export


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_evening_brings_its_points_its_players_and_its_final(read, tmp_path, encoding):
    with importing.create_from_source(tmp_path / "e.tdapp", read(export(), encoding), "evening.json") as desk:
        assert "Left out: 1 match that Kickertool skipped." in desk.last_change.warnings
        rounds, bracket = (stage.id for stage in event.stages(desk))
        points = {row.entry: row.values["points"] for row in standings(desk, rounds).rows}
        assert points == {1: 5, 2: 2, 3: 1, 4: 1, 5: 3, 6: 0}
        first = read_stage(desk, rounds)
        assert first.name(1) == "Ånn" and first.entrant(5).attendance is Attendance.PAUSED
        assert [row.players for row in final_ranking(desk, bracket).rows] == [(5, 2), (1, 3), (4,), (6,)]
        assert str(event.details(desk).start_date) == "2026-03-04"


def test_an_evening_can_be_taken_up_before_a_round(read, tmp_path):
    record = importing.prepared(read(export()), before_round=2)
    with importing.create_from_source(tmp_path / "e.tdapp", record, "evening.json") as desk:
        [stage] = event.stages(desk)
        assert len(read_stage(desk, stage.id).snapshot.rounds) == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (export(version=15), "version 15"),
        (export(mode="swiss", nameType="byp"), 'Its mode is "swiss"'),
        (export(qualifying=[]), "this file has 0"),
        (export(options={"numPoints": "seven"}), '"numPoints" must be a whole number'),
        (export(match("az", "bc", [7, 1])), r"Line \d+: Zed is not among the participants"),
        (export(match("ab", "bc", [7, 1])), r"Line \d+: A player is in this match twice"),
        (export(match("ab", "cd", [7, -1])), "two whole numbers"),
        (export(eliminations=[{"levels": [{"matches": [match("ab", "c")]}]}]), "needs two players"),
    ],
)
def test_a_bad_export_is_refused_with_its_cause(read, content, cause):
    with pytest.raises(BadFile, match=cause):
        read(content)
