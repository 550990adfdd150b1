"""Private notes of what happened, open or resolved."""

from PySide6.QtWidgets import QComboBox, QPlainTextEdit, QWidget

from tdapp.director.oversight import game_list, incidents
from tdapp.director.oversight.incidents import IncidentRow
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.dialog import Dialog, Form
from tdapp.ui.kit.line_dialog import LineDialog
from tdapp.ui.kit.rowtable import RIGHT, Col, RowTable
from tdapp.ui.kit.widgets import STRETCH, Explanation, button, column, label, row
from tdapp.ui.printing.list_dialog import ListDialog, PlayerBox, one


class IncidentsDialog(ListDialog[IncidentRow]):
    def __init__(self, workspace: Workspace, match: int | None = None) -> None:
        """``match`` is offered as what a new note is about."""
        super().__init__(workspace, self.tr("Incidents"))
        self.table = RowTable[IncidentRow](self.tr("Incidents"), lambda i: i.id, quiet=lambda i: bool(i.resolved_at))
        self.table.placeholder = self.tr("None. Note here what the other directors should know. It is never printed.")
        self.in_full = Explanation(self.tr("The selected incident"))
        self.in_full.setFixedHeight(self.fontMetrics().lineSpacing() * 8)
        self.new = button(self.tr("&New…"), lambda: IncidentDialog(self, workspace, match=match).open())
        self.resolve = self.tool(
            self.tr("&Resolve…"), self._resolve, lambda rows: one(rows) and not rows[0].resolved_at
        )
        self.reopen = self.tool(
            self.tr("Re&open"),
            lambda rows: incidents.reopen(self.desk, rows[0].id),
            lambda rows: one(rows) and rows[0].resolved_at,
        )
        self.edit = self.tool(self.tr("&Edit…"), lambda rows: IncidentDialog(self, workspace, rows[0]).open(), one)
        self.set_body(
            row(column(self.table, self.in_full), column(self.new, self.edit, self.resolve, self.reopen, STRETCH))
        )
        self.table.chosen.connect(self._show_in_full)
        self.table.activated.connect(self.edit.click)
        self.fit(1040, 540)
        self.refresh()
        self.table.setFocus()

    def refresh(self) -> None:
        known, found = {incident.id for incident in self.table.rows}, incidents.incidents(self.desk)[::-1]
        columns: list[Col[IncidentRow]] = [
            Col(self.tr("No."), lambda i: i.id, RIGHT, sort=lambda i: i.id),
            Col(self.tr("State"), lambda i: i.state, bold=lambda i: not i.resolved_at, widest="Resolved"),
            Col(self.tr("When"), lambda i: f"{i.at:%Y-%m-%d %H:%M}"),
            Col(self.tr("About"), lambda i: i.about, stretch=True),
            Col(self.tr("What happened"), lambda i: " ".join(i.text.split()), stretch=True, most=400),
        ]
        self.table.show_rows(columns, found)
        if new := [incident for incident in found if incident.id not in known]:
            self.table.select(min(new, key=lambda incident: bool(incident.resolved_at)))

    def _resolve(self, rows: list[IncidentRow]) -> None:
        title, number = self.tr("Resolve incident {0}").format(rows[0].id), rows[0].id
        LineDialog(
            self, title, self.tr("Outcome"), rows[0].outcome, lambda t: incidents.resolve(self.desk, number, t)
        ).open()

    def _show_in_full(self) -> None:
        if incident := self.table.current():
            self.in_full.heading(incident.about or self.tr("The event"), aside=incident.director)
            self.in_full.say(incident.text.splitlines())
            if incident.resolved_at:
                resolved = self.tr("Resolved {0}").format(f"{incident.resolved_at:%Y-%m-%d %H:%M}")
                self.in_full.say([": ".join(filter(None, (resolved, incident.outcome)))], mark="✓ ")
        self.in_full.finish()


class IncidentDialog(Dialog):
    def __init__(
        self, parent: QWidget, workspace: Workspace, old: IncidentRow | None = None, *, match: int | None = None
    ) -> None:
        title = self.tr("Incident {0}").format(old.id) if old else self.tr("New incident")
        super().__init__(parent, title, self.tr("Save"))
        self._desk, self._old = workspace.desk, old
        self.text = QPlainTextEdit(old.text if old else "")
        self.text.setTabChangesFocus(True)
        form = Form()
        form.add(self.tr("What happened"), self.text)
        if old is None:
            self.player, self.game = PlayerBox(workspace, self.tr("No one player")), QComboBox()
            self.game.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            form.add(self.tr("Player"), self.player)
            form.add(self.tr("Game"), self.game)
            self.player.currentIndexChanged.connect(lambda: self._offer_games(self.game.currentData()))
            self._offer_games(match)
        self.set_body(
            form, label(self.tr("Only directors see this. The log says no more than that there is one."), quiet=True)
        )
        self.resize(700, 340)

    def submit(self) -> None:
        text = self.text.toPlainText()
        if self._old is not None:
            incidents.rewrite(self._desk, self._old.id, text)
        else:
            incidents.note_incident(self._desk, text, player=self.player.player, match=self.game.currentData())

    def _offer_games(self, match: int | None) -> None:
        self.game.clear()
        self.game.addItem(self.tr("No one game"), None)
        for game in reversed(game_list.games(self._desk, player=self.player.player)):
            self.game.addItem(game.title, game.match)
        self.game.setCurrentIndex(max(0, self.game.findData(match)))
