"""Result entry: one key on the selected match, or a table number and one key."""

from collections.abc import Sequence
from functools import partial
from typing import Protocol

from PySide6.QtCore import QElapsedTimer, QEvent, QObject, QPoint, QRect, Qt, Signal, SignalInstance
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractScrollArea, QWidget

from tdapp.director.core.work import Change
from tdapp.director.places.charts import Drawn
from tdapp.director.play import results
from tdapp.director.rounds import drawing
from tdapp.director.rounds.progress import progress
from tdapp.engine.stage.snapshot import Game
from tdapp.engine.text import joined, say
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.banner import Offer
from tdapp.ui.kit.widgets import STRETCH, ShortLabel, action, lay_out, row
from tdapp.ui.printing.preview import PreviewDialog
from tdapp.ui.results.buttons import ResultButtons
from tdapp.ui.results.match_dialog import MatchDialog

_TYPING_MS = 600


class MatchView(Protocol):
    """A list, a grid or a bracket: a scroll area that shows matches, of which one can be selected."""

    @property
    def chosen(self) -> SignalInstance: ...

    @property
    def doubleClicked(self) -> SignalInstance: ...

    def match(self) -> Drawn | None: ...

    def matches(self) -> list[Drawn]:
        """In the order of reading."""

    def select_match(self, match_id: int | None) -> None: ...

    def selected_frame(self) -> QRect:
        """Within its viewport."""


class ResultEntry(QWidget):
    number_typed = Signal(str)
    """Before its table is looked for, so that whatever hides it can be cleared away."""
    by_name = True
    """The buttons name the players, since a row of a grid or the upper line of a box need not be the first side."""

    def __init__(self, workspace: Workspace, view: MatchView, *more: QWidget) -> None:
        super().__init__()
        assert isinstance(view, QAbstractScrollArea)
        self._workspace = workspace
        self._view: MatchView = view
        self._widget: QAbstractScrollArea = view
        self._typed = ""
        self._missed = ""
        """The last number, if no game was found at that table."""
        self._entered: list[tuple[int, tuple[Game, ...]]] = []
        """Each match that has been scored here, with its games just afterwards."""
        self._since_entry = QElapsedTimer()
        self.buttons, self.hint = ResultButtons(view, self.enter, self.open_match), ShortLabel(quiet=True)
        lay_out(self, row(self.buttons, *more, self.hint, STRETCH), 0)
        action(view, say("Score"), self.open_match, "Return|Enter")
        view.doubleClicked.connect(self.open_match)
        view.chosen.connect(self.refresh)
        # Queued, since a view scrolls only after it has selected.
        view.chosen.connect(self._keep_in_sight, Qt.ConnectionType.QueuedConnection)
        view.installEventFilter(self)
        view.viewport().installEventFilter(self)
        workspace.changed.connect(self._go_back)
        self._type("")

    def refresh(self) -> None:
        match = self._view.match()
        names = (match.names if match else ()) if self.by_name else None
        self.buttons.offer(self._workspace.rules, names)
        self._missed = "" if match else self._missed
        self.buttons.setEnabled(match is not None or not self.by_name)

    def match(self) -> Drawn | None:
        return self._view.match()

    def enter(self, code: str | None) -> None:
        workspace = self._workspace
        if (match := self._selected()) is None:
            return
        if code and not results.takes_one_key(workspace.desk, match.id, code):
            self.open_match()
            return
        following, provisional = self._after(match), self._is_provisional(match)

        def command(override: bool) -> None:
            results.enter_result(
                workspace.desk,
                match.id,
                code,
                provisional=provisional,
                one_game=True,
                override=override,
                expected=match.seen,
            )
            self._move_on(match, following)
            self._follow_up(match)

        workspace.attempt_or_ask(command, say("Change the result"))

    def open_match(self) -> None:
        if self.isVisible() and (match := self._selected()):
            dialog = MatchDialog(self._workspace, match.id, provisional=self._is_provisional(match))
            dialog.accepted.connect(partial(self._move_on, match, self._after(match)))
            dialog.open()

    def go_to_open_match(self) -> None:
        """The first at a table, and failing that the first of all."""
        waiting = sorted((m for m in self._view.matches() if not m.is_over), key=lambda match: match.table is None)
        if waiting:
            self._view.select_match(waiting[0].id)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.MouseButtonPress, QEvent.Type.FocusOut):
            self._type("")
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        # A shortcut is asked about first, and never arrives as a press.
        is_press, is_back = event.type() == QEvent.Type.KeyPress, event.key() == Qt.Key.Key_Backspace
        if is_back or (event.text().isascii() and event.text().isdigit()):
            if is_press:
                self._type(self._typed[:-1] if is_back else self._typed + event.text())
            return is_press
        if event.key() != Qt.Key.Key_Shift:
            self._type("")
        if is_press and event.text().isalpha():
            self._warn_of_a_name()
        return False

    def hideEvent(self, event: QHideEvent) -> None:
        self._workspace.banner.keep_clear(QRect())

    def _keep_in_sight(self) -> None:
        """The banner steps aside for the match that the next key is for."""
        view, part = self._widget, QRect()
        if not view.isVisible():
            return
        if self._view.match():
            cell = self._view.selected_frame()
            top = view.viewport().mapTo(self.window(), QPoint(0, cell.top())).y()
            part = QRect(0, top, self.window().width(), cell.height())
        self._workspace.banner.keep_clear(part)

    def _is_provisional(self, match: Drawn) -> bool:
        return False

    def _selected(self) -> Drawn | None:
        typed, match, self._missed = self._missed, self._view.match(), ""
        self._type("")
        self._widget.setFocus()
        if match is None and typed:
            self._workspace.banner.warn(say("No game is on at table {table}.", table=typed))
        elif match is None:
            self._workspace.banner.warn(say("Select one game, or type its table number."))
        return match

    def _after(self, match: Drawn) -> list[int]:
        ids = [each.id for each in self._view.matches()]
        at = ids.index(match.id)
        return ids[at + 1 :] + ids[:at]

    def _move_on(self, match: Drawn, following: Sequence[int]) -> None:
        """With no game left to score nothing stays selected, so that one key too many changes nothing."""
        self._entered.append((match.id, games := results.games_of_match(self._workspace.desk, match.id)))
        self._since_entry.start()
        if all(game.result for game in games):
            on = {each.id for each in self._view.matches() if each.table and not each.is_over}
            self._view.select_match(next((each for each in following if each in on), None))

    def _go_back(self, change: Change) -> None:
        """After a wrong key and Undo, the right key is meant for the same match."""
        if change.is_replay and self._entered and self.isVisible():
            last, games = self._entered[-1]
            is_on_show = any(match.id == last for match in self._view.matches())
            if is_on_show and results.games_of_match(self._workspace.desk, last) != games:
                self._view.select_match(self._entered.pop()[0])

    def _warn_of_a_name(self) -> None:
        workspace = self._workspace
        if self._since_entry.isValid() and self._since_entry.elapsed() < _TYPING_MS:
            question = say("Were you typing a name? Its first letter was taken as a key.")
            workspace.offer_undo(joined([question, workspace.desk.last_change.label]))

    def _follow_up(self, before: Drawn) -> None:
        """A correction gets a banner, since a key can so easily make one by mistake."""
        workspace, banner, change = self._workspace, self._workspace.banner, self._workspace.desk.last_change
        if not (before.is_over and change.label) or change.overtaken_stage is not None:
            return
        if not change.warnings:
            workspace.offer_undo(change.label)
        elif change.only_results_of and progress(*workspace.at).has_draft:
            discard = partial(drawing.discard_draft, *workspace.at)
            banner.warn(banner.text, Offer(say("Discard the draft"), lambda: workspace.attempt(discard)))
        elif change.only_results_of:
            reprint = Offer(say("Print the standings…"), lambda: PreviewDialog(workspace, ["crosstable"]).open())
            banner.warn(banner.text, reprint)

    def _type(self, typed: str) -> None:
        """Go to the table whose number has been typed so far. An empty text ends the number."""
        self._typed = typed
        if not typed:
            self.hint.setText(say("Type a table number to go to it."))
            return
        self.number_typed.emit(typed)
        # With no such table nothing stays selected, so the result cannot land on another game.
        self._view.select_match(found := self._at_table(typed))
        self._missed = "" if found else typed
        if found:
            self.hint.setText(say("Table {table}", table=typed))
        else:
            self.hint.setText(say("Table {table} is not in the list. Escape starts again.", table=typed))

    def _at_table(self, number: str) -> int | None:
        """The match that is on there. Where each round has its tables once, a finished one of the latest round."""
        rules, matches = self._workspace.rules, self._view.matches()
        latest = max((m.round for m in matches), default=0) if not rules.queues else 0
        # Round 0 is that of a dated game.
        there = (m for m in matches if str(m.table) == number and (not m.is_over or 0 < m.round == latest))
        return next((match.id for match in sorted(there, key=lambda match: match.is_over)), None)
