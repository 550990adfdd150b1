"""The event's tournaments in one list, from which they are added, split and given tables."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from tdapp.director.rounds import tables
from tdapp.director.sections import sections
from tdapp.director.sections.sections import Section
from tdapp.ui.event.live_dialog import LiveDialog
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.dialog import Dialog, Form
from tdapp.ui.kit.line_dialog import LineDialog
from tdapp.ui.kit.rowtable import RIGHT, Col, RowTable
from tdapp.ui.kit.widgets import STRETCH, button, column, row
from tdapp.ui.sections.players import PlayersDialog
from tdapp.ui.sections.split import SplitDialog
from tdapp.ui.setup.preset_fields import PresetFields


class SectionsDialog(LiveDialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, self.tr("Sections and side events"))
        desk = self.desk
        self.table = RowTable[Section](self.tr("Tournaments"), lambda section: section.id)
        self.table.setSelectionMode(self.table.SelectionMode.SingleSelection)
        self.table.activated.connect(lambda: self._with_chosen(self._go_to))
        tools = column(
            button(self.tr("&Add…"), lambda: AddDialog(self, workspace).open()),
            button(self.tr("&Split…"), lambda: self._with_chosen(lambda s: SplitDialog(self, workspace, s).open())),
            button(
                self.tr("&Players…"),
                lambda: self._with_chosen(lambda s: PlayersDialog(self, workspace, s).open()),
                tip=self.tr("Move players to another tournament, or enter them there as well."),
            ),
            button(self.tr("Re&name…"), lambda: self._with_chosen(self._rename)),
            button(self.tr("&Remove"), lambda: self._with_chosen(lambda s: sections.remove(desk, s.id))),
            button(self.tr("&Tables…"), lambda: self._with_chosen(self._set_tables)),
            button(
                self.tr("Share &out tables"),
                lambda: self.attempt(lambda: sections.share_tables(desk)),
                tip=self.tr("Give each tournament in turn as many tables as it needs."),
            ),
            STRETCH,
            button(self.tr("&Go to it"), lambda: self._with_chosen(self._go_to)),
        )
        self.set_body(row(self.table, tools))
        self.resize(940, 440)
        self.refresh()
        self.table.setFocus()

    def refresh(self) -> None:
        known = {section.id for section in self.table.rows}
        found = sections.sections(self.desk)
        columns: list[Col[Section]] = [
            Col(self.tr("Tournament"), lambda s: s.name, stretch=True, bold=lambda _: True),
            Col(self.tr("System"), lambda s: s.system),
            Col(self.tr("Entries"), lambda s: s.entries, RIGHT, sort=lambda s: s.entries),
            Col(self.tr("Tables"), lambda s: s.tables or self.tr("any")),
            Col(self.tr("Status"), lambda s: s.status.label),
            Col(self.tr("Progress"), lambda s: s.progress.status, stretch=True),
            Col(self.tr("Next step"), lambda s: s.progress.step_label, stretch=True),
        ]
        self.table.show_rows(columns, found)
        added = [section for section in found if section.id not in known]
        if known and len(added) == 1:
            self.table.select(added[0])
        elif self.table.current() is None:
            self.table.select(next(s for s in found if s.id == self.workspace.rules.tournament_id))

    def _with_chosen(self, command: Callable[[Section], object]) -> None:
        if section := self.table.current():
            self.attempt(lambda: command(section))
        else:
            self.banner.warn(self.tr("Choose a tournament in the list first."))

    def _go_to(self, section: Section) -> None:
        self.reject()
        self.workspace.choose_stage(section.stage_id)

    def _rename(self, section: Section) -> None:
        desk, title = self.desk, self.tr("Rename {0}").format(section.name)
        LineDialog(self, title, self.tr("Name"), section.name, lambda t: sections.rename(desk, section.id, t)).open()

    def _set_tables(self, section: Section) -> None:
        LineDialog(
            self,
            self.tr("Tables of {0}").format(section.name),
            self.tr("Tables"),
            section.tables,
            lambda text: tables.set_ranges(self.desk, {section.id: text}),
            self.tr("Like 1-12, 15. Blank is any table outside the other tournaments' ranges."),
        ).open()


class AddDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, self.tr("Add a tournament"), self.tr("Add"))
        self._desk, self.name = workspace.desk, QLineEdit()
        form = Form()
        form.add(self.tr("Name"), self.name)
        self.preset = PresetFields(form)
        self.set_body(form)
        self.setFixedWidth(max(660, self.minimumSizeHint().width()))

    def submit(self) -> None:
        sections.add_section(self._desk, self.preset.chosen(), self.name.text())
