"""What the window remembers on this computer. Nothing about an event is kept here."""

import json
from pathlib import Path

from PySide6.QtCore import QSettings

from tdapp import paths

_MOST_RECENT = 24


def text(key: str) -> str:
    return str(_settings().value(key, ""))


def set_text(key: str, value: str) -> None:
    _settings().setValue(key, value)


def recent_events() -> list[Path]:
    try:
        return [Path(path) for path in json.loads(text("recent")) if Path(path).is_file()]
    except (ValueError, TypeError, OSError):
        return []


def remember_event(path: Path) -> None:
    recent = dict.fromkeys(map(str, (path, *recent_events())))
    set_text("recent", json.dumps(list(recent)[:_MOST_RECENT]))


def _settings() -> QSettings:
    return QSettings(str(paths.user_folder() / "window.ini"), QSettings.Format.IniFormat)
