"""Dialogs about the selected players."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLineEdit, QRadioButton

from tdapp.director.people import merging, registration
from tdapp.director.people.player_fields import fields_for
from tdapp.director.people.players import PlayerRow
from tdapp.director.people.registration import RankEffect, RankQuestion
from tdapp.director.reading.stage import read_stage
from tdapp.director.setup import apart
from tdapp.engine.game.some_rounds import in_rounds
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.snapshot import ApartGroup
from tdapp.engine.words import listing
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.dialog import Dialog, Form
from tdapp.ui.kit.rowtable import Col, RowTable
from tdapp.ui.kit.theme import WIDE
from tdapp.ui.kit.widgets import STRETCH, button, label, literal, row, ticked


def entries_of(players: Sequence[PlayerRow]) -> list[int]:
    return list(dict.fromkeys(player.entry for player in players))


def edit_players(workspace: Workspace, players: Sequence[PlayerRow], texts: Mapping[str, str]) -> None:
    """Make the change, asking first what a corrected rank should affect."""
    try:
        registration.edit_players(*workspace.at, entries_of(players), texts, only={p.player for p in players})
    except RankQuestion as question:
        RankDialog(workspace, players, texts, str(question)).open()


class PlayerDialog(Dialog):
    """Everything about one player, or what several can share."""

    def __init__(self, workspace: Workspace, players: Sequence[PlayerRow]) -> None:
        title = players[0].name if len(players) == 1 else self.tr("{0} players").format(len(players))
        super().__init__(workspace.window, title, self.tr("Apply"))
        self._workspace, self._players = workspace, players
        self._changes: dict[str, str] = {}
        self.fields: dict[str, QLineEdit | QCheckBox] = {}
        fields = [field for field in fields_for(workspace.rules.profile) if len(players) == 1 or not field.personal]
        forms = (Form(), Form())
        for number, field in enumerate(fields):
            values = {player.fields[field.key] for player in players}
            shared = values.pop() if len(values) == 1 else None
            self.fields[field.key] = (
                self._switch(field.key, shared) if field.is_switch else self._line(field.key, shared)
            )
            forms[2 * number >= len(fields)].add(field.label, self.fields[field.key], field.help)
        both = row(*forms)
        both.setSpacing(WIDE * 2)
        self.set_body(both)
        self.setMinimumWidth(720)

    def submit(self) -> None:
        edit_players(self._workspace, self._players, self._changes)

    def _line(self, key: str, shared: str | None) -> QLineEdit:
        line = QLineEdit(shared or "", placeholderText=self.tr("differs") if shared is None else "")
        line.textChanged.connect(lambda text: self._changes.update({key: text}))
        return line

    def _switch(self, key: str, shared: str | None) -> QCheckBox:
        box = ticked(QCheckBox(), bool(shared))
        if shared is None:
            box.setCheckState(Qt.CheckState.PartiallyChecked)
        box.checkStateChanged.connect(lambda: self._changes.update({key: "yes" if box.isChecked() else "no"}))
        box.pressed.connect(lambda: box.setTristate(False))
        return box


class RankDialog(Dialog):
    def __init__(
        self, workspace: Workspace, players: Sequence[PlayerRow], texts: Mapping[str, str], question: str
    ) -> None:
        super().__init__(workspace.window, self.tr("Correct a rank"), self.tr("Correct the rank"))
        self._workspace, self._players, self._texts = workspace, players, texts
        self.start_score = ticked(
            QCheckBox(self.tr("Change the &start score, which moves the player and their opponents' SOS"))
        )
        self.handicaps = ticked(QCheckBox(self.tr("Use the new rank for later &handicaps")))
        note = self.tr("Published games stay as they are. Handicaps that go by McMahon score follow the start score.")
        self.set_body(label(question, wrap=True), self.start_score, self.handicaps, label(note, wrap=True, quiet=True))

    def submit(self) -> None:
        effect = RankEffect(self.start_score.isChecked(), self.handicaps.isChecked())
        entries, only = entries_of(self._players), {player.player for player in self._players}
        registration.edit_players(*self._workspace.at, entries, self._texts, rank_effect=effect, only=only)


class MergeDialog(Dialog):
    def __init__(self, workspace: Workspace, players: Sequence[PlayerRow]) -> None:
        super().__init__(workspace.window, self.tr("Merge two entries"), self.tr("Merge"))
        self._workspace, self._players = workspace, players
        self.choices = [
            QRadioButton(
                literal("  ·  ".join(filter(None, (p.name, p.fields["rank"], p.fields["rating"], p.fields["club"]))))
            )
            for p in players
        ]
        self.choices[0].setChecked(True)
        note = self.tr("It gains the other entry's games, and whatever it left blank.")
        self.set_body(label(self.tr("Which entry is right?")), *self.choices, label(note, quiet=True, wrap=True))

    def submit(self) -> None:
        keep, drop = self._players if self.choices[0].isChecked() else self._players[::-1]
        merging.merge_players(*self._workspace.at, keep=keep.entry, drop=drop.entry)


class KeepApartDialog(Dialog):
    def __init__(self, workspace: Workspace, players: Sequence[PlayerRow]) -> None:
        super().__init__(workspace.window, self.tr("Keep players apart"), self.tr("Keep apart"))
        self._workspace, self._entries = workspace, entries_of(players)
        self.name = QLineEdit(placeholderText=self.tr("such as Larkin family"))
        self.never = ticked(QRadioButton(self.tr("They &must not meet")))
        self.avoid = QRadioButton(self.tr("They &should not meet, unless the draw suffers badly"))
        form = Form()
        form.add(self.tr("Name of the group"), self.name)
        self.rounds = QLineEdit(placeholderText=self.tr("such as 1-3; blank is every round"))
        form.add(self.tr("In rounds"), self.rounds)
        form.setRowVisible(self.rounds, Action.KEEP_APART_IN_SOME_ROUNDS in workspace.rules.actions)
        self.set_body(
            label(listing(dict.fromkeys(p.plays_for or p.name for p in players)), wrap=True),
            form,
            self.never,
            self.avoid,
        )

    def submit(self) -> None:
        name, never, rounds = self.name.text(), self.never.isChecked(), self.rounds.text()
        apart.keep_apart(*self._workspace.at, self._entries, name=name, never=never, rounds=rounds)


class GroupsDialog(Dialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.window, self.tr("Groups kept apart"))
        self._workspace = workspace
        self.table = RowTable[ApartGroup](self.tr("Groups"), lambda group: group.id)
        self.table.placeholder = self.tr("None yet. Select players in the list, and choose Keep apart.")
        self.remove = button(self.tr("&Remove the group"), self._remove)
        self.table.chosen.connect(lambda: self.remove.setEnabled(self.table.current() is not None))
        self.set_body(self.table, row(self.remove, STRETCH))
        self.resize(720, 360)
        self._refresh()

    def _refresh(self) -> None:
        data = read_stage(*self._workspace.at)
        columns: list[Col[ApartGroup]] = [
            Col(self.tr("Group"), lambda group: group.name),
            Col(
                self.tr("Rule"),
                lambda g: (self.tr("Must not meet") if g.never else self.tr("Should not meet")) + in_rounds(g.rounds),
            ),
            Col(
                self.tr("Players"), lambda group: listing(sorted(map(data.name, group.members)), most=30), stretch=True
            ),
        ]
        self.table.show_rows(columns, data.snapshot.apart)

    def _remove(self) -> None:
        if group := self.table.current():
            self.attempt(lambda: apart.remove_group(self._workspace.desk, group.id))
            self._refresh()
