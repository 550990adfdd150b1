"""Split a sign-up list into sections, with the head counts on show."""

import datetime
from dataclasses import replace

from PySide6.QtCore import QDate, QSignalBlocker
from PySide6.QtWidgets import QComboBox, QDateEdit, QLineEdit, QWidget

from tdapp.director.sections import splitting
from tdapp.director.sections.sections import Section
from tdapp.director.sections.splitting import SCALES, Part, Split
from tdapp.engine.errors import Refusal
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.dialog import Dialog, Form
from tdapp.ui.kit.rowtable import RIGHT, Col, RowTable
from tdapp.ui.kit.widgets import label


class SplitDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace, section: Section) -> None:
        super().__init__(parent, self.tr("Split {0} into sections").format(section.name), self.tr("Split"))
        self._desk, self._id = workspace.desk, section.id
        self.by, self.limits, self.rest = QComboBox(), QLineEdit(), QComboBox()
        for way in splitting.ways_to_split(self._desk, self._id):
            self.by.addItem(way[:1].upper() + way[1:], way)
        day = splitting.ages(self._desk, self._id).day
        self.day = QDateEdit(QDate(day.year, day.month, day.day))
        self.day.setDisplayFormat("yyyy-MM-dd")
        self.table = RowTable[Part](self.tr("Sections"), lambda part: part.name)
        self._notes = label(wrap=True)
        self._form = form = Form()
        form.add(self.tr("Split by"), self.by)
        form.add(self.tr("Limits"), self.limits)
        form.add(self.tr("Ages as on"), self.day)
        form.add(self.tr("If it is missing"), self.rest)
        note = label(self.tr("Each section copies the stages, settings and prizes."), quiet=True)
        self.set_body(form, self.table, self._notes, note)
        self.resize(780, 520)
        self.by.currentIndexChanged.connect(self._way_chosen)
        for changed in (self.limits.textChanged, self.day.dateChanged, self.rest.currentIndexChanged):
            changed.connect(self._preview)
        self._way_chosen()

    def submit(self) -> None:
        splitting.split(self._desk, self._id, self._split())

    def _split(self) -> Split:
        day = datetime.date(self.day.date().year(), self.day.date().month(), self.day.date().day())
        return Split(self.by.currentData(), self.limits.text(), self.rest.currentData(), day)

    def _way_chosen(self) -> None:
        by = self.by.currentData()
        hints = {
            "age": self.tr("The ages to be under, like {0}"),
            "rating": self.tr("The lowest rating of each section but the last, like {0}"),
            "rank": self.tr("The weakest rank of each section but the last, like {0}"),
        }
        with QSignalBlocker(self.limits), QSignalBlocker(self.rest):
            self.limits.clear()
            self.rest.clear()
        self.limits.setPlaceholderText(hints[by].format(SCALES[by]) if by in SCALES else "")
        self._form.setRowVisible(self.limits, by in SCALES)
        self._form.setRowVisible(self.day, by == "age")
        self._preview()

    def _preview(self) -> None:
        how, plan = self._split(), None
        try:
            # The section that was chosen for the rest may have gone with a change of the limits.
            plan = splitting.plan_split(self._desk, self._id, replace(how, rest=None))
            if how.rest and how.rest <= len(plan.choices):
                plan = splitting.plan_split(self._desk, self._id, how)
        except Refusal as refusal:
            self.table.placeholder, plan = str(refusal), None
        if plan:
            with QSignalBlocker(self.rest):
                self.rest.clear()
                self.rest.addItem(self.tr("A section of their own"), None)
                for number, name in enumerate(plan.choices, 1):
                    self.rest.addItem(name, number)
                self.rest.setCurrentIndex(max(0, self.rest.findData(how.rest)))
        columns: list[Col[Part]] = [
            Col(self.tr("Section"), lambda part: part.name, bold=lambda _: True),
            Col(self.tr("Entries"), lambda part: len(part.entries), RIGHT, sort=lambda part: len(part.entries)),
            Col(self.tr("Who"), lambda part: "; ".join(part.names), stretch=True),
        ]
        self.table.show_rows(columns, plan.parts if plan else ())
        self._form.setRowVisible(self.rest, bool(plan and plan.lacking))
        self._notes.setText("\n".join(plan.notes if plan else ()))
        self.ok.setEnabled(plan is not None)
        self.banner.clear()
