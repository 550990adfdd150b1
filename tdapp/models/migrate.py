"""Create and upgrade the tables with alembic."""

import sqlite3

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory

from tdapp import paths
from tdapp.models import journal
from tdapp.models.connection import engine_over


def configuration() -> Config:
    config = Config()
    config.set_main_option("script_location", str(paths.MIGRATIONS).replace("%", "%%"))
    return config


def known_revisions() -> list[str]:
    """The newest first."""
    return [script.revision for script in ScriptDirectory.from_config(configuration()).walk_revisions()]


def upgrade(raw: sqlite3.Connection) -> None:
    """All steps or none. The undo history ends here, since its rows have the old shape."""
    config = configuration()
    # Rebuilding a table with foreign keys on would delete its children. The switch only works outside a transaction.
    raw.execute("PRAGMA foreign_keys = OFF")
    try:
        with engine_over(raw).begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
            journal.forget_steps(connection)
            if broken := connection.exec_driver_sql("PRAGMA foreign_key_check").all():
                raise RuntimeError(f"A migration broke references: {broken[:5]}")
    finally:
        raw.execute("PRAGMA foreign_keys = ON")
