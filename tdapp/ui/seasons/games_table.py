"""Dated games as a table, on which results are entered."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from tdapp.director.charts import Drawn
from tdapp.director.seasons.games import GameRow
from tdapp.engine.matchplay import winning_side
from tdapp.engine.profiles import Profile
from tdapp.engine.words import both_names
from tdapp.ui.rowtable import CENTRE, Col, RowTable
from tdapp.ui.seasons.parts import date


class GamesTable(RowTable[GameRow]):
    def __init__(self) -> None:
        super().__init__(self.tr("Games"), lambda game: game.id)
        self._typed = ""
        self.chosen.connect(self._forget_number)

    def show_games(self, rows: list[GameRow], profile: Profile, sides: tuple[str, str]) -> None:
        def side(index: int) -> Col[GameRow]:
            def text(game: GameRow) -> str:
                seat = game.seats[index]
                mark = " *" * (profile.has_colours and seat.entry == game.challenger)
                return f"{both_names(seat.name, seat.latin_name)}  {seat.rank}".rstrip() + mark

            def won(game: GameRow) -> bool:
                return game.is_over and winning_side(list(filter(None, game.results)), profile, 1) == index

            tip = self.tr("* is the challenger.") * any(game.challenger and profile.has_colours for game in rows)
            return Col(sides[index], text, stretch=True, most=220, widest="M" * 14, bold=won, tip=tip)

        columns: list[Col[GameRow]] = [
            Col(
                self.tr("Table"),
                lambda game: game.table if game.seated else None,
                CENTRE,
                lambda game: (game.seated and game.table) or 10**6,
                bold=lambda game: game.is_on,
            ),
            date(self.tr("Date"), lambda game: game.day),
            *[Col[GameRow](self.tr("Pool"), lambda game: game.where)] * any(game.where for game in rows),
            side(0),
            Col(self.tr("Result"), lambda game: game.result or "·", CENTRE, widest="no result", bold=lambda _: True),
            side(1),
            *[Col[GameRow](self.tr("Hcp"), lambda game: game.game.handicap or None, CENTRE)] * profile.has_handicap,
            Col(self.tr("Remark"), lambda game: game.remark, stretch=True, most=420, widest="M" * 30),
        ]
        self.show_rows(columns, rows)

    def match(self) -> Drawn | None:
        if (game := self.current()) is None:
            return None
        return Drawn(game.id, 0, game.table, tuple(s.name for s in game.seats), game.result, game.is_over)

    def go_to_open_match(self) -> None:
        """The next at a table. With none left nothing stays selected, so that one key too many changes nothing."""
        start = self.rows.index(game) if (game := self.current()) else 0
        self.select(next((game for game in (*self.rows[start:], *self.rows[:start]) if game.is_on), None))

    def keyboardSearch(self, search: str) -> None:
        """Letters are result keys here."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isascii() and event.text().isdigit():
            typed = self._typed + event.text()
            self.select(next((game for game in self.rows if game.is_on and str(game.table) == typed), None))
            self._typed = typed
            return
        if event.key() != Qt.Key.Key_Shift:
            self._forget_number()
        super().keyPressEvent(event)

    def _forget_number(self) -> None:
        self._typed = ""
