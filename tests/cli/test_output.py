"""What reaches the terminal as JSON or as a table."""

import json
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import pytest

from tdapp import Standing
from tdapp.cli.kit.output import print_json, print_table


@dataclass
class Row:
    secret: str


class Pair(NamedTuple):
    secret: str


@pytest.mark.parametrize("unknown", [Row("x"), Pair("x"), Path("x")], ids=lambda each: type(each).__name__)
def test_an_unknown_object_is_an_error_and_nothing_is_printed(capsys, unknown):
    with pytest.raises(TypeError, match=f"{type(unknown).__name__} has no JSON form"):
        print_json({"known": 1, "rows": [unknown]})
    assert capsys.readouterr().out == ""


def test_an_offered_record_is_printed_whole(capsys):
    print_json([Standing(1, (7,), "Berg, Ola", {"PTS": Fraction(5, 2)})])
    unknown = dict.fromkeys(("pool", "pool_place", "stage"))
    assert json.loads(capsys.readouterr().out) == [
        {"place": 1, "players": [7], "name": "Berg, Ola", "values": {"PTS": 2.5}, **unknown}
    ]


def test_a_table_lines_up_wide_letters_and_keeps_text_as_typed(capsys):
    print_table(("Name", "Club", "Id"), [("林雨桐", "007", 1), ("Zoe\u0308", "1e3", None)])
    assert capsys.readouterr().out.splitlines() == ["Name    Club  Id", "林雨桐  007   1", "Zoe\u0308     1e3"]
