"""The entries with their states, to accept, refuse, invite and edit, singly or in bulk."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QComboBox

from tdapp.director.papers import record_documents
from tdapp.director.people import entries, entry_list
from tdapp.director.people.entry_list import EntryView
from tdapp.engine.entries.lifecycle import EntryState
from tdapp.engine.stage.snapshot import Attendance
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.rowtable import Col, RowTable
from tdapp.ui.kit.search_box import SearchBox
from tdapp.ui.kit.widgets import STRETCH, action, button, column, label, row
from tdapp.ui.printing.list_dialog import ListDialog, print_button
from tdapp.ui.registration.entry_form import EntryDialog
from tdapp.ui.setup.rules import EntryRulesDialog


class EntriesDialog(ListDialog[EntryView]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, self.tr("Entries"))
        self.table = RowTable[EntryView](
            self.tr("Entries"),
            lambda view: view.entry,
            quiet=lambda view: view.attendance is Attendance.WITHDRAWN or view.state is EntryState.WAITING,
        )
        self.table.placeholder = self.tr("No entries yet. Add or invite someone here, or in the Registration tab.")
        self.search, self.places = SearchBox(self.tr("Find"), self.table), label()
        self.shown = QComboBox()
        self.shown.setAccessibleName(self.tr("Which entries"))
        self._filters: dict[str, Callable[[EntryView], bool]] = {
            self.tr("All entries"): lambda view: True,
            self.tr("To be settled"): lambda view: view.is_pending,
            **{state.label: partial(_is_in, state) for state in EntryState},
            self.tr("Missing a requirement"): lambda view: bool(view.unmet),
        }
        self.shown.addItems(list(self._filters))
        self.accept_button = self.tool(
            self.tr("&Accept"),
            lambda rows: self.attempt_or_ask(
                lambda override: entries.accept(*workspace.at, _ids(rows), override=override), self.tr("Accept anyway")
            ),
            lambda rows: _any_but(rows, EntryState.REGISTERED),
            self.tr("You accept their application, or they accept your invitation."),
        )
        self.refuse = self.tool(
            self.tr("&Refuse"),
            lambda rows: entries.refuse(*workspace.at, _ids(rows)),
            tip=self.tr("You refuse them, or they decline or cancel. The entry is removed, and its place is free."),
        )
        self.invite = self.tool(
            self.tr("&Invite"),
            lambda rows: entries.set_state(*workspace.at, _ids(rows), EntryState.INVITED),
            lambda rows: _any_but(rows, EntryState.INVITED),
            self.tr("They hold a place until they answer."),
        )
        self.wait = self.tool(
            self.tr("To waiting &list"),
            lambda rows: entries.set_state(*workspace.at, _ids(rows), EntryState.WAITING),
            lambda rows: _any_but(rows, EntryState.WAITING) and entry_list.entry_rules(*workspace.at).maximum,
        )
        self.waive = self.tool(
            self.tr("&Waive"),
            lambda rows: entries.waive(*workspace.at, _ids(rows), waived=not _all_waived(rows)),
            lambda rows: any(view.unmet for view in rows),
            self.tr("Let them in although they miss a requirement."),
        )
        self.edit = self.tool(self.tr("&Edit…"), lambda rows: EntryDialog(self, workspace, rows).open())
        self.new = button(self.tr("&New entry…"), lambda: EntryDialog(self, workspace, []).open())
        self.rules = button(self.tr("Entry r&ules…"), lambda: EntryRulesDialog(self, workspace).open())
        tools = column(
            *(self.accept_button, self.refuse, self.invite, self.wait, self.waive, self.edit),
            *(STRETCH, self.new, self.rules, print_button(self, record_documents.entries)),
        )
        self.search.setMaximumWidth(260)
        self.set_body(row(self.search, self.shown, STRETCH, self.places), row(self.table, tools))
        action(self.table, self.tr("Refuse"), self.refuse.click, "Delete")
        self.table.activated.connect(self.edit.click)
        self.table.chosen.connect(self._name_the_waiver)
        self.search.textChanged.connect(self._filter)
        self.shown.currentIndexChanged.connect(self._filter)
        self.fit(1180, 620)
        self.refresh()
        self.table.setFocus()

    def refresh(self) -> None:
        views = entry_list.entry_views(*self.workspace.at)
        self.places.setText(entry_list.places_in_words(*self.workspace.at))
        tip = self.tr("The rank and rating that they had when they entered, where that differs")
        optional: list[Col[EntryView]] = [
            Col(self.tr("Strength"), lambda v: v.strength, tip=self.tr("The official rank and rating")),
            Col(self.tr("At entry"), lambda v: v.strength_at_entry * (v.strength_at_entry != v.strength), tip=tip),
            Col(self.tr("Plays as"), lambda v: v.event_strength, tip=self.tr("The event rank and rating")),
            Col(self.tr("Starts in"), lambda v: v.late_start),
            Col(self.tr("Club"), lambda v: v.club, stretch=True, most=160),
            Col(
                self.tr("Requirements"),
                lambda v: ("⚠ " if bool(v.unmet) and not v.waived else "") + v.requirements,
                stretch=True,
                most=380,
            ),
            Col(self.tr("Comment"), lambda v: v.terms["comment"], stretch=True, most=200),
            Col(self.tr("Private note"), lambda v: v.terms["note"], stretch=True, most=200),
        ]
        columns: list[Col[EntryView]] = [
            Col(self.tr("Name"), lambda v: v.name, stretch=True),
            Col(
                self.tr("State"), lambda v: v.standing, sort=_by_state, bold=lambda v: v.is_pending, widest="Registered"
            ),
            Col(self.tr("Here"), lambda v: "✓" if v.attendance is Attendance.HERE else "", tip=self.tr("Checked in")),
            Col(self.tr("Entered"), lambda v: f"{v.entered_at:%Y-%m-%d %H:%M}", sort=lambda v: (v.entered_at, v.entry)),
            *(each for each in optional if any(map(each.shown, views))),
        ]
        was_pending = not self.table.rows or any(view.is_pending for view in self.table.selected())
        self.table.show_rows(columns, views)
        if was_pending and not any(view.is_pending for view in self.table.selected()):
            # On to the next that is to be settled.
            self.table.select(next((view for view in self.table.rows if view.is_pending), self.table.current()))

    def _filter(self) -> None:
        matches, keep = self.search.matcher(), self._filters[self.shown.currentText()]
        self.table.set_filter(lambda view: keep(view) and matches(f"{view.name} {view.club} {view.terms['comment']}"))
        if len(self.table.rows) == 1:
            self.table.select(self.table.rows[0])

    def _name_the_waiver(self) -> None:
        self.waive.setText(self.tr("Un&waive") if _all_waived(self.table.selected()) else self.tr("&Waive"))


def _ids(rows: Sequence[EntryView]) -> list[int]:
    return [view.entry for view in rows]


def _is_in(state: EntryState, view: EntryView) -> bool:
    return view.state is state


def _any_but(rows: Sequence[EntryView], state: EntryState) -> bool:
    return any(view.state is not state for view in rows)


def _all_waived(rows: Sequence[EntryView]) -> bool:
    return any(view.unmet for view in rows) and all(view.waived for view in rows if view.unmet)


def _by_state(view: EntryView) -> tuple[int, int]:
    return list(EntryState).index(view.state), view.waiting_place or 0
