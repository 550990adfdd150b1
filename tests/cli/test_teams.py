"""Pairs and teams from the command line."""

from pathlib import Path

from tests.cli import test_commands
from tests.director.setup.test_teams import SHEET

tdapp = test_commands.tdapp


def test_teams_are_formed_changed_lined_up_and_ranked(tdapp):
    Path("teams.csv").write_text(SHEET)
    tdapp("new e.tdapp --system swiss --set rounds=1")
    tdapp("import e.tdapp teams.csv")
    tdapp("teams e.tdapp --form 1 2")
    assert tdapp("teams e.tdapp --json") == [{"name": "O2 / O1", "players": [2, 1]}]
    tdapp("team e.tdapp 1 --break-up")
    assert "from 1 to 10" in tdapp("teams e.tdapp --from-column --boards 11", status=1)
    tdapp("teams e.tdapp --from-column --boards 3")
    for change in ("4 --drop", "5 --add 4", "5 --order 7", "5 --rename Ash"):
        tdapp(f"team e.tdapp {change}")
    assert {"name": "Ash", "players": [7, 5, 6, 4]} in tdapp("teams e.tdapp --json")
    assert sorted(player["id"] for player in tdapp("players e.tdapp --json")) == list(range(1, 8))

    [match] = tdapp("pair e.tdapp --json")["matches"]
    ash = int(7 in match["sides"][1])
    tdapp(f"line-up e.tdapp {match['id']} 5 4 0")
    tdapp("results e.tdapp -", stdin=f"{match['id']},{'0-1 0-1 +-' if ash else '1-0 1-0 -+'}")
    assert [board["sides"][ash] for board in tdapp(f"line-up e.tdapp {match['id']} --json")] == [[5], [4], []]
    assert "O4" in tdapp(f"line-up e.tdapp {match['id']}")
    assert [(row["name"], row["values"]["BDW"]) for row in tdapp("standings e.tdapp --json")] == [
        ("Ash", 2),
        ("Oak", 1),
    ]
    assert "published round" in tdapp("team e.tdapp 1 --break-up", status=1)
