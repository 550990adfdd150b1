"""Every preset in view at once, under the heading of its group."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QButtonGroup, QRadioButton, QWidget

from tdapp.director.core.presets import Preset, presets
from tdapp.ui.kit.theme import GAP, WIDE
from tdapp.ui.kit.widgets import column, label, lay_out, literal, row, tooltip

_MOST_LINES = 13


class PresetPicker(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.buttons: dict[str, QRadioButton] = {}
        self._choice = QButtonGroup(self)
        self._typed, self._typing = "", QTimer(self)
        self._typing.setSingleShot(True)
        groups: dict[str, dict[str, Preset]] = {}
        for key, preset in presets().items():
            groups.setdefault(preset.group, {})[key] = preset
        columns: list[list[QWidget]] = [[]]
        for heading, members in groups.items():
            if len(columns[-1]) + 1 + len(members) > _MOST_LINES:
                columns.append([])
            name = label(heading, scale=1.01)
            name.setContentsMargins(0, GAP if columns[-1] else 0, 0, 0)
            columns[-1] += [name, *(self._button(key, preset) for key, preset in members.items())]
        side_by_side = row()
        side_by_side.setSpacing(WIDE)
        for lines in columns:
            box = column(*lines)
            box.setSpacing(1)
            box.addStretch()
            side_by_side.addLayout(box)
        lay_out(self, side_by_side, 0)
        self.choose("")
        self._choice.buttonToggled.connect(lambda _, on: self.changed.emit() if on else None)

    @property
    def key(self) -> str:
        return next(key for key, button in self.buttons.items() if button.isChecked())

    def choose(self, key: str) -> None:
        """A key that is not offered chooses the first."""
        self.buttons.get(key, next(iter(self.buttons.values()))).setChecked(True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Typing finds a preset by the start of its name, or else by any part of it."""
        if not event.text().isalpha():
            super().keyPressEvent(event)
            return
        self._typed = (self._typed if self._typing.isActive() else "") + event.text().casefold()
        self._typing.start(2 * QApplication.keyboardInputInterval())
        names = {key: "".join(filter(str.isalpha, preset.name.casefold())) for key, preset in presets().items()}
        if found := [key for key, name in names.items() if self._typed in name]:
            self.choose(min(found, key=lambda key: not names[key].startswith(self._typed)))
            self.buttons[self.key].setFocus()

    def _button(self, key: str, preset: Preset) -> QRadioButton:
        button = self.buttons[key] = QRadioButton(literal(preset.name))
        button.setToolTip(tooltip(preset.about))
        self._choice.addButton(button)
        return button
