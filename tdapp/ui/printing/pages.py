"""A PDF's pages on the screen, and on a printer."""

from collections.abc import Callable
from itertools import accumulate

import pypdfium2
from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QAbstractScrollArea

from tdapp.engine.errors import Refusal
from tdapp.ui.kit.theme import WIDE

# A printer reports 1200 dpi, at which one page would take half a gigabyte.
_PRINT_DPI = 300
_KEPT_PAGES = 6


class Pages(QAbstractScrollArea):
    """Only the pages in sight are rendered, at the screen's own resolution, which keeps thin strokes."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(self.tr("Preview"))
        self._pdf: pypdfium2.PdfDocument | None = None
        self._sizes: list[tuple[float, float]] = []
        self._images: dict[int, QImage] = {}

    @property
    def count(self) -> int:
        return len(self._sizes)

    def show_pdf(self, content: bytes | None) -> None:
        if self._pdf is not None:
            self._pdf.close()
        self._pdf = pypdfium2.PdfDocument(content) if content else None
        self._sizes = [self._pdf.get_page_size(page) for page in range(len(self._pdf))] if self._pdf is not None else []
        self.verticalScrollBar().setValue(0)
        self._lay_out()

    def print_on(self, printer: QPrinter, go_on: Callable[[int, int], bool]) -> bool:
        """``go_on`` is told before each page how many are sent, and of how many, and can stop the job."""
        printer.setFullPage(True)
        painter = QPainter()
        if not painter.begin(printer):
            raise Refusal(self.tr("The printer did not take the job. Save the PDF, and print that."))
        pages = _in_print_order(printer, self.count)
        paper = printer.paperRect(QPrinter.Unit.DevicePixel).toRect()
        try:
            for sent, page in enumerate(pages):
                if not go_on(sent, len(pages)):
                    printer.abort()
                    return False
                if sent:
                    printer.newPage()
                width, height = self._sizes[page]
                image = self._render(page, _PRINT_DPI / 72, turned=(width > height) != (paper.width() > paper.height()))
                size = image.size().scaled(paper.size(), Qt.AspectRatioMode.KeepAspectRatio)
                painter.drawImage(QRect(paper.topLeft(), size), image)
        finally:
            painter.end()
        return True

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self.viewport())
        painter.fillRect(event.rect(), self.palette().mid())
        ratio = self.devicePixelRatioF()
        for page, area in enumerate(self._areas()):
            area.translate(0, -self.verticalScrollBar().value())
            if area.intersects(event.rect()):
                if page not in self._images:
                    self._images = dict(list(self._images.items())[-_KEPT_PAGES:])
                    self._images[page] = self._render(page, self._scale() * ratio)
                    self._images[page].setDevicePixelRatio(ratio)
                painter.drawImage(area.topLeft(), self._images[page])

    def _scale(self) -> float:
        widest = max((width for width, _ in self._sizes), default=1)
        return max(0.1, min(1.4, (self.viewport().width() - 2 * WIDE) / widest))

    def _areas(self) -> list[QRect]:
        scale = self._scale()
        sizes = [QSize(int(width * scale), int(height * scale)) for width, height in self._sizes]
        tops = accumulate((size.height() + WIDE for size in sizes), initial=WIDE)
        return [
            QRect(QPoint((self.viewport().width() - size.width()) // 2, top), size)
            for size, top in zip(sizes, tops, strict=False)
        ]

    def _lay_out(self) -> None:
        self._images = {}
        bottom = max((area.bottom() for area in self._areas()), default=0) + WIDE
        bar = self.verticalScrollBar()
        bar.setRange(0, max(0, bottom - self.viewport().height()))
        bar.setPageStep(self.viewport().height())
        bar.setSingleStep(40)
        self.viewport().update()

    def _render(self, page: int, scale: float, *, turned: bool = False) -> QImage:
        assert self._pdf is not None
        bitmap = self._pdf[page].render(scale=scale, rotation=270 if turned else 0, grayscale=True)
        return QImage(
            bytes(bitmap.buffer), bitmap.width, bitmap.height, bitmap.stride, QImage.Format.Format_Grayscale8
        ).copy()


def _in_print_order(printer: QPrinter, count: int) -> list[int]:
    """The pages from 0, as the print dialog asks for them. Copies that the driver cannot make are made here."""
    wanted = printer.pageRanges()
    pages = [page for page in range(count) if wanted.isEmpty() or wanted.contains(page + 1)]
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        pages.reverse()
    copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()
    return pages * copies if printer.collateCopies() else [page for page in pages for _ in range(copies)]
