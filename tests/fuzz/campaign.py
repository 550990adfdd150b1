"""Feed the parsers spoilt input. Anything but a result or a refusal in words is a fault.

python -m tests.fuzz.campaign --cases 5000 --seed 1 [TARGET ...]
"""

import argparse
import random
import signal
import sys
import tempfile
import traceback
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import pytest

from tdapp.engine.errors import Refusal
from tests.fuzz.targets import Targets
from tests.quick_files import make_quick

_MOST_SECONDS = 5


class TooSlow(BaseException):
    pass


def run(targets, name, seed, cases):
    """How often each outcome came, and a report of the first fault at each place in the source."""
    outcomes, faults = Counter(), {}
    for case in range(cases):
        try:
            with time_limit():
                targets.by_name[name](random.Random(f"{name} {seed} {case}"))
            outcomes["read"] += 1
        except (Exception, TooSlow) as error:
            if isinstance(error, Refusal) and _is_clear(error):
                outcomes["refused"] += 1
                continue
            outcomes["faults"] += 1
            frames = traceback.extract_tb(error.__traceback__)
            ours = [frame for frame in frames if "tdapp" in Path(frame.filename).parts] or frames
            faults.setdefault(
                (type(error), ours[-1].filename, ours[-1].lineno),
                f"{name}, seed {seed}, case {case}: {ascii(error)[:300]}\n"
                f"{''.join(traceback.format_list(ours[-3:]))}  Fed: {ascii(targets.fed)[:200]}",
            )
    return outcomes, list(faults.values())


def _is_clear(refusal):
    return len(str(refusal).split()) > 3


@contextmanager
def time_limit():
    """In processor time, so that a busy computer makes no difference. Windows has no such timer."""

    def stop(*_):
        raise TooSlow

    if not hasattr(signal, "SIGPROF"):
        yield
        return
    signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, _MOST_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="TARGET")
    parser.add_argument("--cases", type=int, default=5000, help="for each target")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--imported", type=float, default=0.1, help="the share of readable files to import as well")
    arguments = parser.parse_args()
    make_quick(pytest.MonkeyPatch())
    found = 0
    with tempfile.TemporaryDirectory() as folder:
        targets = Targets(Path(folder), imported=arguments.imported, real=True)
        for name in arguments.names or targets.by_name:
            outcomes, faults = run(targets, name, arguments.seed, arguments.cases)
            print(f"{name}: {dict(outcomes)}", *faults, sep="\n", flush=True)
            found += len(faults)
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
