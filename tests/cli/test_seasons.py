"""Ladders and leagues from the command line."""

from tests.cli import test_commands
from tests.cli.test_commands import finish

tdapp = test_commands.tdapp


def order(tdapp):
    return [row["players"][0] for row in tdapp("standings e.tdapp --json")]


def test_a_ladder(tdapp, calendar, tmp_path):
    tdapp("new e.tdapp --system ladder --game go --set range=3 --set absence_days=10")
    tdapp("import e.tdapp players.csv")
    assert "Out of range" in tdapp("challenge e.tdapp 7 1", status=1)
    assert "no player 99" in tdapp("challenge e.tdapp 99 1", status=1)
    match = tdapp("challenge e.tdapp 5 2 --json")
    assert (match["sides"], match["handicap"], match["result"]) == ([[5], [2]], 0, None)
    assert tdapp("pairings e.tdapp --json")["matches"] == [match]
    assert tdapp("status e.tdapp --json")["status"] == "play"
    finish(tdapp, {"matches": [match]})
    assert (order(tdapp), tdapp("pairings e.tdapp --json")["matches"]) == ([1, 5, 2, 3, 4, 6, 7], [])
    assert [t["why_not"] for t in tdapp("ladder e.tdapp --targets 4 --json")][:2] == ["is out of range", None]

    tdapp("challenge e.tdapp 7 1 --override --handicap 4")
    tdapp("ladder e.tdapp --withdraw 1 --games detach")
    assert "detached" in tdapp("pairings e.tdapp") and "Detached" in str(tdapp("pairings e.tdapp --json"))
    assert [each["name"] for each in tdapp("ladder e.tdapp --tell --json")] == ["P07, Pat"]
    tdapp("ladder e.tdapp --rejoin 1")
    tdapp("ladder e.tdapp --move 1 2")
    tdapp("ladder e.tdapp --excuse 3 --until 2031-02-01")
    tdapp("ladder e.tdapp --crown")
    assert [reign["name"] for reign in tdapp("ladder e.tdapp --reigns --json")] == ["P05, Pat", "P01, Pat"]

    calendar.wait(10)
    tdapp("tonight e.tdapp --start")
    for player in (1, 2, 4, 5, 6):
        tdapp(f"attend e.tdapp {player} --resume")
    assert [item["key"] for item in tdapp("due e.tdapp --json")] == ["ABSENT:7"]
    tdapp("due e.tdapp --confirm")
    assert order(tdapp) == [5, 1, 2, 3, 4, 6]
    assert len(tdapp("tonight e.tdapp --json")) == 2
    tdapp("lock e.tdapp challenges")
    for line in ("challenge e.tdapp 2 1 --override", "pair e.tdapp"):
        assert "no new challenges" in tdapp(line, status=1)
    tdapp("undo e.tdapp")
    finish(tdapp, tdapp("pair e.tdapp --json"))
    tdapp("games e.tdapp --match 1 --date 2031-01-03")
    assert [game["date"] for game in tdapp("games e.tdapp --player 5 --json")][-1] == "2031-01-03"
    tdapp("export e.tdapp egf -o out.h9 --from 2031-01-10")
    assert "DT[2031-01-17,2031-01-17]" in (tmp_path / "out.h9").read_text()
    tdapp("export e.tdapp egf -o out.h9 --to soon", status=2)
    assert "for leagues" in tdapp("season e.tdapp", status=1)
    tdapp("check e.tdapp")


def test_a_league(tdapp):
    tdapp("new e.tdapp --system league --set pool_size=3 --set smallest_pool=2 --set promoted=1")
    tdapp("import e.tdapp players.csv")
    assert "for ladders" in tdapp("challenge e.tdapp 2 1", status=1)
    first = tdapp("pair e.tdapp --json")
    assert (first["round"], first["byes"], [m["sides"] for m in first["matches"]]) == (
        1,
        [1],
        [[[2], [3]], [[4], [7]], [[5], [6]]],
    )
    assert tdapp("pairings e.tdapp --json") == first
    assert "missing 3 results" in tdapp("pair e.tdapp", status=1)
    finish(tdapp, first, "0-1")
    assert [len(row["owes"]) for row in tdapp("season e.tdapp --json")] == [1, 2, 1, 0, 0, 0, 0]
    assert "Still to be played: 2 games" in tdapp("season e.tdapp --next", status=1)
    tdapp("season e.tdapp --forfeit 1")
    tdapp("season e.tdapp --stay 6")
    tdapp("season e.tdapp --stay 2")
    assert "next season" in tdapp("pair e.tdapp", status=1)
    tdapp("season e.tdapp --next --name Autumn")
    assert [row["players"][0] for row in tdapp("standings e.tdapp --json") if row["pool"] == "A1"] == [3, 2, 7]
    assert [row["players"][0] for row in tdapp("standings e.tdapp --stage 1 --json")][:3] == [3, 2, 1]
    assert [stage["name"] for stage in tdapp("stages e.tdapp --json")] == ["Season 1", "Autumn"]
    tdapp("check e.tdapp")
