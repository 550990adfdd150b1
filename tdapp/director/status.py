"""What a status or a lock would refuse, asked before the work of a draw or a challenge is done."""

from tdapp.director import keyboard, step_checks
from tdapp.director.desk import Desk
from tdapp.director.upkeep import frozen_refusal
from tdapp.engine.lifecycle import FROZEN
from tdapp.models.tournament import Stage


def refuse_if_blocked(desk: Desk, stage_id: int) -> None:
    """Saving a stage's first games would refuse the same. Asking first gives the true cause, and gives it at once."""
    with desk.reading() as session:
        stage = session.get_one(Stage, stage_id)
        keyboard.refuse_if_read_only(session)
        if stage.tournament.status in FROZEN:
            raise frozen_refusal(stage.tournament)
        if not step_checks.is_drawn(session, stage_id):
            step_checks.let_pair(session, stage)


def refuse_if_no_challenges(desk: Desk, stage_id: int) -> None:
    with desk.reading() as session:
        tournament = session.get_one(Stage, stage_id).tournament
        if tournament.no_challenges:
            raise keyboard.locked(session, f"{tournament.name} takes no new challenges.")
