import json

import pytest

import tdapp
from tdapp.cli.main import main
from tests.events import stored_rows
from tests.tournament_files import REGISTER, ROUND_1, TABLE, written


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line: (main(line.split()), *capsys.readouterr())


def test_a_register_goes_in_is_played_on_and_comes_out(run, tmp_path):
    written(tmp_path / "in", {"REGISTER.TDE": REGISTER, "1.TDE": ROUND_1.replace("?", "b")})
    assert run("import cup.tdapp in")[0] == 0
    assert [player["band"] for player in json.loads(run("players cup.tdapp --json")[1])] == [0, 0, 1, 1, 1, 2, 2, 2]
    drawn = json.loads(run("pair cup.tdapp --json")[1])
    # Xu skips the round and Gone has dropped out, so the standby makes the field even.
    assert sorted(side[0] for match in drawn["matches"] for side in match["sides"]) == [1, 2, 3, 5, 6, 8]

    status, _, errors = run("export cup.tdapp tde -o out")

    assert status == 0 and "No result: round 2" in errors and "No AGA id" in errors
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["1.tde", "2.tde", "register.tde"]
    assert (tmp_path / "out" / "register.tde").read_text("utf-8") == REGISTER


def test_a_bad_round_file_leaves_nothing_behind(run, tmp_path):
    written(tmp_path / "in", {"register.tde": REGISTER, "1.tde": "7001 9 w 0 7"})
    status, _, errors = run("import cup.tdapp in/register.tde")
    assert (status, list(tmp_path.glob("*.tdapp"))) == (1, [])
    assert "1.tde" in errors and "Line 1" in errors


def test_export_changes_nothing_and_works_beside_a_writer(run, tmp_path):
    with tdapp.import_event(tmp_path / "cup.tdapp", written(tmp_path, {"cup.h9": TABLE})) as event:
        before = stored_rows(tmp_path / "cup.tdapp")
        status, output, _ = run("export cup.tdapp egf -o out.h9 --clock 45+15 --country se --json")
        assert event.export("egf", "api.h9", clock="45+15", country="se") == json.loads(output)["warnings"]
        assert (status, stored_rows(tmp_path / "cup.tdapp")) == (0, before)
    assert "; PC[SE, Bodo]" in (tmp_path / "out.h9").read_text()
    assert (tmp_path / "out.h9").read_bytes() == (tmp_path / "api.h9").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("sgf -o out", "There is no format"),
        ("egf -o out --clock long", "is not a clock"),
        ("egf -o nowhere/out", "cannot be written"),
        ("egf -o .", "is a folder"),
        ("tde -o cup.h9", "cannot be made"),
    ],
)
def test_refusals(run, tmp_path, arguments, cause):
    written(tmp_path, {"cup.h9": TABLE})
    run("import cup.tdapp cup.h9")
    status, _, errors = run(f"export cup.tdapp {arguments}")
    assert status == 1 and cause in errors
