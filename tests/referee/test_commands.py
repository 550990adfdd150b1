import json

import pytest

from tdapp.cli.main import main
from tests.players import MATCHING, http, sending


@pytest.fixture
def tdapp(capsys):
    def run(*words, status=0):
        assert main(list(map(str, words))) == status
        said = capsys.readouterr()
        return said.err if status else json.loads(said.out) if "--json" in words else said.out

    return run


@pytest.fixture
def rules(tmp_path):
    path = tmp_path / "matching.kif"
    path.write_bytes(f"; Hé\n{MATCHING}".replace("\n", "\r\n").encode("utf-16"))
    return path


def test_referee_plays_one_match(tdapp, rules, program, tmp_path):
    good, bad, out = program(), program(sending(http("(say nothing)"))), tmp_path / "match.json"
    players = ("--player", good.address, "--player", bad.address)
    match = tdapp(
        "referee", rules, *players, "--play-clock", 9, "--no-scramble", "--seed", 3, "--record", out, "--json"
    )
    assert match["roles"] == ["left", "right"] and len(match["steps"]) == 2 and good.heard[0].endswith(" 30 9 )")
    for step in match["steps"]:
        assert step["legal"] == [["(say heads)", "(say tails)"]] * 2
        assert step["faults"] == [None, "illegal"] and step["moves"][0] == "(say heads)"
    assert match["goals"] == ([50, 50] if step["moves"][1] == "(say heads)" else [100, 0])
    assert json.loads(out.read_text())["goalValues"] == match["goals"]


def test_a_bad_game_is_refused_with_its_lines_before_anyone_is_contacted(tdapp, rules, program):
    rules.write_text("(role me)\n(p ?x)\n(true q)")
    player = program()
    said = tdapp("referee", rules, "--player", player.address, status=1)
    assert "Line 2: A fact cannot" in said and "Line 3: true cannot" in said and not player.heard


def test_a_tournament_from_the_command_line(tdapp, rules, program, tmp_path):
    path = tmp_path / "cup.tdapp"
    tdapp("new", path, "--preset", "programs-round-robin", "--set", "pace=0", "--set", "scramble=no")
    tdapp("programs", path, "--add", "Heads", program().address)
    tdapp("programs", path, "--add", "Tails", "random")
    tdapp("programs", path, "--address", 2, program(pick=-1).address)
    assert [each["ready"] for each in tdapp("programs", path, "--test", "--json")] == [True, True]
    tdapp("library", path, "--add", rules)
    assert "--override" in tdapp("library", path, "--choose", "orchard", status=1)
    tdapp("library", path, "--choose", "matching")
    assert [(game["name"], game["rounds"]) for game in tdapp("library", path, "--json")] == [("matching", [1, 2])]
    played = tdapp("play", path, "--all", "--json")
    assert sorted((game["names"], game["goals"]) for game in played) == [
        (["Heads", "Tails"], [100, 0]),
        (["Tails", "Heads"], [0, 100]),
    ]
    assert [(row["name"], row["values"]["GF"]) for row in tdapp("standings", path, "--json")] == [
        ("Heads", 200),
        ("Tails", 0),
    ]
    assert "(say tails)" in tdapp("replay", path, played[0]["id"])
    tdapp("undo", path)
    assert "by ruling" in tdapp("goals", path, played[1]["match"], 50, 50)
    assert "no record 9" in tdapp("replay", path, 9, "-o", tmp_path / "out.json", status=1)
