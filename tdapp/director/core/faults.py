"""Unexpected exceptions go to a log file, and the director gets a sentence."""

import datetime
import traceback

from tdapp import paths


def record_fault(error: BaseException) -> str:
    """Returns what to tell the director."""
    message = "tdapp ran into a fault of its own. Everything that was confirmed before it is saved."
    path = paths.user_folder() / "faults.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8") as log:
            log.write(f"{datetime.datetime.now():%Y-%m-%d %H:%M:%S}\n{''.join(traceback.format_exception(error))}\n")
    except OSError:
        return message
    return f"{message} The details are in {path}."
