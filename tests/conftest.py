import gc
import os

# Set before Qt and NumPy load. The tests run in as many processes as there are cores, so more threads only spin.
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import settings

from tests.events import make_event
from tests.players import program as program
from tests.quick_files import make_quick
from tests.seasons import Calendar, Club, lettered

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    """The collector took a fifth of the time. It need not go through what was imported, nor run so often."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)


@pytest.fixture(autouse=True)
def quick_files(request, monkeypatch):
    """The tests of the file itself make and write it exactly as the program does."""
    if request.path.parent.name != "models":
        make_quick(monkeypatch)


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """No test reads or writes the user's own recent events, logs or documents."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("TDAPP_HOME", str(home))
    return home


@pytest.fixture
def new_event(tmp_path):
    """Makes real event files, and closes them afterwards."""
    opened = []

    def make(*args, **kwargs):
        opened.append(make_event(tmp_path / f"event{len(opened) or ''}.tdapp", *args, **kwargs))
        return opened[-1]

    yield make
    for event in opened:
        event.desk.close()


@pytest.fixture
def calendar(monkeypatch):
    return Calendar(monkeypatch)


@pytest.fixture
def new_club(new_event, calendar):
    """Makes a ladder or a league of players with one-letter names."""
    return lambda names, preset="ladder", **settings: Club(new_event(lettered(names), preset, **settings))
