"""Check the file and every invariant, without holding the window up."""

from tdapp.director.oversight.check import check_file
from tdapp.engine.errors import Refusal
from tdapp.engine.words import count
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.dialog import Dialog
from tdapp.ui.kit.tasks import Tasks
from tdapp.ui.kit.widgets import Explanation


class CheckDialog(Dialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.window, self.tr("Check event"))
        self.view, self.tasks = Explanation(self.tr("What the check found")), Tasks()
        self.set_body(self.view, self.tasks)
        self.resize(720, 340)
        self.finished.connect(self.tasks.shut_down)
        path = workspace.desk.path
        self.tasks.start(self.tr("Checking…"), lambda: check_file(path), self._show, self._failed, stop=lambda: None)

    def _show(self, problems: list[str]) -> None:
        if problems:
            self.view.heading(self.tr("Found: {0}").format(count(len(problems), "problem")))
            self.view.say(problems, mark="✖ ")
            self.view.heading(self.tr("What to do"))
            advice = self.tr(
                "Mend what is named, or undo the change that caused it. If the file is damaged, restore a "
                "backup: File > Backups and restore."
            )
            self.view.say([advice])
        else:
            self.view.heading(self.tr("No problems found."))
            checked = self.tr(
                "The file is sound. Entries, places, rounds, tables, results and standings all agree with each other."
            )
            self.view.say([checked], mark="✓ ")
        self.view.finish()

    def _failed(self, error: Exception) -> None:
        if not isinstance(error, Refusal):
            raise error
        self._show([str(error)])
