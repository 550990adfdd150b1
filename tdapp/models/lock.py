"""One writer at a time. The operating system holds the lock, so a crash releases it."""

from contextlib import suppress
from pathlib import Path

from tdapp.engine.errors import FileTrouble
from tdapp.models.troubles import read_only


class WriterLock:
    def __init__(self, event: Path) -> None:
        import filelock

        self._path = event.with_name(f".{event.name}.lock")
        self._lock = filelock.FileLock(self._path, thread_local=False)
        try:
            self._lock.acquire(timeout=0)
        except filelock.Timeout:
            raise FileTrouble(
                f"{event.name} is open elsewhere, in another tdapp window. Close it there first."
            ) from None
        except OSError:
            raise read_only(event) from None

    def release(self) -> None:
        # Removed while still held: afterwards the name could already be another writer's lock.
        with suppress(OSError):
            self._path.unlink()
        self._lock.release()
