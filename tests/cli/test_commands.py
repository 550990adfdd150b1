"""The command line's contract."""

import contextlib
import io
import json
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import pytest

from tdapp.cli.main import main
from tdapp.director.opening.desks import open_desk
from tests.command_line import called
from tests.events import TOURNAMENT, pdf_pages, sign_up_sheet


@pytest.fixture
def tdapp(tmp_path, monkeypatch, capsys):
    """Runs a command in a scratch folder. Gives its JSON, its text, or with ``status`` its error."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "players.csv").write_text(sign_up_sheet(7))
    (tmp_path / "old.xml").write_text(TOURNAMENT)

    def run(line, status=0, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        before = {path: path.read_bytes() for path in tmp_path.glob("*.tdapp")}
        try:
            actual = main(line.split())
        except SystemExit as exit_:
            actual = exit_.code
        out, err = capsys.readouterr()
        assert actual == status, err
        assert "Traceback" not in err and "fault of its own" not in err
        if status:
            assert {path: path.read_bytes() for path in tmp_path.glob("*.tdapp")} == before
        return err if status else json.loads(out) if "--json" in line else out

    return run


@cache
def _started_once():
    """The event's bytes, and what pair printed."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("players.csv").write_text(sign_up_sheet(7))
        called("new", "e.tdapp", "--system=mcmahon", "--name=Lakeside", "--set=rounds=2", "--set=seed=3")
        called("import", "e.tdapp", "players.csv")
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            called("pair", "e.tdapp", "--json")
        return Path("e.tdapp").read_bytes(), printed.getvalue()


@pytest.fixture
def started(tdapp, capsys):
    """Round 1 of e.tdapp, which is this test's own copy."""
    event, printed = _started_once()
    capsys.readouterr()
    Path("e.tdapp").write_bytes(event)
    return json.loads(printed)


def finish(tdapp, round_, result="1-0"):
    tdapp("results e.tdapp -", stdin="".join(f"{match['id']},{result}\n" for match in round_["matches"]))


def test_an_event_from_new_to_the_crosstable(tdapp, started, tmp_path):
    first = tdapp("players e.tdapp --json")[0]
    assert (
        first.items()
        >= {
            "id": 1,
            "family_name": "P01",
            "given_name": "Pat",
            "rank": "5d",
            "rating": 2499,
            "club": "Club 1",
            "country": None,
            "number": None,
            "band": 0,
        }.items()
    )
    assert (started["round"], started["byes"], [m["table"] for m in started["matches"]]) == (1, [7], [1, 2, 3])
    assert sorted(p for m in started["matches"] for side in m["sides"] for p in side) == [1, 2, 3, 4, 5, 6]
    assert all(m["result"] is None and m["handicap"] == 0 and m["reasons"] for m in started["matches"])
    assert tdapp("standings e.tdapp --json")[0] == {
        **dict.fromkeys(("pool", "pool_place", "stage")),
        "place": 1,
        "players": [1],
        "name": "P01, Pat",
        "values": {"MMS": 33, "SOSM": 0, "SOSOSM": 0},
    }

    assert "missing 3 results" in tdapp("pair e.tdapp", 1)
    finish(tdapp, started, "=")
    assert [m["result"] for m in tdapp("pairings e.tdapp --json")["matches"]] == ["="] * 3
    assert tdapp("standings e.tdapp --json --by NBW,smms")[0]["values"] == {"NBW": 0.5, "SMMS": 33}
    finish(tdapp, tdapp("pair e.tdapp --json"))
    assert "Add a round" in tdapp("pair e.tdapp", 1)
    assert tdapp("pairings e.tdapp --round 1 --json")["matches"][0]["id"] == started["matches"][0]["id"]
    assert tdapp("standings e.tdapp --after-round 1 --json")[0]["values"]["MMS"] == 33.5

    tdapp("print e.tdapp crosstable -o out.pdf")
    assert "Lakeside Crosstable after round 2 (final)" in pdf_pages(tmp_path / "out.pdf")[0]
    assert len(tdapp("log e.tdapp --json")) == 6
    assert tdapp("check e.tdapp") == "No problems found.\n"


def test_a_results_file_and_a_draw_are_each_one_undo_step(tdapp, started):
    finish(tdapp, started)
    tdapp("undo e.tdapp")
    assert tdapp("pairings e.tdapp --json") == started
    tdapp("undo e.tdapp")
    assert "No round" in tdapp("pairings e.tdapp", 1)
    tdapp("redo e.tdapp")
    assert tdapp("pairings e.tdapp --json") == started


@pytest.mark.parametrize(
    ("options", "drawn"),
    [
        (["--pause"], False),
        (["--pause", "--resume"], True),
        (["--withdraw"], False),
        (["--skip 2"], False),
        (["--skip 2", "--unskip 2"], True),
    ],
)
def test_attend(tdapp, started, options, drawn):
    finish(tdapp, started)
    for option in options:
        tdapp(f"attend e.tdapp 1 {option}")
    assert any([1] in match["sides"] for match in tdapp("pair e.tdapp --json")["matches"]) == drawn


def test_a_tournament_creates_the_event_or_joins_one(tdapp):
    tdapp("import e.tdapp old.xml --before-round 2 --set komi=6.5")
    again = tdapp("pair e.tdapp --json")
    assert (again["round"], again["matches"][0]["komi"]) == (2, 6.5)
    assert {*again["byes"], *(p for side in again["matches"][0]["sides"] for p in side)} == {1, 2, 3}
    tdapp("import e.tdapp old.xml")
    assert tdapp("pairings e.tdapp --tournament 2 --json")["matches"][0]["result"] == "1-0"
    assert tdapp("pairings e.tdapp --json")["matches"][0]["result"] is None


def test_a_blocked_draw_names_the_option_that_frees_it(tdapp, tmp_path):
    (tmp_path / "team.csv").write_text("Name,Team\nAlder,X\nBirch,X")
    tdapp("new e.tdapp --preset strict-swiss")
    tdapp("import e.tdapp team.csv")
    assert "--waive team" in tdapp("pair e.tdapp", 1)
    assert "which is banned" in tdapp("pair e.tdapp --waive team --json")["matches"][0]["flags"][0]


def test_tables_line_up_with_wide_letters(tdapp, tmp_path):
    (tmp_path / "wide.csv").write_text("Last name,Rank\n林林林林林林林,1k\nBerg,2k", encoding="utf-8")
    tdapp("new e.tdapp --system swiss")
    tdapp("import e.tdapp wide.csv")
    _, wide, narrow = tdapp("players e.tdapp").splitlines()
    assert wide.index("1k") + 7 == narrow.index("2k")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("new e.tdapp --system swiss", "already exists"),
        ("new f.tdapp --system swiss --set colour=red", 'no setting "colour"'),
        ("new nowhere/f.tdapp --system swiss", "no folder"),
        ("import f.tdapp players.csv", "Create the event first"),
        ("import e.tdapp missing.csv", "no file"),
        ("import e.tdapp players.csv --set rounds=x", "must be a whole number"),
        ("import f.tdapp old.xml --before-round 9", "has 2 rounds"),
        ("players players.csv", "not a tdapp event"),
        ("players e.tdapp --tournament 2", "no tournament 2"),
        ("players e.tdapp --stage 0", "no stage 0"),
        ("attend e.tdapp 99 --pause", "no player 99"),
        ("attend e.tdapp 1 --skip 1", "already has a game"),
        ("attend e.tdapp 1 --skip 9", "no round 9"),
        ("pairings e.tdapp --round 2", "not been drawn"),
        ("standings e.tdapp --after-round 2", "not been published"),
        ("standings e.tdapp --by XYZ", "no criterion XYZ"),
        ("results e.tdapp -", "no results"),
        ("print e.tdapp slips -o out.doc", ".pdf"),
        ("print e.tdapp slips -o nowhere/out.pdf", "cannot be written"),
        ("print e.tdapp menu -o out.pdf", 'no document "menu"'),
        ("redo e.tdapp", "nothing to redo"),
    ],
)
def test_refusals_name_the_cause_and_change_nothing(tdapp, started, line, cause):
    assert cause in tdapp(line, 1)


@pytest.mark.parametrize(
    "line",
    [
        "pair",
        "piar",
        "new e.tdapp",
        "new e.tdapp --system croquet",
        "new e.tdapp --system swiss --set rounds",
        "attend e.tdapp 1",
    ],
)
def test_wrong_usage(tdapp, line):
    assert "usage:" in tdapp(line, 2)


def test_queries_work_beside_an_open_window_and_changes_do_not(tdapp, started, tmp_path):
    with open_desk(tmp_path / "e.tdapp"):
        assert tdapp("pairings e.tdapp --json") == started
        assert "open elsewhere" in tdapp("undo e.tdapp", 1)


def test_a_fault_goes_to_the_log_and_not_to_the_terminal(started, monkeypatch, capsys, private_home):
    monkeypatch.setattr("tdapp.director.api.records.player_records", lambda *_: 1 / 0)
    assert main(["players", "e.tdapp"]) == 1
    assert "ZeroDivisionError" not in capsys.readouterr().err
    assert "ZeroDivisionError" in (private_home / "faults.log").read_text()


@pytest.mark.parametrize(
    ("line", "unloaded"),
    [
        ("results e.tdapp r.csv", ["PySide6", "alembic", "reportlab", "numpy"]),
        ("print e.tdapp slips -o s.pdf", ["PySide6", "alembic"]),
    ],
)
def test_a_command_loads_only_what_it_needs(started, tmp_path, line, unloaded):
    (tmp_path / "r.csv").write_text("1,1-0")
    script = "import sys; from tdapp.cli.main import main\n"
    script += f"sys.exit(main({line.split()}) or ' '.join(sys.modules.keys() & {unloaded}) or 0)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr


def test_a_knock_out_from_the_command_line(tdapp):
    tdapp("new e.tdapp --system knockout")
    tdapp("import e.tdapp players.csv")
    assert [player["number"] for player in tdapp("players e.tdapp --json")] == [1, 2, 3, 4, 5, 6, 7]
    first = tdapp("pair e.tdapp --json")
    assert ([match["sides"] for match in first["matches"]], first["byes"]) == (
        [[[4], [5]], [[2], [7]], [[3], [6]]],
        [1],
    )
    assert "cannot decide" in tdapp("results e.tdapp -", 1, stdin="1,7-7")
    finish(tdapp, first, "11-9 8-11 11-4")
    for _ in range(2):
        finish(tdapp, tdapp("pair e.tdapp --json"), "7-5")
    assert [row["place"] for row in tdapp("standings e.tdapp --json")] == [1, 2, 3, 3, 5, 5, 5]
    assert "has been played" in tdapp("pair e.tdapp", 1)
