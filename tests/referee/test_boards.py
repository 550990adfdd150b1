import pytest

from tdapp.referee.boards import NO_BOARD, BoardChoice, draw, kinds, widened
from tdapp.referee.machine import Machine
from tdapp.referee.pieces import pieces_for
from tests.players import built_in


def picture(state, *earlier, **choice):
    """Each grid as rows of labels, the top one first."""
    grids, _ = draw(state, None, widened(widened({}, earlier), state), BoardChoice(**choice))
    drawn = []
    for grid in grids:
        labels = {(s.column, s.row): "".join(piece.label for piece in s.pieces) for s in grid.squares}
        rows = ("".join(labels.get((x, y), ".") for x in range(len(grid.columns))) for y in range(len(grid.rows)))
        drawn.append("/".join(rows))
    return drawn


CORNER = ["(cell 1 1 x)", "(cell 2 1 o)", "(cell 10 1 b)", "(cell 1 2 b)", "(control x)"]


@pytest.mark.parametrize(
    ("choice", "drawn"),
    [
        ({}, [".../XO."]),
        ({"flip_rows": True}, ["XO./..."]),
        ({"flip_columns": True}, [".../.OX"]),
        ({"swap": True}, ["../O./X."]),
        ({"kind": NO_BOARD}, []),
        ({"kind": "gone/3"}, [".../XO."]),
    ],
)
def test_lines_are_sorted_as_numbers_and_can_be_turned(choice, drawn):
    assert picture(CORNER, **choice) == drawn


@pytest.mark.parametrize(
    ("state", "drawn"),
    [
        (["(location pacman 1 2)", "(location dot 2 1)"], ["P./.D"]),
        (["(cell a1 red)", "(cell b2 blank)"], ["../R."]),
        (["(cell 1 1 b)", "(cell 2 1 w)"], ["BW"]),
        (["(cell 1 1 low x)", "(cell 2 1 top o)"], ["X.", ".O"]),
        (["(score white 3)", "(step 2)", "over"], []),
    ],
)
def test_the_shapes_of_facts(state, drawn):
    assert picture(state) == drawn


def test_the_board_keeps_the_size_that_it_has_had_and_cell_comes_first():
    assert picture(["(cell 1 1 x)"], "(cell 2 2 x)") == ["../X."]
    facts = ["(mark 1 1 x)", "(mark 1 2 x)", "(at 1 1 x)"]
    assert kinds(widened({}, facts)) == ["mark/3", "at/3"]
    assert kinds(widened({}, [*facts, "(cell 1 1 x)"]))[0] == "cell/3"
    assert kinds(widened({}, [f"(cell {n} {n} x)" for n in range(300)])) == []


def test_base_gives_the_size_and_changes_are_marked():
    machine = Machine(built_in("thin-ice"), "thin-ice")
    before, after = machine.start(), machine.advance(["(glide 2 3)", "wait"])
    [grid], facts = draw(after.state, before.state, machine.extents(), BoardChoice())
    assert (len(grid.columns), len(grid.rows)) == (6, 6)
    assert {(s.pieces[0].name, s.changed) for s in grid.squares} == {("red", True), ("hole", True), ("blue", False)}
    assert [(fact.text, fact.changed) for fact in facts] == [("(turn blue)", True)]


def test_pieces_differ_by_label_and_not_only_by_colour():
    names = ("pear", "plum", "p", "pea", "red_king", "red_knight", "redpawn", "100", "1000", "(a b)", "+++")
    pieces = pieces_for(names)
    assert len({piece.label for piece in pieces.values()}) == len(names)
    assert pieces["red_king"].colour == pieces["redpawn"].colour != pieces["plum"].colour
