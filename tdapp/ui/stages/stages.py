"""The tournament's stages in one list, with what each takes."""

from collections.abc import Callable

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from tdapp.director.core import forecast
from tdapp.director.core.desk import Desk
from tdapp.director.play import corrections
from tdapp.director.reading.stage import read_rules
from tdapp.director.setup import stage_views, stages
from tdapp.director.setup.stage_views import StageRow
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.qualifying import Qualifying
from tdapp.ui.event.live_dialog import LiveDialog
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.dialog import Dialog, Form
from tdapp.ui.kit.line_dialog import LineDialog
from tdapp.ui.kit.rowtable import RIGHT, Col, RowTable
from tdapp.ui.kit.widgets import STRETCH, button, column, label, row
from tdapp.ui.setup.settings import SettingsDialog
from tdapp.ui.stages.entrants import Numbers, QualifyingDialog, StartersDialog


class StagesDialog(LiveDialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, self.tr("Stages"))
        desk = self.desk
        self.table = RowTable[StageRow](self.tr("Stages"), lambda stage: stage.id)
        self.table.setSelectionMode(self.table.SelectionMode.SingleSelection)
        self.table.activated.connect(lambda: self._with_chosen(self._go_to))
        self.total = label(wrap=True)
        self._for_later = (
            button(
                self.tr("&Who goes on…"), lambda: self._with_chosen(lambda s: QualifyingDialog(self, desk, s.id).open())
            ),
            button(
                self.tr("Who starts &here…"),
                lambda: self._with_chosen(lambda s: StartersDialog(self, desk, s.id).open()),
            ),
        )
        self._remove = button(
            self.tr("&Remove the last"), lambda: self.attempt(lambda: stages.remove_last_stage(*workspace.at))
        )
        self.system = button(
            self.tr("S&ystem…"), lambda: self._with_chosen(lambda s: SystemDialog(self, desk, s.id).open())
        )
        tools = column(
            button(self.tr("&Add…"), lambda: AddStageDialog(self, workspace).open()),
            *self._for_later,
            button(
                self.tr("&Settings…"),
                lambda: self._with_chosen(lambda s: SettingsDialog(workspace, stage_id=s.id, parent=self).open()),
            ),
            self.system,
            button(self.tr("Re&name…"), lambda: self._with_chosen(self._rename)),
            button(
                self.tr("S&tart again"),
                lambda: self._with_chosen(self._start_again),
                tip=self.tr("Take back its rounds and spots, so that it follows the standings or the entries again."),
            ),
            self._remove,
            STRETCH,
            button(self.tr("&Go to it"), lambda: self._with_chosen(self._go_to)),
        )
        self.set_body(row(column(self.table, self.total), tools))
        self.resize(1080, 440)
        self.table.chosen.connect(self._enable)
        self.refresh()
        self.table.setFocus()

    def refresh(self) -> None:
        known, found = {stage.id for stage in self.table.rows}, stage_views.stage_rows(*self.workspace.at)
        columns: list[Col[StageRow]] = [
            Col(self.tr("No."), lambda s: s.number, RIGHT, sort=lambda s: s.number),
            Col(self.tr("Stage"), lambda s: s.name, stretch=True, bold=lambda _: True),
            Col(self.tr("System"), lambda s: s.system),
            Col(self.tr("Takes"), lambda s: s.takes, stretch=True, most=400),
            Col(self.tr("Entrants"), lambda s: s.entrants, RIGHT, sort=lambda s: s.entrants),
            Col(self.tr("Rounds"), lambda s: s.outlook.rounds, RIGHT, sort=lambda s: s.outlook.rounds),
            Col(self.tr("Games"), lambda s: s.outlook.matches, RIGHT, sort=lambda s: s.outlook.matches),
            Col(self.tr("Tables"), lambda s: s.outlook.tables, RIGHT, sort=lambda s: s.outlook.tables),
            Col(self.tr("Progress"), lambda s: s.state),
        ]
        self.table.show_rows(columns, found)
        if known and found[-1].id not in known:
            self.table.select(found[-1])
        elif self.table.current() is None:
            self.table.select(next(stage for stage in found if stage.id == self.workspace.stage))
        text = self.tr("In all, as the pools regroup: {0}.") if found[-1].regrouped else self.tr("In all: {0}.")
        self.total.setText(text.format(forecast.in_words([*(s.outlook for s in found), *found[-1].regrouped])))
        self._remove.setEnabled(len(found) > 1)

    def _enable(self) -> None:
        stage = self.table.current()
        for widget in self._for_later:
            widget.setEnabled(stage is not None and stage.number > 1)
        self.system.setVisible(stage is not None and Action.CHANGE_SYSTEM in read_rules(self.desk, stage.id).actions)

    def _with_chosen(self, command: Callable[[StageRow], object]) -> None:
        if stage := self.table.current():
            self.attempt(lambda: command(stage))
        else:
            self.banner.warn(self.tr("Choose a stage in the list first."))

    def _go_to(self, stage: StageRow) -> None:
        self.reject()
        self.workspace.choose_stage(stage.id)

    def _rename(self, stage: StageRow) -> None:
        title = self.tr("Rename {0}").format(stage.name)
        LineDialog(self, title, self.tr("Name"), stage.name, lambda t: stages.rename(self.desk, stage.id, t)).open()

    def _start_again(self, stage: StageRow) -> None:
        self.attempt_or_ask(
            lambda override: corrections.start_again(self.desk, stage.id, override=override), self.tr("Start again")
        )


class SystemDialog(Dialog):
    def __init__(self, parent: QWidget, desk: Desk, stage_id: int) -> None:
        super().__init__(parent, self.tr("Change the system"), self.tr("Change"))
        self._at, self.systems, form = (desk, stage_id), QComboBox(), Form()
        for system in stages.systems_instead(read_rules(desk, stage_id)):
            self.systems.addItem(system.label, system.name)
        form.add(self.tr("Play instead"), self.systems)
        self.set_body(form, label(self.tr("The players, the tables and the scoring stay."), quiet=True))

    def submit(self) -> None:
        stages.change_system(*self._at, self.systems.currentData())


class AddStageDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, self.tr("Add a stage after the last"), self.tr("Add"))
        self._workspace = workspace
        self.name, self.systems = QLineEdit(), QComboBox()
        self.systems.currentTextChanged.connect(self.name.setPlaceholderText)
        for system in stages.systems_to_follow(workspace.rules):
            self.systems.addItem(system.label, system.name)
        form = Form()
        form.add(self.tr("System"), self.systems)
        form.add(self.tr("Name"), self.name)
        self.numbers = Numbers(form, Qualifying())
        self.set_body(form)

    def submit(self) -> None:
        rule = self.numbers.applied(Qualifying())
        stages.add_stage(*self._workspace.at, self.systems.currentData(), rule, name=self.name.text())
