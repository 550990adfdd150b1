import pytest

from tdapp.engine.systems.go import scales
from tests.engine.fields import Tournament, pairs_of, player


@pytest.mark.parametrize("preset", ["go-mcmahon", "strict-swiss"])
def test_weighing_some_rows_at_a_time_gives_the_same_draws(preset, monkeypatch):
    def three_rounds():
        event = Tournament([player(n, f"{n % 5 + 1}k", club=f"Club {n % 4}") for n in range(1, 22)], preset, rounds=5)
        for _ in range(3):
            proposal = event.draw()
            yield pairs_of(proposal)
            event.play(proposal, lambda _: "1-0")

    at_once = list(three_rounds())
    monkeypatch.setattr(scales, "_PAIRS_AT_ONCE", 70)
    assert list(three_rounds()) == at_once
