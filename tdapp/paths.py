"""Where the files that ship with tdapp are, and where the user's own go."""

import os
from pathlib import Path, PurePath

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries these folders inside the package; a checkout has them beside it.
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

MIGRATIONS = _ROOT / "migrations"
RESOURCES = _ROOT / "resources"
MANUAL = _ROOT / "docs"
# Only the self-contained app for Linux has these. Everywhere else the system's fonts serve.
FONTS = _ROOT / "fonts"


def user_folder() -> Path:
    """For the list of recent events, the fault log and sample events. TDAPP_HOME overrides it."""
    import platformdirs

    return Path(os.environ.get("TDAPP_HOME") or platformdirs.user_data_path("tdapp", appauthor=False))


def events_folder() -> Path:
    """Where a new event goes unless the director chooses otherwise."""
    import platformdirs

    return user_folder() / "events" if os.environ.get("TDAPP_HOME") else platformdirs.user_documents_path() / "tdapp"


def sqlite_uri(path: PurePath, mode: str) -> str:
    """SQLite takes no host in a URI, so the server of a Windows share has to be part of the path."""
    uri = path.as_uri()
    return f"{uri if uri.startswith('file:///') else uri.replace('file://', 'file:////', 1)}?mode={mode}"
