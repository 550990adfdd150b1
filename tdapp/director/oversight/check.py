"""Verify the file, and what must always hold in an event."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from sqlalchemy import text
from sqlalchemy.exc import StatementError
from sqlalchemy.orm import Session

from tdapp.director.core.desk import Desk
from tdapp.director.opening.desks import open_desk
from tdapp.director.oversight import check_rows
from tdapp.director.reading.stage import StageData, read_stage
from tdapp.director.setup import event
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.snapshot import Match, Round

# What reading raises where a value is not of its column's kind, or a row lacks its parts.
_UNREADABLE = (LookupError, ValueError, TypeError, AttributeError, ArithmeticError, StatementError)


def check_file(path: Path) -> list[str]:
    """It is only read, so it may be open in the window."""
    with open_desk(path, write=False) as desk:
        return check(desk)


def check(desk: Desk) -> list[str]:
    """Every problem found. An empty list means that all is well. Each layer needs the one before it to be sound."""
    with desk.reading() as session:
        return list(_of_the_file(session)) or list(check_rows.problems(session)) or list(_of_the_stages(desk))


def _of_the_file(session: Session) -> Iterator[str]:
    faults = session.scalars(text("PRAGMA integrity_check")).all()
    yield from (f"The file is damaged: {fault}" for fault in faults if fault != "ok")
    for table, row, parent, _ in session.execute(text("PRAGMA foreign_key_check")):
        yield f"Row {row} of {table} refers to a missing {parent}."


def _of_the_stages(desk: Desk) -> Iterator[str]:
    for stage in event.stages(desk):
        try:
            data = read_stage(desk, stage.id)
            problems = [*_of_the_rounds(data), *_of_the_spots(data)]
            problems += (
                p for dated in data.snapshot.dated for p in _of_a_match(data, dated.match, "outside the rounds")
            )
            problems = problems or [*data.system.faults(data.snapshot), *_of_the_standings(data)]
        except Refusal as refusal:
            problems = [str(refusal)]
        except _UNREADABLE as error:
            problems = [f"its games and settings do not fit together ({type(error).__name__}: {error})."]
        yield from (f"{stage.name}: {problem}" for problem in problems)


def _of_the_rounds(data: StageData) -> Iterator[str]:
    rounds = data.snapshot.rounds
    if [round_.number for round_ in rounds] != list(range(1, len(rounds) + 1)):
        yield "the rounds are not numbered without a gap."
    if len(rounds) > data.snapshot.settings.rounds:
        yield "more rounds are drawn than are planned."
    for round_ in rounds:
        if not round_.published and round_ is not rounds[-1]:
            yield f"round {round_.number} is a draft, but not the last round."
        if not round_.published and any(match.has_result for match in round_.matches):
            yield f"round {round_.number} is a draft, but has results."
        yield from _of_the_seats(data, round_)
        for match in round_.matches:
            yield from _of_a_match(data, match, f"of round {round_.number}")
    if data.rules.queues:
        # A table is used again and again, but by one match at a time.
        on = Counter(m.table for round_ in rounds for m in round_.matches if m.table and not m.is_over)
        yield from (f"two matches are on at table {table}." for table, times in on.items() if times > 1)


def _of_the_seats(data: StageData, round_: Round) -> Iterator[str]:
    playing = [entry for match in round_.matches for entry in dict.fromkeys(match.entrants)]
    # A substitute has a second match.
    seats = Counter(
        [*(set(playing) if Action.SUBSTITUTE in data.rules.actions else playing), *round_.byes, *round_.unassigned]
    )
    yield from (f"{data.name(entry)} is in round {round_.number} twice." for entry, n in seats.items() if n > 1)
    tables = Counter(match.table for match in round_.matches if match.table and not data.rules.queues)
    yield from (f"round {round_.number} has two games at table {table}." for table, n in tables.items() if n > 1)


def _of_a_match(data: StageData, match: Match, when: str) -> Iterator[str]:
    which = f"the match at table {match.table} {when}" if match.table else f"match {match.id} {when}"
    if not data.system.seats(len(match.sides)) or not all(match.sides) or not match.games:
        yield f"{which} is incomplete."
    elif any(game.result and len(game.result.scores) != len(match.sides) for game in match.games):
        yield f"{which} lacks a score for one of its sides."
    yield from (f"{data.name(entry)} is twice in {which}." for entry, n in Counter(match.entrants).items() if n > 1)


def _of_the_spots(data: StageData) -> Iterator[str]:
    spots = Counter(entrant.spot for entrant in data.snapshot.entrants if entrant.spot)
    yield from (f"two entrants hold spot {spot.number} of pool {spot.pool + 1}." for spot, n in spots.items() if n > 1)
    for match, _ in data.system.outdated(data.snapshot):
        yield f"{data.versus(match.sides)} does not follow from the spots and the earlier results."


def _of_the_standings(data: StageData) -> Iterator[str]:
    rows = data.places()
    listed = Counter(row.entrant for row in rows)
    yield from (f"{data.name(entry)} is in the standings twice." for entry, times in listed.items() if times > 1)
    if rows and min(row.place for row in rows) != 1:
        yield "nobody is first in the standings."
