"""Choose a preset and its game, and see what it will take."""

from dataclasses import replace

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QComboBox, QSpinBox

from tdapp.director.core import forecast
from tdapp.director.core.presets import GAMES, Preset, presets
from tdapp.engine.game.profiles import PROFILES
from tdapp.engine.game.settings import Whole
from tdapp.engine.stage.actions import Action
from tdapp.engine.systems.registry import system_named
from tdapp.ui.kit.dialog import Form
from tdapp.ui.kit.widgets import STRETCH, holder, label, row
from tdapp.ui.setup.preset_picker import PresetPicker

# A single pool of more would take long enough to work out that the list stutters.
_MOST_SCHEDULED, _MOST_PLAYERS = 128, 2000


class PresetFields(QObject):
    def __init__(self, form: Form) -> None:
        super().__init__(form)
        self.kinds, self._usual_rounds = PresetPicker(), 0
        self._about = label(wrap=True, quiet=True)
        self._about.setFixedHeight(self._about.fontMetrics().lineSpacing() * 2 + 4)
        self.game, self.rounds, self.players = QComboBox(), QSpinBox(), QSpinBox(minimum=2)
        self.players.setValue(16)
        self.outlook, self._rounds_name = label(), label(self.tr("Rounds"))
        self.tables, self._tables_name = QSpinBox(maximum=999), label(self.tr("Tables"))
        self.tables.setSpecialValueText(self.tr("Enough"))
        self.tables.setAccessibleName(self.tr("Tables"))
        self.tables.setToolTip(self.tr("With fewer tables than matches, the matches queue."))
        self.game.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.game.setAccessibleName(self.tr("Game"))
        self.rounds.setAccessibleName(self.tr("Rounds"))
        self.rounds.setToolTip(self.tr("You can add a round or finish early at any time."))
        self.players.setAccessibleName(self.tr("Players expected"))
        self.kinds.setAccessibleName(self.tr("Kind"))
        form.addRow(self.kinds)
        form.addRow(self._about)
        form.add(
            self.tr("Game"),
            holder(row(self.game, self._rounds_name, self.rounds, self._tables_name, self.tables, STRETCH)),
        )
        form.add(
            self.tr("Players expected"),
            holder(row(self.players, self.outlook, STRETCH)),
            self.tr("Only for this estimate, in which a match counts as one game. Any number can enter."),
        )
        self.kinds.changed.connect(self._show_preset)
        self._show_preset()
        for box in (self.rounds, self.tables, self.players):
            box.valueChanged.connect(self._show_outlook)

    def chosen(self) -> Preset:
        preset = presets()[self.kinds.key]
        system = system_named(preset.system)
        rounds = {"rounds": str(self.rounds.value())} if Action.PLAN_ROUNDS in system.actions else {}
        tables = {"tables": str(self.tables.value())} if PROFILES[preset.profile].has_sets else {}
        return replace(preset, profile=self.game.currentData(), settings={**preset.settings, **rounds, **tables})

    def _show_preset(self) -> None:
        preset = presets()[self.kinds.key]
        system = system_named(preset.system)
        settings = system.defaults.changed(preset.settings)
        limits = settings.described()["rounds"].kind
        assert isinstance(limits, Whole)
        self._about.setText(preset.about)
        self.game.clear()
        for name, text in GAMES.items():
            # A preset for programs is for them alone.
            if system.suits(PROFILES[name]) and PROFILES[name].refereed >= PROFILES[preset.profile].refereed:
                self.game.addItem(text, name)
        self.game.setCurrentIndex(self.game.findData(preset.profile))
        self.players.setMaximum(_MOST_SCHEDULED if Action.ARRANGE in system.actions else _MOST_PLAYERS)
        # A number that the director typed stays.
        if self.rounds.minimum() != limits.low or self.rounds.value() == self._usual_rounds:
            self.rounds.setRange(limits.low, limits.high)
            self.rounds.setValue(settings.rounds)
            self._usual_rounds = self.rounds.value()
        for widget in (self._rounds_name, self.rounds):
            widget.setVisible(Action.PLAN_ROUNDS in system.actions)
        self.rounds.setSpecialValueText("" if limits.low else self.tr("Not planned"))
        for widget in (self._tables_name, self.tables):
            widget.setVisible(PROFILES[preset.profile].has_sets)
        self._show_outlook()

    def _show_outlook(self) -> None:
        self.outlook.setText(forecast.preset_in_words(self.chosen(), self.players.value()))
