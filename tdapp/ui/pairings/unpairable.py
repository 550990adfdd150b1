"""Pairing by hand, opened with the explanation when no waiver could give a draw."""

from collections.abc import Callable

from PySide6.QtWidgets import QBoxLayout

from tdapp.director.play import repairs
from tdapp.director.play.unpairable import follow_suggestion
from tdapp.director.rounds.pairings import round_view
from tdapp.engine.errors import Refusal
from tdapp.engine.systems.chess.blocked import BYE, Unpairable
from tdapp.engine.text import say
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.widgets import STRETCH, button, label, row
from tdapp.ui.pairings.dialogs import PairDialog


class UnpairableDialog(PairDialog):
    def __init__(self, workspace: Workspace, blocked: Unpairable, draw: Callable[[int], object]) -> None:
        view = round_view(*workspace.at, blocked.round_number)
        first = next(iter(blocked.suggestion), ())
        super().__init__(workspace, view, [entry for entry in first if entry != BYE])
        self.setWindowTitle(say("No draw is possible: pair by hand"))
        self.blocked, self._draw = blocked, draw
        self.follow = button(say("&Follow this, and draw the rest"), self._follow)
        self.bye = button(say("Give the &bye to the player on the left"), self._give_bye)
        self.rest = button(say("&Draw the rest"), self._draw_rest)
        self.rest.setEnabled(False)
        layout = self.layout()
        assert isinstance(layout, QBoxLayout)
        layout.insertWidget(0, label(blocked.cause, wrap=True))
        layout.insertLayout(1, row(self.follow, self.bye, self.rest, STRETCH))
        # Shown before it has a parent, a button would flash up as a window.
        self.follow.setVisible(bool(blocked.suggestion))
        self.bye.setVisible(len(view.waiting) % 2 == 1)
        self.resize(860, 660)

    def submitted(self) -> None:
        self.follow.setEnabled(False)
        self.rest.setEnabled(True)
        super().submitted()

    def _follow(self) -> None:
        try:
            follow_suggestion(*self.workspace.at, self.blocked)
        except Refusal as refusal:
            self.banner.refuse(refusal.text)
        else:
            self._draw_rest()

    def _give_bye(self) -> None:
        if (entry := self.one.entry) is None:
            self.banner.refuse(say("Choose a player in the left list."))
            return

        def give(override: bool) -> None:
            repairs.give_bye(*self.workspace.at, self.number, entry, override=override)
            self.bye.setEnabled(False)
            self.submitted()

        self.workspace.attempt_or_ask(give, say("Give the bye anyway"))

    def _draw_rest(self) -> None:
        self.close()
        if any(not seat.standby for seat in round_view(*self.workspace.at, self.number).waiting):
            self._draw(self.number)
