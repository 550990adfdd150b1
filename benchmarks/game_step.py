"""How long the referee takes for one step of each reference game, against the play clock and the reference figures.

Run it as: TDAPP_CORPUS=FOLDER python benchmarks/game_step.py
A step is the next state, the test for the end, and every role's legal moves or goals, along the recorded playouts.
It is timed twice: in processor time, as the reference figures were, and by the wall clock through the interpreter's own
process, as a match waits for it. The first step includes compiling.
"""

import json
import os
import re
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

from tdapp.director.programs.game_files import read_game
from tdapp.referee.interpreter import Interpreter, Limits
from tdapp.referee.machine import Machine

PLAY_CLOCK_MS, SHARE = 5000, 0.01


def step_times(game: Machine | Interpreter, rules: Path, clock: Callable[[], float]) -> list[float]:
    """In milliseconds."""
    times = []
    for playout in json.loads(rules.with_suffix(".trace.json").read_text())["playouts"]:
        position = game.start()
        for step in playout["steps"]:
            began = clock()
            position = game.advance(step["move"])
            times.append(1000 * (clock() - began))
        if list(position.state) != playout["final_state"]:
            sys.exit(f"{rules.name} did not reach its recorded final state.")
    return times


def reference(index: Path) -> dict[str, tuple[float, float]]:
    """Milliseconds a step of ggp-base, and of the prototype of this design. They come from another computer."""
    rows = re.findall(r"(?m)^\| (\w+) \| \d+ \| [\d/]+ \| (\d+) \| ([\d.]+) \|", index.read_text())
    return {name: (1000 / int(states), float(python)) for name, states, python in rows}


def main() -> int:
    if not (corpus := os.environ.get("TDAPP_CORPUS")):
        sys.exit("Set TDAPP_CORPUS to the folder of the reference data.")
    folder = Path(corpus) / "ggp"
    known, medians = reference(folder / "INDEX.md"), {}
    print(f"{'Median ms':18}{'processor':>10}{'prototype':>10}{'ggp-base':>10}{'wall':>10}{'worst wall':>12}")
    for rules in sorted((folder / "games").glob("*.kif"), key=lambda path: path.stem.lower()):
        text, (java, python) = read_game(rules), known[rules.stem]
        own = statistics.median(step_times(Machine(text, rules.name), rules, time.process_time))
        with Interpreter(text, rules.name, Limits()) as game:
            waits = step_times(game, rules, time.perf_counter)
        medians[rules.stem] = wall = statistics.median(waits)
        print(f"{rules.stem:18}{own:10.2f}{python:10.1f}{java:10.2f}{wall:10.2f}{max(waits):12.1f}")
    slowest = max(medians, key=medians.__getitem__)
    share = medians[slowest] / PLAY_CLOCK_MS
    print(f"The slowest is {slowest}, with {share:.2%} of a five-second play clock. The goal is at most {SHARE:.0%}.")
    return int(share > SHARE)


if __name__ == "__main__":
    sys.exit(main())
