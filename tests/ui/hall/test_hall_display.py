"""The display's pages and their order, by the text that it paints."""

import itertools
import time
from dataclasses import dataclass, replace

import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QPainter

from tdapp.director.hall.content import hall
from tdapp.director.rounds import drawing
from tdapp.engine.game.scenes import Contender, Scene
from tdapp.reports.document import Column, Notice, Table
from tdapp.reports.hall import Clock, Hall, Panel, Topic
from tdapp.ui.hall import display as display_module
from tdapp.ui.hall.display import Display
from tdapp.ui.hall.options import Options
from tests.events import make_event

SCREENS = [(1024, 768), (1920, 1080)]


@dataclass
class Ink:
    text: str
    frame: QRectF
    size: int


@pytest.fixture
def painted(monkeypatch):
    """Paints a display's page, and gives each text with where it fell."""
    inks = []

    class Painter(QPainter):
        def drawText(self, where, *rest):
            metrics, text = QFontMetricsF(self.font()), rest[-1]
            if isinstance(where, QPointF):
                frame = QRectF(where.x(), where.y(), metrics.horizontalAdvance(text), -metrics.capHeight()).normalized()
            else:
                frame = metrics.boundingRect(where, *rest)
            inks.append(Ink(text, frame, self.font().pixelSize()))
            super().drawText(where, *rest)

    def paint(display):
        inks.clear()
        display.grab()
        assert [ink for ink in inks if not QRectF(display.rect()).contains(ink.frame)] == []
        assert [(a, b) for a, b in itertools.combinations(inks, 2) if a.frame.intersects(b.frame)] == []
        return list(inks)

    monkeypatch.setattr(display_module, "QPainter", Painter)
    return paint


@pytest.fixture
def showing(qtbot):
    def show(content, screen=SCREENS[0], **options):
        display = Display(Options(**options))
        qtbot.addWidget(display)
        display.resize(*screen)
        display.show_hall(content if isinstance(content, Hall) else Hall("Open", panels=tuple(content)))
        return display

    return show


@pytest.fixture(scope="module", params=[12, 200])
def field(request, tmp_path_factory):
    running = make_event(tmp_path_factory.mktemp("hall") / "e.tdapp", request.param, "go-mcmahon")
    running.play()
    running.desk.close()
    return hall(running.desk.path), [f"P{n:02}, Pat" for n in range(1, request.param + 1)]


def list_of(key, rows=3, topic=Topic.STANDINGS, **more):
    table = Table((Column("Name", wraps=True),), tuple((f"Player {n}",) for n in range(rows)))
    return Panel(key, topic, key, tables=(table,), **more)


def notice(subject, text=""):
    return Panel(subject, Topic.ANNOUNCEMENTS, subject, notice=Notice(subject, text, "Sat 12:00"))


def all_pages(display, painted):
    """Those of the panel on show, after which the next is."""
    pages = []
    for _ in display.pages:
        pages.append(painted(display))
        display.turn()
    return pages


def turns(display, count):
    """Each comes by itself, once its time is up."""
    seen = []
    for _ in range(count):
        display._since -= display.options.seconds
        display.tick()
        seen.append((display.panel.key, display.page))
    return seen


@pytest.mark.parametrize("screen", SCREENS)
def test_every_name_comes_whole_and_in_type_for_a_room(showing, painted, field, screen):
    content, names = field
    display = showing(replace(content, clocks=(Clock("Round 1", int(time.time()) + 4000),)), screen)
    for times in (2, 1):
        pages = all_pages(display, painted)
        inks = [ink for page in pages for ink in page if ink.text.endswith(", Pat")]
        assert sorted(ink.text for ink in inks) == sorted(names * times)
        assert min(ink.size for ink in inks) >= screen[1] / (25 if len(names) == 12 else 38)
        assert (len(pages) == 1) == (len(names) == 12)
    assert display.panel.topic is Topic.CLOCK


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize(("preset", "size"), [("knockout", 70), ("double-knockout", 12)])
def test_a_bracket_is_cut_into_pages_that_miss_nobody(showing, painted, new_event, screen, preset, size):
    running = new_event(size, preset)
    drawing.draw_and_publish(*running.at)
    display = showing(hall(running.desk.path), screen, hidden=("pairings",))
    texts = {ink.text for page in all_pages(display, painted) for ink in page}
    assert texts >= {f"P{n:02}, Pat" for n in range(1, size + 1)}


@pytest.mark.parametrize("percent", [70, 200])
def test_the_longest_texts_stay_on_the_screen_and_apart(showing, painted, percent):
    long = "Wolfeschlegel-Steinhausen " * 4
    table = Table((Column("Name", wraps=True), Column("Table")), ((f"{long} / Li", 1), *[("Li / Wu", 2)] * 90), long)
    clocks = tuple(Clock("W" * 30, int(time.time()) + 86_000 - n, section=long) for n in range(5))
    panels = (
        notice("W" * 80, "\n".join(["W" * 49] * 12)),
        Panel("a", Topic.PAIRINGS, long, long, (table,), (), (long,)),
    )
    display = showing(Hall(long, long, panels, clocks), percent=percent)
    _, pairings, _ = (all_pages(display, painted) for _ in range(3))
    assert any(ink.text.endswith("… / Li") or ink.text == "Li" for ink in pairings[0])


def test_games_between_programs_come_four_to_a_page_and_stay_longer_while_live(showing, painted):
    scenes = tuple(Scene(f"Table {n}", "Step 3", (Contender("red", f"Bot {n}", ""),), is_live=True) for n in range(5))
    display = showing([Panel("boards", Topic.BOARDS, "Now playing", scenes=scenes)])
    pages = all_pages(display, painted)
    assert [[ink.text[-1] for ink in page if ink.text.startswith("Bot")] for page in pages] == [list("0123"), ["4"]]
    assert [page for _, page in turns(display, 4)] == [0, 0, 0, 1]


def test_a_tie_break_is_never_shown_without_those_before_it(showing, painted):
    columns = Column("Name", wraps=True), Column("Wide", key="first"), Column("Lot", key="second")
    table = Table(columns, (("Berg", "8" * 60, 1),) * 12)
    display = showing([Panel("a", Topic.STANDINGS, "a", tables=(table,), minor=("first", "second"))])
    assert {ink.text for ink in painted(display)} & {"Name", "Wide", "Lot"} == {"Name"}


def test_a_long_list_by_name_is_headed_by_its_letters(showing, painted):
    names = [f"{letter}xyz, Pat {n}" for letter in "ABCD" for n in range(50)]
    panel = Panel("a", Topic.PAIRINGS, "a", tables=(Table((Column("Name"),), tuple(zip(names))),))
    for page in all_pages(showing([panel]), painted):
        own = [ink.text[:3] for ink in page if ink.text in names]
        assert f"{own[0]} – {own[-1]}" in [ink.text for ink in page]


def test_pages_turn_by_themselves_and_a_result_does_not_start_them_again(showing):
    display = showing(
        [list_of("long", 150), list_of("short"), list_of("hidden", topic=Topic.PLAYERS)], hidden=("players",)
    )
    display.tick()
    assert (display.page, len(display.pages)) == (0, 2)
    assert turns(display, 4) == [("long", 1), ("short", 0), ("long", 0), ("long", 1)]
    display.show_hall(Hall("Open", panels=(list_of("long", 151), list_of("short"))))
    assert (display.panel.key, display.page) == ("long", 1)
    display.show_hall(Hall("Open", panels=(list_of("short"),)))
    assert (display.panel.key, display.page) == ("short", 0)


def test_a_call_to_a_table_comes_at_once_and_the_list_then_goes_on(showing):
    def with_calls(*calls):
        return Hall("Open", panels=(list_of("queue", topic=Topic.QUEUE, calls=frozenset(calls)), list_of("long", 150)))

    display = showing(with_calls(1, 2))
    assert turns(display, 2) == [("long", 0), ("long", 1)]
    display.show_hall(with_calls(2))
    assert display.panel.key == "long"
    display.show_hall(with_calls(2, 3))
    assert display.panel.key == "queue"
    assert turns(display, 3) == [("long", 1), ("queue", 0), ("long", 0)]


def test_a_held_list_follows_the_rounds_and_gives_an_announcement_one_turn(showing):
    standings, first, second = list_of("standings"), *(list_of(key, topic=Topic.PAIRINGS) for key in ("r1", "r2"))
    display = showing([first, standings])
    display.rotation.hold(True)
    display.show_hall(Hall("Open", panels=(second, standings)))
    assert turns(display, 2) == [("r2", 0), ("r2", 0)]
    display.show_hall(Hall("Open", panels=(notice("Lunch"), second, standings)))
    assert display.panel.key == "Lunch"
    assert turns(display, 2) == [("r2", 0), ("r2", 0)]
    display.rotation.hold(False)
    assert turns(display, 2) == [("standings", 0), ("Lunch", 0)]


def test_a_countdown_leaves_when_it_runs_out_and_the_events_name_stays(showing, painted, monkeypatch):
    moment = time.time()
    display = showing(Hall("Open", "Town hall", clocks=(Clock("Lunch", int(moment) + 600, of_round=False),)))
    assert "Lunch" in [ink.text for ink in painted(display)]
    monkeypatch.setattr(time, "time", lambda: moment + 600)
    display.tick()
    assert [ink.text for ink in painted(display)][:2] == ["Open", "Town hall"]
