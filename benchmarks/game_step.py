"""How long the referee takes for one step of each reference game, against the play clock and the reference figures.

Run it as: TDAPP_CORPUS=FOLDER python benchmarks/game_step.py
A step is the next state, the test for the end, and every role's legal moves. It is timed along the recorded playouts,
in the interpreter's own process, and so includes the way there and back. The first step includes compiling.
"""

import json
import os
import re
import statistics
import sys
import time
from pathlib import Path

from tdapp.director.programs.game_files import read_game
from tdapp.referee.interpreter import Interpreter, Limits

PLAY_CLOCK_MS, SHARE = 5000, 0.01


def step_times(rules: Path) -> list[float]:
    """In milliseconds."""
    times = []
    with Interpreter(read_game(rules), rules.name, Limits()) as game:
        for playout in json.loads(rules.with_suffix(".trace.json").read_text())["playouts"]:
            position = game.start()
            for step in playout["steps"]:
                began = time.perf_counter()
                position = game.advance(step["move"])
                times.append(1000 * (time.perf_counter() - began))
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
    print(f"{'Game':18}{'median ms':>10}{'worst ms':>10}{'of clock':>10}{'prototype':>11}{'ggp-base':>10}")
    for rules in sorted((folder / "games").glob("*.kif"), key=lambda path: path.stem.lower()):
        times = step_times(rules)
        medians[rules.stem] = median = statistics.median(times)
        java, python = known[rules.stem]
        print(
            f"{rules.stem:18}{median:10.2f}{max(times):10.1f}{median / PLAY_CLOCK_MS:10.3%}{python:11.1f}{java:10.2f}"
        )
    slowest = max(medians, key=medians.__getitem__)
    share = medians[slowest] / PLAY_CLOCK_MS
    print(f"The slowest is {slowest}, with {share:.2%} of a five-second play clock. The goal is at most {SHARE:.0%}.")
    return int(share > SHARE)


if __name__ == "__main__":
    sys.exit(main())
