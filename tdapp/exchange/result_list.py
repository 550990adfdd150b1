"""Read lines of MATCH_ID,RESULT."""

import re
from dataclasses import dataclass

from tdapp.exchange.separated import split_rows


@dataclass(frozen=True)
class ResultLine:
    line: int
    match_id: int | None
    """None if the line does not have the form."""
    text: str


def read_result_list(text: str, name: str) -> list[ResultLine]:
    separator = max(",;\t|", key=text.count)
    lines = []
    for row in split_rows(text, separator, name):
        cells = [cell for cell in row.cells if cell]
        if len(cells) == 2 and re.fullmatch(r"\d{1,15}", cells[0]):
            lines.append(ResultLine(row.line, int(cells[0]), cells[1]))
        else:
            lines.append(ResultLine(row.line, None, separator.join(row.cells)))
    return lines
