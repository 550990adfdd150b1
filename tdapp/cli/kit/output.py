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
    """Raises `TypeError` for a record that is not one of the offered API. Its caller has to name the keys."""
    print(json.dumps(_plain(value), indent=1))


def blanks_as_null(record: Mapping[str, object]) -> dict[str, object]:
    return {key: None if value == "" else value for key, value in record.items()}


def offered_fields(record: object) -> dict[str, object]:
    """All of a Match, Player, Round or Standing. Their fields are a contract, which those of other records are not."""
    from tdapp.director.api.records import Match, Player, Round, Standing

    if not isinstance(record, Match | Player | Round | Standing):
        raise TypeError(f"{type(record).__name__} has no JSON form")
    return {field.name: getattr(record, field.name) for field in dataclasses.fields(record)}


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = [list(headings), *(["" if cell is None else str(cell) for cell in row] for row in rows)]
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(cell + " " * (width - _width(cell)) for cell, width in zip(line, widths, strict=True)).rstrip())


def print_records(records: Sequence[Mapping[str, object]], *, as_json: bool) -> None:
    """Prints records that all have the same keys, as JSON or as a table with a column for each key."""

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
    """In columns of a terminal, where a Chinese, Japanese or Korean letter takes two and a combining accent none."""
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


def _plain(value: object) -> object:
    if value is None or isinstance(value, str | int | float):
        return value
    # Not by isinstance, which would let every field of a named tuple through.
    if type(value) is list or type(value) is tuple:
        return [_plain(each) for each in value]
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, Fraction):
        return plain_number(value)
    if isinstance(value, datetime.date):
        return value.isoformat()
    if isinstance(value, Enum):
        return _plain(value.value)
    return _plain(offered_fields(value))
