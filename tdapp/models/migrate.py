"""Create and upgrade the tables with alembic."""

import sqlite3
import threading

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory

from tdapp import paths
from tdapp.models import journal
from tdapp.models.connection import engine_over

# Alembic keeps the migration under way in globals, so two at once would write into each other's files.
_ONE_AT_A_TIME = threading.Lock()


def configuration() -> Config:
    config = Config()
    config.set_main_option("script_location", str(paths.MIGRATIONS).replace("%", "%%"))
    return config


def known_revisions() -> list[str]:
    """The newest first."""
    with _ONE_AT_A_TIME:
        return [script.revision for script in ScriptDirectory.from_config(configuration()).walk_revisions()]


def upgrade(raw: sqlite3.Connection) -> None:
    """All steps or none. The undo history survives, unless a table that it tells of has lost a column."""
    config = configuration()
    # Rebuilding a table with foreign keys on would delete its children. The switch only works outside a transaction.
    raw.execute("PRAGMA foreign_keys = OFF")
    try:
        with _ONE_AT_A_TIME, engine_over(raw).begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            config.attributes["connection"] = connection
            before = _columns(connection)
            command.upgrade(config, "head")
            _carry_journal(connection, before)
            if broken := connection.exec_driver_sql("PRAGMA foreign_key_check").all():
                raise RuntimeError(f"A migration broke references: {broken[:5]}")
    finally:
        raw.execute("PRAGMA foreign_keys = ON")


def _columns(connection: sa.Connection) -> dict[str, dict[str, str | None]]:
    """Of each table that the journal tells of, the columns with their defaults in SQL."""
    if not sa.inspect(connection).has_table(journal.ChangedRow.__tablename__):
        return {}
    tables = connection.scalars(sa.select(journal.ChangedRow.table_name).distinct()).all()
    query = "SELECT name, dflt_value FROM pragma_table_info(?)"
    return {table: dict(connection.exec_driver_sql(query, (table,)).all()) for table in tables}


def _carry_journal(connection: sa.Connection, before: dict[str, dict[str, str | None]]) -> None:
    """The journal's rows get each new column's default, where the migration has not given them a value itself."""
    after = _columns(connection)
    if any(columns.keys() - after.get(table, {}).keys() for table, columns in before.items()):
        journal.forget_steps(connection)
        return
    for table, columns in before.items():
        for name in after[table].keys() - columns.keys():
            # A column that the file did not have comes from a migration, so its default is our own SQL.
            path, default = f"'$.{name}'", after[table][name] or "NULL"
            connection.exec_driver_sql(
                f"UPDATE journal_row SET old = json_insert(old, {path}, {default}), "
                f"new = json_insert(new, {path}, {default}) WHERE table_name = ?",
                (table,),
            )
