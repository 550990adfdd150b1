"""What the hall is shown of one stage."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from tdapp.director.core.desk import Desk
from tdapp.director.hall import games_by_name
from tdapp.director.papers.dated_game_documents import game_notes, game_table
from tdapp.director.papers.document_parts import CENTRE, RIGHT, Columns, Source, criterion_key, table
from tdapp.director.papers.documents import document
from tdapp.director.places.charts import bracket, slot_titles
from tdapp.director.places.final_ranking import deciding_standings
from tdapp.director.places.standings import standings
from tdapp.director.programs.scenes import live_scenes
from tdapp.director.reading.stage import StageData, read_stage
from tdapp.director.rounds.queue import Queued, queue_view
from tdapp.director.seasons.games import GameRow, games
from tdapp.director.seasons.ladder_view import rungs
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.stage.system import View
from tdapp.engine.words import count, listing, ordinal
from tdapp.reports.document import Column, Table
from tdapp.reports.hall import Panel, Topic

_MOST_CRITERIA = 2
_SEASON = ("owes", "played", "record", "note")


def stage_panels(desk: Desk, stage_id: int) -> Iterator[Panel]:
    data = read_stage(desk, stage_id)
    if data.system.view is View.LADDER or data.snapshot.dated:
        yield from _season(desk, data)
        return
    if not data.snapshot.published:
        # Pools and seeds are a draft too, until round 1 is published.
        yield from _players(data)
        return
    if scenes := live_scenes(desk, stage_id):
        on = frozenset(scene.title for scene in scenes if scene.is_live)
        yield Panel("boards", Topic.BOARDS, "Now playing" if on else "Latest games", scenes=scenes, calls=on)
    yield from _queue(desk, stage_id)
    yield from _pairings(desk, data)
    is_bracket, is_final = data.system.view is View.BRACKET, deciding_standings(desk, stage_id).is_final
    if is_bracket:
        yield Panel("bracket", Topic.BRACKET, "Bracket", wings=bracket(desk, stage_id).wings)
    elif data.snapshot.last_scored:
        yield _ranking(desk, stage_id, "standings")
    if is_final and (is_bracket or data.rules.source is not None):
        yield _ranking(desk, stage_id, "final-ranking")


def _players(data: StageData) -> Iterator[Panel]:
    registered = (entrant for entrant in data.everyone.values() if entrant.id not in data.unregistered)
    entrants = [entrant for entrant in registered if entrant.attendance is not Attendance.WITHDRAWN]
    strength = data.rules.profile.strength_heading
    entrants.sort(key=lambda entrant: games_by_name.order_of(data, entrant.id))
    expected = [entrant.attendance is Attendance.EXPECTED for entrant in entrants]
    columns: Columns = [
        (Column("Name", wraps=True, bold=True), (games_by_name.name_of(data, entrant.id) for entrant in entrants)),
        (
            Column(strength, RIGHT, optional=True),
            (data.labels[entrant.id].rank * bool(strength) for entrant in entrants),
        ),
        (Column("Club", wraps=True, optional=True, key="club"), (entrant.club for entrant in entrants)),
        (
            Column("Checked in", optional=True),
            ("not yet" if late else ("✓" if any(expected) else "") for late in expected),
        ),
    ]
    if entrants:
        body = table(columns)
        note = f"{len(entrants) - sum(expected)} of {len(entrants)} checked in."
        yield Panel("players", Topic.PLAYERS, "Players", tables=(body,), minor=("club",), notes=(note,))


def _season(desk: Desk, data: StageData) -> Iterator[Panel]:
    """A ladder or a league, whose games are played on any night."""
    source, is_ladder = Source(desk, data.rules.stage_id), data.system.view is View.LADDER
    still = [game for game in games(desk, source.stage_id) if game.is_open]
    on = [game for game in still if game.is_on]
    off = sorted((game for game in still if not game.is_on), key=lambda game: game.where)
    if is_ladder and not rungs(desk, source.stage_id):
        yield from _players(data)
        return

    def listed(key: str, title: str, rows: Sequence[GameRow]) -> Iterator[Panel]:
        if rows:
            whole = game_table(source, rows)
            heads = (replace(c, optional=True) if c.key == "result" else c for c in whole.columns)
            columns: Columns = [(c, [row[n] for row in whole.rows]) for n, c in enumerate(heads)]
            body, notes = table(columns), tuple(game_notes(source, rows))
            panel = Panel(key, Topic.QUEUE, title, tables=(body,), minor=("date",), notes=notes[:1], legend=notes[1:])
            yield replace(panel, calls=frozenset(game.id for game in rows if game.is_on))

    yield from listed("tables", "Playing now", on)
    order = _ranking(desk, source.stage_id, "standings")
    # On paper the open challenges follow the ladder.
    yield replace(order, tables=order.tables[:1]) if is_ladder else order
    yield from listed("open", "Open challenges" if is_ladder else "Games to be played", off)


def _queue(desk: Desk, stage_id: int) -> Iterator[Panel]:
    view = queue_view(desk, stage_id)

    def part(heading: str, lead: str, marks: Iterable[str | int], matches: Sequence[Queued], *, bold: bool) -> Table:
        columns: Columns = [
            (Column(lead, CENTRE, bold=True), marks),
            (Column("Players", wraps=True, bold=bold), (match.sides[0] for match in matches)),
            (Column("against", wraps=True, bold=bold), (", ".join(match.sides[1:]) for match in matches)),
        ]
        return table(columns, heading=heading)

    turns = ("later" if match.waits_for else ordinal(number) for number, match in enumerate(view.waiting, 1))
    parts = (
        part("Playing now", "Table", (match.table or "" for match in view.playing), view.playing, bold=True),
        part("Next", "Turn", turns, view.waiting, bold=False),
    )
    if view.playing or view.waiting:
        notes = ("Later: a player is away or still playing.",) * any(match.waits_for for match in view.waiting)
        tables, calls = tuple(each for each in parts if each.rows), frozenset(match.id for match in view.playing)
        yield Panel("queue", Topic.QUEUE, "Tables", tables=tables, notes=notes, calls=calls)


def _pairings(desk: Desk, data: StageData) -> Iterator[Panel]:
    """The latest round, and any before it that still has a game on."""
    *earlier, latest = data.snapshot.rounds
    titles = slot_titles(data)
    for round_ in [*(r for r in earlier if not all(match.is_over for match in r.matches)), latest]:
        over = sum(match.is_over for match in round_.matches)
        named = list(dict.fromkeys(titles[match.slot].lower() for match in round_.matches if match.slot in titles))
        title = f"Round {round_.number} {'results' if 0 < over == len(round_.matches) else 'pairings'}"
        if 0 < len(named) < 3:
            title += f": {listing(named)}"
        notes = (f"{over} of {count(len(round_.matches), 'result')} in.",) * (0 < over < len(round_.matches))
        notes += ("? is provisional.",) * any(game.provisional for match in round_.matches for game in match.games)
        panel = Panel(f"round-{round_.number}", Topic.PAIRINGS, title, notes=notes)
        yield replace(panel, tables=(games_by_name.by_name(data, round_),))
        if data.rules.settings.boards > 1 and round_.matches:
            players = games_by_name.boards_by_name(desk, data, round_)
            yield replace(panel, key=f"boards-{round_.number}", title=f"{title}, by player", tables=(players,))


def _ranking(desk: Desk, stage_id: int, name: str) -> Panel:
    """As it is printed, so that each system's own columns come along."""
    paper, view = document(desk, stage_id, name), standings(desk, stage_id)
    # A tie-break in which all are equal gives its place to the next.
    idle = [criterion_key(c) for c in view.criteria[1:] if len({row.values[c.code] for row in view.rows}) == 1]
    later = [key for key in map(criterion_key, view.criteria) if key not in idle][_MOST_CRITERIA:]
    minor = (*_SEASON, *later[:1], "reached", "club", "band", *later[1:], "before", "country", *idle)
    notes = view.notes if name == "standings" else ()
    notes += ("* is corrected for missing matches.",) * (name == "standings" and any(row.starred for row in view.rows))
    legend = tuple(note for note in paper.notes if note and note not in notes)
    return Panel(name, Topic.STANDINGS, paper.title, tables=paper.tables, minor=minor, notes=notes, legend=legend)
