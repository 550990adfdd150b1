"""A new event takes a preset and a name. The rest has good defaults."""

import datetime
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QLineEdit, QListWidget, QSpinBox, QWidget

from tdapp import paths
from tdapp.director.presets import Preset, presets
from tdapp.engine.errors import Refusal
from tdapp.engine.settings import Whole
from tdapp.engine.systems.table import system_named
from tdapp.ui.dialogs.base import Dialog, Form
from tdapp.ui.files import unused_path
from tdapp.ui.widgets import STRETCH, ShortLabel, button, holder, label, row


class NewEventDialog(Dialog):
    def __init__(self, parent: QWidget, create: Callable[[Path, Preset, str, int], object]) -> None:
        super().__init__(parent, self.tr("New event"), self.tr("Create"))
        self._create = create
        self._presets = list(presets().values())
        self._folder = paths.events_folder()
        self.name = QLineEdit(placeholderText=self.tr("Tournament of {0}").format(datetime.date.today()))
        self.kinds = QListWidget()
        self.kinds.addItems([preset.name for preset in self._presets])
        self.kinds.setSpacing(2)
        self.kinds.setFixedHeight((self.kinds.sizeHintForRow(0) + 4) * min(len(self._presets), 9) + 6)
        self._about = label(wrap=True, quiet=True)
        self._about.setFixedHeight(self.fontMetrics().lineSpacing() * 2 + 4)
        self.rounds = QSpinBox()
        self._file = ShortLabel()
        form = Form()
        form.add(self.tr("Name"), self.name)
        form.add(self.tr("Kind"), self.kinds)
        form.addRow("", self._about)
        form.add(self.tr("Rounds"), self.rounds, self.tr("You can add a round or finish early at any time."))
        form.add(
            self.tr("Saved as"),
            holder(row(self._file, STRETCH, button(self.tr("Choose folder…"), self._choose_folder))),
        )
        self.set_body(form)
        self.setFixedWidth(660)
        self.kinds.currentRowChanged.connect(self._show_preset)
        self.kinds.setCurrentRow(0)
        self.name.textChanged.connect(self._show_file)
        self._show_file()

    def submit(self) -> None:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise Refusal(self.tr("The folder cannot be made: {0}. Choose another.").format(error.strerror)) from error
        self._create(self._path(), self._presets[self.kinds.currentRow()], self._name(), self.rounds.value())

    def _name(self) -> str:
        return self.name.text().strip() or self.name.placeholderText()

    def _path(self) -> Path:
        return unused_path(self._folder, self._name(), ".tdapp")

    def _show_preset(self) -> None:
        preset = self._presets[self.kinds.currentRow()]
        settings = system_named(preset.system).defaults.changed(preset.settings)
        limits = settings.described()["rounds"].kind
        assert isinstance(limits, Whole)
        self._about.setText(preset.about)
        if self.rounds.minimum() != limits.low:
            self.rounds.setRange(limits.low, limits.high)
            self.rounds.setValue(settings.rounds)

    def _show_file(self) -> None:
        path = self._path()
        self._file.setText(str(Path("…", *path.parts[-3:]) if len(path.parts) > 4 else path))

    def _choose_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, self.tr("Folder for the event"), str(self._folder)):
            self._folder = Path(folder)
            self._show_file()
