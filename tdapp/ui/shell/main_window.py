"""The one window: the start screen or an open event, with the banner and the status line."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QSize
from PySide6.QtGui import QCloseEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from tdapp.engine.errors import Refusal
from tdapp.engine.text import joined
from tdapp.ui.kit import preferences
from tdapp.ui.kit.banner import Offer
from tdapp.ui.kit.theme import GAP, WIDE
from tdapp.ui.kit.widgets import STRETCH, ShortLabel, button, column, holder, row
from tdapp.ui.shell.frame import Frame
from tdapp.ui.shell.menus import Menus
from tdapp.ui.shell.save_status import SaveStatus
from tdapp.ui.shell.start_screen import StartScreen

if TYPE_CHECKING:
    from tdapp.director.core.desk import Desk
    from tdapp.director.core.work import Change
    from tdapp.director.transfer.importing import PlayerList


class MainWindow(Frame):
    def __init__(self) -> None:
        super().__init__()
        self._focus: QWidget | None = None
        self.save_status = SaveStatus(self)
        self.opener.restore_wanted.connect(self.save_status.open_backups)
        self.start_screen = StartScreen(self.opener)
        self._screens = QStackedWidget()
        self._screens.addWidget(self.start_screen)
        body = column(self._screens)
        self.setCentralWidget(holder(body))
        body.setContentsMargins(GAP, GAP, GAP, 0)
        self.banner.setParent(self)
        self.banner.changed.connect(self._place_banner)
        self.notice = ShortLabel()
        self.menus = Menus(self, self.save_status)
        self._undo = button(self.tr("Undo"), self.menus.undo.trigger, look="link")
        line = row(self.notice, self._undo, STRETCH, self.tasks, self.save_status.alarm, self.save_status.saved)
        self.statusBar().addWidget(holder(line), 1)
        line.setContentsMargins(GAP, 0, GAP, 0)
        self.opener.opened.connect(self._show_event)
        self.tasks.blocking.connect(self._block)
        self.resize(self.screen().availableSize().boundedTo(QSize(1280, 800)))
        self.close_event()

    def report(self, error: BaseException, offer: Offer | None = None) -> None:
        if isinstance(error, Refusal):
            self.banner.refuse(error.text, offer or self.save_status.offer(error))
            return
        from tdapp.director.core.faults import record_fault

        self.banner.refuse(record_fault(error))

    def close_event(self) -> None:
        self.tasks.shut_down()
        view, self.view, self.opener.current = self.view, None, None
        self._screens.setCurrentWidget(self.start_screen)
        if view is not None:
            self._screens.removeWidget(view)
            view.deleteLater()
        self.banner.warn("\n".join(self.save_status.let_go()))
        if self.banner.text:
            # A rescued event is new among the recent ones.
            self.start_screen.showEvent(QShowEvent())
        self.setWindowTitle("tdapp")
        self.notice.clear()
        self._undo.hide()
        self.menus.refresh()

    def tell(self, text: str) -> None:
        self.notice.setText(text)
        self._undo.hide()

    def moved(self) -> None:
        assert self.view is not None
        self._note_file(self.view.workspace.desk)
        if self.menus.hall.display is not None:
            self.menus.hall.shown.trigger()
            self.menus.hall.shown.trigger()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.close_event()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_banner()

    def _place_banner(self) -> None:
        """It floats over the foot of the list and clear of the buttons, so nothing moves when it appears."""
        width = self.width() - 6 * WIDE
        height = self.banner.heightForWidth(width)
        self.banner.setGeometry(3 * WIDE, self.height() - height - 7 * self.fontMetrics().height(), width, height)
        if self.banner.geometry().intersects(self.banner.kept_clear):
            self.banner.move(3 * WIDE, self.banner.kept_clear.top() - height - GAP)
        self.banner.raise_()

    def _show_event(self, opened: "tuple[Desk, tuple[PlayerList, str] | None]") -> None:
        from tdapp.ui.event.workspace import Workspace
        from tdapp.ui.shell.event_view import EventView

        desk, players = opened
        self.close_event()
        self.save_status.watch(desk)
        workspace = Workspace(self, desk, self.banner, self.tasks, self.report)
        self.view = EventView(workspace)
        self._screens.setCurrentIndex(self._screens.addWidget(self.view))
        workspace.changed.connect(self._changed)
        self._changed(desk.last_change)
        self._note_file(desk)
        self.banner.warn(joined(desk.last_change.warnings, "\n"))
        self.view.go_to_work()
        if players is not None:
            self.view.registration.importer.offer(*players)

    def _note_file(self, desk: "Desk") -> None:
        self.opener.current = desk.path
        preferences.remember_event(desk.path)
        self.notice.setText(self.tr("Every change is saved at once in {0}").format(desk.path.name))

    def _changed(self, change: "Change") -> None:
        assert self.view is not None
        self.save_status.changed(change)
        self.menus.refresh()
        self.notice.setText(change.label)
        self._undo.setVisible(bool(change.label) and self.menus.undo.isEnabled() and not change.is_replay)
        if not change.only_results_of:
            self.setWindowTitle(f"{self.view.title.text()} – tdapp".replace("[*]", "[*][*]"))

    def _block(self, blocked: bool) -> None:
        if blocked:
            self._focus = self.focusWidget()
        for widget in (self._screens, self.banner, self.menuBar(), self._undo):
            widget.setEnabled(not blocked)
        if not blocked and self._focus is not None:
            self._focus.setFocus()
            self._focus = None
