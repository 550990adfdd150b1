"""Who plays in a later stage: those who go on to it, and those who start there."""

from dataclasses import replace

from PySide6.QtWidgets import QSpinBox, QWidget

from tdapp.director.core.desk import Desk
from tdapp.director.reading.stage import going_on, read_rules, read_stage
from tdapp.director.rounds.progress import is_finished
from tdapp.director.setup import stage_views, stages
from tdapp.director.setup.stage_views import Contender
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.qualifying import Qualifying
from tdapp.engine.stage.snapshot import Entrant
from tdapp.ui.event.live_dialog import AskingDialog
from tdapp.ui.kit.dialog import Dialog, Form
from tdapp.ui.kit.rowtable import RIGHT, Col, RowTable
from tdapp.ui.kit.search_box import SearchBox
from tdapp.ui.kit.widgets import STRETCH, action, button, label, row


class Numbers:
    """The two fields that say how many go on."""

    def __init__(self, form: Form, rule: Qualifying) -> None:
        self.places, self.best_next = QSpinBox(maximum=9999), QSpinBox(maximum=9999)
        self.places.setValue(rule.places)
        self.best_next.setValue(rule.best_next)
        form.add(form.tr("Places from each pool"), self.places, form.tr("Or from the whole of a stage without pools."))
        form.add(form.tr("And the best of the rest"), self.best_next, form.tr("Across the pools: the best thirds."))

    def applied(self, rule: Qualifying) -> Qualifying:
        return replace(rule, places=self.places.value(), best_next=self.best_next.value())


class QualifyingDialog(AskingDialog):
    def __init__(self, parent: QWidget, desk: Desk, stage_id: int) -> None:
        rules = read_rules(desk, stage_id)
        if rules.source is None:
            raise Refusal("The first stage takes its entrants from the registration.")
        super().__init__(parent, self.tr("Who goes on to {0}").format(rules.name), self.tr("Apply"))
        self._desk, self._stage, self._source = desk, stage_id, rules.source
        self._rule = stages.current_qualifying(desk, stage_id)
        form = Form()
        self.numbers = Numbers(form, self._rule)
        for box in (self.numbers.places, self.numbers.best_next):
            box.valueChanged.connect(lambda: self._show(self.numbers.applied(self._rule)))
        self.table = RowTable[Contender](self.tr("Standings"), lambda c: c.entry, quiet=lambda c: not c.goes_on)
        action(self.table, self.tr("Pick"), lambda: list(map(self._toggle, self.table.selected())), "Space")
        self.head_count = label(wrap=True)
        forget = button(self.tr("&Forget my picks"), lambda: self._show(replace(self._rule, added=(), dropped=())))
        hint = self.tr("Tick someone to send them on as well. Untick someone, and the next takes their place.")
        self.set_body(form, label(hint, wrap=True, quiet=True), self.table, self.head_count, row(forget, STRETCH))
        self.resize(680, 620)
        self._show(self._rule)

    def submit(self) -> None:
        stages.set_qualifying(self._desk, self._stage, self._rule, override=self.override)

    def _toggle(self, contender: Contender) -> None:
        entry, rule = contender.entry, self._rule
        added, dropped = (tuple(e for e in picks if e != entry) for picks in (rule.added, rule.dropped))
        rule = replace(rule, added=added, dropped=dropped)
        if (entry in going_on(self._desk, self._source, rule)) == contender.goes_on and not contender.withdrawn:
            rule = (
                replace(rule, dropped=(*dropped, entry)) if contender.goes_on else replace(rule, added=(*added, entry))
            )
        self._show(rule)

    def _show(self, rule: Qualifying) -> None:
        self._rule = rule
        self.ask_again(self.tr("Apply"))
        rows = stage_views.contenders(self._desk, self._source, rule)
        picks = dict.fromkeys(rule.added, self.tr("Your pick")) | dict.fromkeys(rule.dropped, self.tr("Left out"))
        columns: list[Col[Contender]] = [
            Col(self.tr("Pool"), lambda c: c.pool),
            Col(self.tr("Place"), lambda c: c.place, RIGHT, sort=lambda c: c.place),
            Col(self.tr("Name"), lambda c: c.name, stretch=True, checked=lambda c: c.goes_on, toggle=self._toggle),
            Col(self.tr("Note"), lambda c: self.tr("Withdrawn") if c.withdrawn else picks.get(c.entry), widest="M" * 8),
        ]
        self.table.show_rows(columns[not any(c.pool for c in rows) :], rows)
        if is_finished(self._desk, self._source):
            text = self.tr("{0} of {1} go on.")
        else:
            text = self.tr("{0} of {1} would go on now, with all who share a place. Games are still to be played.")
        self.head_count.setText(text.format(sum(c.goes_on for c in rows), len(rows)))


class StartersDialog(Dialog):
    def __init__(self, parent: QWidget, desk: Desk, stage_id: int) -> None:
        self._data = read_stage(desk, stage_id)
        super().__init__(parent, self.tr("Who starts in {0}").format(self._data.rules.name), self.tr("Apply"))
        self._desk, self._stage, self._ticked = desk, stage_id, stage_views.starters(desk, stage_id)
        self.table = RowTable[Entrant](self.tr("Entries"), lambda entrant: entrant.id)
        action(self.table, self.tr("Tick"), lambda: self._toggle(*self.table.selected()), "Space")
        self.search = SearchBox(self.tr("Find a name or club"), self.table)
        self.search.textChanged.connect(self._filter)
        hint = label(self.tr("Those ticked play in no earlier stage, and are seeded first."), quiet=True)
        self.set_body(self.search, self.table, row(hint, STRETCH))
        self.resize(600, 560)
        self._toggle()

    def submit(self) -> None:
        stages.set_starters(self._desk, self._stage, self._ticked)

    def _toggle(self, *entrants: Entrant) -> None:
        self._ticked ^= {entrant.id for entrant in entrants}
        columns: list[Col[Entrant]] = [
            Col(
                self.tr("Name"),
                lambda entrant: self._data.name(entrant.id),
                stretch=True,
                checked=lambda entrant: entrant.id in self._ticked,
                toggle=self._toggle,
            ),
            Col(self.tr("Club"), lambda entrant: entrant.club, stretch=True),
        ]
        self.table.show_rows(columns, list(self._data.everyone.values()))

    def _filter(self) -> None:
        matches = self.search.matcher()
        self.table.set_filter(lambda entrant: matches(f"{entrant.name} {entrant.club}"))
