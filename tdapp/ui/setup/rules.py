"""Who may enter, and the rules that the games are played under."""

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from tdapp.director.oversight import statuses
from tdapp.director.people import entries, entry_list
from tdapp.director.setup import game_rules
from tdapp.director.setup.game_rules import Conditions
from tdapp.engine.entries.entry_rules import ENTRY
from tdapp.engine.errors import Refusal
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.dialog import Dialog, Form
from tdapp.ui.kit.editors import Editor, HelpLine, editor_for
from tdapp.ui.kit.theme import WIDE
from tdapp.ui.kit.widgets import STRETCH, column, label, row, ticked

_FOR_LATER_STAGES = ("later_stage_rating", "late_start_from")


class EntryRulesDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        title = self.tr("Entry rules of {0}").format(statuses.situation(*workspace.at).name)
        super().__init__(parent, title, self.tr("Apply"))
        self._workspace, rules = workspace, entry_list.entry_rules(*workspace.at)
        self._before, several_stages = rules.as_text(), len(entry_list.places(*workspace.at)) > 1
        self.editors: dict[str, Editor] = {}
        basics, needs, help_line = Form(), Form(), HelpLine()
        for key, about in rules.described().items():
            if several_stages or key not in _FOR_LATER_STAGES:
                editor = self.editors[key] = editor_for(about, self._before[key])
                if isinstance(editor.widget, QLineEdit) and editor.widget.placeholderText() == about.help:
                    editor.widget.setPlaceholderText("")
                (basics if about.section is ENTRY else needs).add(about.label, editor.widget, about.help)
                help_line.helps[editor.widget] = about.help
        both = row(
            column(label(self.tr("Places"), scale=1.05), basics, STRETCH),
            column(label(self.tr("Requirements, which warn and can be waived"), scale=1.05), needs, STRETCH),
        )
        both.setSpacing(WIDE * 2)
        both.setStretch(0, 5)
        both.setStretch(1, 4)
        self.set_body(both, help_line)
        self.setMinimumWidth(900)

    def submit(self) -> None:
        changes = {key: editor.text() for key, editor in self.editors.items() if editor.text() != self._before[key]}
        entries.change_rules(*self._workspace.at, changes, override=self.override)


class GameRulesDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        now, before = statuses.situation(*workspace.at), game_rules.conditions(*workspace.at)
        super().__init__(parent, self.tr("Game rules of {0}").format(now.name), self.tr("Apply"))
        self._workspace, is_go = workspace, workspace.rules.profile.has_handicap
        clocks = self.tr("45, 45+15 (Fischer), 45+3x30 or 45+15/300") if is_go else self.tr("such as 15 or 90+30")
        form = Form()
        self.fields: dict[str, QLineEdit] = {}
        for key, text, hint in (
            ("rules", self.tr("Rule set"), self.tr("such as Japanese") if is_go else ""),
            *([("size", self.tr("Board size"), self.tr("such as 19"))] if is_go else []),
            ("clock", self.tr("Clock"), clocks),
            ("remarks", self.tr("Also on the slips"), self.tr("such as Forfeit after 30 minutes")),
        ):
            self.fields[key] = QLineEdit(getattr(before, key), placeholderText=hint)
            self.fields[key].textChanged.connect(self._show_line)
            form.add(text, self.fields[key])
        self.rated = ticked(QCheckBox(self.tr("The games are &rated")), not now.unrated)
        form.addRow("", self.rated)
        self.line = label(wrap=True, quiet=True)
        self.line.setMinimumHeight(self.fontMetrics().lineSpacing() * 3)
        self.set_body(form, self.line)
        self.setMinimumWidth(600)
        self._show_line()

    def submit(self) -> None:
        game_rules.set_conditions(*self._workspace.at, self._typed(), rated=self.rated.isChecked())

    def _typed(self) -> Conditions:
        return Conditions(**{key: field.text().strip() for key, field in self.fields.items()})

    def _show_line(self) -> None:
        try:
            words = self._typed().in_words
        except Refusal as refusal:
            self.line.setText(str(refusal))
        else:
            self.line.setText(words and self.tr("On each slip: {0}").format(words))
