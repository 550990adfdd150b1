"""Dialogs that are only read."""

from importlib import metadata

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from tdapp.ui.kit.dialog import Dialog
from tdapp.ui.kit.widgets import Explanation, label

_GACRUX = "https://github.com/OttoMilvang/TieBreakServer"


class AboutDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, self.tr("About tdapp"))
        text = self.tr(
            "Runs a club night or a weekend tournament from one laptop, offline. Free under the MIT licence.\n\n"
            "Its Go pairings follow the rules that OpenGotha made usual. It is built on Qt (PySide6, LGPL-3.0), "
            "SQLAlchemy, reportlab and rustworkx, and prints in Source Sans Pro (OFL)."
        )
        chess = self.tr(
            "Chess pairings come from gacrux {0}, FIDE's pairing engine, by Otto Milvang (MIT licence). "
            "tdapp is not endorsed by FIDE."
        )
        self.link = QLabel(f'<a href="{_GACRUX}">{_GACRUX}</a>', openExternalLinks=True)
        self.link.setTextInteractionFlags(Qt.TextInteractionFlag.TextBrowserInteraction)
        self.set_body(
            label(f"tdapp {_own_version()}", scale=1.4),
            label(text, wrap=True),
            label(chess.format(metadata.version("gacrux")), wrap=True),
            self.link,
        )


def _own_version() -> str:
    """A checkout that is run without being installed has none."""
    from importlib import metadata

    try:
        return metadata.version("tdapp")
    except metadata.PackageNotFoundError:
        return ""


class KeysDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, self.tr("Keys"))
        view = Explanation(self.tr("Keys"))
        sections = {
            self.tr("Anywhere"): (
                (self.tr("Take the next step"), "Ctrl+Enter"),
                (self.tr("Go to a tab"), "Ctrl+1 … Ctrl+4"),
                (self.tr("Find"), "Ctrl+F"),
                (self.tr("Add a player"), "Ctrl+Shift+A"),
                (self.tr("Print this tab"), "Ctrl+P"),
                (self.tr("Import, export"), "Ctrl+I, Ctrl+E"),
                (self.tr("Sections and side events"), "Ctrl+T"),
                (self.tr("Stages; pools and seeds"), "Ctrl+G; Ctrl+Shift+G"),
                (self.tr("Undo, redo"), "Ctrl+Z, Ctrl+Shift+Z"),
            ),
            self.tr("The desk"): (
                (self.tr("Summary; status and locks; log"), "Ctrl+Shift+M; Ctrl+Shift+T; Ctrl+Shift+L"),
                (self.tr("Entries; fees; directors"), "Ctrl+Shift+E; Ctrl+Shift+F; Ctrl+Shift+K"),
                (self.tr("Rule on the selected game; rulings; incidents"), "Ctrl+R; Ctrl+Shift+R; Ctrl+Shift+N"),
            ),
            self.tr("Referee, among programs"): (
                (self.tr("Go to the tab"), "Ctrl+5"),
                (self.tr("Step through a game; its start; live"), "←, →; Home; End"),
            ),
            self.tr("The hall"): (
                (self.tr("Open or close the display"), "F11"),
                (self.tr("Its next or previous page; stay on this list"), "F8, Shift+F8; F9"),
                (self.tr("Round clock; announcements"), "F6; F7"),
                (self.tr("Publish as a web page"), "F12"),
            ),
            self.tr("Registration and Rounds"): (
                (self.tr("Check in"), self.tr("a few letters of the name, Enter")),
                (self.tr("Check the selection in or out; tick a round"), self.tr("Space")),
                (self.tr("Chess: half-point, full-point or zero-point bye in a round"), "H, F, Z"),
                (self.tr("Edit a cell; edit everything"), "F2; Enter"),
                (self.tr("Form or change a pair or a team"), "Ctrl+J"),
                (self.tr("Paste players from a spreadsheet"), "Ctrl+V"),
            ),
            self.tr("Ladders and leagues"): (
                (self.tr("Challenge"), self.tr("a few letters of the challenger, Enter, the arrows, Enter")),
                (self.tr("Move up or down the ladder; leave it"), "Alt+↑, Alt+↓; Delete"),
                (self.tr("A game's date and handicap"), "F2"),
            ),
            self.tr("Pairings"): (
                (self.tr("Go to a table"), self.tr("its number")),
                (self.tr("Enter a result"), self.tr("the key on its button, such as W or B")),
                (self.tr("Provisional; clear the result"), "P; Delete"),
                (self.tr("Scores, sets and boards; rare results"), "Enter; Alt+O"),
                (self.tr("Previous or next round"), "Alt+←, Alt+→"),
                (self.tr("Swap, pair by hand, unpair"), "X, M, U"),
                (self.tr("Colours, handicap, table"), "C, H, T"),
                (self.tr("Substitute; start the knock-out"), "I; Ctrl+K"),
                (self.tr("Why not A against B?"), "Y"),
            ),
        }
        for heading, keys in sections.items():
            view.heading(heading)
            view.terms(keys)
        view.finish()
        self.set_body(view)
        self.resize(680, 560)
