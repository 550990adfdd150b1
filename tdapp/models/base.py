"""What all tables share."""

from enum import Enum
from fractions import Fraction
from functools import lru_cache
from typing import Any, ClassVar

import sqlalchemy as sa
from sqlalchemy.orm import DeclarativeBase, Mapped, declared_attr, mapped_column

Json = dict[str, Any]


@lru_cache(maxsize=4096)
def _fraction(text: str) -> Fraction:
    """An event holds thousands of scores, and only a few different ones."""
    return Fraction(text)


class Exact(sa.TypeDecorator[Fraction]):
    """A fraction as text, such as "7/2". A float would be rounded on its way through the undo journal."""

    impl = sa.String
    cache_ok = True

    def process_bind_param(self, value: Fraction | None, dialect: sa.Dialect) -> str | None:
        return None if value is None else str(value)

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> Fraction | None:
        return None if value is None else _fraction(value)


class Base(DeclarativeBase):
    # SQLite changes a table by rebuilding it, which keeps only the constraints that have names.
    metadata = sa.MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        Fraction: Exact,
        Json: sa.JSON,
        Enum: sa.Enum(Enum, native_enum=False, length=20, values_callable=lambda kind: [m.value for m in kind]),
    }

    constraints: ClassVar[tuple[sa.UniqueConstraint | sa.Index, ...]] = ()

    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-1)

    @declared_attr.directive
    @classmethod
    def __table_args__(cls) -> tuple[Any, ...]:
        # An id is never used twice, so a result meant for a discarded match cannot land on a new one.
        return (*cls.constraints, {"sqlite_autoincrement": True})


def owned_by(table: str) -> Any:
    """A reference to the row that this one is deleted with."""
    return mapped_column(sa.ForeignKey(f"{table}.id", ondelete="CASCADE"), index=True)


def refers_to(table: str) -> Any:
    """A reference to a row that cannot be deleted while this one exists."""
    return mapped_column(sa.ForeignKey(f"{table}.id"), index=True)
