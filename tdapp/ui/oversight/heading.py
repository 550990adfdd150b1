"""The desk's part of the heading and of the next-step button. A casual event shows neither until its end."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from tdapp.director.oversight import statuses
from tdapp.director.oversight.incidents import open_incidents
from tdapp.director.papers.documents import document
from tdapp.director.people import entry_list
from tdapp.director.reading.next_step import Progress, Step
from tdapp.director.setup import directors
from tdapp.engine.entries.lifecycle import FROZEN, Fix, Status
from tdapp.engine.words import count
from tdapp.ui.kit.widgets import button, lay_out, literal, row, tooltip
from tdapp.ui.oversight.menu import open_dialog
from tdapp.ui.printing.preview import PreviewDialog
from tdapp.ui.screens.event_tabs import EventTabs

Offer = tuple[str, Callable[[], object]]
_BEFORE_THE_DRAW = (Status.NEW, Status.REGISTRATION)
_LONGEST_NAME = 18


class DeskLine(QWidget):
    def __init__(self, view: EventTabs) -> None:
        super().__init__()
        self._view, self._workspace = view, view.workspace
        self._printed: int | None = None
        """The stage whose final standings have been printed, after which closing is all that is left."""
        self._status, self._pending = Status.NEW, 0
        self.state, self.incidents, self.keyboard = (
            button("", partial(open_dialog, name, view), look="link") for name in ("status", "incidents", "directors")
        )
        self.keyboard.setToolTip(self.tr("Who is at the keyboard"))
        lay_out(self, row(self.state, self.incidents, self.keyboard), 0)

    def refresh(self) -> None:
        """A result changes none of this."""
        desk, stage = self._workspace.at
        with desk.reading():
            now, everyone, incidents = statuses.situation(desk, stage), directors.directors(desk), open_incidents(desk)
            blocks = now.status in _BEFORE_THE_DRAW
            self._status, self._pending = now.status, entry_list.holding_up(desk, stage) if blocks else 0
        marks = [lock.capitalize() for lock in now.locks]
        if now.status in FROZEN:
            marks = [now.status.label, *marks[-1:] * now.read_only]
        self.state.setText(" · ".join(marks) if len(marks) < 3 else f"{marks[0]} +{len(marks) - 1}")
        self.state.setToolTip(tooltip("\n".join(filter(None, (*marks, now.lock_note)))))
        self.incidents.setText(f"⚑ {count(incidents, 'incident')}" if incidents else "")
        name = next((each.name for each in everyone if each.at_keyboard and everyone[1:]), "")
        self.keyboard.setText(literal(name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"))
        for link in (self.state, self.incidents, self.keyboard):
            link.setVisible(bool(link.text()))
        self.setVisible(bool(marks or incidents or name))

    def label(self, state: Progress) -> str:
        """Of the next step, or empty where that is not the desk's."""
        if state.step is not Step.PRINT_STANDINGS:
            self._printed = None
        offer = self._offer(state)
        return offer[0] if offer else ""

    def take_step(self, state: Progress) -> bool:
        """False where the step is not the desk's."""
        if offer := self._offer(state):
            self._workspace.attempt(offer[1])
            return True
        if state.step is Step.PRINT_STANDINGS:
            self._printed = self._workspace.stage
            self._view.next_step.setText(f"{self.label(state)}  ›")
        elif self._status in _BEFORE_THE_DRAW and state.step not in (Step.ADD_PLAYERS, Step.CHECK_IN):
            found = statuses.findings(*self._workspace.at, Status.PAIRING)
            # The draw itself says better what a field of too few lacks.
            if any(each.blocks and each.fix not in (Fix.PLAYERS, Fix.CHECK_IN) for each in found):
                open_dialog("status", self._view)
                return True
        return False

    def _offer(self, state: Progress) -> Offer | None:
        at = self._workspace.at
        if self._status is Status.CLOSED:
            return self.tr("Print the final results"), self._print_results
        if self._status in FROZEN:
            return self.tr("{0} the tournament").format(self._status.way_back), lambda: statuses.resume(*at)
        if self._pending:
            text = self.tr("Settle {0}").format(count(self._pending, "entry", "entries"))
            return text, lambda: open_dialog("entries", self._view)
        if state.step is Step.PRINT_STANDINGS and self._printed == self._workspace.stage:
            return statuses.VERBS[Status.CLOSED], self._close
        return None

    def _close(self) -> None:
        if statuses.findings(*self._workspace.at, Status.CLOSED):
            open_dialog("status", self._view)
        else:
            statuses.go_to(*self._workspace.at, Status.CLOSED)

    def _print_results(self) -> None:
        PreviewDialog(self._workspace, only=document(*self._workspace.at, "final-results")).open()
