"""Rows of text parted by commas, semicolons, tabs or bars."""

import csv
import io
import re
from dataclasses import dataclass

from tdapp.engine.errors import BadFile

SEPARATORS = "\t;,|"


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]


def split_rows(text: str, separator: str, name: str) -> list[Row]:
    """The rows that hold anything. Raises `BadFile` for a quote that never closes."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            # A cell may hold a line break, but one that swallows rows of separators has lost its quote.
            if any(cell.count("\n") and cell.count(separator) >= 2 for cell in cells) and text.count('"') % 2:
                raise BadFile(name, [f"Line {line}: a quotation mark is opened and never closed."])
            if any(cell.strip() for cell in cells):
                rows.append(Row(line, [_unguarded(cell.strip()) for cell in cells]))
            line = reader.line_num + 1
    except csv.Error:
        raise BadFile(name, [f"Line {line}: a quotation mark is never closed, or a cell is far too long."]) from None
    return rows


def _unguarded(cell: str) -> str:
    """Undo the two ways in which a spreadsheet's text is kept from being read as a formula."""
    if found := re.fullmatch(r'="(.*)"', cell):
        return found[1]
    return cell[1:] if re.match(r"'[=+\-@]", cell) else cell
