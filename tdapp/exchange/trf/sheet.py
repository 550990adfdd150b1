"""A TRF cut into its records, with each player's row in its columns."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from tdapp.engine.errors import BadFile, Refusal
from tdapp.engine.systems.chess.trf import CELL_WIDTH, CODES, FIELDS, FIRST_CELL, UNRATED, Cell
from tdapp.engine.words import listing, tidy
from tdapp.exchange.base.problems import MOST_ROUNDS, Problems

_CELL = re.compile(r"  (?P<opponent>[ \d]{4}) (?P<colour>[wb\- ]) (?P<code>.)", re.IGNORECASE | re.ASCII)
_RECORD = re.compile(r"[0-9A-Z]{3}( |$)")
# Without an opponent, real files write a requested bye or an absence as if it were a result.
_ALONE = {"+": "F", "1": "F", "W": "F", "=": "H", "D": "H", "-": "Z", "0": "Z", "L": "Z"}
BLANK = Cell(code=" ")


@dataclass(frozen=True)
class Record:
    kind: str
    line: int
    whole: str

    @property
    def text(self) -> str:
        return tidy(self.whole[3:])


@dataclass(frozen=True)
class Row:
    number: int
    line: int
    fields: Mapping[str, str]
    cells: tuple[Cell, ...]
    """Up to the last that is not blank."""

    def cell(self, round_number: int) -> Cell:
        return self.cells[round_number - 1] if round_number <= len(self.cells) else BLANK


def is_trf(text: str) -> bool:
    text = text.replace("\xa0", " ")
    has_heading = re.search(r"(?m)^(012|062|142|XXR)\s", text)
    return bool(re.search(r"(?m)^001\s+\d+\s" if has_heading else r"(?m)^001 [ \d]{3}\d [a-zA-Z ].{3} \S", text))


class Sheet:
    """Raises `BadFile` if a player's row cannot be read."""

    def __init__(self, text: str, name: str) -> None:
        self.problems, self.notices = Problems(name), list[str]()
        self._records: dict[str, list[Record]] = defaultdict(list)
        self._used: set[str] = set()
        rows: dict[int, Row] = {}
        strays = []
        # Text that was copied from a web page has no-break spaces.
        for line, whole in self.problems.numbered(text.replace("\xa0", " ")):
            with self.problems.at(line):
                if re.match(r"\s*001\s", whole):
                    row = _row(whole, line)
                    if (first := rows.setdefault(row.number, row)) is not row:
                        raise Refusal(f"The number {row.number} is already that of the player in line {first.line}.")
                elif _RECORD.match(whole := whole.replace("\t", " ").rstrip()):
                    self._records[whole[:3]].append(Record(whole[:3], line, whole))
                elif whole and not whole.lstrip().startswith("#"):
                    strays.append(line)
        self.problems.refuse_if_any()
        self.problems.limit_players(len(rows))
        if not rows:
            raise BadFile(name, ["It has no players, whose lines begin with 001."])
        self.rows = dict(sorted(rows.items()))
        if strays:
            self.notices.append(f"These lines begin with no record's code, and are left out: {listing(strays)}.")
        if (stated := self.text("062")).isdecimal() and stated.lstrip("0") not in ("", str(len(rows))):
            self.notices.append(f"The file speaks of {stated} players, and lists {len(rows)}.")

    @property
    def is_of_teams(self) -> bool:
        """Its rules then speak of teams. An individual tournament may list teams too, in record 013."""
        system = (self.peek("192") or self.peek("092")).upper()
        return "TEAM" in system or (bool(self.peek("310")) and not system)

    def leave_out(self, *kinds: str) -> list[int]:
        """Returns their lines."""
        return sorted(record.line for kind in kinds for record in self._records.pop(kind, ()))

    def of_kind(self, kind: str) -> list[Record]:
        """Records that are still kept."""
        return self._records.get(kind, [])

    def all(self, *kinds: str) -> list[Record]:
        """Records that are never asked for are kept as they are."""
        self._used.update(kinds)
        return [record for kind in kinds for record in self._records.get(kind, ()) if record.text]

    def text(self, kind: str) -> str:
        return next((record.text for record in self.all(kind)), "")

    def peek(self, kind: str) -> str:
        """The text of a record that is still kept."""
        return next((record.text for record in self._records.get(kind, ())), "")

    def rest(self) -> list[Record]:
        kinds = self._records.keys() - self._used
        return sorted((r for kind in kinds for r in self._records[kind] if r.text), key=lambda record: record.line)

    def players(self, text: str) -> list[int]:
        """The numbers in a list, each of which must be a player's."""
        numbers = [number for word in text.split() if (number := whole_number(word, "a player's number", 9999))]
        if missing := [number for number in numbers if number not in self.rows]:
            raise Refusal(f"There is no player {missing[0]} in the file.")
        return numbers


def whole_number(text: str, what: str, most: int) -> int:
    """0 for a blank."""
    if not re.fullmatch(r"[0-9]{0,12}", text.strip()) or int(text.strip() or 0) > most:
        raise Refusal(f'"{text.strip()}" is not {what}.')
    return int(text.strip() or 0)


def _row(whole: str, line: int) -> Row:
    if "\t" in whole.strip():
        raise Refusal("It has tabs, and the columns of a TRF are made of spaces.")
    refusals = []
    for text in _layouts(whole.rstrip()):
        try:
            return _in_columns(text, line)
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _layouts(text: str) -> Iterator[str]:
    """Some programs count columns in bytes, so that a name with accents pulls the rest of the line forward."""
    yield text
    if not text.isascii():
        yield unicodedata.normalize("NFC", text)
        end = FIELDS["name"].stop
        start = text.encode()[:end].decode(errors="ignore")
        yield start.ljust(end) + text[len(start) :]


def _in_columns(text: str, line: int) -> Row:
    for key, place in FIELDS.items():
        # The title follows the sex directly, and some programs let the name run up to the rating.
        if key not in ("title", "rating") and text[place.start - 1 : place.start].strip():
            what = key.replace("fide_id", "FIDE id").replace("born", "date of birth")
            raise Refusal(f"Its columns are shifted: the {what} belongs in columns {place.start + 1} to {place.stop}.")
    fields = {key: tidy(text[place]) for key, place in FIELDS.items()}
    if not (number := whole_number(fields["number"], "a pairing number", 9999)):
        raise Refusal("The pairing number, in columns 5 to 8, is missing.")
    whole_number(fields["rating"], "a rating, which belongs in columns 49 to 52", 9999)
    if text[FIELDS["name"].stop : FIELDS["rating"].start].isdigit():
        raise Refusal("Its columns are shifted: the rating belongs in columns 49 to 52.")
    if not fields["name"]:
        raise Refusal("The name, in columns 15 to 47, is missing.")
    starts = range(FIRST_CELL, len(text), CELL_WIDTH)
    if len(starts) > MOST_ROUNDS:
        raise Refusal(f"It has more than {MOST_ROUNDS} rounds, the most that tdapp reads.")
    cells = (_cell(text[start : start + CELL_WIDTH].ljust(CELL_WIDTH), n) for n, start in enumerate(starts, 1))
    return Row(number, line, fields, tuple(cells))


def _cell(text: str, round_number: int) -> Cell:
    found, start = _CELL.fullmatch(text), FIRST_CELL + CELL_WIDTH * (round_number - 1) + 3
    if not found or " " in found["opponent"].strip():
        raise Refusal(
            f'Round {round_number} is "{text.strip()}". It should be like "12 w 1", in columns {start} to {start + 7}.'
        )
    opponent, code = int(found["opponent"].strip() or 0), found["code"].upper().replace("½", "=")
    if code not in (*CODES, *UNRATED, " "):
        raise Refusal(f'In round {round_number}, "{found["code"]}" is not a result. There are: 1 = 0 + - W D L U F H Z')
    if not opponent:
        return Cell(code=_ALONE.get(code, code))
    if code in "UFHZ":
        raise Refusal(f"In round {round_number}, {code} is a round without a game, and yet {opponent} is the opponent.")
    return Cell(opponent, found["colour"].lower().replace(" ", "-"), code)
