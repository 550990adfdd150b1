"""What is done at the end of every command, from the rows that it changed."""

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from tdapp.director.core import actors
from tdapp.director.core.actors import Locked
from tdapp.director.core.desk import Changed, Desk
from tdapp.director.core.work import Work
from tdapp.director.guards import admission, first_draw_checks
from tdapp.engine.entries.lifecycle import FLOW, FROZEN, Status
from tdapp.engine.text import say
from tdapp.models import journal
from tdapp.models.hall import RoundClock
from tdapp.models.play import Match, Round
from tdapp.models.rulings import FinalResult
from tdapp.models.tournament import Entry, Stage, Tournament

_DRAW = {"round", "side"}
"""The tables that change when games are made or removed, and not when a result comes in."""
_NEVER_FROZEN = {FinalResult.__tablename__, RoundClock.__tablename__}
_FROZEN = select(Tournament).where(Tournament.status.in_(FROZEN))


def enforce(desk: Desk, work: Work, changed: Changed) -> None:
    """Raises `Refusal` if the change breaks a lock or a cap. Afterwards every new entry has its state."""
    session, step, tables = work.session, changed.step, changed.tables
    actors.refuse_if_read_only(session)
    if frozen := session.scalars(_FROZEN).all():
        # Its own row stays open, for the name, the prizes and what an export states.
        touched = journal.owners_changed(session, step, tables - _NEVER_FROZEN, Tournament.__tablename__)
        moved = _status_changes(session, step)
        for tournament in frozen:
            if tournament.id in touched and tournament.id not in moved:
                raise frozen_refusal(tournament)
    if tables & {"entry", "member", "tournament"}:
        admission.settle(work, step)


def move_statuses(desk: Desk, work: Work, changed: Changed) -> None:
    """Move the statuses on with the facts. A result costs nothing here."""
    session, step, tables = work.session, changed.step, changed.tables
    if "entry" in tables:
        entered = select(Tournament).where(
            Tournament.status == Status.NEW, Tournament.id.in_(select(Entry.tournament_id))
        )
        touched = journal.owners_changed(session, step, {"entry"}, Tournament.__tablename__)
        for tournament in session.scalars(entered.where(Tournament.id.in_(touched))).all():
            tournament.status = Status.REGISTRATION
    if tables & _DRAW:
        _follow_the_draw(work, step, tables & _DRAW)
    if tables & {"entry", *_DRAW}:
        work.effects += (
            f"{session.get_one(Tournament, tournament_id).title} goes from {old} to {new}."
            for tournament_id, (old, new) in _status_changes(session, step).items()
        )


def frozen_refusal(tournament: Tournament) -> Locked:
    title = tournament.title
    if tournament.status is Status.CLOSED:
        return Locked(
            say(
                "{tournament} is closed, so its entries, rounds and results cannot change. "
                "Reopen it under Desk > Status and locks (tdapp status).",
                tournament=title,
            )
        )
    if tournament.status is Status.PARKED:
        return Locked(
            say(
                "{tournament} is parked, so its entries, rounds and results cannot change. "
                "Resume it under Desk > Status and locks (tdapp status).",
                tournament=title,
            )
        )
    return Locked(
        say(
            "{tournament} is deleted, so its entries, rounds and results cannot change. "
            "Restore it under Desk > Status and locks (tdapp status).",
            tournament=title,
        )
    )


def _status_changes(session: Session, step: journal.Step) -> dict[int, tuple[str, str]]:
    return {
        row_id: (change.old["status"], change.new["status"])
        for row_id, change in journal.changes_to(session, step, Tournament.__tablename__).items()
        if change.old and change.new and change.old["status"] != change.new["status"]
    }


def _follow_the_draw(work: Work, step: journal.Step, tables: set[str]) -> None:
    """A stage's first games must pass the checks. They take the status forward, and their removal takes it back."""
    session = work.session
    touched = journal.owners_changed(session, step, tables, Tournament.__tablename__)
    for tournament in session.scalars(select(Tournament).where(Tournament.id.in_(touched))).all():
        if tournament.status in FROZEN:
            continue
        reached = min(Status.REGISTRATION, tournament.status, key=FLOW.index)
        for stage in session.scalars(
            select(Stage).filter_by(tournament_id=tournament.id).order_by(Stage.position)
        ).all():
            if first_draw_checks.is_drawn(session, stage.id):
                reached = Status.PLAY if first_draw_checks.has_begun(session, stage.id) else Status.PAIRING
                if _is_first_draw(session, step, stage.id):
                    work.warnings += first_draw_checks.let_pair(session, stage)
        tournament.status = reached


def _is_first_draw(session: Session, step: journal.Step, stage_id: int) -> bool:
    """Whether this step made all the stage's rounds and matches. Ids rise, so it did if it made the oldest."""
    oldest = {
        t.__tablename__: session.scalar(select(func.min(t.id)).filter_by(stage_id=stage_id)) for t in (Round, Match)
    }
    return all(journal.made(session, step, table, row_id) for table, row_id in oldest.items() if row_id)
