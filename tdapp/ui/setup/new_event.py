"""A new event takes a preset and a name. The rest has good defaults."""

import datetime
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QFileDialog, QLineEdit, QWidget

from tdapp import paths
from tdapp.director.core.presets import Preset
from tdapp.director.opening.event_preview import preview_event
from tdapp.engine.errors import Refusal
from tdapp.ui.kit import preferences
from tdapp.ui.kit.dialog import Dialog, Form
from tdapp.ui.kit.files import unused_path
from tdapp.ui.kit.widgets import STRETCH, ShortLabel, button, holder, label, row, ticked
from tdapp.ui.setup.preset_fields import PresetFields


class _NamingDialog(Dialog):
    """The name of the event, and the file that follows from it."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent, title, self.tr("Create"))
        self._folder = paths.events_folder()
        self.name = QLineEdit(placeholderText=self.tr("Tournament of {0}").format(datetime.date.today()))
        self._file, self._form = ShortLabel(), Form()
        self._form.add(self.tr("Name"), self.name)

    def _finish_form(self) -> None:
        self._form.add(
            self.tr("Saved as"),
            holder(row(self._file, STRETCH, button(self.tr("Choose folder…"), self._choose_folder))),
        )
        self.set_body(self._form)
        self.setFixedWidth(max(660, self.minimumSizeHint().width()))
        self.name.textChanged.connect(self._show_file)
        self._show_file()

    def _prepared_path(self) -> Path:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise Refusal(self.tr("The folder cannot be made: {0}. Choose another.").format(error.strerror)) from error
        return self._path()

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


class NewEventDialog(_NamingDialog):
    def __init__(self, parent: QWidget, create: Callable[[Path, Preset, str], object]) -> None:
        super().__init__(parent, self.tr("New event"))
        self._create, self.preset = create, PresetFields(self._form)
        self.preset.kinds.choose(preferences.text("preset"))
        self._finish_form()

    def submit(self) -> None:
        self._create(self._prepared_path(), self.preset.chosen(), self._name())
        preferences.set_text("preset", self.preset.kinds.key)


class CopyEventDialog(_NamingDialog):
    def __init__(self, parent: QWidget, old: Path, create: Callable[[Path, str, bool], object]) -> None:
        super().__init__(parent, self.tr("New event like an old one"))
        self._create, self.players = create, ticked(QCheckBox(self.tr("Enter its &players, to be checked in")))
        about = self.tr("It takes the settings, entry rules, prizes and directors of {0}, and none of its games.")
        self._form.addRow("", label(about.format(preview_event(old).name), wrap=True, quiet=True))
        self._form.addRow("", self.players)
        self._finish_form()

    def submit(self) -> None:
        self._create(self._prepared_path(), self._name(), self.players.isChecked())
