"""The draft with its warnings and reasons, changes by drag or key, and result entry."""

from dataclasses import replace

from PySide6.QtCore import QPoint, Qt, QUrl, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QMenu

from tdapp.director.play import results
from tdapp.director.reading.next_step import Step
from tdapp.director.rounds import drawing
from tdapp.director.rounds.pairings import RoundView, round_view
from tdapp.director.rounds.progress import progress
from tdapp.director.rounds.queue import Queued
from tdapp.director.setup import teams_knock_out
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.actions import Action
from tdapp.engine.words import count, listing
from tdapp.ui.event.workspace import Tab, Workspace
from tdapp.ui.kit.search_box import SearchBox
from tdapp.ui.kit.widgets import (
    STRETCH,
    Explanation,
    ShortLabel,
    action,
    button,
    column,
    fill,
    holder,
    lay_out,
    menu_button,
    row,
    with_panel,
)
from tdapp.ui.pairings.changes import Changes
from tdapp.ui.pairings.dialogs import show_flags, show_swap
from tdapp.ui.pairings.drawer import Drawer
from tdapp.ui.pairings.queue import QueuePanel
from tdapp.ui.pairings.result_bar import ResultBar
from tdapp.ui.pairings.substitute import SubstituteDialog
from tdapp.ui.pairings.table import Line, PairingsTable, lines_of
from tdapp.ui.pairings.unpairable import UnpairableDialog
from tdapp.ui.printing.preview import ROUND_SET, PreviewDialog
from tdapp.ui.stages.arrange import ArrangeDialog


class PairingsTab(Tab):
    view: RoundView
    knock_out_wanted = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._lines: dict[int, Line] = {}
        self._seen = (0, 0)
        """The stage, and how many of its rounds were drawn, at the last refresh."""
        self.table = PairingsTable()
        self.drawer, self.changes = Drawer(workspace), Changes(workspace, self.table)
        self.drawer.stuck.connect(lambda blocked: UnpairableDialog(workspace, blocked, self.drawer.draw).open())
        self.search = SearchBox(self.tr("Find a name, table or flag"), self.table)
        self.results = ResultBar(workspace, self.table)
        self.results.number_typed.connect(self._uncover_table)
        self.queue = QueuePanel(workspace)
        self.queue.chosen.connect(self._follow_card)
        self.queue.substitute_wanted.connect(lambda match_id: SubstituteDialog(workspace, match_id).open())
        self.knock_out_button = button(self.tr("&Knock-out…"), self.knock_out_wanted.emit, tip="Ctrl+K")
        self.round = QComboBox()
        self.round.setAccessibleName(self.tr("Round"))
        self.round.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.missing_only = QCheckBox(self.tr("&Missing only"))
        self.why = Explanation(self.tr("Why this pairing"))
        self.draw_button = button("", lambda: self.drawer.draw(self.view.number))
        self.discard_button = button(
            self.tr("Discard the d&raft"), lambda: workspace.attempt(lambda: drawing.discard_draft(*workspace.at))
        )
        self.reprint_button = button("", lambda: PreviewDialog(workspace, ["changed-slips"], self.view.number).open())
        self._print = button(self.tr("Print…"), lambda: PreviewDialog(workspace, ROUND_SET, self.view.number).open())
        self._why_not = button(
            self.tr("Why not…?"), self.changes.why_not.trigger, tip=self.tr("Why do two given players not meet? (Y)")
        )
        self.arrange_button = button(self.tr("Pools and &seeds…"), lambda: ArrangeDialog(workspace).open())
        self._draft_hint = ShortLabel(quiet=True)
        self._draft_bar = holder(row(self.discard_button, self._draft_hint, STRETCH))
        change = menu_button(self.tr("&Change"), self.changes.menu)
        tools = row(
            self.round,
            self.search,
            self.missing_only,
            STRETCH,
            self.draw_button,
            self.reprint_button,
            change,
            self._why_not,
            self.arrange_button,
            self.knock_out_button,
            self._print,
        )
        lay_out(self, column(self.queue, tools, with_panel(self.table, self.why), self.results, self._draft_bar))
        self.setFocusProxy(self.table)

        action(self, self.tr("Previous round"), lambda: self.show_round(self.view.number - 1), "Alt+Left")
        action(self, self.tr("Next round"), lambda: self.show_round(self.view.number + 1), "Alt+Right")
        self.round.activated.connect(lambda index: self.show_round(index + 1))
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self.table.setFocus)
        self.missing_only.toggled.connect(self._filter)
        self.missing_only.toggled.connect(lambda: self.table.setFocus())
        self.table.chosen.connect(self._explain)
        self.table.letter_typed.connect(self._start_search)
        self.table.dragging.connect(self._explain_drag)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.customContextMenuRequested.connect(self._context_menu)
        self.why.anchorClicked.connect(self._show_flagged)

    def take_step(self, step: Step, round_number: int) -> None:
        self.search.clear()
        self.show_round(round_number)
        if step is Step.DRAW:
            self.drawer.draw(round_number, start=drawing.needs_no_draft(*self.workspace.at, round_number))
        elif step is Step.ENTER_RESULTS and self.queue.isVisible():
            self.queue.go_to_first()
        elif step is Step.PAIR_BY_HAND:
            self.changes.pair.trigger()
        elif step is Step.GIVE_BYE:
            self.table.select(
                next(line for line in self.table.rows if not (line.match or line.bye or line.seats[0].standby))
            )
            self.changes.bye.trigger()
        elif step is Step.PUBLISH:
            self.drawer.publish(round_number)

    def go_to_match(self, round_number: int, match_id: int) -> None:
        self.search.clear()
        self.show_round(round_number)
        self.table.select_match(match_id)

    def show_round(self, number: int) -> None:
        if 1 <= number <= self.round.count():
            self.table.setFocus()
            self._turn_to(number)
            self._select_first()

    def refresh(self) -> None:
        state, rules = progress(*self.workspace.at), self.workspace.rules
        # The view stays on its round, unless a round has just been drawn, or an undo has opened the one before.
        moved = self._seen[0] != rules.stage_id or self._seen[1] < state.drawn
        moved |= self._seen[1] > state.drawn and state.step is Step.ENTER_RESULTS
        self._seen = (rules.stage_id, state.drawn)
        offered = min(state.planned, state.published + 1)
        number = max(1, state.drawn) if moved else min(self.round.currentIndex() + 1, offered)
        self.round.clear()
        for each in range(1, offered + 1):
            note = (
                "" if each <= state.published else self.tr(" (draft)") if state.has_draft else self.tr(" (not drawn)")
            )
            self.round.addItem(self.tr("Round {0}").format(each) + note)
        self.round.setCurrentIndex(number - 1)

        self.view = view = round_view(*self.workspace.at, number)
        lines = lines_of(view)
        self._lines = {line.match.id: line for line in lines if line.match}
        self.table.placeholder = self.tr("Check players in under Registration, and then draw the round.")
        self.results.refresh()
        self.changes.show_round(view, state)
        self.table.show_round(lines, rules, view)
        self.queue.refresh()
        self._show_tools(state.has_draft)
        if moved or not self.table.selected():
            self._select_first()
        self.queue.announce_focus()

    def refresh_results(self, match_ids: tuple[int, ...]) -> None:
        if self.workspace.rules.profile.refereed:
            # The faults come with the result.
            self.refresh()
            return
        for match_id in self._lines.keys() & set(match_ids):
            line = self._lines[match_id]
            assert line.match is not None
            match = replace(line.match, games=results.games_of_match(self.workspace.desk, match_id))
            self._lines[match_id] = replace(line, match=match)
            self.view = self.changes.view = replace(
                self.view, matches=tuple(match if m.id == match_id else m for m in self.view.matches)
            )
            self.table.replace_row(self._lines[match_id])

    def _turn_to(self, number: int) -> None:
        self.round.setCurrentIndex(number - 1)
        self.refresh()

    def _follow_card(self, match: Queued | None) -> None:
        """With pre-draw, the tables play several rounds at once."""
        if match and match.round != self.view.number:
            self._turn_to(match.round)
        self.table.select_match(match.id if match else None)

    def _uncover_table(self, number: str) -> None:
        self.search.clear()
        if card := self.queue.cards.get(int(number)):
            self._follow_card(card.match)

    def _show_tools(self, has_draft: bool) -> None:
        view = self.view
        waiting, amended = sum(not seat.standby for seat in view.waiting), sum(match.amended for match in view.matches)
        # Its buttons are for two sides. Other matches are ruled on in the Referee tab.
        self.results.setVisible(view.published and view.has_two_sides)
        self.missing_only.setVisible(view.published)
        self._draft_bar.setVisible(not view.published)
        self.discard_button.setVisible(has_draft)
        self._draft_hint.setText(
            self.tr("Only you see this draft. Drag one name onto another to swap them.")
            if view.matches
            else ""
            if not self.changes.pair.isVisible()
            else self.tr("To fix a game before the draw, select its two players and press M.")
        )
        self.draw_button.setVisible(view.can_draw)
        self.draw_button.setText(
            self.tr("P&air {0} waiting").format(waiting) if view.matches else self.tr("Dr&aw this round")
        )
        # A queued round starts without slips.
        self.reprint_button.setVisible(amended > 0 and not self.workspace.rules.queues)
        self.reprint_button.setText(self.tr("Print changed slips ({0})…").format(amended))
        self._print.setEnabled(bool(view.matches))
        self._why_not.setEnabled(self.changes.why_not.isEnabled())
        self.arrange_button.setVisible(Action.ARRANGE in self.workspace.rules.actions)
        self._why_not.setVisible(self.changes.why_not.isVisible())
        self.knock_out_button.setVisible(teams_knock_out.can_start(*self.workspace.at))

    def _select_first(self) -> None:
        games = [line for line in self.table.rows if line.match]
        finished = games[:1] if self.search.text() else []
        self.table.select(next(iter([line for line in games if line.is_missing] or finished), None))

    def _start_search(self, letter: str) -> None:
        self.search.setFocus()
        self.search.setText(letter)

    def _filter(self) -> None:
        matches, typed = self.search.matcher(), self.search.text().strip()

        def keep(line: Line) -> bool:
            if self.missing_only.isChecked() and self.view.published and not line.is_open:
                return False
            if line.match and typed.isdigit():
                return str(line.match.table) == typed
            return not typed or matches(
                " ".join(
                    [
                        *(f"{s.name} {s.latin_name}" for s in line.players),
                        self.table.flags_text(line),
                        line.match.where if line.match else "",
                    ]
                )
            )

        self.table.set_filter(keep)
        if typed or not self.table.selected():
            self._select_first()

    def _show_flagged(self, link: QUrl) -> None:
        self.search.setText(link.path())

    def _context_menu(self, point: QPoint) -> None:
        menu = fill(QMenu(self), [*self.changes.menu, None, self.changes.why_not])
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(self.table.viewport().mapToGlobal(point))

    def _explain(self) -> None:
        line, why, view = self.table.current(), self.why, self.view
        if line is not None and (line.match or line.bye):
            table = line.match and line.match.table
            other = self.tr("Why this match") if line.match else self.tr("Why this bye")
            why.heading(self.tr("Why table {0}").format(table) if table else other)
            why.say(line.reasons)
            show_flags(why, line.flags)
            why.say(line.faults, mark="⚠ ")
        why.heading(self.tr("This round") if view.published or not view.matches else self.tr("This draft"))
        why.say(view.notes, mark="⚠ ")
        sizes = [count(len(view.matches), "game"), *([count(len(view.byes), "bye")] if view.byes else [])]
        if view.waiting:
            sizes.append(self.tr("{0} waiting").format(len(view.waiting)))
        why.say([" · ".join(sizes)])
        for kind, games in view.compromises:
            why.link(f"{'⚠ ' if kind.breaks_rule else ''}{kind.value.capitalize()}: {games}", f"flag:{kind.value}")
        if view.matches and not view.compromises:
            why.say([self.tr("No compromises.")])
        why.say(f"{bye}: {seat.name}." for seat, bye in view.asked_byes)
        if view.absent:
            why.say([self.tr("Not playing: {0}.").format(listing((seat.name for seat in view.absent), most=5))])
        why.finish()

    def _explain_drag(self, one: int, other: int) -> None:
        if not other:
            self._explain()
            return
        self.why.say([self.tr("Dropping here gives:")])
        try:
            show_swap(self.why, self.workspace, self.view.number, one, other)
        except Refusal as refusal:
            self.why.say([str(refusal)], mark="✖ ")
            self.why.finish()
