"""The library of games, the connection test, and a ruling."""

import threading
from functools import partial
from pathlib import Path

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QLineEdit, QSpinBox

from tdapp.director.programs import game_files, library, presence, verdicts
from tdapp.director.programs.fixtures import Fixture
from tdapp.director.programs.presence import Finding, ProgramRow
from tdapp.director.reading.chosen_games import GameRow
from tdapp.engine.words import count, listing
from tdapp.ui.event.live_dialog import LiveDialog
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.dialog import Dialog, Form
from tdapp.ui.kit.files import ask_to_open
from tdapp.ui.kit.rowtable import RIGHT, Col, RowTable
from tdapp.ui.kit.tasks import Tasks
from tdapp.ui.kit.text_dialog import TextDialog
from tdapp.ui.kit.widgets import STRETCH, Explanation, button, label, literal, row, with_panel


class _WorkingDialog(LiveDialog):
    def __init__(self, workspace: Workspace, title: str) -> None:
        super().__init__(workspace, title)
        self.tasks = Tasks()
        self.finished.connect(self.tasks.shut_down)


class LibraryDialog(_WorkingDialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, self.tr("Library of games"))
        self.table = RowTable[GameRow](self.tr("Games"), lambda game: game.id)
        self.table.setSelectionMode(self.table.SelectionMode.SingleSelection)
        self.table.placeholder = self.tr("Add a game file in GDL. A built-in game comes here once it is chosen.")
        self.about = Explanation(self.tr("About the game"))
        self.add = button(self.tr("&Add a game file…"), self._ask_for_file)
        self.read = button(self.tr("Show the &rules…"), self._show_rules)
        self.remove = button(
            self.tr("Re&move"), lambda: self.attempt(lambda: library.remove_game(self.desk, self._name))
        )
        self.set_body(with_panel(self.table, self.about), row(self.add, self.read, self.remove, STRETCH, self.tasks))
        self.table.chosen.connect(self._explain)
        self.resize(860, 460)
        self.refresh()

    def refresh(self) -> None:
        games = library.games(self.desk)
        rounds = {game.id: listing(library.rounds_of(*self.workspace.at, game), most=5) for game in games}
        columns: list[Col[GameRow]] = [
            Col(self.tr("Game"), lambda game: game.name, stretch=True),
            Col(self.tr("Programs"), lambda game: game.seats, RIGHT),
            Col(self.tr("Warnings"), lambda game: len(game.warnings) or None, RIGHT),
            Col(self.tr("In rounds"), lambda game: rounds[game.id], stretch=True),
        ]
        self.table.show_rows(columns, games)
        self.table.select(self.table.current() or next(iter(games), None))

    def add_file(self, path: Path) -> None:
        def add(file: game_files.GameFile) -> None:
            name = library.add_game(self.desk, file)
            self.banner.warn("\n".join(self.desk.last_change.warnings))
            self.table.select(next(game for game in self.table.rows if game.name == name))

        cancel = threading.Event()
        self.tasks.start(
            self.tr("Checking the rules…"),
            lambda: game_files.examine(path, cancel),
            lambda file: self.attempt(lambda: add(file)),
            self.failed,
            stop=cancel.set,
        )

    @property
    def _name(self) -> str:
        return game.name if (game := self.table.current()) else ""

    def _ask_for_file(self) -> None:
        if path := ask_to_open(self, self.tr("Add a game"), self.tr("Games in GDL"), game_files.ENDINGS):
            self.add_file(path)

    def _explain(self) -> None:
        if game := self.table.current():
            self.about.heading(count(len(game.roles), "role"))
            self.about.say([listing(game.roles, most=20)])
            self.about.heading(count(len(game.warnings), "warning") if game.warnings else self.tr("No warnings"))
            self.about.say(game.warnings)
        self.about.finish()
        for each in (self.read, self.remove):
            each.setEnabled(game is not None)

    def _show_rules(self) -> None:
        lines = enumerate(library.rules_text(self.desk, self._name).split("\n"), 1)
        dialog = TextDialog(self, self._name, "\n".join(f"{number:4}  {line}" for number, line in lines))
        dialog.view.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        dialog.open()


class ConnectionsDialog(_WorkingDialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, self.tr("Connection test"))
        self.found: dict[ProgramRow, Finding] = {}
        self.table = RowTable[ProgramRow](self.tr("Programs"), lambda program: program.entry)
        self.table.placeholder = self.tr("Enter the programs under Registration first.")
        self.summary = label()
        self.again = button(self.tr("&Test again"), self.test)
        hint = label(self.tr("Double-click an address to change it. random is the built-in player."), quiet=True)
        self.set_body(self.table, row(self.again, self.summary, STRETCH, self.tasks), hint)
        self.resize(860, 460)
        self.test()

    def test(self) -> None:
        self.found = {}
        self.refresh()

    def refresh(self) -> None:
        def finding(program: ProgramRow) -> str:
            found = self.found.get(program)
            return f"{'✓' if found.is_ready else '✖'} {found.text}" if found else "…"

        def edit(program: ProgramRow, text: str) -> None:
            self.attempt(lambda: presence.set_address(*self.workspace.at, program.player, text))

        programs = presence.programs(*self.workspace.at)
        columns: list[Col[ProgramRow]] = [
            Col(self.tr("Program"), lambda program: program.name, stretch=True),
            Col(self.tr("Address"), lambda program: program.address, widest="0" * 20, edit=edit),
            Col(self.tr("Connection"), finding, stretch=True, most=480, widest="M" * 30),
        ]
        self.table.show_rows(columns, programs)
        ready = sum(program in self.found and self.found[program].is_ready for program in programs)
        untested, cancel = [program for program in programs if program not in self.found], threading.Event()
        self.summary.setText("" if untested else self.tr("{0} of {1} are ready.").format(ready, len(programs)))
        if untested:
            ask = partial(presence.try_connections, untested, cancel)
            self.tasks.start(self.tr("Asking…"), ask, self._tested, self.failed, stop=cancel.set)

    def _tested(self, found: dict[ProgramRow, Finding]) -> None:
        self.found |= found
        self.refresh()


class RulingDialog(Dialog):
    def __init__(self, workspace: Workspace, match: Fixture, game_number: int) -> None:
        super().__init__(workspace.window, self.tr("Ruling: {0}").format(match.title), self.tr("Enter the result"))
        self._desk, self._match, self._number = workspace.desk, match, game_number
        run, result = match.latest(game_number), match.match.games[game_number - 1].result
        form, self.goals = Form(), [QSpinBox(maximum=100, singleStep=10) for _ in match.names]
        for side, (entry, field) in enumerate(zip(match.match.entrants, self.goals, strict=True)):
            name, role = match.names[side], run.entries.index(entry) if run else 0
            goal = run.outcome.goals[role] if run and run.outcome else None
            field.setValue(int(result.scores[side]) if result and not result.forfeit else 50 if goal is None else goal)
            form.add(literal(f"{name} ({run.roles[role]})" if run else name), field)
        self.why = QLineEdit(placeholderText=self.tr("For the log, if you wish"))
        form.add(self.tr("Reason"), self.why)
        cause = run.outcome.reason if run and run.outcome else ""
        task = self.tr("Give each program its goal value for game {0}, from 0 to 100.").format(game_number)
        self.set_body(label(f"{cause}\n{task}".strip(), wrap=True), form)
        self.goals[0].selectAll()

    def submit(self) -> None:
        match, goals, why = self._match, [field.value() for field in self.goals], self.why.text()
        verdicts.rule(
            self._desk, match.stage_id, match.match.id, goals, game_number=self._number, why=why, override=self.override
        )
