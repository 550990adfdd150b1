"""The desk's records on paper: entries, fees, final results, games, rulings and the log. None has a private note."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from tdapp.director.guards.fee_accounts import totals, writer
from tdapp.director.oversight import closing, game_list, logbook, rulings
from tdapp.director.papers.document_parts import CENTRE, RIGHT, Columns, Source, table
from tdapp.director.people import entry_list, fees
from tdapp.director.reading.announcement_rows import on_show
from tdapp.director.setup import event
from tdapp.engine.entries.lifecycle import SETTLED_FIRST
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.words import count
from tdapp.reports.document import Cell, Column, Document, Number, Table


def entries(source: Source) -> Document:
    at = source.desk, source.stage_id
    rows = [row for row in entry_list.entry_views(*at) if row.attendance is not Attendance.WITHDRAWN]

    rows.sort(key=lambda row: SETTLED_FIRST.index(row.state))
    numbers = {state: itertools.count(1) for state in SETTLED_FIRST}
    columns: Columns = [
        (Column("No.", RIGHT), (next(numbers[row.state]) for row in rows)),
        (Column("Name", wraps=True), (row.name for row in rows)),
        (Column("Strength", optional=True), (row.strength for row in rows)),
        (Column("Plays as", optional=True), (row.event_strength for row in rows)),
        (Column("Club", wraps=True, optional=True), (row.club for row in rows)),
        (Column("Starts in", optional=True), (row.late_start for row in rows)),
        (Column("Entered"), (row.terms["entered"] for row in rows)),
        (Column("Comment", wraps=True, optional=True), (row.terms["comment"] for row in rows)),
    ]
    whole = table(columns)
    parts = [
        replace(whole, heading=state.label, rows=own)
        for state in SETTLED_FIRST
        if (own := tuple(cells for row, cells in zip(rows, whole.rows, strict=True) if row.state is state))
    ]
    note = f"{entry_list.places_in_words(*at)}."
    return Document(source.tournament_heading, "Entries", tuple(parts or [whole]), (note,), moment=source.moment)


def fee_list(source: Source) -> Document:
    rows = [row for row in fees.accounts(source.desk) if row.due or row.paid]
    if not rows:
        raise Refusal("No fee is due or paid. Set one in the entry rules.")
    sums, money = totals(rows), writer(rows)

    def amounts(values: Iterable[Fraction], total: Fraction) -> list[Cell]:
        return [*(Number(value, money(value)) if value else "" for value in values), Number(total, money(total))]

    columns: Columns = [
        (Column("Name", wraps=True), [*(row.name for row in rows), "Total"]),
        (Column("Club", wraps=True, optional=True), [*(row.club for row in rows), ""]),
        (Column("Due", RIGHT), amounts((row.due for row in rows), sums["due"])),
        (Column("Paid", RIGHT), amounts((row.paid for row in rows), sums["paid"])),
        (Column("Waived", RIGHT), amounts((row.waived for row in rows), sums["waived"])),
        (Column("Owed", RIGHT, bold=True), amounts((max(row.owed, Fraction(0)) for row in rows), sums["owed"])),
    ]
    if sums["to_pay_back"]:
        back = amounts((max(-row.owed, Fraction(0)) for row in rows), sums["to_pay_back"])
        columns.append((Column("To pay back", RIGHT), back))
    body = replace(table(columns), bold_rows=frozenset([len(rows)]))
    return Document(_event(source), "Fees", (body,), moment=source.moment)


def final_results(source: Source) -> Document:
    rows = closing.stored_results(source.desk, source.stage_id)
    columns: Columns = [
        (Column("Place", RIGHT, bold=True), (row.place for row in rows)),
        (Column("Name", wraps=True), (row.name for row in rows)),
        (Column("Rank", RIGHT, optional=True), (source.rank(row.rank) for row in rows)),
        (Column("Rating", RIGHT, optional=True), (source.rating(row.rating, row.rank) for row in rows)),
        (Column("Reached", wraps=True, optional=True), (row.stage for row in rows)),
        (Column("Comment", wraps=True, optional=True), (row.remark for row in rows)),
    ]
    body = table(columns)
    notes = tuple(f"{text}." for text in [closing.winners_in_words(rows)] if text)
    return Document(source.tournament_heading, "Final results", (body,), notes, moment="Closed")


def games(source: Source, player: int | None = None, name: str = "") -> Document:
    rows = game_list.games(source.desk, player=player)
    columns: Columns = [
        (Column("Stage", wraps=True, optional=True), (row.stage for row in rows)),
        (Column("When"), (row.when for row in rows)),
        (Column("Table", CENTRE, optional=True), (row.table or "" for row in rows)),
        (Column("Player", wraps=True), (row.sides[0] for row in rows)),
        (Column("Result", CENTRE, bold=True), (row.result for row in rows)),
        (Column("Against", wraps=True, optional=True), (row.others for row in rows)),
        (Column("Notes", wraps=True, optional=True), (", ".join(row.marks) for row in rows)),
    ]
    body = table(columns)
    title = f"Games of {name}" if name else "All games"
    return Document(_event(source), title, (body,), (f"{count(len(rows), 'game')}.",), moment=source.moment)


def ruling_list(source: Source) -> Document:
    rows = rulings.rulings(source.desk)
    if not rows:
        raise Refusal("No ruling has been made.")
    columns: Columns = [
        (Column("When"), (f"{row.at:%Y-%m-%d %H:%M}" for row in rows)),
        (Column("Director", wraps=True, optional=True), (row.director for row in rows)),
        (Column("Ruling", wraps=True), (row.in_full for row in rows)),
        (Column("Reason", wraps=True), (row.reason for row in rows)),
    ]
    return Document(_event(source), "Rulings", (table(columns),), moment=source.moment)


def log(source: Source, lines: Sequence[event.LogEntry] | None = None, about: str = "") -> Document:
    """``lines`` are those that a search found, and ``about`` is what it looked for."""
    rows = event.log(source.desk) if lines is None else lines
    columns: Columns = [
        (Column("No.", RIGHT), (row.number for row in rows)),
        (Column("When"), map(logbook.when, rows)),
        (Column("Who", wraps=True, optional=True), (row.who for row in rows)),
        (Column("What", wraps=True), map(logbook.in_full, rows)),
    ]
    title = f"Log: {about}" if about else "Log"
    return Document(_event(source), title, (table(columns),), moment=source.moment)


def _event(source: Source) -> str:
    return event.details(source.desk).name


def announcements(source: Source) -> Document:
    notices = tuple(item.notice for item in on_show(source.desk))
    if not notices:
        raise Refusal("No announcement is on show. Write one under Hall, Announcements, or show a draft.")
    columns = Column("Shown"), Column("Subject", wraps=True, bold=True), Column("Text", wraps=True)
    body = Table(columns, tuple((notice.moment, notice.subject, notice.text) for notice in notices))
    return Document(event.details(source.desk).name, "Announcements", (body,), moment=source.moment, notices=notices)
