"""The menu bar."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from tdapp.engine.stage.actions import Action
from tdapp.samples import SAMPLES
from tdapp.ui.kit import preferences, theme
from tdapp.ui.kit.widgets import literal
from tdapp.ui.oversight.menu import add_desk_menu
from tdapp.ui.shell.frame import Frame
from tdapp.ui.shell.hall_menu import HallMenu
from tdapp.ui.shell.save_status import SaveStatus

if TYPE_CHECKING:
    from tdapp.ui.shell.event_view import EventView


class Menus(QObject):
    def __init__(self, window: Frame, save_status: SaveStatus) -> None:
        super().__init__(window)
        self._window = window
        self._need_event: list[QAction] = []
        bar, opener = window.menuBar(), window.opener

        menu = bar.addMenu(self.tr("&File"))
        self._add(menu, self.tr("&New event…"), opener.new_event, "Ctrl+N")
        self._add(menu, self.tr("New event li&ke an old one…"), opener.copy_event)
        self._add(menu, self.tr("&Open or import…"), opener.choose_file, "Ctrl+O")
        samples = menu.addMenu(self.tr("&Try a sample"))
        for key, sample in SAMPLES.items():
            self._add(samples, sample.label, partial(opener.open_sample, key))
        menu.addSeparator()
        self._on_event(
            menu, self.tr("&Import into this event…"), lambda view: view.registration.importer.choose_file(), "Ctrl+I"
        )
        self._on_event(menu, self.tr("E&xport…"), self._export, "Ctrl+E")
        self._on_event(menu, self.tr("Save a &copy…"), lambda _: save_status.save_copy(), "Ctrl+Shift+S")
        self._on_event(menu, self.tr("&Backups and restore…"), lambda _: save_status.open_backups())
        menu.addSeparator()
        self._on_event(menu, self.tr("C&lose event"), lambda _: window.close_event(), "Ctrl+W")
        self._add(menu, self.tr("&Quit"), window.close, "Ctrl+Q")

        menu = bar.addMenu(self.tr("&Edit"))
        self.undo = self._on_event(menu, "", lambda view: view.workspace.undo(), "Ctrl+Z")
        self.redo = self._on_event(
            menu, "", lambda view: view.workspace.attempt(view.workspace.desk.redo), "Ctrl+Shift+Z|Ctrl+Y"
        )
        menu.addSeparator()
        self._on_event(menu, self.tr("&Find"), lambda view: view.start_search(), "Ctrl+F")
        self._on_event(menu, self.tr("&Add a player"), lambda view: view.add_player(), "Ctrl+Shift+A")
        self._on_event(menu, self.tr("&Paste players"), lambda view: view.registration.importer.paste(), "Ctrl+V")

        menu = bar.addMenu(self.tr("&Tournament"))
        self._on_event(
            menu, self.tr("Take the &next step"), lambda view: view.take_next_step(), "Ctrl+Return|Ctrl+Enter"
        )
        self._on_event(menu, self.tr("&Settings…"), lambda view: view.open_settings(), "Ctrl+,")
        self._on_event(menu, self.tr("S&tages…"), _open_stages, "Ctrl+G")
        first_of_rounds = len(menu.actions())
        self._on_event(menu, self.tr("A&rrange pools or bracket…"), _open_arranging, "Ctrl+Shift+G")
        menu.addSeparator()
        self._on_event(menu, self.tr("&Add a round"), lambda view: view.rounds.add_round())
        self._on_event(menu, self.tr("&Finish early"), lambda view: view.rounds.finish_early())
        self._on_event(menu, self.tr("&Withdraw the latest round"), lambda view: view.rounds.withdraw_round())
        menu.addSeparator()
        self._on_event(menu, self.tr("Draw partners wh&o stay together…"), _open_partners)
        self._on_event(menu, self.tr("Start the &knock-out…"), lambda view: view.open_knock_out(), "Ctrl+K")
        self._of_rounds = menu.actions()[first_of_rounds:]
        menu.addSeparator()
        self._on_event(menu, self.tr("S&ections and side events…"), _open_sections, "Ctrl+T")
        self._on_event(menu, self.tr("&Draw all sections"), _draw_all, "Ctrl+Shift+D")
        self._on_event(menu, self.tr("&Publish all sections"), _publish_all, "Ctrl+Shift+U")
        self._on_event(menu, self.tr("School, &club or country ranking…"), _open_groups)

        add_desk_menu(bar, self._on_event)

        self._print = bar.addMenu(self.tr("&Print"))
        self._on_event(self._print, self.tr("This &tab…"), lambda view: view.print_tab(), "Ctrl+P")
        self._on_event(self._print, self.tr("&All sections…"), _print_all, "Ctrl+Shift+P")
        self._print.addSeparator()
        self._documents: dict[str, QAction] = {}

        self.hall = HallMenu(window, self._on_event)

        menu = bar.addMenu(self.tr("&View"))
        self._tabs = [self._on_event(menu, "", partial(_show_tab, index), f"Ctrl+{index + 1}") for index in range(5)]
        menu.addSeparator()
        looks = QActionGroup(self)
        for look, name in (("", self.tr("As the desktop")), ("light", self.tr("Light")), ("dark", self.tr("Dark"))):
            item = looks.addAction(self._add(menu, name, partial(_choose_look, look)))
            item.setCheckable(True)
            item.setChecked(look == preferences.text("look"))

        menu = bar.addMenu(self.tr("&Help"))
        self._add(menu, self.tr("&Manual"), partial(_open_manual, window), "Shift+F1")
        self._add(menu, self.tr("&Keys"), partial(_open_keys, window), "F1")
        self._add(menu, self.tr("&About tdapp"), partial(_open_about, window))

    def refresh(self) -> None:
        view = self._window.view
        if view is not None:
            self._offer_documents(view)
        for index, item in enumerate(self._tabs):
            item.setText(view.tabs.tabText(index) if view else "")
            item.setVisible(bool(item.text()))
        for item in self._of_rounds:
            item.setVisible(view is None or Action.LOOK_BACK in view.workspace.rules.actions)
        for item in self._need_event:
            item.setEnabled(view is not None)
        self.hall.refresh()
        labels = view.workspace.desk.undo_and_redo_labels() if view is not None else ("", "")
        for item, verb, text in zip((self.undo, self.redo), (self.tr("&Undo"), self.tr("&Redo")), labels, strict=True):
            item.setText(f"{verb}: {literal(text[:70])}{'…' if len(text) > 70 else ''}" if text else verb)
            item.setEnabled(bool(text))

    def _offer_documents(self, view: "EventView") -> None:
        from tdapp.director.papers import documents

        offered = documents.offered(view.workspace.rules)
        for name, kind in documents.DOCUMENTS.items():
            if name not in self._documents:
                self._documents[name] = self._on_event(self._print, f"{kind.label}…", partial(_preview, name))
            self._documents[name].setVisible(name in offered)

    def _export(self, view: "EventView") -> None:
        from tdapp.ui.printing.export import ExportDialog

        ExportDialog(view.workspace, self._window.tell).open()

    def _add(self, menu: QMenu, text: str, triggered: Callable[[], object], keys: str = "") -> QAction:
        item = menu.addAction(text)
        item.setShortcuts([QKeySequence(key) for key in keys.split("|") if key])
        item.setAutoRepeat(False)
        item.triggered.connect(lambda: triggered())
        return item

    def _on_event(self, menu: QMenu, text: str, triggered: Callable[["EventView"], object], keys: str = "") -> QAction:
        item = self._add(menu, text, lambda: self._window.view and triggered(self._window.view), keys)
        self._need_event.append(item)
        return item


def _open_manual(window: Frame) -> None:
    from tdapp.ui.shell.manual import ManualDialog

    ManualDialog(window).open()


def _open_keys(window: Frame) -> None:
    from tdapp.ui.event.reading_dialogs import KeysDialog

    KeysDialog(window).open()


def _open_about(window: Frame) -> None:
    from tdapp.ui.event.reading_dialogs import AboutDialog

    AboutDialog(window).open()


def _show_tab(index: int, view: "EventView") -> None:
    view.show_tab(view.all_tabs[index])


def _preview(name: str, view: "EventView") -> None:
    view.preview(name)


def _open_stages(view: "EventView") -> None:
    from tdapp.ui.stages.stages import StagesDialog

    StagesDialog(view.workspace).open()


def _open_arranging(view: "EventView") -> None:
    from tdapp.ui.stages.arrange import ArrangeDialog

    ArrangeDialog(view.workspace).open()


def _open_partners(view: "EventView") -> None:
    from tdapp.ui.stages.follow_on import PartnersDialog

    PartnersDialog(view.workspace).open()


def _open_sections(view: "EventView") -> None:
    from tdapp.ui.sections.overview import SectionsDialog

    SectionsDialog(view.workspace).open()


def _draw_all(view: "EventView") -> None:
    from tdapp.ui.sections.all_at_once import draw_all

    draw_all(view.workspace, view.go_to_work)


def _publish_all(view: "EventView") -> None:
    from tdapp.ui.sections.all_at_once import publish_all

    publish_all(view.workspace)


def _print_all(view: "EventView") -> None:
    from tdapp.ui.printing.preview import ROUND_SET, PreviewDialog

    PreviewDialog(view.workspace, ROUND_SET, among=()).open()


def _open_groups(view: "EventView") -> None:
    from tdapp.ui.sections.groups import GroupsDialog

    GroupsDialog(view.workspace).open()


def _choose_look(look: str) -> None:
    preferences.set_text("look", look)
    theme.apply(look)
