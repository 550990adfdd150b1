"""A live crosstable after any round, with the sum behind each tie-break."""

from PySide6.QtWidgets import QComboBox

from tdapp.director.progress import progress
from tdapp.director.standings import StandingRow, StandingsView, explain_place, standings
from tdapp.engine.settings import Section
from tdapp.engine.standings import Criterion
from tdapp.engine.words import ordinal
from tdapp.ui.dialogs.preview import PreviewDialog, offer_bands
from tdapp.ui.dialogs.settings import SettingsDialog
from tdapp.ui.rowtable import RIGHT, Col, RowTable, SearchBox
from tdapp.ui.standings.bands import BandsDialog
from tdapp.ui.standings.play_off import PlayOffDialog
from tdapp.ui.standings.prizes import PrizesDialog
from tdapp.ui.widgets import STRETCH, Explanation, button, column, lay_out, row, with_panel
from tdapp.ui.workspace import Tab, Workspace


class StandingsTab(Tab):
    view: StandingsView

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.table = RowTable[StandingRow](self.tr("Standings"), lambda standing: standing.entry)
        self.table.placeholder = self.tr("Add players under Registration first.")
        self.search = SearchBox(self.tr("Find a player or a club"), self.table)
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
        body = with_panel(self.table, self.why)
        body.setSizes([1000, 250])
        lay_out(self, column(tools, body))
        self.setFocusProxy(self.table)
        self.after.activated.connect(self.refresh)
        self.band.activated.connect(self._find)
        self.search.textChanged.connect(self._find)
        self.table.chosen.connect(self._explain)

    def refresh(self) -> None:
        chosen = self.after.currentData()
        self.after.clear()
        self.after.addItem(self.tr("Latest results"), None)
        for number in range(1, progress(*self.workspace.at).published + 1):
            self.after.addItem(self.tr("After round {0}").format(number), number)
        self.after.setCurrentIndex(chosen if chosen and chosen < self.after.count() else 0)
        self.view = view = standings(*self.workspace.at, after_round=self.after.currentData())
        offer_bands(self.band, view.bands)
        columns: list[Col[StandingRow]] = [
            Col(self.tr("Place"), lambda s: s.place, RIGHT, lambda s: s.number, bold=lambda _: True),
            Col(
                self.tr("No."),
                lambda s: s.number,
                RIGHT,
                lambda s: s.number,
                tip=self.tr("The rounds name opponents by this number."),
            ),
            Col(self.tr("Name"), lambda s: s.name, stretch=True),
        ]
        if self.workspace.rules.profile.has_ranks and all(criterion.code != "Rank" for criterion in view.criteria):
            columns.append(Col(self.tr("Rank"), lambda s: s.rank, RIGHT, lambda s: -s.rank_number))
        columns.append(Col(self.tr("Club"), lambda s: s.club, stretch=True, most=140))
        if view.bands:
            columns.append(self._band_column())
        columns += (self._round_column(index) for index in range(view.after_round))
        columns += (self._value_column(criterion, criterion is view.criteria[0]) for criterion in view.criteria)
        self.table.show_rows(columns, view.rows)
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
            lambda s: criterion.show(s.values[code]),
            RIGHT,
            lambda s: -s.values[code],
            tip=tip,
            bold=lambda _: first,
        )

    def _filter(self) -> None:
        matches, band = self.search.matcher(), self.band.currentData()
        self.table.set_filter(lambda s: band in (None, s.band) and matches(f"{s.name} {s.latin_name} {s.club}"))

    def _print(self) -> None:
        PreviewDialog(self.workspace, ["crosstable"], self.after.currentData(), self.band.currentData()).open()

    def _find(self) -> None:
        self._filter()
        if self.search.text() and self.table.rows:
            self.table.select(self.table.rows[0])

    def _explain(self) -> None:
        standing, why = self.table.current(), self.why
        if standing is None:
            why.heading(self.tr("Standings {0}").format(self.view.title))
            why.say(self.view.notes)
            why.say([self.tr("Select a player to see why they stand where they do."), self.view.legend])
        else:
            story = explain_place(*self.workspace.at, standing.entry, after_round=self.view.after_round)
            why.heading(self.tr("Why is {0} {1}?").format(standing.name, ordinal(story.place)))
            why.say(story.verdicts)
            for each in story.sums:
                why.heading(each.criterion.heading, aside=each.criterion.show(each.value))
                why.terms(each.terms)
        why.finish()

    def _play_off(self) -> None:
        rows = sorted(self.table.selected(), key=lambda standing: standing.number)
        if len(rows) == 1:
            rows = [standing for standing in self.view.rows if standing.place == rows[0].place]
        if len(rows) < 2:
            self.workspace.banner.warn(self.tr("Select the players whose places were settled: hold Shift or Ctrl."))
        else:
            PlayOffDialog(self.workspace, rows).open()
