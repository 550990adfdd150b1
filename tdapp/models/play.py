"""Rounds, matches and games."""

import datetime
from enum import Enum
from fractions import Fraction

from sqlalchemy import Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from tdapp.models.base import Base, Json, owned_by, refers_to


class Round(Base):
    """A draft until it is published. It is finished when all its games have results."""

    __tablename__ = "round"
    constraints = (UniqueConstraint("stage_id", "number"),)

    stage_id: Mapped[int] = owned_by("stage")
    number: Mapped[int]
    published: Mapped[bool] = mapped_column(default=False)
    drawn_from: Mapped[str] = mapped_column(default="")
    """A digest of the settings that it was drawn under, to tell when a draft is out of date."""
    explanation: Mapped[Json] = mapped_column(default=dict)
    """Notes on the draw, and the rank and score that each entry was drawn on."""


class SitOutKind(Enum):
    PAIRING_BYE = "pairing bye"
    CHOSEN_BYE = "chosen bye"
    UNASSIGNED = "unassigned"


class SitOut(Base):
    """Present with no match. An entry with neither a match nor one of these was absent."""

    __tablename__ = "sit_out"
    constraints = (UniqueConstraint("round_id", "entry_id"),)

    round_id: Mapped[int] = owned_by("round")
    entry_id: Mapped[int] = owned_by("entry")
    kind: Mapped[SitOutKind]
    explanation: Mapped[Json] = mapped_column(default=dict)

    round: Mapped[Round] = relationship()


class Match(Base):
    """Waiting until it starts, and done when it ends. A ladder's challenge has no round."""

    __tablename__ = "match"

    stage_id: Mapped[int] = owned_by("stage")
    round_id: Mapped[int | None] = owned_by("round")
    table_number: Mapped[int | None]
    pinned: Mapped[bool] = mapped_column(default=False)
    """The director chose the table, so renumbering leaves it."""
    held: Mapped[bool] = mapped_column(default=False)
    """Taken out of the table queue for as long as one of its players is away."""
    amended: Mapped[bool] = mapped_column(default=False)
    """Changed since its slip was printed."""
    slot: Mapped[str] = mapped_column(default="")
    """Its place in a bracket."""
    started_at: Mapped[datetime.datetime | None]
    ended_at: Mapped[datetime.datetime | None]
    explanation: Mapped[Json] = mapped_column(default=dict)
    """Reasons and flags as they were at the draw, which a later correction does not rewrite."""

    round: Mapped[Round | None] = relationship()
    sides: Mapped[list["Side"]] = relationship(
        cascade="all, delete-orphan", order_by="Side.position", passive_deletes=True
    )
    games: Mapped[list["Game"]] = relationship(
        cascade="all, delete-orphan", order_by="Game.number", passive_deletes=True
    )


class Side(Base):
    __tablename__ = "side"
    constraints = (UniqueConstraint("match_id", "position"),)

    match_id: Mapped[int] = owned_by("match")
    position: Mapped[int]

    entries: Mapped[list["SideEntry"]] = relationship(
        cascade="all, delete-orphan", order_by="SideEntry.id", passive_deletes=True
    )


class SideEntry(Base):
    """A side holds one entry, or several where partners rotate."""

    __tablename__ = "side_entry"

    side_id: Mapped[int] = owned_by("side")
    entry_id: Mapped[int] = refers_to("entry")


class Ending(Enum):
    PLAYED = "played"
    FORFEIT = "forfeit"
    TIME = "time"
    VOID = "void"
    ANNULLED = "annulled"
    """By a ruling. It counts for neither side."""


class Game(Base):
    """One board, set or game of a match."""

    __tablename__ = "game"
    # The window counts open games after every result, which must not slow down as the event grows.
    constraints = (UniqueConstraint("match_id", "number"), Index(None, "ending"), Index(None, "provisional"))

    match_id: Mapped[int] = owned_by("match")
    number: Mapped[int] = mapped_column(default=1)
    handicap: Mapped[int] = mapped_column(default=0)
    komi: Mapped[Fraction | None]
    """None where the game has the komi of its stage."""
    ending: Mapped[Ending | None]
    margin: Mapped[Fraction | None]
    """By how many points a game of Go was won, where it was counted and that was recorded."""
    provisional: Mapped[bool] = mapped_column(default=False)
    unrated: Mapped[bool] = mapped_column(default=False)

    sides: Mapped[list["GameSide"]] = relationship(
        cascade="all, delete-orphan", order_by="GameSide.position", passive_deletes=True
    )


class GameSide(Base):
    """What the match's side at the same position did in one game."""

    __tablename__ = "game_side"
    constraints = (UniqueConstraint("game_id", "position"),)

    game_id: Mapped[int] = owned_by("game")
    position: Mapped[int]
    role: Mapped[int]
    """The colour or role, as an index into the game's own list: 0 is White."""
    score: Mapped[Fraction | None]


class LineUp(Base):
    """Who played a board for a team. A game side with no line-up was played by all the side's members."""

    __tablename__ = "line_up"

    game_side_id: Mapped[int] = owned_by("game_side")
    player_id: Mapped[int] = refers_to("player")
