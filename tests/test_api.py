"""The offered Python API."""

import subprocess
import sys
import textwrap

import pytest

import tdapp
from tests.events import pdf_pages, sign_up_sheet


def test_the_example_in_the_docstring_runs(tmp_path):
    example = textwrap.dedent(tdapp.__doc__[tdapp.__doc__.index("    import tdapp") :])
    done = subprocess.run([sys.executable, "-c", example], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stdout.strip() in pdf_pages(tmp_path / "crosstable.pdf")[0]
    assert done.stdout.strip() in ("Berg, Ola", "Cho, Min")


def test_importing_tdapp_loads_nothing_heavy():
    script = "import sys, tdapp; print(*sys.modules.keys() & {'sqlalchemy', 'PySide6', 'numpy', 'reportlab'})"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "\n"


def test_every_offered_name_exists_and_no_other():
    assert all(getattr(tdapp, name).__name__ == name for name in tdapp.__all__)
    assert not hasattr(tdapp, "Desk")


def test_an_event_through_the_api(tmp_path):
    (tmp_path / "sheet.csv").write_text(sign_up_sheet(5))
    with tdapp.create_event(tmp_path / "e.tdapp", "swiss", rounds=3, placement=["NBW", "Rating"]) as event:
        event.import_file(tmp_path / "sheet.csv")
        twin = event.add_player("P01", "Pat", rank="2k", rating=1900, checked_in=False)
        assert "same name" in event.warnings[0]
        event.check_in(twin)
        event.withdraw(4)
        event.skip(5, 1)
        games = event.pair().matches
        assert sorted(player for game in games for (player,) in game.sides) == [1, 2, 3, twin]
        with pytest.raises(tdapp.Refusal, match="not a result"):
            event.enter_results({games[0].id: "1-0", games[1].id: "3-0"})
        event.enter_results({game.id: "0-1" for game in games})
    with tdapp.open_event(tmp_path / "e.tdapp", read_only=True) as event:
        assert {row.players for row in event.standings()[:2]} == {game.sides[1] for game in games}
        with pytest.raises(tdapp.Refusal, match="only to be read"):
            event.undo()
    with tdapp.open_event(tmp_path / "e.tdapp") as event:
        event.undo()
        assert [game.result for game in event.pairings().matches] == [None, None]
