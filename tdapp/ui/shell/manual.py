"""The manual, read from the Markdown pages that come with the program."""

import re
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QTextCursor, QTextDocument, QTextTable
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QTextBrowser, QWidget

from tdapp import paths
from tdapp.engine.words import fold
from tdapp.ui.kit.dialog import Dialog
from tdapp.ui.kit.theme import GAP, WIDE
from tdapp.ui.kit.widgets import action, column, holder, row

CONTENTS = "README.md"
_PICTURE_WIDTH = 720


class _Page(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        """Only pictures are asked for. Left to itself, Qt would scale them coarsely or let them overflow."""
        ratio = self.devicePixelRatioF()
        picture = QImage(str(paths.MANUAL / QUrl(name).path()))
        picture = picture.scaledToWidth(round(_PICTURE_WIDTH * ratio), Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(ratio)
        return picture


class ManualDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, self.tr("Manual"))
        self.search = QLineEdit(placeholderText=self.tr("Find in the manual"), clearButtonEnabled=True)
        self.search.setAccessibleName(self.search.placeholderText())
        self.pages, self.text = QListWidget(), _Page(openLinks=False)
        self.pages.setAccessibleName(self.tr("Pages"))
        self.pages.setSpacing(2)
        self._texts = {page.name: page.read_text(encoding="utf-8") for page in paths.MANUAL.glob("*.md")}
        for title, name in re.findall(r"(?m)^\| \[(.+?)\]\((.+?)\)", self._texts[CONTENTS]):
            QListWidgetItem(title, self.pages).setData(Qt.ItemDataRole.UserRole, name)
        side = holder(column(self.search, self.pages))
        side.setFixedWidth(250)
        self.set_body(row(side, self.text))
        self.resize(1120, 680)
        self.buttons.button(self.buttons.StandardButton.Close).setAutoDefault(False)
        self.pages.currentItemChanged.connect(self._show_page)
        self.text.anchorClicked.connect(self._follow)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._find_next)
        action(self, self.tr("Find"), self.search.setFocus, "Ctrl+F")
        self.pages.setCurrentRow(0)

    def _items(self) -> dict[str, QListWidgetItem]:
        items = map(self.pages.item, range(self.pages.count()))
        return {item.data(Qt.ItemDataRole.UserRole): item for item in items}

    def _show_page(self, item: QListWidgetItem | None) -> None:
        if item is not None:
            document = self.text.document()
            document.setMarkdown(self._texts[item.data(Qt.ItemDataRole.UserRole)])
            _dress(document)
            self.text.moveCursor(QTextCursor.MoveOperation.Start)
            self._find_next()

    def _follow(self, link: QUrl) -> None:
        if link.scheme() == "https":
            QDesktopServices.openUrl(link)
            return
        if item := self._items().get(Path(link.path()).name):
            self.search.clear()
            self.pages.setCurrentItem(item)
        block = self.text.document().begin()
        while block.isValid() and not (block.blockFormat().headingLevel() and anchor(block.text()) == link.fragment()):
            block = block.next()
        if block.isValid():
            self.text.verticalScrollBar().setValue(
                int(self.text.document().documentLayout().blockBoundingRect(block).top())
            )

    def _filter(self) -> None:
        wanted = fold(self.search.text().strip())
        for name, item in self._items().items():
            item.setHidden(wanted not in fold(" ".join(self._texts[name].split())))
        if self.pages.currentItem().isHidden():
            self.pages.setCurrentItem(
                next((i for i in self._items().values() if not i.isHidden()), self.pages.currentItem())
            )
        self.text.moveCursor(QTextCursor.MoveOperation.Start)
        self._find_next()

    def _find_next(self) -> None:
        if (wanted := self.search.text().strip()) and not self.text.find(wanted):
            self.text.moveCursor(QTextCursor.MoveOperation.Start)
            self.text.find(wanted)


def anchor(heading: str) -> str:
    """A heading as a link names it."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def _dress(document: QTextDocument) -> None:
    """Markdown alone leaves no air around headings and cells."""
    document.setDocumentMargin(WIDE)
    for table in (frame for frame in document.rootFrame().childFrames() if isinstance(frame, QTextTable)):
        form = table.format()
        form.setCellPadding(5)
        form.setCellSpacing(0)
        form.setBorderCollapse(True)
        form.setBottomMargin(GAP)
        table.setFormat(form)
    block = document.begin()
    while block.isValid():
        cursor, spacing = QTextCursor(block), block.blockFormat()
        if spacing.headingLevel() > 1:
            spacing.setTopMargin(WIDE + GAP)
            cursor.setBlockFormat(spacing)
        block = block.next()
