"""Write a migration for whatever the models have gained: python scripts/new_migration.py "Add fees"

Read the result, set HEAD in tdapp/models/schema.py, and pass sqlite_autoincrement to any table rebuild.
"""

import re
import subprocess
import sys
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.script import Script

from tdapp.models import migrate


def main(message: str) -> None:
    config = migrate.configuration()
    with sa.create_engine("sqlite://").begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
        number = f"{len(migrate.known_revisions()) + 1:04}"
        script = command.revision(config, message, autogenerate=True, rev_id=number)
    assert isinstance(script, Script)
    path = Path(script.path)
    # A migration must not depend on the models, which will have moved on when it runs.
    text = path.read_text(encoding="utf-8").replace("tdapp.models.base.Exact()", "sa.String()")
    text = re.sub(r"sa\.Enum\(.*?length=20\)", "sa.String(20)", re.sub(r" *# ###.*\n", "", text))
    path.write_text(text, encoding="utf-8")
    subprocess.run([sys.executable, "-m", "ruff", "format", path], check=True)


if __name__ == "__main__":
    main(sys.argv[1])
