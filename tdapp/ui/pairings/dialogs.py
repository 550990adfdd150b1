"""Dialogs that change a round by hand, and show at once what rule a change would break."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QListWidget, QListWidgetItem

from tdapp.director.play import repairs
from tdapp.director.reading.stage import read_stage
from tdapp.director.rounds import drawing
from tdapp.director.rounds.pairings import RoundView, round_view
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.jobs import WhyNot
from tdapp.engine.stage.proposal import Ban, Flag, NoDraw
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.dialog import Dialog
from tdapp.ui.kit.tasks import Tasks
from tdapp.ui.kit.widgets import Explanation, label, row
from tdapp.ui.pairings.drawer import WaysOutDialog
from tdapp.ui.pairings.picker import Candidate, PlayerPicker
from tdapp.ui.pairings.table import lines_of


def where(table: int | None) -> str:
    return "In the queue" if table is None else f"Table {table}"


def show_flags(panel: Explanation, flags: Sequence[Flag]) -> None:
    panel.say((flag.text for flag in flags if flag.kind.breaks_rule), mark="⚠ ")
    panel.say((flag.text for flag in flags if not flag.kind.breaks_rule), mark="• ")


def show_swap(panel: Explanation, workspace: Workspace, round_number: int, one: int, other: int) -> bool:
    """Tell what a swap would give. Returns whether it would break a rule."""
    data, swap = read_stage(*workspace.at), repairs.plan_swap(*workspace.at, round_number, one, other)
    if Action.ARRANGE in data.rules.actions:
        both = data.name(one), data.name(other)
        panel.say([panel.tr("{0} and {1} exchange their spots in the schedule, for all rounds.").format(*both)])
    for match, game in swap.games:
        handicap = panel.tr(", handicap {0}").format(game.handicap) if game.handicap else ""
        panel.heading(f"{where(match.table)}: {' – '.join(map(data.side_name, game.sides))}{handicap}")
        show_flags(panel, game.flags)
        panel.say([] if game.flags else [panel.tr("No compromises.")])
    if swap.bye:
        panel.heading(panel.tr("Bye: {0}").format(data.name(swap.bye.entrant)))
        show_flags(panel, swap.bye.flags)
    for entry in swap.left_waiting:
        panel.heading(panel.tr("No game: {0}").format(data.name(entry)))
    panel.finish()
    return any(flag.kind.breaks_rule for flag in swap.flags)


class _TwoPlayers(Dialog):
    def __init__(self, workspace: Workspace, view: RoundView, title: str, verb: str, chosen: Sequence[int]) -> None:
        super().__init__(workspace.window, title, verb)
        self.workspace, self.number, self._verb = workspace, view.number, verb
        candidates = self.candidates(view)
        first, second, *_ = (*chosen, None, None)
        self.one = PlayerPicker(self.tr("One player"), candidates, first)
        self.other = PlayerPicker(self.tr("The other"), candidates, second)
        self.outcome, self.tasks = Explanation(self.tr("Outcome")), Tasks()
        self.outcome.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.set_body(row(self.one, self.other), self.outcome, self.tasks)
        self.resize(860, 600)
        for picker in (self.one, self.other):
            picker.changed.connect(self._preview)
        self.finished.connect(self.tasks.shut_down)
        (self.other if self.one.entry else self.one).setFocus()
        self._preview()

    def candidates(self, view: RoundView) -> list[Candidate]:
        return [
            (
                seat,
                where(line.match.table) if line.match else self.tr("Bye") if line.bye else self.tr("Waiting"),
            )
            for line in lines_of(view)
            for seat in line.players
        ]

    def preview(self, one: int, other: int) -> bool:
        """Fill in the outcome. Returns whether a rule would be broken."""
        raise NotImplementedError

    def accept(self) -> None:
        """Enter after the first name goes on to the second."""
        if self.one.entry is not None and self.other.entry is None:
            self.other.setFocus()
        else:
            super().accept()

    def pair(self) -> tuple[int, int]:
        if self.one.entry is None or self.other.entry is None:
            raise Refusal(self.tr("Choose a player in each list."))
        return self.one.entry, self.other.entry

    def _preview(self) -> None:
        self.tasks.cancel()
        self.banner.clear()
        self.outcome.clear()
        try:
            self.override = self.preview(*self.pair())
        except Refusal as refusal:
            self.override = False
            self.outcome.say([str(refusal)])
            self.outcome.finish()
        if self._verb:
            self.ok.setText(self.tr("{0} anyway").format(self._verb) if self.override else self._verb)


class SwapDialog(_TwoPlayers):
    def __init__(self, workspace: Workspace, view: RoundView, chosen: Sequence[int]) -> None:
        super().__init__(workspace, view, self.tr("Swap two players"), self.tr("Swap"), chosen[:1])

    def preview(self, one: int, other: int) -> bool:
        return show_swap(self.outcome, self.workspace, self.number, one, other)

    def submit(self) -> None:
        repairs.swap_players(*self.workspace.at, self.number, *self.pair(), override=self.override)


class PairDialog(_TwoPlayers):
    """It stays open while at least two players are waiting, so that a whole round can be typed in."""

    def __init__(self, workspace: Workspace, view: RoundView, chosen: Sequence[int]) -> None:
        super().__init__(workspace, view, self.tr("Pair by hand"), self.tr("Pair"), chosen)
        self.buttons.button(self.buttons.StandardButton.Cancel).setText(self.tr("Close"))

    def candidates(self, view: RoundView) -> list[Candidate]:
        playing = {seat.entry for match in view.matches for seat in match.seats}
        return [candidate for candidate in super().candidates(view) if candidate[0].entry not in playing]

    def preview(self, one: int, other: int) -> bool:
        data, game = read_stage(*self.workspace.at), repairs.plan_game(*self.workspace.at, self.number, one, other)
        self.outcome.heading(f"{data.name(game.first)} – {data.name(game.second)}")
        show_flags(self.outcome, game.flags)
        self.outcome.say(game.reasons[1:])
        self.outcome.finish()
        return any(flag.kind.breaks_rule for flag in game.flags)

    def submit(self) -> None:
        repairs.pair_by_hand(*self.workspace.at, self.number, *self.pair(), override=self.override)

    def submitted(self) -> None:
        view = round_view(*self.workspace.at, self.number)
        if len(view.waiting) < 2:
            super().submitted()
            return
        for picker in (self.one, self.other):
            picker.show_candidates(self.candidates(view))
        self.one.setFocus()


class WhyNotDialog(_TwoPlayers):
    def __init__(self, workspace: Workspace, view: RoundView, chosen: Sequence[int]) -> None:
        super().__init__(workspace, view, self.tr("Why not these two?"), "", chosen[:1])

    def preview(self, one: int, other: int) -> bool:
        job = drawing.plan_why_not(*self.workspace.at, self.number, one, other)
        self.workspace.compute(
            self.tr("Drawing the round with that game…"), job, self._answer, self.workspace.report, self.tasks
        )
        return False

    def _answer(self, answer: WhyNot) -> None:
        panel = self.outcome
        panel.say(answer.verdict)
        for heading, lines in (
            (self.tr("It would bring"), answer.gained),
            (self.tr("It would spare"), answer.spared),
            (self.tr("The games that would differ"), answer.new_games),
        ):
            if lines:
                panel.heading(heading)
                panel.say(lines, mark="• ")
        panel.finish()


class NoShowsDialog(Dialog):
    def __init__(self, workspace: Workspace, view: RoundView) -> None:
        super().__init__(workspace.window, self.tr("No-shows"), self.tr("Pair their opponents"))
        self._workspace = workspace
        self.players = QListWidget()
        self.players.setAccessibleName(self.tr("Players who have not come"))
        for match in (match for match in view.matches if not any(match.results)):
            for seat in match.seats:
                item = QListWidgetItem(f"{seat.name} ({where(match.table).lower()})", self.players)
                item.setData(Qt.ItemDataRole.UserRole, seat.entry)
                item.setCheckState(Qt.CheckState.Unchecked)
        self.withdraw = QCheckBox(self.tr("Also &withdraw them from the rounds to come"))
        note = self.tr(
            "They count as absent. Their opponents meet each other, or whoever is free. If nobody is, it is a forfeit."
        )
        self.set_body(
            label(self.tr("Tick those who have not come:")),
            self.players,
            self.withdraw,
            label(note, wrap=True, quiet=True),
        )
        self.resize(480, 520)

    def submit(self) -> None:
        workspace, withdraw = self._workspace, self.withdraw.isChecked()
        items = map(self.players.item, range(self.players.count()))
        entries = [item.data(Qt.ItemDataRole.UserRole) for item in items if item.checkState() == Qt.CheckState.Checked]

        def repair(waived: frozenset[Ban]) -> None:
            repairs.no_shows(*workspace.at, entries, withdraw=withdraw, waived=waived)

        try:
            repair(frozenset())
        except NoDraw as blocked:
            if not blocked.ways_out:
                remedy = self.tr("Enter forfeits instead, or unpair the games and pair by hand.")
                raise Refusal(f"{blocked.cause.splitlines()[0]} {remedy}") from None
            WaysOutDialog(workspace, blocked, repair).open()
