"""The player list: search, check-in, and editing in place and in bulk."""

from collections import Counter
from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from tdapp.director.papers.documents import ATTENDANCE
from tdapp.director.people import registration, teams
from tdapp.director.people.entry_list import entry_rules
from tdapp.director.people.player_fields import FIELDS
from tdapp.director.people.players import PlayerRow, players
from tdapp.director.play import attendance
from tdapp.director.setup import event
from tdapp.engine.entries.entry_rules import EntryRules
from tdapp.engine.entries.lifecycle import EntryState
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.words import fold
from tdapp.ui.event.workspace import Tab, Workspace
from tdapp.ui.kit.rowtable import RowTable
from tdapp.ui.kit.search_box import SearchBox
from tdapp.ui.kit.widgets import STRETCH, ShortLabel, action, button, column, label, lay_out, menu_button, row
from tdapp.ui.pairings.substitute import send_back
from tdapp.ui.programs.dialogs import ConnectionsDialog
from tdapp.ui.registration import dialogs
from tdapp.ui.registration.columns import PlayerColumns
from tdapp.ui.registration.entries import EntriesDialog
from tdapp.ui.registration.entry_row import EntryRow
from tdapp.ui.registration.fees import FeesDialog
from tdapp.ui.registration.importer import Importer
from tdapp.ui.registration.rating_lists import RatingListsDialog
from tdapp.ui.registration.team_dialogs import FormAllDialog, TeamDialog


class _PlayerTable(RowTable[PlayerRow]):
    open_selection: Callable[[], object]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # A shortcut on Enter would also fire when Enter ends the editing of a cell.
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.state() != self.State.EditingState:
            self.open_selection()
        else:
            super().keyPressEvent(event)


class RegistrationTab(Tab):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.importer = Importer(workspace)
        self._players: list[PlayerRow] = []
        self.table = table = _PlayerTable(
            self.tr("Players"),
            lambda p: p.player,
            quiet=lambda p: p.attendance is not Attendance.HERE or p.state is not EntryState.REGISTERED,
        )
        table.placeholder = self.tr(
            "No players yet. Type the first in the row below, import a list, or paste one from a spreadsheet."
        )
        table.sort_by(FIELDS["family_name"].label)
        self.search = SearchBox(self.tr("Find a player, and press Enter to check in"), table)
        self.search.setMinimumWidth(300)
        self.entry_row = EntryRow(workspace, self)
        for field in (self.search, *self.entry_row.fields.values()):
            field.installEventFilter(self.importer)
        self.head_count, self.advice = label(), ShortLabel(quiet=True)
        self.follow_advice = button("", self._follow_advice, look="link")

        self.edit = action(
            table, self.tr("&Edit…\tEnter"), lambda: dialogs.PlayerDialog(workspace, table.selected()).open()
        )
        table.open_selection = self.edit.trigger
        self.send_back = action(
            table, self.tr("Pause and &send back"), lambda: send_back(workspace, dialogs.entries_of(table.selected()))
        )
        self._for_any = [
            self.edit,
            action(table, self.tr("Check &in or out"), lambda: self._toggle(table.selected()), "Space"),
            action(
                table,
                self.tr("&Pause until checked in again"),
                lambda: self._attend(table.selected(), Attendance.PAUSED),
            ),
            self.send_back,
            action(table, self.tr("&Withdraw"), lambda: self._attend(table.selected(), Attendance.WITHDRAWN)),
            action(table, self.tr("&Remove"), self._remove, "Delete"),
        ]
        self.keep_apart = action(
            table, self.tr("&Keep apart…"), lambda: dialogs.KeepApartDialog(workspace, table.selected()).open()
        )
        self.merge = action(
            table, self.tr("&Merge two entries…"), lambda: dialogs.MergeDialog(workspace, table.selected()).open()
        )
        self.groups = action(table, self.tr("&Groups kept apart…"), lambda: dialogs.GroupsDialog(workspace).open())
        self.form_team = action(table, self.tr("Form a pair or a &team…"), self._open_team, "Ctrl+J")
        self.form_all = action(
            table, self.tr("Form teams from the Team &column…"), lambda: FormAllDialog(workspace).open()
        )
        self.break_up = action(table, self.tr("&Break up"), self._break_up)
        table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self._check_in_all = button(
            self.tr("Check in all"), lambda: self._attend(self._with(Attendance.EXPECTED), Attendance.HERE)
        )
        self.rating_lists = button(
            self.tr("Rating &lists…"),
            self._open_rating_lists,
            tip=self.tr("Load a federation's list, and names are completed from it as you type."),
        )
        self.connections = button(self.tr("Test c&onnections…"), lambda: ConnectionsDialog(workspace).open())
        tools = row(
            self.search,
            self.head_count,
            STRETCH,
            self._check_in_all,
            menu_button(self.tr("&Selected players"), [*self._for_any, None, self.keep_apart, self.groups, self.merge]),
            menu_button(self.tr("Tea&ms"), [self.form_team, self.form_all, self.break_up]),
            self.rating_lists,
            self.connections,
            button(self.tr("&Import…"), self.importer.choose_file),
        )
        self.entries = button(self.tr("Entries…"), lambda: EntriesDialog(workspace).open(), look="link")
        self.fees = button(self.tr("Fees…"), lambda: FeesDialog(workspace).open(), look="link")
        foot = row(self.advice, self.follow_advice, STRETCH, self.entries, self.fees)
        lay_out(self, column(tools, table, self.entry_row, foot))
        self.setFocusProxy(self.search)
        self.search.textChanged.connect(self._find)
        self.search.returnPressed.connect(self._check_in_found)
        self.entry_row.submitted.connect(lambda: workspace.attempt(self._add))
        table.chosen.connect(self._enable)

    def refresh(self) -> None:
        had_teams, self._players = self._has_teams(), players(*self.workspace.at)
        if had_teams != self._has_teams():
            self.table.sort_by(FIELDS["family_name"].label if had_teams else self.tr("Plays for"))
        self.table.show_rows(PlayerColumns(self.workspace, self._players).columns(self._toggle), self._players)
        self.entry_row.refresh(self._players)
        self.send_back.setVisible(self.workspace.rules.queues)
        self.connections.setVisible(self.workspace.rules.profile.refereed)
        self.rating_lists.setVisible(bool(self.workspace.rules.profile.federations))
        heads = Counter(player.attendance for player in self._players if player.state is EntryState.REGISTERED)
        others = Counter[EntryState](
            player.state for player in self._players if player.state is not EntryState.REGISTERED
        )
        parts = [self.tr("{0} of {1} here").format(heads[Attendance.HERE], heads.total())]
        parts += (f"{others[state]} {state.value}" for state in EntryState if others[state])
        parts += (
            f"{heads[state]} {ATTENDANCE[state].lower()}"
            for state in (Attendance.PAUSED, Attendance.WITHDRAWN)
            if heads[state]
        )
        self.head_count.setText(" · ".join(parts))
        self._check_in_all.setEnabled(heads[Attendance.EXPECTED] > 0)
        rules = entry_rules(*self.workspace.at)
        self.entries.setVisible(bool(others) or rules != EntryRules(fee=rules.fee))
        self.fees.setVisible(bool(rules.fee))
        advice = event.advice(*self.workspace.at)
        self.advice.setText(advice.text if advice else "")
        self.advice.setVisible(advice is not None)
        self.follow_advice.setText(advice.action if advice else "")
        self.follow_advice.setVisible(bool(advice and advice.action))

    def _has_teams(self) -> bool:
        return any(player.plays_for for player in self._players)

    def _enable(self) -> None:
        selected = len(self.table.selected())
        for each in self._for_any:
            each.setEnabled(selected > 0)
        in_teams = {player.entry for player in self.table.selected() if player.plays_for}
        self.keep_apart.setEnabled(len(dialogs.entries_of(self.table.selected())) > 1)
        self.merge.setEnabled(selected == 2 and not in_teams)
        self.form_team.setText(self.tr("Change the pair or &team…") if in_teams else self.tr("Form a pair or a &team…"))
        self.form_team.setEnabled(len(in_teams) < 2)
        self.break_up.setEnabled(bool(in_teams))

    def _open_team(self) -> None:
        chosen = self.table.selected()
        team = next((teams.team_of(*self.workspace.at, p.player) for p in chosen if p.plays_for), None)
        TeamDialog(self.workspace, [player.player for player in chosen], team).open()

    def _break_up(self) -> None:
        self.workspace.attempt(lambda: teams.break_up(*self.workspace.at, dialogs.entries_of(self.table.selected())))

    def _find(self) -> None:
        matches, typed = self.search.matcher(), fold(self.search.text().strip())
        self.table.set_filter(
            lambda p: matches(" ".join((p.name, p.fields["latin_name"], p.fields["club"], p.plays_for)))
        )
        if typed and self.table.rows:
            # Someone who is still expected, and whose name starts that way, is most likely at the desk.
            self.table.select(
                min(
                    self.table.rows, key=lambda p: (not fold(p.name).startswith(typed), p.attendance is Attendance.HERE)
                )
            )

    def _check_in_found(self) -> None:
        player = self.table.current()
        if player is None or not self.search.text().strip():
            return
        self.search.clear()
        self.table.select(player)
        if player.attendance is Attendance.HERE:
            self.workspace.banner.warn(self.tr("{0} is checked in already.").format(player.plays_for or player.name))
        else:
            self._attend([player], Attendance.HERE)

    def _add(self) -> None:
        entry = registration.add_player(
            *self.workspace.at, self.entry_row.texts(), checked_in=self.entry_row.here.isChecked()
        )
        if warning := self.entry_row.warning():
            self.workspace.banner.warn("\n".join([warning, *self.workspace.desk.last_change.warnings]))
        self.entry_row.clear()
        self.search.clear()
        self.table.select(next(player for player in self._players if player.entry == entry))

    def _open_rating_lists(self) -> None:
        dialog = RatingListsDialog(self.workspace)
        dialog.finished.connect(self.entry_row.suggestions.prepare)
        dialog.open()

    def _with(self, state: Attendance) -> list[PlayerRow]:
        return [
            player for player in self._players if player.attendance is state and player.state is EntryState.REGISTERED
        ]

    def _toggle(self, chosen: Sequence[PlayerRow]) -> None:
        all_here = all(player.attendance is Attendance.HERE for player in chosen)
        self._attend(chosen, Attendance.EXPECTED if all_here else Attendance.HERE)

    def _attend(self, chosen: Sequence[PlayerRow], state: Attendance) -> None:
        self.workspace.attempt(lambda: attendance.set_attendance(*self.workspace.at, dialogs.entries_of(chosen), state))

    def _remove(self) -> None:
        self.workspace.attempt(
            lambda: teams.remove_people(*self.workspace.at, [p.player for p in self.table.selected()])
        )

    def _follow_advice(self) -> None:
        if advice := event.advice(*self.workspace.at):
            self.workspace.attempt(lambda: event.change_settings(*self.workspace.at, dict(advice.changes)))
