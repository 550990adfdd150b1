"""The changes that the director can make to the round on show."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction

from tdapp.director.play import repairs
from tdapp.director.reading.next_step import Progress
from tdapp.director.rounds import drawing, tables
from tdapp.director.rounds.pairings import MatchRow, RoundView
from tdapp.engine.game.ranks import MOST_STONES
from tdapp.engine.game.seating import HIGHEST_TABLE
from tdapp.engine.stage.actions import Action
from tdapp.engine.words import at_table
from tdapp.ui.event.number_dialog import NumberDialog
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.widgets import action, literal
from tdapp.ui.pairings import dialogs
from tdapp.ui.pairings.queue import ask_for_tables
from tdapp.ui.pairings.substitute import SubstituteDialog, send_back
from tdapp.ui.pairings.table import PairingsTable
from tdapp.ui.results.match_dialog import MatchDialog


class Changes(QObject):
    view: RoundView

    def __init__(self, workspace: Workspace, table: PairingsTable) -> None:
        super().__init__(table)
        self._workspace, self._table = workspace, table

        def add(text: str, triggered: Callable[[], object], key: str = "") -> QAction:
            return action(table, text, triggered, key)

        self.swap = add(
            self.tr("&Swap two players…"),
            lambda: dialogs.SwapDialog(workspace, self.view, table.chosen_entries()).open(),
            "X",
        )
        self.substitute = add(self.tr("Subst&itute…"), self._substitute, "I")
        self.send_back = add("", self._send_back)
        self.remove_round = add(
            self.tr("Remove this roun&d"), lambda: workspace.attempt(lambda: drawing.remove_round(*workspace.at))
        )
        self.tables = add(self.tr("Number &of tables…"), lambda: ask_for_tables(workspace))
        self.pair = add(self.tr("&Pair by hand…"), self._pair, "M")
        self.unpair = add(self.tr("&Unpair"), self._unpair, "U")
        self.bye = add(self.tr("Give a &bye"), self._give_bye)
        self.no_shows = add(self.tr("&No-shows…"), lambda: dialogs.NoShowsDialog(workspace, self.view).open())
        self.colours = add(self.tr("Exchange &colours"), self._exchange_colours, "C")
        self.handicap = add(self.tr("&Handicap…"), self._handicap, "H")
        self.line_up = add(self.tr("&Line-up…"), lambda: MatchDialog(workspace, self._match().id).open())
        self.move = add(self.tr("Move to another &table…"), self._move, "T")
        self.renumber = add(
            self.tr("&Renumber the tables"), lambda: workspace.attempt(lambda: tables.renumber(*workspace.at))
        )
        self.why_not = add(
            self.tr("&Why not…?"),
            lambda: dialogs.WhyNotDialog(workspace, self.view, table.chosen_entries()).open(),
            "Y",
        )
        self.menu = [
            self.swap,
            self.substitute,
            self.send_back,
            self.pair,
            self.unpair,
            self.bye,
            self.no_shows,
            None,
            self.colours,
            self.handicap,
            self.line_up,
            self.move,
            self.renumber,
            self.tables,
            None,
            self.remove_round,
        ]
        table.dropped.connect(self._swap)
        table.chosen.connect(self._enable_for_selection)

    def show_round(self, view: RoundView, state: Progress) -> None:
        self.view = view
        rules = self._workspace.rules
        self.swap.setEnabled(bool(view.matches))
        for each in (self.pair, self.bye, self.no_shows, self.why_not):
            each.setVisible(Action.CHANGE_OPPONENTS in rules.actions)
        self.substitute.setVisible(Action.SUBSTITUTE in rules.actions)
        self.send_back.setVisible(rules.queues and view.published)
        self.renumber.setVisible(not rules.queues)
        self.remove_round.setVisible(view.has_drawn_partners)
        self.remove_round.setEnabled(view.number == state.drawn and not any(any(m.results) for m in view.matches))
        self.pair.setEnabled(len(view.waiting) + len(view.byes) > 1)
        self.no_shows.setEnabled(view.number == state.published)
        self.renumber.setEnabled(bool(view.matches) and not view.published)
        self.why_not.setEnabled(len(view.matches) + len(view.byes) > 1 and Action.DRAW in rules.actions)
        self.line_up.setVisible(rules.settings.boards > 1)
        self.colours.setVisible(rules.profile.has_colours or (rules.profile.refereed and view.has_two_sides))
        self.handicap.setVisible(rules.profile.has_handicap and rules.settings.boards == 1)

    def _enable_for_selection(self) -> None:
        line = self._table.current()
        self.send_back.setEnabled(bool(line and line.is_missing))
        self.send_back.setText(self.tr("Pause and send b&ack"))
        for each in (self.colours, self.handicap, self.line_up, self.move, self.substitute):
            each.setEnabled(bool(line and line.match))
        self.bye.setEnabled(bool(line and not line.bye))
        self.unpair.setEnabled(any(chosen.match or chosen.bye for chosen in self._table.selected()))
        if line is not None:
            name = next(seat.name for seat in line.players if seat.entry == self._table.chosen_entries()[0])
            self.send_back.setText(self.tr("Pause {0} and send b&ack").format(literal(name)))
            self.bye.setText(self.tr("Give {0} a &bye").format(literal(name)))

    def _match(self) -> MatchRow:
        line = self._table.current()
        assert line is not None and line.match is not None
        return line.match

    def _substitute(self) -> None:
        SubstituteDialog(self._workspace, self._match().id, self._table.chosen_entries()[0]).open()

    def _send_back(self) -> None:
        send_back(self._workspace, self._table.chosen_entries()[:1])

    def _pair(self) -> None:
        waiting = [line.seats[0].entry for line in self._table.selected() if line.match is None]
        dialogs.PairDialog(self._workspace, self.view, waiting).open()

    def _swap(self, one: int, other: int) -> None:
        at, number = self._workspace.at, self.view.number
        self._workspace.attempt_or_ask(
            lambda override: repairs.swap_players(*at, number, one, other, override=override), self.tr("Swap anyway")
        )

    def _unpair(self) -> None:
        self._by_one_key(lambda: repairs.unpair(*self._workspace.at, self.view.number, self._table.chosen_entries()))

    def _give_bye(self) -> None:
        at, number, entry = self._workspace.at, self.view.number, self._table.chosen_entries()[0]
        self._workspace.attempt_or_ask(
            lambda override: repairs.give_bye(*at, number, entry, override=override), self.tr("Give it anyway")
        )

    def _exchange_colours(self) -> None:
        self._by_one_key(lambda: repairs.change_game(self._workspace.desk, self._match().id, swap_colours=True))

    def _by_one_key(self, command: Callable[[], object]) -> None:
        """A letter of a name can set these off, so in a published round they do not pass unseen."""
        workspace = self._workspace
        if workspace.attempt(command) and self.view.published and not workspace.desk.last_change.warnings:
            workspace.offer_undo(workspace.desk.last_change.label)

    def _handicap(self) -> None:
        desk, match = self._workspace.desk, self._match()
        title = self.tr("Handicap {0}").format(at_table(match.table))
        NumberDialog(
            self._workspace,
            title,
            range(MOST_STONES + 1),
            match.game.handicap,
            lambda stones, _: repairs.change_game(desk, match.id, handicap=stones),
        ).open()

    def _move(self) -> None:
        desk, match = self._workspace.desk, self._match()
        title = self.tr("Move the game {0} to table").format(at_table(match.table))
        NumberDialog(
            self._workspace,
            title,
            range(1, HIGHEST_TABLE + 1),
            match.table or 1,
            lambda table, override: tables.move_game(desk, match.id, table, override=override),
        ).open()
