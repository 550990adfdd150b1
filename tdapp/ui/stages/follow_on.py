"""The cut from rotating partners to a knock-out, and the draw of partners who stay together."""

from PySide6.QtWidgets import QCheckBox, QComboBox, QSpinBox

from tdapp.director.people import partner_draw
from tdapp.director.play import attendance
from tdapp.director.setup import teams_knock_out
from tdapp.director.setup.teams_knock_out import Candidate
from tdapp.engine.game.play_settings import Partners
from tdapp.engine.stage.qualifying import Qualifying
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.systems.registry import system_named
from tdapp.engine.words import count
from tdapp.ui.event.live_dialog import AskingDialog
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.dialog import Dialog, Form
from tdapp.ui.kit.rowtable import RIGHT, Col, RowTable
from tdapp.ui.kit.widgets import action, label, ticked

_LENGTHS = ("1", "best-of-3", "best-of-5")


class KnockOutDialog(AskingDialog):
    def __init__(self, workspace: Workspace) -> None:
        teams_knock_out.refuse_unless_it_can_start(*workspace.at)
        super().__init__(workspace.window, self.tr("Start the knock-out"), self.tr("Start"))
        self._workspace = workspace
        self._leaving: set[int] = set()
        self.teams = QSpinBox(minimum=2, maximum=256)
        self.teams.setValue(teams_knock_out.USUAL_TEAMS)
        self.system, self.length = QComboBox(), QComboBox()
        for name, text in teams_knock_out.BRACKETS.items():
            self.system.addItem(text, name)
        for code, text in zip(_LENGTHS, (self.tr("One set"), self.tr("Best of 3"), self.tr("Best of 5")), strict=True):
            self.length.addItem(text, code)
        self.third_place = ticked(QCheckBox(self.tr("Play for &third place")))
        form = Form()
        form.add(self.tr("Teams, at most"), self.teams)
        form.add(self.tr("Played as"), self.system)
        form.add(self.tr("A match is"), self.length, self.tr("Settings can make the later rounds longer."))
        form.addRow("", self.third_place)
        self.table = RowTable[Candidate](self.tr("Standings"), lambda c: c.entry, quiet=lambda c: c.seed is None)
        action(self.table, self.tr("Stays"), lambda: self._toggle(*self.table.selected()), "Space")
        self.outcome = label(wrap=True)
        hint = label(
            self.tr("Untick those who are leaving, and the next move up. A tick checks a paused player in."), quiet=True
        )
        self.set_body(form, hint, self.table, self.outcome)
        self.resize(720, 660)
        self.teams.valueChanged.connect(lambda: self._toggle())
        self.system.currentIndexChanged.connect(lambda: self._toggle())
        self.table.setFocus()
        self._toggle()

    @property
    def _rule(self) -> Qualifying:
        return Qualifying(2 * self.teams.value(), dropped=tuple(sorted(self._leaving)))

    def submit(self) -> None:
        workspace, settings = self._workspace, {"match": self.length.currentData()}
        if self.third_place.isEnabled() and self.third_place.isChecked():
            settings["third_place"] = "yes"
        system = self.system.currentData()
        stage = teams_knock_out.start_knock_out(*workspace.at, system, self._rule, settings, override=self.override)
        workspace.choose_stage(stage)

    def _toggle(self, *candidates: Candidate) -> None:
        self._leaving ^= {candidate.entry for candidate in candidates if candidate.is_here}
        if back := [candidate.entry for candidate in candidates if not candidate.is_here]:
            self.attempt(lambda: attendance.set_attendance(*self._workspace.at, back, Attendance.HERE))
        self.ask_again(self.tr("Start"))
        self.third_place.setEnabled("third_place" not in system_named(self.system.currentData()).defaults.hidden)
        rows = teams_knock_out.candidates(*self._workspace.at, self._rule)
        columns: list[Col[Candidate]] = [
            Col(self.tr("Place"), lambda c: c.place, RIGHT, sort=lambda c: c.place),
            Col(
                self.tr("Name"),
                lambda c: c.name,
                stretch=True,
                checked=lambda c: c.is_here and c.entry not in self._leaving,
                toggle=self._toggle,
            ),
            Col(self.tr("Team"), lambda c: c.seed, RIGHT, sort=lambda c: c.seed or len(rows)),
            Col(self.tr("Partner"), lambda c: c.partner, stretch=True, widest="M" * 12),
            Col(self.tr("Note"), self._note, widest=self.tr("Paused or withdrawn")),
        ]
        self.table.show_rows(columns, rows)
        teams, byes = sum(c.seed is not None for c in rows) // 2, sum(c.has_bye for c in rows) // 2
        text = self.tr("{0}, and {1} in the first round.") if byes else self.tr("{0}.")
        self.outcome.setText(text.format(count(teams, "team"), count(byes, "bye")))

    def _note(self, candidate: Candidate) -> str:
        if not candidate.is_here:
            return self.tr("Paused or withdrawn")
        return self.tr("Leaving") if candidate.entry in self._leaving else (self.tr("Bye") if candidate.has_bye else "")


class PartnersDialog(Dialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.window, self.tr("Draw partners"), self.tr("Draw"))
        self._workspace = workspace
        self.balanced = QCheckBox(self.tr("&Strong with weak, by rating"))
        self.balanced.setChecked(workspace.rules.settings.partners is Partners.BALANCED)
        text = self.tr("Those who are checked in and have no partner are drawn into pairs, which stay together.")
        self.set_body(label(text, wrap=True), self.balanced)

    def submit(self) -> None:
        partner_draw.draw_partners(*self._workspace.at, strong_with_weak=self.balanced.isChecked())
