"""The controls with which the director corrects how a list is read."""

from collections.abc import Iterable
from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QComboBox, QFrame, QGridLayout, QScrollArea, QSpinBox

from tdapp.director.transfer.importing import ENCODINGS, Choices, DateOrder, ListReading, NameOrder, columns_of
from tdapp.engine.words import tidy
from tdapp.ui.kit.dialog import Form
from tdapp.ui.kit.theme import GAP, SMALL
from tdapp.ui.kit.widgets import STRETCH, ShortLabel, column, holder, label


class ListChoices(QScrollArea):
    changed = Signal()

    def __init__(self, reading: ListReading) -> None:
        super().__init__()
        self.choices = Choices()
        self.columns: list[QComboBox] = []
        self._labels: list[tuple[ShortLabel, ShortLabel]] = []
        self._shown = 0
        self._meanings = [None, *columns_of(reading.choices.game)]
        self.sheet = self._box((name, name) for name in reading.content.sheet_names)
        self.encoding = self._box([(self.tr("As guessed"), ""), *((text, codec) for codec, text in ENCODINGS.items())])
        self.heading_line = QSpinBox(prefix=self.tr("Line "), maximum=9999)
        self.heading_line.setSpecialValueText(self.tr("None"))
        self.name_order = self._box(
            [
                (self.tr("As guessed"), None),
                (self.tr("Given name first"), NameOrder.GIVEN_FIRST),
                (self.tr("Family name first"), NameOrder.FAMILY_FIRST),
            ]
        )
        self.date_order = self._box(
            [(self.tr("Day first"), DateOrder.DAY_FIRST), (self.tr("Month first"), DateOrder.MONTH_FIRST)]
        )
        self.date_order.setPlaceholderText(self.tr("Choose…"))
        self._form = Form()
        self._form.add(self.tr("Sheet"), self.sheet)
        self._form.add(self.tr("Encoding"), self.encoding, self.tr("Try another if the names look wrong."))
        self._form.add(self.tr("Headings"), self.heading_line, self.tr("The players are on the lines below it."))
        self._form.add(self.tr("Whole names"), self.name_order, self.tr("For names without a comma."))
        self._form.add(self.tr("Dates"), self.date_order, self.tr("For dates such as 03/04/2011."))
        self._form.setRowVisible(self.sheet, self.sheet.count() > 1)
        self._form.setRowVisible(self.encoding, reading.content.encoding_is_open)
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(0)
        self._grid.setColumnStretch(0, 1)
        body = column(self._form, label(self.tr("What each column holds"), scale=1.01), self._grid, STRETCH)
        self.setWidget(holder(body))
        body.setContentsMargins(0, 0, GAP, 0)
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFixedWidth(300)
        self.show_reading(reading)
        # Another sheet or heading line has other columns, which are guessed afresh.
        self.sheet.activated.connect(lambda: self._choose(Choices(sheet=self.sheet.currentData())))
        self.heading_line.valueChanged.connect(
            lambda line: self._choose(replace(self.choices, heading_line=line, columns={}))
        )
        self.encoding.activated.connect(
            lambda: self._choose(replace(self.choices, encoding=self.encoding.currentData()))
        )
        self.name_order.activated.connect(
            lambda: self._choose(replace(self.choices, name_order=self.name_order.currentData()))
        )
        self.date_order.activated.connect(
            lambda: self._choose(replace(self.choices, date_order=self.date_order.currentData()))
        )

    def show_reading(self, reading: ListReading) -> None:
        table = reading.table
        self.sheet.setCurrentIndex(self.sheet.findData(reading.sheet))
        if self.heading_line.value() != table.heading.line:
            self.heading_line.blockSignals(True)
            self.heading_line.setValue(table.heading.line)
            self.heading_line.blockSignals(False)
        order = reading.layout.date_order
        self.date_order.setCurrentIndex(list(DateOrder).index(order) if order else -1)
        self._form.setRowVisible(self.name_order, reading.name_order_is_open)
        self._form.setRowVisible(self.date_order, bool(order or reading.needs_date_order))
        self._shown = len(table.columns)
        while len(self.columns) < self._shown:
            self._add_column()
        for position, (box, (title, sample)) in enumerate(zip(self.columns, self._labels, strict=True)):
            cells = [tidy(cell) for row in table.rows[:50] if (cell := row.cell(position))]
            is_used = bool(cells or table.heading.cell(position) or any(table.columns[position : position + 1]))
            for widget in (box, title, sample):
                widget.setVisible(is_used)
            if position < self._shown:
                title.setText(tidy(table.heading.cell(position)) or self.tr("Column {0}").format(position + 1))
                sample.setText(" · ".join(cells[:3])[:200])
                box.setAccessibleName(title.text())
                box.setCurrentIndex(self._meanings.index(table.columns[position]))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The wheel scrolls the panel, and never changes a choice that passes under the pointer."""
        if event.type() == QEvent.Type.Wheel:
            event.ignore()
            return True
        return super().eventFilter(watched, event)

    def _box(self, items: Iterable[tuple[str, object]]) -> QComboBox:
        box = QComboBox(maxVisibleItems=25)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.setMinimumContentsLength(11)
        box.installEventFilter(self)
        for text, value in items:
            box.addItem(text, value)
        return box

    def _add_column(self) -> None:
        position = len(self.columns)
        box = self._box((each.value if each else self.tr("(left out)"), each) for each in self._meanings)
        box.activated.connect(lambda: self._choose_columns())
        title, sample = ShortLabel(), ShortLabel(quiet=True)
        sample.setContentsMargins(0, 0, 0, SMALL)
        self._grid.addWidget(title, 2 * position, 0)
        self._grid.addWidget(sample, 2 * position + 1, 0)
        self._grid.addWidget(box, 2 * position, 1, 2, 1)
        self.setTabOrder(self.columns[-1] if self.columns else self.date_order, box)
        self.columns.append(box)
        self._labels.append((title, sample))

    def _choose_columns(self) -> None:
        meanings = [box.currentData() for box in self.columns[: self._shown]]
        self._choose(replace(self.choices, columns=dict(enumerate(meanings, 1))))

    def _choose(self, choices: Choices) -> None:
        self.choices = choices
        self.changed.emit()
