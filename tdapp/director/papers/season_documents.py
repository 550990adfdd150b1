"""The ladder, its records and the league tables on paper."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tdapp.director.papers import dated_game_documents
from tdapp.director.papers.dated_game_documents import dated, deadline_note, game_notes, game_table
from tdapp.director.papers.document_parts import CENTRE, RIGHT, Columns, Source, meanings, table, value_columns
from tdapp.director.reading.stage import read_rules
from tdapp.director.seasons import games, ladder_view, store
from tdapp.director.seasons.league_view import league_view
from tdapp.engine.errors import Refusal
from tdapp.engine.systems.seasons.games import day_text
from tdapp.engine.systems.seasons.ladder.rules_text import rules_in_words
from tdapp.engine.systems.seasons.league.pyramid import Zone
from tdapp.engine.words import both_names
from tdapp.reports.document import Column, Document, Number


def ladder_sheet(source: Source) -> Document:
    """With the open challenges, and the rules that a challenger needs."""
    at = source.desk, source.stage_id
    rungs, rules = ladder_view.rungs(*at), store.read_challenges(*at)
    if not rungs:
        raise Refusal("There is nobody on the ladder yet.")
    reach = [rules.highest_target(rung.entry) for rung in rungs]
    columns: Columns = [
        (Column("Pos.", RIGHT, bold=True), (rung.position for rung in rungs)),
        (Column("±", RIGHT, optional=True), (Number(rung.gain, rung.movement) if rung.gain else "" for rung in rungs)),
        (Column("Name", wraps=True, bold=True), (both_names(rung.name, rung.latin_name) for rung in rungs)),
        (Column(source.profile.strength_heading or "Rating", RIGHT, optional=True), (rung.strength for rung in rungs)),
        (Column("W–D–L", RIGHT, optional=True, key="record"), (rung.score for rung in rungs)),
        (
            Column("Reach", RIGHT, optional=True),
            (to if to < rung.position else "" for to, rung in zip(reach, rungs, strict=True)),
        ),
        (Column("Note", wraps=True, optional=True, key="note"), (rung.state for rung in rungs)),
    ]
    still = [game for game in games.games(*at) if game.is_open]
    tables = [table(columns), *([game_table(source, still, "Open challenges")] if still else [])]
    key = (
        f"± is the movement since {day_text(ladder_view.period_start(*at))}. "
        if any(rung.gain for rung in rungs)
        else ""
    )
    key += "Reach is the highest position that a player may challenge."
    notes = (*game_notes(source, still), key, rules_in_words(store.read_ladder(*at).settings))
    return Document(source.heading, f"Ladder on {day_text(store.today())}", tuple(tables), tuple(notes))


def ladder_records(source: Source) -> Document:
    at = source.desk, source.stage_id
    rungs, records = ladder_view.rungs(*at), ladder_view.records(*at)
    if not records.history:
        raise Refusal("There are no records before the first challenge.")
    this, last = (day_text(ladder_view.period_start(*at, back)) for back in (0, 1))
    own: Columns = [
        (Column("Pos.", RIGHT, bold=True), (rung.position for rung in rungs)),
        (Column("Name", wraps=True), (both_names(rung.name, rung.latin_name) for rung in rungs)),
        (Column("Start", RIGHT), (rung.record.start for rung in rungs)),
        (Column("Best", RIGHT), (rung.record.best for rung in rungs)),
        (Column(last, RIGHT), (rung.last_period_start for rung in rungs)),
        (Column(this, RIGHT), (rung.period_start for rung in rungs)),
        (Column("W–D–L", RIGHT), (rung.score for rung in rungs)),
        (Column("Streak", RIGHT), (rung.record.streak for rung in rungs)),
        (Column("Best streak", RIGHT), (rung.record.best_streak for rung in rungs)),
    ]
    reigns: Columns = [
        (Column("King", wraps=True, bold=True), (reign.name for reign in records.reigns)),
        (Column("From"), (day_text(reign.since) for reign in records.reigns)),
        (Column("To"), (day_text(reign.until) if reign.until else "now" for reign in records.reigns)),
        (Column("Days", RIGHT), (reign.days for reign in records.reigns)),
        (Column("Defences", RIGHT), (reign.defences for reign in records.reigns)),
        (Column("Crowned", optional=True), (reign.crowning for reign in records.reigns)),
    ]
    streaks: Columns = [
        (Column("Name", wraps=True, bold=True), (streak.name for streak in records.streaks)),
        (Column("Games unbeaten", CENTRE), (streak.length for streak in records.streaks)),
        (Column("Entered"), (day_text(streak.reached) for streak in records.streaks)),
    ]
    tables = (
        table(own),
        table(reigns, heading="Kings of the hill"),
        table(streaks, heading="Hall of fame"),
    )
    note = "Under each date is the position on that day. A streak is of wins and draws."
    title = f"Ladder records on {day_text(store.today())}"
    return Document(source.heading, title, tuple(each for each in tables if each.rows), (note,))


def people_to_tell(source: Source) -> Document:
    told = ladder_view.to_tell(source.desk, source.stage_id)
    if not told:
        raise Refusal("There is nobody to tell.")
    columns: Columns = [
        (Column("Tell", wraps=True, bold=True), (each.name for each in told)),
        (Column("Since"), (day_text(each.day) for each in told)),
        (Column("What", wraps=True), (each.text for each in told)),
    ]
    return replace(dated(source, "People to tell", [table(columns)]), to_write_on=True)


def league_tables(source: Source) -> Document:
    view = league_view(source.desk, source.stage_id)
    rows = [row for row in view.rows if row.standing]
    if not rows:
        raise Refusal("There are no players in the pools yet.")
    standings = [row.standing for row in view.rows if row.standing]
    columns: Columns = [
        (Column("Place", RIGHT, bold=True), (each.pool_place for each in standings)),
        (Column("Name", wraps=True), (both_names(each.name, each.latin_name) for each in standings)),
        (Column("Rank", RIGHT, optional=True), (each.rank for each in standings)),
        (Column("Before", optional=True, key="before"), (row.before for row in rows)),
        (Column("Played", RIGHT, key="played"), (row.played for row in rows)),
        (Column("Owes", RIGHT, optional=True, key="owes"), (len(row.owed) or "" for row in rows)),
        *value_columns(view.standings.criteria, standings),
        (Column("Moves", bold=True, optional=True), (row.moves for row in rows)),
    ]
    whole, tables = table(columns), []
    for pool in dict.fromkeys(row.pool for row in rows):
        own = [(row, cells) for row, cells in zip(rows, whole.rows, strict=True) if row.pool == pool]
        zones = [row.zone or Zone.STAY for row, _ in own]
        edges = frozenset(index for index in range(len(own) - 1) if zones[index] is not zones[index + 1])
        tables.append(replace(whole, heading=f"Pool {pool}", rows=tuple(c for _, c in own), ruled_rows=edges))
    moving = any(row.zone in (Zone.UP, Zone.DOWN) for row in rows) and not view.standings.is_final
    notes = (
        *view.standings.notes,
        *view.warnings,
        *(() if view.standings.is_final else deadline_note(source)),
        *(["Who goes up and down is as the places stand now."] if moving else []),
        meanings(view.standings.criteria),
    )
    paper, season = (
        dated(source, f"League tables {view.standings.title}", tables, notes),
        store.read_season(source.desk, source.stage_id),
    )
    # While the season is on, the title gives the day.
    return paper if season.start is None or season.is_over else replace(paper, moment="")


def stand_in(source: Source, name: str) -> Callable[[Source], Document] | None:
    """What takes the place of a document that goes by rounds."""
    if read_rules(source.desk, source.stage_id).system.in_rounds:
        return None
    is_ladder = store.is_ladder(source.desk, source.stage_id)
    builders: dict[str, Callable[[Source], Document]] = {
        "pairings": dated_game_documents.open_games,
        "pairings-by-name": dated_game_documents.games_by_name,
        "slips": dated_game_documents.slips,
        "changed-slips": partial(dated_game_documents.slips, only_new=True),
    }
    if source.band is None:
        builders |= (
            {"standings": ladder_sheet, "crosstable": ladder_sheet} if is_ladder else {"standings": league_tables}
        )
    return builders.get(name)
