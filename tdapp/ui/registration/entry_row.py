"""The row in which a new player is typed, without the mouse."""

from collections.abc import Sequence

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QCompleter, QLineEdit, QWidget

from tdapp.director.player_fields import FIELDS, fields_for
from tdapp.director.players import PlayerRow
from tdapp.ui.widgets import button, label, lay_out, row, ticked
from tdapp.ui.workspace import Workspace

_SHARES = {"family_name": 5, "given_name": 4, "rank": 2, "rating": 2, "club": 4, "country": 2}


class EntryRow(QWidget):
    submitted = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.fields = {key: QLineEdit(placeholderText=FIELDS[key].label) for key in _SHARES}
        self.here = ticked(QCheckBox(self.tr("Here now")))
        self.here.setToolTip(self.tr("Untick for an advance entry, who will be checked in on the day."))
        layout = row(
            label(self.tr("New player")),
            *self.fields.values(),
            self.here,
            button(self.tr("Add"), self.submitted.emit, tip="Enter"),
        )
        for key, field in self.fields.items():
            field.setAccessibleName(FIELDS[key].label)
            field.returnPressed.connect(self.submitted)
            layout.setStretchFactor(field, _SHARES[key])
        # A list to pick from, not completion in place, which would turn "Oslo" into "Oslo West" unasked.
        self._clubs = QStringListModel(self)
        completer = QCompleter(self._clubs, self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.fields["club"].setCompleter(completer)
        self.setFocusProxy(self.fields["family_name"])
        lay_out(self, layout, 0)

    def texts(self) -> dict[str, str]:
        return {key: field.text() for key, field in self.fields.items()}

    def clear(self) -> None:
        for field in self.fields.values():
            field.clear()
        self.setFocus()

    def refresh(self, players: Sequence[PlayerRow]) -> None:
        offered = {field.key for field in fields_for(self._workspace.rules.profile)}
        for key, field in self.fields.items():
            field.setVisible(key in offered)
        self._clubs.setStringList(sorted({player.fields["club"] for player in players} - {""}))
