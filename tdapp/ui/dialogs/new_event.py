"""A new event takes a preset and a name. The rest has good defaults."""

import datetime
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QLineEdit, QWidget

from tdapp import paths
from tdapp.director.presets import Preset
from tdapp.engine.errors import Refusal
from tdapp.ui.dialogs.base import Dialog, Form
from tdapp.ui.dialogs.preset_fields import PresetFields
from tdapp.ui.files import unused_path
from tdapp.ui.widgets import STRETCH, ShortLabel, button, holder, row


class NewEventDialog(Dialog):
    def __init__(self, parent: QWidget, create: Callable[[Path, Preset, str], object]) -> None:
        super().__init__(parent, self.tr("New event"), self.tr("Create"))
        self._create = create
        self._folder = paths.events_folder()
        self.name = QLineEdit(placeholderText=self.tr("Tournament of {0}").format(datetime.date.today()))
        self._file = ShortLabel()
        form = Form()
        form.add(self.tr("Name"), self.name)
        self.preset = PresetFields(form)
        form.add(
            self.tr("Saved as"),
            holder(row(self._file, STRETCH, button(self.tr("Choose folder…"), self._choose_folder))),
        )
        self.set_body(form)
        self.setFixedWidth(660)
        self.name.textChanged.connect(self._show_file)
        self._show_file()

    def submit(self) -> None:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise Refusal(self.tr("The folder cannot be made: {0}. Choose another.").format(error.strerror)) from error
        self._create(self._path(), self.preset.chosen(), self._name())

    def _name(self) -> str:
        return self.name.text().strip() or self.name.placeholderText()

    def _path(self) -> Path:
        return unused_path(self._folder, self._name(), ".tdapp")

    def _show_file(self) -> None:
        path = self._path()
        self._file.setText(str(Path("…", *path.parts[-3:]) if len(path.parts) > 4 else path))

    def _choose_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, self.tr("Folder for the event"), str(self._folder)):
            self._folder = Path(folder)
            self._show_file()
