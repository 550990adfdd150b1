"""The event's owner and other directors, and who is at the keyboard.

There are no passwords. The names say who did what, and do not keep anybody out.
"""

from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from tdapp.director.core import actors
from tdapp.director.core.desk import Desk
from tdapp.director.core.work import Work
from tdapp.engine.errors import Refusal
from tdapp.engine.words import fold, listing, tidy
from tdapp.models.event import Director


@dataclass(frozen=True)
class DirectorRow:
    id: int
    name: str
    is_owner: bool
    at_keyboard: bool

    @property
    def role(self) -> str:
        return "Owner" if self.is_owner else "Director"


def directors(desk: Desk) -> list[DirectorRow]:
    """The owner first."""
    with desk.reading() as session:
        working = actors.director_at_keyboard(session)
        rows = session.scalars(select(Director).order_by(Director.is_owner.desc(), Director.id))
        return [DirectorRow(row.id, row.name, row.is_owner, row.id == working) for row in rows]


def director_named(desk: Desk, name: str) -> int:
    with desk.reading() as session:
        if director := _named(session, name):
            return director.id
        names = listing(row.name for row in directors(desk))
        raise Refusal(f'There is no director "{name}". ' + (f"There are: {names}." if names else "Add them first."))


def add_director(desk: Desk, name: str) -> None:
    """The first becomes the owner."""
    with desk.command() as work:
        director = Director(name=_unused(work.session, name), is_owner=_owner(work.session) is None)
        work.session.add(director)
        work.label = f"Add {director.name} as {'the owner' if director.is_owner else 'a director'}"


def rename_director(desk: Desk, director_id: int, name: str) -> None:
    with desk.command() as work:
        director = work.get(Director, director_id)
        work.label = f"Rename the director {director.name} to {tidy(name)}"
        director.name = _unused(work.session, name, but=director)


def remove_director(desk: Desk, director_id: int) -> None:
    with desk.command() as work:
        director = work.get(Director, director_id)
        if director.is_owner and len(directors(desk)) > 1:
            raise Refusal(f"{director.name} is the owner. Make another director the owner first.")
        work.label = f"Remove the director {director.name}"
        work.session.delete(director)


def make_owner(desk: Desk, director_id: int) -> None:
    with desk.command() as work:
        new = work.get(Director, director_id)
        if old := _owner(work.session):
            old.is_owner = False
        new.is_owner, work.label = True, f"Make {new.name} the owner"


def name_the_owner(work: Work, name: str) -> None:
    """For the event's details. Another director's name hands the event over, and a blank leaves it to the next."""
    session, old = work.session, _owner(work.session)
    other = _named(session, name)
    if other is not None and other is not old:
        other.is_owner = True
        if old is not None:
            old.is_owner = False
    elif tidy(name):
        owner = old or Director(is_owner=True)
        owner.name = tidy(name)
        session.add(owner)
    elif old is not None:
        session.delete(old)
        if heir := session.scalar(select(Director).order_by(Director.id)):
            heir.is_owner = True


def take_keyboard(desk: Desk, director_id: int) -> None:
    """This is no undo step, so that Undo goes on taking back work, and never changes who is signing for it."""
    with desk.logged() as work:
        director = work.get(Director, director_id)
        if actors.director_at_keyboard(work.session) != director_id:
            work.label = f"{director.name} is at the keyboard"
            row = actors.keyboard_row(work.session)
            row.director_id = director_id
            work.session.add(row)


def _owner(session: Session) -> Director | None:
    return session.scalar(select(Director).filter_by(is_owner=True))


def _named(session: Session, name: str) -> Director | None:
    return next((row for row in session.scalars(select(Director)).all() if fold(row.name) == fold(tidy(name))), None)


def _unused(session: Session, name: str, *, but: Director | None = None) -> str:
    if not tidy(name):
        raise Refusal("A director needs a name.")
    if _named(session, name) not in (None, but):
        raise Refusal(f"{tidy(name)} is a director already.")
    return tidy(name)
