"""The published page, as a parser reads it."""

import datetime
from html.parser import HTMLParser

from tdapp.engine.game.scenes import Contender, Grid, Piece, Scene, Square
from tdapp.engine.stage.drawn_bracket import Box, BoxSide, Wing
from tdapp.reports.document import Column, Notice, Table
from tdapp.reports.hall import Clock, Hall, Panel, Topic
from tdapp.reports.hall_page import render_hall

NOON = datetime.datetime(2026, 3, 7, 12, 0)


class Page(HTMLParser):
    def __init__(self, hall):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(render_hall(hall, NOON).decode())

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data

    def values(self, attribute):
        return [attrs[attribute] for _, attrs in self.tags if attribute in attrs]


def full_hall(text):
    table = Table((Column(text, wraps=True),), ((text,),), text)
    box = Box(text, text, 0, (BoxSide(text, True, score=text), BoxSide(text)), text)
    grid = Grid(text, (text,), (text,), (Square(0, 0, (Piece(text, text, text),), False),))
    scene = Scene(text, text, (Contender(text, text, text),), (grid,))
    panels = (
        Panel("a", Topic.ANNOUNCEMENTS, text, notice=Notice(text, text, text)),
        Panel("b", Topic.PAIRINGS, text, text, (table,), notes=(text,), legend=(text,)),
        Panel("c", Topic.BRACKET, text, text, wings=(Wing(text, (box,)),), scenes=(scene,)),
    )
    return Hall(text, text, panels, (Clock(text, int(NOON.timestamp()) + 90 * 60, section=text),))


def test_users_text_stays_text():
    marked = '"><i>tom & jerry</i>'
    plain, page = Page(full_hall("plain")), Page(full_hall(marked))
    assert page.tags == plain.tags
    assert page.text.lower().count(marked) == plain.text.lower().count("plain") > 20


def test_it_needs_no_other_file_and_its_links_lead_to_its_lists():
    page = Page(full_hall("plain"))
    assert page.values("href") == ["#b", "#c", "#"] and {"b", "c"} <= set(page.values("id"))
    assert page.values("src") == [] and "url(" not in page.text and "@import" not in page.text
    assert "viewport" in page.values("name")


def test_partners_at_a_table_get_a_line_each_and_their_names_stay_text():
    table = Table((Column("Players"),), (("<i>Tom / Jerry & Co",),))
    page = render_hall(Hall("Open", panels=(Panel("a", Topic.QUEUE, "a", tables=(table,)),)), NOON).decode()
    assert "<td>&lt;i&gt;Tom <br>Jerry &amp; Co</td>" in page


def test_a_clock_gives_its_time_of_day():
    assert "plain: plain ends at 13:30" in Page(full_hall("plain")).text
    assert "Round 2 is paused at 2:05" in Page(Hall("Open", clocks=(Clock("Round 2", None, 125),))).text


def test_a_column_is_laid_out_by_its_key_in_whatever_language_it_is_headed():
    columns = Column("Tisch", key="table"), Column("Verein", key="club"), Column("Table"), Column("club")
    panel = Panel("a", Topic.PAIRINGS, "a", tables=(Table(columns, ((1, 2, 3, 4),)),), minor=("club",))
    cells = [attrs.get("class") for tag, attrs in Page(Hall("Open", panels=(panel,))).tags if tag == "td"]
    assert cells == ["at table", "minor", None, None]
