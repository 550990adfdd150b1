"""Names for new files, and asking where a file is or goes."""

import itertools
import re
from collections.abc import Collection, Iterable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from tdapp.ui.kit import preferences


def file_name(title: str) -> str:
    """The title without what some file system forbids."""
    name = " ".join(re.sub(r'[\x00-\x1f<>:"/\\|?*]', " ", title).split())[:60].strip(". ")
    return f"Event {name}".strip() if re.fullmatch(r"(?i)|con|prn|aux|nul|com\d|lpt\d", name) else name


def unused_path(folder: Path, title: str, ending: str) -> Path:
    paths = (folder / f"{file_name(title)}{f' ({n})' if n > 1 else ''}{ending}" for n in itertools.count(1))
    return next(path for path in paths if not path.exists())


def ask_to_open(parent: QWidget, title: str, what: str, endings: Iterable[str]) -> Path | None:
    kinds = f"{what} ({' '.join(f'*{ending}' for ending in endings)});;{parent.tr('All files')} (*)"
    name, _ = QFileDialog.getOpenFileName(parent, title, preferences.text("folder") or str(Path.home()), kinds)
    if name:
        preferences.set_text("folder", str(Path(name).parent))
    return Path(name) if name else None


def ask_to_save(
    parent: QWidget, title: str, suggested: Path, kinds: dict[str, str], also: Collection[str] = ()
) -> Path | None:
    """``kinds`` maps each ending to its description.

    A name with none of them, and none of ``also``, gets that of the chosen kind.
    """
    filters = {f"{text} (*{ending})": ending for ending, text in kinds.items()}
    name, chosen = QFileDialog.getSaveFileName(parent, title, str(suggested), ";;".join(filters))
    if not name:
        return None
    path = Path(name)
    if path.suffix.lower() in (*kinds, *also):
        return path
    # The dialog asked about replacing the name as typed, not this one.
    return unused_path(path.parent, path.name, filters.get(chosen, next(iter(kinds))))
