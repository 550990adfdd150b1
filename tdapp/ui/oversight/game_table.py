"""A table of the event's games."""

from collections.abc import Sequence

from tdapp.director.oversight.game_list import GameRow
from tdapp.ui.kit.rowtable import CENTRE, RIGHT, Col, RowTable


class GameTable(RowTable[GameRow]):
    def __init__(self) -> None:
        super().__init__(self.tr("Games"), lambda game: game.match)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.placeholder = self.tr("No games yet.")

    def show_games(self, games: Sequence[GameRow]) -> None:
        order = {game.match: number for number, game in enumerate(games)}
        columns: list[Col[GameRow]] = [
            *(
                [Col[GameRow](self.tr("Stage"), lambda g: g.stage, stretch=True, most=160)]
                if any(g.stage for g in games)
                else []
            ),
            Col(self.tr("When"), lambda g: g.when, sort=lambda g: order[g.match]),
            Col(self.tr("Table"), lambda g: g.table, RIGHT, sort=lambda g: g.table or 0),
            Col(self.tr("Player"), lambda g: g.sides[0], stretch=True),
            Col(self.tr("Result"), lambda g: g.result, CENTRE, widest="annulled"),
            Col(self.tr("Against"), lambda g: g.others, stretch=True),
            Col(self.tr("Notes"), lambda g: ", ".join(g.marks), stretch=True, widest="by ruling, unrated"),
        ]
        self.show_rows(columns, games)
