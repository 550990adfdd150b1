"""The ``tdapp`` command. Exit status: 0 done, 1 refused, 2 wrong usage."""

import io
import multiprocessing
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from tdapp.cli.arguments import parse
from tdapp.engine.errors import Refusal


def main(argv: Sequence[str] | None = None) -> int:
    multiprocessing.freeze_support()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A terminal that cannot show a name should still get the rest.
            stream.reconfigure(errors="backslashreplace")
    arguments = parse(sys.argv[1:] if argv is None else argv)
    try:
        if arguments.command in ("open", "demo"):
            return _open_window(arguments.event, demo=getattr(arguments, "sample", ""))
        from tdapp.cli import commands

        commands.COMMANDS[arguments.command](arguments)
        sys.stdout.flush()
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return 1
    except BrokenPipeError:
        # The reader, such as head, has had enough. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        print("Interrupted. A change that was under way was not made.", file=sys.stderr)
        return 1
    except Exception as error:
        from tdapp.director.faults import record_fault

        print(record_fault(error), file=sys.stderr)
        return 1
    return 0


def _open_window(path: Path | None, *, demo: str) -> int:
    has_screen = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    if sys.platform == "linux" and not has_screen:
        raise Refusal("There is no screen to open the window on. The commands of tdapp --help work without one.")
    try:
        from tdapp.ui.app import run
    except ImportError as error:
        raise Refusal(f"The window needs a library that is missing ({error}). python run.py installs it.") from error
    return run(path, demo=demo)
