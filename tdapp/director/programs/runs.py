"""The record of each refereed game: writing it as it is played, and reading it back.

These tables are outside the undo journal. Undo takes back a result, and never what the programs did.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass

from sqlalchemy import delete, select
from sqlalchemy.orm import Session, undefer

from tdapp.director.core.desk import Desk
from tdapp.engine.errors import Refusal
from tdapp.engine.game.addresses import BUILT_IN, Address, read_address
from tdapp.engine.game.referee_settings import REFEREE_KEYS, RefereeSettings
from tdapp.models.programs import LibraryGame, OwedAbort, PlayedRules, Run, RunStep
from tdapp.referee.boards import BoardChoice, widened
from tdapp.referee.records import Answer, Conditions, Ending, Outcome, Plan, Step, Waiting, ggp_base_json
from tdapp.referee.validator import CHANCE
from tdapp.referee.wire import Fault

Owed = tuple[str, Address]


@dataclass(frozen=True)
class RunRow:
    id: int
    match_id: int
    game_number: int
    title: str
    game: str
    digest: str
    roles: tuple[str, ...]
    entries: tuple[int | None, ...]
    names: tuple[str, ...]
    """By role. The role of chance has no entry and no name."""
    steps: int
    faults: tuple[int, ...]
    outcome: Outcome | None
    """None while it is being played."""
    for_ruling: bool


def begin(
    session: Session,
    plan: Plan,
    game_id: int,
    entries: Sequence[int],
    settings: RefereeSettings,
    *,
    match_id: int,
    game_number: int,
    title: str,
) -> int:
    """Before any player hears of it, so that after a crash each can be told that it is off."""
    game = session.get_one(LibraryGame, game_id)
    rules = session.scalar(select(PlayedRules).filter_by(digest=game.digest)) or PlayedRules(
        digest=game.digest, name=game.name, text=game.text, roles=game.roles, extents=game.extents
    )
    seats = ([entry, seat.name, str(seat.address or BUILT_IN)] for entry, seat in zip(entries, plan.seats, strict=True))
    run = Run(
        match_id=match_id,
        game_number=game_number,
        title=title,
        rules=rules,
        wire_id=plan.match_id,
        seats=[None if role == CHANCE else next(seats) for role in game.roles],
        settings={key: text for key, text in settings.as_text().items() if key in REFEREE_KEYS},
        seed=plan.seed,
        faults=[0] * len(game.roles),
    )
    session.add(run)
    session.add_all(OwedAbort(wire_id=plan.match_id, address=str(s.address)) for s in plan.seats if s.address)
    session.flush()
    return run.id


def store(session: Session, news: Mapping[int, Iterable[Step | Waiting]]) -> None:
    """Add each game's news, which comes by the id of its record."""
    for run in session.scalars(select(Run).where(Run.id.in_(news))).all():
        _store(session, run, news[run.id])


def _store(session: Session, run: Run, news: Iterable[Step | Waiting]) -> None:
    for each in news:
        if isinstance(each, Waiting):
            run.waiting = {**asdict(each), "roles": sorted(each.roles)}
            continue
        run.steps = each.number
        run.faults = [
            total + bool(answer.fault and each.number) for total, answer in zip(run.faults, each.answers, strict=True)
        ]
        answers = [[a.move, a.fault and a.fault.value, a.reason, a.reply, a.meant, a.seconds] for a in each.answers]
        session.add(
            RunStep(run_id=run.id, number=each.number, at=each.at, answers=answers, faults=run.faults, state=each.state)
        )
        run.rules.extents, run.waiting = widened(run.rules.extents, each.state), {}


def end(session: Session, run_id: int, outcome: Outcome, *, for_ruling: bool = False) -> None:
    run = session.get_one(Run, run_id)
    run.ending, run.reason, run.for_ruling, run.waiting = outcome.ending.value, outcome.reason, for_ruling, {}
    run.goals, run.forfeited = list(outcome.goals), sorted(outcome.forfeited)
    if outcome.ending is not Ending.INTERRUPTED:
        told = OwedAbort.address.not_in(list(map(str, outcome.untold)))
        session.execute(delete(OwedAbort).where(OwedAbort.wire_id == run.wire_id, told))


def owed_aborts(session: Session) -> list[Owed]:
    """The programs that have yet to be told that their game has ended."""
    playing = select(Run.wire_id).where(Run.ending.is_(None))
    rows = session.execute(select(OwedAbort.wire_id, OwedAbort.address).where(OwedAbort.wire_id.not_in(playing)))
    return [(wire_id, address) for wire_id, text in rows if (address := read_address(text))]


def settle_aborts(session: Session, told: Iterable[Owed]) -> None:
    for wire_id, address in told:
        session.execute(delete(OwedAbort).filter_by(wire_id=wire_id, address=str(address)))


def unfinished(desk: Desk) -> list[RunRow]:
    with desk.reading() as session:
        return [row_of(run) for run in session.scalars(select(Run).where(Run.ending.is_(None)))]


def runs(desk: Desk, match_ids: Collection[int] | None = None) -> list[RunRow]:
    """The earliest first. Without ids, all of the event, those of matches that were taken back too."""
    with desk.reading() as session:
        which = select(Run) if match_ids is None else select(Run).where(Run.match_id.in_(match_ids))
        return [row_of(run) for run in session.scalars(which.order_by(Run.id))]


def run_row(desk: Desk, run_id: int) -> RunRow:
    with desk.reading() as session:
        return row_of(stored_run(session, run_id))


def steps(desk: Desk, run_id: int, *, first: int = 0, with_states: bool = False) -> list[Step]:
    with desk.reading() as session:
        which = select(RunStep).where(RunStep.run_id == run_id, RunStep.number >= first).order_by(RunStep.number)
        rows = session.scalars(which.options(undefer(RunStep.state)) if with_states else which)
        return [Step(row.number, answers_of(row), tuple(row.state) if with_states else (), row.at) for row in rows]


def match_json(desk: Desk, run_id: int) -> str:
    """In the form of ggp-base."""
    with desk.reading() as session:
        run, played = stored_run(session, run_id), steps(desk, run_id, with_states=True)
        row = row_of(run)
        if not played:
            raise Refusal("That game ended before its start, so there is nothing to export.")
        conditions = Conditions.of(RefereeSettings().changed(run.settings))
        return ggp_base_json(run.wire_id, conditions, row.names, played, row.outcome)


def choose_board(desk: Desk, run_id: int, choice: BoardChoice) -> None:
    """For every match of that game, in the hall too."""
    with desk.recording() as session:
        stored_run(session, run_id).rules.board = asdict(choice)


def stored_run(session: Session, run_id: int) -> Run:
    if (run := session.get(Run, run_id)) is None:
        raise Refusal(f"There is no record {run_id}.")
    return run


def answers_of(step: RunStep) -> tuple[Answer, ...]:
    return tuple(Answer(move, fault and Fault(fault), *rest) for move, fault, *rest in step.answers)


def row_of(run: Run) -> RunRow:
    return RunRow(
        run.id,
        run.match_id,
        run.game_number,
        run.title,
        run.rules.name,
        run.rules.digest,
        tuple(run.rules.roles),
        tuple(seat and seat[0] for seat in run.seats),
        tuple(seat[1] if seat else "" for seat in run.seats),
        run.steps,
        tuple(run.faults),
        Outcome(Ending(run.ending), tuple(run.goals), run.reason, frozenset(run.forfeited)) if run.ending else None,
        run.for_ruling,
    )
