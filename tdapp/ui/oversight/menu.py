"""The Desk menu. What it opens is loaded only then, so that the window starts as fast as without it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QMenuBar

if TYPE_CHECKING:
    from tdapp.ui.screens.event_tabs import EventTabs

Adder = Callable[[QMenu, str, Callable[["EventTabs"], object], str], QAction]


def add_desk_menu(bar: QMenuBar, add: Adder) -> None:
    """``add`` makes an item that needs an open event."""
    menu = bar.addMenu(bar.tr("&Desk"))
    for text, opens, keys in (
        (bar.tr("Event su&mmary…"), "summary", "Ctrl+Shift+M"),
        (bar.tr("&Status and locks…"), "status", "Ctrl+Shift+T"),
        ("", "", ""),
        (bar.tr("&Entries…"), "entries", "Ctrl+Shift+E"),
        (bar.tr("Entry r&ules…"), "entry_rules", ""),
        (bar.tr("&Fees…"), "fees", "Ctrl+Shift+F"),
        (bar.tr("&Game rules…"), "game_rules", ""),
        ("", "", ""),
        (bar.tr("&Directors…"), "directors", "Ctrl+Shift+K"),
        (bar.tr("Rule on &a game…"), "rule_on_game", "Ctrl+R"),
        (bar.tr("&Penalty or disqualification…"), "rule_on_player", ""),
        (bar.tr("&Rulings…"), "rulings", "Ctrl+Shift+R"),
        (bar.tr("&Incidents…"), "incidents", "Ctrl+Shift+N"),
        ("", "", ""),
        (bar.tr("&Log…"), "log", "Ctrl+Shift+L"),
        (bar.tr("&Check event"), "check", ""),
    ):
        if text:
            add(menu, text, partial(open_dialog, opens), keys)
        else:
            menu.addSeparator()


def open_dialog(name: str, view: "EventTabs") -> None:
    from tdapp.ui.oversight.dialog_index import dialog_named

    dialog_named(name, view).open()
