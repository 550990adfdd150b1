"""Writing announcements, and putting them on show."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPlainTextEdit, QWidget

from tdapp.director.core.desk import Desk
from tdapp.director.hall import announcements
from tdapp.director.hall.announcements import Audience, Item, State
from tdapp.ui.event.live_dialog import LiveDialog
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.dialog import Dialog, Form
from tdapp.ui.kit.rowtable import Col, RowTable
from tdapp.ui.kit.widgets import STRETCH, action, button, column, row, ticked
from tdapp.ui.printing.preview import PreviewDialog


def _audiences(widget: QWidget) -> dict[Audience, str]:
    return {
        Audience.EVERYONE: widget.tr("Hall and web page"),
        Audience.HALL: widget.tr("The hall only"),
        Audience.DIRECTORS: widget.tr("Directors only"),
    }


class AnnouncementsDialog(LiveDialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, self.tr("Announcements"))
        desk = self.desk
        self.table = RowTable[Item](self.tr("Announcements"), lambda a: a.id, quiet=lambda a: a.state is State.ARCHIVED)
        self.table.setSelectionMode(self.table.SelectionMode.SingleSelection)
        self.table.placeholder = self.tr("Nothing has been announced. Choose New to write something for the hall.")
        self.table.activated.connect(lambda: self._with_chosen(self._edit))
        self.table.chosen.connect(self._offer)
        self.new = button(self.tr("&New…"), lambda: self._edit(None))
        self.moves = {
            State.SHOWN: button(self.tr("&Show"), lambda: self._move(State.SHOWN)),
            State.DRAFT: button(self.tr("Back to d&raft"), lambda: self._move(State.DRAFT)),
            State.ARCHIVED: button(self.tr("&Archive"), lambda: self._move(State.ARCHIVED)),
        }
        self.edit = button(self.tr("&Edit…"), lambda: self._with_chosen(self._edit))
        self.remove = button(self.tr("&Delete"), lambda: self._with_chosen(lambda a: announcements.remove(desk, a.id)))
        action(self.table, self.tr("Delete"), self.remove.click, "Delete")
        self.print_button = button(self.tr("&Print…"), self._print, tip=self.tr("Those on show, one to a page."))
        tools = column(self.new, self.edit, *self.moves.values(), self.remove, STRETCH, self.print_button)
        self.set_body(row(self.table, tools))
        self.resize(940, 440)
        self.refresh()
        self.table.setFocus()

    def refresh(self) -> None:
        known, found = {item.id for item in self.table.rows}, announcements.announcements(self.desk)
        states = {State.DRAFT: self.tr("Draft"), State.SHOWN: self.tr("Shown"), State.ARCHIVED: self.tr("Archived")}
        columns: list[Col[Item]] = [
            Col(self.tr("State"), lambda item: states[item.state]),
            Col(self.tr("Subject"), lambda item: item.subject, stretch=True, bold=lambda a: a.state is State.SHOWN),
            Col(self.tr("Text"), lambda item: " ".join(item.text.split()), stretch=True),
            Col(self.tr("For"), lambda item: _audiences(self)[item.audience]),
            Col(self.tr("When"), lambda item: item.notice.moment, sort=lambda item: item.at),
        ]
        self.table.show_rows(columns, found)
        added = [item for item in found if item.id not in known]
        if added or self.table.current() is None:
            self.table.select(next(iter(added or found), None))
        self.print_button.setEnabled(bool(announcements.on_show(self.desk)))
        self._offer()

    def _offer(self) -> None:
        item = self.table.current()
        for each in (self.edit, self.remove):
            each.setEnabled(item is not None)
        for state, each in self.moves.items():
            each.setEnabled(item is not None and item.state is not state)

    def _with_chosen(self, command: Callable[[Item], object]) -> None:
        if item := self.table.current():
            self.attempt(lambda: command(item))

    def _move(self, state: State) -> None:
        self._with_chosen(lambda item: announcements.set_state(self.desk, item.id, state))

    def _edit(self, item: Item | None) -> None:
        WritingDialog(self, self.desk, item).open()

    def _print(self) -> None:
        self.reject()
        PreviewDialog(self.workspace, ["announcements"]).open()


class WritingDialog(Dialog):
    def __init__(self, parent: QWidget, desk: Desk, item: Item | None) -> None:
        super().__init__(parent, self.tr("Announcement"), self.tr("Keep"))
        self._desk, self._item = desk, item
        self.subject, self.text = QLineEdit(item.subject if item else ""), QPlainTextEdit(tabChangesFocus=True)
        self.text.setPlainText(item.text if item else "")
        self.audience = QComboBox()
        for audience, name in _audiences(self).items():
            self.audience.addItem(name, audience)
        self.audience.setCurrentIndex(list(Audience).index(item.audience) if item else 0)
        self.shown = ticked(QCheckBox(self.tr("&Show it now; otherwise it is a draft"), self))
        self.shown.setVisible(item is None)
        form = Form()
        form.add(self.tr("Subject"), self.subject)
        form.add(self.tr("Text"), self.text)
        form.add(self.tr("For"), self.audience, self.tr("One for directors is never displayed, published or printed."))
        form.addRow("", self.shown)
        action(self, self.tr("Keep"), self.accept, "Ctrl+Return|Ctrl+Enter")
        self.set_body(form)
        self.resize(560, 340)
        self.subject.setFocus()

    def submit(self) -> None:
        written = self.subject.text(), self.text.toPlainText(), self.audience.currentData()
        if self._item is None:
            announcements.write(self._desk, *written, show=self.shown.isChecked())
        else:
            announcements.change(self._desk, self._item.id, *written)
