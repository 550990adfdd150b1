"""What the director tells the hall: announcements and the round clock."""

import datetime
from enum import Enum

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from tdapp.models.base import Base, owned_by


class State(Enum):
    DRAFT = "draft"
    SHOWN = "shown"
    ARCHIVED = "archived"


class Audience(Enum):
    EVERYONE = "everyone"
    HALL = "hall"
    """Those who are in the room, and not the readers of the web page."""
    DIRECTORS = "directors"


class Announcement(Base):
    __tablename__ = "announcement"

    subject: Mapped[str]
    text: Mapped[str] = mapped_column(default="")
    state: Mapped[State]
    audience: Mapped[Audience]
    at: Mapped[datetime.datetime]
    """When it was last put on show, or else when it was written."""


class RoundClock(Base):
    """A tournament has one, which runs, is paused, or is off."""

    __tablename__ = "round_clock"
    constraints = (UniqueConstraint("tournament_id"),)

    tournament_id: Mapped[int] = owned_by("tournament")
    round_id: Mapped[int | None] = owned_by("round")
    """The round that it times. Without one it is a countdown, as to the end of a break."""
    label: Mapped[str] = mapped_column(default="")
    minutes: Mapped[int | None]
    """The time that the last round was given, which is offered for the next."""
    ends_at: Mapped[int | None]
    """While it runs. In seconds since 1970, so that a change to summer time leaves it alone."""
    paused_with: Mapped[int | None]
    """The seconds that were left."""
