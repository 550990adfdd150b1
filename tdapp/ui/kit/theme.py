"""One spacing scale and one accent colour, in light and dark."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

SMALL, GAP, WIDE = 4, 8, 16
ACCENT = "#1b64b0"

_Role = QPalette.ColorRole
# Light, then dark.
_COLOURS = {
    _Role.Window: ("#f3f4f6", "#25272b"),
    _Role.Base: ("#ffffff", "#1a1c1f"),
    _Role.AlternateBase: ("#f5f7fa", "#212428"),
    _Role.Button: ("#f8f9fa", "#363a40"),
    _Role.ToolTipBase: ("#ffffe8", "#363a40"),
    _Role.Mid: ("#c9cdd3", "#4a4f57"),
    _Role.PlaceholderText: ("#646b75", "#a0a7b1"),
    _Role.Link: (ACCENT, "#7db8f5"),
    _Role.Highlight: (ACCENT, ACCENT),
    _Role.Accent: (ACCENT, ACCENT),
    _Role.HighlightedText: ("#ffffff", "#ffffff"),
    **dict.fromkeys((_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText), ("#16181b", "#e9ebee")),
}
_STYLE = """
QPushButton[primary="true"] {{ background: {accent}; color: white; border: 2px solid {accent}; border-radius: 5px;
    padding: 7px 18px; font-weight: bold; }}
QPushButton[primary="true"]:hover {{ background: #2576cb; }}
QPushButton[primary="true"]:focus {{ border-color: palette(text); }}
QPushButton[primary="true"]:disabled {{ background: palette(mid); border-color: palette(mid); }}
QPushButton[link="true"] {{ border: none; color: palette(link); text-decoration: underline; padding: 0 6px; }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QFrame[tone="warning"] {{ background: {warning}; border: 1px solid palette(mid); border-radius: 4px; }}
QFrame[tone="error"] {{ background: {error}; border: 1px solid palette(mid); border-radius: 4px; }}
"""
# Fusion outlines boxes and menus with a shade of the window, which all but vanishes in the dark.
_DARK_BOXES = """
QCheckBox::indicator:unchecked, QAbstractItemView::indicator:unchecked, QRadioButton::indicator:unchecked {
    border: 1px solid #a0a7b1; border-radius: 2px; background: palette(base); width: 12px; height: 12px; }
QRadioButton::indicator:unchecked { border-radius: 7px; }
QRadioButton::indicator:checked { border: 4px solid #7db8f5; border-radius: 7px; width: 6px; height: 6px; }
QTableView { gridline-color: palette(mid); }
QMenu { border: 1px solid #787f89; }
QMenu::item:selected { background: palette(highlight); }
"""


def apply(look: str = "") -> None:
    """``look`` is "light", "dark", or empty to follow the desktop."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    dark = look == "dark" or (not look and app.styleHints().colorScheme() == Qt.ColorScheme.Dark)
    palette = QPalette(QColor(_COLOURS[_Role.Button][dark]), QColor(_COLOURS[_Role.Window][dark]))
    for role, colours in _COLOURS.items():
        palette.setColor(role, QColor(colours[dark]))
    for role in (_Role.WindowText, _Role.Text, _Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor("#787f89" if dark else "#9aa0a8"))
    app.setPalette(palette)
    font = app.font()
    font.setPointSizeF(max(font.pointSizeF(), 10))
    app.setFont(font)
    tones = {"warning": "#544414", "error": "#5e2626"} if dark else {"warning": "#fff1c7", "error": "#fde0de"}
    app.setStyleSheet(_STYLE.format(accent=ACCENT, **tones) + _DARK_BOXES * dark)
