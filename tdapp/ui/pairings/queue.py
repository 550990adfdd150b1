"""Who is on at each table, with a field for the score, and who is next."""

import re
from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, Qt, QUrl, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPalette, QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLineEdit, QScrollArea, QSizePolicy, QWidget

from tdapp.director.play import results
from tdapp.director.rounds.queue import Queued, QueueView, queue_view
from tdapp.director.setup import event
from tdapp.engine.stage.actions import Action
from tdapp.engine.words import count
from tdapp.ui.event.number_dialog import NumberDialog
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.theme import GAP, SMALL
from tdapp.ui.kit.widgets import (
    STRETCH,
    Explanation,
    ShortLabel,
    column,
    holder,
    label,
    lay_out,
    row,
    shortened,
    with_panel,
)

_CARD_WIDTH = 215
_ROWS_IN_VIEW = 2
_TWO_NUMBERS = re.compile(r"\s*(\d+)\s+(\d+)\s*")


class _Team(ShortLabel):
    def paintEvent(self, event: QPaintEvent) -> None:
        lines = self.height() // self.fontMetrics().height()
        text = shortened(self.fontMetrics(), self.text(), self.width(), lines=lines)
        QPainter(self).drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, text)


class TableCard(QFrame):
    def __init__(self, table: int, entered: Callable[["TableCard"], object]) -> None:
        super().__init__()
        self.match: Queued | None = None
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.setAutoFillBackground(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.sides, self.note = (_Team(scale=1.25), _Team(scale=1.25)), ShortLabel(quiet=True)
        self._line = QFrame(frameShape=QFrame.Shape.HLine)
        self._line.setForegroundRole(QPalette.ColorRole.Mid)
        self.score = QLineEdit(alignment=Qt.AlignmentFlag.AlignCenter, placeholderText=self.tr("Score"))
        self.score.setAccessibleName(self.tr("Score at table {0}").format(table))
        self.score.setToolTip(self.tr("The upper side's score comes first. Enter saves it and calls the next match."))
        self.score.setFixedWidth(84)
        self.score.returnPressed.connect(lambda: entered(self))
        heading = row(label(self.tr("Table {0}").format(table), scale=1.3), self.note, STRETCH, self.score)
        lines = column(heading, self.sides[0], self._line, self.sides[1])
        for side in self.sides:
            lines.setStretchFactor(side, 1)
        lines.setSpacing(SMALL)
        lay_out(self, lines)

    def show_match(self, match: Queued | None) -> None:
        if (match and match.id) != (self.match and self.match.id):
            self.score.clear()
        self.match = match
        for line, text in zip(self.sides, match.sides if match else (self.tr("Free"), " "), strict=False):
            line.setText(text)
            line.setEnabled(match is not None)
        self.note.setText(match.so_far if match else "")
        # It keeps the keyboard, so that what is typed next cannot land at another table.
        self.score.setReadOnly(match is None)
        self.score.setPlaceholderText(self.tr("Score") if match else "")
        self.setBackgroundRole(QPalette.ColorRole.Button if match else QPalette.ColorRole.Window)
        self._line.setVisible(match is not None)


class _Cards(QScrollArea):
    """The cards of the tables, as many to a row as fit."""

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._cards: list[TableCard] = []
        self._grid = QGridLayout()
        self._grid.setSpacing(GAP)
        self.setWidget(holder(self._grid))

    def arrange(self, cards: list[TableCard]) -> None:
        self._cards = cards
        rows = -(-len(cards) // max(1, self.width() // _CARD_WIDTH)) or 1
        across = -(-len(cards) // rows)
        for number in range(max(across, self._grid.columnCount())):
            self._grid.setColumnStretch(number, number < across)
        for number in range(max(rows, self._grid.rowCount())):
            self._grid.setRowStretch(number, number < rows)
        for number, card in enumerate(cards):
            self._grid.removeWidget(card)
            self._grid.addWidget(card, *divmod(number, across))
        height = max((card.sizeHint().height() for card in cards), default=80) + GAP
        self.setMinimumHeight(min(rows, _ROWS_IN_VIEW) * height - GAP)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.arrange(self._cards)


class QueuePanel(QWidget):
    substitute_wanted = Signal(int)
    """Carries the id of the match that needs a substitute."""
    chosen = Signal(object)
    """The match on the card that has the keyboard, or None for a free table. The result buttons follow it."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.cards: dict[int, TableCard] = {}
        self._area = _Cards()
        self.next = Explanation(self.tr("Next matches"))
        self.next.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.next.anchorClicked.connect(self._link_clicked)
        for part in (self._area, self.next):
            part.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.next.setMinimumHeight(140)
        lay_out(self, column(with_panel(self._area, self.next)), 0)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def refresh(self) -> None:
        view = queue_view(*self._workspace.at)
        self.setVisible(bool(view.playing or view.waiting))
        for table in self.cards.keys() - set(view.tables):
            gone = self.cards.pop(table)
            gone.hide()
            gone.deleteLater()
        on = {match.table: match for match in view.playing}
        for table in view.tables:
            if table not in self.cards:
                self.cards[table] = TableCard(table, self._enter)
                for part in (self.cards[table], self.cards[table].score):
                    part.installEventFilter(self)
            self.cards[table].show_match(on.get(table))
        self._area.arrange([self.cards[table] for table in view.tables])
        for earlier, later in pairwise(view.tables):
            self.setTabOrder(self.cards[earlier].score, self.cards[later].score)
        self._show_next(view)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(watched, TableCard) and event.type() == QEvent.Type.MouseButtonPress:
            watched.score.setFocus()
        elif event.type() == QEvent.Type.FocusIn and isinstance(card := watched.parent(), TableCard):
            self.chosen.emit(card.match)
        return False

    def announce_focus(self) -> None:
        for card in self.cards.values():
            if card.score.hasFocus():
                self.chosen.emit(card.match)
                return

    def go_to_first(self) -> None:
        self.go_to(min((table for table, card in self.cards.items() if card.match), default=0))

    def go_to(self, table: int) -> None:
        if table in self.cards:
            self._area.ensureWidgetVisible(self.cards[table])
            self.cards[table].score.setFocus()

    def _enter(self, card: TableCard) -> None:
        workspace, match, typed = self._workspace, card.match, card.score.text()
        if match is None or not typed.strip():
            return
        text = "-".join(numbers.groups()) if (numbers := _TWO_NUMBERS.fullmatch(typed)) else typed

        def command(override: bool) -> None:
            results.enter_result(workspace.desk, match.id, text, one_game=True, override=override)
            card.score.clear()

        card.score.selectAll()
        workspace.attempt_or_ask(command, self.tr("Enter the result"))

    def _show_next(self, view: QueueView) -> None:
        panel = self.next
        panel.heading(self.tr("Next"), aside=count(len(view.waiting), "match", "matches") if view.waiting else "")
        for number, match in enumerate(view.waiting, 1):
            panel.say([f"{number}. {'  –  '.join(match.sides)}" + (f" ({match.waits_for})" if match.waits_for else "")])
            if match.is_held and Action.SUBSTITUTE in self._workspace.rules.actions:
                panel.link(self.tr("Put in a substitute…"), f"match:{match.id}")
        if not view.waiting:
            panel.say([self.tr("Nobody is waiting for a table.")])
        if not self._workspace.rules.settings.tables:
            panel.link(self.tr("Fewer tables than matches? Set how many…"), "tables:")
        panel.finish()

    def _link_clicked(self, link: QUrl) -> None:
        if link.scheme() == "match":
            self.substitute_wanted.emit(int(link.path()))
        else:
            ask_for_tables(self._workspace)


def ask_for_tables(workspace: Workspace) -> None:
    NumberDialog(
        workspace,
        workspace.tr("Number of tables (0 is one for every match)"),
        range(1000),
        workspace.rules.settings.tables,
        lambda tables, override: event.change_settings(*workspace.at, {"tables": str(tables)}, override=override),
    ).open()
