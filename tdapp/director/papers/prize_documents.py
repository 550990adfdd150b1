"""The documents of the prize-giving."""

from collections import Counter
from collections.abc import Sequence

from tdapp.director.papers.document_parts import RIGHT, Columns, Source, table
from tdapp.director.places.final_ranking import all_turns, deciding_standings
from tdapp.director.places.prizes import has_start_scores, prize_plan, winners
from tdapp.director.places.standings import StandingRow, StandingsView
from tdapp.director.reading.stage import read_stage
from tdapp.director.setup import event
from tdapp.engine.entries.band_scale import band_letter
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.history import Status
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.words import both_names, ordinal, points
from tdapp.reports.document import Certificate, Column, Document, Number


def prize_list(source: Source) -> Document:
    view = winners(source.desk, source.stage_id, after_round=source.round_number, most_names=20)
    rows = view.rows
    people = [row.winner for row in rows]
    columns: Columns = [
        (Column("Prize", wraps=True, bold=True), (row.title for row in rows)),
        (Column("Winner", wraps=True), (both_names(p.name, p.latin_name) if p else "Nobody" for p in people)),
        (Column(source.strength, RIGHT, optional=True), (p.rank if p else "" for p in people)),
        (Column("Club", wraps=True, optional=True), (p.club if p else "" for p in people)),
        (Column("Place", RIGHT), (p.place if p else "" for p in people)),
        (Column("Wins", RIGHT), (Number(row.wins, points(row.wins)) if row.winner else "" for row in rows)),
        (Column("Award", wraps=True, optional=True), (row.award for row in rows)),
    ]
    body = table(columns)
    remarks = dict.fromkeys(f"{row.prize}. {row.remark}" for row in rows if row.remark)
    notes = (*view.warnings, *view.notes, *remarks)
    return Document(source.tournament_heading, f"Prizes {view.standings.title}", (body,), notes)


def prize_certificates(source: Source) -> Document:
    view = winners(source.desk, source.stage_id, after_round=source.round_number)
    won = [(row.winner, row.prize + (" (shared)" if row.tied else "")) for row in view.rows if row.winner]
    if not won:
        raise Refusal("Nobody has won a prize yet, so there are no certificates for winners.")
    return _certificates(source, view.standings, won)


def certificates_for_all(source: Source) -> Document:
    """Until the last result is in they name no place, so that they can be printed and signed ahead."""
    view = deciding_standings(source.desk, source.stage_id, source.round_number)
    data, turns = read_stage(source.desk, source.stage_id), all_turns(source.desk, source.stage_id, source.round_number)

    def takes_part(entry: int) -> bool:
        still_may = not view.is_final and data.entrant(entry).attendance is not Attendance.WITHDRAWN
        return still_may or any(turn.status is Status.PLAYED for turn in turns[entry])

    rows = [row for row in view.rows if source.band in (None, row.band) and takes_part(row.entry)]
    if not rows:
        raise Refusal("There are no players to give certificates to.")

    sharing = Counter(row.place for row in view.rows)
    at = source.desk, source.stage_id
    by_wins = prize_plan(*at).lower_bands_by_wins and has_start_scores(*at)

    def achievement(row: StandingRow) -> str:
        if not view.is_final:
            return "for taking part"
        # A band whose prizes go by wins would otherwise have two different firsts.
        has_band_place = view.bands and not (row.band and by_wins)
        in_band = f", {ordinal(row.band_place)} in band {band_letter(row.band)}" if has_band_place else ""
        return f"{ordinal(row.place)} place{' (shared)' if sharing[row.place] > 1 else ''}{in_band}"

    return _certificates(source, view, [(row, achievement(row)) for row in rows])


def _certificates(source: Source, view: StandingsView, earned: Sequence[tuple[StandingRow, str]]) -> Document:
    details = event.details(source.desk)
    signer = f"{details.director}, tournament director" if details.director else "Tournament director"
    certificates = tuple(
        Certificate(
            both_names(row.spoken_name, row.latin_name),
            achievement,
            " · ".join(filter(None, (row.rank, row.club))),
            occasion(details),
            signer,
        )
        for row, achievement in earned
    )
    columns: Columns = [
        (Column("Name", wraps=True), (certificate.name for certificate in certificates)),
        (Column("For", wraps=True), (certificate.achievement for certificate in certificates)),
        (Column(source.strength, RIGHT, optional=True), (row.rank for row, _ in earned)),
        (Column("Club", wraps=True, optional=True), (row.club for row, _ in earned)),
    ]
    body = table(columns)
    return Document(source.tournament_heading, f"Certificates {view.title}", (body,), certificates=certificates)


def _days(details: event.Details) -> str:
    days = [day for day in dict.fromkeys((details.start_date, details.end_date)) if day]
    texts = [f"{day.day} {day:%B %Y}" for day in days]
    if len(days) == 2 and days[0].replace(day=1) == days[1].replace(day=1):
        texts[0] = str(days[0].day)
    return " to ".join(texts)


def occasion(details: event.Details) -> str:
    """Where and when."""
    return ", ".join(filter(None, (details.venue, _days(details))))
