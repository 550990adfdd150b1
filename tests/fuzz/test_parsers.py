"""The short run of the fuzzer."""

from types import SimpleNamespace

from tests.fuzz.campaign import run
from tests.fuzz.targets import Targets


def test_spoilt_input_is_read_or_refused_in_words(tmp_path):
    targets = Targets(tmp_path, imported=0.05)
    for name in targets.by_name:
        outcomes, faults = run(targets, name, seed=1, cases=60)
        assert not faults, "\n".join(faults)
        assert outcomes["read"], f"Nothing gets through the {name} parser, so little of it is tried."


def test_a_fault_is_reported_once_with_its_case():
    careless = SimpleNamespace(by_name={"careless": lambda lots: int("²")}, fed="²")
    outcomes, [fault] = run(careless, "careless", seed=1, cases=3)
    assert (outcomes, "case 0: ValueError" in fault) == ({"faults": 3}, True)
