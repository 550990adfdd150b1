"""Small building blocks. They keep users' text plain, where Qt would take it for markup or shortcuts."""

import html
from collections.abc import Callable, Iterable
from typing import TypeVar

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction, QFontMetrics, QKeySequence, QMouseEvent, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QAbstractButton,
    QBoxLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QSizePolicy,
    QSplitter,
    QTextBrowser,
    QVBoxLayout,
    QWidget,
)

from tdapp.ui.kit.theme import GAP

STRETCH = None
Box = TypeVar("Box", bound=QAbstractButton)
Part = QWidget | QLayout | None


def label(text: str = "", *, wrap: bool = False, quiet: bool = False, scale: float = 1) -> QLabel:
    return styled(QLabel(text), wrap=wrap, quiet=quiet, scale=scale)


def styled(widget: QLabel, *, wrap: bool = False, quiet: bool = False, scale: float = 1) -> QLabel:
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setWordWrap(wrap)
    if quiet:
        widget.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    if scale != 1:
        font = widget.font()
        font.setPointSizeF(font.pointSizeF() * scale)
        font.setBold(scale > 1)
        widget.setFont(font)
    return widget


class ShortLabel(QLabel):
    """One line that ends in an ellipsis rather than widen the window."""

    def __init__(self, *, quiet: bool = False, scale: float = 1) -> None:
        super().__init__()
        styled(self, quiet=quiet, scale=scale)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
        QPainter(self).drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, text)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip:
            self.setToolTip(tooltip(self.text()))
        return super().event(event)


class _Button(QPushButton):
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """A double click is one click. The second would score the next game, or publish an unseen draft."""


def button(text: str, clicked: Callable[[], object], *, tip: str = "", look: str = "") -> QPushButton:
    """``look`` is "primary", "link" or empty."""
    widget = _Button(text)
    widget.setAutoDefault(False)
    widget.setToolTip(tooltip(tip))
    if look:
        widget.setProperty(look, True)
    widget.clicked.connect(lambda: clicked())
    return widget


def ticked(box: Box, checked: bool = True) -> Box:
    box.setChecked(checked)
    return box


def action(owner: QWidget, text: str, triggered: Callable[[], object], keys: str = "") -> QAction:
    """Its keys, parted by bars, work while ``owner`` has the focus."""
    new = QAction(text, owner)
    new.setShortcuts([QKeySequence(key) for key in keys.split("|") if key])
    new.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    new.setAutoRepeat(False)
    new.triggered.connect(lambda: triggered())
    owner.addAction(new)
    return new


def menu_button(text: str, actions: Iterable[QAction | None]) -> QPushButton:
    widget = QPushButton(text)
    widget.setMenu(fill(QMenu(widget), actions))
    return widget


def fill(menu: QMenu, actions: Iterable[QAction | None]) -> QMenu:
    for item in actions:
        if item is None:
            menu.addSeparator()
        else:
            item.setShortcutVisibleInContextMenu(True)
            menu.addAction(item)
    return menu


def row(*parts: Part) -> QBoxLayout:
    return _box(QHBoxLayout(), parts)


def column(*parts: Part) -> QBoxLayout:
    return _box(QVBoxLayout(), parts)


def _box(box: QBoxLayout, parts: Iterable[Part]) -> QBoxLayout:
    box.setSpacing(GAP)
    box.setContentsMargins(0, 0, 0, 0)
    for part in parts:
        if part is STRETCH:
            box.addStretch()
        elif isinstance(part, QWidget):
            box.addWidget(part)
        else:
            box.addLayout(part)
    return box


def holder(layout: QLayout, margin: int = 0) -> QWidget:
    widget = QWidget()
    lay_out(widget, layout, margin)
    return widget


def lay_out(widget: QWidget, layout: QLayout, margin: int = GAP) -> None:
    layout.setContentsMargins(margin, margin, margin, margin)
    widget.setLayout(layout)


def with_panel(main: QWidget, panel: QWidget) -> QSplitter:
    """A view with a side panel whose edge can be dragged."""
    splitter = QSplitter()
    splitter.addWidget(main)
    splitter.addWidget(panel)
    splitter.setStretchFactor(0, 1)
    splitter.setSizes([900, 300])
    splitter.setChildrenCollapsible(False)
    splitter.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
    return splitter


def shortened(metrics: QFontMetrics, side: str, width: int, *, lines: int = 1) -> str:
    """Where the names of a side do not fit, each gives way alike, so that a long one cannot hide the partner's."""
    names, joint = side.split(" / "), " / "
    if metrics.horizontalAdvance(side) > width and lines >= len(names):
        joint = "\n"
    elif metrics.horizontalAdvance(side) > width:
        width = (width - metrics.horizontalAdvance(joint) * (len(names) - 1)) // len(names)
    return joint.join(metrics.elidedText(name, Qt.TextElideMode.ElideRight, width + 1) for name in names)


def tooltip(text: str) -> str:
    return text and f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>"


def literal(text: str) -> str:
    """For a button or a menu, where & would mark a shortcut."""
    return text.replace("&", "&&")


class Explanation(QTextBrowser):
    """A side panel of headings and sentences, all of them plain text."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setOpenLinks(False)
        self.document().setDocumentMargin(10)
        self._parts: list[str] = []
        self._shown = ""

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.toPlainText():
            # Links take their colour when the text is set.
            self.setHtml(self._shown)

    def heading(self, text: str, *, aside: str = "") -> None:
        top = 12 if self._parts else 0
        cells = f'<td><b>{html.escape(text)}</b></td><td align="right"><b>{html.escape(aside)}</b></td>'
        self._parts.append(f'<table width="100%" style="margin-top: {top}px"><tr>{cells}</tr></table>')

    def say(self, sentences: Iterable[str], *, mark: str = "") -> None:
        self._parts += (f'<p style="margin: 3px 2px">{mark}{html.escape(text)}</p>' for text in sentences)

    def link(self, text: str, target: str) -> None:
        self._parts.append(f'<p style="margin: 3px 2px"><a href="{html.escape(target)}">{html.escape(text)}</a></p>')

    def terms(self, terms: Iterable[tuple[str, str]]) -> None:
        rows = (f'<tr><td>{html.escape(a)}</td><td align="right">{html.escape(b)}</td></tr>' for a, b in terms)
        self._parts.append(f'<table width="100%">{"".join(rows)}</table>')

    def finish(self) -> None:
        """Show what has been added since the last time."""
        self._shown, self._parts = "".join(self._parts), []
        self.setHtml(self._shown)
