"""Draw and publish from the window."""

from collections.abc import Callable, Collection
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QListWidget

from tdapp.director.rounds import drawing
from tdapp.engine.errors import Objection, Refusal
from tdapp.engine.stage.proposal import Ban, NoDraw, Proposal
from tdapp.engine.text import say
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.dialog import Confirmation, Dialog
from tdapp.ui.kit.widgets import label
from tdapp.ui.printing.preview import ROUND_SET, PreviewDialog


class Drawer(QObject):
    stuck = Signal(object)
    """A `NoDraw` that no waiver would lift."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace

    def draw(self, round_number: int, waived: Collection[Ban] = (), *, start: bool = False) -> None:
        """Pair whoever is waiting in that round. The window stays live, and a change meanwhile means a new draw."""
        self._draw(self._workspace.stage, round_number, waived, start=start)

    def publish(self, round_number: int, *, override: bool = False) -> None:
        workspace = self._workspace
        desk, stage = workspace.at

        def failed(error: Exception) -> None:
            if isinstance(error, Objection):
                again = partial(self.publish, round_number, override=True)
                Confirmation(workspace.window, error.text, say("Publish anyway"), again).open()
            else:
                workspace.report(error)

        workspace.perform(
            say("Publishing…"),
            lambda: drawing.publish(desk, stage, override=override),
            # In a queue a slip could not name the table.
            lambda: None if workspace.rules.queues else PreviewDialog(workspace, ROUND_SET, round_number).open(),
            failed,
        )

    def _draw(self, stage: int, round_number: int, waived: Collection[Ban], *, start: bool = False) -> None:
        workspace = self._workspace
        try:
            job = drawing.plan_draw(workspace.desk, stage, round_number=round_number, waived=waived)
        except Refusal as refusal:
            workspace.report(refusal)
            return

        def save(proposal: Proposal) -> None:
            command = partial(drawing.save_and_publish if start else drawing.save_draw, workspace.desk, job, proposal)
            workspace.perform(say("Saving the draw…"), command, lambda: None, failed)

        def failed(error: Exception) -> None:
            if isinstance(error, drawing.OutOfDate):
                self._draw(stage, round_number, waived, start=start)
            elif isinstance(error, NoDraw) and not error.ways_out and stage == workspace.stage:
                self.stuck.emit(error)
            elif isinstance(error, NoDraw) and error.ways_out:
                WaysOutDialog(workspace, error, partial(self._draw, stage, round_number, start=start)).open()
            else:
                workspace.report(error)

        workspace.compute(say("Drawing round {round}…", round=round_number), job, save, failed)


class WaysOutDialog(Dialog):
    def __init__(self, workspace: Workspace, blocked: NoDraw, draw: Callable[[frozenset[Ban]], object]) -> None:
        super().__init__(workspace.window, say("No draw is possible"), say("Waive and draw"))
        self.blocked, self._draw = blocked, draw
        self.ways = QListWidget()
        self.ways.setWordWrap(True)
        self.ways.setAccessibleName(say("Ways out"))
        self.ways.setSpacing(4)
        self.ways.addItems([way.text for way in blocked.ways_out])
        self.ways.setCurrentRow(0)
        note = say(
            "A waiver holds for this draw only, and is logged. "
            "You can also cancel, and then check in another player, change a setting or finish early."
        )
        self.set_body(
            label(blocked.cause, wrap=True),
            label(say("Ways out, the mildest first:")),
            self.ways,
            label(note, wrap=True, quiet=True),
        )
        self.resize(640, 380)

    def submit(self) -> None:
        self._draw(self.blocked.ways_out[self.ways.currentRow()].waived)
