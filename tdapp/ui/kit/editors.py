"""A field for each kind of setting, and the line that explains the one in use."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from tdapp.engine.game.settings import Choice, Setting, Several, Whole, YesNo
from tdapp.ui.kit.theme import SMALL
from tdapp.ui.kit.widgets import column, holder, styled

_SLOTS = 6


@dataclass(frozen=True)
class Editor:
    widget: QWidget
    text: Callable[[], str]


class HelpLine(QLabel):
    """Explains the field that has the focus."""

    def __init__(self) -> None:
        super().__init__()
        self.helps: dict[QWidget, str] = {}
        styled(self, wrap=True, quiet=True)
        self.setMinimumHeight(self.fontMetrics().lineSpacing() * 2 + 4)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow)

    def _follow(self, _old: QWidget | None, new: QWidget | None) -> None:
        texts = (text for widget, text in self.helps.items() if new and (widget is new or widget.isAncestorOf(new)))
        self.setText(next(texts, ""))


def editor_for(about: Setting, text: str) -> Editor:
    kind = about.kind
    if isinstance(kind, YesNo):
        box = QCheckBox()
        box.setChecked(kind.read(text))
        return Editor(box, lambda: kind.write(box.isChecked()))
    if isinstance(kind, Choice):
        choice = _choice(kind, text)
        return Editor(choice, choice.currentData)
    if isinstance(kind, Several) and kind.ordered:
        chosen = text.split(",")
        slots = [_choice(kind.choice, item, optional=True) for item in chosen + [""] * (_SLOTS - len(chosen))]
        for number, slot in enumerate(slots, 1):
            slot.setAccessibleName(f"{about.label} {number}")
        stack = column(*slots)
        stack.setSpacing(SMALL)
        return Editor(holder(stack), lambda: ",".join(filter(None, (slot.currentData() for slot in slots))))
    if isinstance(kind, Whole) and kind.high < 1000:
        spin = QSpinBox(minimum=kind.low, maximum=kind.high)
        spin.setSpecialValueText(kind.zero)
        spin.setValue(int(text))
        return Editor(spin, lambda: str(spin.value()))
    if isinstance(kind, Whole) and kind.zero:
        field = QLineEdit(text * (text != "0"), placeholderText=kind.zero)
        return Editor(field, lambda: field.text().strip() or "0")
    line = QLineEdit(text, placeholderText=about.help)
    return Editor(line, line.text)


def _choice(kind: Choice, text: str, *, optional: bool = False) -> QComboBox:
    box = QComboBox()
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    if optional:
        box.addItem("–", "")
    for option in kind.options:
        box.addItem(option.label, option.text)
    box.setCurrentIndex(box.findData(text))
    return box
