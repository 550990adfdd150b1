"""The games that programs play, and the record of each refereed game."""

from typing import Any

from sqlalchemy import JSON, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from tdapp.models.base import Base, Json, owned_by, refers_to
from tdapp.models.journal import outside_the_journal


class LibraryGame(Base):
    __tablename__ = "library_game"

    name: Mapped[str] = mapped_column(unique=True)
    text: Mapped[str] = mapped_column(deferred=True)
    digest: Mapped[str]
    roles: Mapped[list[str]] = mapped_column(JSON)
    seats: Mapped[int]
    """The number of roles that programs play."""
    warnings: Mapped[list[str]] = mapped_column(JSON)
    extents: Mapped[Json] = mapped_column(deferred=True)
    """The size of its boards, as far as the rules and the first state tell."""


class ChosenGame(Base):
    """The game of a round, and of those after it until another is chosen."""

    __tablename__ = "chosen_game"
    constraints = (UniqueConstraint("stage_id", "round_number"),)

    stage_id: Mapped[int] = owned_by("stage")
    round_number: Mapped[int]
    game_id: Mapped[int] = refers_to("library_game")


@outside_the_journal
class PlayedRules(Base):
    """A game as it was played, which no change to the library can take away."""

    __tablename__ = "played_rules"

    digest: Mapped[str] = mapped_column(unique=True)
    name: Mapped[str]
    text: Mapped[str] = mapped_column(deferred=True)
    roles: Mapped[list[str]] = mapped_column(JSON)
    extents: Mapped[Json]
    """They grow with the states that are seen."""
    board: Mapped[Json] = mapped_column(default=dict)
    """How the director has chosen to draw it."""


@outside_the_journal
class Run(Base):
    """One attempt at one game of a match. The ids of journalled rows are plain numbers here, as those can be undone."""

    __tablename__ = "run"

    match_id: Mapped[int] = mapped_column(index=True)
    game_number: Mapped[int]
    title: Mapped[str]
    rules_id: Mapped[int] = owned_by("played_rules")
    wire_id: Mapped[str]
    """The match id that the players are given."""
    seats: Mapped[list[Any]] = mapped_column(JSON)
    """Entry, name and address for each role, or null for the role of chance."""
    settings: Mapped[Json]
    seed: Mapped[int]
    steps: Mapped[int] = mapped_column(default=0)
    faults: Mapped[list[int]] = mapped_column(JSON)
    """Both repeat its last step, so that a list of games needs no more than this row."""
    waiting: Mapped[Json] = mapped_column(default=dict)
    """The clock that is running, for a display in another process."""
    ending: Mapped[str | None] = mapped_column(index=True)
    goals: Mapped[list[int | None]] = mapped_column(JSON, default=list)
    forfeited: Mapped[list[int]] = mapped_column(JSON, default=list)
    reason: Mapped[str] = mapped_column(default="")
    for_ruling: Mapped[bool] = mapped_column(default=False)
    """It gave no result, and playing it again is not likely to."""

    rules: Mapped[PlayedRules] = relationship(lazy="selectin")


@outside_the_journal
class RunStep(Base):
    __tablename__ = "run_step"
    constraints = (UniqueConstraint("run_id", "number"),)

    run_id: Mapped[int] = owned_by("run")
    number: Mapped[int]
    at: Mapped[int]
    answers: Mapped[list[Any]] = mapped_column(JSON)
    faults: Mapped[list[int]] = mapped_column(JSON)
    """Of each role, up to here. One at the start is not among them, as it forfeits nothing."""
    state: Mapped[list[str]] = mapped_column(JSON, deferred=True)


@outside_the_journal
class OwedAbort(Base):
    """A player that was sent START, and has not yet answered STOP or ABORT."""

    __tablename__ = "owed_abort"

    wire_id: Mapped[str]
    address: Mapped[str]
