"""Undo, redo and the log.

Triggers copy every changed row into a journal inside the file. Undoing puts those rows back, so no command
has an inverse that could be wrong, and the history survives a restart.
"""

import datetime
import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, Session, mapped_column

from tdapp.models.base import Base, Json, owned_by

Table = TypeVar("Table", bound=type[Base])
_OUTSIDE: set[str] = set()


def outside_the_journal(table: Table) -> Table:
    """Undo leaves this table alone, so it can have no foreign key into one that undo changes."""
    _OUTSIDE.add(table.__tablename__)
    return table


@outside_the_journal
class Step(Base):
    __tablename__ = "journal_step"

    label: Mapped[str]
    undone: Mapped[bool] = mapped_column(default=False, index=True)
    actor: Mapped[str] = mapped_column(default="", server_default="")
    """The name of whoever made it, where that is known."""


@outside_the_journal
class ChangedRow(Base):
    __tablename__ = "journal_row"

    step_id: Mapped[int] = owned_by("journal_step")
    table_name: Mapped[str]
    row_id: Mapped[int]
    old: Mapped[str | None]
    new: Mapped[str | None]


@outside_the_journal
class LogLine(Base):
    """It also tells of what was undone."""

    __tablename__ = "log"

    at: Mapped[datetime.datetime]
    text: Mapped[str]
    who: Mapped[str] = mapped_column(default="")
    role: Mapped[str] = mapped_column(default="")
    effects: Mapped[str] = mapped_column(default="")
    """What followed by itself, such as a new status."""
    players: Mapped[list[int]] = mapped_column(sa.JSON, default=list)
    """The ids of those whom it concerned."""


@outside_the_journal
class Keyboard(Base):
    """Who is working on the event, and whether they may change it. A file holds at most one."""

    __tablename__ = "keyboard"

    director_id: Mapped[int | None]
    read_only: Mapped[bool] = mapped_column(default=False)
    lock_note: Mapped[str] = mapped_column(default="")


@dataclass(frozen=True)
class NetChange:
    """A row before and after a step, as SQLite holds it. None where it did not exist."""

    old: Json | None
    new: Json | None


def journalled_tables() -> list[sa.Table]:
    return [table for table in Base.metadata.tables.values() if table.name not in _OUTSIDE]


def recording_statements() -> Iterator[str]:
    """The triggers are temporary and come from the models, so a migration cannot lose or outdate them."""
    yield "CREATE TEMP TABLE recording (step_id INTEGER)"
    for table in journalled_tables():
        old, new = (
            "json_object({})".format(", ".join(f"'{c.name}', {row}.\"{c.name}\"" for c in table.columns))
            for row in ("OLD", "NEW")
        )
        for verb, values, condition in (
            ("INSERT", f"NEW.id, NULL, {new}", "1"),
            ("UPDATE", f"NEW.id, {old}, {new}", f"{old} IS NOT {new}"),
            ("DELETE", f"OLD.id, {old}, NULL", "1"),
        ):
            yield (
                f'CREATE TEMP TRIGGER "record_{verb}_{table.name}" AFTER {verb} ON main."{table.name}" BEGIN '
                "INSERT INTO journal_row (step_id, table_name, row_id, old, new) "
                f"SELECT step_id, '{table.name}', {values} FROM recording WHERE {condition}; END"
            )


def start_step(session: Session) -> Step:
    step = Step(label="")
    session.add(step)
    session.flush()
    session.execute(sa.text("INSERT INTO recording VALUES (:step)"), {"step": step.id})
    return step


def finish_step(session: Session, step: Step, label: str, actor: str) -> None:
    """What had been undone can no longer be redone."""
    session.flush()
    session.execute(sa.text("DELETE FROM recording"))
    step.label, step.actor = label, actor
    session.execute(sa.delete(Step).where(Step.undone == sa.true()))


def changed_tables(session: Session, step: Step) -> set[str]:
    session.flush()
    return set(session.scalars(sa.select(ChangedRow.table_name).where(ChangedRow.step_id == step.id).distinct()))


def changes_to(session: Session, step: Step, table: str) -> dict[int, NetChange]:
    """By the row's id."""
    session.flush()
    rows = sa.select(ChangedRow.row_id, ChangedRow.old, ChangedRow.new).filter_by(step_id=step.id, table_name=table)
    ends: dict[int, tuple[str | None, str | None]] = {}
    for row_id, old, new in session.execute(rows.order_by(ChangedRow.id)):
        ends[row_id] = ends.get(row_id, (old,))[0], new
    return {
        row_id: NetChange(json.loads(old or "null"), json.loads(new or "null"))
        for row_id, (old, new) in ends.items()
        if old != new
    }


def made(session: Session, step: Step, table: str, row_id: int) -> bool:
    inserted = sa.select(ChangedRow.id).filter_by(step_id=step.id, table_name=table, row_id=row_id, old=None)
    return session.scalar(inserted.limit(1)) is not None


def owners_changed(session: Session, step: Step, tables: set[str], owner: str) -> set[int]:
    """The rows of ``owner`` that hold, however indirectly, a row that the step changed in these tables."""
    found: set[int] = set()
    for name in tables:
        if not (path := _path_to(owner, name)):
            continue
        ids = sa.union(
            *(
                sa.select(sa.func.json_extract(version, f"$.{path[0].name}")).filter_by(
                    step_id=step.id, table_name=name
                )
                for version in (ChangedRow.old, ChangedRow.new)
            )
        ).subquery()
        holders = sa.select(*ids.columns)
        for column in path[1:]:
            # A parent that the step deleted is not found here, but is itself among the changed rows.
            holders = sa.select(column).where(column.table.columns["id"].in_(holders))
        found.update(filter(None, session.scalars(holders)))
    return found


@cache
def _path_to(owner: str, table: str) -> tuple[sa.Column[int], ...]:
    """The references that lead from a table to the owner that its rows are deleted with."""
    for column in Base.metadata.tables[table].columns:
        for key in (key for key in column.foreign_keys if key.ondelete == "CASCADE"):
            parent = key.column.table.name
            if parent == owner:
                return (column,)
            if parent != table and (rest := _path_to(owner, parent)):
                return column, *rest
    return ()


_CONCERNED = """
WITH changed AS (SELECT table_name, row_id, coalesce(new, old) AS row FROM journal_row WHERE step_id = ?),
matches AS (
    SELECT json_extract(row, '$.match_id') FROM changed
    UNION SELECT row_id FROM changed WHERE table_name = 'match'
    UNION SELECT match_id FROM game WHERE id IN (SELECT json_extract(row, '$.game_id') FROM changed)),
entries AS (
    SELECT json_extract(row, '$.entry_id') FROM changed
    UNION SELECT row_id FROM changed WHERE table_name = 'entry'
    UNION SELECT entry_id FROM side_entry WHERE side_id IN (SELECT id FROM side WHERE match_id IN matches))
SELECT player_id FROM member WHERE entry_id IN entries
UNION SELECT row_id FROM changed WHERE table_name = 'player'
UNION SELECT json_extract(row, '$.player_id') FROM changed
"""


def players_concerned(session: Session, step: Step) -> list[int]:
    """Those whose details, entries or games the step changed."""
    return [player for (player,) in session.connection().exec_driver_sql(_CONCERNED, (step.id,)) if player]


def next_step(session: Session, *, undone: bool) -> Step | None:
    """The step that redo would replay, or with ``undone=False`` the one that undo would."""
    order = Step.id.asc() if undone else Step.id.desc()
    return session.scalar(sa.select(Step).where(Step.undone == undone).order_by(order).limit(1))


def replay(session: Session, step: Step) -> None:
    """Undo a step, or redo it if it is undone."""
    connection = session.connection()
    connection.exec_driver_sql("PRAGMA defer_foreign_keys = ON")
    before, after = (ChangedRow.old, ChangedRow.new) if step.undone else (ChangedRow.new, ChangedRow.old)
    rows = (
        sa.select(ChangedRow.table_name, ChangedRow.row_id, before, after)
        .where(ChangedRow.step_id == step.id)
        .order_by(ChangedRow.id.asc() if step.undone else ChangedRow.id.desc())
    )
    for table_name, row_id, was, becomes in session.execute(rows).all():
        # Names come from the models and never from the file, which could hold anything.
        table = Base.metadata.tables[table_name]
        if becomes is None:
            connection.exec_driver_sql(f'DELETE FROM "{table.name}" WHERE id = ?', (row_id,))
            continue
        row = json.loads(becomes)
        names = ", ".join(f'"{column.name}"' for column in table.columns)
        values = tuple(row[column.name] for column in table.columns)
        marks = ", ".join("?" * len(values))
        if was is None:
            connection.exec_driver_sql(f'INSERT INTO "{table.name}" ({names}) VALUES ({marks})', values)
        else:
            connection.exec_driver_sql(
                f'UPDATE "{table.name}" SET ({names}) = ({marks}) WHERE id = ?', (*values, row_id)
            )
    step.undone = not step.undone


def forget_steps(connection: sa.Connection | Session) -> None:
    connection.execute(sa.delete(ChangedRow))
    connection.execute(sa.delete(Step))
