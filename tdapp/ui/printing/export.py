"""Export a tournament, after showing what the file would lack."""

from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QComboBox, QFileDialog, QLineEdit

from tdapp.director.core.work import now
from tdapp.director.people.player_fields import read_date
from tdapp.director.transfer import exporting
from tdapp.director.transfer.exporting import FORMATS, Conditions, Export
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.actions import Action
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit import preferences
from tdapp.ui.kit.dialog import Dialog, Form
from tdapp.ui.kit.files import ask_to_save, file_name
from tdapp.ui.kit.widgets import Explanation, label

_TYPING_PAUSE_MS = 400
_LONG_REMARK = 300


class ExportDialog(Dialog):
    def __init__(self, workspace: Workspace, tell: Callable[[str], object]) -> None:
        super().__init__(workspace.window, self.tr("Export"), self.tr("Export…"))
        self._workspace, self._tell = workspace, tell
        self._replacing: Path | None = None
        self._saved = False
        self.format = QComboBox()
        own = {name: format_ for name, format_ in FORMATS.items() if format_.game is workspace.rules.profile}
        # With none of its own, any other says why.
        for name, format_ in (own or FORMATS).items():
            self.format.addItem(format_.label, name)
        self.format.setCurrentIndex(max(0, self.format.findData(preferences.text("export format"))))
        self._about = label(wrap=True, quiet=True)
        stated = asdict(exporting.conditions(*workspace.at))
        self.fields = {key: QLineEdit(stated[key]) for key in ("rules", "clock", "country")}
        self._form = Form()
        self._form.add(self.tr("Format"), self.format)
        self._form.addRow("", self._about)
        self.first, self.last = QLineEdit(), QLineEdit()
        for text, field in ((self.tr("Games from"), self.first), (self.tr("To"), self.last)):
            self._form.add(text, field)
            self._form.setRowVisible(field, Action.EXPORT_DAYS in workspace.rules.actions)
        self.first.setPlaceholderText(self.tr("The first game, or a day such as {0}").format(now().date()))
        self.last.setPlaceholderText(self.tr("The last game, or a day such as {0}").format(now().date()))
        in_chess = {
            "clock": self.tr("Minutes and increment, such as 90+30, or 90/40+30+30 for two periods"),
            "country": self.tr("The federation where it is held, such as GER"),
        }
        for key, text, in_go in (
            ("rules", self.tr("Rule set"), self.tr("Such as AGA, Japanese or Ing")),
            ("clock", self.tr("Clock"), self.tr("45, 45+15 (Fischer), 45+3x30 (byo-yomi) or 45+15/300 (Canadian)")),
            ("country", self.tr("Country"), self.tr("Where it is held, such as DE")),
        ):
            example = in_chess.get(key, in_go) if workspace.rules.profile.fide_rules else in_go
            self._form.add(text, self.fields[key], example)
            self.fields[key].setPlaceholderText(example)
        self._clock_in_words = label(quiet=True)
        self._form.insertRow(self._form.rowCount() - 1, "", self._clock_in_words)
        self.remarks = Explanation(self.tr("What the file will lack"))
        self.set_body(self._form, self.remarks)
        self.resize(760, 540)
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._review)
        self.format.currentIndexChanged.connect(self._review)
        for field in (*self.fields.values(), self.first, self.last):
            field.textEdited.connect(lambda: self._pause.start())
        self._review()

    def submit(self) -> None:
        prepared = self._prepare()
        if not prepared.obstacles:
            out = self._replacing or self._ask_where(prepared)
            if out is None:
                return
            if not prepared.ending and exporting.replaced_in(out) and out != self._replacing:
                self._replacing = out
                self.banner.warn(self.tr("{0} already has a register or round files.").format(out))
                self.ok.setText(self.tr("Replace them"))
                return
            self._forget_folder()
            exporting.save(self._workspace.desk, prepared, out)
            self._workspace.attempt(lambda: exporting.set_conditions(*self._workspace.at, self._conditions()))
            preferences.set_text("export format", self.format.currentData())
            self._tell(self.tr("Exported to {0}").format(out))
            self._saved = True

    def submitted(self) -> None:
        if self._saved:
            super().submitted()

    def _conditions(self) -> Conditions:
        return Conditions(**{key: self.fields[key].text() for key in FORMATS[self.format.currentData()].asks})

    def _prepare(self) -> Export:
        days = exporting.Days(read_date(self.first.text()), read_date(self.last.text()))
        return exporting.prepare(*self._workspace.at, self.format.currentData(), self._conditions(), days)

    def _forget_folder(self) -> None:
        self._replacing = None
        self.ok.setText(self.tr("Export…"))
        self.banner.clear()

    def _review(self) -> None:
        format_ = FORMATS[self.format.currentData()]
        self._about.setText(format_.about)
        for key, field in self.fields.items():
            self._form.setRowVisible(field, key in format_.asks)
        self._form.setRowVisible(self._clock_in_words, "clock" in format_.asks)
        self._clock_in_words.clear()
        self._forget_folder()
        try:
            self._clock_in_words.setText(self._conditions().clock_in_words)
            prepared = self._prepare()
        except Refusal as refusal:
            # The button stays on, since what is being typed may be right by the time it is pressed.
            self.remarks.say(str(refusal).splitlines(), mark="✖ ")
            self.ok.setEnabled(True)
        else:
            self._show(prepared)
            self.ok.setEnabled(not prepared.obstacles)
        self.remarks.finish()

    def _show(self, prepared: Export) -> None:
        for heading, mark, remarks in (
            (self.tr("This stops the export"), "✖ ", prepared.obstacles),
            (self.tr("Missing"), "⚠ ", prepared.missing),
            (self.tr("What this format cannot hold"), "• ", prepared.lost),
        ):
            if remarks:
                self.remarks.heading(heading)
                # A list of a hundred names must not push the short remarks out of sight.
                self.remarks.say(sorted(remarks, key=lambda text: len(text) > _LONG_REMARK), mark=mark)
        if not prepared.obstacles and not prepared.warnings:
            self.remarks.heading(self.tr("Nothing is missing."))

    def _ask_where(self, prepared: Export) -> Path | None:
        folder = Path(preferences.text("folder") or Path.home())
        if prepared.ending:
            suggested = folder / f"{file_name(prepared.name)}{prepared.ending}"
            out = ask_to_save(
                self,
                self.tr("Export"),
                suggested,
                {prepared.ending: prepared.label},
                FORMATS[self.format.currentData()].other_endings,
            )
        else:
            name = QFileDialog.getExistingDirectory(self, self.tr("Choose a folder for the register"), str(folder))
            out = Path(name) if name else None
        if out is not None:
            preferences.set_text("folder", str(out.parent if prepared.ending else out))
        return out
