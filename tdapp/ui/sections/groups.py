"""The ranking of schools, clubs or countries."""

from PySide6.QtWidgets import QComboBox, QSpinBox

from tdapp.director.places import group_ranking
from tdapp.director.places.group_ranking import GROUPS, MOST_COUNTED, GroupRow, GroupRule
from tdapp.engine.words import points
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.dialog import Dialog
from tdapp.ui.kit.rowtable import RIGHT, Col, RowTable
from tdapp.ui.kit.widgets import STRETCH, Explanation, button, label, row, with_panel
from tdapp.ui.printing.preview import PreviewDialog


class GroupsDialog(Dialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.window, self.tr("School, club or country ranking"), self.tr("Keep"))
        self._workspace = workspace
        rule = group_ranking.group_rule(*workspace.at)
        self.by, self.best = QComboBox(), QSpinBox(minimum=1, maximum=MOST_COUNTED, value=rule.best)
        for key, name in GROUPS.items():
            self.by.addItem(name, key)
        self.by.setCurrentIndex(self.by.findData(rule.by))
        self.by.setAccessibleName(self.tr("What is ranked"))
        self.best.setAccessibleName(self.tr("Scores that count"))
        self.table = RowTable[GroupRow](self.tr("Ranking"), lambda group: group.name)
        self._who = Explanation(self.tr("Who counted"))
        self._title, self._notes = label(scale=1.1), label(wrap=True, quiet=True)
        self.print_button = button(self.tr("Keep and &print…"), self._print)
        self.buttons.addButton(self.print_button, self.buttons.ButtonRole.ActionRole)
        words = label(self.tr("Rank")), label(self.tr("by their best")), label(self.tr("scores"))
        choices = row(words[0], self.by, words[1], self.best, words[2], STRETCH, self._title)
        self.set_body(choices, with_panel(self.table, self._who), self._notes)
        self.resize(1040, 580)
        self.table.chosen.connect(self._explain)
        self.by.currentIndexChanged.connect(self._refresh)
        self.best.valueChanged.connect(self._refresh)
        self._refresh()

    def submit(self) -> None:
        group_ranking.set_group_rule(*self._workspace.at, self._rule())

    def _rule(self) -> GroupRule:
        return GroupRule(self.by.currentData(), self.best.value())

    def _print(self) -> None:
        self.accept()
        if not self.isVisible():
            PreviewDialog(self._workspace, ["group-ranking"]).open()

    def _refresh(self) -> None:
        rule = self._rule()
        view = group_ranking.rank_groups(*self._workspace.at, rule=rule)
        columns: list[Col[GroupRow]] = [
            Col(self.tr("Place"), lambda group: group.shown_place, RIGHT, sort=lambda group: group.place),
            Col(rule.by.capitalize(), lambda group: group.name, bold=lambda _: True),
            Col(self.tr("Score"), lambda group: points(group.score), RIGHT, sort=lambda group: -group.score),
            Col(self.tr("Counted"), lambda group: group_ranking.scorers_text(group.counted), stretch=True),
        ]
        self.table.placeholder = self.tr("No player has a {0}. Fill it in under Registration.").format(rule.by)
        self.table.show_rows(columns, view.rows)
        if view.rows and self.table.current() is None:
            self.table.select(self.table.rows[0])
        self._title.setText(view.title)
        self._notes.setText(" ".join(view.notes))
        self.print_button.setEnabled(bool(view.rows))

    def _explain(self) -> None:
        if group := self.table.current():
            self._who.heading(group.name, aside=points(group.score))
            self._who.terms((name, points(score)) for name, score in group.counted)
            if group.others:
                self._who.heading(self.tr("Not counted"))
                self._who.terms((name, points(score)) for name, score in group.others)
        self._who.finish()
