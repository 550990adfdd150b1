"""The games of a ladder or a league: tonight's, those still open, and every result."""

import datetime

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QSpinBox

from tdapp.director.people.player_fields import read_date
from tdapp.director.seasons import game_changes, games, store
from tdapp.director.seasons.games import GameRow
from tdapp.engine.game.ranks import MOST_STONES
from tdapp.ui.event.workspace import Tab, Workspace
from tdapp.ui.kit.dialog import Dialog, Form
from tdapp.ui.kit.search_box import SearchBox
from tdapp.ui.kit.widgets import STRETCH, action, button, column, label, lay_out, literal, menu_button, row
from tdapp.ui.printing.preview import PreviewDialog
from tdapp.ui.results.entry import ResultEntry
from tdapp.ui.seasons.games_table import GamesTable
from tdapp.ui.seasons.league_dialogs import UnplayedDialog
from tdapp.ui.seasons.parts import SeasonSteps, date_field


class GamesTab(Tab):
    def __init__(self, workspace: Workspace, steps: SeasonSteps) -> None:
        super().__init__(workspace)
        self.table = table = GamesTable()
        self.search = SearchBox(self.tr("Find a name, pool or remark"), table)
        self.showing = QComboBox()
        self.showing.setAccessibleName(self.tr("Show"))
        self.showing.addItems([self.tr("Open, and today's results"), self.tr("All results")])
        self.results = ResultEntry(workspace, table)
        self.results.number_typed.connect(lambda: self.search.clear())
        self.change = action(table, self.tr("&Date and handicap…"), self._change, "F2")
        self.put_off = action(table, self.tr("&Put off, and free the table"), self._put_off)
        self.take_back = action(table, self.tr("&Take the challenge back"), self._take_back)
        self.settle = action(table, self.tr("&Forfeit or annul those selected…"), self._settle)
        self.slips = button("", lambda: PreviewDialog(workspace, ["changed-slips"]).open())
        # After printing, the next key is a result.
        self.slips.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        tools = row(
            self.showing,
            self.search,
            STRETCH,
            self.slips,
            button(self.tr("Pair to&night…"), steps.pair_tonight),
            menu_button(self.tr("&Game"), [self.change, self.put_off, self.take_back, self.settle]),
            button(self.tr("Print…"), lambda: PreviewDialog(workspace, [self.document]).open()),
        )
        lay_out(self, column(tools, table, self.results))
        self.setFocusProxy(table)
        self.showing.activated.connect(self.refresh)
        self.search.textChanged.connect(self._find)
        self.search.returnPressed.connect(table.setFocus)
        table.chosen.connect(self._enable)

    @property
    def document(self) -> str:
        return "results" if self.showing.currentIndex() else "pairings"

    def show_tonight(self) -> None:
        self.showing.setCurrentIndex(0)
        self.search.clear()
        self.refresh()
        self.table.select(next((game for game in self.table.rows if game.is_on), None))

    def refresh(self) -> None:
        at = self.workspace.at
        rows, is_ladder = games.current_games(*at), store.is_ladder(*at)
        new = sum(game.is_open and game.amended for game in rows)
        self.slips.setText(self.tr("Print new slips ({0})…").format(new))
        self.slips.setVisible(new > 0)
        self.take_back.setVisible(is_ladder)
        self.settle.setVisible(not is_ladder)
        if self.showing.currentIndex():
            rows = [game for game in games.games(*at) if game.is_over]
            self.table.placeholder = self.tr("No game has a result yet.")
        else:
            # In an order that no result changes: the latest to sit down first, and the others as they were made.
            rows = sorted(rows, key=lambda game: game.id)
            rows.sort(key=lambda game: (game.seated and game.table) or 0)
            rows.sort(key=lambda game: game.seated or datetime.datetime.min, reverse=True)
            self.table.placeholder = (
                self.tr("No challenge is open. Make one on the ladder, or use Pair tonight.")
                if is_ladder
                else self.tr("No game is owed. A season's games are made when it starts.")
            )
        self.table.show_games(rows, self.workspace.rules, games.side_headings(*at))

    def _find(self) -> None:
        matches = self.search.matcher()
        self.table.set_filter(
            lambda game: matches(" ".join([*(f"{s.name} {s.latin_name}" for s in game.seats), game.where, game.label]))
        )
        if self.search.text():
            self.table.select(next(iter([game for game in self.table.rows if game.is_open] or self.table.rows), None))

    def _enable(self) -> None:
        game = self.table.current()
        self.change.setEnabled(bool(game and (game.is_over or self.workspace.rules.profile.has_colours)))
        self.put_off.setEnabled(bool(game and game.is_on))
        self.take_back.setEnabled(bool(game and game.is_open))
        self.settle.setEnabled(any(game.is_open for game in self.table.selected()))

    def _change(self) -> None:
        if game := self.table.current():
            GameDialog(self.workspace, game).open()

    def _put_off(self) -> None:
        if game := self.table.current():
            self.workspace.attempt(lambda: game_changes.leave_table(*self.workspace.at, game.id))

    def _take_back(self) -> None:
        if game := self.table.current():
            self.workspace.attempt(lambda: game_changes.take_back(*self.workspace.at, game.id))

    def _settle(self) -> None:
        among = {game.id for game in self.table.selected()}
        self.workspace.attempt(lambda: UnplayedDialog(self.workspace, self.workspace.stage, among).open())


class GameDialog(Dialog):
    def __init__(self, workspace: Workspace, game: GameRow) -> None:
        title = self.tr("{0} against {1}").format(*(seat.name for seat in game.seats))
        super().__init__(workspace.window, title, self.tr("Save"))
        self._at, self._game, profile = workspace.at, game, workspace.rules.profile
        self.day, self.handicap = date_field(game.day), QSpinBox(minimum=0, maximum=MOST_STONES)
        self.handicap.setValue(game.game.handicap)
        self.swap = QCheckBox(literal(self.tr("{0} has {1}").format(game.seats[1].name, profile.sides[0])))
        form = Form()
        for text, field, is_shown in (
            (self.tr("Played on"), self.day, game.is_over),
            (self.tr("Handicap"), self.handicap, profile.has_handicap),
            (self.tr("Swap colours"), self.swap, profile.has_colours),
        ):
            form.add(text, field)
            form.setRowVisible(field, is_shown)
        note = self.tr("The ladder keeps the order in which the results were entered, whatever their dates.")
        self.set_body(form, *([label(note, wrap=True, quiet=True)] if game.is_over and game.challenger else []))
        self.day.selectAll()

    def submit(self) -> None:
        day = read_date(self.day.text()) if self._game.is_over else None
        game_changes.change_game(
            *self._at, self._game.id, day=day, handicap=self.handicap.value(), swap=self.swap.isChecked()
        )
