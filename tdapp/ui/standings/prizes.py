"""Set up the prizes, beside a live list of who wins them."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QCheckBox, QListWidget

from tdapp.director.places import prizes
from tdapp.director.places.bands import band_names
from tdapp.director.places.prizes import PrizeRow
from tdapp.director.reading.stage import read_stage
from tdapp.engine.entries.prizes import Basis, Plan, Prize
from tdapp.engine.errors import Refusal
from tdapp.engine.words import fold, points
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.dialog import Dialog
from tdapp.ui.kit.rowtable import RIGHT, Col, RowTable
from tdapp.ui.kit.widgets import Explanation, action, button, column, holder, label, menu_button, row, ticked
from tdapp.ui.printing.preview import PreviewDialog
from tdapp.ui.standings.prize_form import AgeFields, PrizeForm


class PrizesDialog(Dialog):
    def __init__(self, workspace: Workspace, after_round: int | None = None) -> None:
        super().__init__(workspace.window, self.tr("Prizes"), self.tr("Set prizes"))
        self._workspace, self._after_round = workspace, after_round
        data = read_stage(*workspace.at)
        self._saved = prizes.prize_plan(*workspace.at)
        self._usual = Plan().or_usual(len(data.rules.band_breaks) + 1).prizes
        self._prizes = list(self._saved.prizes or self._usual)
        self.order = QListWidget()
        self.order.setAccessibleName(self.tr("Prizes, the most valuable first"))
        clubs = sorted({entrant.club for entrant in data.snapshot.entrants if entrant.club}, key=fold)
        self.form = PrizeForm(band_names(data.rules), clubs)
        new = {
            self.tr("By &overall place"): Prize(Basis.OVERALL),
            self.tr("By place in a &band"): Prize(Basis.BAND),
            self.tr("By &age"): Prize(Basis.AGE, oldest=17),
            self.tr("By &club"): Prize(Basis.CLUB),
            self.tr("By number of &wins"): Prize(Basis.WINS, wins=max(1, data.snapshot.settings.rounds - 1)),
        }
        self.additions = {p.basis: action(self, text, partial(self._add, p)) for text, p in new.items()}
        add = menu_button(self.tr("&Add"), self.additions.values())
        add.setAutoDefault(False)
        self.remove = button(self.tr("&Remove"), self._remove)
        self.up = button(self.tr("&Up"), lambda: self._move(-1))
        self.down = button(self.tr("&Down"), lambda: self._move(1))
        self.one_each = ticked(QCheckBox(self.tr("&One prize a player: the others pass down")), self._saved.one_each)
        self.byes = ticked(QCheckBox(self.tr("A &bye counts as a win")), self._saved.byes_are_wins)
        by_wins = QCheckBox(self.tr("Below band A, prizes go by &wins"))
        self.by_wins = ticked(by_wins, self._saved.lower_bands_by_wins)
        self._has_lower_bands = bool(data.rules.band_breaks) and prizes.has_start_scores(*workspace.at)
        self.ages = AgeFields(self._saved)
        self.winners = RowTable[PrizeRow](self.tr("Winners"), lambda r: r.number, quiet=lambda r: r.winner is None)
        self.notes = Explanation(self.tr("Notes on the winners"))
        self.notes.setFixedHeight(120)
        self._heading = label()
        self.buttons.addButton(button(self.tr("Set and &print…"), self._print), self.buttons.ButtonRole.ActionRole)
        side = holder(
            column(
                label(self.order.accessibleName()),
                self.order,
                row(add, self.remove, self.up, self.down),
                self.form,
                self.ages,
                self.by_wins,
                self.one_each,
                self.byes,
            )
        )
        side.setFixedWidth(360)
        self.set_body(row(side, column(self._heading, self.winners, self.notes)))
        self.resize(min(1180, workspace.window.width() - 40), min(660, workspace.window.height() - 30))
        self.order.currentRowChanged.connect(self._show_chosen)
        self.form.edited.connect(self._edited)
        self.one_each.toggled.connect(self._show_winners)
        self.byes.toggled.connect(self._show_winners)
        self.by_wins.toggled.connect(self._show_winners)
        self.ages.edited.connect(self._show_winners)
        self._list(0)

    def submit(self) -> None:
        prizes.set_prizes(*self._workspace.at, replace(self._plan(), age_day=self.ages.day()))

    def _plan(self) -> Plan:
        # Left as they were offered, the usual prizes go on following the bands.
        untouched = not self._saved.prizes and tuple(self._prizes) == self._usual
        plan = replace(
            self._saved,
            prizes=() if untouched else tuple(self._prizes),
            one_each=self.one_each.isChecked(),
            byes_are_wins=self.byes.isChecked(),
            lower_bands_by_wins=self.by_wins.isChecked(),
            age_rule=self.ages.rule.currentData(),
        )
        # A day that is still being typed is refused only when the prizes are set.
        with suppress(Refusal):
            plan = replace(plan, age_day=self.ages.day())
        return plan

    def _print(self) -> None:
        self.accept()
        if self.result() == self.DialogCode.Accepted:
            PreviewDialog(self._workspace, ["prizes"], self._after_round).open()

    def _add(self, prize: Prize) -> None:
        # An overall place is as a rule worth more than any other prize.
        overall = [index + 1 for index, other in enumerate(self._prizes) if other.basis is Basis.OVERALL]
        index = max(overall, default=0) if prize.basis is Basis.OVERALL else len(self._prizes)
        self._prizes.insert(index, prize)
        self._list(index)
        self.form.start_typing()

    def _remove(self) -> None:
        del self._prizes[self.order.currentRow()]
        self._list(min(self.order.currentRow(), len(self._prizes) - 1))

    def _move(self, step: int) -> None:
        index = self.order.currentRow()
        self._prizes.insert(index + step, self._prizes.pop(index))
        self._list(index + step)

    def _edited(self) -> None:
        self._prizes[self.order.currentRow()] = self.form.prize()
        self._show_winners()

    def _list(self, chosen: int) -> None:
        self.order.clear()
        self.order.addItems([""] * len(self._prizes))
        self.order.setCurrentRow(chosen)
        self._show_chosen()
        self._show_winners()

    def _show_chosen(self) -> None:
        index = self.order.currentRow()
        prize = self._prizes[index] if 0 <= index < len(self._prizes) else None
        self.form.show_prize(prize)
        self.remove.setEnabled(prize is not None)
        self.up.setEnabled(index > 0)
        self.down.setEnabled(0 <= index < len(self._prizes) - 1)

    def _show_winners(self) -> None:
        for index, title in enumerate(Plan(tuple(self._prizes)).titles()):
            self.order.item(index).setText(" · ".join(filter(None, (title, self._prizes[index].award))))
        self.ages.setVisible(any(prize.basis is Basis.AGE for prize in self._prizes))
        self.by_wins.setVisible(self._has_lower_bands)
        view = prizes.winners(*self._workspace.at, after_round=self._after_round, plan=self._plan())
        self._heading.setText(self.tr("Winners {0}").format(view.standings.title))
        nobody = self.tr("Nobody")
        columns: list[Col[PrizeRow]] = [
            Col(self.tr("Prize"), lambda r: r.title, sort=lambda r: r.number, stretch=True, bold=lambda _: True),
            Col(self.tr("Winner"), lambda r: r.winner.name if r.winner else nobody, stretch=True),
            Col(
                self.tr("Place"),
                lambda r: r.winner and r.winner.place,
                RIGHT,
                lambda r: r.winner.place if r.winner else 0,
            ),
            Col(self.tr("Wins"), lambda r: r.winner and points(r.wins), RIGHT, lambda r: -r.wins),
            Col(self.tr("Award"), lambda r: r.award, stretch=True),
            Col(self.tr("Remark"), lambda r: r.remark, stretch=True),
        ]
        self.winners.show_rows(columns, view.rows)
        self.notes.say(view.warnings, mark="⚠ ")
        self.notes.say(
            [self.tr("With no prizes set up, the best three of each band are listed.")] if not self._prizes else []
        )
        self.notes.say(view.notes)
        self.notes.finish()
