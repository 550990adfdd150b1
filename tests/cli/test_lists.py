import json

import pytest

from tdapp.cli.people import player_lists
from tdapp.director.transfer import importing
from tdapp.engine.errors import Refusal
from tests.command_line import called
from tests.lists import EGD, FFG, TD_LIST_A, saved


@pytest.fixture
def lists(capsys):
    def run(*words):
        called("rating-lists", *words, "--json")
        return json.loads(capsys.readouterr().out)

    return run


def test_lists_are_kept_replaced_and_removed(lists, tmp_path):
    lists("--load", saved(tmp_path / "egd.html", EGD))
    lists("--load", saved(tmp_path / "old.txt", TD_LIST_A))
    lists("--load", saved(tmp_path / "new.txt", TD_LIST_A.splitlines()[0]))
    (tmp_path / "new.txt").unlink()
    assert [(kept["federation"], kept["players"], kept["date"], kept["source"]) for kept in lists()] == [
        ("AGA", 1, None, "new.txt"),
        ("EGD", 4, "2030-01-02", "egd.html"),
    ]
    assert [found["given_name"] for found in lists("--find", "quil")] == ["Zoe"]
    assert [kept["federation"] for kept in lists("--remove", "aga")] == ["EGD"]
    assert lists("--find", "quil") == []
    with pytest.raises(Refusal, match="No AGA list"):
        lists("--remove", "aga")


@pytest.mark.parametrize(
    ("words", "warning"),
    [
        (("Quillon, Jose",), "AGA membership expired on 2018-03-05"),
        (("090002", "--on", "2018-03-05"), None),
        (("Quill, Zoe", "--on", "2091-03-05"), "AGA membership expires on 2091-03-04"),
        (("tarn",), "Not an AGA member"),
        (("dorval",), "No FFG licence"),
    ],
)
def test_find_warns_of_lapsed_membership(lists, tmp_path, words, warning):
    for text in (TD_LIST_A, FFG):
        lists("--load", saved(tmp_path / "list.txt", text))
    assert lists("--find", *words)[0]["warning"] == warning


def test_a_wrong_file_or_a_damaged_copy_leaves_the_other_lists_working(lists, tmp_path, private_home, capsys):
    for text in (TD_LIST_A, FFG):
        lists("--load", saved(tmp_path / "list.txt", text))
    with pytest.raises(Refusal, match="not a rating list"):
        lists("--load", saved(tmp_path / "list.txt", "Dear Sir"))
    copy = private_home / "rating-lists" / "ffg.jsonl"
    copy.write_bytes(copy.read_bytes()[:-9])
    called("rating-lists", "--find", "zoe")
    out, err = capsys.readouterr()
    assert "Quill, Zoe" in out and "Van Aa" not in out
    assert "FFG rating list is damaged" in err


def test_import_options_settle_what_the_file_leaves_open(new_event, tmp_path, capsys):
    event, path = new_event(1), saved(tmp_path / "list.csv", "A;B;Rank\nKőrösi Béla;03/04/2011;x", "cp1250")
    options = "--column a=name --column 2=birth-date --column Rank=skip --heading-line 1 --encoding cp1250"
    options += " --name-order family-first --date-order month-first --preview --json"
    arguments = called("import", event.desk.path, path, *options.split())
    [player] = importing.read_source(path, player_lists.choices(arguments)).players
    assert (player.name, str(player.birth_date)) == ("Kőrösi, Béla", "2011-03-04")
    assert [(row["line"], row["outcome"]) for row in json.loads(capsys.readouterr().out)] == [(2, "add")]
    assert len(event.snapshot.entrants) == 1
