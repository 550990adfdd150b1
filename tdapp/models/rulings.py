"""What the directors decided and noted, beside the results."""

import datetime
from enum import Enum
from fractions import Fraction

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from tdapp.models.base import Base, owned_by


class RulingKind(Enum):
    RESULT = "result"
    ANNULMENT = "annulment"
    UNRATED = "unrated"
    ADDED_TIME = "added time"
    PENALTY = "penalty"
    DISQUALIFICATION = "disqualification"


class Ruling(Base):
    """About a match, an entry, or an entry in a match."""

    __tablename__ = "ruling"

    stage_id: Mapped[int] = owned_by("stage")
    match_id: Mapped[int | None] = owned_by("match")
    entry_id: Mapped[int | None] = owned_by("entry")
    kind: Mapped[RulingKind]
    at: Mapped[datetime.datetime]
    director: Mapped[str] = mapped_column(default="")
    text: Mapped[str]
    """What was decided, in the words of the log."""
    reason: Mapped[str]
    amount: Mapped[Fraction | None]
    """Points taken off, or minutes added."""
    round_number: Mapped[int] = mapped_column(default=0)
    """A penalty counts in the standings from this round on."""
    old_result: Mapped[str | None]
    new_result: Mapped[str | None]
    """Both as the command line writes them, for taking the ruling back."""
    sides: Mapped[str] = mapped_column(default="")
    """The entries to which those results belong, side by side. A correction can put others into the match."""


class Incident(Base):
    """A private note. It outlasts the player or the game that it is about."""

    __tablename__ = "incident"

    at: Mapped[datetime.datetime]
    director: Mapped[str] = mapped_column(default="")
    text: Mapped[str]
    about: Mapped[str] = mapped_column(default="")
    player_id: Mapped[int | None] = mapped_column(ForeignKey("player.id", ondelete="SET NULL"), index=True)
    match_id: Mapped[int | None] = mapped_column(ForeignKey("match.id", ondelete="SET NULL"), index=True)
    resolved_at: Mapped[datetime.datetime | None]
    outcome: Mapped[str] = mapped_column(default="")


class FinalResult(Base):
    """An entry's place when the tournament was closed. Reopening keeps the rows, for their comments."""

    __tablename__ = "final_result"
    constraints = (UniqueConstraint("entry_id"),)

    entry_id: Mapped[int] = owned_by("entry")
    place: Mapped[int]
    name: Mapped[str]
    stage: Mapped[str]
    """The name of the last that they were in."""
    rank: Mapped[str] = mapped_column(default="")
    rating: Mapped[Fraction | None]
    disqualified: Mapped[bool] = mapped_column(default=False)
    comment: Mapped[str] = mapped_column(default="")
    note: Mapped[str] = mapped_column(default="")
    """Unlike the comment, it is never printed."""
