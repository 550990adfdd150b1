"""Open the window, or say what this computer lacks for it."""

import gc
import os
import sys
from pathlib import Path

from tdapp import paths
from tdapp.engine.errors import Refusal


def open_window(path: Path | None, *, demo: str) -> int:
    """Runs the window until it is closed, and returns the exit status."""
    if not has_screen():
        raise Refusal("There is no screen to open the window on. The commands of tdapp --help work without one.")
    # Loading makes no garbage worth the search, and from then on the window collects for itself.
    gc.disable()
    try:
        from tdapp.ui.shell.app import run
    except ImportError as error:
        gc.enable()
        raise missing_library(error) from error
    return run(path, demo=demo)


def has_screen() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")))


def missing_library(error: ImportError) -> Refusal:
    page = paths.MANUAL / "install.md"
    return Refusal(f"The window needs a library that is missing ({error}). {page} says what to install.")
