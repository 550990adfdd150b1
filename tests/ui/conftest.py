import pytest

from tdapp.ui.kit import theme
from tdapp.ui.shell.main_window import MainWindow
from tests.ui.driver import Driver


@pytest.fixture(scope="session")
def themed(qapp):
    theme.apply("light")


@pytest.fixture
def app(qtbot, themed, private_home):
    """The real window on its start screen. A fault that it logged fails the test."""
    window = MainWindow()
    window.resize(1280, 720)
    window.show()
    driver = Driver(qtbot, window)
    driver.settle()
    yield driver
    while dialog := driver.open_dialog():
        dialog.reject()
    window.close()
    window.deleteLater()
    faults = private_home / "faults.log"
    assert not faults.exists(), faults.read_text()


@pytest.fixture
def opened(app, new_event):
    """Makes an event as `new_event` does, and opens it in the window."""

    def open_event(*args, **kwargs):
        running = new_event(*args, **kwargs)
        running.desk.close()
        app.open(running.desk.path)
        return app.event

    return open_event
