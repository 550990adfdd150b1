"""The fields of one prize."""

import datetime
from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QSpinBox, QWidget

from tdapp.director.people.player_fields import read_date
from tdapp.engine.entries.band_scale import band_letter
from tdapp.engine.entries.prizes import MOST_PLACES, OLDEST, Basis, Plan, Prize
from tdapp.engine.game.ages import AgeRule
from tdapp.engine.words import tidy
from tdapp.ui.kit.dialog import Form
from tdapp.ui.kit.widgets import lay_out


class PrizeForm(QWidget):
    edited = Signal()

    def __init__(self, bands: Sequence[str], clubs: Sequence[str]) -> None:
        super().__init__()
        self._basis = Basis.OVERALL
        self.places = QSpinBox(minimum=1, maximum=MOST_PLACES)
        self.band = QComboBox()
        self.band.addItems([self.tr("Each band"), *bands])
        self.youngest = QSpinBox(minimum=0, maximum=OLDEST)
        self.oldest = QSpinBox(minimum=0, maximum=OLDEST)
        self.club = QComboBox(editable=True)
        self.club.addItems(["", *clubs])
        self.club.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        if typed := self.club.lineEdit():
            typed.setPlaceholderText(self.tr("Each club"))
        self.wins = QSpinBox(minimum=1, maximum=999)
        self.name = QLineEdit(placeholderText=self.tr("optional, such as Junior Cup"))
        self.award = QLineEdit(placeholderText=self.tr("optional, such as a book"))
        self._fields: list[tuple[str, QWidget, set[Basis]]] = [
            (self.tr("Band"), self.band, {Basis.BAND}),
            (self.tr("Youngest age"), self.youngest, {Basis.AGE}),
            (self.tr("Oldest age"), self.oldest, {Basis.AGE}),
            (self.tr("Club"), self.club, {Basis.CLUB}),
            (self.tr("Wins needed"), self.wins, {Basis.WINS}),
            (self.tr("Places"), self.places, set(Basis) - {Basis.WINS}),
            (self.tr("Name"), self.name, set(Basis)),
            (self.tr("Award"), self.award, set(Basis)),
        ]
        self._form = Form()
        for text, field, _ in self._fields:
            self._form.add(text, field)
        lay_out(self, self._form, 0)
        for number in (self.places, self.youngest, self.oldest, self.wins):
            number.valueChanged.connect(self.edited)
        for changed in (self.band.currentIndexChanged, self.club.currentTextChanged):
            changed.connect(self.edited)
        for line in (self.name, self.award):
            line.textEdited.connect(self.edited)

    def show_prize(self, prize: Prize | None) -> None:
        self.blockSignals(True)
        self.setEnabled(prize is not None)
        prize = prize or Prize(Basis.OVERALL)
        self._basis = prize.basis
        for _, field, bases in self._fields:
            self._form.setRowVisible(field, prize.basis in bases)
        index = 0 if prize.band is None else prize.band + 1
        # A prize keeps its band when the bands are cut down, until the director decides.
        while self.band.count() <= index:
            self.band.addItem(self.tr("Band {0}").format(band_letter(self.band.count() - 1)))
        self.band.setCurrentIndex(index)
        self.places.setValue(prize.places)
        self.youngest.setValue(prize.youngest)
        self.oldest.setValue(prize.oldest)
        self.club.setCurrentText(prize.club)
        self.wins.setValue(prize.wins)
        self.name.setText(prize.name)
        self.award.setText(prize.award)
        self.blockSignals(False)

    def prize(self) -> Prize:
        return Prize(
            self._basis,
            places=self.places.value(),
            band=self.band.currentIndex() - 1 if self.band.currentIndex() else None,
            youngest=self.youngest.value(),
            oldest=self.oldest.value(),
            club=tidy(self.club.currentText()),
            wins=self.wins.value(),
            name=tidy(self.name.text()),
            award=tidy(self.award.text()),
        )

    def start_typing(self) -> None:
        field = next(field for _, field, bases in self._fields if self._basis in bases)
        if self._basis is Basis.AGE:
            field = self.oldest
        field.setFocus(Qt.FocusReason.TabFocusReason)


class AgeFields(QWidget):
    """How all the prizes count ages."""

    edited = Signal()

    def __init__(self, plan: Plan) -> None:
        super().__init__()
        self.rule = QComboBox()
        self.rule.addItem(self.tr("The age on a day"), AgeRule.DAY)
        self.rule.addItem(self.tr("The year of birth"), AgeRule.BIRTH_YEAR)
        self.rule.setCurrentIndex(self.rule.findData(plan.age_rule))
        self.typed_day = QLineEdit(str(plan.age_day or ""), placeholderText=self.tr("the event's first day"))
        form = Form()
        form.add(self.tr("Ages go by"), self.rule)
        form.add(self.tr("Counted on"), self.typed_day, self.tr("Such as 2030-09-01"))
        lay_out(self, form, 0)
        self.rule.currentIndexChanged.connect(self.edited)
        self.typed_day.textEdited.connect(self.edited)

    def day(self) -> datetime.date | None:
        return read_date(self.typed_day.text())
