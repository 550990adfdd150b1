"""Stages and spots from the command line."""

from tests.cli import test_commands

tdapp = test_commands.tdapp


def spots(tdapp):
    return [(row["pool"], *row["players"]) for row in tdapp("spots e.tdapp --json")]


def test_pools_are_arranged_and_feed_a_bracket(tdapp):
    tdapp("new e.tdapp --system round-robin --game go --set pools=2")
    tdapp("import e.tdapp players.csv")
    assert "komi" in tdapp("settings e.tdapp")
    assert "first stage" in tdapp("qualifiers e.tdapp", status=1)
    assert "no system" in tdapp("stages e.tdapp --add Finals ko", status=1)
    tdapp("stages e.tdapp --add Finals knockout")
    tdapp("stages e.tdapp --rename Pools")
    tdapp("stages e.tdapp --stage 2 --start-here 1")
    tdapp("qualifiers e.tdapp --places 1 --best-next 1")
    found = [(row["name"], row["entrants"], row["games"]) for row in tdapp("stages e.tdapp --json")]
    assert found == [("Pools", 6, 6), ("Finals", 4, 3)]
    tdapp("spots e.tdapp --swap 2 3")
    assert "no such pool" in tdapp("spots e.tdapp --move 7 --to Q", status=1)
    tdapp("spots e.tdapp --move 7 --to a")
    assert spots(tdapp) == [("A", 3), ("A", 5), ("A", 6), ("A", 7), ("B", 2), ("B", 4)]
    matches = tdapp("pair e.tdapp --json")["matches"]
    tdapp("results e.tdapp -", stdin="\n".join(f"{match['id']},1-0" for match in matches))
    tdapp("qualifiers e.tdapp --places 0 --best-next 0 --pick 4 7")
    assert [row["players"] for row in tdapp("qualifiers e.tdapp --json") if row["goes_on"]] == [[7], [4]]
    assert "both picked and left out" in tdapp("qualifiers e.tdapp --leave-out 4", status=1)
    assert "--override" in tdapp("stages e.tdapp --start-again", status=1)
    tdapp("stages e.tdapp --start-again --override")
    tdapp("stages e.tdapp --remove-last")
    assert spots(tdapp)[0] == ("A", 1)


def test_a_seed_takes_a_bye_and_another_is_replaced(tdapp):
    tdapp("new e.tdapp --system knockout")
    tdapp("import e.tdapp players.csv")
    tdapp("attend e.tdapp 7 --withdraw")
    assert "not a bye" in tdapp("spots e.tdapp --move 7 --to 3", status=1)
    assert "seed of a bye" in tdapp("spots e.tdapp --move 7 --to B", status=1)
    tdapp("spots e.tdapp --move 6 --to 8")
    tdapp("spots e.tdapp --replace 2 7")
    assert [row["players"] for row in tdapp("spots e.tdapp --json")] == [[1], [7], [3], [4], [5], [], [], [6]]
    assert tdapp("spots e.tdapp").count("bye") == 2
