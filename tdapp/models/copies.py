"""Write a whole event file under a hidden name, and give it its own only when it is complete and on the disk."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from tdapp.engine.errors import CannotWrite, FileTrouble
from tdapp.models.lock import WriterLock
from tdapp.models.troubles import is_full


def journal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


@contextmanager
def drafted(target: Path) -> Iterator[Path]:
    """An empty file that becomes ``target`` if the block ends well. The caller holds the target's lock."""
    draft = _draft_of(target)
    try:
        _discard(draft)
        draft.write_bytes(b"")
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        # A journal left by an earlier file of this name would be rolled back into the new one.
        journal_of(target).unlink(missing_ok=True)
        draft.replace(target)
        _sync_folder(target.parent)
    except OSError as error:
        raise FileTrouble(f"{target} cannot be written: {error.strerror}.") from error
    except CannotWrite as trouble:
        raise FileTrouble(str(trouble).replace(draft.name, target.name)) from trouble
    finally:
        _discard(draft)


def fill(draft: Path, source: sqlite3.Connection) -> None:
    try:
        with closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            copy.execute("PRAGMA synchronous = OFF")
            source.backup(copy)
    except sqlite3.Error as error:
        cause = "the disk is full" if is_full(draft.parent) else "a drive is full, failing or was removed"
        raise OSError(0, cause) from error


def write_copy(source: sqlite3.Connection, target: Path) -> None:
    with drafted(target) as draft:
        fill(draft, source)


def sweep(folder: Path) -> None:
    """Remove the drafts and locks that a killed program left. Those of a running one are locked, and stay."""
    with suppress(OSError):
        hidden = (path.name for ending in ("partial", "lock") for path in folder.glob(f".?*.tdapp.{ending}"))
        for target in {folder / name[1:].rpartition(".")[0] for name in hidden}:
            with suppress(FileTrouble), WriterLock(target, wait=0):
                _discard(_draft_of(target))


def _draft_of(target: Path) -> Path:
    return target.with_name(f".{target.name}.partial")


def _discard(draft: Path) -> None:
    for path in (journal_of(draft), draft):
        with suppress(OSError):
            path.unlink()


def _sync_folder(folder: Path) -> None:
    """So that the new name survives a power cut. Windows cannot open a folder."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
