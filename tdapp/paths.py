"""Where the files that ship with tdapp are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries these folders inside the package; a checkout has them beside it.
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

MIGRATIONS = _ROOT / "migrations"
RESOURCES = _ROOT / "resources"
