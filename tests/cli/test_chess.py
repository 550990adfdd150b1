"""Chess from the command line."""

from pathlib import Path

from tests.chess import entry_list, row
from tests.cli import test_commands

tdapp = test_commands.tdapp


def test_byes_bans_standings_and_the_report(tdapp):
    Path("entries.csv").write_text(entry_list(6))
    tdapp("new e.tdapp --system dutch --set initial_colour=white")
    tdapp("import e.tdapp entries.csv")
    tdapp("bye e.tdapp 6 1 half")
    tdapp("apart e.tdapp 1 3 --rounds 1")
    drawn = tdapp("pair e.tdapp --json")
    assert ([match["sides"] for match in drawn["matches"]], drawn["byes"]) == ([[[1], [4]], [[3], [2]]], [5])
    tdapp("results e.tdapp -", stdin="\n".join(f"{match['id']},1/2-1/2" for match in drawn["matches"]))
    values = {row["players"][0]: row["values"] for row in tdapp("standings e.tdapp --json --by PTS,BH-C1,ARO")}
    assert (values[1], values[6]) == ({"PTS": 0.5, "BH/C1": 0, "ARO": 2320}, {"PTS": 0.5, "BH/C1": 0, "ARO": None})
    assert "There is no criterion SOS" in tdapp("standings e.tdapp --by SOS", status=1)

    tdapp("export e.tdapp trf -o open.trf")
    tdapp("import again.tdapp open.trf --before-round 1")
    assert [player["number"] for player in tdapp("players again.tdapp --json")] == [1, 2, 3, 4, 5, 6]
    assert tdapp("pair again.tdapp --json")["byes"] == [5]


def test_an_unpairable_round_is_explained_and_can_be_made_by_hand(tdapp):
    Path("two.trf").write_text("\n".join(["142 2", "192 FIDE_DUTCH", row(1, "2 w 1"), row(2, "1 b 0")]))
    tdapp("import e.tdapp two.trf")
    assert "Pair P01, Pat with P02, Pat." in tdapp("pair e.tdapp", status=1)
    assert "criterion C1" in tdapp("fix-game e.tdapp 1 2", status=1)
    tdapp("fix-game e.tdapp 1 2 --override")
    assert [match["sides"] for match in tdapp("pair e.tdapp --json")["matches"]] == [[[2], [1]]]


def test_a_contradictory_file_makes_no_event(tdapp):
    Path("bad.trf").write_text("\n".join(["012 Open", row(1, "2 w 1"), row(2, "1 b 1")]))
    assert "Line 2: In round 1" in tdapp("import e.tdapp bad.trf", status=1)
