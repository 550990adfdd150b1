"""One moment of a match between programs, as the window and the hall display draw it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Piece:
    name: str
    label: str
    """A few letters, which no other piece of the game has."""
    colour: str


@dataclass(frozen=True)
class Square:
    column: int
    row: int
    """Columns and rows count from 0, at the top left."""
    pieces: tuple[Piece, ...]
    changed: bool


@dataclass(frozen=True)
class Grid:
    title: str
    columns: tuple[str, ...]
    rows: tuple[str, ...]
    squares: tuple[Square, ...]
    """Those that hold something, or did a step ago."""
    key: tuple[Piece, ...] = ()
    """All that the game is known to have."""


@dataclass(frozen=True)
class Fact:
    text: str
    changed: bool


@dataclass(frozen=True)
class Contender:
    role: str
    name: str
    colour: str
    """That of its pieces, if they bear the name of its role."""
    move: str = ""
    fault: str = ""
    """What the program did wrong in this step."""
    faults: int = 0
    """Up to this step."""
    seconds: float | None = None
    """What its last answer took."""
    is_thinking: bool = False
    goal: int | None = None


@dataclass(frozen=True)
class Scene:
    title: str
    caption: str
    contenders: tuple[Contender, ...]
    grids: tuple[Grid, ...] = ()
    facts: tuple[Fact, ...] = ()
    """What the grids do not show."""
    clock: int = 0
    """The seconds that those who are thinking were given."""
    since: int = 0
    """When, in milliseconds since 1970."""
    is_live: bool = False
