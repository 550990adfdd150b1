"""What a status or a lock would refuse, asked before the work of a draw or a challenge is done."""

from sqlalchemy.orm import Session

from tdapp.director import keyboard, step_checks
from tdapp.director.desk import Desk
from tdapp.director.upkeep import frozen_refusal
from tdapp.engine.lifecycle import FROZEN
from tdapp.models.tournament import Stage, Tournament


def tournament_of(session: Session, stage_id: int) -> Tournament:
    return session.get_one(Stage, stage_id).tournament


def open_tournament(session: Session, stage_id: int) -> Tournament:
    """Raises `Locked` if it is closed, parked or deleted."""
    tournament = tournament_of(session, stage_id)
    if tournament.status in FROZEN:
        raise frozen_refusal(tournament)
    return tournament


def refuse_if_blocked(desk: Desk, stage_id: int) -> None:
    """Saving a stage's first games would refuse the same. Asking first gives the true cause, and gives it at once."""
    with desk.reading() as session:
        keyboard.refuse_if_read_only(session)
        open_tournament(session, stage_id)
        if not step_checks.is_drawn(session, stage_id):
            step_checks.let_pair(session, session.get_one(Stage, stage_id))


def refuse_if_no_challenges(desk: Desk, stage_id: int) -> None:
    with desk.reading() as session:
        tournament = tournament_of(session, stage_id)
        if tournament.no_challenges:
            raise keyboard.locked(session, f"{tournament.title} takes no new challenges.")
