"""Cut the field into prize bands."""

from collections.abc import Sequence
from fractions import Fraction

from PySide6.QtWidgets import QLineEdit, QSpinBox

from tdapp.director.places import bands
from tdapp.director.places.bands import MOST_EQUAL_BANDS, Band, Field
from tdapp.engine.errors import Refusal
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.dialog import Dialog
from tdapp.ui.kit.rowtable import RIGHT, Col, RowTable
from tdapp.ui.kit.widgets import button, label, row
from tdapp.ui.standings.histogram import Histogram


class BandsDialog(Dialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.window, self.tr("Prize bands"), self.tr("Set bands"))
        self._workspace = workspace
        self._field = field = bands.field(*workspace.at)
        self.histogram = Histogram(field)
        self.breaks = QLineEdit(placeholderText=self.tr("such as {0}").format(field.scale.example))
        caption = label(self.tr("&Weakest {0} of each band but the last").format(field.scale.unit))
        caption.setBuddy(self.breaks)
        self.breaks.setAccessibleName(self.tr("Band breaks"))
        self.number = QSpinBox(minimum=2, maximum=MOST_EQUAL_BANDS)
        self.number.setValue(len(field.breaks) + 1 if field.breaks else 3)
        self.number.setAccessibleName(self.tr("Number of equal bands"))
        self.equal = button("", self._cut_equally)
        self.table = RowTable[Band](self.tr("Bands"), lambda band: band.band)
        self.table.setFixedHeight(170)
        self._notes = label(wrap=True)
        how = self.tr(
            "Click between two bars to add a break, drag it to move it, and click it to remove it. "
            "By keyboard: ← and → choose a gap, Space adds or removes a break, and Shift with an arrow moves it."
        )
        self.set_body(
            label(how, wrap=True, quiet=True),
            self.histogram,
            row(caption, self.breaks, self.number, self.equal, button(self.tr("&No bands"), lambda: self._cut_at([]))),
            self.table,
            self._notes,
        )
        self.resize(min(940, workspace.window.width() - 40), min(620, workspace.window.height() - 30))
        self.histogram.edited.connect(self._cut_at)
        self.breaks.textEdited.connect(self._typed)
        self.number.valueChanged.connect(self._name_button)
        self._name_button()
        self._cut_at(field.breaks)

    def submit(self) -> None:
        bands.set_bands(*self._workspace.at, self._field.scale.read_breaks(self.breaks.text()))

    def _name_button(self) -> None:
        self.equal.setText(self.tr("Make {0} &equal bands").format(self.number.value()))

    def _cut_at(self, breaks: Sequence[Fraction]) -> None:
        self._show(self._field.cut_at(breaks))
        self.breaks.setText(self._field.scale.write_breaks(self._field.breaks))

    def _cut_equally(self) -> None:
        try:
            self._cut_at(self._field.cut_equally(self.number.value()).breaks)
        except Refusal as refusal:
            self.banner.refuse(str(refusal))
        else:
            self.banner.warn("".join(self._field.shortfall(self.number.value())))

    def _typed(self, text: str) -> None:
        try:
            self._show(self._field.cut_at(self._field.scale.read_breaks(text)))
        except Refusal as refusal:
            # Half a rank is no mistake yet, so this is no banner.
            self._notes.setText(str(refusal))

    def _show(self, field: Field) -> None:
        self._field = field
        self.banner.clear()
        self.histogram.show_field(field)
        columns: list[Col[Band]] = [
            Col(self.tr("Band"), lambda band: band.letter, bold=lambda _: True),
            Col(self.tr("Players"), lambda band: band.players, RIGHT, lambda band: band.players),
            Col(self.tr("Who"), lambda band: band.range, sort=lambda band: band.band, stretch=True),
        ]
        self.table.show_rows(columns, field.bands)
        self._notes.setText(" ".join(field.notes))
