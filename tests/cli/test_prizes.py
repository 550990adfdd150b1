import json
import shlex
import tempfile
from functools import cache
from pathlib import Path

import pytest

from tdapp.engine.errors import Refusal
from tests.command_line import called
from tests.events import make_event, stored_rows


@cache
def _played_once():
    with tempfile.TemporaryDirectory() as folder:
        running = make_event(Path(folder, "event.tdapp"), 12, "go-mcmahon", bar="none", placement="MMS,Rating")
        with running.desk:
            running.play(2)
        return running.desk.path.read_bytes()


@pytest.fixture
def path(tmp_path):
    (copy := tmp_path / "event.tdapp").write_bytes(_played_once())
    return copy


@pytest.fixture
def run(path, capsys):
    def run(line):
        command, *words = shlex.split(line)
        arguments = called(command, path, *words)
        printed = capsys.readouterr().out
        return json.loads(printed) if arguments.json else printed

    return run


def test_bands_are_set_shown_and_cleared(run):
    assert run("bands --breaks 2d 4d").splitlines()[2].split() == ["B", "3d", "to", "2d", "6"]
    assert run("bands --json")["breaks"] == [4, 2]
    assert [band["players"] for band in run("bands --equal 2 --json")["bands"]] == [5, 7]
    assert run("bands --clear --json")["breaks"] == []


def test_prizes_are_added_moved_removed_and_won(run):
    run("bands --equal 2")
    run("prizes --add band=a award='A book' --add overall name=Cup --add wins=2 --add age=50+ --add 'club=Club 1'")
    run("prizes --move 2 1 --one-each")
    plan = run("prizes --remove 3 --list --json")
    assert plan["one_each"]
    assert [prize["title"] for prize in plan["prizes"]] == [
        *("Cup: 1st overall", "1st in band A", "1st aged 50 or over", "1st from Club 1")
    ]
    cup, band, senior, _ = run("prizes --json")
    assert (cup["place"], band["place"], band["award"], senior["players"]) == (1, 2, "A book", [])
    assert band["remark"] == f"Passed down from {cup['name']}."
    assert "3rd in band B" in run("prizes --clear")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("bands --breaks 2100", "neither a rank"),
        ("bands --equal 0", "Ask for 1 to"),
        ("prizes --add best", "not a kind of prize"),
        ("prizes --add band=C", "no band"),
        ("prizes --add age=16-12", "youngest to the oldest"),
        ("prizes --add overall places=0", "1 to 99 places"),
        ("prizes --add wins=3 places=2", "does not fit"),
        ("prizes --add overall --move 1 2", "no prize 2"),
        ("prizes --add overall --after-round 9", "not been published"),
    ],
)
def test_a_refusal_leaves_the_file_unchanged(run, path, line, cause):
    before = stored_rows(path)
    with pytest.raises(Refusal, match=cause):
        run(line)
    assert stored_rows(path) == before
