"""A system needs its own module and one line in the registry, and nothing else."""

import pytest

import tdapp
from tdapp.engine.systems.registry import SYSTEMS
from tests.director.neighbours import Neighbours
from tests.events import pdf_pages


@pytest.fixture
def event(tmp_path, monkeypatch):
    monkeypatch.setitem(SYSTEMS, "neighbours", Neighbours())
    with tdapp.create_event(tmp_path / "new.tdapp", "neighbours", rounds=2) as event:
        for name in ("Alder", "Birch", "Cedar", "Dale", "Elm"):
            event.add_player(name)
        yield event


def play(event):
    drawn = event.pair()
    event.enter_results({match.id: "0-1" for match in drawn.matches})
    return [[side[0] for side in match.sides] for match in drawn.matches]


def test_it_is_drawn_ranked_printed_and_undone(event, tmp_path):
    assert play(event) == [[1, 2], [3, 4]]
    after_one = event.standings()
    assert play(event) == [[2, 4], [1, 3]]
    assert [(row.place, row.name) for row in event.standings()[:3]] == [(1, "Dale"), (2, "Birch"), (2, "Cedar")]
    for document in ("crosstable", "pairings", "slips"):
        event.print(document, tmp_path / f"{document}.pdf")
    assert "Wins 1 1 Dale 3+ 2+ 2" in pdf_pages(tmp_path / "crosstable.pdf")[0].replace("R1 R2 ", "")
    event.undo()
    event.undo()
    assert (event.standings(), event.pairings().round) == (after_one, 1)
