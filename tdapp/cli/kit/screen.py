"""Whether the window can open on this computer."""

import os
import sys

from tdapp import paths
from tdapp.engine.errors import Refusal


def has_screen() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")))


def missing_library(error: ImportError) -> Refusal:
    page = paths.MANUAL / "install.md"
    return Refusal(f"The window needs a library that is missing ({error}). {page} says what to install.")
