"""Who makes a change, and whether the event is read-only. Every change asks both."""

from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from tdapp.engine.errors import Refusal
from tdapp.models.event import Director
from tdapp.models.journal import Keyboard

_FIRST_AT_KEYBOARD = select(Director.id, Director.name, Director.is_owner).order_by(
    Director.id.in_(select(Keyboard.director_id).where(Keyboard.director_id.is_not(None))).desc(),
    Director.is_owner.desc(),
    Director.id,
)


@dataclass(frozen=True)
class Actor:
    """Who a change is made by, as the log names them."""

    name: str
    role: str


class Locked(Refusal):
    """A lock or the tournament's status forbids the change."""


def keyboard_row(session: Session) -> Keyboard:
    """Not yet in the session, if the file has none."""
    return session.scalar(select(Keyboard)) or Keyboard(read_only=False, lock_note="")


def director_at_keyboard(session: Session) -> int | None:
    """The one who was chosen, and otherwise the owner."""
    return next((director.id for director in session.execute(_FIRST_AT_KEYBOARD.limit(1))), None)


def at_keyboard(session: Session) -> Actor:
    """Nameless where the event names no director."""
    director = session.execute(_FIRST_AT_KEYBOARD).first()
    return Actor(director.name, "owner" if director.is_owner else "director") if director else Actor("", "")


def refuse_if_read_only(session: Session) -> None:
    if session.scalar(select(Keyboard.read_only)):
        raise locked(session, "The event is read-only.")


def locked(session: Session, what: str) -> Locked:
    note = keyboard_row(session).lock_note
    return Locked(f"{what}{f' Note: {note}' * bool(note)}\nLift the lock under Desk > Status and locks (tdapp lock).")
