"""The event and its people."""

import datetime
import uuid
from fractions import Fraction

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from tdapp.models.base import Base, Json, owned_by


def new_uid() -> str:
    return str(uuid.uuid4())


class Event(Base):
    """A file holds exactly one."""

    __tablename__ = "event"

    uid: Mapped[str] = mapped_column(default=new_uid)
    """The same in its backups and saved copies. Next week's event gets its own."""
    name: Mapped[str]
    venue: Mapped[str] = mapped_column(default="")
    start_date: Mapped[datetime.date | None]
    end_date: Mapped[datetime.date | None]


class Director(Base):
    __tablename__ = "director"

    name: Mapped[str]
    is_owner: Mapped[bool] = mapped_column(default=False)


class ClosedTable(Base):
    """Tables are numbered from 1, and all are in use but these."""

    __tablename__ = "closed_table"

    number: Mapped[int] = mapped_column(unique=True)


class Player(Base):
    """A person. Names are never keys."""

    __tablename__ = "player"
    constraints = (UniqueConstraint("uid"),)
    uid: Mapped[str] = mapped_column(default=new_uid)
    """It goes with them into a later event, where their id is another."""
    family_name: Mapped[str]
    given_name: Mapped[str] = mapped_column(default="")
    latin_name: Mapped[str] = mapped_column(default="")
    club: Mapped[str] = mapped_column(default="")
    country: Mapped[str] = mapped_column(default="")
    school: Mapped[str] = mapped_column(default="")
    team: Mapped[str] = mapped_column(default="")
    federation_ids: Mapped[Json] = mapped_column(default=dict)
    birth_date: Mapped[datetime.date | None]
    sex: Mapped[str] = mapped_column(default="")
    contact: Mapped[str] = mapped_column(default="")
    address: Mapped[str] = mapped_column(default="")
    """Of a program: its HOST:PORT, or "random" for the built-in player."""
    custom: Mapped[Json] = mapped_column(default=dict)
    fee_due: Mapped[Fraction | None]
    """Only where it is not the sum of the fees of the player's tournaments."""
    fee_paid: Mapped[Fraction] = mapped_column(default=Fraction(0))
    fee_waived: Mapped[bool] = mapped_column(default=False)

    strengths: Mapped[list["Strength"]] = relationship(cascade="all, delete-orphan", lazy="selectin")

    def strength(self, scale: str) -> "Strength":
        """The player's strength on a scale, added if they have none yet."""
        for strength in self.strengths:
            if strength.scale == scale:
                return strength
        self.strengths.append(Strength(scale=scale, rank="", rating=None))
        return self.strengths[-1]


class Strength(Base):
    """A scale is named after its game profile, since one person may play Go and chess at one event."""

    __tablename__ = "strength"
    constraints = (UniqueConstraint("player_id", "scale"),)

    player_id: Mapped[int] = owned_by("player")
    scale: Mapped[str]
    rank: Mapped[str] = mapped_column(default="")
    rating: Mapped[Fraction | None]
    games: Mapped[int | None]
    rated_games: Mapped[int | None]
    last_played: Mapped[datetime.date | None]
    """These three are the player's record before this event, which entry requirements ask about."""
    title: Mapped[str] = mapped_column(default="")
