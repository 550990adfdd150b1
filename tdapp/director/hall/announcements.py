"""Announcements: drafted, shown and archived."""

from tdapp.director.core.desk import Desk
from tdapp.director.core.work import now
from tdapp.director.reading.announcement_rows import Item, announcements, on_show
from tdapp.engine.errors import Refusal
from tdapp.engine.words import tidy
from tdapp.models.hall import Announcement, Audience, State

__all__ = ["Audience", "Item", "State", "announcements", "change", "on_show", "remove", "set_state", "write"]

# What one screen can hold in type that carries across a room.
LONGEST_SUBJECT, LONGEST_TEXT, MOST_LINES = 80, 600, 12
_VERBS = {State.DRAFT: "Take down", State.SHOWN: "Show", State.ARCHIVED: "Archive"}


def write(desk: Desk, subject: str, text: str = "", audience: Audience = Audience.EVERYONE, *, show: bool) -> int:
    with desk.command() as work:
        row = Announcement(state=State.SHOWN if show else State.DRAFT, audience=audience, at=now())
        row.subject, row.text = _checked(subject, text)
        work.session.add(row)
        work.session.flush()
        work.label = f"{'Show' if show else 'Draft'} the announcement “{row.subject}”"
        return row.id


def change(desk: Desk, announcement_id: int, subject: str | None, text: str | None, audience: Audience | None) -> None:
    """What is None stays as it is."""
    with desk.command() as work:
        row = work.get(Announcement, announcement_id)
        row.subject, row.text = _checked(
            row.subject if subject is None else subject, row.text if text is None else text
        )
        row.audience = audience or row.audience
        work.label = f"Change the announcement “{row.subject}”"


def set_state(desk: Desk, announcement_id: int, state: State) -> None:
    with desk.command() as work:
        row = work.get(Announcement, announcement_id)
        if state is State.SHOWN and row.state is not State.SHOWN:
            row.at = now()
        row.state = state
        work.label = f"{_VERBS[state]} the announcement “{row.subject}”"


def remove(desk: Desk, announcement_id: int) -> None:
    with desk.command() as work:
        row = work.get(Announcement, announcement_id)
        work.session.delete(row)
        work.label = f"Delete the announcement “{row.subject}”"


def _checked(subject: str, text: str) -> tuple[str, str]:
    subject, text = tidy(subject), "\n".join(map(tidy, text.splitlines())).strip()
    if not subject:
        raise Refusal("An announcement needs a subject.")
    for what, size, most, unit in (
        ("subject", len(subject), LONGEST_SUBJECT, "characters"),
        ("text", len(text), LONGEST_TEXT, "characters"),
        ("text", len(text.splitlines()), MOST_LINES, "lines"),
    ):
        if size > most:
            raise Refusal(f"The {what} has {size} {unit}, and {most} fit the screen. Shorten it, or make it two.")
    return subject, text
