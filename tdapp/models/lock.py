"""One writer at a time. The operating system holds the lock, so a crash releases it."""

from contextlib import suppress
from pathlib import Path
from typing import Self

from tdapp.engine.errors import CannotWrite, FileTrouble
from tdapp.models.troubles import unwritable


class WriterLock:
    def __init__(self, event: Path, *, wait: float = 0.2) -> None:
        """It waits a moment, since a program that clears up after a crash tries every lock in the folder."""
        import filelock

        # The library would make the folder, which may be where a removed drive belongs.
        if not event.parent.is_dir():
            raise CannotWrite(f"There is no folder {event.parent}.")
        self._path = event.with_name(f".{event.name}.lock")
        self._lock = filelock.FileLock(self._path, thread_local=False)
        try:
            self._lock.acquire(timeout=wait)
        except filelock.Timeout:
            raise FileTrouble(
                f"{event.name} is open elsewhere, in another tdapp window. Close it there first."
            ) from None
        except OSError as error:
            raise unwritable(event, error) from None

    def release(self) -> None:
        # Removed while still held: afterwards the name could already be another writer's lock.
        with suppress(OSError):
            self._path.unlink()
        with suppress(OSError):
            self._lock.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.release()
