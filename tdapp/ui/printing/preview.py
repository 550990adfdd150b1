"""Look at a document, then print or save it."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QComboBox, QListWidget, QProgressDialog

from tdapp.director.api import all_sections
from tdapp.director.papers import printing
from tdapp.director.papers.documents import DOCUMENTS, document, offered
from tdapp.director.papers.printing import Document, Paper
from tdapp.director.places.bands import band_names
from tdapp.director.rounds.progress import progress
from tdapp.director.sections.sections import sections
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.actions import Action
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit import preferences
from tdapp.ui.kit.dialog import Dialog
from tdapp.ui.kit.files import ask_to_save, file_name
from tdapp.ui.kit.tasks import Tasks
from tdapp.ui.kit.widgets import STRETCH, button, column, holder, label, row
from tdapp.ui.printing.pages import Pages

ROUND_SET = ("pairings", "pairings-by-name", "slips")
_PAGE_SIZES = {Paper.A4: QPageSize.PageSizeId.A4, Paper.LETTER: QPageSize.PageSizeId.Letter}


def offer_bands(box: QComboBox, names: Sequence[str]) -> None:
    """The chosen band stays chosen, and the box hides where there are no bands."""
    chosen = box.currentData()
    box.clear()
    box.addItem(box.tr("All bands"), None)
    for band, name in enumerate(names):
        box.addItem(name, band)
    box.setCurrentIndex(max(0, box.findData(chosen)))
    box.setVisible(bool(names))


class PreviewDialog(Dialog):
    def __init__(
        self,
        workspace: Workspace,
        names: Sequence[str] = ("players",),
        round_number: int | None = None,
        band: int | None = None,
        *,
        among: Collection[int] | None = None,
        only: Document | None = None,
    ) -> None:
        """``among`` are the ids of several tournaments to print together. Empty is all of them.

        ``only`` is shown in place of the choice of documents.
        """
        super().__init__(workspace.window, self.tr("Print"), self.tr("Print…"))
        self._workspace, self._only = workspace, only
        self._choices = [ROUND_SET, *((name,) for name in DOCUMENTS)]
        self._documents: list[Document] = []
        self.pdf = b""
        self.kinds = QListWidget()
        self.kinds.setAccessibleName(self.tr("Document"))
        self.kinds.setSpacing(2)
        self.kinds.addItems([self.tr("Both pairings and slips"), *(kind.label for kind in DOCUMENTS.values())])
        self.kinds.setCurrentRow(self._choices.index(tuple(names)))
        for number, name in enumerate(DOCUMENTS, 1):
            self.kinds.setRowHidden(number, name not in offered(workspace.rules))
        self._rounds: Sequence[tuple[int, int]] = ()
        found = sections(workspace.desk)
        self.scope = QComboBox(self)
        self.scope.setAccessibleName(self.tr("Tournaments"))
        self.scope.addItem(next(s.name for s in found if s.id == workspace.rules.tournament_id))
        self.scope.addItem(self.tr("All sections"))
        self._scopes: list[Collection[int] | None] = [None, ()]
        if among and len(among) < len(found):
            self.scope.addItem(self.tr("Those just published"))
            self._scopes.append(among)
        self.scope.setCurrentIndex(0 if among is None else self.scope.count() - 1)
        self.scope.setVisible(len(found) > 1)
        self.round = QComboBox()
        self.round.setAccessibleName(self.tr("Round"))
        self.round.addItem(self.tr("Latest round"), None)
        for number in range(1, max(progress(*workspace.at).drawn, *(s.progress.drawn for s in found)) + 1):
            self.round.addItem(self.tr("Round {0}").format(number), number)
        self.round.setCurrentIndex(round_number if round_number and round_number < self.round.count() else 0)
        if Action.LOOK_BACK not in workspace.rules.actions:
            self.round.hide()
        self.band = QComboBox(self)
        self.band.setAccessibleName(self.tr("Band"))
        offer_bands(self.band, band_names(workspace.rules))
        self.band.setCurrentIndex(max(0, self.band.findData(band)))
        self.paper = QComboBox()
        self.paper.setAccessibleName(self.tr("Paper"))
        self.paper.addItems([paper.value for paper in Paper])
        local = Paper.of_country(QLocale.territoryToCode(QLocale.system().territory()))
        self.paper.setCurrentText(preferences.text("paper") or local.value)
        self.pages, self.tasks, self._status = Pages(), Tasks(), label(quiet=True, wrap=True)
        self._save = button(self.tr("&Save as…"), self.save, tip=self.tr("PDF, web page, CSV or Excel"))
        self.buttons.addButton(self._save, self.buttons.ButtonRole.ActionRole)
        self.buttons.button(self.buttons.StandardButton.Cancel).setText(self.tr("Close"))
        choices = self.kinds, self.scope, self.round, self.band
        side = holder(column(*choices, self.paper, self._status, *([STRETCH] if only is not None else [])))
        side.setFixedWidth(220 if only is None else 150)
        for choice in () if only is None else choices:
            choice.hide()
        self.set_body(row(side, self.pages), self.tasks)
        self.resize(min(1120, workspace.window.width() - 40), workspace.window.height() - 30)
        self.kinds.currentRowChanged.connect(self._build)
        self.scope.currentIndexChanged.connect(self._build)
        self.round.currentIndexChanged.connect(self._build)
        self.band.currentIndexChanged.connect(self._build)
        self.paper.currentTextChanged.connect(self._paper_chosen)
        self.finished.connect(self._release)
        self._build()

    def accept(self) -> None:
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setPageSize(QPageSize(_PAGE_SIZES[self._paper()]))
        printer.setDocName(self._documents[0].title)
        dialog = QPrintDialog(printer, self)
        dialog.setMinMax(1, self.pages.count)
        if dialog.exec():
            self.print_on(printer)

    def print_on(self, printer: QPrinter) -> None:
        waiting = QProgressDialog(self.tr("Printing…"), self.tr("Cancel"), 0, self.pages.count, self)
        waiting.setWindowModality(Qt.WindowModality.WindowModal)
        waiting.setMinimumDuration(200)

        def go_on(sent: int, total: int) -> bool:
            waiting.setMaximum(total)
            waiting.setValue(sent)
            return not waiting.wasCanceled()

        try:
            if self.pages.print_on(printer, go_on):
                self._delivered(self.tr("Sent to the printer."))
        except Refusal as refusal:
            self.banner.refuse(str(refusal))
        finally:
            waiting.reset()

    def save(self) -> None:
        first = self._documents[0]
        kinds = dict(zip(printing.ENDINGS, ("PDF", self.tr("Web page"), "CSV", "Excel"), strict=True))
        title = (
            first.title if len(self._documents) == len(self._rounds) else self.tr("{0} and slips").format(first.title)
        )
        title = title if len(self._rounds) == 1 else self.tr("{0}, all sections").format(title)
        path = ask_to_save(self, self.tr("Save as"), self._workspace.desk.path.with_name(file_name(title)), kinds)
        if path is not None:
            documents, paper = self._documents, self._paper()
            self.tasks.start(
                self.tr("Saving…"),
                lambda: printing.save(documents, path, paper),
                lambda _: self._delivered(self.tr("Saved as {0}.").format(path.name)),
                self.failed,
                stop=lambda: None,
            )

    def _paper(self) -> Paper:
        return Paper(self.paper.currentText())

    def _paper_chosen(self, name: str) -> None:
        preferences.set_text("paper", name)
        self._build()

    def _build(self) -> None:
        self.tasks.cancel()
        self._show((b"", []))
        try:
            papers = self._papers()
        except Refusal as refusal:
            self.banner.warn(str(refusal))
            return
        self._documents, self._rounds, paper = list(papers.documents), papers.rounds, self._paper()
        self.tasks.start(
            self.tr("Laying out…"),
            lambda: printing.render(papers.documents, ".pdf", paper),
            lambda rendered: self._show((rendered[0], [*papers.left, *rendered[1]])),
            self.failed,
            stop=lambda: None,
        )

    def _papers(self) -> all_sections.Papers:
        desk, stage = self._workspace.at
        if self._only is not None:
            return all_sections.Papers((self._only,), ((stage, 0),), ())
        names, among = self._choices[self.kinds.currentRow()], self._scopes[self.scope.currentIndex()]
        number, by_band = self.round.currentData(), DOCUMENTS[names[0]].by_band and among is None
        self.band.setEnabled(by_band)
        if among is not None:
            return all_sections.papers(desk, names, number, among)
        band = self.band.currentData() if by_band else None
        documents = tuple(document(desk, stage, name, round_number=number, band=band) for name in names)
        return all_sections.Papers(documents, ((stage, number or progress(desk, stage).published or 1),), ())

    def _show(self, rendered: tuple[bytes, list[str]]) -> None:
        self.pdf, warnings = rendered
        self.pages.show_pdf(self.pdf)
        self.banner.warn("\n".join(warnings))
        self._status.setText(self.tr("Pages: {0}").format(self.pages.count) if self.pdf else "")
        for widget in (self.ok, self._save):
            widget.setEnabled(bool(self.pdf))

    def _delivered(self, text: str) -> None:
        self._status.setText(text)
        if {"slips", "changed-slips"} & set(self._choices[self.kinds.currentRow()]):
            self._workspace.attempt(lambda: all_sections.slips_printed(self._workspace.desk, self._rounds))

    def _release(self) -> None:
        self.tasks.shut_down()
        self.pages.show_pdf(None)
