"""The window's part of ``tdapp self-test``."""

import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import pypdfium2
from PySide6.QtPrintSupport import QPrinter

from tdapp.engine.errors import Refusal
from tdapp.ui.printing.preview import PreviewDialog
from tdapp.ui.shell.app import Application
from tdapp.ui.shell.main_window import MainWindow

_PATIENCE = 120


def open_and_print(event: Path, out: Path) -> None:
    """Goes the way of the Print button, with a printer that writes a PDF."""
    app = Application()
    if app.windowIcon().pixmap(32).isNull():
        raise Refusal("Qt cannot draw icons.")
    with closing(MainWindow()) as window:
        window.show()
        window.opener.open_path(event)
        _wait(lambda: window.view, "The event did not open.")
        assert window.view is not None
        preview = PreviewDialog(window.view.workspace, ("slips",))
        preview.open()
        _wait(lambda: preview.pdf, "The slips were not laid out.")
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setOutputFileName(str(out))
        preview.print_on(printer)
        preview.reject()
    with closing(pypdfium2.PdfDocument(out.read_bytes())) as printed:
        if min(bytes(printed[0].render(grayscale=True).buffer)) > 128:
            raise Refusal("The printed page is blank.")


def _wait(done: Callable[[], object], otherwise: str) -> None:
    end = time.monotonic() + _PATIENCE
    while not done():
        if time.monotonic() > end:
            raise Refusal(otherwise)
        Application.processEvents()
        time.sleep(0.02)
