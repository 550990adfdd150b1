"""Dated games as a table, on which results are entered."""

from PySide6.QtCore import QRect

from tdapp.director.places.charts import Drawn
from tdapp.director.reading.stage import Rules
from tdapp.director.seasons.games import GameRow
from tdapp.engine.words import both_names
from tdapp.ui.kit.rowtable import CENTRE, Col, RowTable
from tdapp.ui.seasons.parts import date


class GamesTable(RowTable[GameRow]):
    def __init__(self) -> None:
        super().__init__(self.tr("Games"), lambda game: game.id)

    def show_games(self, rows: list[GameRow], rules: Rules, sides: tuple[str, str]) -> None:
        profile = rules.profile

        def side(index: int) -> Col[GameRow]:
            def text(game: GameRow) -> str:
                seat = game.seats[index]
                mark = " *" if profile.has_colours and seat.entry == game.challenger else ""
                return f"{both_names(seat.name, seat.latin_name)}  {seat.rank}".rstrip() + mark

            def won(game: GameRow) -> bool:
                return game.is_won_by(index, rules)

            tip = (
                self.tr("* is the challenger.") if any(game.challenger and profile.has_colours for game in rows) else ""
            )
            return Col(sides[index], text, stretch=True, most=320, widest="M" * 14, bold=won, tip=tip)

        columns: list[Col[GameRow]] = [
            Col(
                self.tr("Table"),
                lambda game: game.table if game.seated else None,
                CENTRE,
                lambda game: (game.seated and game.table) or 10**6,
                bold=lambda game: game.is_on,
            ),
            date(self.tr("Date"), lambda game: game.day),
            *([Col[GameRow](self.tr("Pool"), lambda game: game.where)] if any(game.where for game in rows) else []),
            side(0),
            Col(self.tr("Result"), lambda game: game.result or "·", CENTRE, widest="no result", bold=lambda _: True),
            side(1),
            *(
                [Col[GameRow](self.tr("Hcp"), lambda game: game.game.handicap or None, CENTRE)]
                if profile.has_handicap
                else []
            ),
            Col(self.tr("Remark"), lambda game: game.remark, stretch=True, most=420, widest="M" * 12),
        ]
        self.show_rows(columns, rows)

    def match(self) -> Drawn | None:
        return _drawn(game) if (game := self.current()) else None

    def matches(self) -> list[Drawn]:
        return list(map(_drawn, self.rows))

    def selected_frame(self) -> QRect:
        return self.visualRect(self.currentIndex())

    def select_match(self, match_id: int | None) -> None:
        self.select(next((game for game in self.rows if game.id == match_id), None))

    def keyboardSearch(self, search: str) -> None:
        """Letters are result keys here."""


def _drawn(game: GameRow) -> Drawn:
    table = game.table if game.seated else None
    return Drawn(game.id, 0, table, tuple(seat.name for seat in game.seats), game.result, game.is_over, game.seen)
