"""What differs between kinds of stage in the window: their tabs, and where the next step leads."""

from typing import Protocol

from tdapp.director.reading.next_step import Progress
from tdapp.ui.event.workspace import Tab


class Screen(Protocol):
    def tabs(self) -> dict[Tab, str]:
        """Those that follow Registration, with their titles."""

    def document(self) -> str:
        """The one that has what is on show. Empty for a tab that is not this screen's own."""

    def step_label(self, state: Progress) -> str: ...

    def go_to_work(self, state: Progress) -> None:
        """Show the tab where the next step is taken."""

    def take_step(self, state: Progress) -> None: ...
