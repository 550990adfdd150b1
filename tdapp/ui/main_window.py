"""The one window: the start screen or an open event, with the banner and the status line."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QSize
from PySide6.QtGui import QCloseEvent, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from tdapp.engine.errors import Refusal
from tdapp.ui import preferences
from tdapp.ui.banner import Banner, Offer
from tdapp.ui.menus import Menus
from tdapp.ui.opener import Opener
from tdapp.ui.start_screen import StartScreen
from tdapp.ui.tasks import Tasks
from tdapp.ui.theme import GAP, WIDE
from tdapp.ui.widgets import STRETCH, ShortLabel, button, column, holder, label, row, tooltip

if TYPE_CHECKING:
    from tdapp.director.desk import Change, Desk
    from tdapp.director.importing import PlayerList
    from tdapp.ui.event_view import EventView


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.view: EventView | None = None
        self._focus: QWidget | None = None
        self.banner, self.tasks = Banner(), Tasks()
        self.opener = Opener(self, self.tasks, self.report)
        self.start_screen = StartScreen(self.opener)
        self._screens = QStackedWidget()
        self._screens.addWidget(self.start_screen)
        body = column(self._screens)
        self.setCentralWidget(holder(body))
        body.setContentsMargins(GAP, GAP, GAP, 0)
        self.banner.setParent(self)
        self.banner.changed.connect(self._place_banner)
        self.notice, self.saved = ShortLabel(), label(quiet=True)
        self.menus = Menus(self)
        self._undo = button(self.tr("Undo"), self.menus.undo.trigger, look="link")
        line = row(self.notice, self._undo, STRETCH, self.tasks, self.saved)
        self.statusBar().addWidget(holder(line), 1)
        line.setContentsMargins(GAP, 0, GAP, 0)
        self.opener.opened.connect(self._show_event)
        self.tasks.blocking.connect(self._block)
        self.resize(self.screen().availableSize().boundedTo(QSize(1280, 800)))
        self.close_event()

    def report(self, error: BaseException, offer: Offer | None = None) -> None:
        """Show a refusal as it is. Anything else is a fault, which is logged and leaves the window usable."""
        if isinstance(error, Refusal):
            self.banner.refuse(str(error), offer)
            return
        from tdapp.director.faults import record_fault

        self.banner.refuse(record_fault(error))

    def close_event(self) -> None:
        self.tasks.shut_down()
        view, self.view, self.opener.current = self.view, None, None
        self._screens.setCurrentWidget(self.start_screen)
        if view is not None:
            self._screens.removeWidget(view)
            view.workspace.desk.close()
            view.deleteLater()
        self.setWindowTitle("tdapp")
        self.banner.clear()
        self.notice.clear()
        self.saved.clear()
        self._undo.hide()
        self.menus.refresh()

    def save_copy(self) -> None:
        assert self.view is not None
        workspace = self.view.workspace
        target = self.opener.ask_for_copy(workspace.desk.path)
        if target is not None and workspace.attempt(lambda: workspace.desk.save_copy(target)):
            self.notice.setText(self.tr("A copy is saved as {0}.").format(target))
            self._undo.hide()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.close_event()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_banner()

    def _place_banner(self) -> None:
        """It floats over the foot of the list and clear of the buttons, so nothing moves when it appears."""
        width = self.width() - 6 * WIDE
        height = self.banner.heightForWidth(width)
        self.banner.setGeometry(3 * WIDE, self.height() - height - 7 * self.fontMetrics().height(), width, height)
        self.banner.raise_()

    def _show_event(self, opened: "tuple[Desk, tuple[PlayerList, str] | None]") -> None:
        from tdapp.ui.event_view import EventView
        from tdapp.ui.workspace import Workspace

        desk, players = opened
        self.close_event()
        workspace = Workspace(self, desk, self.banner, self.tasks, self.report)
        self.view = EventView(workspace)
        self.opener.current = desk.path
        self._screens.setCurrentIndex(self._screens.addWidget(self.view))
        workspace.changed.connect(self._changed)
        preferences.remember_event(desk.path)
        self._changed(desk.last_change)
        self.notice.setText(self.tr("Every change is saved at once in {0}").format(desk.path.name))
        self.banner.warn("\n".join(desk.last_change.warnings))
        self.view.go_to_work()
        if players is not None:
            self.view.registration.importer.offer(*players)

    def _changed(self, change: "Change") -> None:
        assert self.view is not None
        desk = self.view.workspace.desk
        self.menus.refresh()
        self.notice.setText(change.label)
        self._undo.setVisible(bool(change.label) and self.menus.undo.isEnabled() and not change.is_replay)
        if not change.only_results_of:
            self.setWindowTitle(f"{self.view.title.text()} – tdapp".replace("[*]", "[*][*]"))
            backup = desk.last_backup()
            self.saved.setText(
                self.tr("Saved · backed up {0}").format(f"{backup:%a %H:%M}") if backup else self.tr("Saved")
            )
            self.saved.setToolTip(tooltip(str(desk.path)))

    def _block(self, blocked: bool) -> None:
        if blocked:
            self._focus = self.focusWidget()
        for widget in (self._screens, self.banner, self.menuBar(), self._undo):
            widget.setEnabled(not blocked)
        if not blocked and self._focus is not None:
            self._focus.setFocus()
            self._focus = None
