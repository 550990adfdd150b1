"""What a status or a lock would refuse, asked before the work of a draw or a challenge is done."""

from sqlalchemy.orm import Session

from tdapp.director.core import actors
from tdapp.director.core.desk import Desk
from tdapp.director.guards import first_draw_checks
from tdapp.director.guards.enforcement import frozen_refusal
from tdapp.engine.entries.lifecycle import FROZEN
from tdapp.engine.text import say
from tdapp.models.tournament import Stage, Tournament


def tournament_of(session: Session, stage_id: int) -> Tournament:
    return session.get_one(Stage, stage_id).tournament


def open_tournament(session: Session, stage_id: int) -> Tournament:
    """The stage's tournament. Raises `Locked` if it is closed, parked or deleted."""
    tournament = tournament_of(session, stage_id)
    if tournament.status in FROZEN:
        raise frozen_refusal(tournament)
    return tournament


def refuse_if_blocked(desk: Desk, stage_id: int) -> None:
    """Refuse a draw that could not be saved. Asking before it is worked out gives the true cause, and at once."""
    with desk.reading() as session:
        actors.refuse_if_read_only(session)
        open_tournament(session, stage_id)
        if not first_draw_checks.is_drawn(session, stage_id):
            first_draw_checks.let_pair(session, session.get_one(Stage, stage_id))


def refuse_if_no_challenges(desk: Desk, stage_id: int) -> None:
    with desk.reading() as session:
        tournament = tournament_of(session, stage_id)
        if tournament.no_challenges:
            raise actors.locked(session, say("{tournament} takes no new challenges.", tournament=tournament.title))
