"""Move a player on the ladder, excuse them, or take them off it."""

from PySide6.QtWidgets import QComboBox, QSpinBox

from tdapp.director.people.player_fields import read_date
from tdapp.director.seasons import ladder, store
from tdapp.director.seasons.ladder_view import Rung
from tdapp.engine.systems.seasons.ladder.facts import Cause
from tdapp.engine.words import listing
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.dialog import Dialog, Form
from tdapp.ui.kit.widgets import label
from tdapp.ui.seasons.parts import date_field


class MoveDialog(Dialog):
    def __init__(self, workspace: Workspace, rung: Rung) -> None:
        super().__init__(workspace.window, self.tr("Move {0}").format(rung.name), self.tr("Move"))
        self._at, self._entry = workspace.at, rung.entry
        self.position = QSpinBox(minimum=1, maximum=len(store.read_ladder(*self._at).order))
        self.position.setValue(rung.position)
        form = Form()
        form.add(self.tr("To position"), self.position)
        self.set_body(form, label(self.tr("Those in between shift by one place."), quiet=True))
        self.position.selectAll()

    def submit(self) -> None:
        ladder.move(*self._at, self._entry, self.position.value())


class ExcuseDialog(Dialog):
    def __init__(self, workspace: Workspace, rung: Rung) -> None:
        super().__init__(workspace.window, self.tr("Excuse {0}").format(rung.name), self.tr("Excuse"))
        self._at, self._entry = workspace.at, rung.entry
        self.until = date_field(rung.record.excused_until)
        form = Form()
        form.add(self.tr("Last day, if known"), self.until)
        text = (
            self.tr("They cannot be challenged until they check in again. This ladder counts their absence even so.")
            if store.read_ladder(*self._at).settings.ignore_excuses
            else self.tr("Until they check in again they cannot be challenged, and their absence is not counted.")
        )
        self.set_body(form, label(text, wrap=True, quiet=True))

    def submit(self) -> None:
        ladder.excuse(*self._at, self._entry, read_date(self.until.text()))


class LeaveDialog(Dialog):
    def __init__(self, workspace: Workspace, rung: Rung) -> None:
        super().__init__(workspace.window, self.tr("{0} leaves").format(rung.name), self.tr("Take off the ladder"))
        self._at, self._entry = workspace.at, rung.entry
        self.cause, self.games = QComboBox(), QComboBox()
        self.cause.addItem(self.tr("They withdraw"), Cause.WITHDRAWAL)
        self.cause.addItem(self.tr("You remove them"), Cause.REMOVAL)
        self.cause.addItem(self.tr("They have been away too long"), Cause.ABSENCE)
        if not rung.record.leaving:
            self.games.addItem(self.tr("Are finished first, and then they leave"), False)
        self.games.addItem(self.tr("Are detached: they move nobody, and free the slots"), True)
        still = [game for game in (*rung.challenging, *rung.defending) if not game.is_detached]
        form = Form()
        form.add(self.tr("Why"), self.cause)
        form.add(self.tr("Their open games"), self.games)
        form.setRowVisible(self.games, bool(still))
        against = self.tr("They have yet to play {0}. ").format(listing(g.opponent(rung.entry).name for g in still))
        text = against * bool(still) + self.tr("Those below move up. Their results stay, and they can rejoin.")
        self.set_body(form, label(text, wrap=True, quiet=True))
        self.cause.currentIndexChanged.connect(self._suggest)
        self._suggest()

    def submit(self) -> None:
        ladder.leave(*self._at, self._entry, self.cause.currentData(), detach=self.games.currentData())

    def _suggest(self) -> None:
        self.games.setCurrentIndex(max(0, self.games.findData(ladder.detaches(*self._at, self.cause.currentData()))))
