"""The main window as its menus and dialogs know it."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMainWindow

from tdapp.ui.kit.banner import Banner, Offer
from tdapp.ui.kit.tasks import Tasks
from tdapp.ui.shell.opener import Opener

if TYPE_CHECKING:
    from tdapp.ui.shell.event_view import EventView


class Frame(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.view: EventView | None = None
        """None on the start screen."""
        self.banner, self.tasks = Banner(), Tasks()
        self.opener = Opener(self, self.tasks, self.report)

    def report(self, error: BaseException, offer: Offer | None = None) -> None:
        """Show a refusal as it is. Anything else is a fault, which is logged and leaves the window usable."""
        raise NotImplementedError

    def tell(self, text: str) -> None:
        """Say in the status line what was done, where that cannot be undone."""
        raise NotImplementedError

    def close_event(self) -> None:
        raise NotImplementedError

    def moved(self) -> None:
        """The event goes on in another file."""
        raise NotImplementedError
