"""Who makes a change, and whether the event is read-only. Every change asks both."""

from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from tdapp.engine.errors import Refusal
from tdapp.engine.text import joined, say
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
    """The row that says who is at the keyboard. If the file has none, a new one that is not yet in the session."""
    return session.scalar(select(Keyboard)) or Keyboard(read_only=False, lock_note="")


def director_at_keyboard(session: Session) -> int | None:
    """The id of the director who was chosen to be at the keyboard, and otherwise of the owner."""
    return next((director.id for director in session.execute(_FIRST_AT_KEYBOARD.limit(1))), None)


def at_keyboard(session: Session) -> Actor:
    """The director at the keyboard as an actor, who is nameless if the event names no director."""
    director = session.execute(_FIRST_AT_KEYBOARD).first()
    return Actor(director.name, "owner" if director.is_owner else "director") if director else Actor("", "")


def refuse_if_read_only(session: Session) -> None:
    if session.scalar(select(Keyboard.read_only)):
        raise locked(session, say("The event is read-only."))


def locked(session: Session, what: str) -> Locked:
    note = keyboard_row(session).lock_note
    cause = joined([what, say("Note: {note}", note=note)]) if note else what
    return Locked(joined([cause, say("Lift the lock under Desk > Status and locks (tdapp lock).")], "\n"))
