"""A later version of the file format, to try upgrading with."""

import shutil

from tdapp import paths
from tdapp.models import schema


def with_one_more(folder, last_line="pass"):
    """A copy of the migrations with the revision "next", which rebuilds a table that others refer to."""
    scripts = shutil.copytree(paths.MIGRATIONS, folder / "migrations")
    (scripts / "versions" / "next.py").write_text(
        "import sqlalchemy as sa\nfrom alembic import op\n"
        f"revision, down_revision = 'next', '{schema.HEAD}'\n"
        "def upgrade():\n"
        "    with op.batch_alter_table('entry', recreate='always') as table:\n"
        "        table.add_column(sa.Column('fee', sa.Integer()))\n"
        f"    {last_line}\n"
    )
    return scripts
