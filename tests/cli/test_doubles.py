"""An evening of doubles from the command line."""

from pathlib import Path

from tests.cli import test_commands

tdapp = test_commands.tdapp


def enter_all(tdapp, matches):
    tdapp("results e.tdapp -", stdin="\n".join(f"{match['id']},7-{match['id'] % 7}" for match in matches))


def test_an_evening_is_queued_repaired_and_cut_to_a_knock_out(tdapp):
    Path("players.csv").write_text("Name\n" + "\n".join(["Ace", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy"]))
    tdapp("new e.tdapp --system monster-dyp --set tables=1")
    tdapp("import e.tdapp players.csv")
    drawn = tdapp("pair e.tdapp --json")
    first, second = drawn["matches"]
    assert (first["table"], second["table"], len(drawn["byes"])) == (1, None, 1)
    assert "table 1, and 1 in the queue" in tdapp("pair e.tdapp", status=1)
    hungry = second["sides"][0][0]
    tdapp(f"queue e.tdapp --send-back {hungry}")
    assert tdapp("queue e.tdapp --json")["waiting"][0]["is_held"] and "Away: " in tdapp("queue e.tdapp")
    tdapp(f"substitute e.tdapp {second['id']} {hungry} {drawn['byes'][0]}")
    assert "not a possible score" in tdapp("results e.tdapp -", stdin=f"{first['id']},9-2", status=1)
    enter_all(tdapp, drawn["matches"])
    tdapp("pair e.tdapp")
    tdapp("remove-round e.tdapp")
    table = tdapp("standings e.tdapp --json")
    assert [row["values"]["fair_average"] for row in table] == [2] * 4 + [0] * 5 and table[-1]["players"] == [hungry]
    tdapp("knock-out e.tdapp --teams 2")
    [final] = tdapp("pairings e.tdapp --json")["matches"]
    best = [row["players"][0] for row in table]
    assert final["sides"] == [best[0:4:2], best[1:4:2]]
    assert tdapp("check e.tdapp --json") == {"problems": []}


def test_strong_with_weak_needs_ratings(tdapp):
    Path("players.csv").write_text("Name\nAce\nBo\nCy\nDi")
    tdapp("new e.tdapp --system knockout")
    tdapp("import e.tdapp players.csv")
    assert "Nobody has a rating" in tdapp("draw-partners e.tdapp --strong-with-weak", status=1)
    tdapp("draw-partners e.tdapp")
    assert [len(side) for side in tdapp("pair e.tdapp --json")["matches"][0]["sides"]] == [2, 2]
