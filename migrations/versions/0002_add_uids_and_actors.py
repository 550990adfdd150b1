"""Give the event and each player a uid, and each undo step its actor"""

import uuid

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_NAMESPACE = uuid.UUID("6f1f3c0e-5a8b-4d52-9c47-2b7e0d4a91c3")
# The first line of the log and the seeds of the lots tell one event from any other but its own copies.
_ORIGIN = """SELECT (SELECT at || text FROM log ORDER BY id LIMIT 1),
    (SELECT group_concat(json_extract(settings, '$.seed')) FROM stage)"""


def upgrade() -> None:
    connection = op.get_bind()
    # Derived and not drawn, since a reader upgrades a copy in memory and must find the uids that the writer will.
    origin = uuid.uuid5(_NAMESPACE, repr(tuple(connection.exec_driver_sql(_ORIGIN).one())))
    for table in ("event", "player"):
        op.add_column(table, sa.Column("uid", sa.String()))
        _fill(connection, table, origin)
        # A rebuilt table would count on from its highest id, and so use those of deleted rows again.
        last_id = connection.exec_driver_sql("SELECT seq FROM sqlite_sequence WHERE name = ?", (table,)).scalar()
        with op.batch_alter_table(table, table_kwargs={"sqlite_autoincrement": True}) as batch:
            batch.alter_column("uid", nullable=False)
            if table == "player":
                batch.create_unique_constraint(op.f("uq_player_uid"), ["uid"])
        if last_id is not None:
            connection.exec_driver_sql("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
            connection.exec_driver_sql("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, last_id))
    op.add_column("journal_step", sa.Column("actor", sa.String(), nullable=False, server_default=""))


def _fill(connection: sa.Connection, table: str, origin: uuid.UUID) -> None:
    """Also the journal's copies of the rows, so that undo brings a removed player back with a uid."""
    # Copies of one file share their origin, and may since have given one id to different people.
    column, second = ("family_name", "given_name") if table == "player" else ("name", "start_date")
    row = "coalesce(new, old)"
    names = f"""
        SELECT row_id, json_extract({row}, '$.{column}'), json_extract({row}, '$.{second}')
        FROM journal_row WHERE table_name = '{table}' ORDER BY id"""
    latest = {
        row_id: name
        for query in (names, f"SELECT id, {column}, {second} FROM {table}")
        for row_id, *name in connection.exec_driver_sql(query)
    }
    connection.exec_driver_sql("CREATE TEMP TABLE new_uid (id INTEGER PRIMARY KEY, uid TEXT)")
    for row_id, name in latest.items():
        uid = uuid.uuid5(origin, f"{table} {row_id} {name}")
        connection.exec_driver_sql("INSERT INTO new_uid VALUES (?, ?)", (row_id, str(uid)))
    connection.exec_driver_sql(f"UPDATE {table} SET uid = (SELECT uid FROM new_uid WHERE new_uid.id = {table}.id)")
    of_row = "(SELECT uid FROM new_uid WHERE new_uid.id = row_id)"
    connection.exec_driver_sql(
        f"UPDATE journal_row SET old = json_set(old, '$.uid', {of_row}), new = json_set(new, '$.uid', {of_row}) "
        f"WHERE table_name = '{table}'"
    )
    connection.exec_driver_sql("DROP TABLE new_uid")
