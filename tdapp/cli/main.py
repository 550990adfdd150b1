"""The ``tdapp`` command. Exit status: 0 done, 1 refused, 2 wrong usage."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from tdapp.cli.kit.screen import open_window
from tdapp.cli.kit.usage import WrongUsage
from tdapp.engine.errors import Refusal


def main(argv: Sequence[str] | None = None) -> int:
    spare_the_collector()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A terminal that cannot show a name should still get the rest.
            stream.reconfigure(errors="backslashreplace")
    try:
        return _run(sys.argv[1:] if argv is None else argv)
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return 2 if isinstance(refusal, WrongUsage) else 1
    except BrokenPipeError:
        # The reader, such as head, has had enough. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        print("Interrupted. A change that was under way was not made.", file=sys.stderr)
        return 1
    except Exception as error:
        from tdapp.director.core.faults import record_fault

        print(record_fault(error), file=sys.stderr)
        return 1


def spare_the_collector() -> None:
    """Makes full garbage collections rare. Each walks every loaded library, and a large event would set off several."""
    gc.set_threshold(*gc.get_threshold()[:2], 100)


def _run(words: Sequence[str]) -> int:
    # A double click gives no word, or a file. No command's name has a suffix, so neither needs the commands loaded.
    if not words or (len(words) == 1 and Path(words[0]).suffix and not words[0].startswith("-")):
        return open_window(Path(words[0]) if words else None, demo="")
    from tdapp.cli.arguments import parse
    from tdapp.cli.registry import COMMANDS

    arguments = parse(words)
    status = COMMANDS[arguments.command].run(arguments)
    # Started without a console, a program on Windows has no standard output.
    if sys.stdout is not None:
        sys.stdout.flush()
    return status or 0
