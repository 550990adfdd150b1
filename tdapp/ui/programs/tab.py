"""The Referee tab: choose the game, play the round, and watch it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QSplitter

from tdapp.director.programs import fixtures, library, scenes, verdicts
from tdapp.director.programs.fixtures import Fixture, State
from tdapp.director.reading.stage import read_stage
from tdapp.director.setup.stages import chain
from tdapp.engine.game.settings import Section
from tdapp.engine.stage.matchplay import shown
from tdapp.engine.words import count
from tdapp.ui.event.workspace import Tab, Workspace
from tdapp.ui.kit.rowtable import CENTRE, Col, RowTable
from tdapp.ui.kit.search_box import SearchBox
from tdapp.ui.kit.widgets import STRETCH, button, column, holder, lay_out, row
from tdapp.ui.programs.control import Control
from tdapp.ui.programs.dialogs import ConnectionsDialog, LibraryDialog, RulingDialog
from tdapp.ui.programs.viewer import Viewer
from tdapp.ui.setup.settings import SettingsDialog

_STEPPING = (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Home, Qt.Key.Key_End)


class _MatchTable(RowTable[Fixture]):
    viewer: Viewer

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Up and down choose a match, and left and right step through it."""
        if event.key() in _STEPPING:
            QApplication.sendEvent(self.viewer.slider, event)
        else:
            super().keyPressEvent(event)


class RefereeTab(Tab):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.control, self.viewer = Control(workspace), Viewer(workspace)
        self._seen = (0, 0)
        """The stage, and how many of its rounds were published, at the last refresh."""
        self.round, self.game = QComboBox(), QComboBox(placeholderText=self.tr("Choose a game"))
        for box, name in ((self.round, self.tr("Round")), (self.game, self.tr("Game of this round"))):
            box.setAccessibleName(name)
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.game.setMaximumWidth(280)
        self.game.setToolTip(self.tr("For this round, and for later ones that have no game of their own."))
        self.table = _MatchTable(self.tr("Matches"), lambda each: each.match.id)
        self.table.viewer = self.viewer
        self.table.setSelectionMode(self.table.SelectionMode.SingleSelection)
        self.search = SearchBox(self.tr("Find a program"), self.table)
        self.library = button(self.tr("&Library…"), lambda: LibraryDialog(workspace).open())
        self.connections = button(self.tr("Test c&onnections…"), lambda: ConnectionsDialog(workspace).open())
        clocks = button(self.tr("Cloc&ks…"), lambda: SettingsDialog(workspace, Section.REFEREE).open())
        self.go_on = QCheckBox(self.tr("&Go on to the next round"))
        self.go_on.setToolTip(self.tr("Until the last, or until a game needs your ruling."))
        self.cancel_round = button(self.tr("Cancel all"), self.control.cancel)
        self.play_round = button(self.tr("Play &round"), self._play_round)
        self.play = button(self.tr("Pl&ay match"), self._play_match)
        self.cancel = button(self.tr("&Cancel match"), lambda: self.control.cancel(self._current().match.id))
        self.ruling = button(self.tr("R&uling…"), self._rule, tip=self.tr("Give goal values yourself"))
        parts = QSplitter(childrenCollapsible=False)
        parts.addWidget(holder(column(self.search, self.table, row(self.play, self.cancel, self.ruling))))
        parts.addWidget(self.viewer)
        parts.setStretchFactor(1, 1)
        parts.setSizes([360, 900])
        setting_up = (self.round, self.game, self.library, self.connections, clocks)
        layout = column(row(*setting_up, STRETCH, self.go_on, self.cancel_round, self.play_round), parts)
        layout.setStretchFactor(parts, 1)
        lay_out(self, layout)
        self.setFocusProxy(self.table)
        self.round.activated.connect(lambda: self.refresh())
        self.game.activated.connect(self._choose_game)
        self.go_on.toggled.connect(lambda on: setattr(self.control, "goes_on", on))
        self.search.textChanged.connect(self._filter)
        self.table.chosen.connect(self._show_match)
        self.control.moved.connect(lambda: self._show_matches() if self.isVisible() else setattr(self, "_stale", True))
        self.control.began.connect(self._began)

    @property
    def number(self) -> int:
        return self.round.currentIndex() + 1

    def take_step(self, round_number: int) -> None:
        """What the next-step button says: choose a game, play, watch, or rule."""
        self._show_round(round_number)
        open_ = [each for each in self.table.rows if each.state is not State.OVER]
        if self.game.currentIndex() < 0:
            self.game.setFocus()
            self.game.showPopup()
        elif playing := [each for each in open_ if self.control.referee.has(each.match.id)]:
            self.table.select(playing[0])
        elif open_ and all(each.state is State.RULING for each in open_):
            self.table.select(open_[0])
            self.ruling.click()
        else:
            self._play_round()

    def refresh(self) -> None:
        desk, stage = self.workspace.at
        if not self.workspace.rules.profile.refereed:
            return
        snapshot = read_stage(desk, stage).snapshot
        rounds, is_new = max(snapshot.settings.rounds, 1), self._seen[0] != stage or self._seen[1] < snapshot.published
        number = max(snapshot.published, 1) if is_new else min(self.number, rounds)
        self._seen = (stage, snapshot.published)
        names = [self.tr("Round {0}").format(each) for each in range(1, rounds + 1)]
        _offer(self.round, {name: name for name in names}, names[number - 1])
        game, offered = library.chosen_game(desk, stage, number), library.on_offer(desk)
        texts = {name: f"{name} · {count(roles, 'role')}" for name, roles in offered.items()}
        _offer(self.game, texts, game.name if game else "")
        self.table.placeholder = (
            self.tr("Round {0} is drawn when it is played.").format(number)
            if game
            else self.tr("Choose a game above, or add your own in the library.")
        )
        self._show_matches()

    def _show_matches(self) -> None:
        at, profile = self.workspace.at, self.workspace.rules.profile
        if not profile.refereed:
            return

        def state(each: Fixture) -> str:
            score = shown([game.result for game in each.match.games], profile)
            if each.state is State.OVER:
                return score + (" ⚠" if each.faults else "")
            if each.state is State.PLAYING:
                status = scenes.status(each.attempts[-1])
                return self.tr("Game {0}, {1}").format(each.game_number, status.lower()) if score else status
            waits = self.control.referee.has(each.match.id)
            return self.tr("Waiting") if waits else ("⚠ " if each.state is not State.OPEN else "") + each.state.value

        columns: list[Col[Fixture]] = [
            Col(self.tr("Table"), lambda each: each.match.table, CENTRE, lambda each: each.match.table or 0),
            Col(self.tr("Programs"), self._names, stretch=True, most=150),
            Col(
                self.tr("Result"),
                state,
                CENTRE,
                widest="100 – 100",
                tip=self.tr("⚠ after a result: the referee had to move for a program."),
                bold=lambda each: each.state is State.OVER,
            ),
        ]
        listed = fixtures.fixtures(*at, self.number)
        self.table.show_rows(columns, listed)
        if self.table.current() is None and self.table.rows:
            self.table.select(self.table.rows[0])
        self.cancel_round.setEnabled(self.control.is_playing)
        coming = fixtures.coming_round(*at)
        listed = listed if coming == self.number else fixtures.fixtures(*at, coming)
        idle = [
            e for e in listed if e.state not in (State.OVER, State.RULING) and not self.control.referee.has(e.match.id)
        ]
        self.play_round.setText(self.tr("Play &round {0}").format(coming))
        self.play_round.setEnabled(bool(idle) or not listed)

    def _names(self, match: Fixture) -> str:
        """A long name must not push the others out of sight."""
        metrics = self.fontMetrics()
        room = max(self.table.columnWidth(1), 150) * 3 // 5
        earlier = (metrics.elidedText(name, Qt.TextElideMode.ElideRight, room) for name in match.names[:-1])
        return " – ".join([*earlier, match.names[-1]])

    def _show_match(self) -> None:
        match = self.table.current()
        is_on = match is not None and self.control.referee.has(match.match.id)
        is_idle = match is not None and not is_on
        self.play.setEnabled(is_idle)
        is_again = match is not None and (match.attempts or match.state is State.OVER)
        self.play.setText(self.tr("Pl&ay again") if is_again else self.tr("Pl&ay match"))
        self.ruling.setEnabled(is_idle)
        self.cancel.setEnabled(is_on)
        self.viewer.picture.placeholder = (
            self.tr("This result was entered by hand, so there is no game to show.")
            if match and match.state is State.OVER
            else self.tr("Each game is shown here while it is played. Afterwards you can step through it.")
        )
        self.viewer.show_runs(match.runs if match else ())

    def _current(self) -> Fixture:
        match = self.table.current()
        assert match is not None
        return match

    def _show_round(self, number: int) -> None:
        self.search.clear()
        self.round.setCurrentIndex(number - 1)
        self.refresh()

    def _began(self, stage_id: int, number: int) -> None:
        # A dialog, and a director at work in another tournament, must not have the stage changed under them.
        may_follow = QApplication.activeModalWidget() is None and stage_id in chain(*self.workspace.at)
        if self.isVisible() and (may_follow or stage_id == self.workspace.stage):
            if stage_id != self.workspace.stage:
                self.workspace.choose_stage(stage_id)
            self._show_round(number)
            playing = [each for each in self.table.rows if self.control.referee.has(each.match.id)]
            if playing and self.table.current() not in playing:
                self.table.select(playing[0])

    def _play_round(self) -> None:
        self.table.setFocus()
        self.workspace.attempt_or_ask(partial(self.control.play_round, self.workspace.stage), self.tr("Play anyway"))

    def _play_match(self) -> None:
        match = self._current()

        def play(override: bool) -> None:
            if match.state is State.OVER:
                verdicts.reopen(self.workspace.desk, match, override=override)
            self.control.play_match(match.stage_id, match.round_number, match.match.id)

        self.table.setFocus()
        self.workspace.attempt_or_ask(play, self.tr("Play it again"))

    def _rule(self) -> None:
        """In a finished match, on the game that is on show."""
        match, run = self._current(), self.viewer.run
        number = run.game_number if run and match.state is State.OVER else match.game_number
        RulingDialog(self.workspace, match, min(number, len(match.match.games))).open()

    def _choose_game(self) -> None:
        at, name, number = self.workspace.at, self.game.currentData(), self.number
        self.workspace.attempt_or_ask(
            lambda override: library.choose_game(*at, name, number, override=override), self.tr("Play this game")
        )
        self.refresh()

    def _filter(self) -> None:
        matches = self.search.matcher()
        self.table.set_filter(lambda each: matches(" ".join(each.names)))


def _offer(box: QComboBox, texts: dict[str, str], chosen: str) -> None:
    """The list is left alone if it is the same, since results come in while it may be open."""
    if [(box.itemData(n), box.itemText(n)) for n in range(box.count())] != list(texts.items()):
        box.clear()
        for key, text in texts.items():
            box.addItem(text, key)
    box.setCurrentIndex(box.findData(chosen))
