"""What the desk's decisions add to a stage as it is read: who is in, at what strength, and with what sanctions."""

from fractions import Fraction
from typing import Any

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from tdapp.director.guards.admission import rules_of
from tdapp.director.reading.parameters import STAGE, TOURNAMENT
from tdapp.engine.entries.entry_rules import Basis
from tdapp.engine.entries.lifecycle import EntryState, Status
from tdapp.engine.stage.sanctions import Sanction
from tdapp.models.event import Strength
from tdapp.models.rulings import FinalResult, Ruling, RulingKind
from tdapp.models.tournament import Entry, Member, Stage, Tournament

_UNREGISTERED = select(Entry.id).where(Entry.tournament_id == TOURNAMENT, Entry.state != EntryState.REGISTERED)
_SANCTIONS = (
    select(Ruling)
    .where(Ruling.stage_id == STAGE, Ruling.kind.in_((RulingKind.PENALTY, RulingKind.DISQUALIFICATION)))
    .order_by(Ruling.id)
)
_AT_CLOSING = (
    select(FinalResult.entry_id, FinalResult.rank, FinalResult.rating)
    .join(Entry)
    .join(Tournament)
    .where(Tournament.id == TOURNAMENT, (Tournament.status == Status.CLOSED) | (Tournament.resumes_as == Status.CLOSED))
)


def strength_basis(session: Session, stage_id: int) -> Basis:
    stage = session.get_one(Stage, stage_id)
    return rules_of(stage.tournament).basis(stage.position)


def strength_columns(basis: Basis) -> list[ColumnElement[Any]]:
    """The ``rank`` and ``rating`` that a stage goes by, for a query of members joined with their strengths."""
    event_rating = select(Entry.event_rating).where(Entry.id == Member.entry_id).correlate(Member).scalar_subquery()
    if basis is Basis.CURRENT:
        return [Strength.rank.label("rank"), func.coalesce(event_rating, Strength.rating).label("rating")]
    return [
        func.coalesce(func.nullif(Member.entry_rank, ""), Strength.rank).label("rank"),
        func.coalesce(event_rating, Member.entry_rating, Strength.rating).label("rating"),
    ]


def unregistered(session: Session, tournament_id: int) -> frozenset[int]:
    """Those who have only applied, are invited or wait. They are in no stage."""
    return frozenset(session.scalars(_UNREGISTERED, {"tournament": tournament_id}))


def sanctions(session: Session, stage_id: int) -> tuple[Sanction, ...]:
    return tuple(
        Sanction(r.entry_id, r.reason, r.amount or Fraction(0), r.round_number, r.kind is RulingKind.DISQUALIFICATION)
        for r in session.scalars(_SANCTIONS, {"stage": stage_id})
        if r.entry_id
    )


def strengths_at_closing(session: Session, tournament_id: int) -> dict[int, tuple[str, Fraction | None]]:
    """Empty unless the tournament is closed."""
    rows = session.execute(_AT_CLOSING, {"tournament": tournament_id})
    return {entry: (rank, rating) for entry, rank, rating in rows}
