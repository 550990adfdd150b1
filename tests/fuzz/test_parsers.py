"""The short run of the fuzzer."""

from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from tdapp.engine.errors import Refusal
from tdapp.engine.game.ranks import read_rank
from tdapp.engine.game.seating import read_tables
from tdapp.exchange.base.birth_dates import read_birth_date
from tests.fuzz.campaign import run, time_limit
from tests.fuzz.targets import Targets


def test_spoilt_input_is_read_or_refused_in_words(tmp_path):
    targets = Targets(tmp_path, imported=0.05)
    for name in targets.by_name:
        outcomes, faults = run(targets, name, seed=1, cases=40)
        assert not faults, "\n".join(faults)
        assert outcomes["read"], f"Nothing gets through the {name} parser, so little of it is tried."


@pytest.mark.parametrize(
    ("read", "text", "value"),
    [
        (read_tables, "4{0}9{0}-{0}10", {4, 9, 10}),
        (read_rank, "3{0}d", "3d"),
        (read_rank, "3{0}d 1", None),
        (lambda text: str(read_birth_date(text, None)), "2011-04-30{0}10:00", "2011-04-30"),
        (lambda text: read_birth_date(text, None), "2011{0}x", None),
    ],
)
def test_a_long_run_of_spaces_does_not_hang_a_parser(read, text, value):
    with time_limit(), nullcontext() if value else pytest.raises(Refusal):
        assert read(text.format(" " * 200_000)) == value


def test_a_fault_is_reported_once_with_its_case():
    careless = SimpleNamespace(by_name={"careless": lambda lots: int("²")}, fed="²")
    outcomes, [fault] = run(careless, "careless", seed=1, cases=3)
    assert (outcomes, "case 0: ValueError" in fault) == ({"faults": 3}, True)
