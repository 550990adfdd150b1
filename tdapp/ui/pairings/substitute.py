"""Put another player in a match of rotating partners."""

from collections.abc import Sequence

from tdapp.director.play import attendance, substitutes
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.actions import Action
from tdapp.ui.event.live_dialog import AskingDialog
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.banner import Offer
from tdapp.ui.kit.widgets import Explanation, column, label, row
from tdapp.ui.pairings.dialogs import show_flags
from tdapp.ui.pairings.picker import PlayerPicker


def send_back(workspace: Workspace, entries: Sequence[int]) -> None:
    """Pause them, take their matches out of the queue, and offer a substitute."""

    def command() -> None:
        if held := attendance.send_back(*workspace.at, entries):
            offer = Offer(workspace.tr("Put in a substitute…"), lambda: SubstituteDialog(workspace, held[0]).open())
            text = workspace.tr("The match is out of the queue until they are checked in again.")
            workspace.banner.warn(text, offer if Action.SUBSTITUTE in workspace.rules.actions else None)

    workspace.attempt(command)


class SubstituteDialog(AskingDialog):
    def __init__(self, workspace: Workspace, match_id: int, leaving: int | None = None) -> None:
        super().__init__(workspace.window, self.tr("Substitute"), self.tr("Substitute"))
        self._workspace, self._match_id = workspace, match_id
        players, others = substitutes.choices(workspace.desk, match_id)
        leaving = leaving or next((seat.entry for seat in players if seat.is_away), None)
        in_match = [(seat, self.tr("Away") if seat.is_away else "") for seat in players]
        self.leaving = PlayerPicker(self.tr("Who leaves the match"), in_match, leaving)
        self.coming = PlayerPicker(self.tr("Who plays instead"), others, others[0][0].entry if others else None)
        self.outcome = Explanation(self.tr("Outcome"))
        self.outcome.setFixedHeight(130)
        hint = self.tr("Those who are free come first. The match counts for the substitute, even as a second one.")
        self.set_body(
            row(column(label(self.tr("Out")), self.leaving), column(label(self.tr("In")), self.coming)),
            self.outcome,
            label(hint, wrap=True, quiet=True),
        )
        self.resize(820, 560)
        for picker in (self.leaving, self.coming):
            picker.changed.connect(self._preview)
        (self.coming if leaving else self.leaving).setFocus()
        self._preview()

    def submit(self) -> None:
        substitutes.substitute(self._workspace.desk, self._match_id, *self._chosen(), override=self.override)

    def _chosen(self) -> tuple[int, int]:
        if self.leaving.entry is None or self.coming.entry is None:
            raise Refusal(self.tr("Choose a player in each list."))
        return self.leaving.entry, self.coming.entry

    def _preview(self) -> None:
        self.ask_again(self.tr("Substitute"))
        try:
            names, match = substitutes.plan_substitute(self._workspace.desk, self._match_id, *self._chosen())
        except Refusal as refusal:
            self.outcome.say([str(refusal)])
        else:
            self.outcome.heading(names)
            show_flags(self.outcome, match.flags)
            self.outcome.say([] if match.flags else [self.tr("No compromises.")])
        self.outcome.finish()
