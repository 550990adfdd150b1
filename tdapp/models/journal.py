"""Undo, redo and the log.

Triggers copy every changed row into a journal inside the file. Undoing puts those rows back, so no command
has an inverse that could be wrong, and the history survives a restart.
"""

import datetime
import json
from collections.abc import Iterator

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, Session, mapped_column

from tdapp.models.base import Base, owned_by


class Step(Base):
    __tablename__ = "journal_step"

    label: Mapped[str]
    undone: Mapped[bool] = mapped_column(default=False, index=True)


class ChangedRow(Base):
    __tablename__ = "journal_row"

    step_id: Mapped[int] = owned_by("journal_step")
    table_name: Mapped[str]
    row_id: Mapped[int]
    old: Mapped[str | None]
    new: Mapped[str | None]


class LogLine(Base):
    """Outside the journal, so that it also tells of what was undone."""

    __tablename__ = "log"

    at: Mapped[datetime.datetime]
    text: Mapped[str]


def journalled_tables() -> list[sa.Table]:
    outside = {Step.__tablename__, ChangedRow.__tablename__, LogLine.__tablename__}
    return [table for table in Base.metadata.tables.values() if table.name not in outside]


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


def finish_step(session: Session, step: Step, label: str) -> bool:
    """False if the step changed nothing. Otherwise what had been undone can no longer be redone."""
    session.flush()
    session.execute(sa.text("DELETE FROM recording"))
    if session.scalar(sa.select(ChangedRow.id).where(ChangedRow.step_id == step.id).limit(1)) is None:
        return False
    step.label = label
    session.execute(sa.delete(Step).where(Step.undone == sa.true()))
    return True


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
