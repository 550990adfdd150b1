"""Draw and publish every tournament from the window."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QCoreApplication

from tdapp.director.api import all_sections
from tdapp.director.rounds.drawing import OutOfDate
from tdapp.engine.stage.proposal import Proposal
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.printing.preview import ROUND_SET, PreviewDialog


def draw_all(workspace: Workspace, done: Callable[[], object]) -> None:
    """The window stays live, and a change meanwhile means a new draw."""
    job = all_sections.plan_draws(workspace.desk)

    def save(answers: Mapping[int, Proposal | str]) -> None:
        command = partial(all_sections.save_draws, workspace.desk, job, answers)
        text = QCoreApplication.translate("Sections", "Saving the draws…")
        # Sections that are each small add up, so this takes a thread whatever their size.
        workspace.tasks.start(text, command, lambda _: done(), failed, stop=None)

    def failed(error: Exception) -> None:
        if isinstance(error, OutOfDate):
            draw_all(workspace, done)
        else:
            workspace.report(error)

    workspace.compute(QCoreApplication.translate("Sections", "Drawing all sections…"), job, save, failed)


def publish_all(workspace: Workspace) -> None:
    def offer_printing(published: list[int]) -> None:
        PreviewDialog(workspace, ROUND_SET, among=published).open()

    workspace.tasks.start(
        QCoreApplication.translate("Sections", "Publishing…"),
        partial(all_sections.publish_all, workspace.desk),
        offer_printing,
        workspace.report,
        stop=None,
    )
