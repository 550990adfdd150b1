"""The terms of one entry or several, or a new entry with its terms."""

from collections.abc import Sequence

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from tdapp.director.people import entries, entry_list
from tdapp.director.people.entry_list import EntryView
from tdapp.director.people.entry_terms import TERMS
from tdapp.director.people.player_fields import fields_for
from tdapp.engine.entries.lifecycle import Asker, EntryState
from tdapp.engine.words import count
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.dialog import Dialog, Form
from tdapp.ui.kit.theme import WIDE
from tdapp.ui.kit.widgets import label, row

_PERSON = ("family_name", "given_name", "rank", "rating", "club")
_LEFT = ("event_rank", "event_rating", "start_stage")
_ACROSS = ("comment", "note")


class EntryDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace, views: Sequence[EntryView]) -> None:
        """With no ``views`` it makes a new entry."""
        title = views[0].name if len(views) == 1 else count(len(views), "entry", "entries")
        super().__init__(
            parent, title if views else self.tr("New entry"), self.tr("Apply") if views else self.tr("Add")
        )
        self._workspace, self._views = workspace, views
        left, right, across = Form(), Form(), Form()
        profile, several_stages = workspace.rules.profile, len(entry_list.places(*workspace.at)) > 1
        self.person: dict[str, QLineEdit] = {}
        for field in (field for field in fields_for(profile) if field.key in _PERSON and not views):
            self.person[field.key] = QLineEdit()
            left.add(field.label, self.person[field.key], field.help)
        self.terms: dict[str, QLineEdit] = {}
        self._before: dict[str, str] = {}
        for key, term in TERMS.items():
            if {"event_rank": profile.has_ranks, "start_stage": several_stages}.get(key, True):
                values = {view.terms[key] for view in views}
                self._before[key] = next(iter(values)) if len(values) == 1 else ""
                hint = (
                    self.tr("differs")
                    if len(values) > 1
                    else (self.tr("today") if key == "entered" and not views else "")
                )
                self.terms[key] = QLineEdit(self._before[key], placeholderText=hint)
                form = across if key in _ACROSS else left if key in _LEFT and views else right
                form.add(term.label, self.terms[key], term.help)
        self.asker = QComboBox()
        for asker, text in self._askers().items():
            self.asker.addItem(text, asker)
        across.add(self.tr("Asked for by") if views else self.tr("Comes as"), self.asker)
        both = row(left, right)
        both.setSpacing(WIDE * 2)
        self.set_body(both, across, *(label(text, wrap=True, quiet=True) for text in self._remarks()))
        self.setMinimumWidth(720)

    def submit(self) -> None:
        at, asker = self._workspace.at, self.asker.currentData()
        changes = {key: line.text() for key, line in self.terms.items() if line.text() != self._before[key]}
        if not self._views:
            entries.enter(*at, {key: line.text() for key, line in self.person.items()}, changes, asker=asker)
        elif changes:
            entries.edit(*at, [view.entry for view in self._views], changes, asker)

    def _askers(self) -> dict[Asker, str]:
        if self._views:
            return {
                Asker.BOTH: self.tr("Both: a new rank, rating or start stage is agreed"),
                Asker.PLAYER: self.tr("The player: they have applied until you accept"),
                Asker.DIRECTOR: self.tr("You: they are invited until they accept"),
            }
        usual = entry_list.entry_rules(*self._workspace.at).first_state
        invitation = {Asker.DIRECTOR: self.tr("An invitation, which they have yet to accept")}
        if usual is EntryState.INVITED:
            return invitation
        if usual is EntryState.APPLIED:
            return {Asker.PLAYER: self.tr("An application, which you have yet to accept"), **invitation}
        return {
            Asker.BOTH: self.tr("An entry on agreed terms"),
            Asker.PLAYER: self.tr("An application, if they ask for their own rank, rating or start stage"),
            **invitation,
        }

    def _remarks(self) -> list[str]:
        if len(self._views) != 1:
            return []
        view = self._views[0]
        came = {EntryState.APPLIED: self.tr("application accepted"), EntryState.INVITED: self.tr("invitation accepted")}
        official = view.strength and self.tr("officially {0}").format(view.strength)
        parts = view.standing, view.accepted and came[view.accepted], official, view.requirements
        return [" · ".join(filter(None, parts))]
