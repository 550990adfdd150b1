"""The hall's content as one web page that needs no other file, and reads well on a phone."""

import datetime
from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby

from tdapp.engine.game.scenes import Grid, Scene
from tdapp.engine.stage.drawn_bracket import Box, BoxSide, Wing
from tdapp.reports.hall import PARTNERS, Clock, Hall, Panel, Topic
from tdapp.reports.html import note_html, notice_html, page, table_html

_HEAD = """
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline';
 script-src 'unsafe-inline'">
<style>
body { margin-top: 0; } h1 { font-size: 1.6rem; margin: 1rem 0 0; } header p { margin: .1rem 0; }
h2 { font-size: 1.25rem; margin: 1.5rem 0 .25rem; } h2 small { display: block; font-size: .9rem; font-weight: 400; }
h3 { font-size: 1.05rem; margin: 1rem 0 .25rem; } h4 { margin: .5rem 0 .25rem; } footer { margin: 2rem 0; }
[hidden] { display: none !important; } section { scroll-margin-top: 4rem; } td.wraps { white-space: normal; }
.clock { border: 2px solid; border-radius: 6px; margin: .75rem 0; padding: .4rem .75rem; }
nav p { margin: .5rem 0; } nav b { display: block; overflow-wrap: anywhere; }
nav a { border: 1px solid #8888; border-radius: 6px; display: inline-block; margin: .15rem 0; padding: .5rem .7rem;
  color: inherit; text-decoration: none; }
#find { background: Canvas; display: flex; gap: .75rem; align-items: center; padding: .5rem 0;
  position: sticky; top: 0; z-index: 1; }
#find input { flex: 1; font: inherit; max-width: 24rem; min-width: 0; padding: .5rem; } #find a { padding: .5rem; }
.rounds { display: flex; gap: 1rem; overflow-x: auto; }
.round { display: flex; flex: 1 0 11rem; flex-direction: column; max-width: 18rem; }
.boxes { display: flex; flex: 1; flex-direction: column; justify-content: space-around; }
.box { margin: .2rem 0; } .box small { display: block; opacity: .75; }
.box div { border: 1px solid #8888; display: flex; gap: .5rem; justify-content: space-between; padding: .15rem .4rem; }
.box div + div { border-top: 0; } .box span { overflow-wrap: anywhere; } .box span + span { white-space: nowrap; }
.open { font-style: italic; opacity: .75; } .boards .box { max-width: 28rem; }
.grid { display: grid; gap: 2px; grid-template-columns: repeat(var(--across), minmax(0, 2.5rem)); margin: .5rem 0; }
.grid b { aspect-ratio: 1; background: #8883; display: grid; font-size: .8rem; overflow: hidden; place-items: center; }
tbody tr:nth-child(odd of :not([hidden])) { background: none; }
tbody tr:nth-child(even of :not([hidden])) { background: #8882; }
.queue table { width: min(100%, 44rem); } .queue .wraps { width: 45%; } th { white-space: normal; }
@media (max-width: 64rem) { td.wraps { min-width: 7em; overflow-wrap: anywhere; } }
@media (max-width: 40rem) {
  body { padding: 0 .5rem; } table { font-size: .9rem; width: 100%; } th { font-size: .75rem; }
  th, td { padding: .35rem .2rem; } td.wraps { min-width: 5.5em; }
  .minor, .unknown { display: none; } .rounds { flex-direction: column-reverse; }
  .round { flex: none; max-width: none; }
  .pairings thead, .pairings td:empty { display: none; } .pairings table, .pairings tbody { display: block; }
  .pairings tr { display: flex; flex-wrap: wrap; gap: 0 .6rem; padding: .4rem .3rem; }
  .pairings td { padding: 0; text-align: left; } .pairings td.wraps { min-width: 0; }
  .pairings td:first-child { flex: 1 1 8rem; font-size: 1rem; order: -2; } .pairings .at { font-size: 1rem; order: -2; }
  .pairings tr::before { content: ""; flex-basis: 100%; order: -1; }
  .pairings .result { font-weight: 600; margin-left: auto; }
  .pairings td::before { font-weight: 400; opacity: .75; } td.table::before { content: "Table "; }
  td.board::before { content: "Board "; } td.partner::before { content: "with "; } td.hcp::before { content: "Hcp "; }
  td.table:not(:empty) ~ td.opponent::before { content: "against "; }
}
@media print { nav, #find { display: none; } }
</style>"""
# On a phone a pairing takes two lines, with these words in place of the headings.
_PAIRING = {"table": "at table", "board": "at board", "handicap": "hcp"} | {
    k: k for k in ("partner", "opponent", "result")
}
# The page is whole without it, and the search box stays hidden where scripts do not run.
_FIND = """<script>
const fold = text => text.toLowerCase().normalize("NFKD").replace(/[\\u0300-\\u036f]/g, "")
  .replace(/[łøđðı]/g, letter => "loddi"["łøđðı".indexOf(letter)]);
const wordsOf = text => fold(text).split(/[^\\p{L}\\p{N}]+/u).filter(Boolean);
const find = document.getElementById("find"), box = find.querySelector("input");
find.hidden = false;
box.oninput = () => {
  const words = wordsOf(box.value);
  const fits = own => words.every(word => own.some((_, from) => own.slice(from).join("").startsWith(word)));
  const holds = names => !words.length || [...names].some(name => fits(wordsOf(name.textContent)));
  for (const row of document.querySelectorAll("tbody tr"))
    row.hidden = !holds(row.querySelectorAll(".wraps:not(.partner, .opponent)"));
  for (const tie of document.querySelectorAll(".box")) tie.hidden = !holds(tie.querySelectorAll("span"));
  const isEmpty = part => words.length > 0 && !part.querySelector("tbody tr:not([hidden]), .box:not([hidden])");
  for (const part of document.querySelectorAll("section, .part, .round")) part.hidden = isEmpty(part);
  document.querySelector("nav").hidden = words.length > 0;
  document.getElementById("nobody").hidden = !isEmpty(document);
};
</script>"""


def render_hall(hall: Hall, published: datetime.datetime) -> bytes:
    stamp = f"As of {published:%Y-%m-%d %H:%M}"
    lines = [f"<header><h1>{escape(hall.event)}</h1>{note_html(' · '.join(filter(None, (hall.occasion, stamp))))}"]
    lines += ["</header>", *(_clock(clock, published.timestamp()) for clock in hall.clocks)]
    lines += (notice_html(panel.notice) for panel in hall.panels if panel.notice)
    if panels := [panel for panel in hall.panels if not panel.notice]:
        lines += _contents(panels)
        lines.append(
            '<div id="find" hidden><input type="search" placeholder="Find a name" aria-label="Find a name">'
            '<a href="#">Top</a></div><p id="nobody" hidden>Nobody here has that name.</p>'
        )
        lines += (line for panel in panels for line in _panel(panel))
        lines.append(_FIND)
    else:
        lines.append("<p>Nobody has entered yet.</p>")
    lines.append(f"<footer>{stamp}. This page does not change until the director publishes it again.</footer>")
    return page(hall.event, lines, _HEAD)


def _clock(clock: Clock, moment: float) -> str:
    """A page is read long after it was written, so it gives the time of day and does not count down."""
    said = f"is paused at {clock.face(moment)}"
    if clock.ends_at is not None:
        said = f"ends at {datetime.datetime.fromtimestamp(clock.ends_at):%H:%M}"
    return f'<p class="clock"><b>{escape(clock.name)}</b> {said}</p>'


def _contents(panels: Sequence[Panel]) -> Iterator[str]:
    yield "<nav>"
    for section, own in groupby(panels, lambda panel: panel.section):
        links = " ".join(f'<a href="#{escape(panel.key)}">{escape(panel.title)}</a>' for panel in own)
        yield f"<p>{f'<b>{escape(section)}</b>' * bool(section)}{links}</p>"
    yield "</nav>"


def _panel(panel: Panel) -> Iterator[str]:
    section = f"<small>{escape(panel.section)}</small>" * bool(panel.section)
    yield f'<section id="{escape(panel.key)}" class="{panel.topic.value}"><h2>{section}{escape(panel.title)}</h2>'
    yield from map(note_html, panel.notes)
    classes = dict.fromkeys(panel.minor, "minor") | (_PAIRING if panel.topic is Topic.PAIRINGS else {})
    between = " <br>" if panel.topic is Topic.QUEUE else PARTNERS
    tables = (table_html(table, classes, "h3") for table in panel.tables)
    for part in (*tables, *map(_wing, panel.wings), *map(_scene, panel.scenes)):
        yield from ('<div class="part">', *(line.replace(PARTNERS, between) for line in part), "</div>")
    yield from map(note_html, panel.legend)
    yield "</section>"


def _scene(scene: Scene) -> Iterator[str]:
    yield f'<h3>{escape(scene.title)}</h3><div class="box"><small>{escape(scene.caption)}</small>'
    for who in scene.contenders:
        goal = "" if who.goal is None else who.goal
        yield f"<div><span>{escape(who.name)} ({escape(who.role)})</span><span>{goal}</span></div>"
    yield "</div>"
    yield from map(_grid, scene.grids)


def _grid(grid: Grid) -> str:
    pieces = {(each.column, each.row): " ".join(piece.label for piece in each.pieces) for each in grid.squares}
    squares = (pieces.get((x, y), "") for y in range(len(grid.rows)) for x in range(len(grid.columns)))
    cells = "".join(f"<b>{escape(text)}</b>" for text in squares)
    return f'<div class="grid" style="--across: {len(grid.columns)}">{cells}</div>'


def _wing(wing: Wing) -> Iterator[str]:
    """A phone stacks the rounds with the latest first, and leaves out those that nobody has reached."""
    yield f"<h3>{escape(wing.heading)}</h3>" * bool(wing.heading) + '<div class="rounds">'
    for column in sorted({box.column for box in wing.boxes}):
        boxes = [box for box in wing.boxes if box.column == column]
        is_reached = any(side.is_known for box in boxes for side in box.sides)
        yield f'<div class="round{" unknown" * (not is_reached)}"><h4>{escape(boxes[0].short_title)}</h4>'
        yield f'<div class="boxes">{"".join(map(_box, boxes))}</div></div>'
    yield "</div>"


def _box(box: Box) -> str:
    caption = " · ".join(filter(None, (box.name, box.title * bool(box.below), box.remark)))
    return f'<div class="box"><small>{escape(caption)}</small>{"".join(map(_side, box.sides))}</div>'


def _side(side: BoxSide) -> str:
    look = ' class="bold"' if side.won else "" if side.is_known else ' class="open"'
    return f"<div{look}><span>{escape(side.name)}</span><span>{'✓ ' * side.won}{escape(side.score)}</span></div>"
