"""Where the tournament stands, what blocks its next step, its locks, and at the end its final results."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QPushButton, QScrollArea

from tdapp.director.oversight import closing, statuses
from tdapp.director.oversight.closing import FinalRow
from tdapp.director.papers import record_documents
from tdapp.engine.entries.lifecycle import FLOW, FROZEN, Finding, Status, Weight
from tdapp.engine.stage.actions import Action
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.line_dialog import LineDialog
from tdapp.ui.kit.rowtable import RIGHT, Col, RowTable
from tdapp.ui.kit.theme import GAP, WIDE
from tdapp.ui.kit.widgets import STRETCH, action, button, column, holder, label, row, styled
from tdapp.ui.printing.list_dialog import ListDialog, print_button

_MARKS = {Weight.BLOCKS: "✖", Weight.WARNS: "⚠", Weight.NOTES: "·"}


class StatusDialog(ListDialog[FinalRow]):
    def __init__(self, workspace: Workspace, go_to_fix: Callable[[Finding], object]) -> None:
        super().__init__(workspace, self.tr("Status and locks"))
        self._go_to_fix = go_to_fix
        self.findings: list[Finding] = []
        self.links: list[QPushButton] = []
        self._flow = {status: label(status.label) for status in (*FLOW, Status.PARKED, Status.DELETED)}
        self.about = label(wrap=True)
        self._list = QScrollArea(widgetResizable=True)
        self._list.setAccessibleName(self.tr("Checks"))
        self.table = RowTable[FinalRow](self.tr("Final results"), lambda result: result.entry)
        self.forward = button("", lambda: self.attempt(self._go_forward), look="primary")
        action(self.forward, "", self.forward.click, "Return|Enter|Ctrl+Return")
        self.close_now = button(self.tr("&Close it now"), partial(self._go_to, Status.CLOSED))
        self.back = button(self.tr("&Back to registration"), partial(self._go_to, Status.REGISTRATION))
        self.print = print_button(self, record_documents.final_results)
        tip = self.tr("Set it aside. Nothing in it can change until it is resumed.")
        self.park = button(self.tr("P&ark"), partial(self._go_to, Status.PARKED), tip=tip)
        tip = self.tr("Mark it as deleted. It stays in the file, and can be restored.")
        self.delete = button(self.tr("&Delete"), partial(self._go_to, Status.DELETED), tip=tip)
        self.no_entries = self._lock(
            self.tr("&Registration closed"), lambda on: statuses.set_locks(*workspace.at, registration_closed=on)
        )
        self.no_challenges = self._lock(
            self.tr("No new c&hallenges"), lambda on: statuses.set_locks(*workspace.at, no_challenges=on)
        )
        self.read_only = self._lock(self.tr("Whole event read-&only"), lambda on: statuses.set_read_only(self.desk, on))
        self.note = QLineEdit(placeholderText=self.tr("A note for whoever runs into a lock"))
        self.note.setAccessibleName(self.tr("Note on the locks"))
        self.note.editingFinished.connect(self._save_note)
        flow = row(*[part for status in FLOW for part in (label("›", quiet=True), self._flow[status])][1:])
        locks = row(self.no_entries, self.no_challenges, self.read_only, self.note)
        locks.setSpacing(WIDE)
        self.set_body(
            row(flow, STRETCH, self._flow[Status.PARKED], self._flow[Status.DELETED]),
            self.about,
            self._list,
            self.table,
            row(self.forward, self.close_now, self.back, self.print, STRETCH, self.park, self.delete),
            column(label(self.tr("Locks"), scale=1.05), locks),
        )
        # Here "Close" would be taken for closing the tournament.
        self.buttons.button(self.buttons.StandardButton.Close).setText(self.tr("Done"))
        self.fit(840, 540)
        self.refresh()
        self.forward.setFocus()

    def done(self, result: int) -> None:
        self._save_note()
        super().done(result)

    def refresh(self) -> None:
        at = self.workspace.at
        now, coming = statuses.situation(*at), statuses.next_status(*at)
        self.setWindowTitle(self.tr("Status and locks of {0}").format(now.name))
        for status, widget in self._flow.items():
            widget.setFont(self.font())
            widget.setForegroundRole(self.foregroundRole())
            styled(widget, quiet=status is not now.status, scale=1.3 if status is now.status else 1)
            widget.setVisible(status in FLOW or status is now.status)
        self.findings = statuses.findings(*at, coming) if coming else []
        results = closing.final_results(*at) if now.status is Status.CLOSED else []
        self._show_findings()
        self.table.show_rows(self._columns(results), results)
        self.about.setText(self._about(now.status, coming, results))
        self.forward.setText(
            statuses.VERBS[coming] if coming else now.status.way_back + ("…" if now.status is Status.CLOSED else "")
        )
        self.forward.setEnabled(not any(finding.blocks for finding in self.findings))
        for part, is_shown in (
            (self._list, not results),
            (self.table, bool(results)),
            (self.print, bool(results)),
            (self.close_now, now.status is Status.PLAY and coming is not Status.CLOSED),
            (self.back, now.status is Status.PAIRING),
            (self.park, now.status not in FROZEN),
            (self.delete, now.status is not Status.DELETED),
            (self.no_challenges, Action.CHALLENGE in self.workspace.rules.actions),
        ):
            part.setVisible(is_shown)
        self.no_entries.setChecked(now.registration_closed)
        self.no_challenges.setChecked(now.no_challenges)
        self.read_only.setChecked(now.read_only)
        if not self.note.isModified():
            self.note.setText(now.lock_note)

    def _about(self, status: Status, coming: Status | None, results: list[FinalRow]) -> str:
        if coming is None:
            frozen = self.tr("Its entries, rounds and results cannot change while it is {0}.").format(status.value)
            return ". ".join(filter(None, (closing.winners_in_words(results), frozen)))
        if any(finding.blocks for finding in self.findings):
            return self.tr("What is marked ✖ blocks the next step.")
        return self.tr("Nothing blocks the next step.")

    def _show_findings(self) -> None:
        grid, self.links = QGridLayout(), []
        grid.setSpacing(GAP)
        for number, finding in enumerate(self.findings):
            self.links.append(button(finding.fix.value, partial(self._fix, finding), look="link"))
            grid.addWidget(label(_MARKS[finding.weight]), number, 0, Qt.AlignmentFlag.AlignTop)
            grid.addWidget(label(finding.text, wrap=True), number, 1)
            grid.addWidget(self.links[-1], number, 2, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight)
        grid.setColumnStretch(1, 1)
        grid.setRowStretch(len(self.findings), 1)
        # The old list may hold the link whose click is still being handled.
        if old := self._list.takeWidget():
            old.deleteLater()
        self._list.setWidget(holder(grid, GAP))

    def _columns(self, results: list[FinalRow]) -> list[Col[FinalRow]]:
        def remark(key: str) -> Callable[[FinalRow, str], object]:
            return lambda result, text: self.attempt(lambda: closing.annotate(self.desk, result.entry, **{key: text}))

        wide, name = "x" * 18, Col[FinalRow](self.tr("Name"), _named, stretch=True, bold=lambda r: r.place == 1)
        return [
            Col(self.tr("Place"), lambda r: r.place, RIGHT, sort=lambda r: r.place),
            name,
            *(
                [Col[FinalRow](self.tr("Reached"), lambda r: r.stage)]
                if any(result.stage for result in results)
                else []
            ),
            Col(
                self.tr("Comment"),
                lambda r: r.comment,
                stretch=True,
                widest=wide,
                edit=remark("comment"),
                tip=self.tr("Double-click to write. It is printed."),
            ),
            Col(
                self.tr("Private note"),
                lambda r: r.note,
                stretch=True,
                widest=wide,
                edit=remark("note"),
                tip=self.tr("Double-click to write. It is never printed."),
            ),
        ]

    def _lock(self, text: str, command: Callable[[bool], object]) -> QCheckBox:
        box = QCheckBox(text)
        box.clicked.connect(lambda: self.attempt(lambda: command(box.isChecked())))
        # A refusal leaves the box as the lock is.
        box.clicked.connect(self.refresh)
        return box

    def _save_note(self) -> None:
        if self.note.isModified():
            self.note.setModified(False)
            self.attempt(lambda: statuses.set_read_only(self.desk, note=self.note.text()))

    def _fix(self, finding: Finding) -> None:
        self.reject()
        self._go_to_fix(finding)

    def _go_to(self, status: Status) -> None:
        self.attempt(lambda: statuses.go_to(*self.workspace.at, status))

    def _go_forward(self) -> None:
        at = self.workspace.at
        if coming := statuses.next_status(*at):
            statuses.go_to(*at, coming)
        elif statuses.situation(*at).status is Status.CLOSED:
            note = self.tr("The log says that it was reopened, and why. Closing it again stores the results afresh.")
            LineDialog(
                self, self.tr("Reopen"), self.tr("Reason"), "", lambda text: statuses.resume(*at, text), note
            ).open()
        else:
            statuses.resume(*at)


def _named(result: FinalRow) -> str:
    return result.name + (" (disqualified)" if result.disqualified else "")
