"""The event's details, and a form made from the system's own description of its settings."""

import datetime

from PySide6.QtWidgets import (
    QLineEdit,
    QScrollArea,
    QTabWidget,
    QWidget,
)

from tdapp.director.people.player_fields import read_date
from tdapp.director.reading.stage import read_rules
from tdapp.director.setup import event
from tdapp.engine.game.settings import Section
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.dialog import Dialog, Form
from tdapp.ui.kit.editors import Editor, HelpLine, editor_for
from tdapp.ui.kit.theme import WIDE
from tdapp.ui.kit.widgets import STRETCH, button, holder, label, row


class SettingsDialog(Dialog):
    def __init__(
        self,
        workspace: Workspace,
        section: Section = Section.BASICS,
        *,
        stage_id: int | None = None,
        parent: QWidget | None = None,
    ) -> None:
        """Of the stage on show, unless another is named."""
        super().__init__(parent or workspace.window, self.tr("Settings"), self.tr("Apply"))
        self._workspace, self._stage = workspace, stage_id or workspace.stage
        rules = read_rules(workspace.desk, self._stage)
        if len(names := {ref.id: ref.name for ref in event.stages(workspace.desk)}) > 1:
            self.setWindowTitle(self.tr("Settings of {0}").format(names[self._stage]))
        self._before = rules.settings.as_text()
        self.editors: dict[str, Editor] = {}
        self.pages = QTabWidget()
        self._help = HelpLine()
        self.details: dict[str, QLineEdit] = {}
        offered = rules.settings.offered(rules.profile)
        for each in Section:
            form = Form()
            if each is Section.BASICS:
                self._add_details(form)
            if each is Section.ADVANCED:
                form.addRow(label(self.tr("The defaults suit nearly every event."), quiet=True))
            for about in (about for about in offered if about.section is each):
                editor = self.editors[about.key] = editor_for(about, self._before[about.key])
                form.add(about.label, editor.widget, about.help)
                self._help.helps[editor.widget] = about.help
            if each is Section.STANDINGS and any(about.section is Section.HAHN for about in offered):
                self.hahn = button(self.tr("Hahn points, by the margin of each game…"), self._unfold, look="link")
                form.addRow("", holder(row(self.hahn, STRETCH)))
            if any(about.section is each for about in offered):
                page = QScrollArea(widgetResizable=True)
                page.setFrameShape(QScrollArea.Shape.NoFrame)
                page.setWidget(holder(form, WIDE))
                self.pages.addTab(page, each.value)
                if each is Section.HAHN:
                    self._folded = page
                    defaults = rules.system.defaults.as_text()
                    is_set = any(self._before[a.key] != defaults[a.key] for a in offered if a.section is each)
                    self.pages.setTabVisible(self.pages.indexOf(page), is_set or each is section)
                if each is section:
                    self.pages.setCurrentWidget(page)
        self.set_body(self.pages, self._help)
        self.resize(820, 640)

    def submit(self) -> None:
        texts = {key: field.text() for key, field in self.details.items()}
        changes = {key: editor.text() for key, editor in self.editors.items() if editor.text() != self._before[key]}
        details = event.Details(
            texts["name"], texts["venue"], texts["director"], read_date(texts["first"]), read_date(texts["last"])
        )
        event.change_setup(self._workspace.desk, self._stage, details, changes, override=self.override)

    def _unfold(self) -> None:
        self.pages.setTabVisible(self.pages.indexOf(self._folded), True)
        self.pages.setCurrentWidget(self._folded)

    def _add_details(self, form: Form) -> None:
        details, example = event.details(self._workspace.desk), datetime.date.today().isoformat()
        for key, text, value, hint in (
            ("name", self.tr("Event"), details.name, ""),
            ("venue", self.tr("Venue"), details.venue, ""),
            ("director", self.tr("Director"), details.director, ""),
            ("first", self.tr("First day"), details.start_date, example),
            ("last", self.tr("Last day"), details.end_date, example),
        ):
            self.details[key] = QLineEdit(
                str(value or ""), placeholderText=hint and self.tr("such as {0}").format(hint)
            )
            form.add(text, self.details[key])
