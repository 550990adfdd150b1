"""Which tabs a ladder or a league has, and where its next step leads."""

from functools import cached_property, partial

from PySide6.QtCore import QObject, QTimer

from tdapp.director.reading.next_step import Progress, Step
from tdapp.director.rounds.progress import progress
from tdapp.director.seasons import ladder, league, nights, store
from tdapp.director.seasons.steps import Task, next_step
from tdapp.director.setup import event
from tdapp.director.setup.stages import chain
from tdapp.ui.event.workspace import Tab
from tdapp.ui.screens.event_tabs import EventTabs
from tdapp.ui.seasons.due import DueDialog
from tdapp.ui.seasons.games import GamesTab
from tdapp.ui.seasons.ladder import LadderTab
from tdapp.ui.seasons.league import LeagueTab
from tdapp.ui.seasons.league_dialogs import NextSeasonDialog, UnplayedDialog
from tdapp.ui.seasons.records import RecordsTab
from tdapp.ui.seasons.tonight import TonightDialog


class SeasonScreen(QObject):
    def __init__(self, view: EventTabs) -> None:
        super().__init__(view)
        self._view, self._workspace = view, view.workspace
        QTimer.singleShot(0, self, self._list_what_is_due)

    @cached_property
    def ladder(self) -> LadderTab:
        return LadderTab(self._workspace, self)

    @cached_property
    def league(self) -> LeagueTab:
        return LeagueTab(self._workspace, self)

    @cached_property
    def games(self) -> GamesTab:
        return GamesTab(self._workspace, self)

    @cached_property
    def records(self) -> RecordsTab:
        return RecordsTab(self._workspace)

    def tabs(self) -> dict[Tab, str]:
        if store.is_ladder(*self._workspace.at):
            return {self.ladder: self.tr("Ladder"), self.games: self.tr("Games"), self.records: self.tr("Records")}
        return {self.league: self.tr("League"), self.games: self.tr("Games"), self._view.standings: self.tr("Grids")}

    def document(self) -> str:
        tab = self._view.tabs.currentWidget()
        return tab.document if isinstance(tab, LadderTab | LeagueTab | GamesTab | RecordsTab) else ""

    def step_label(self, state: Progress) -> str:
        return state.step_label

    def go_to_work(self, state: Progress) -> None:
        task = next_step(*self._workspace.at).task
        if task is Task.ADD_PLAYERS:
            self._view.add_player()
        elif task is Task.ENTER_RESULTS:
            self._show_tonight()
        else:
            self._view.show_tab(next(iter(self.tabs())))

    def _list_what_is_due(self) -> None:
        """When the file opens, for each ladder and league in it."""
        workspace = self._workspace
        # The event may have been closed again by now.
        for ref in reversed(event.stages(workspace.desk)) if self._view.isVisible() else ():
            at = workspace.desk, ref.id
            if progress(*at).step is not Step.IN_SEASON or store.is_frozen(*at):
                continue
            if store.is_ladder(*at) and ladder.due(*at):
                DueDialog(workspace, ref.id).open()
            elif next_step(*at).task is Task.SETTLE_UNPLAYED:
                workspace.attempt(partial(self._settle, ref.id))

    def take_step(self, state: Progress) -> None:
        view, workspace = self._view, self._workspace
        task = next_step(*workspace.at).task
        if task is Task.ADD_PLAYERS:
            view.add_player()
        elif task is Task.CHECK_IN:
            view.show_tab(view.registration)
        elif task is Task.ENTER_RESULTS:
            self._show_tonight()
        elif task is Task.LATER_SEASON:
            self._go_to(chain(*workspace.at)[-1])
        else:
            {
                Task.START_NIGHT: self.start_night,
                Task.START_SEASON: self.start_season,
                Task.PAIR: self.pair_tonight,
                Task.SETTLE_UNPLAYED: self.settle_unplayed,
                Task.NEXT_SEASON: self.next_season,
            }[task]()

    def start_night(self) -> None:
        if self._workspace.attempt(lambda: nights.start_night(*self._workspace.at)):
            self._view.show_tab(self._view.registration)

    def start_season(self) -> None:
        if self._workspace.attempt(lambda: league.start_season(*self._workspace.at)):
            self._view.show_tab(self.league)

    def pair_tonight(self) -> None:
        def ask() -> None:
            dialog = TonightDialog(self._workspace)
            dialog.accepted.connect(self._show_tonight)
            dialog.open()

        self._workspace.attempt(ask)

    def settle_unplayed(self) -> None:
        self._workspace.attempt(lambda: self._settle(self._workspace.stage))

    def next_season(self) -> None:
        def ask() -> None:
            dialog = NextSeasonDialog(self._workspace)
            dialog.accepted.connect(lambda: self._go_to(chain(*self._workspace.at)[-1]))
            dialog.open()

        self._workspace.attempt(ask)

    def _settle(self, stage_id: int) -> None:
        UnplayedDialog(self._workspace, stage_id).open()

    def _show_tonight(self) -> None:
        self._view.show_tab(self.games)
        self.games.show_tonight()

    def _go_to(self, stage_id: int) -> None:
        self._workspace.choose_stage(stage_id)
        self._view.show_tab(self.league)
