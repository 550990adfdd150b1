"""The columns of the player list, which follow the game and what has been filled in."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QCoreApplication

from tdapp.director.papers.documents import ATTENDANCE
from tdapp.director.people.player_fields import FIELDS, fields_for
from tdapp.director.people.players import PlayerRow
from tdapp.engine.entries.lifecycle import EntryState
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.words import count, fold, listing
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.rowtable import LEFT, RIGHT, Col
from tdapp.ui.registration import dialogs


class PlayerColumns:
    """No QObject: one is made at every refresh, and Python may collect it on any thread."""

    def __init__(self, workspace: Workspace, players: Sequence[PlayerRow]) -> None:
        self._workspace, self._players = workspace, players
        self._sizes, self._boards = Counter(player.entry for player in players), workspace.rules.settings.boards

    def tr(self, text: str) -> str:
        return QCoreApplication.translate("PlayerColumns", text)

    def columns(self, toggle: Callable[[Sequence[PlayerRow]], object]) -> list[Col[PlayerRow]]:
        offered = {each.key: each for each in fields_for(self._workspace.rules.profile)}
        tip = self.tr("The pairing number, by rating, title and name")
        number = Col[PlayerRow](self.tr("No."), lambda p: p.number, RIGHT, lambda p: (not p.number, p.number), tip=tip)

        def field(
            key: str, sort: Callable[[PlayerRow], Any] | None = None, *, stretch: bool = False, heading: str = ""
        ) -> Col[PlayerRow]:
            return Col(
                heading or offered.get(key, FIELDS[key]).label,
                lambda p: p.fields[key],
                RIGHT if key in ("rank", "rating", "correction") else LEFT,
                sort,
                stretch,
                tip=offered.get(key, FIELDS[key]).help,
                edit=lambda p, text: self._workspace.attempt(
                    lambda: dialogs.edit_players(self._workspace, [p], {key: text})
                ),
            )

        def used(key: str) -> bool:
            return any(player.fields[key] for player in self._players)

        columns = [
            Col[PlayerRow](
                self.tr("Here"),
                lambda _: "",
                sort=lambda p: list(Attendance).index(p.attendance),
                tip=self.tr("Only players who are checked in are drawn."),
                checked=lambda p: p.attendance is Attendance.HERE,
                toggle=lambda p: toggle([p]),
            ),
            *self._team_columns(),
            *([number] if any(player.number for player in self._players) else []),
            field("family_name", lambda p: fold(p.fields["latin_name"] or p.name), stretch=True),
            *([field("given_name", stretch=True)] if "given_name" in offered or used("given_name") else []),
            *([field("address", stretch=True)] if "address" in offered else []),
            *([field("latin_name", stretch=True)] if used("latin_name") else []),
            *([field("rank", lambda p: -p.rank_number)] if self._workspace.rules.profile.has_ranks else []),
            *([field("title")] if "title" in offered else []),
            field("rating", lambda p: (p.rating is None, -(p.rating or 0))),
            *([field("fide"), field("birth_date")] if "fide" in offered else []),
            field("club", stretch=True),
            *(field(key, stretch=True) for key in ("school", "team") if used(key)),
            field("country"),
        ]
        if any(player.start_score is not None for player in self._players):
            start = self.tr("The McMahon start score")
            columns.append(
                Col(self.tr("Start"), lambda p: p.start_score, RIGHT, lambda p: -(p.start_score or 0), tip=start)
            )
            columns.append(field("correction", heading=self.tr("Corr.")))
        return [*columns, Col(self.tr("Notes"), self._notes, stretch=True, widest=self.tr("Not here yet · same name"))]

    def _team_columns(self) -> list[Col[PlayerRow]]:
        if not any(player.plays_for for player in self._players):
            return []
        boards = self._boards
        team = Col[PlayerRow](
            self.tr("Plays for"),
            lambda p: p.plays_for,
            sort=lambda p: (not p.plays_for, fold(p.plays_for or p.name), p.entry, p.position),
            stretch=True,
            most=220,
            tip=self.tr("A pair or a team is checked in, drawn and ranked as one. Ctrl+J changes it."),
            bold=lambda p: p.position == 1,
        )
        board = Col[PlayerRow](
            self.tr("Board"),
            lambda p: self.tr("Reserve") if p.position > boards else p.position or None,
            RIGHT,
            lambda p: (not p.position, p.position),
        )
        return [team, board] if boards > 1 else [team]

    def _notes(self, player: PlayerRow) -> str:
        fields = player.fields
        notes = (
            player.state is not EntryState.REGISTERED and player.state.label,
            player.attendance is not Attendance.HERE and ATTENDANCE[player.attendance],
            player.position <= 1
            and self._sizes[player.entry] < self._boards
            and self.tr("⚠ {0} for {1} boards").format(count(self._sizes[player.entry], "player"), self._boards),
            player.has_twin and self.tr("⚠ same name"),
            player.skips and self.tr("skips {0}").format(listing(player.skips)),
            fields["standby"] and self.tr("standby"),
            fields["fixed_table"] and self.tr("table {0}").format(fields["fixed_table"]),
            fields["event_rank"] and self.tr("plays as {0}").format(fields["event_rank"]),
            player.event_rating and self.tr("event rating {0}").format(player.event_rating),
            player.apart and self.tr("apart: {0}").format(listing(player.apart)),
        )
        return " · ".join(note for note in notes if isinstance(note, str) and note)
