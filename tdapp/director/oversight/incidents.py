"""Private notes of what happened, open or resolved. The log says that there is one, and never what it says."""

import datetime
from dataclasses import dataclass

from sqlalchemy import func, select

from tdapp.director.core import actors
from tdapp.director.core.desk import Desk
from tdapp.director.oversight.game_list import match_title
from tdapp.engine.errors import Refusal
from tdapp.engine.words import full_name, tidy
from tdapp.models.event import Player
from tdapp.models.rulings import Incident


@dataclass(frozen=True)
class IncidentRow:
    id: int
    at: datetime.datetime
    director: str
    about: str
    text: str
    player: int | None
    match: int | None
    resolved_at: datetime.datetime | None
    outcome: str

    @property
    def state(self) -> str:
        return "Resolved" if self.resolved_at else "Open"


def incidents(desk: Desk) -> list[IncidentRow]:
    """The oldest first."""
    with desk.reading() as session:
        return [
            IncidentRow(r.id, r.at, r.director, r.about, r.text, r.player_id, r.match_id, r.resolved_at, r.outcome)
            for r in session.scalars(select(Incident).order_by(Incident.id))
        ]


def open_incidents(desk: Desk) -> int:
    with desk.reading() as session:
        return session.scalar(select(func.count()).select_from(Incident).filter_by(resolved_at=None)) or 0


def note_incident(desk: Desk, text: str, *, player: int | None = None, match: int | None = None) -> int:
    with desk.command() as work:
        person = None if player is None else work.get(Player, player)
        about = [full_name(person.family_name, person.given_name)] if person else []
        about += [] if match is None else [match_title(desk, match)]
        incident = Incident(at=work.at, text=_said(text), about=" · ".join(about), player_id=player, match_id=match)
        incident.director = actors.at_keyboard(work.session).name
        work.session.add(incident)
        work.session.flush()
        work.label = f"Note incident {incident.id}"
        return incident.id


def rewrite(desk: Desk, incident_id: int, text: str) -> None:
    with desk.command(f"Change incident {incident_id}") as work:
        work.get(Incident, incident_id).text = _said(text)


def resolve(desk: Desk, incident_id: int, outcome: str = "") -> None:
    with desk.command(f"Resolve incident {incident_id}") as work:
        incident = work.get(Incident, incident_id)
        incident.resolved_at, incident.outcome = incident.resolved_at or work.at, tidy(outcome)


def reopen(desk: Desk, incident_id: int) -> None:
    with desk.command(f"Reopen incident {incident_id}") as work:
        work.get(Incident, incident_id).resolved_at = None


def _said(text: str) -> str:
    if not tidy(text):
        raise Refusal("Say what happened.")
    return "\n".join(filter(None, map(tidy, text.splitlines())))
