"""The display's options, and publishing."""

import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSpinBox

from tdapp.director.hall.content import Publishing
from tdapp.director.setup import event
from tdapp.engine.errors import Refusal
from tdapp.reports.hall import Topic
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.hall.options import PERCENT, SECONDS, Options
from tdapp.ui.kit import preferences
from tdapp.ui.kit.dialog import Dialog, Form
from tdapp.ui.kit.files import ask_to_save, file_name, unused_path
from tdapp.ui.kit.tasks import Tasks
from tdapp.ui.kit.widgets import button, column, holder, label, row, ticked


class OptionsDialog(Dialog):
    def __init__(self, workspace: Workspace, chosen: Callable[[Options], object]) -> None:
        super().__init__(workspace.window, self.tr("Hall display"), self.tr("Apply"))
        self._chosen, options = chosen, Options.load()
        names = {
            Topic.ANNOUNCEMENTS: self.tr("Announcements"),
            Topic.PLAYERS: self.tr("Players, before round 1"),
            Topic.QUEUE: self.tr("Who is on and who is next; open challenges"),
            Topic.BOARDS: self.tr("Games between programs"),
            Topic.PAIRINGS: self.tr("Pairings"),
            Topic.BRACKET: self.tr("Brackets"),
            Topic.STANDINGS: self.tr("Standings"),
            Topic.CLOCK: self.tr("The clock, on a page of its own"),
        }
        self.topics = {
            topic: ticked(QCheckBox(name), topic.value not in options.hidden) for topic, name in names.items()
        }
        self.seconds = QSpinBox(minimum=SECONDS[0], maximum=SECONDS[-1], value=options.seconds, suffix=self.tr(" s"))
        self.percent = QSpinBox(
            minimum=PERCENT[0], maximum=PERCENT[-1], value=options.percent, suffix=" %", singleStep=10
        )
        self.dark = ticked(QCheckBox(self.tr("Light letters on a dark ground")), options.dark)
        self.short_names = ticked(QCheckBox(self.tr("Short names only, such as Ola B.")), options.short_names)
        self.wall = QComboBox()
        self.wall.addItem(self.tr("Any but this one"), "")
        for screen in QGuiApplication.screens():
            if screen is not workspace.window.screen():
                self.wall.addItem(
                    f"{screen.name()} ({screen.size().width()} × {screen.size().height()})", screen.name()
                )
        self.wall.setCurrentIndex(max(0, self.wall.findData(options.screen)))
        form = Form()
        form.add(self.tr("Show in turn"), holder(column(*self.topics.values())))
        form.add(self.tr("Each page for"), self.seconds)
        form.add(self.tr("Type size"), self.percent, self.tr("Larger type carries further, and takes more pages."))
        form.add(self.tr("Screen"), self.wall)
        form.addRow("", self.dark)
        form.addRow("", self.short_names)
        self.set_body(form)

    def submit(self) -> None:
        hidden = tuple(topic.value for topic, box in self.topics.items() if not box.isChecked())
        if len(hidden) == len(self.topics):
            raise Refusal(self.tr("Tick at least one thing to show."))
        options = Options(
            self.seconds.value(),
            self.percent.value(),
            self.dark.isChecked(),
            self.short_names.isChecked(),
            hidden,
            self.wall.currentData(),
        )
        options.save()
        self._chosen(options)


class PublishDialog(Dialog):
    """It offers the file and the choice of the last time, so that publishing again is two keys."""

    def __init__(self, workspace: Workspace, tell: Callable[[str], object]) -> None:
        super().__init__(workspace.window, self.tr("Publish as a web page"), self.tr("Publish"))
        self._workspace, self._tell, source = workspace, tell, workspace.desk.path
        self._known = {Path(preferences.text("page")) if preferences.text("page-of") == str(source) else None}
        usual = unused_path(source.parent, file_name(event.details(workspace.desk).name), ".html")
        self.file = QLineEdit(str(next(iter(self._known)) or usual))
        self.file.setAccessibleName(self.tr("File"))
        self.short_names = QCheckBox(self.tr("&Short names only, such as Ola B., and no clubs"))
        self.short_names.setChecked(bool(preferences.text("page-short")))
        self.look, self.tasks = QCheckBox(self.tr("Then &open it in the browser")), Tasks()
        about = self.tr(
            "One file with what the hall display shows, to put on a web site or send to a chat group. "
            "It has no drafts, contact details or notes."
        )
        where = row(label(self.tr("File")), self.file, button(self.tr("&Choose…"), self._choose))
        self.set_body(label(about, wrap=True), where, self.short_names, self.look, self.tasks)
        self.setMinimumWidth(620)
        self.file.textChanged.connect(self._ask_again)
        self.finished.connect(self.tasks.shut_down)

    def submit(self) -> None:
        source = self._workspace.desk.path
        out = source.parent / os.path.expanduser(self.file.text().strip())  # noqa: PTH111 (Path's raises for an unknown user)
        job = Publishing(source, out, self.short_names.isChecked())
        job.check(replacing=self.override or out in self._known)
        self._workspace.compute(self.tr("Publishing…"), job, lambda _: self._done(job), self.failed, self.tasks)

    def submitted(self) -> None:
        """It closes once the page is written."""

    def _choose(self) -> None:
        if path := ask_to_save(self, self.tr("Publish as"), Path(self.file.text()), {".html": self.tr("Web page")}):
            self._known.add(path)
            self.file.setText(str(path))

    def _ask_again(self) -> None:
        self.override = False
        self.ok.setText(self.tr("Publish"))

    def _done(self, job: Publishing) -> None:
        for key, text in (
            ("page", str(job.out)),
            ("page-of", str(job.path)),
            ("page-short", "yes" if job.short else ""),
        ):
            preferences.set_text(key, text)
        self._tell(self.tr("Published as {0}.").format(job.out))
        if self.look.isChecked():
            QDesktopServices.openUrl(QUrl.fromLocalFile(job.out))
        super().submitted()
