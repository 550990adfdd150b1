"""Problems that the director can fix. Any other exception is a fault of the program."""

from collections.abc import Iterable

from tdapp.engine.text import joined, say


class Refusal(Exception):
    """Nothing was changed. The message says what is wrong and what to do."""

    @property
    def text(self) -> str:
        """The message, for `show` to translate. ``str(refusal)`` keeps only its English."""
        return self.args[0] if len(self.args) == 1 and isinstance(self.args[0], str) else str(self)


class Stale(Refusal):
    """The change was meant for something that has changed since its sender saw it."""


class Objection(Refusal):
    """A rule advises against the change. Repeating it with ``override=True`` makes it and logs that."""


class FileTrouble(Refusal):
    """The event file cannot be used as asked. It has not been changed."""


class CannotWrite(FileTrouble):
    """The file is sound, and a copy of it elsewhere could be changed."""


class Damaged(FileTrouble):
    """The way on is a backup."""


class BadFile(Refusal):
    """A file that cannot be read, with every problem found in it."""

    def __init__(self, name: str, problems: Iterable[str]) -> None:
        self.name = name
        self.problems = tuple(problems)
        super().__init__(name, self.problems)

    @property
    def text(self) -> str:
        return joined([say("Nothing was taken from {file}:", file=self.name), *self.problems], "\n  ")

    def __str__(self) -> str:
        return str(self.text)
