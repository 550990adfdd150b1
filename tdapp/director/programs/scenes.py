"""A refereed game as it is drawn, at any of its steps. It is read from the file alone, so any process can show it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from sqlalchemy import select
from sqlalchemy.orm import undefer

from tdapp.director.core.desk import Desk
from tdapp.director.programs import runs
from tdapp.director.programs.fixtures import fixtures
from tdapp.director.programs.runs import RunRow
from tdapp.director.reading.stage import read_rules, read_stage
from tdapp.engine.game.scenes import Contender, Scene
from tdapp.engine.words import count
from tdapp.models.programs import RunStep
from tdapp.referee import boards
from tdapp.referee.boards import BoardChoice
from tdapp.referee.pieces import colour_of_role
from tdapp.referee.records import Answer, Ending
from tdapp.referee.wire import Fault

FAULTS = {Fault.TIMEOUT: "too late", Fault.ILLEGAL: "illegal reply", Fault.CONNECTION: "no connection"}
_ENDINGS = {
    Ending.FINISHED: "Over",
    Ending.FORFEIT: "Forfeited",
    Ending.CANCELLED: "Cancelled",
    Ending.INTERRUPTED: "Interrupted",
}


@dataclass(frozen=True)
class BoardOptions:
    chosen: BoardChoice
    kinds: tuple[str, ...]


def board_options(desk: Desk, run_id: int) -> BoardOptions:
    with desk.reading() as session:
        rules = runs.stored_run(session, run_id).rules
        return BoardOptions(BoardChoice(**rules.board), tuple(boards.kinds(rules.extents)))


def status(run: RunRow) -> str:
    if run.outcome is None:
        return f"Step {run.steps}" if run.steps else "Starting"
    return f"{_ENDINGS.get(run.outcome.ending, 'Stopped')} after {count(run.steps, 'step')}"


def scene(desk: Desk, run_id: int, step: int | None = None, names: Mapping[int, str] | None = None) -> Scene:
    """By default as it stands now, and under the names that were recorded."""
    with desk.reading() as session:
        stored = runs.stored_run(session, run_id)
        run = runs.row_of(stored)
        number = run.steps if step is None else min(step, run.steps)
        which = select(RunStep).where(RunStep.run_id == run_id, RunStep.number.in_((number - 1, number)))
        shown = {row.number: row for row in session.scalars(which.options(undefer(RunStep.state)))}
    now, before, is_latest = shown.get(number), shown.get(number - 1), number == run.steps
    grids, facts = boards.draw(
        now.state if now else (),
        before.state if before else None,
        stored.rules.extents,
        BoardChoice(**stored.rules.board),
    )
    pieces = grids[0].key if grids else ()
    waiting, outcome = (stored.waiting, run.outcome) if is_latest else ({}, None)
    contenders = []
    for n, answer in enumerate(runs.answers_of(now) if now else [Answer()] * len(run.roles)):
        entry, is_out = run.entries[n], outcome is not None and n in outcome.forfeited
        contenders.append(
            Contender(
                run.roles[n],
                "By lot" if entry is None else (names or {}).get(entry, run.names[n]),
                colour_of_role(run.roles[n], pieces),
                answer.move,
                "forfeited" if is_out else FAULTS[answer.fault] if answer.fault else "",
                now.faults[n] if now else 0,
                answer.seconds or None,
                n in waiting.get("roles", ()),
                outcome.goals[n] if outcome and entry is not None else None,
            )
        )
    caption = status(run) if is_latest else f"Step {number} of {run.steps}" if number else "The start"
    drawn = Scene(run.title, f"{run.game} · {caption}", tuple(contenders), grids, facts, is_live=run.outcome is None)
    return replace(drawn, clock=waiting.get("clock", 0), since=waiting.get("since", 0))


def live_scenes(desk: Desk, stage_id: int) -> tuple[Scene, ...]:
    """The latest game of each match, in the latest round in which any has been played."""
    if not read_rules(desk, stage_id).profile.refereed:
        return ()
    with desk.reading():
        data = read_stage(desk, stage_id)
        names = {entry: data.name(entry) for entry in data.everyone}
        for number in range(data.snapshot.published, 0, -1):
            if latest := [each.runs[-1] for each in fixtures(desk, stage_id, number) if each.runs]:
                return tuple(scene(desk, run.id, names=names) for run in latest)
    return ()
