"""A live crosstable, pool grids or bracket after any round, with the sum behind each tie-break."""

from enum import Enum, auto

from PySide6.QtWidgets import QComboBox, QStackedWidget

from tdapp.director.places.charts import bracket, pool_grids
from tdapp.director.places.final_ranking import final_ranking
from tdapp.director.places.standings import StandingRow, StandingsView, explain_place, standings
from tdapp.director.rounds.progress import progress
from tdapp.engine.game.settings import Section
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.standings import Criterion
from tdapp.engine.stage.system import IN_GRIDS, View
from tdapp.engine.words import both_names, ordinal, round_and_table
from tdapp.ui.event.workspace import Tab, Workspace
from tdapp.ui.kit.rowtable import RIGHT, Col, RowTable
from tdapp.ui.kit.search_box import SearchBox
from tdapp.ui.kit.widgets import STRETCH, Explanation, button, column, holder, lay_out, row, with_panel
from tdapp.ui.printing.preview import PreviewDialog, offer_bands
from tdapp.ui.results.entry import ResultEntry
from tdapp.ui.setup.settings import SettingsDialog
from tdapp.ui.standings.bands import BandsDialog
from tdapp.ui.standings.bracket import BracketChart
from tdapp.ui.standings.grids import PoolGrids
from tdapp.ui.standings.play_off import PlayOffDialog
from tdapp.ui.standings.prizes import PrizesDialog


class Showing(Enum):
    GRIDS = auto()
    BRACKET = auto()
    LIST = auto()
    FINAL_RANKING = auto()


class StandingsTab(Tab):
    view: StandingsView

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.table = RowTable[StandingRow](self.tr("Standings"), lambda standing: standing.entry)
        self.table.placeholder = self.tr("Add players under Registration first.")
        self.search = SearchBox(self.tr("Find a player or a club"), self.table)
        self.grids, self.bracket = PoolGrids(), BracketChart()
        self._charts: dict[Showing, PoolGrids | BracketChart] = {
            Showing.GRIDS: self.grids,
            Showing.BRACKET: self.bracket,
        }
        self.results = {showing: ResultEntry(workspace, chart) for showing, chart in self._charts.items()}
        self._pages = QStackedWidget()
        self._pages.addWidget(self.table)
        for showing, chart in self._charts.items():
            self._pages.addWidget(holder(column(chart, self.results[showing])))
            chart.chosen.connect(self._explain)
        self._stage, self._published, self._legend = 0, 0, ""
        self.showing = QComboBox()
        self.showing.setAccessibleName(self.tr("Show"))
        self.showing.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.after = QComboBox()
        self.after.setAccessibleName(self.tr("After round"))
        self.after.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.band = QComboBox()
        self.band.setAccessibleName(self.tr("Band"))
        self.band.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.why = Explanation(self.tr("Why this place"))
        self.play_off = button(
            self.tr("P&lay-off or lot…"), self._play_off, tip=self.tr("Settle the places of the selected players.")
        )
        self.print = button(self.tr("Print…"), self._print)
        tools = row(
            self.showing,
            self.after,
            self.band,
            self.search,
            STRETCH,
            self.play_off,
            button(self.tr("Tie-&breaks…"), lambda: SettingsDialog(workspace, Section.STANDINGS).open()),
            button(self.tr("B&ands…"), lambda: BandsDialog(workspace).open()),
            button(self.tr("Pri&zes…"), lambda: PrizesDialog(workspace, self.after.currentData()).open()),
            self.print,
        )
        body = with_panel(self._pages, self.why)
        body.setSizes([1000, 250])
        lay_out(self, column(tools, body))
        self.setFocusProxy(self.table)
        self.showing.activated.connect(self.refresh)
        self.search.returnPressed.connect(self.setFocus)
        self.after.activated.connect(self.refresh)
        self.band.activated.connect(self._find)
        self.search.textChanged.connect(self._find)
        self.table.chosen.connect(self._explain)

    @property
    def document(self) -> str:
        """The name of the document that has what is on show."""
        in_pools = self.showing.findData(Showing.GRIDS) >= 0
        names = {Showing.BRACKET: "bracket", Showing.FINAL_RANKING: "final-ranking"}
        return (names | {Showing.LIST: "standings" if in_pools else "crosstable"}).get(
            self.showing.currentData(), "crosstable"
        )

    def refresh(self) -> None:
        is_new, self._stage = self._stage != self.workspace.stage, self.workspace.stage
        showing = self._offer_views(None if is_new else self.showing.currentData())
        chosen = None if is_new else self.after.currentData()
        self.after.clear()
        self.after.addItem(self.tr("Latest results"), None)
        published, before = progress(*self.workspace.at).published, self._published
        self._published = published
        for number in range(1, published + 1):
            self.after.addItem(self.tr("After round {0}").format(number), number)
        self.after.setCurrentIndex(chosen if chosen and chosen < self.after.count() else 0)
        self.after.setVisible(Action.LOOK_BACK in self.workspace.rules.actions)
        at, after, chart = self.workspace.at, self.after.currentData(), self._charts.get(showing)
        if showing is Showing.GRIDS:
            pools = pool_grids(*at, after_round=after)
            self.view, self._legend = pools.standings, pools.legend
            self.grids.show_pools(pools)
        else:
            self.view = (final_ranking if showing is Showing.FINAL_RANKING else standings)(*at, after_round=after)
            self._legend = self.view.legend
        if showing is Showing.BRACKET:
            self.bracket.show_bracket(bracket(*at, after_round=after))
        offer_bands(self.band, () if chart else self.view.bands)
        self.play_off.setEnabled(showing is not Showing.FINAL_RANKING)
        had_focus = self.hasFocus()
        self._pages.setCurrentIndex(list(self._charts).index(showing) + 1 if chart else 0)
        self.setFocusProxy(chart or self.table)
        if had_focus:
            self.setFocus()
        if chart is None:
            self._list(self.view, is_overall=showing is Showing.FINAL_RANKING)
            return
        has_selection = self.grids.standings() if chart is self.grids else self.bracket.box()
        if is_new or published > before or not has_selection:
            self.results[showing].go_to_open_match()
        self.results[showing].refresh()
        self._explain()

    def _offer_views(self, chosen: Showing | None) -> Showing:
        rules = self.workspace.rules
        offers = {
            Showing.GRIDS: (self.tr("Grids"), rules.system.view in IN_GRIDS),
            Showing.BRACKET: (self.tr("Bracket"), rules.system.view is View.BRACKET),
            Showing.LIST: (self.tr("List"), True),
            Showing.FINAL_RANKING: (
                self.tr("Final ranking"),
                Action.CHAIN_STAGES in rules.actions and bool(rules.source or rules.follower),
            ),
        }
        self.showing.clear()
        offered = [showing for showing, (_, fits) in offers.items() if fits]
        for showing in offered:
            self.showing.addItem(offers[showing][0], showing)
        self.showing.setCurrentIndex(offered.index(chosen) if chosen in offered else 0)
        self.showing.setVisible(len(offered) > 1)
        return offered[self.showing.currentIndex()]

    def _list(self, view: StandingsView, *, is_overall: bool) -> None:
        columns: list[Col[StandingRow]] = [
            Col(self.tr("Place"), lambda s: s.place, RIGHT, lambda s: s.number, bold=lambda _: True),
            Col(
                self.tr("No."),
                lambda s: s.number,
                RIGHT,
                lambda s: s.number,
                tip=self.tr("The rounds name opponents by this number."),
            ),
            Col(self.tr("Name"), lambda s: both_names(s.name, s.latin_name), stretch=True, least=170),
        ]
        if is_overall:
            del columns[1]
        elif view.has_pools:
            columns[:1] = [
                Col(self.tr("Pool"), lambda s: s.pool_name, sort=lambda s: (s.pool, s.pool_place)),
                Col(self.tr("Place"), lambda s: s.pool_place, RIGHT, lambda s: s.number, bold=lambda _: True),
            ]
        strength = self.workspace.rules.profile.strength_heading
        if strength and all(criterion.code != "Rank" for criterion in view.criteria):
            columns.append(Col(strength, lambda s: s.rank, RIGHT, lambda s: (-s.rank_number, -(s.rating or 0))))
        if any(row.club for row in view.rows):
            columns.append(Col(self.tr("Club"), lambda s: s.club, stretch=True, most=140))
        if view.bands:
            columns.append(self._band_column())
        if is_overall:
            columns.append(Col(self.tr("Stage reached"), lambda s: s.reached, sort=lambda s: s.number, stretch=True))
        rounds = [] if is_overall else [self._round_column(index) for index in range(view.after_round)]
        values = [self._value_column(criterion, criterion is view.criteria[0]) for criterion in view.criteria]
        columns += values + rounds if view.values_first else rounds + values
        self.table.show_rows(columns, view.by_pool)
        self._filter()

    def _band_column(self) -> Col[StandingRow]:
        tip = "\n".join([self.tr("The band, and the place within it."), *self.view.bands])
        return Col(self.tr("Band"), lambda s: s.in_band, sort=lambda s: (s.band, s.number), tip=tip)

    def _round_column(self, index: int) -> Col[StandingRow]:
        return Col(self.tr("R{0}").format(index + 1), lambda s: s.rounds[index], RIGHT, tip=self.view.legend)

    def _value_column(self, criterion: Criterion, first: bool) -> Col[StandingRow]:
        code, tip = criterion.code, f"{criterion.code}: {criterion.meaning}"
        return Col(
            criterion.heading,
            lambda s: s.shown(criterion),
            RIGHT,
            lambda s: -s.values[code],
            tip=tip,
            bold=lambda _: first,
        )

    def _filter(self) -> None:
        matches, band = self.search.matcher(), self.band.currentData()
        self.table.set_filter(lambda s: band in (None, s.band) and matches(s.searched))

    def _print(self) -> None:
        PreviewDialog(self.workspace, [self.document], self.after.currentData(), self.band.currentData()).open()

    def _find(self) -> None:
        if chart := self._charts.get(self.showing.currentData()):
            if self.search.text():
                chart.go_to_name(self.search.matcher())
            return
        self._filter()
        if self.search.text() and self.table.rows:
            self.table.select(self.table.rows[0])

    def _explain(self) -> None:
        showing, selected, why = self.showing.currentData(), self._selected(), self.why
        standing, chart = selected[0] if len(selected) == 1 else None, self._charts.get(showing)
        if showing is Showing.BRACKET and (box := self.bracket.box()):
            why.heading(box.title, aside=box.name)
            why.say(
                [self.tr("{0} against {1}.").format(*(side.name for side in box.sides))]
                if not self.bracket.match()
                else []
            )
        if chart and (match := chart.match()):
            why.heading(round_and_table(match.round, match.table))
            why.terms(zip(self.workspace.rules.profile.sides, match.names, strict=True))
            why.say([match.result or self.tr("No result yet.")])
        if showing is Showing.BRACKET:
            why.heading(self.tr("Bracket {0}").format(self.view.title))
            why.say([*self.view.notes, self.tr("Select a match with the mouse or the arrow keys to enter its result.")])
        elif showing is Showing.FINAL_RANKING:
            why.heading(self.tr("Ranking {0}").format(self.view.title))
            why.say([*self.view.notes, self._legend])
        elif standing is None:
            why.heading(self.tr("Standings {0}").format(self.view.title))
            why.say(self.view.notes)
            why.say([self.tr("Select a player to see why they stand where they do."), self._legend])
        else:
            story = explain_place(*self.workspace.at, standing.entry, after_round=self.view.after_round)
            why.heading(self.tr("Why is {0} {1}?").format(standing.name, ordinal(standing.pool_place)))
            why.say(story.verdicts)
            for each in story.sums:
                why.heading(each.criterion.heading, aside=each.criterion.show(each.value))
                why.terms(each.terms)
        why.finish()

    def _selected(self) -> list[StandingRow]:
        showing = self.showing.currentData()
        return (
            self.grids.standings()
            if showing is Showing.GRIDS
            else []
            if showing is Showing.BRACKET
            else self.table.selected()
        )

    def _play_off(self) -> None:
        rows = sorted(self._selected(), key=lambda standing: standing.number)
        if len(rows) == 1:
            own = rows[0]
            rows = [other for other in self.view.rows if (other.pool, other.pool_place) == (own.pool, own.pool_place)]
        if self.showing.currentData() is Showing.BRACKET:
            self.workspace.banner.warn(self.tr("Switch to the list, and select the players whose places were settled."))
        elif len(rows) < 2:
            self.workspace.banner.warn(self.tr("Select the players whose places were settled: hold Shift or Ctrl."))
        else:
            PlayOffDialog(self.workspace, rows).open()
