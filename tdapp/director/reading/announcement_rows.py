"""The announcements, and which of them are on show."""

import datetime
from dataclasses import dataclass

from sqlalchemy import select

from tdapp.director.core.desk import Desk
from tdapp.models.hall import Announcement, Audience, State
from tdapp.reports.document import Notice


@dataclass(frozen=True)
class Item:
    id: int
    subject: str
    text: str
    state: State
    audience: Audience
    at: datetime.datetime

    @property
    def notice(self) -> Notice:
        return Notice(self.subject, self.text, f"{self.at:%a} {self.at.day} {self.at:%b, %H:%M}")


def announcements(desk: Desk) -> list[Item]:
    """Those on show, then drafts, then the archive, each with the latest first."""
    with desk.reading() as session:
        rows = session.scalars(select(Announcement).order_by(Announcement.at.desc(), Announcement.id.desc()))
        items = [Item(row.id, row.subject, row.text, row.state, row.audience, row.at) for row in rows]
    return sorted(items, key=lambda item: (State.SHOWN, State.DRAFT, State.ARCHIVED).index(item.state))


def on_show(desk: Desk, *, outside: bool = False) -> list[Item]:
    """What the hall is told, or with ``outside`` what anyone may read."""
    audiences = {Audience.EVERYONE} if outside else {Audience.EVERYONE, Audience.HALL}
    return [item for item in announcements(desk) if item.state is State.SHOWN and item.audience in audiences]
