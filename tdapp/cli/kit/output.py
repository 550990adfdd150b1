"""Print JSON and aligned tables."""

import dataclasses
import datetime
import json
import sys
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from fractions import Fraction

from tdapp.engine.words import plain_number


def print_json(value: object) -> None:
    print(json.dumps(value, default=_plain, indent=1))


def picked(record: object, keys: str) -> dict[str, object]:
    """For JSON: only these fields of a record, parted by spaces, and null for a blank text."""
    return {key: None if (value := getattr(record, key)) == "" else value for key in keys.split()}


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = [list(headings), *(["" if cell is None else str(cell) for cell in row] for row in rows)]
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(cell + " " * (width - _width(cell)) for cell, width in zip(line, widths, strict=True)).rstrip())


def print_records(records: Sequence[Mapping[str, object]], *, as_json: bool) -> None:
    """Records with the same keys, which head the columns of a table."""

    def cell(value: object) -> object:
        if isinstance(value, list | tuple):
            return " ".join(map(str, value))
        return plain_number(value) if isinstance(value, Fraction) else value

    if as_json:
        print_json(records)
    elif records:
        headings = [key if key.isupper() else key.replace("_", " ").capitalize() for key in records[0]]
        print_table(headings, ([cell(value) for value in record.values()] for record in records))
    else:
        print("There is nothing to list.")


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"Warning: {warning}", file=sys.stderr)


def _width(text: str) -> int:
    """Chinese, Japanese and Korean letters take two columns of a terminal."""
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


def _plain(value: object) -> object:
    if isinstance(value, Fraction):
        return plain_number(value)
    if isinstance(value, datetime.date):
        return value.isoformat()
    if isinstance(value, Enum):
        return value.value
    if dataclasses.is_dataclass(value):
        return vars(value)
    raise TypeError(f"{type(value).__name__} has no JSON form")
