"""A ladder's records: best positions and streaks, the reigns at the top, and positions over time."""

from PySide6.QtWidgets import QTabWidget

from tdapp.director.seasons import ladder, ladder_view
from tdapp.director.seasons.ladder_view import ReignRow, Rung, StreakRow
from tdapp.engine.systems.seasons.games import day_text
from tdapp.ui.event.workspace import Tab, Workspace
from tdapp.ui.kit.rowtable import RIGHT, Col, RowTable
from tdapp.ui.kit.widgets import STRETCH, button, column, lay_out, row, with_panel
from tdapp.ui.printing.preview import PreviewDialog
from tdapp.ui.seasons.parts import MemberTable, date, number
from tdapp.ui.seasons.position_chart import PositionChart
from tdapp.ui.standings.prizes import PrizesDialog


class RecordsTab(Tab):
    document = "records"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.table = MemberTable[Rung](self.tr("Records"), workspace)
        self.table.setSelectionMode(self.table.SelectionMode.ExtendedSelection)
        self.search, self.chart = self.table.search, PositionChart()
        self.reigns = RowTable[ReignRow](self.tr("Kings of the hill"), id)
        self.reigns.placeholder = self.tr("Reigns are counted from the first challenge.")
        self.streaks = RowTable[StreakRow](self.tr("Hall of fame"), id)
        self.streaks.placeholder = self.tr("Nobody has had a long enough streak yet. Its length is among the settings.")
        self.pages = QTabWidget()
        self.pages.addTab(self.chart, self.tr("Positions over time"))
        for table in (self.reigns, self.streaks):
            self.pages.addTab(table, table.accessibleName())
        self.crown = button(
            self.tr("&Crown the king"),
            lambda: workspace.attempt(self._crown),
            tip=self.tr("Record a crown for whoever is at the top."),
        )
        tools = row(
            self.search,
            STRETCH,
            self.crown,
            button(self.tr("Pri&zes…"), lambda: PrizesDialog(workspace, None).open()),
            button(self.tr("Print…"), lambda: PreviewDialog(workspace, [self.document]).open()),
        )
        body = with_panel(self.table, self.pages)
        body.setSizes([660, 580])
        lay_out(self, column(tools, body))
        self.setFocusProxy(self.table)
        self.table.chosen.connect(lambda: self.chart.highlight([rung.entry for rung in self.table.selected()]))
        self.chart.picked.connect(lambda entry: self.table.select(next(r for r in self.table.rows if r.entry == entry)))

    def refresh(self) -> None:
        at = self.workspace.at
        rungs, records = ladder_view.rungs(*at), ladder_view.records(*at)
        this, last = (day_text(ladder_view.period_start(*at, back)) for back in (0, 1))
        own: list[Col[Rung]] = [
            number(self.tr("Pos."), lambda rung: rung.position, bold=True),
            Col(self.tr("Name"), lambda rung: rung.name, stretch=True),
            number(self.tr("Start"), lambda rung: rung.record.start, self.tr("Where they joined")),
            number(self.tr("Best"), lambda rung: rung.record.best, self.tr("The highest position held")),
            Col("±", lambda r: r.movement, RIGHT, lambda r: -r.gain, tip=self.tr("Places since {0}").format(this)),
            Col(
                self.tr("Last ±"),
                lambda rung: rung.last_movement,
                RIGHT,
                lambda rung: rung.period_start - rung.last_period_start,
                tip=self.tr("Places in the period from {0}").format(last),
            ),
            Col(self.tr("W–D–L"), lambda r: r.score, RIGHT, lambda r: -r.record.wins, tip=self.tr("Won, drawn, lost")),
            number(self.tr("Streak"), lambda rung: rung.record.streak, self.tr("Wins and draws since the last loss")),
            number(self.tr("Longest"), lambda rung: rung.record.best_streak, self.tr("The longest streak")),
        ]
        reigns: list[Col[ReignRow]] = [
            Col(self.tr("King"), lambda reign: reign.name, stretch=True, bold=lambda reign: reign.until is None),
            date(self.tr("From"), lambda reign: reign.since),
            date(self.tr("To"), lambda reign: reign.until, self.tr("now")),
            number(self.tr("Days"), lambda reign: reign.days),
            number(self.tr("Defences"), lambda reign: reign.defences),
            Col(self.tr("Crowned"), lambda reign: reign.crowning),
        ]
        streaks: list[Col[StreakRow]] = [
            Col(self.tr("Name"), lambda streak: streak.name, stretch=True),
            number(self.tr("Games unbeaten"), lambda streak: streak.length),
            date(self.tr("Entered"), lambda streak: streak.reached),
        ]
        self.chart.show_history(records.history, {rung.entry: rung.name for rung in rungs})
        self.table.show_rows(own, rungs)
        self.reigns.show_rows(reigns, records.reigns)
        self.streaks.show_rows(streaks, records.streaks)
        self.crown.setEnabled(bool(rungs and records.reigns and not records.reigns[0].crowning))

    def _crown(self) -> None:
        ladder.crown(*self.workspace.at)
        self.pages.setCurrentWidget(self.reigns)
