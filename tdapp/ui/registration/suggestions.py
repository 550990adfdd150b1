"""Names from the rating lists, offered above the entry row as the director types."""

import datetime
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QWidget

from tdapp.director.core.worker import Worker
from tdapp.director.people import rating_lists
from tdapp.director.people.players import PlayerRow
from tdapp.director.people.rating_lists import Federation
from tdapp.director.setup import event
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.rowtable import RIGHT, Col, RowTable
from tdapp.ui.kit.theme import SMALL
from tdapp.ui.kit.widgets import column, label, lay_out

if TYPE_CHECKING:
    from tdapp.director.people.rating_lookup import Lookup, Suggestion

_Key = Qt.Key
_POLL_MS = 50
_QUICK_PLAYERS = 5_000


@lru_cache(maxsize=1)
def _lookup_for(stamp: tuple[object, ...], federations: tuple[str, ...]) -> "Future[Lookup]":
    """Made in the background, once for all the events of a sitting. Nothing is imported or read if no list is kept."""

    def work() -> "Lookup":
        from tdapp.director.people.rating_lookup import Lookup

        # On a thread, a long list would still make the window stutter.
        held = (kept for kept in rating_lists.kept_lists(federations) if kept.federation is not Federation.FIDE)
        is_slow = sum(kept.players for kept in held) > _QUICK_PLAYERS
        return Worker(partial(Lookup, federations))() if is_slow else Lookup(federations)

    thread = ThreadPoolExecutor(1)
    future = thread.submit(work)
    thread.shutdown(wait=False)
    return future


class Suggestions(QFrame):
    """It never takes the focus, and no row is selected until the director moves to one."""

    taken = Signal(object)

    def __init__(self, workspace: Workspace, page: QWidget, family_name: QLineEdit, given_name: QLineEdit) -> None:
        super().__init__(page)
        self._workspace, self._page, self._fields = workspace, page, (family_name, given_name)
        self._future: Future[Lookup] | None = None
        self._lookup: Lookup | None = None
        self._players: Sequence[PlayerRow] = ()
        self._last_day: datetime.date | None = None
        self._is_wanted = False
        self.table: RowTable[Suggestion] = RowTable(self.tr("Suggestions from the rating lists"), lambda each: each)
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.table.horizontalHeader().setSectionsClickable(False)
        self.table.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.table.clicked.connect(lambda index: self._take(self.table.rows[index.row()]))
        hint = self.tr("↓ and Enter take a name from the list. Enter alone adds what you typed.")
        self._hint = label(hint, quiet=True)
        lay_out(self, column(self.table, self._hint), SMALL)
        self.setFrameShape(QFrame.Shape.Box)
        self.setAutoFillBackground(True)
        # A click here must not fall through to the page, which would move the focus to the search box.
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setFocusProxy(family_name)
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._collect)
        for watched in (*self._fields, page):
            watched.installEventFilter(self)
        self.hide()

    @property
    def busy(self) -> bool:
        """The lists are still being read."""
        return self._poll.isActive()

    def refresh(self, players: Sequence[PlayerRow]) -> None:
        details = event.details(self._workspace.desk)
        self._players, self._last_day = players, details.end_date or details.start_date
        self.prepare()

    def prepare(self) -> None:
        """Start to read the kept lists, if they have changed."""
        federations = self._workspace.rules.profile.federations
        stamp = rating_lists.stamp(federations)
        future = _lookup_for(stamp, federations) if stamp else None
        if future is not self._future:
            self._future, self._lookup = future, None
            self._poll.start()
            self._collect()

    def look_up(self) -> None:
        self._is_wanted = False
        self.prepare()
        self._is_wanted = self._lookup is None
        family_name, given_name = (field.text() for field in self._fields)
        known = len(self._lookup.problems) if self._lookup else 0
        found = self._lookup.find(family_name, given_name) if self._lookup else []
        if self._lookup and self._lookup.problems[known:]:
            self._workspace.banner.warn(self._lookup.problems[-1])
        if not found:
            self.hide()
            return
        self.table.clearSelection()
        self.table.show_rows(self._columns(), found)
        self._place()
        self.show()
        self.raise_()

    def lapse(self, suggestion: "Suggestion") -> str:
        """Membership must hold on the event's last day, or today if it has no date."""
        return suggestion.lapse(self._last_day or datetime.date.today())

    def remark(self, suggestion: "Suggestion") -> str:
        key, number = suggestion.federation.value, suggestion.player.federation_id
        is_entered = bool(number) and any(player.fields[key] == number for player in self._players)
        remarks = (self.tr("Entered already") if is_entered else "", self.lapse(suggestion))
        return " · ".join(f"⚠ {remark}" for remark in remarks if remark)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self._page:
            if event.type() == QEvent.Type.Resize:
                self.hide()
        elif event.type() == QEvent.Type.FocusOut and not any(field.hasFocus() for field in self._fields):
            self.hide()
        elif event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            return self._handles(event.key())
        return False

    def _handles(self, key: int) -> bool:
        if not self.isVisible():
            if key == _Key.Key_Down:
                self.look_up()
            return False
        rows, current = self.table.rows, self.table.current()
        if key in (_Key.Key_Down, _Key.Key_Up):
            # Past either end comes what was typed, with no row selected.
            ring = [None, *rows]
            self.table.select(ring[(ring.index(current) + (1 if key == _Key.Key_Down else -1)) % len(ring)])
        elif key == _Key.Key_Escape:
            self.hide()
        elif key in (_Key.Key_Return, _Key.Key_Enter, _Key.Key_Tab) and current:
            self._take(current)
        else:
            return False
        return True

    def _take(self, suggestion: "Suggestion") -> None:
        self.hide()
        self.taken.emit(suggestion)

    def _collect(self) -> None:
        if self._future is not None and not self._future.done():
            return
        self._poll.stop()
        if self._future is None:
            return
        if error := self._future.exception():
            self._workspace.report(error)
            return
        self._lookup = self._future.result()
        if self._lookup.problems:
            self._workspace.banner.warn("\n".join(self._lookup.problems))
        if self._is_wanted and any(field.hasFocus() for field in self._fields):
            self.look_up()

    def _place(self) -> None:
        table = self.table
        rows = table.verticalHeader().defaultSectionSize() * len(table.rows)
        table.setFixedHeight(table.horizontalHeader().sizeHint().height() + rows + 2 * table.frameWidth())
        height = table.height() + self._hint.sizeHint().height() + 4 * SMALL + 2 * self.frameWidth()
        corner = self._fields[0].mapTo(self._page, QPoint(0, -SMALL))
        if (banner := self._workspace.banner).isVisible():
            # The banner lies over the page, and would hide some of the names.
            corner.setY(min(corner.y(), self._page.mapFromGlobal(banner.mapToGlobal(QPoint(0, -SMALL))).y()))
        self.setGeometry(corner.x(), corner.y() - height, min(960, self._page.width() - corner.x() - SMALL), height)

    def _columns(self) -> "list[Col[Suggestion]]":
        # Room is kept in every column, so that they stand still from one letter to the next.
        in_go: list[Col[Suggestion]] = [
            Col(self.tr("Rank"), lambda each: each.player.rank, RIGHT),
            Col(self.tr("Rating"), lambda each: each.rating(self._workspace.rules.ratings), RIGHT),
            Col(self.tr("Club"), lambda each: each.player.club, stretch=True, widest="n" * 40, most=90),
        ]
        in_chess: list[Col[Suggestion]] = [
            Col(self.tr("Title"), lambda each: each.player.title, widest="WGM"),
            Col(self.tr("Elo"), lambda each: each.player.rating, RIGHT, widest="0000"),
            Col(self.tr("Born"), lambda each: each.player.born, widest="0000"),
        ]
        return [
            Col(self.tr("Name"), lambda each: each.name, stretch=True, widest="n" * 40, most=260),
            *(in_chess if self._workspace.rules.profile.titles else in_go),
            Col(self.tr("Country"), lambda each: each.player.country),
            Col(self.tr("List"), lambda s: f"{s.federation.name} {s.player.federation_id}", widest="FIDE 000000000"),
            Col(self.tr("Note"), self.remark, stretch=True, widest="n" * 60, most=300),
        ]
