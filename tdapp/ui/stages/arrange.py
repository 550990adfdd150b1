"""Seed by hand, and move, swap or replace the entrants of the pools or the bracket on show."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QPushButton

from tdapp.director.play import arranging, corrections
from tdapp.director.reading.stage import read_stage
from tdapp.director.rounds.progress import is_finished
from tdapp.director.setup import stage_views, stages
from tdapp.director.setup.stage_views import Line
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.charts import pool_name
from tdapp.engine.stage.snapshot import Attendance, Spot
from tdapp.engine.stage.system import Advice
from tdapp.engine.words import count, listing
from tdapp.ui.event.live_dialog import LiveDialog, Pick, PickDialog
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.rowtable import RIGHT, Col, RowTable
from tdapp.ui.kit.widgets import STRETCH, action, button, column, label, literal, row


class ArrangeDialog(LiveDialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "")
        self.table = RowTable[Line](
            self.tr("Spots"), lambda line: line.entry or line.spot, quiet=lambda line: line.entry is None
        )
        self.table.setSelectionMode(self.table.SelectionMode.SingleSelection)
        self._lines: list[Line] = []
        self.summary = label(wrap=True)
        self.layouts: list[QPushButton] = []
        self._offers, self._sizes = column(), label(self.tr("Pool sizes"), quiet=True)
        self.up = button(self.tr("&Up"), lambda: self._shift(-1), tip="Ctrl+Up")
        self.down = button(self.tr("&Down"), lambda: self._shift(1), tip="Ctrl+Down")
        action(self.table, self.tr("Up"), lambda: self._shift(-1), "Ctrl+Up")
        action(self.table, self.tr("Down"), lambda: self._shift(1), "Ctrl+Down")
        self._swap = button(self.tr("&Swap with…"), lambda: self._with_entrant(self._ask_swap))
        self._move = button(self.tr("&Move to pool…"), lambda: self._with_entrant(self._ask_pool))
        self._replace = button(
            self.tr("&Replace by…"),
            lambda: self._with_entrant(self._ask_replacement),
            tip=self.tr("Someone else takes the spot, and the one who had it is withdrawn."),
        )
        self._fill = button(
            self.tr("Give the &bye's slot to…"), self._ask_latecomer, tip=self.tr("Choose a bye in the list first.")
        )
        self._again = button(
            self.tr("Start a&gain"),
            lambda: self.attempt_or_ask(
                lambda override: corrections.start_again(*workspace.at, override=override), self.tr("Start again")
            ),
            tip=self.tr("Take back this stage's rounds, and everything arranged by hand."),
        )
        moves = (row(self.up, self.down), self._swap, self._move, self._replace, self._fill)
        self.set_body(self.summary, row(self.table, column(*moves, STRETCH, self._sizes, self._offers, self._again)))
        self.resize(1040, 620)
        self.table.chosen.connect(self._enable)
        self.refresh()
        self.table.select(next(iter(self.table.rows), None))
        self.table.setFocus()

    def refresh(self) -> None:
        data = read_stage(*self.workspace.at)
        has_spots, in_pools = Action.ARRANGE in data.rules.actions, Action.MOVE_TO_POOL in data.rules.actions
        self.setWindowTitle(self.tr("Arrange {0}").format(data.rules.name))
        self._lines = stage_views.lines(*self.workspace.at) if has_spots else []
        self.table.placeholder = (
            self.tr("Nobody has a spot yet. Check the players in first.")
            if has_spots
            else self.tr("Only pools and brackets have spots. Change this stage's games in the Pairings tab.")
        )
        self.table.show_rows(self._columns(in_pools), self._lines)
        self._move.setVisible(in_pools)
        self._fill.setVisible(Action.GIVE_SLOT in data.rules.actions)
        self._again.setEnabled(has_spots)
        self.summary.setText(self._summary() if self._lines else "")
        for old in self.layouts:
            old.hide()
            old.deleteLater()
        offers = data.system.layouts(data.snapshot)
        self.layouts = [button(literal(offer.text), partial(self._apply, offer)) for offer in offers]
        for new in self.layouts:
            self._offers.addWidget(new)
        self._sizes.setVisible(bool(offers))

    def _columns(self, in_pools: bool) -> list[Col[Line]]:
        number = self.tr("No.") if in_pools else self.tr("Seed")
        columns: list[Col[Line]] = [
            Col(number, lambda line: line.spot.number, RIGHT, sort=lambda line: line.spot.number),
            Col(self.tr("Name"), lambda line: line.name or self.tr("bye"), stretch=True),
            Col(self.tr("Club"), lambda line: line.club, stretch=True),
        ]
        if in_pools:
            columns.insert(0, Col(self.tr("Pool"), lambda line: pool_name(line.spot.pool), bold=lambda _: True))
        else:
            tip = self.tr("In the first round, from the top of the bracket")
            columns += [
                Col(self.tr("Match"), lambda line: line.match or None, RIGHT, sort=lambda line: line.match, tip=tip),
                Col(self.tr("Meets"), lambda line: line.meets or self.tr("bye"), stretch=True),
            ]
        if any(line.note for line in self._lines):
            columns.append(Col(self.tr("Note"), lambda line: line.note))
        return columns

    def _summary(self) -> str:
        data = read_stage(*self.workspace.at)
        outlook, source = data.system.outlook(data.snapshot), data.rules.source
        heads = count(sum(line.entry is not None for line in self._lines), "entrant")
        cost = (count(outlook.rounds, "round"), count(outlook.matches, "game"), count(outlook.tables, "table"))
        sentences = [f"{heads}: {', '.join(cost)}."]
        waiting = [e.name for e in data.snapshot.entrants if not e.spot and e.attendance is Attendance.HERE]
        if waiting:
            sentences.append(self.tr("Without a spot: {0}.").format(listing(waiting, most=5)))
        if data.rules.arranged:
            sentences.append(self.tr("Arranged by hand."))
        elif source is not None and not is_finished(self.desk, source):
            sentences.append(self.tr("The stage before is not over. A change here fixes the field as it is now."))
        return " ".join(sentences)

    def _enable(self) -> None:
        line = self.table.current()
        for widget in (self.up, self.down, self._swap, self._move, self._replace):
            widget.setEnabled(bool(line and line.entry))
        self._fill.setEnabled(bool(line and not line.entry))

    def _with_entrant(self, ask: Callable[[int, str], object]) -> None:
        if (line := self.table.current()) and line.entry:
            ask(line.entry, line.name)

    def _shift(self, step: int) -> None:
        order, line = [line.entry for line in self._lines if line.entry], self.table.current()
        if line and (entry := line.entry) and 0 <= (to := order.index(entry) + step) < len(order):
            self.attempt_or_ask(
                lambda override: arranging.swap(*self.workspace.at, entry, order[to], override=override),
                self.tr("Swap"),
            )
            self.table.select(line)

    def _apply(self, offer: Advice) -> None:
        self.attempt_or_ask(
            lambda override: stages.apply_layout(*self.workspace.at, offer, override=override), self.tr("Start again")
        )
        self.table.setFocus()

    def _ask_swap(self, entry: int, name: str) -> None:
        PickDialog(
            self,
            self.tr("Swap {0} with").format(name),
            self.tr("Swap"),
            [Pick(o.entry, o.name, self._where(o.spot)) for o in self._lines if o.entry and o.entry != entry],
            lambda other, override: arranging.swap(*self.workspace.at, entry, other, override=override),
        ).open()

    def _ask_pool(self, entry: int, name: str) -> None:
        pools = [line.spot.pool for line in self._lines]
        own = next(line.spot.pool for line in self._lines if line.entry == entry)
        PickDialog(
            self,
            self.tr("Move {0} to").format(name),
            self.tr("Move"),
            [
                Pick(pool, pool_name(pool), count(pools.count(pool), "entrant") if pool in pools else self.tr("new"))
                for pool in range(max(pools) + 2)
                if pool != own
            ],
            lambda pool, override: arranging.move_to_pool(*self.workspace.at, entry, pool, override=override),
        ).open()

    def _ask_replacement(self, entry: int, name: str) -> None:
        PickDialog(
            self,
            self.tr("Replace {0} by").format(name),
            self.tr("Replace"),
            [pick for pick in self._everyone() if pick.key != entry],
            lambda other, override: arranging.replace_entrant(*self.workspace.at, entry, other, override=override),
        ).open()

    def _ask_latecomer(self) -> None:
        if line := self.table.current():
            PickDialog(
                self,
                self.tr("Give seed {0} to").format(line.spot.number),
                self.tr("Give the slot"),
                self._everyone(),
                lambda entry, override: arranging.give_slot(
                    *self.workspace.at, entry, line.spot.number, override=override
                ),
            ).open()

    def _everyone(self) -> list[Pick]:
        """Those without a spot come first."""
        data = read_stage(*self.workspace.at)
        states = {Attendance.EXPECTED: self.tr("not checked in"), Attendance.WITHDRAWN: self.tr("withdrawn")}
        return [
            Pick(e.id, data.name(e.id), self._where(e.spot) if e.spot else states.get(e.attendance, self.tr("no spot")))
            for e in sorted(data.everyone.values(), key=lambda entrant: entrant.spot is not None)
        ]

    def _where(self, spot: Spot) -> str:
        if Action.MOVE_TO_POOL in self.workspace.rules.actions:
            return self.tr("pool {0}, no. {1}").format(pool_name(spot.pool), spot.number)
        return self.tr("seed {0}").format(spot.number)
