"""The preview of a list of players: what each line will do, before anything is saved."""

from collections import Counter
from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox

from tdapp.director.people.player_fields import FIELDS
from tdapp.director.transfer import importing
from tdapp.director.transfer.import_plan import Outcome, PlannedLine, plan_import
from tdapp.director.transfer.importing import EventPlayers, ListReading, PlayerList
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.dialog import Dialog
from tdapp.ui.kit.rowtable import LEFT, RIGHT, Col, RowTable
from tdapp.ui.kit.tasks import Tasks
from tdapp.ui.kit.widgets import STRETCH, ShortLabel, button, column, label, row, ticked
from tdapp.ui.registration.list_choices import ListChoices

Reread = Callable[[importing.Choices], PlayerList]
_SHOWN = (
    "family_name",
    "given_name",
    "latin_name",
    "rank",
    "title",
    "rating",
    "club",
    "country",
    "school",
    "team",
    "birth_date",
    "sex",
)


class ImportDialog(Dialog):
    def __init__(
        self,
        workspace: Workspace,
        source: PlayerList,
        name: str,
        save: Callable[[PlayerList, bool], object],
        reread: Reread | None = None,
    ) -> None:
        """``reread`` reads the file again as it is now, once the director has mended it."""
        super().__init__(workspace.window, self.tr("Import players from {0}").format(name), self.tr("Import"))
        self._workspace, self._source, self._save = workspace, source, save
        self._tasks = Tasks()
        self.summary = ShortLabel()
        self.table = RowTable[PlannedLine](
            self.tr("Players to import"), lambda planned: planned.line, quiet=lambda p: p.outcome is Outcome.SKIP
        )
        self.note = label(wrap=True)
        self.table.chosen.connect(self._show_note)
        self.table.placeholder = self.tr("There are no players below the headings.")
        # Last year's players are not at the door yet.
        self.here = ticked(
            QCheckBox(self.tr("They are all &here: check them in")), not isinstance(source, EventPlayers)
        )
        self.read_again = button(self.tr("&Read the file again"), lambda: self._start(reread) if reread else None)
        self._can_reread = reread is not None
        self.panel = ListChoices(source) if isinstance(source, ListReading) else None
        preview = column(
            row(self.summary, STRETCH, self._tasks), self.table, self.note, row(self.here, STRETCH, self.read_again)
        )
        self.set_body(row(self.panel, preview) if self.panel else preview)
        if self.panel:
            self.panel.changed.connect(self._choices_changed)
        self.resize(min(1240, workspace.window.width() - 40), min(640, workspace.window.height() - 40))
        self._show(source)
        (self.ok if self.ok.isEnabled() else self.table).setFocus()

    def submit(self) -> None:
        self._save(self._source, self.here.isChecked())

    def done(self, result: int) -> None:
        self._tasks.shut_down()
        super().done(result)

    def _choices_changed(self) -> None:
        assert isinstance(self._source, ListReading)
        content = self._source.content
        self._start(lambda choices: importing.read_list(content, choices))

    def _start(self, read: Reread) -> None:
        choices = importing.for_stage(*self._workspace.at, self.panel.choices if self.panel else None)
        self.ok.setEnabled(False)
        self._tasks.start(self.tr("Reading…"), lambda: read(choices), self._show, self.failed, stop=lambda: None)
        self._tasks.cancel_button.hide()

    def _show(self, source: PlayerList) -> None:
        self._source = source
        reading = source if isinstance(source, ListReading) else None
        if self.panel and reading:
            self.panel.show_reading(reading)
        plan = plan_import(*self._workspace.at, source)
        self.table.show_rows(self._columns(plan), plan)
        counts = Counter(planned.outcome for planned in plan)
        parts = [
            self.tr("{0} to add").format(counts[Outcome.ADD]),
            self.tr("{0} to update").format(counts[Outcome.UPDATE]),
            self.tr("{0} to skip").format(counts[Outcome.SKIP]),
            *([self.tr("{0} bad").format(counts[Outcome.BAD])] if counts[Outcome.BAD] else []),
        ]
        self.summary.setText(" · ".join(parts))
        self.here.setVisible(all(player.checked_in is None for player in source.players))
        bad = [planned for planned in plan if planned.outcome is Outcome.BAD]
        trouble = reading.trouble if reading else ""
        self.ok.setEnabled(not bad and not trouble)
        self.read_again.setVisible(self._can_reread and bool(bad or trouble))
        if trouble:
            self.banner.refuse(trouble)
        elif bad:
            advice = self.tr("Nothing is imported while a line is bad. Mend the list, or correct the columns.")
            if reading and reading.needs_date_order:
                advice = self.tr("Under Dates, choose whether the day or the month comes first.")
            self.banner.refuse("\n".join([advice, *(self.tr("Line {0}: {1}").format(p.line, p.note) for p in bad)]))
            self.table.select(bad[0])
        else:
            guessed = self.tr("No heading names the players, so the columns are guessed from their cells. Check them.")
            self.banner.warn("\n".join([*([guessed] if reading and reading.table.by_content else []), *source.notices]))

    def _show_note(self) -> None:
        """In full, since its column is narrow."""
        planned = self.table.current()
        self.note.setText(planned.note[:400] if planned else "")

    def _columns(self, plan: list[PlannedLine]) -> list[Col[PlannedLine]]:
        outcomes = {
            Outcome.ADD: self.tr("Add"),
            Outcome.UPDATE: self.tr("Update"),
            Outcome.SKIP: self.tr("Skip"),
            Outcome.BAD: self.tr("✖ Bad"),
        }

        def field(key: str) -> Col[PlannedLine]:
            def text(planned: PlannedLine) -> object:
                value = getattr(planned.player, key)
                return self._workspace.rules.ratings.text(value, planned.player.rank) if key == "rating" else value

            return Col(FIELDS[key].label, text, RIGHT if key in ("rank", "rating") else LEFT)

        fields = [field(key) for key in _SHOWN]
        return [
            Col(self.tr("Line"), lambda planned: planned.line, RIGHT, lambda planned: planned.line),
            Col(self.tr("Action"), lambda p: outcomes[p.outcome], bold=lambda p: p.outcome is Outcome.BAD),
            fields[0],
            *(each for each in fields[1:] if any(map(each.shown, plan))),
            Col(self.tr("Note"), lambda planned: planned.note, stretch=True, most=160),
        ]
