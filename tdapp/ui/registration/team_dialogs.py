"""Dialogs that form and change pairs and teams."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSpinBox, QWidget

from tdapp.director.people import team_forming, teams
from tdapp.director.people.teams import MOST_BOARDS, Team
from tdapp.director.rounds.line_ups import Person
from tdapp.engine.words import fold, listing
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.dialog import Dialog, Form
from tdapp.ui.kit.rowtable import RIGHT, Col, RowTable
from tdapp.ui.kit.widgets import STRETCH, action, button, column, label, lay_out, row, ticked


class BoardsOffer(QWidget):
    """Offers to set the boards and the criteria, while no round has been drawn."""

    def __init__(self, workspace: Workspace, team_size: int) -> None:
        super().__init__()
        self._workspace, self._now = workspace, workspace.rules.settings.boards
        self._open = teams.can_set_boards(*workspace.at)
        self.boards = QSpinBox(minimum=1, maximum=MOST_BOARDS)
        # Two players are most often a pair, and a choice that was made for earlier teams stays.
        suggest = self._open and self._now == 1 and team_size > 2 and not teams.teams(*workspace.at)
        self.boards.setValue(team_size if suggest else self._now)
        self.criteria = ticked(QCheckBox())
        form = Form()
        form.add(self.tr("Boards in a match"), self.boards)
        note = label(self.tr("With 1, a side's players play one game together. Otherwise the rest are reserves."))
        note.setWordWrap(True)
        lay_out(self, column(row(form, STRETCH), note, self.criteria), 0)
        self.boards.valueChanged.connect(self._offer_criteria)
        self._offer_criteria()
        if not self._open:
            self.hide()

    def choice(self) -> team_forming.Boards | None:
        """None if the number stays as it is."""
        chosen = team_forming.Boards(self.boards.value(), self.criteria.isChecked())
        return None if chosen.count == self._now else chosen

    def _offer_criteria(self) -> None:
        usual = teams.usual_criteria(*self._workspace.at, self.boards.value())
        self.criteria.setText(self.tr("Rank by the usual team &criteria: {0}").format(", ".join(usual)))
        self.criteria.setVisible(bool(usual) and self.boards.value() != self._now)


class TeamDialog(Dialog):
    """Forms a pair or a team of ``chosen`` players, or changes ``team``, which they then join."""

    def __init__(self, workspace: Workspace, chosen: Sequence[int], team: Team | None = None) -> None:
        title = team.label if team else self.tr("Form a pair or a team")
        super().__init__(workspace.window, title, self.tr("Apply") if team else self.tr("Form"))
        self._workspace, self._team = workspace, team
        own, free = team.players if team else (), teams.free_players(*workspace.at)
        self._pool = sorted((*own, *free), key=lambda player: fold(player.name))
        self._players = [*own, *(player for player in free if player.id in chosen)]
        self.name = QLineEdit(team.name if team else "", placeholderText=self.tr("Blank for the players' names"))
        self.table = RowTable[Person](self.tr("Players in board order"), lambda player: player.id)
        self.table.setSelectionMode(self.table.SelectionMode.SingleSelection)
        self.others = QComboBox()
        self.others.setAccessibleName(self.tr("Add a player"))
        self.others.activated.connect(self._add)
        self.offer = BoardsOffer(workspace, len(self._players))
        self.offer.boards.valueChanged.connect(lambda: self._show(self.table.current()))
        action(self, "", lambda: self._move(-1), "Ctrl+Up")
        action(self, "", lambda: self._move(1), "Ctrl+Down")
        action(self.table, "", self._drop, "Delete")
        tools = row(
            button(self.tr("Move &up"), lambda: self._move(-1), tip="Ctrl+Up"),
            button(self.tr("Move &down"), lambda: self._move(1), tip="Ctrl+Down"),
            button(self.tr("D&rop"), self._drop, tip=self.tr("The player stays in the list, entered alone.")),
            STRETCH,
            self.others,
        )
        form = Form()
        form.add(self.tr("Name"), self.name)
        self.set_body(form, self.table, tools, self.offer)
        self.resize(600, 480)
        self._show(self._players[0] if self._players else None)

    def submit(self) -> None:
        ids, at = [player.id for player in self._players], self._workspace.at
        if self._team:
            team_forming.change(*at, self._team.entry, ids, self.name.text(), self.offer.choice())
        else:
            team_forming.form(*at, ids, self.name.text(), self.offer.choice(), in_order=True)

    def _show(self, selected: Person | None) -> None:
        boards = self.offer.boards.value()
        places = {p.id: n if n <= boards or boards == 1 else self.tr("Reserve") for n, p in enumerate(self._players, 1)}
        columns: list[Col[Person]] = [
            Col(self.tr("Board") if boards > 1 else self.tr("Order"), lambda p: places.get(p.id), RIGHT),
            Col(self.tr("Name"), lambda p: p.name, stretch=True),
            *(
                [Col[Person](self.tr("Rank"), lambda p: p.rank, RIGHT)]
                if self._workspace.rules.profile.has_ranks
                else []
            ),
        ]
        self.table.sort_by("")
        self.table.show_rows(columns, self._players)
        self.table.select(selected)
        self.others.clear()
        self.others.addItem(self.tr("Add a player…"))
        for player in self._pool:
            if player not in self._players:
                self.others.addItem(f"{player.name}  {player.rank}".strip(), player.id)
        self.others.setEnabled(self.others.count() > 1)

    def _add(self) -> None:
        if player := next((player for player in self._pool if player.id == self.others.currentData()), None):
            self._players.append(player)
            self._show(player)

    def _move(self, step: int) -> None:
        if player := self.table.current():
            place = self._players.index(player)
            self._players.insert(max(0, place + step), self._players.pop(place))
            self._show(player)

    def _drop(self) -> None:
        if player := self.table.current():
            self._players.remove(player)
            self._show(None)


class FormAllDialog(Dialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.window, self.tr("Form teams from the Team column"), self.tr("Form the teams"))
        self._workspace = workspace
        groups = teams.in_team_column(*workspace.at)
        self.table = RowTable[str](self.tr("Teams"), lambda name: name)
        self.table.placeholder = self.tr("No player who is entered alone has a Team. Fill that in first.")
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        columns: list[Col[str]] = [
            Col(self.tr("Team"), lambda name: name),
            Col(self.tr("Players"), lambda name: len(groups[name]), RIGHT),
            Col(self.tr("In board order"), lambda name: listing(p.name for p in groups[name]), stretch=True),
        ]
        self.table.show_rows(columns, list(groups))
        sizes = sorted(map(len, groups.values()))
        # Larger teams have reserves. The commonest size is not thrown by one team that is short.
        self.offer = BoardsOffer(workspace, max(sizes, key=sizes.count, default=1))
        self.set_body(self.table, self.offer)
        self.resize(760, 480)

    def submit(self) -> None:
        team_forming.form_from_column(*self._workspace.at, self.offer.choice())
