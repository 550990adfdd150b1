import pytest

from tests.players import Program


@pytest.fixture
def program():
    """Starts programs, and stops them afterwards."""
    started = []
    yield lambda *args, **kwargs: started.append(Program(*args, **kwargs)) or started[-1]
    for each in started:
        each.close()
