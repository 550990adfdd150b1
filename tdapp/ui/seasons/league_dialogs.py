"""Settle a league's unplayed games, and start its next season."""

from collections.abc import Collection

from PySide6.QtWidgets import QComboBox, QLineEdit

from tdapp.director.people.player_fields import read_date
from tdapp.director.reading.stage import read_stage
from tdapp.director.seasons import games, league, store
from tdapp.director.seasons.games import GameRow
from tdapp.director.seasons.league import UNPLAYED, Carried, Unplayed
from tdapp.director.seasons.league_view import league_view
from tdapp.engine.errors import Refusal
from tdapp.engine.systems.seasons.games import day_text
from tdapp.engine.words import count
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.dialog import Dialog, Form
from tdapp.ui.kit.rowtable import CENTRE, Col
from tdapp.ui.kit.widgets import label
from tdapp.ui.seasons.parts import TickList, date_field


class UnplayedDialog(Dialog):
    def __init__(
        self, workspace: Workspace, stage_id: int, among: Collection[int] | None = None, *, at_fault: int | None = None
    ) -> None:
        """Raises `Refusal` if there are no such games."""
        self._at, self._at_fault = (workspace.desk, stage_id), at_fault
        owed = league.unplayed(*self._at, Unplayed.BOTH, at_fault=at_fault, among=among)
        super().__init__(workspace.window, self.tr("Unplayed games"), self.tr("Settle those ticked"))
        self.buttons.button(self.buttons.StandardButton.Cancel).setText(self.tr("Later"))
        self._rows = sorted((game for game in games.games(*self._at) if game.id in owed), key=lambda game: game.where)
        self.how = QComboBox()
        if at_fault is None:
            for how, text in UNPLAYED.items():
                self.how.addItem(text, how)
        else:
            self.how.addItem(
                self.tr("{0} loses by forfeit").format(read_stage(*self._at).name(at_fault)), Unplayed.BOTH
            )
            self.how.addItem(UNPLAYED[Unplayed.ANNUL], Unplayed.ANNUL)
        self.games = TickList[GameRow](self.tr("Unplayed games"), lambda game: game.id)
        self.games.ticks = set(owed)
        form = Form()
        form.add(self.tr("What becomes of them"), self.how)
        deadline = store.read_season(*self._at).snapshot.settings.deadline
        text = self.tr("Not played: {0}.").format(count(len(owed), "game"))
        if deadline and deadline < store.today():
            text = self.tr("The last day for games was {0}. {1}").format(day_text(deadline), text)
        self.set_body(label(text, wrap=True), form, self.games)
        self.resize(780, 500)
        self.how.currentIndexChanged.connect(self._show)
        self._show()
        # When it opens by itself, a stray Enter must not forfeit a season's games.
        self.buttons.button(self.buttons.StandardButton.Cancel).setDefault(among is None and at_fault is None)

    def submit(self) -> None:
        if not (among := [game.id for game in self.games.ticked()]):
            raise Refusal(self.tr("Tick at least one game."))
        league.settle_unplayed(*self._at, self.how.currentData(), at_fault=self._at_fault, among=among)

    def _show(self) -> None:
        among, sides = [game.id for game in self._rows], games.side_headings(*self._at)
        results = league.unplayed(*self._at, self.how.currentData(), at_fault=self._at_fault, among=among)
        columns: list[Col[GameRow]] = [
            Col(self.tr("Pool"), lambda game: game.where),
            Col(sides[0], lambda game: game.seats[0].name, stretch=True),
            Col(self.tr("Becomes"), lambda game: results[game.id], CENTRE, widest="annulled", bold=lambda _: True),
            Col(sides[1], lambda game: game.seats[1].name, stretch=True),
        ]
        self.games.show_ticks("", columns, self._rows)


class NextSeasonDialog(Dialog):
    def __init__(self, workspace: Workspace) -> None:
        """Raises `Refusal` unless the season is over."""
        league.refuse_unless_over(*workspace.at)
        super().__init__(workspace.window, self.tr("Start next season"), self.tr("Start the season"))
        self._at = workspace.at
        self.name, self.deadline = QLineEdit(league.next_name(*self._at)), date_field()
        form = Form()
        form.add(self.tr("Name"), self.name)
        form.add(self.tr("Last day for games"), self.deadline)
        self.players = TickList[Carried](self.tr("The next season's pools"), lambda each: each.entry, self._show)
        self._everyone = [each.entry for each in league.preview_next(*self._at)]
        self.players.ticks = set(self._everyone)
        self.shape = label(wrap=True)
        hint = self.tr("Untick those who leave, and the gaps are filled. Add newcomers under Registration first.")
        self.set_body(form, label(hint, wrap=True, quiet=True), self.players, self.shape)
        self.resize(760, min(640, workspace.window.height() - 40))
        self._show()
        self.banner.warn("\n".join(league_view(*self._at).warnings))
        # The director has now seen any tie.
        self.override = True

    def submit(self) -> None:
        deadline = read_date(self.deadline.text())
        league.start_next_season(
            *self._at, name=self.name.text(), deadline=deadline, gone=self._gone(), override=self.override
        )

    def _gone(self) -> list[int]:
        return [entry for entry in self._everyone if entry not in self.players.ticks]

    def _show(self) -> None:
        rows = league.preview_next(*self._at, self._gone())
        columns: list[Col[Carried]] = [
            Col(self.tr("Pool"), lambda each: each.new, bold=lambda _: True),
            Col(self.tr("Name"), lambda each: each.name, stretch=True),
            Col(self.tr("Was in"), lambda each: each.old),
            Col(self.tr("Why"), lambda each: each.why, stretch=True, widest="M" * 16),
        ]
        self.players.show_ticks(self.tr("Plays"), columns, rows)
        pools = [each.new for each in rows if each.new]
        self.shape.setText(" · ".join(f"{pool}: {pools.count(pool)}" for pool in dict.fromkeys(pools)))
