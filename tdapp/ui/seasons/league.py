"""A league's tables with their movement zones, and who still owes which game."""

from functools import partial

from tdapp.director.seasons import league, store
from tdapp.director.seasons.league_view import LeagueRow, LeagueView, league_view
from tdapp.engine.stage.standings import Criterion
from tdapp.engine.systems.seasons.games import day_text
from tdapp.engine.systems.seasons.league.pyramid import Zone
from tdapp.engine.words import count
from tdapp.ui.event.live_dialog import Pick, PickDialog
from tdapp.ui.event.workspace import Tab, Workspace
from tdapp.ui.kit.rowtable import RIGHT, Col
from tdapp.ui.kit.widgets import STRETCH, Explanation, action, button, column, lay_out, menu_button, row, with_panel
from tdapp.ui.printing.preview import PreviewDialog
from tdapp.ui.seasons.league_dialogs import UnplayedDialog
from tdapp.ui.seasons.parts import MemberTable, SeasonSteps, number, with_context_menu


class LeagueTab(Tab):
    document = "standings"
    view: LeagueView

    def __init__(self, workspace: Workspace, steps: SeasonSteps) -> None:
        super().__init__(workspace)
        self.table = table = MemberTable[LeagueRow](self.tr("League tables"), workspace, quiet=lambda r: not r.zone)
        table.group = lambda own: own.pool
        self.search, self.why = table.search, Explanation(self.tr("Games owed"))
        on = table.on_current
        texts = {
            Zone.UP: self.tr("Goes &up"),
            Zone.STAY: self.tr("&Stays"),
            Zone.DOWN: self.tr("Goes &down"),
            None: self.tr("Moves as the &table says"),
        }
        self.decisions = {zone: action(table, text, on(partial(self._decide, zone))) for zone, text in texts.items()}
        self.check_in = action(table, self.tr("Check &in or out"), on(table.toggle), "Space")
        self.place = action(table, self.tr("Put in a &pool…"), on(self._place))
        self.forfeit = action(table, self.tr("&Forfeit or annul their unplayed games…"), on(self._forfeit))
        with_context_menu(table)
        self.start = action(self, self.tr("&Start the season"), steps.start_season)
        self.lay_out_again = action(
            self,
            self.tr("&Fill the pools by the seeds again"),
            lambda: workspace.attempt(lambda: league.lay_out_again(*workspace.at)),
        )
        self.settle = action(self, self.tr("Forfeit or annul &unplayed games…"), steps.settle_unplayed)
        self.next_season = action(self, self.tr("Start &next season…"), steps.next_season)
        tools = row(
            self.search,
            STRETCH,
            button(self.tr("New &night"), steps.start_night, tip=self.tr("Clear the check-ins.")),
            button(self.tr("Pair t&onight…"), steps.pair_tonight),
            menu_button(
                self.tr("Pla&yer"), [self.check_in, None, *self.decisions.values(), None, self.place, self.forfeit]
            ),
            menu_button(self.tr("&Season"), [self.start, self.lay_out_again, None, self.settle, self.next_season]),
            button(self.tr("Print…"), lambda: PreviewDialog(workspace, [self.document]).open()),
        )
        lay_out(self, column(tools, with_panel(table, self.why)))
        self.setFocusProxy(table)
        table.chosen.connect(self._explain)

    def refresh(self) -> None:
        self.view = view = league_view(*self.workspace.at)
        season, rows = store.read_season(*self.workspace.at), view.rows
        strength = Col[LeagueRow](view.standings.strength_heading, lambda r: r.standing and r.standing.rank, RIGHT)
        before = Col[LeagueRow](
            self.tr("Before"), lambda r: r.before, tip=self.tr("In the season before"), widest="22nd in B2"
        )
        columns: list[Col[LeagueRow]] = [
            Col(self.tr("Pool"), lambda r: r.pool, sort=rows.index),
            number(self.tr("Place"), lambda r: r.standing.pool_place if r.standing else None, bold=True),
            *([self.table.here_column(lambda r: r.entry not in season.withdrawn)] if not season.is_closed else []),
            Col(self.tr("Name"), lambda r: r.name, stretch=True),
            *([strength] if any(own.standing and own.standing.rank for own in rows) else []),
            *([before] if any(own.before for own in rows) else []),
            number(self.tr("Played"), lambda r: r.played),
            number(self.tr("Owes"), lambda r: len(r.owed) or None, self.tr("Games still to be played")),
            *map(self._value, view.standings.criteria),
            Col(self.tr("Moves"), lambda r: r.moves, widest=self.tr("▼ down (director)")),
        ]
        self.table.show_rows(columns, rows)
        for each in (self.start, self.lay_out_again):
            each.setEnabled(season.start is None)
        self.settle.setEnabled(bool(season.owed))
        self.next_season.setEnabled(season.start is not None and not season.is_closed)

    def _value(self, criterion: Criterion) -> Col[LeagueRow]:
        return Col(
            criterion.heading,
            lambda r: r.standing and r.standing.shown(criterion),
            RIGHT,
            lambda r: -r.standing.values[criterion.code] if r.standing else 0,
            tip=criterion.meaning,
        )

    def _explain(self) -> None:
        own, why, season = self.table.current(), self.why, store.read_season(*self.workspace.at)
        is_open = own is not None and not season.is_closed and own.entry not in season.withdrawn
        for each in self.decisions.values():
            each.setEnabled(is_open and bool(own and own.zone))
        for each in (self.check_in, self.place):
            each.setEnabled(is_open)
        self.forfeit.setEnabled(bool(own and own.owed))
        if own is not None:
            why.heading(own.name, aside=own.pool)
            if own.standing is None:
                why.say([self.tr("They are in no pool. Put them in one, or let them start in the next season.")])
            elif own.owed:
                why.say([self.tr("Owes {0}, against:").format(count(len(own.owed), "game"))])
                opponents = ((game.opponent(own.entry), game.table) for game in own.owed)
                why.terms((seat.name, self._where(table, seat.is_away)) for seat, table in opponents)
            elif season.start is not None:
                why.say([self.tr("Owes no game.")])
        why.heading(self.tr("Tables {0}").format(self.view.standings.title))
        why.say(self.view.warnings, mark="⚠ ")
        why.say(self.view.standings.notes)
        if (deadline := season.snapshot.settings.deadline) and not season.is_over:
            why.say([self.tr("The last day for games is {0}.").format(day_text(deadline))])
        if season.start is None:
            why.say([self.tr("The pools follow the registration until you place someone, or start the season.")])
        elif not season.is_over:
            why.say([self.tr("Who goes up and down is as the places stand now.")])
        why.finish()

    def _where(self, table: int | None, is_away: bool) -> str:
        return self.tr("table {0}").format(table) if table else "" if is_away else self.tr("is here")

    def _decide(self, zone: Zone | None, own: LeagueRow) -> None:
        league.decide(*self.workspace.at, own.entry, zone)

    def _place(self, own: LeagueRow) -> None:
        at = self.workspace.at
        names = list(league.pools_on_offer(*at))
        sizes = [sum(other.pool == name for other in self.view.rows) for name in names]
        picks = [
            Pick(index, name, count(size, "player") if size else self.tr("a new pool"))
            for index, (name, size) in enumerate(zip(names, sizes, strict=True))
        ]

        def command(index: int, override: bool) -> None:
            league.place(*at, own.entry, names[index], override=override)

        PickDialog(self, self.tr("A pool for {0}").format(own.name), self.tr("Put there"), picks, command).open()

    def _forfeit(self, own: LeagueRow) -> None:
        UnplayedDialog(self.workspace, self.workspace.stage, at_fault=own.entry).open()
