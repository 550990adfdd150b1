"""Tournaments, their entries and their stages."""

import datetime
from fractions import Fraction

from sqlalchemy import JSON, UniqueConstraint, func, select
from sqlalchemy.orm import Mapped, mapped_column, object_session, relationship

from tdapp.engine.entries.lifecycle import EntryState, Status
from tdapp.engine.stage.snapshot import Attendance
from tdapp.models.base import Base, Json, owned_by, refers_to
from tdapp.models.event import Event, Player


class Tournament(Base):
    """A section or discipline of the event."""

    __tablename__ = "tournament"

    name: Mapped[str]
    profile: Mapped[str]
    status: Mapped[Status] = mapped_column(default=Status.NEW)
    resumes_as: Mapped[Status | None]
    """Its status before it was parked or deleted."""
    registration_closed: Mapped[bool] = mapped_column(default=False)
    no_challenges: Mapped[bool] = mapped_column(default=False)
    unrated: Mapped[bool] = mapped_column(default=False)
    entry_rules: Mapped[Json] = mapped_column(default=dict)
    """As text, and only those that differ from the defaults."""
    game_rules: Mapped[Json] = mapped_column(default=dict)
    band_breaks: Mapped[list[str]] = mapped_column(JSON, default=list)
    """Exact numbers as text, the strongest first."""
    tables: Mapped[str] = mapped_column(default="")
    """The tables that its games take, such as "1-12". Blank is any."""
    group_ranking: Mapped[Json] = mapped_column(default=dict)
    """How schools, clubs or countries are ranked by their players' scores, if they are."""
    prizes: Mapped[Json] = mapped_column(default=dict)
    origin: Mapped[Json] = mapped_column(default=dict)
    """What an imported file held beyond tdapp's own facts, by format, so that an export can give it back."""

    @property
    def title(self) -> str:
        """What a message calls it. Nobody has seen the name of an event's only tournament."""
        session = object_session(self)
        assert session is not None
        is_alone = session.scalar(select(func.count()).select_from(Tournament)) == 1
        return session.scalars(select(Event.name)).one() if is_alone else self.name


class Entry(Base):
    """What is ranked: one player, a fixed pair or a team."""

    __tablename__ = "entry"

    tournament_id: Mapped[int] = owned_by("tournament")
    name: Mapped[str] = mapped_column(default="")
    """A team's name. Otherwise the entry goes by its members' names."""
    attendance: Mapped[Attendance]
    state: Mapped[EntryState] = mapped_column(default=EntryState.REGISTERED)
    waits_as: Mapped[EntryState | None]
    """The state that it takes on leaving the waiting list."""
    entered_at: Mapped[datetime.datetime | None]
    """None until the entry rules have been applied, which the command that made it does before it ends."""
    accepted: Mapped[EntryState | None]
    """The application or the invitation that made it registered."""
    waived: Mapped[bool] = mapped_column(default=False)
    """The director has let it in whatever the requirements."""
    comment: Mapped[str] = mapped_column(default="")
    note: Mapped[str] = mapped_column(default="")
    """Unlike the comment, it is never printed."""
    event_rating: Mapped[Fraction | None]
    event_rank: Mapped[str] = mapped_column(default="")
    """Used in place of the player's own rank."""
    correction: Mapped[int] = mapped_column(default=0)
    start_stage: Mapped[int] = mapped_column(default=1)
    standby: Mapped[bool] = mapped_column(default=False)
    fixed_table: Mapped[int | None]
    origin: Mapped[Json] = mapped_column(default=dict)

    members: Mapped[list["Member"]] = relationship(
        cascade="all, delete-orphan", order_by="Member.position", lazy="selectin"
    )


class Member(Base):
    __tablename__ = "member"
    constraints = (UniqueConstraint("entry_id", "player_id"),)

    entry_id: Mapped[int] = owned_by("entry")
    player_id: Mapped[int] = refers_to("player")
    position: Mapped[int] = mapped_column(default=0)
    entry_rank: Mapped[str] = mapped_column(default="")
    entry_rating: Mapped[Fraction | None]
    """The rank and the rating as they were at the time of entry."""

    player: Mapped[Player] = relationship(lazy="selectin")


class ApartGroup(Base):
    """Entries that must not, or should not, meet."""

    __tablename__ = "apart_group"

    tournament_id: Mapped[int] = owned_by("tournament")
    name: Mapped[str]
    never: Mapped[bool]
    rounds: Mapped[list[int]] = mapped_column(JSON, default=list)
    """Empty where it holds in every round."""


class ApartMember(Base):
    __tablename__ = "apart_member"
    constraints = (UniqueConstraint("group_id", "entry_id"),)

    group_id: Mapped[int] = owned_by("apart_group")
    entry_id: Mapped[int] = owned_by("entry")


class Stage(Base):
    """One system with its settings."""

    __tablename__ = "stage"
    constraints = (UniqueConstraint("tournament_id", "position"),)

    tournament_id: Mapped[int] = owned_by("tournament")
    position: Mapped[int] = mapped_column(default=1)
    name: Mapped[str] = mapped_column(default="")
    system: Mapped[str]
    settings: Mapped[Json]
    """Every setting as text, so that a later change of a default leaves this stage as it was."""
    source_stage_id: Mapped[int | None] = refers_to("stage")
    """The stage whose places feed this one. Without one, its entrants come from registration."""
    source_rule: Mapped[Json] = mapped_column(default=dict)
    arranged: Mapped[bool] = mapped_column(default=False)
    """The director has set its placements, so they stay even while no round is drawn."""

    tournament: Mapped[Tournament] = relationship()


class Placement(Base):
    """An entry in a stage, fixed when it is first drawn there."""

    __tablename__ = "placement"
    constraints = (UniqueConstraint("stage_id", "entry_id"),)

    stage_id: Mapped[int] = owned_by("stage")
    entry_id: Mapped[int] = owned_by("entry")
    start_rank: Mapped[int | None]
    """The start score is derived from this, so it follows a change of the bar but not of the player's rank."""
    seed: Mapped[int | None]
    pool: Mapped[int | None]
    number: Mapped[int | None]


class Skip(Base):
    """A round that an entry asked to miss. It need not have been drawn yet."""

    __tablename__ = "skip"
    constraints = (UniqueConstraint("stage_id", "entry_id", "round_number"),)

    stage_id: Mapped[int] = owned_by("stage")
    entry_id: Mapped[int] = owned_by("entry")
    round_number: Mapped[int]
    points: Mapped[Fraction | None]
    """Where the system lets a player ask for a bye: what it is worth, as a share of the points for a win."""


class StageAction(Base):
    """A dated fact that is not a result, such as a play-off. Ids give the order."""

    __tablename__ = "stage_action"

    stage_id: Mapped[int] = owned_by("stage")
    at: Mapped[datetime.datetime]
    kind: Mapped[str]
    details: Mapped[Json] = mapped_column(default=dict)

    entries: Mapped[list["ActionEntry"]] = relationship(
        cascade="all, delete-orphan", order_by="ActionEntry.id", lazy="selectin"
    )


class ActionEntry(Base):
    __tablename__ = "action_entry"

    action_id: Mapped[int] = owned_by("stage_action")
    entry_id: Mapped[int] = owned_by("entry")
