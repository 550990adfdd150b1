"""One game: live while it is played, and step by step at any time."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QComboBox, QMenu, QPushButton, QSlider, QTabWidget, QToolButton, QWidget

from tdapp.director.papers.printing import write_file
from tdapp.director.programs import runs, scenes
from tdapp.director.programs.runs import RunRow
from tdapp.engine.game.scenes import Fact
from tdapp.referee.boards import NO_BOARD, BoardChoice
from tdapp.referee.records import Step
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit import preferences
from tdapp.ui.kit.files import ask_to_save, unused_path
from tdapp.ui.kit.rowtable import RIGHT, Col, RowTable
from tdapp.ui.kit.widgets import Explanation, button, column, holder, lay_out, literal, row, with_panel
from tdapp.ui.programs.picture import SceneView


class Viewer(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.run: RunRow | None = None
        self._runs: tuple[RunRow, ...] = ()
        self._steps: list[Step] = []
        self._follows, self._showing = True, False
        self.picture = SceneView()
        self.records = QComboBox()
        self.records.setAccessibleName(self.tr("Game of the match"))
        self.records.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.records.activated.connect(lambda index: self._open(self._runs[index]))
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName(self.tr("Step"))
        self.slider.valueChanged.connect(self._stepped)
        self.first = self._stepper("|◀", self.tr("The start (Home)"), QSlider.SliderAction.SliderToMinimum)
        self.back = self._stepper("◀", self.tr("One step back (←)"), QSlider.SliderAction.SliderSingleStepSub)
        self.forward = self._stepper("▶", self.tr("One step on (→)"), QSlider.SliderAction.SliderSingleStepAdd)
        self.last = self._stepper("▶|", self.tr("The latest step, live (End)"), QSlider.SliderAction.SliderToMaximum)
        self.board_menu, board = QMenu(self), QPushButton(self.tr("&Board"))
        self.board_menu.aboutToShow.connect(self._fill_board_menu)
        board.setMenu(self.board_menu)
        self.export = button(self.tr("E&xport…"), self._export, tip=self.tr("This game, in ggp-base's JSON"))
        self.moves = RowTable[Step](self.tr("Moves"), lambda step: step.number)
        self.moves.setSelectionMode(self.moves.SelectionMode.SingleSelection)
        self.moves.chosen.connect(self._move_chosen)
        self.facts = RowTable[Fact](self.tr("Facts"), lambda fact: fact.text, quiet=lambda fact: not fact.changed)
        self.facts.placeholder = self.tr("The board shows the whole state.")
        self.notes = Explanation(self.tr("Faults and ending"))
        self.notes.setMaximumHeight(9 * self.fontMetrics().height())
        pages = QTabWidget()
        pages.addTab(self.moves, self.tr("Moves"))
        pages.addTab(self.facts, self.tr("Other facts"))
        self._tools = holder(row(self.first, self.back, self.slider, self.forward, self.last, board, self.export))
        parts = with_panel(holder(column(self.picture, self._tools)), holder(column(self.records, pages, self.notes)))
        parts.setSizes([550, 350])
        lay_out(self, row(parts), 0)

    def show_runs(self, attempts: tuple[RunRow, ...]) -> None:
        """The games of one match. A new one comes on show, unless the director has stepped back."""
        old, self._runs = self._runs, attempts
        same = next((run for run in attempts if self.run and run.id == self.run.id), None)
        if attempts == old and same and same.outcome:
            return
        names = [self.tr("Game {0}: {1}").format(run.game_number, scenes.status(run).lower()) for run in attempts]
        if len(names) != self.records.count():
            self.records.clear()
            self.records.addItems(names)
        for index, name in enumerate(names):
            self.records.setItemText(index, name)
        stays = same and not (self._follows and same.id == old[-1].id)
        self._open(same if stays else attempts[-1] if attempts else None)

    def _open(self, run: RunRow | None) -> None:
        if run is None or self.run is None or run.id != self.run.id:
            self._steps, self._follows = [], True
        self.run, self._showing = run, True
        if run:
            self._steps += runs.steps(self._workspace.desk, run.id, first=len(self._steps))
            self.records.setCurrentIndex(self._runs.index(run))
        self._tools.setEnabled(run is not None)
        self.records.setEnabled(run is not None)
        self.moves.show_rows(self._columns(), self._steps)
        self.slider.setMaximum(run.steps if run else 0)
        if self._follows:
            self.slider.setValue(self.slider.maximum())
        self._show_step(scroll=self._follows)

    def _columns(self) -> list[Col[Step]]:
        def move(role: int, step: Step) -> str:
            answer = step.answers[role]
            return ("⚠ " if answer.fault else "") + (_bare(answer.move) or self.tr("start"))

        roles = enumerate(self.run.roles if self.run else ())
        return [
            Col(self.tr("Step"), lambda step: step.number, RIGHT, lambda step: step.number),
            *(Col(role, partial(move, n), stretch=True, most=160) for n, role in roles),
        ]

    def _stepped(self, step: int) -> None:
        if not self._showing:
            self._follows = step == self.slider.maximum()
            self._show_step(scroll=True)

    def _move_chosen(self) -> None:
        if not self._showing and (step := self.moves.current()):
            self.slider.setValue(step.number)

    def _show_step(self, *, scroll: bool) -> None:
        run, number, self._showing = self.run, self.slider.value(), True
        scene = scenes.scene(self._workspace.desk, run.id, number) if run else None
        self.picture.show_scene(scene)
        fact = Col[Fact](self.tr("New ones are bold"), lambda f: f.text, stretch=True, bold=lambda f: f.changed)
        self.facts.show_rows([fact], scene.facts if scene else ())
        step = self._steps[number] if number < len(self._steps) else None
        if scroll:
            self.moves.select(step)
        if run and run.outcome and run.outcome.reason:
            self.notes.heading(scenes.status(run))
            self.notes.say([run.outcome.reason])
        for name, answer in zip(run.names, step.answers, strict=True) if run and step else ():
            if answer.fault:
                self.notes.heading(name, aside=scenes.FAULTS[answer.fault])
                replaced = self.tr("{0} was played for it, by lot.").format(answer.move) if answer.move else ""
                self.notes.say([f"{answer.reason} {replaced}"])
                if answer.reply and answer.reply not in answer.reason:
                    self.notes.say([self.tr("It sent: {0}").format(answer.reply)])
        self.notes.finish()
        self.notes.setVisible(bool(run and (any(run.faults) or self.notes.toPlainText())))
        self._showing = False

    def _stepper(self, text: str, tip: str, move: QSlider.SliderAction) -> QToolButton:
        stepper = QToolButton()
        stepper.setText(text)
        stepper.setToolTip(tip)
        stepper.setAccessibleName(tip)
        stepper.setAutoRepeat(True)
        stepper.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        stepper.clicked.connect(lambda: self.slider.triggerAction(move))
        return stepper

    def _fill_board_menu(self) -> None:
        assert self.run is not None
        menu, options = self.board_menu, scenes.board_options(self._workspace.desk, self.run.id)
        menu.clear()
        chosen, group = options.chosen, QActionGroup(menu)

        def add(text: str, is_on: bool, choice: BoardChoice) -> None:
            item = menu.addAction(literal(text))
            item.setCheckable(True)
            item.setChecked(is_on)
            item.triggered.connect(lambda: self._workspace.attempt(lambda: self._choose_board(choice)))

        for kind in (*options.kinds, NO_BOARD):
            text = self.tr("No board") if kind == NO_BOARD else self.tr("Draw the facts {0}").format(kind)
            add(text, kind == (chosen.kind or (*options.kinds, NO_BOARD)[0]), replace(chosen, kind=kind))
            group.addAction(menu.actions()[-1])
        menu.addSeparator()
        add(self.tr("Swap rows and columns"), chosen.swap, replace(chosen, swap=not chosen.swap))
        add(self.tr("Flip left and right"), chosen.flip_columns, replace(chosen, flip_columns=not chosen.flip_columns))
        add(self.tr("Flip top and bottom"), chosen.flip_rows, replace(chosen, flip_rows=not chosen.flip_rows))

    def _choose_board(self, choice: BoardChoice) -> None:
        assert self.run is not None
        runs.choose_board(self._workspace.desk, self.run.id, choice)
        self._show_step(scroll=False)

    def _export(self) -> None:
        run, workspace = self.run, self._workspace
        assert run is not None
        suggested = unused_path(Path(preferences.text("folder") or Path.home()), f"{run.game}, {run.title}", ".json")
        if path := ask_to_save(self, self.tr("Export the game"), suggested, {".json": self.tr("ggp-base match")}):
            workspace.attempt(lambda: write_file(path, runs.match_json(workspace.desk, run.id).encode()))


def _bare(move: str) -> str:
    """Without its outer parentheses, for a narrow column."""
    return move[1:-1] if move.startswith("(") else move
