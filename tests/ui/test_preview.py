from contextlib import closing

import openpyxl
import pypdfium2
import pytest
from PySide6.QtGui import QPageSize
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QFileDialog

from tdapp.director.papers.documents import DOCUMENTS
from tdapp.engine.stage.system import View
from tests.events import pdf_pages
from tests.paper import page_sizes


@pytest.fixture
def preview(app, opened):
    opened(12).play()

    def show(name):
        app.view.preview(name)
        app.settle()
        return app.dialog

    return show


def pdf_printer(path):
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(path))
    printer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    return printer


def pictures(source, rotation=0):
    with closing(pypdfium2.PdfDocument(source)) as pdf:
        return [page.render(1, rotation, grayscale=True).to_numpy().squeeze()[:840, :594].astype(int) for page in pdf]


def test_every_document_is_in_the_list_and_shows_pages_or_the_reason_why_not(app, preview):
    dialog, blank = preview("players"), []
    for row, kind in enumerate(DOCUMENTS.values(), 1):
        assert dialog.kinds.isRowHidden(row) == (View.LIST not in kind.views)
        if dialog.kinds.isRowHidden(row):
            continue
        dialog.kinds.setCurrentRow(row)
        app.settle()
        assert dialog.kinds.currentItem().text() == kind.label
        assert dialog.ok.isEnabled() == bool(dialog.pages.count) != bool(dialog.banner.text)
        blank += [kind.label] * (not dialog.pages.count)
    assert blank == ["Changed slips", "Bracket", "Announcements"]


def test_the_paper_that_was_chosen_is_used_and_remembered(app, preview):
    dialog = preview("pairings")
    for paper, size in (("A4", (595, 842)), ("Letter", (612, 792))):
        dialog.paper.setCurrentText(paper)
        app.settle()
        assert page_sizes(dialog.pdf) == [size]
    app.press("Escape")
    assert page_sizes(preview("standings").pdf) == [(612, 792)]


@pytest.mark.parametrize(("name", "turn"), [("table-numbers", 0), ("certificates", 270)])
def test_the_printer_gets_the_chosen_pages_as_previewed(app, preview, tmp_path, name, turn):
    dialog = preview(name)
    dialog.paper.setCurrentText("A4")
    app.settle()
    printer = pdf_printer(tmp_path / "printed.pdf")
    printer.setFromTo(2, 3)
    dialog.print_on(printer)
    shown = pictures(dialog.pdf, turn)
    for number, printed in enumerate(pictures(tmp_path / "printed.pdf"), 1):
        differences = [abs(printed - page).mean() for page in shown]
        assert differences.index(min(differences)) == number and min(differences) < 4
    assert page_sizes(tmp_path / "printed.pdf") == [(595, 842)] * 2


def test_a_printer_that_fails_is_reported(preview, tmp_path):
    dialog = preview("players")
    dialog.print_on(pdf_printer(tmp_path / "missing" / "printed.pdf"))
    assert "did not take the job" in dialog.banner.text


def test_save_as_writes_the_chosen_kind_and_reports_a_failure(app, preview, tmp_path, monkeypatch):
    dialog = preview("standings")

    def save(name, kind):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / name), kind))
        app.press("Alt+S")

    save("list.pdf", "PDF (*.pdf)")
    assert "Standings after round 1" in pdf_pages(tmp_path / "list.pdf")[0]
    save("list", "Excel (*.xlsx)")
    assert openpyxl.load_workbook(tmp_path / "list.xlsx").active.max_row == 13
    save("missing/list.csv", "CSV (*.csv)")
    assert "cannot be written" in dialog.banner.text


class OneCopyPrinter(QPrinter):
    def supportsMultipleCopies(self):
        return False


@pytest.mark.parametrize(("collated", "order"), [(True, [1, 0, 1, 0]), (False, [1, 1, 0, 0])])
def test_reverse_order_and_copies_that_the_driver_cannot_make(app, preview, tmp_path, collated, order):
    dialog, printer = preview("slips"), OneCopyPrinter()
    dialog.paper.setCurrentText("A4")
    app.settle()
    printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    printer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    printer.setFromTo(1, 2)
    printer.setPageOrder(QPrinter.PageOrder.LastPageFirst)
    printer.setCopyCount(2)
    printer.setCollateCopies(collated)
    dialog.print_on(printer)
    shown = pictures(dialog.pdf, 0)
    differences = [[abs(printed - page).mean() for page in shown] for printed in pictures(tmp_path / "printed.pdf")]
    assert [each.index(min(each)) for each in differences] == order
