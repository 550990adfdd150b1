"""Several tournaments from the command line."""

from tests.cli import test_commands
from tests.events import pdf_pages

tdapp = test_commands.tdapp


def heads(tdapp):
    return [(row["name"], row["entries"], row["tables"]) for row in tdapp("sections e.tdapp --json")]


def test_a_list_is_split_seated_paired_and_printed(tdapp):
    tdapp("new e.tdapp --system swiss --name Lakeside")
    tdapp("import e.tdapp players.csv")
    assert [part["entries"] for part in tdapp("split e.tdapp rating 2496 --preview --json")["sections"]] == [4, 3]
    assert heads(tdapp) == [("Main", 7, None)]
    tdapp("split e.tdapp rating 2496")
    tdapp("sections e.tdapp --rename Open")
    tdapp("sections e.tdapp --share-tables")
    tdapp("sections e.tdapp --tournament 2 --tables 11-12")
    tdapp("sections e.tdapp --add Blitz go-swiss")
    tdapp("enter e.tdapp 1 2 --to 3")
    assert "no player 5 in tournament 1" in tdapp("move e.tdapp 5 --to 3", status=1)
    tdapp("move e.tdapp 5 --tournament 2 --to 3")
    assert heads(tdapp) == [("Open", 4, "1-2"), ("Under 2496", 2, "11-12"), ("Blitz", 3, None)]

    done = tdapp("pair-all e.tdapp --json")
    assert done["done"] == "Draw and publish Open, Under 2496"
    assert "Blitz was left" in done["warnings"][0] and "Still playing in Open" in done["warnings"][0]
    assert tdapp("pairings e.tdapp --tournament 2 --json")["matches"][0]["table"] == 11
    assert tdapp("draw-all e.tdapp") == "Draw Blitz\n"
    assert "Still playing" in tdapp("publish-all e.tdapp", status=1)
    tdapp("sections e.tdapp --remove 3")
    tdapp("print-all e.tdapp pairings -o all.pdf")
    first, second = pdf_pages("all.pdf")
    assert "Open" in first and "Under 2496" in second
    assert "no document" in tdapp("print-all e.tdapp menus -o all.pdf", status=1)


def test_the_rule_of_a_group_ranking_is_kept(tdapp):
    tdapp("new e.tdapp --system swiss")
    tdapp("import e.tdapp players.csv")
    matches = tdapp("pair e.tdapp --json")["matches"]
    tdapp("results e.tdapp -", stdin="".join(f"{match['id']},1-0\n" for match in matches))
    assert "From 1 to 99" in tdapp("group-ranking e.tdapp --best 0", status=1)
    assert "not been published" in tdapp("group-ranking e.tdapp --best 2 --after-round 4", status=1)
    rows = tdapp("group-ranking e.tdapp --by club --best 1 --json")
    assert [(row["place"], row["score"]) for row in rows] == [(1, 1)] * 4 + [(5, 0)] * 3
    assert "best 1 score." in tdapp("group-ranking e.tdapp")
