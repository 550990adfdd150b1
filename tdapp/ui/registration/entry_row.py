"""The row in which a new player is typed, without the mouse."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QCompleter, QLineEdit, QWidget

from tdapp.director.people.player_fields import FIELDS, fields_for
from tdapp.director.people.players import PlayerRow, separating_fields
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.widgets import ShortLabel, button, column, label, lay_out, row, ticked
from tdapp.ui.registration.suggestions import Suggestions

if TYPE_CHECKING:
    from tdapp.director.people.rating_lookup import Suggestion

_SHARES = {
    "family_name": 5,
    "given_name": 4,
    "address": 5,
    "rank": 2,
    "title": 2,
    "rating": 2,
    "club": 4,
    "school": 4,
    "team": 4,
    "country": 2,
}
_LISTED = ("club", "school", "team")


class EntryRow(QWidget):
    submitted = Signal()

    def __init__(self, workspace: Workspace, page: QWidget) -> None:
        """Suggestions are shown over ``page``."""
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
        self._known = {key: QStringListModel(self) for key in _LISTED}
        for key, known in self._known.items():
            completer = QCompleter(known, self)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            self.fields[key].setCompleter(completer)
        self.setFocusProxy(self.fields["family_name"])
        self._chosen: Suggestion | None = None
        self.note = ShortLabel()
        self.suggestions = Suggestions(workspace, page, self.fields["family_name"], self.fields["given_name"])
        self.suggestions.taken.connect(self._fill)
        for key in ("family_name", "given_name"):
            self.fields[key].textEdited.connect(self._name_edited)
        # The note is above, so that the fields do not move when it appears.
        lay_out(self, column(self.note, layout), 0)
        self.note.hide()

    def texts(self) -> dict[str, str]:
        """With the federation id of a chosen suggestion, for as long as the name is that player's."""
        chosen = self._still_chosen()
        return {
            **(chosen.texts(self._workspace.rules.ratings) if chosen else {}),
            **{key: field.text() for key, field in self.fields.items()},
        }

    def warning(self) -> str:
        chosen = self._still_chosen()
        return f"{chosen.name}: {lapse}." if chosen and (lapse := self.suggestions.lapse(chosen)) else ""

    def clear(self) -> None:
        for field in self.fields.values():
            field.clear()
        self._chosen = None
        self.suggestions.hide()
        self.note.hide()
        self.setFocus()

    def refresh(self, players: Sequence[PlayerRow]) -> None:
        labels = {field.key: field.label for field in fields_for(self._workspace.rules.profile)}
        for key in ("family_name", "rating"):
            self.fields[key].setPlaceholderText(labels.get(key, ""))
        self.fields["address"].setPlaceholderText(self.tr("Host:port, or the word random"))
        offered = set(labels)
        for key, known in self._known.items():
            known.setStringList(sorted({player.fields[key] for player in players} - {""}))
        unused = {key for key in ("school", "team") if not self._known[key].rowCount()}
        offered -= unused - separating_fields(*self._workspace.at)
        for key, field in self.fields.items():
            field.setVisible(key in offered)
            if key not in offered:
                field.clear()
        self.suggestions.refresh(players)

    def _fill(self, chosen: "Suggestion") -> None:
        self._chosen = chosen
        for key, field in self.fields.items():
            field.setText(chosen.texts(self._workspace.rules.ratings).get(key, field.text()))
        self._show_note()

    def _name_edited(self) -> None:
        if self._chosen and not self.fields["family_name"].text():
            # The director is starting again, and the next player must not inherit this one's rank and club.
            for key, field in self.fields.items():
                if field.text() == self._chosen.texts(self._workspace.rules.ratings).get(key):
                    field.clear()
            self._chosen = None
        self._show_note()
        if self._still_chosen():
            self.suggestions.hide()
        else:
            self.suggestions.look_up()

    def _still_chosen(self) -> "Suggestion | None":
        name = self.fields["family_name"].text(), self.fields["given_name"].text()
        return self._chosen if self._chosen and self._chosen.is_called(*name) else None

    def _show_note(self) -> None:
        chosen = self._still_chosen()
        self.note.setVisible(chosen is not None)
        if chosen:
            number = chosen.player.federation_id
            parts = (
                self.tr("From the {0} list").format(chosen.federation.name),
                number and f"{FIELDS[chosen.federation.value].label} {number}",
                self.suggestions.remark(chosen),
                self.tr("Enter adds the player"),
            )
            self.note.setText(" · ".join(filter(None, parts)))
