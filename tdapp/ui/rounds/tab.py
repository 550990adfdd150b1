"""The schedule, who plays in which round, and the tables."""

from fractions import Fraction
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from tdapp.director.papers.documents import ATTENDANCE
from tdapp.director.people.players import Presence, PresenceRow, RoundRow, presence, schedule
from tdapp.director.play import attendance
from tdapp.director.play.asked_byes import SHARES, asked_byes, give_asked_bye
from tdapp.director.rounds import drawing, tables
from tdapp.director.rounds.progress import progress
from tdapp.director.setup import event
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.words import both_names, in_alphabet, points
from tdapp.ui.event.workspace import Tab, Workspace
from tdapp.ui.kit.dialog import Form
from tdapp.ui.kit.rowtable import RIGHT, Col, RowTable
from tdapp.ui.kit.search_box import SearchBox
from tdapp.ui.kit.theme import WIDE
from tdapp.ui.kit.widgets import ShortLabel, action, button, column, holder, lay_out, menu_button, row
from tdapp.ui.stages.arrange import ArrangeDialog
from tdapp.ui.stages.stages import StagesDialog

_BEFORE_ROUNDS = 2
"""The columns of the name and the status."""
_TICKED = (Presence.PLAYS, Presence.BYE, Presence.DUE, Presence.NO_GAME)


class RoundsTab(Tab):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.schedule = RowTable[RoundRow](self.tr("Rounds"), lambda round_: round_.number)
        self.schedule.setSelectionMode(self.schedule.SelectionMode.NoSelection)
        self.grid = RowTable[PresenceRow](
            self.tr("Who plays in which round"), lambda p: p.entry, quiet=lambda p: p.attendance is not Attendance.HERE
        )
        self.grid.setSelectionBehavior(self.grid.SelectionBehavior.SelectItems)
        self.grid.setSelectionMode(self.grid.SelectionMode.SingleSelection)
        self.grid.placeholder = self.tr("Add players under Registration first.")
        self.grid.sort_by(self.tr("Player"))
        self.search = SearchBox(self.tr("Find a player"), self.grid)
        self.search.textChanged.connect(self._find)
        self.out_of_use = QLineEdit(placeholderText=self.tr("such as 4, 9-12"))
        self.out_of_use.editingFinished.connect(self._set_tables)
        form = Form()
        form.add(
            self.tr("Tables out of use"),
            self.out_of_use,
            self.tr("A game that is still on at one of them moves to a free table."),
        )
        self.add_button = button(self.tr("&Add a round"), self.add_round)
        self.finish_button = button(
            self.tr("Fi&nish early"), self.finish_early, tip=self.tr("Make the latest published round the last.")
        )
        self.withdraw_button = button(
            self.tr("&Withdraw round"),
            self.withdraw_round,
            tip=self.tr("Turn the latest round back into a draft, if it has no results."),
        )
        self.arrange_button = button(self.tr("Pools and &seeds…"), lambda: ArrangeDialog(workspace).open())
        stages = button(
            self.tr("Sta&ges…"),
            lambda: StagesDialog(workspace).open(),
            tip=self.tr("Add a top cut, or choose who goes on."),
        )
        left = holder(
            column(
                row(stages, self.arrange_button),
                self.schedule,
                row(self.add_button, self.finish_button, self.withdraw_button),
                form,
            )
        )
        left.setFixedWidth(420)
        self._asked: dict[tuple[int, int], Fraction] = {}
        self._hint = ShortLabel(quiet=True)
        self.byes = {
            kind: action(self.grid, text, partial(self._give_bye, SHARES[kind]), key)
            for kind, text, key in (
                ("half", self.tr("&Half-point bye"), "H"),
                ("full", self.tr("&Full-point bye"), "F"),
                ("zero", self.tr("&Zero-point bye"), "Z"),
            )
        }
        self.grid.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self._bye_button = menu_button(self.tr("Requested &bye"), list(self.byes.values()))
        layout = row(left, column(row(self.search, self._hint, self._bye_button), self.grid))
        layout.setSpacing(WIDE)
        lay_out(self, layout)
        self.setFocusProxy(self.search)

    def refresh(self) -> None:
        rounds, self._asked = schedule(*self.workspace.at), asked_byes(*self.workspace.at)
        takes_byes = Action.ASK_FOR_BYE in self.workspace.rules.actions
        self._bye_button.setVisible(takes_byes)
        for each in self.byes.values():
            each.setVisible(takes_byes)
        self._hint.setText(
            self.tr("Untick a missed round. H gives half a point for it.")
            if takes_byes
            else self.tr("Untick a round that a player will miss.")
        )
        self.schedule.show_rows(
            [
                Col(self.tr("Round"), lambda r: r.number, RIGHT, lambda r: r.number),
                Col(self.tr("State"), lambda r: r.state, stretch=True),
                Col(self.tr("Players"), lambda r: r.players or None, RIGHT, lambda r: r.players),
                Col(
                    self.tr("Results"),
                    lambda r: f"{r.results} / {r.games}" if r.games else "",
                    RIGHT,
                    lambda r: r.results,
                ),
            ],
            rounds,
        )
        columns: list[Col[PresenceRow]] = [
            Col(
                self.tr("Player"),
                lambda p: both_names(p.name, p.latin_name),
                sort=lambda p: in_alphabet(p.name, p.latin_name),
                stretch=True,
            ),
            Col(self.tr("Status"), lambda p: "" if p.attendance is Attendance.HERE else ATTENDANCE[p.attendance]),
        ]
        self.grid.show_rows(
            [*columns, *(self._round_column(round_.number) for round_ in rounds)], presence(*self.workspace.at)
        )
        self.out_of_use.setText(tables.out_of_use(self.workspace.desk))
        state = progress(*self.workspace.at)
        actions = self.workspace.rules.actions
        self.arrange_button.setVisible(Action.ARRANGE in actions)
        self.add_button.setEnabled(Action.PLAN_ROUNDS in actions)
        self.finish_button.setEnabled(Action.FINISH_EARLY in actions and 0 < state.published < state.planned)
        self.withdraw_button.setEnabled(state.published > 0)

    def add_round(self) -> None:
        self.workspace.attempt(lambda: event.add_round(*self.workspace.at))

    def finish_early(self) -> None:
        self.workspace.attempt(lambda: event.finish_early(*self.workspace.at))

    def withdraw_round(self) -> None:
        self.workspace.attempt(lambda: drawing.withdraw_round(*self.workspace.at))

    def _round_column(self, number: int) -> Col[PresenceRow]:
        words = {
            Presence.BYE: self.tr("bye"),
            Presence.NO_GAME: self.tr("no game"),
            Presence.ABSENT: "–" if Action.ARRANGE in self.workspace.rules.actions else self.tr("absent"),
            Presence.AWAY: "–",
        }

        def word(player: PresenceRow) -> str | None:
            share, state = self._asked.get((player.entry, number)), player.rounds[number - 1]
            return self.tr("{0} bye").format(points(share)) if share and state is Presence.ABSENT else words.get(state)

        def toggle(player: PresenceRow) -> None:
            skip = player.rounds[number - 1] in _TICKED
            self.workspace.attempt(lambda: attendance.set_skip(*self.workspace.at, [player.entry], number, skip=skip))

        return Col(
            self.tr("Round {0}").format(number),
            word,
            widest=self.tr("absent"),
            checked=lambda p: None if p.rounds[number - 1] is Presence.AWAY else p.rounds[number - 1] in _TICKED,
            toggle=toggle,
        )

    def _give_bye(self, share: Fraction) -> None:
        def give() -> None:
            player, number = self.grid.current(), self.grid.currentIndex().column() - _BEFORE_ROUNDS + 1
            if player is None or number < 1:
                raise Refusal(self.tr("Click the round in the player's row first."))
            give_asked_bye(*self.workspace.at, [player.entry], number, share)

        self.workspace.attempt(give)

    def _find(self) -> None:
        matches = self.search.matcher()
        self.grid.set_filter(lambda player: matches(f"{player.name} {player.latin_name} {player.club}"))

    def _set_tables(self) -> None:
        if self.out_of_use.isModified():
            self.out_of_use.setModified(False)
            self.workspace.attempt(lambda: tables.set_out_of_use(self.workspace.desk, self.out_of_use.text()))
