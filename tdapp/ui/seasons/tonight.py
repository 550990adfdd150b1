"""Pair tonight: games among those who are here."""

from tdapp.director.seasons import nights, store
from tdapp.director.seasons.nights import Suggestion
from tdapp.engine.words import count, listing
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.dialog import Dialog
from tdapp.ui.kit.rowtable import Col
from tdapp.ui.kit.widgets import label
from tdapp.ui.seasons.parts import TickList


class TonightDialog(Dialog):
    def __init__(self, workspace: Workspace) -> None:
        """Raises `Refusal` if there is no game to suggest."""
        plan = nights.tonight(*workspace.at)
        nights.refuse_if_none(*workspace.at, plan)
        super().__init__(workspace.window, self.tr("Pair tonight"), self.tr("Pair"))
        self._at, is_ladder = workspace.at, store.is_ladder(*workspace.at)
        self.games = TickList[Suggestion](self.tr("Suggested games"), lambda game: game.entries, self._count)
        self.games.ticks = {game.entries for game in plan.suggestions}
        one, other = (self.tr("Challenger"), self.tr("Defender")) if is_ladder else workspace.rules.profile.sides
        columns: list[Col[Suggestion]] = [
            Col(one, lambda game: game.names[0], stretch=True),
            Col(other, lambda game: game.names[1], stretch=True),
            Col(self.tr("Why"), lambda game: game.why, stretch=True, most=340),
        ]
        self.games.show_ticks(self.tr("Play"), columns, plan.suggestions)
        hint = (
            self.tr("Open challenges come first, and then legal ones between neighbours who have not met lately.")
            if is_ladder
            else self.tr("Games that are owed, for as many as can have one.")
        )
        self.left_out = label(self.tr("No game for {0}.").format(listing(plan.left_out)), wrap=True)
        self.set_body(label(hint, wrap=True, quiet=True), self.games, self.left_out)
        self.left_out.setVisible(bool(plan.left_out))
        self.resize(800, 480)
        self._count()

    def submit(self) -> None:
        nights.pair(*self._at, self.games.ticked())

    def _count(self) -> None:
        self.ok.setText(self.tr("Pair {0}").format(count(len(self.games.ticks), "game")))
