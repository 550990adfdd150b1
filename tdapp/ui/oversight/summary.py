"""The event at a glance, with all its games."""

from PySide6.QtWidgets import QScrollArea

from tdapp.director.oversight import game_list
from tdapp.director.oversight.game_list import GameRow
from tdapp.director.oversight.summary import summary
from tdapp.director.papers import record_documents
from tdapp.engine.words import count
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.dialog import Form
from tdapp.ui.kit.theme import SMALL
from tdapp.ui.kit.widgets import STRETCH, holder, label, row
from tdapp.ui.oversight.game_table import GameTable
from tdapp.ui.oversight.incidents import IncidentDialog
from tdapp.ui.oversight.ruling_forms import GameRulingDialog
from tdapp.ui.printing.list_dialog import ListDialog, PlayerBox, print_button

_MOST_LINES = 9


class SummaryDialog(ListDialog[GameRow]):
    table: GameTable

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, self.tr("Event summary"))
        self.facts, self.table, self.found = QScrollArea(widgetResizable=True), GameTable(), label(quiet=True)
        self.facts.setFrameShape(QScrollArea.Shape.NoFrame)
        self.player = PlayerBox(workspace, self.tr("The games of all players"))
        self.rule = self.tool(
            self.tr("&Rule on it…"), lambda rows: GameRulingDialog(self, workspace, rows[0].match).open()
        )
        self.note = self.tool(
            self.tr("Note an &incident…"), lambda rows: IncidentDialog(self, workspace, match=rows[0].match).open()
        )
        self.print = print_button(
            self, lambda source: record_documents.games(source, self.player.player, self.player.name)
        )
        self.set_body(self.facts, row(self.player, self.found, STRETCH, self.rule, self.note, self.print), self.table)
        self.player.currentIndexChanged.connect(self._narrow)
        self.fit(1080, 660)
        self.refresh()
        self.player.setFocus()

    def refresh(self) -> None:
        lines, form = summary(self.desk).lines, Form()
        form.setVerticalSpacing(SMALL)
        for name, text in lines:
            form.addRow(label(name, quiet=True), label(text, wrap=True))
        self.facts.setWidget(holder(form))
        self.facts.setFixedHeight((self.fontMetrics().height() + SMALL) * min(len(lines) + 1, _MOST_LINES))
        self.table.show_games(game_list.games(self.desk))
        self._narrow()

    def _narrow(self) -> None:
        player = self.player.player
        self.table.set_filter(lambda game: player is None or player in game.players)
        self.found.setText(count(len(self.table.rows), "game"))
