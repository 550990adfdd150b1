"""Rule on a game, or on a player."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from tdapp.director.oversight import game_list, rulings
from tdapp.director.oversight.game_list import GameRow
from tdapp.director.reading.stage import read_rules, read_stage
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.sanctions import ranks_by_points
from tdapp.engine.words import fold
from tdapp.ui.event.live_dialog import AskingDialog, Pick
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.dialog import Form
from tdapp.ui.kit.rowtable import Col, RowTable
from tdapp.ui.kit.search_box import SearchBox
from tdapp.ui.kit.widgets import label
from tdapp.ui.oversight.game_table import GameTable
from tdapp.ui.printing.list_dialog import search_by


class _RulingDialog(AskingDialog):
    """``kinds`` gives each kind's name and what it does."""

    def __init__(self, parent: QWidget, title: str, kinds: dict[str, tuple[str, str]]) -> None:
        super().__init__(parent, title, self.tr("Make the ruling"))
        self._kinds, self.form = kinds, Form()
        self.kind, self.about = QComboBox(), label(wrap=True, quiet=True)
        self.about.setFixedHeight(self.fontMetrics().lineSpacing() * 2 + 4)
        for key, (text, _) in kinds.items():
            self.kind.addItem(text, key)
        self.reason = QLineEdit(placeholderText=self.tr("It goes into the log, and not on the standings"))
        self.form.add(self.tr("Ruling"), self.kind)
        self.kind.currentIndexChanged.connect(self.choice_changed)

    def choice_changed(self) -> None:
        self.about.setText(self._kinds[self.kind.currentData()][1])
        self.ask_again(self.tr("Make the ruling"))

    def given_reason(self) -> str:
        """If there is none the ruling is refused, and what is typed next belongs in that field."""
        if not self.reason.text().strip():
            self.reason.setFocus()
        return self.reason.text()


class GameRulingDialog(_RulingDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, match: int | None = None) -> None:
        kinds = {
            "result": (self.tr("Set or overrule the result"), self.tr("Standings follow. Published rounds stay.")),
            "annul": (
                self.tr("Annul the game"),
                self.tr("It counts for neither side, and is not rated. In a knock-out it is played again."),
            ),
            "unrate": (self.tr("Mark it as unrated"), self.tr("It counts here, and not in a report for ratings.")),
            "time": (self.tr("Record added time"), self.tr("What you put on the clock, as after a disturbance.")),
        }
        super().__init__(parent, self.tr("Rule on a game"), kinds)
        self._desk, self.table = workspace.desk, GameTable()
        self.search = SearchBox(self.tr("Find a name, round or table"), self.table)
        self.outcome, self.minutes, self.side = QComboBox(), QLineEdit(), QComboBox()
        self.outcome.setEditable(True)
        self.outcome.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.form.add(self.tr("Result"), self.outcome, self.tr("Choose one, or type a score such as 7-5 or W+6.5."))
        self.form.add(self.tr("Minutes"), self.minutes)
        self.form.add(self.tr("For"), self.side)
        self.form.add(self.tr("Reason"), self.reason)
        self.set_body(self.search, self.table, self.form, self.about)
        self.resize(900, min(620, workspace.window.height() - 40))
        self.table.show_games(game_list.games(self._desk))
        self.table.chosen.connect(self._game_chosen)
        search_by(self.search, self.table, lambda game: f"{game.title} {game.latin_names}")
        self.outcome.currentTextChanged.connect(self.choice_changed)
        self.table.select(next((game for game in self.table.rows if game.match == match), None))
        self.choice_changed()
        (self.kind if self.table.current() else self.search).setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.table.select(self.table.current())

    def choice_changed(self) -> None:
        super().choice_changed()
        for field, kind in ((self.outcome, "result"), (self.minutes, "time"), (self.side, "time")):
            self.form.setRowVisible(field, self.kind.currentData() == kind)

    def submit(self) -> None:
        if (game := self.table.current()) is None:
            raise Refusal(self.tr("Choose the game in the list first."))
        at, kind, reason = (self._desk, game.match), self.kind.currentData(), self.given_reason()
        if kind == "result":
            if not (typed := self.outcome.currentText().strip()):
                self.outcome.setFocus()
                raise Refusal(self.tr("Choose the result that is to stand, or type a score."))
            code = self.outcome.itemData(self.outcome.findText(typed)) or typed
            rulings.set_result(*at, code, reason, override=self.override)
        elif kind == "annul":
            rulings.annul(*at, reason, override=self.override)
        elif kind == "unrate":
            rulings.unrate(*at, reason)
        else:
            rulings.add_time(*at, self.minutes.text(), reason, entry=self.side.currentData())

    def _game_chosen(self) -> None:
        self.outcome.clear()
        self.side.clear()
        if game := self.table.current():
            self._offer(game)
        self.choice_changed()

    def _offer(self, game: GameRow) -> None:
        profile = read_rules(self._desk, game.stage_id).profile
        for choice in profile.buttons if len(game.sides) == 2 else ():
            self.outcome.addItem(profile.named(choice, game.sides), choice.code)
        self.outcome.setCurrentIndex(-1)
        self.side.addItem(self.tr("Each side"), None)
        for name, entries in zip(game.sides, game.entries, strict=True):
            self.side.addItem(name, entries[0])


class PlayerRulingDialog(_RulingDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, entry: int | None = None) -> None:
        data = read_stage(*workspace.at)
        penalty = self.tr("They come off the score in the standings. Draws and others' tie-breaks go by the games.")
        kinds = {
            **({"penalty": (self.tr("Take points off"), penalty)} if ranks_by_points(data.system) else {}),
            "warning": (self.tr("Give a warning"), self.tr("It is on record, and changes no score.")),
            "disqualify": (
                self.tr("Disqualify"),
                self.tr(
                    "They are withdrawn, placed last and get no prize. Their games stand unless you rule on those."
                ),
            ),
        }
        super().__init__(parent, self.tr("Penalty or disqualification"), kinds)
        self._workspace = workspace
        self.table = RowTable[Pick](self.tr("Players"), lambda pick: pick.key)
        self.table.setSelectionMode(self.table.SelectionMode.SingleSelection)
        self.table.placeholder = self.tr("Nobody is in this stage yet.")
        self.search, self.points = SearchBox(self.tr("Find a player"), self.table), QLineEdit("1")
        self.form.add(self.tr("Points"), self.points)
        self.form.add(self.tr("Reason"), self.reason)
        self.set_body(self.search, self.table, self.form, self.about)
        self.resize(640, min(560, workspace.window.height() - 40))
        picks = sorted((Pick(e.id, e.label, e.club) for e in data.snapshot.entrants), key=lambda pick: fold(pick.name))
        columns: list[Col[Pick]] = [
            Col(self.tr("Name"), lambda pick: pick.name, stretch=True),
            Col(self.tr("Club"), lambda pick: pick.note, stretch=True),
        ]
        self.table.show_rows(columns, picks)
        self.table.select(next((pick for pick in picks if pick.key == entry), None))
        self.table.chosen.connect(self.choice_changed)
        search_by(self.search, self.table, lambda pick: pick.name)
        self.choice_changed()
        (self.kind if self.table.current() else self.search).setFocus()

    def choice_changed(self) -> None:
        super().choice_changed()
        self.form.setRowVisible(self.points, self.kind.currentData() == "penalty")

    def submit(self) -> None:
        if (pick := self.table.current()) is None:
            raise Refusal(self.tr("Choose the player in the list first."))
        at, kind, reason = self._workspace.at, self.kind.currentData(), self.given_reason()
        if kind == "disqualify":
            rulings.disqualify(*at, pick.key, reason, override=self.override)
        else:
            lost = self.points.text() if kind == "penalty" else "0"
            rulings.penalise(*at, pick.key, lost, reason, override=self.override)
