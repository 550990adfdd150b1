"""Small questions about one tournament, asked of its rows."""

from collections.abc import Sequence

from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from tdapp.models.play import Match, Round, Side, SideEntry, SitOut, SitOutKind
from tdapp.models.tournament import Entry, Stage


def entries_of(session: Session, tournament_id: int) -> Sequence[Entry]:
    return session.scalars(select(Entry).filter_by(tournament_id=tournament_id).order_by(Entry.id)).all()


def first_stage(session: Session, tournament_id: int) -> int:
    return session.scalars(select(Stage.id).filter_by(tournament_id=tournament_id).order_by(Stage.position)).all()[0]


def has_started(session: Session, tournament_id: int) -> bool:
    published = select(Round.id).join(Stage).where(Stage.tournament_id == tournament_id, Round.published)
    return session.scalar(published) is not None or bool(having_played(session, tournament_id))


def having_played(session: Session, tournament_id: int) -> set[int]:
    own = select(Stage.id).filter_by(tournament_id=tournament_id)
    games = (
        select(SideEntry.entry_id)
        .join(Side)
        .join(Match, Match.id == Side.match_id)
        .outerjoin(Round)
        .where(Match.stage_id.in_(own), or_(Round.published, Match.round_id.is_(None)))
    )
    byes = select(SitOut.entry_id).join(Round).where(Round.stage_id.in_(own), Round.published)
    return {*session.scalars(games), *session.scalars(byes.where(SitOut.kind != SitOutKind.UNASSIGNED))}
