"""Rows of text parted by commas, semicolons, tabs or bars."""

import csv
import re
from dataclasses import dataclass

from tdapp.engine.errors import BadFile

SEPARATORS = "\t;,|"
# The largest congress has under 2,000 players, and a long sign-up form under 100 questions.
MOST_ROWS = 20_000
MOST_COLUMNS = 500
# Excel can save every empty row of a sheet.
_MOST_LINES = 1_100_000

_DECLARED = re.compile(r'\s*"?sep=(.)"?[,;\t]* *(?=\n|$)', re.IGNORECASE)


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]

    def cell(self, position: int) -> str:
        return self.cells[position] if position < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: list[Row]
    """Those that hold anything."""


def separators_of(text: str) -> tuple[str, str]:
    """The separators that the text may use, and the text with Excel's "sep=;" line left empty."""
    if (found := _DECLARED.match(text)) and found[1] != '"':
        return found[1], "\n" * found[0].count("\n") + text[found.end() :]
    return SEPARATORS, text


def split_rows(text: str, separator: str, name: str, *, first: int | None = None) -> list[Row]:
    """The rows that hold anything, or the first few. Raises `BadFile` for a quote that never closes."""
    if text.count("\n") > _MOST_LINES:
        raise BadFile(name, [f"It has more than {_MOST_LINES:,} lines, the most that tdapp reads."])
    lines = [f"{line}\n" for line in text.split("\n")]
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows: list[Row] = []
    line = 1
    try:
        for cells in reader:
            if any("\n" in cell for cell in cells):
                # A cell may hold a line break, but only if its quotes close properly. Otherwise it swallows rows.
                record = re.sub('" +', '"', "".join(lines[line - 1 : reader.line_num]))
                list(csv.reader(record.splitlines(), delimiter=separator, skipinitialspace=True, strict=True))
            if row := make_row(line, cells, name):
                rows.append(row)
            if len(rows) == first:
                break
            if len(rows) > MOST_ROWS:
                raise BadFile(
                    name, [f"Line {line}: there are more than {MOST_ROWS:,} rows, the most that tdapp reads."]
                )
            line = reader.line_num + 1
    except csv.Error as error:
        cause = "a quotation mark is opened and never closed"
        raise BadFile(
            name, [f"Line {line}: {'a cell is far too long, or ' if 'limit' in str(error) else ''}{cause}."]
        ) from None
    return rows


def make_row(line: int, cells: list[str], name: str) -> Row | None:
    """Without spaces around the cells or empty cells at the end. None if nothing is left."""
    while cells and not cells[-1].strip():
        cells.pop()
    if len(cells) > MOST_COLUMNS:
        raise BadFile(name, [f"Line {line}: there are more than {MOST_COLUMNS} columns, the most that tdapp reads."])
    return Row(line, [_unguarded(cell.strip()) for cell in cells]) if cells else None


def _unguarded(cell: str) -> str:
    """Undo the two ways in which a spreadsheet's text is kept from being read as a formula."""
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell
