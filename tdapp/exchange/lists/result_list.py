"""Read lines of MATCH_ID,RESULT."""

import re
from dataclasses import dataclass

from tdapp.engine.words import tidy
from tdapp.exchange.base.separated import separators_of, split_rows


@dataclass(frozen=True)
class ResultLine:
    line: int
    match_id: int | None
    """None if the line does not have the form."""
    text: str


def read_result_list(text: str, name: str) -> list[ResultLine]:
    separators, text = separators_of(text)
    # Only the separator after the id counts, since a result can hold decimal commas.
    after_ids = re.findall(rf'(?m)^[^\w\n]{{0,9}}\d+(?:\.0)?["\xa0 ]*([{re.escape(separators)}])', text)
    separator = max(separators, key=lambda each: (after_ids.count(each), text.count(each)))
    lines = []
    for row in split_rows(text, separator, name):
        cells = [tidy(cell) for cell in row.cells if cell]
        if cells[0].startswith("# "):
            continue
        if len(cells) == 2 and (found := re.fullmatch(r"(\d{1,15})(?:[.,]0+)?", cells[0])):
            lines.append(ResultLine(row.line, int(found[1]), re.sub(r"\b0,5\b", "0.5", cells[1])))
        else:
            lines.append(ResultLine(row.line, None, separator.join(row.cells)))
    return lines
