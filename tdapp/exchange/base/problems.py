"""Collect every fault of a tournament file with its line, so that one reading reports them all."""

from collections.abc import Iterator
from contextlib import contextmanager

from tdapp.engine.errors import BadFile, Refusal

# The largest real tournaments have about 1,000 players and 11 rounds.
MOST_PLAYERS = 5000
MOST_ROUNDS = 60
MOST_PROBLEMS = 200
MOST_LINES = 50_000
LONGEST_LINE = 50_000


class Problems:
    def __init__(self, name: str) -> None:
        self.name = name
        self._found: list[tuple[int, str]] = []

    def add(self, line: int, problem: str) -> None:
        """Gives up on a file with so many faults that it must be something else."""
        self._found.append((line, problem if len(problem) < 300 else f"{problem[:150]}…{problem[-140:]}"))
        if len(self._found) >= MOST_PROBLEMS:
            self.refuse_if_any()

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        """A refusal inside becomes a problem of this line, and reading goes on."""
        try:
            yield
        except BadFile:
            raise
        except Refusal as refusal:
            for problem in str(refusal).splitlines():
                self.add(line, problem)

    def numbered(self, text: str) -> Iterator[tuple[int, str]]:
        """The lines of a format that has one record to a line."""
        if text.count("\n") > MOST_LINES:
            raise BadFile(self.name, [f"It has more than {MOST_LINES} lines, the most that tdapp reads."])
        for number, line in enumerate(text.removesuffix("\n").split("\n") if text else (), 1):
            if len(line) > LONGEST_LINE:
                self.add(number, f"It is longer than {LONGEST_LINE} characters.")
            else:
                yield number, line

    def limit_players(self, number: int) -> None:
        if number > MOST_PLAYERS:
            raise BadFile(self.name, [f"It has more than {MOST_PLAYERS} players, the most that tdapp reads."])

    def refuse_if_any(self) -> None:
        if self._found:
            lines = [f"Line {line}: {problem}" for line, problem in sorted(self._found)]
            rest = [f"Reading stopped after {MOST_PROBLEMS} problems."] if len(lines) >= MOST_PROBLEMS else []
            raise BadFile(self.name, lines + rest)
