"""The hall from the command line."""

from pathlib import Path

from tdapp.director.opening.desks import open_desk
from tests.cli import test_commands
from tests.events import pdf_pages

tdapp, started = test_commands.tdapp, test_commands.started


def test_the_hall_is_printed_and_published_beside_an_open_window(tdapp, started):
    with open_desk(Path("e.tdapp")):
        [panel] = tdapp("hall e.tdapp --json")["panels"]
        assert (panel["topic"], panel["tables"][0]["rows"][0][0]) == ("pairings", "P01, Pat")
        assert "Round 1 pairings" in tdapp("hall e.tdapp") and "P01" not in tdapp("hall e.tdapp --short-names")
        tdapp("web-page e.tdapp -o page.html")
        assert "P01, Pat" in Path("page.html").read_text(encoding="utf-8")
        tdapp("web-page e.tdapp -o page.html --short-names")
        assert "P01" not in Path("page.html").read_text(encoding="utf-8")
    assert "must end in .html" in tdapp("web-page e.tdapp -o e.tdapp", status=1)


def test_a_bracket_is_printed_as_its_matches(tdapp):
    tdapp("new e.tdapp --system knockout")
    tdapp("import e.tdapp players.csv")
    tdapp("pair e.tdapp")
    assert "winner of W2.1" in tdapp("hall e.tdapp")
    assert len(tdapp("hall e.tdapp --json")["panels"][-1]["wings"][0]["boxes"]) == 7


def test_announcements(tdapp, started):
    def listed():
        return [(a["subject"], a["text"], a["state"], a["audience"]) for a in tdapp("announce e.tdapp --json")]

    tdapp("announce e.tdapp --draft Lunch --text Soup")
    assert listed() == [("Lunch", "Soup", "draft", "everyone")] and "Lunch" not in tdapp("hall e.tdapp")
    tdapp("announce e.tdapp --edit 1 --subject Dinner --for hall")
    tdapp("announce e.tdapp --show 1")
    assert listed() == [("Dinner", "Soup", "shown", "hall")] and "Dinner\nSoup" in tdapp("hall e.tdapp")
    tdapp("print e.tdapp announcements -o wall.pdf")
    assert "Dinner Soup" in pdf_pages("wall.pdf")[0]
    tdapp("announce e.tdapp --archive 1")
    assert "archived" in tdapp("announce e.tdapp")
    assert "no announcement 2" in tdapp("announce e.tdapp --hide 2", status=1)
    assert "go with" in tdapp("announce e.tdapp --text Soup", status=2)
    tdapp("announce e.tdapp --delete 1")
    assert listed() == []


def test_the_clock(tdapp, started):
    assert tdapp("clock e.tdapp --json") is None
    assert tdapp("clock e.tdapp --start 45") == "Start the clock for 45 minutes\n"
    tdapp("clock e.tdapp --pause")
    left = tdapp("clock e.tdapp --json")["seconds_left"]
    tdapp("clock e.tdapp --add -5")
    assert 2600 < left <= 2700
    assert tdapp("clock e.tdapp --json") == {"label": "Round 1", "seconds_left": left - 300, "paused": True}
    tdapp("clock e.tdapp --resume")
    assert "ends at" in tdapp("clock e.tdapp")
    tdapp("clock e.tdapp --stop --all")
    assert tdapp("clock e.tdapp") == "The clock is off.\n"
    assert "not a time of day" in tdapp("clock e.tdapp --until 25:00", status=2)
