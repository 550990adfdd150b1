"""Pool grids and brackets in the window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tdapp.director.reading.stage import read_stage
from tdapp.director.rounds import drawing
from tests.sweeps import only_in_the_whole_sweep
from tests.ui.driver import cells

LEFT_BUTTON = Qt.MouseButton.LeftButton


def show(app, text):
    box = app.view.standings.showing
    box.setCurrentIndex(box.findText(text))
    box.activated.emit(box.currentIndex())
    assert box.currentText() == text


def grid_cell(app, name, heading):
    model = app.view.standings.grids.model()
    names = [model.headerData(n, Qt.Orientation.Vertical) for n in range(model.rowCount())]
    row = next(n for n, text in enumerate(names) if name in text)
    if heading not in model.headings:
        heading = next(text for text in names if heading in text).split()[0]
    return model.index(row, model.headings.index(heading))


def click_cell(app, name, heading, modifier=Qt.KeyboardModifier.NoModifier):
    grids, index = app.view.standings.grids, grid_cell(app, name, heading)
    grids.scrollTo(index)
    QTest.mouseClick(grids.viewport(), LEFT_BUTTON, modifier, grids.visualRect(index).center())


def let_win(app, chart, name):
    app.press("F" if chart.match().names[0].startswith(name) else "S")


def play_round(app, chart):
    """The favourites win, and the selection finds each match by itself."""
    app.publish()
    app.press("Ctrl+4")
    for _ in app.event.snapshot.rounds[-1].matches:
        assert not chart.match().is_over
        let_win(app, chart, min(chart.match().names))


def boxed(app, name):
    return [side.name.split(",")[0] for side in app.view.standings.bracket.boxes[name].sides]


@only_in_the_whole_sweep
def test_22_players_go_through_four_pools_and_a_bracket(app, opened):
    pools, tab = opened(22, "pools-knockout"), app.view.standings
    for _ in range(5):
        play_round(app, tab.grids)
    assert [grid_cell(app, name, "Remark").data() for name in ("P01", "P08", "P09")] == ["goes on", "goes on", ""]
    assert tab.grids.visualRect(grid_cell(app, "P01", "Remark")).right() < tab.grids.viewport().width()
    assert grid_cell(app, "P01", "Remark").column() == grid_cell(app, "P01", "Place").column() + 1
    assert app.next_step == "Go on to Knock-out"
    app.press("Ctrl+Return")
    app.publish()
    app.press("Ctrl+4")
    knockout = app.event
    assert (knockout.snapshot.published, tab.showing.currentText()) == (1, "Bracket")
    assert boxed(app, "W2.1") == ["winner of W1.1", "winner of W1.2"]

    # A runner-up in fact lost the last pool match heavily, which lets the winner through on goals.
    last = [match for match in pools.snapshot.rounds[-1].matches if 5 <= min(match.entrants) <= 8][-1]
    runner_up, outsider = (f"P{entry:02}" for entry in sorted(last.entrants))
    app.view.workspace.choose_stage(pools.stage)
    click_cell(app, outsider, runner_up)
    app.press("Return", "Ctrl+A")
    app.type("0-11" if last.entrants[0] < last.entrants[1] else "11-0")
    app.press("Return")
    assert "has been drawn again" in app.banner
    assert [grid_cell(app, name, "Remark").data() for name in (runner_up, outsider)] == ["", "goes on"]

    app.view.workspace.choose_stage(knockout.stage)
    drawn = {name for number in range(1, 5) for name in boxed(app, f"W1.{number}")}
    assert outsider in drawn and runner_up not in drawn
    for _ in range(4):
        let_win(app, tab.bracket, min(tab.bracket.match().names))
    for _ in range(2):
        play_round(app, tab.bracket)
    assert app.next_step == "Print the final standings"
    show(app, "Final ranking")
    ranking = cells(tab.table, "Place", "Name", "Stage reached", "Wins")
    assert [row[0] for row in ranking[:9]] == [*"12345555", "9"]
    assert (len(ranking), ranking[0][1:3]) == (22, ("P01, Pat", "Knock-out"))
    assert next(row[2] for row in ranking if row[1].startswith(runner_up)).startswith("Pools, 4th in")
    app.click(tab.print)
    assert "Ranking after round 3 of Knock-out (final)" in app.previewed()[0]


@pytest.mark.parametrize("preset", ["pools-knockout", "double-knockout"])
def test_an_empty_chart_fills_as_players_come(app, opened, preset):
    running, tab = opened(0, preset), app.view.standings
    app.press("Ctrl+4", "Down", "F")
    assert "Select one game" in app.banner
    for name in ("Alder", "Birch"):
        running.add(f"Last name\n{name}")
        tab.repaint()
    assert tab.grids.model().rowCount() == 2 if preset == "pools-knockout" else boxed(app, "W1.1") == ["Alder", "Birch"]


def test_the_keys_name_their_players_and_a_cell_reads_from_its_row(app, opened):
    running, tab = opened(4, "round-robin"), app.view.standings
    app.publish()
    app.press("Ctrl+4")
    first, second = running.tables()[1]
    click_cell(app, second, first)
    assert grid_cell(app, second, first).data() == "table 1"
    buttons = next(iter(tab.results.values())).buttons.usual.values()
    assert [b.text() for b in buttons] == [f"{first}, Pat wins (F)", "Draw (D)", f"{second}, Pat wins (S)"]
    app.press("Return")
    app.type("7-5")
    app.press("Return")
    assert (grid_cell(app, first, second).data(), grid_cell(app, second, first).data()) == ("7–5", "5–7")
    assert tab.grids.match().table == 2
    app.click(list(buttons)[1])
    app.press("2", "Delete")
    assert [match.is_over for match in running.view().matches] == [True, False]
    click_cell(app, first, first)
    app.press("F")
    assert "Select one game" in app.banner


def test_a_place_is_overruled_in_its_pool_and_changes_who_goes_on(app, opened):
    running, tab = opened(8, "pools-knockout", pool_size=4), app.view.standings
    running.play(3, "=")
    app.press("Ctrl+4")
    show(app, "List")
    listed = cells(tab.table, "Pool", "Place", "Name")
    assert [pool + place for pool, place, _ in listed] == [pool + place for pool in "AB" for place in "1234"]
    second, third, stranger = (listed[index][2] for index in (1, 2, 5))
    show(app, "Grids")
    for other, refusal in ((stranger, "different pools"), (third, None)):
        click_cell(app, second, "Place")
        click_cell(app, other, "Place", Qt.KeyboardModifier.ControlModifier)
        app.click(tab.play_off)
        app.click(app.dialog.down)
        app.click(app.dialog.ok)
        if refusal:
            assert refusal in app.dialog.banner.text
            app.press("Escape")
    assert [grid_cell(app, name, "Place").data() for name in (second, third)] == ["3", "2"]
    going = {entrant.name for entrant in read_stage(running.desk, 2).snapshot.entrants}
    assert third in going and second not in going


def test_a_correction_in_the_bracket_asks_once_and_the_second_grand_final_comes_when_needed(app, opened):
    opened(3, "double-knockout")
    chart = app.view.standings.bracket
    for _ in range(3):
        play_round(app, chart)
    assert boxed(app, "W1.1") == ["P01", "bye"]
    app.publish()
    app.press("Ctrl+4")
    assert "F2.1" not in chart.boxes
    let_win(app, chart, "P02")
    assert sorted(boxed(app, "F2.1")) == ["P01", "P02"]
    app.press("Left", "Left", "Down")
    assert chart.box().name == "W1.2"
    let_win(app, chart, "P03")
    assert boxed(app, "W2.1") == ["P01", "P02"]
    app.click(app.dialog.ok)
    assert boxed(app, "W2.1") == ["P01", "P03"]
    assert "F2.1" not in chart.boxes


def test_a_bracket_of_64_scrolls_to_a_name_and_opens_its_match(app, opened):
    running, tab = opened(64, "double-knockout", match="best-of-3"), app.view.standings
    drawing.draw_and_publish(*running.at)
    app.press("Ctrl+4", "Ctrl+F")
    app.type("P43")
    app.press("Return", "F")
    chart = tab.bracket
    name = chart.box().name
    assert "P43" in boxed(app, name) and chart.match().result.startswith("1 – 0 …")
    assert chart.verticalScrollBar().value() and chart.viewport().rect().contains(chart.frame(name))
    QTest.mouseDClick(chart.viewport(), LEFT_BUTTON, pos=chart.frame(name).center())
    assert app.dialog.fields[0].text() == "1-0"


@pytest.mark.parametrize(("size", "score_is_first"), [(6, False), (16, True)])
def test_a_wide_grid_keeps_the_place_and_the_score_in_sight(app, opened, size, score_is_first):
    opened(size, "round-robin").play()
    app.press("Ctrl+4")
    grids = app.view.standings.grids
    grids.horizontalScrollBar().setValue(0)
    place, score, game = (grids.visualRect(grid_cell(app, "P01", heading)) for heading in ("Place", "Points", "2"))
    assert 0 <= place.left() < score.right() < grids.viewport().width()
    assert (score.left() < game.left()) == score_is_first
