"""The ladder, and beside it whom the selected player may challenge."""

from tdapp.director.seasons import ladder, ladder_view, store
from tdapp.director.seasons.ladder_view import Rung, Target
from tdapp.engine.systems.seasons.games import day_text
from tdapp.engine.systems.seasons.ladder.rules_text import rules_in_words
from tdapp.engine.words import both_names, count, ordinal
from tdapp.ui.event.live_dialog import Pick, PickDialog
from tdapp.ui.event.workspace import Tab, Workspace
from tdapp.ui.kit.banner import Offer
from tdapp.ui.kit.rowtable import RIGHT, Col, RowTable
from tdapp.ui.kit.widgets import (
    STRETCH,
    ShortLabel,
    action,
    button,
    column,
    holder,
    label,
    lay_out,
    literal,
    menu_button,
    row,
    shortened,
    with_panel,
)
from tdapp.ui.printing.preview import PreviewDialog
from tdapp.ui.seasons.due import DueDialog, TellDialog
from tdapp.ui.seasons.ladder_dialogs import ExcuseDialog, LeaveDialog, MoveDialog
from tdapp.ui.seasons.parts import MemberTable, SeasonSteps, number, with_context_menu


class LadderTab(Tab):
    document = "standings"

    def __init__(self, workspace: Workspace, steps: SeasonSteps) -> None:
        super().__init__(workspace)
        self.table = table = MemberTable[Rung](self.tr("Ladder"), workspace, quiet=lambda rung: bool(rung.note))
        self.search = table.search
        self.targets = RowTable[Target](
            self.tr("Whom they may challenge"), lambda target: target.entry, quiet=lambda target: bool(target.why_not)
        )
        self.targets.setSelectionMode(table.SelectionMode.SingleSelection)
        self.heading, self.summary = ShortLabel(scale=1.1), label(wrap=True)
        self.why_not = label(wrap=True)
        """The selected one's, which its row may be too narrow for."""
        self.challenge = button("", self._challenge)
        self.due = button("", lambda: DueDialog(workspace, workspace.stage).open(), look="link")
        self.tell = button("", lambda: TellDialog(workspace).open(), look="link")
        self._shown: int | None = None

        on = table.on_current
        self.move_to = action(table, self.tr("&Move to…"), on(lambda rung: MoveDialog(workspace, rung).open()))
        self.excuse = action(table, self.tr("&Excuse…"), on(lambda rung: ExcuseDialog(workspace, rung).open()))
        self.end_excuse = action(
            table, self.tr("E&nd the excuse"), on(lambda r: ladder.end_excuse(*workspace.at, r.entry))
        )
        self.leave = action(table, self.tr("&Leave the ladder…"), on(self._leave), "Delete")
        self._for_one = [
            action(table, self.tr("&Challenge…"), self._choose_target, "Return|Enter"),
            action(table, self.tr("Check &in or out"), on(table.toggle), "Space"),
            action(table, self.tr("Move &up"), on(lambda rung: self._step(rung, -1)), "Alt+Up"),
            action(table, self.tr("Move &down"), on(lambda rung: self._step(rung, 1)), "Alt+Down"),
            self.move_to,
            self.excuse,
            self.end_excuse,
            self.leave,
        ]
        self.rejoin = action(self, self.tr("&Rejoin, or stay after all…"), self._rejoin)
        with_context_menu(table)
        tools = row(
            self.search,
            self.due,
            self.tell,
            STRETCH,
            button(self.tr("New &night"), steps.start_night, tip=self.tr("Clear the check-ins.")),
            button(self.tr("Pair t&onight…"), steps.pair_tonight),
            menu_button(self.tr("Pla&yer"), [*self._for_one, None, self.rejoin]),
            button(self.tr("Print…"), lambda: PreviewDialog(workspace, [self.document]).open()),
        )
        body = with_panel(table, holder(column(self.heading, self.summary, self.targets, self.why_not, self.challenge)))
        body.setSizes([800, 440])
        lay_out(self, column(tools, body))
        self.setFocusProxy(table)
        action(self.targets, self.tr("Challenge"), self._challenge, "Return|Enter")
        action(self.targets, self.tr("Back to the ladder"), table.setFocus, "Escape|Left")
        self.search.returnPressed.connect(self._choose_target)
        table.doubleClicked.connect(self._choose_target)
        table.chosen.connect(self._show_targets)
        self.targets.chosen.connect(self._show_button)
        self.targets.doubleClicked.connect(self._challenge)

    def refresh(self) -> None:
        at, rungs = self.workspace.at, ladder_view.rungs(*self.workspace.at)
        since = self.tr("Places gained or lost since {0}").format(day_text(ladder_view.period_start(*at)))
        strength = self.workspace.rules.profile.strength_heading or self.tr("Rating")
        marks = self.tr("▲ is someone whom they challenge, and ▼ someone who challenges them.")
        columns: list[Col[Rung]] = [
            number(self.tr("Pos."), lambda rung: rung.position, bold=True),
            Col("±", lambda rung: rung.movement, RIGHT, lambda rung: -rung.gain, tip=since, widest="+00"),
            self.table.here_column(lambda rung: not rung.record.leaving),
            Col(self.tr("Name"), lambda rung: both_names(rung.name, rung.latin_name), stretch=True, widest="M" * 12),
            *([Col[Rung](strength, lambda rung: rung.strength, RIGHT)] if any(rung.strength for rung in rungs) else []),
            Col(self.tr("Open games"), lambda rung: rung.opponents, stretch=True, most=260, widest="M" * 20, tip=marks),
            *([Col[Rung](self.tr("Note"), lambda rung: rung.note)] if any(rung.note for rung in rungs) else []),
        ]
        self.table.show_rows(columns, rungs)
        for link, text, items in (
            (self.due, self.tr("⚠ Due: {0}"), ladder.due(*at)),
            (self.tell, self.tr("⚠ To tell: {0}"), ladder_view.to_tell(*at)),
        ):
            link.setText(text.format(len(items)))
            link.setVisible(bool(items))

    def _show_targets(self) -> None:
        rung, at = self.table.current(), self.workspace.at
        for each in self._for_one:
            each.setEnabled(rung is not None)
        self.end_excuse.setEnabled(bool(rung and rung.record.excused_since))
        if rung is None or rung.entry != self._shown:
            self.targets.select(None)
        self._shown = rung.entry if rung else None
        if rung is None:
            self.heading.setText(self.tr("Who may challenge whom"))
            self.summary.setText(rules_in_words(store.read_ladder(*at).settings))
            self.targets.placeholder = self.tr("Select a player to see whom they may challenge.")
            self.targets.show_rows([], [])
            return
        found = ladder_view.targets(*at, rung.entry)
        found.sort(key=lambda t: (bool(t.why_not), t.position > rung.position, abs(t.position - rung.position)))
        legal = sum(not target.why_not for target in found)
        whom = count(legal, "player") if legal else self.tr("nobody")
        name = shortened(self.heading.fontMetrics(), rung.name, self.targets.width() // 2)
        self.heading.setText(self.tr("{0} may challenge {1}").format(name, whom))
        self.summary.setText(ladder_view.slots(*at, rung.entry))
        columns: list[Col[Target]] = [
            number(self.tr("Pos."), lambda target: target.position),
            Col(self.tr("Name"), lambda t: t.name, stretch=True, most=150, bold=lambda target: not target.why_not),
            Col(self.tr("May they?"), self._verdict, stretch=True, widest="M" * 16),
        ]
        self.targets.show_rows(columns, found)

    def _verdict(self, target: Target) -> str:
        if target.why_not:
            return f"✖ {target.why_not}"
        return self.tr("✓ yes, and is here") if target.is_here else self.tr("✓ yes")

    def _show_button(self) -> None:
        target = self.targets.current()
        self.why_not.setText(f"✖ {target.name}: {target.why_not}." if target and target.why_not else "")
        self.challenge.setEnabled(target is not None)
        text = (
            self.tr("Challenge the {0} anyway…") if target and target.why_not else self.tr("Challenge the {0} (Enter)")
        )
        self.challenge.setText(literal(text.format(ordinal(target.position)) if target else self.tr("Challenge")))

    def _choose_target(self) -> None:
        if self.targets.rows:
            self.targets.select(self.targets.current() or self.targets.rows[0])
            self.targets.setFocus()

    def _challenge(self) -> None:
        rung, target, workspace = self.table.current(), self.targets.current(), self.workspace
        if rung is None or target is None:
            return

        def command(override: bool) -> None:
            ladder.challenge(*workspace.at, rung.entry, target.entry, override=override)
            self.search.clear()
            self.targets.select(None)
            self.table.setFocus()

        workspace.attempt_or_ask(command, self.tr("Allow the challenge"))

    def _step(self, rung: Rung, by: int) -> None:
        if 1 <= rung.position + by <= len(self.table.rows):
            ladder.move(*self.workspace.at, rung.entry, rung.position + by)
            self.table.select(rung)

    def _leave(self, rung: Rung) -> None:
        dialog = LeaveDialog(self.workspace, rung)
        dialog.accepted.connect(self._remind)
        dialog.open()

    def _remind(self) -> None:
        if (banner := self.workspace.banner).text and self.tell.isVisible():
            banner.warn(banner.text, Offer(self.tr("What to tell them…"), self.tell.click))

    def _rejoin(self) -> None:
        at = self.workspace.at
        picks = [Pick(*former) for former in ladder_view.former_members(*at)]
        dialog = PickDialog(self, self.tr("Rejoin"), self.tr("Rejoin"), picks, lambda e, _: ladder.rejoin(*at, e))
        dialog.table.placeholder = self.tr("Nobody has left. Newcomers join when you add them under Registration.")
        dialog.open()
