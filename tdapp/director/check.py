"""Verify the file, and what must always hold in an event."""

from collections import Counter
from collections.abc import Iterator

from sqlalchemy import text

from tdapp.director import event
from tdapp.director.desk import Desk
from tdapp.director.stage import StageData, read_stage
from tdapp.engine.errors import Refusal


def check(desk: Desk) -> list[str]:
    """Every problem found. An empty list means that all is well."""
    with desk.reading() as session:
        problems = [
            f"The file is damaged: {fault}"
            for fault in session.scalars(text("PRAGMA integrity_check"))
            if fault != "ok"
        ]
        problems += (
            f"Row {row} of {table} refers to a missing {parent}."
            for table, row, parent, _ in session.execute(text("PRAGMA foreign_key_check"))
        )
        if problems:
            return problems
        for stage in event.stages(desk):
            try:
                problems += (f"{stage.name}: {problem}" for problem in _stage_problems(read_stage(desk, stage.id)))
            except Refusal as refusal:
                problems.append(f"{stage.name}: {refusal}")
        return problems


def _stage_problems(data: StageData) -> Iterator[str]:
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
        playing = [entry for match in round_.matches for entry in match.entrants]
        # Where partners rotate, a substitute has a second match.
        seats = Counter([*(set(playing) if data.system.rotates else playing), *round_.byes, *round_.unassigned])
        yield from (
            f"{data.name(entry)} is in round {round_.number} twice." for entry, times in seats.items() if times > 1
        )
        tables = Counter(
            match.table for match in round_.matches if match.table and not (data.rules.queues and match.is_over)
        )
        yield from (
            f"round {round_.number} has two games at table {table}." for table, times in tables.items() if times > 1
        )
        for match in round_.matches:
            if (len(match.sides) != 2 and not data.system.any_sides) or not all(match.sides) or not match.games:
                yield f"the match at table {match.table} of round {round_.number} is incomplete."
