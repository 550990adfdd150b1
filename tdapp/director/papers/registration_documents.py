"""The documents of the registration desk and the hall: who has entered, who has come, and the tables."""

from tdapp.director.papers.document_parts import ATTENDANCE, CENTRE, RIGHT, Columns, Source, table
from tdapp.director.people.players import PlayerRow, players
from tdapp.director.reading.stage import read_rules, read_stage
from tdapp.director.rounds import table_choice
from tdapp.engine.entries.band_scale import band_letter
from tdapp.engine.entries.lifecycle import EntryState
from tdapp.engine.errors import Refusal
from tdapp.engine.game.seating import HIGHEST_TABLE, read_tables
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.words import both_names, count, fold
from tdapp.models.tournament import Tournament
from tdapp.reports.document import Column, Document, Tick


def player_list(source: Source) -> Document:
    # Where there are pairing numbers, this is the starting list.
    rows = sorted(_by_name(source), key=lambda row: (row.number is None, row.number))
    numbered, is_chess = any(row.number for row in rows), source.profile.fide_rules
    here = sum(row.attendance is Attendance.HERE for row in rows)
    has_bands = bool(read_rules(source.desk, source.stage_id).band_breaks)
    columns: Columns = [
        (Column("No.", RIGHT), (row.number or "" if numbered else n for n, row in enumerate(rows, 1))),
        (Column("Name", wraps=True), (both_names(row.name, row.fields["latin_name"]) for row in rows)),
        (Column("Rank", RIGHT, optional=True), (row.fields["rank"] * source.profile.has_ranks for row in rows)),
        (Column("Title", optional=True), (row.fields["title"] * is_chess for row in rows)),
        (Column("FIDE id", RIGHT, optional=True), (row.fields["fide"] * is_chess for row in rows)),
        (
            Column("Elo" if is_chess else "Rating", RIGHT, optional=True),
            (source.rating(row.rating, row.fields["rank"]) for row in rows),
        ),
        *(
            (
                Column(key.title(), wraps=True, optional=True),
                [(key == "team" and row.plays_for) or row.fields[key] for row in rows],
            )
            for key in ("club", "school", "team", "country")
        ),
        (Column("Band", CENTRE, optional=True), (band_letter(row.band) if has_bands else "" for row in rows)),
        (Column("Start", RIGHT, optional=True), ("" if row.start_score is None else row.start_score for row in rows)),
        (Column("Skips", wraps=True, optional=True), (", ".join(map(str, row.skips)) for row in rows)),
        (
            Column("Status", optional=True),
            ("" if row.attendance is Attendance.HERE else ATTENDANCE[row.attendance] for row in rows),
        ),
    ]
    body = table(columns)
    note = f"{count(len(rows), 'player')} entered, {here} checked in."
    return Document(source.heading, "Players", (body,), (note,), moment=source.moment)


def check_in_list(source: Source) -> Document:
    rows = [row for row in _by_name(source) if row.attendance is not Attendance.WITHDRAWN]
    arrived = [row.attendance is not Attendance.EXPECTED for row in rows]
    columns: Columns = [
        (Column("Here", CENTRE), map(Tick, arrived)),
        (Column("Name", wraps=True, bold=True), (both_names(row.name, row.fields["latin_name"]) for row in rows)),
        (Column("Rank", RIGHT, optional=True), (row.fields["rank"] * source.profile.has_ranks for row in rows)),
        (Column("Elo", RIGHT, optional=True), (row.fields["rating"] * source.profile.fide_rules for row in rows)),
        (Column("Club", wraps=True, optional=True), (row.fields["club"] for row in rows)),
        (Column("Skips", wraps=True, optional=True), (", ".join(map(str, row.skips)) for row in rows)),
        (Column("Corrections and rounds to skip", wraps=True), ("" for _ in rows)),
    ]
    body = table(columns)
    note = f"{count(len(rows), 'player')}, {sum(arrived)} already checked in."
    return Document(source.heading, "Check-in", (body,), (note,), moment=source.moment, to_write_on=True)


def table_numbers(source: Source) -> Document:
    """Enough of the tournament's tables for all who may still play, and any other that a game or a player has."""
    data = read_stage(source.desk, source.stage_id)
    snapshot, tournament = data.snapshot, data.rules.tournament_id
    staying = [entrant for entrant in snapshot.entrants if entrant.attendance is not Attendance.WITHDRAWN]
    with source.desk.reading() as session:
        closed, foreign = table_choice.closed_tables(session), table_choice.foreign_tables(session, tournament)
        own = sorted(read_tables(session.get_one(Tournament, tournament).tables)) or range(1, HIGHEST_TABLE + 1)
    free = [number for number in own if number not in closed and number not in foreign]
    used = {match.table for round_ in snapshot.rounds for match in round_.matches}
    used.update(entrant.fixed_table for entrant in staying)
    numbers = sorted({*free[: (len(staying) + 1) // 2], *filter(None, used)} - closed)
    if not numbers:
        raise Refusal("There are no players yet, and so no tables to number.")
    body = table([(Column("Table", RIGHT), numbers)])
    return Document(source.heading, "Table numbers", (body,), moment=source.moment, cards=tuple(map(str, numbers)))


def _by_name(source: Source) -> list[PlayerRow]:
    """Only the registered. The others are on the entry list."""
    rows = (row for row in players(source.desk, source.stage_id) if row.state is EntryState.REGISTERED)
    return sorted(rows, key=lambda row: fold(row.fields["latin_name"] or row.name))
