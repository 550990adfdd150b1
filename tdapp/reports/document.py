"""A document as plain data. Every text in it is shown as it is, whatever characters it holds."""

from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction

from tdapp.engine.stage.drawn_bracket import Wing


class Paper(Enum):
    A4 = "A4"
    LETTER = "Letter"

    @classmethod
    def of_country(cls, code: str) -> "Paper":
        letter = ("US", "CA", "MX", "PH", "PR", "CL", "CO", "CR", "DO", "GT", "NI", "PA", "SV", "VE", "BZ")
        return cls.LETTER if code.upper() in letter else cls.A4


class Align(Enum):
    LEFT = auto()
    CENTRE = auto()
    RIGHT = auto()


@dataclass(frozen=True)
class Number:
    """Printed as its text, and a number in a spreadsheet."""

    value: Fraction | int
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Tick:
    """A box to tick with a pen."""

    ticked: bool

    def __str__(self) -> str:
        return "☑" if self.ticked else "☐"


Cell = str | int | Number | Tick


@dataclass(frozen=True)
class Column:
    heading: str
    align: Align = Align.LEFT
    wraps: bool = False
    """Names and clubs give way when the page is tight. Numbers never do."""
    bold: bool = False
    boxed: bool = False
    """Its cells are those of a grid: framed, and wide enough to write in."""
    room_for: str = ""
    """On a screen it fills as results come in, and keeps room for this text so that nothing moves."""
    optional: bool = False
    """It is left out of a table in which all its cells are empty."""
    key: str = ""
    """What code knows it by, since a heading is only for the reader. Empty where no code singles it out."""


@dataclass(frozen=True)
class Table:
    columns: tuple[Column, ...]
    rows: tuple[tuple[Cell, ...], ...]
    heading: str = ""
    bold_rows: frozenset[int] = frozenset()
    """Those that head the rows below them, as a team match does its boards."""
    ruled_rows: frozenset[int] = frozenset()
    """Those with a line under them, as at the edge of a promotion zone."""


@dataclass(frozen=True)
class SlipSide:
    label: str
    name: str
    detail: str


@dataclass(frozen=True)
class Slip:
    round: str
    table: str
    sides: tuple[SlipSide, SlipSide]
    conditions: str
    boxes: tuple[str, ...]
    """The labels of the result boxes, from left to right."""
    scores: tuple[str, ...] = ()
    """The labels of the boxes in which a score is written."""


@dataclass(frozen=True)
class Certificate:
    name: str
    achievement: str
    details: str
    occasion: str
    """Where and when."""
    signer: str


@dataclass(frozen=True)
class Notice:
    subject: str
    text: str
    """It may have several lines."""
    moment: str


@dataclass(frozen=True)
class Document:
    event: str
    title: str
    tables: tuple[Table, ...]
    notes: tuple[str, ...] = ()
    for_wall: bool = False
    """Set in large type, to be read over other people's shoulders."""
    to_write_on: bool = False
    """Its rows leave room for a pen."""
    moment: str = ""
    """The round, where the title does not name it."""
    slips: tuple[Slip, ...] = ()
    cards: tuple[str, ...] = ()
    certificates: tuple[Certificate, ...] = ()
    notices: tuple[Notice, ...] = ()
    wings: tuple[Wing, ...] = ()
    """On paper, these five take the place of the tables, which hold the same for a spreadsheet."""
