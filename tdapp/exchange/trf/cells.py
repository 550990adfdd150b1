"""What a report gives for each player: a pairing number, and a cell for each round."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.stage.system import View
from tdapp.engine.systems.chess import trf
from tdapp.engine.systems.chess.cards import DRAW, LOSS, WIN, Kind, Scale
from tdapp.engine.systems.chess.settings import DutchSettings
from tdapp.engine.systems.chess.trf import Cell
from tdapp.engine.systems.registry import system_named
from tdapp.engine.words import fold
from tdapp.exchange.base.outgoing import Outgoing, Remarks
from tdapp.exchange.base.records import GameRecord, RoundRecord

_UNRATED = {rated: unrated for unrated, rated in trf.UNRATED.items()}


class Cards:
    """Players are positions in the outgoing record."""

    def __init__(self, outgoing: Outgoing, remarks: Remarks) -> None:
        self.outgoing, self.record, self.remarks = outgoing, outgoing.record, remarks
        record = outgoing.record
        system = system_named(record.system)
        self.view = system.view
        self.swiss = system.defaults.changed(record.settings) if isinstance(system.defaults, DutchSettings) else None
        pools = {entrant.spot.pool for entrant in outgoing.entrants if entrant.spot}
        self.is_round_robin = self.view is View.POOLS and len(pools) == 1
        self.scale = self.swiss.scale if self.swiss else _scale_of(record.settings)
        if Fraction(record.settings.get("forfeit_win", self.scale.win)) != self.scale.win:
            remarks.lost.append(
                "A win by forfeit earns what any win does in this format, so its points may differ from the standings."
            )
        self.paired = len(record.rounds)
        self.planned = max(self.paired, int(record.settings.get("rounds", 0)))
        self.numbers = self._numbers()
        """The players' numbers in the file, in that order."""
        self.cells: dict[int, list[Cell]] = {player: [] for player in self.numbers}
        for number, round_ in enumerate(record.rounds, 1):
            own = dict(each for game in round_.games for each in self._game(game)) | self._byes(number, round_)
            for player, row in self.cells.items():
                row.append(own.get(player) or self._missed(player, number))
        # An engine learns from the next round's cell who is not to be paired.
        for player, cell in self.away(self.paired + 1).items():
            self.cells[player].append(cell)

    def points(self, player: int) -> Fraction:
        lost = sum(penalty.points for penalty in self.record.penalties if penalty.player == player)
        return sum((cell.points(self.scale) for cell in self.cells[player]), LOSS) - lost

    def away(self, number: int) -> dict[int, Cell]:
        """Who will not be paired in a round to come. A pause holds for the next one only."""
        away = {}
        for player in self.numbers if self.swiss and number <= self.planned else ():
            entrant = self.outgoing.entrants[player]
            is_out = number in entrant.skips or entrant.attendance is Attendance.WITHDRAWN
            if is_out or (number == self.paired + 1 and not entrant.is_due(number)):
                away[player] = self._missed(player, number)
        return away

    def _numbers(self) -> dict[int, int]:
        """Where the system has none, or has several pools, the players are numbered by rating."""
        entrants = self.outgoing.entrants
        if self.swiss or self.is_round_robin:
            numbered = sorted((entrant.spot.number, player) for player, entrant in enumerate(entrants) if entrant.spot)
            return {player: number for number, player in numbered}
        listed = frozenset[int]().union(*(round_.placed for round_ in self.record.rounds))
        listed = listed or frozenset(self.outgoing.in_state([Attendance.HERE]))
        order = sorted(listed, key=lambda player: (-(entrants[player].rating or 0), fold(entrants[player].name)))
        return {player: number for number, player in enumerate(order, 1)}

    def _game(self, game: GameRecord) -> Iterator[tuple[int, Cell]]:
        result = game.result
        kind = Kind.PENDING if result is None else Kind.FORFEIT if result.forfeit else Kind.PLAYED
        for side, (own, other) in enumerate(((game.first, game.second), (game.second, game.first))):
            code = trf.CODE_OF[kind, result.scores[side] if result else LOSS]
            yield own, Cell(self.numbers[other], "wb"[side], _UNRATED.get(code, code) if game.unrated else code)

    def _byes(self, number: int, round_: RoundRecord) -> dict[int, Cell]:
        scale = self.scale
        if self.view is View.POOLS:
            earns = Fraction(self.record.settings["bye"])
            rest = Cell(code=self.record.origin.get("trf", {}).get("rests") or "Z")
            rest = rest if rest.points(scale) == earns else Cell(code="U" if earns else "Z")
            return dict.fromkeys(self.numbers.keys() - RoundRecord(round_.games).placed, rest)
        same = {scale.absence: "Z", scale.draw: "H", scale.win: "F"}.get(scale.pairing_bye)
        for others in self.outgoing.players_with(f"Round {number} has a second pairing bye", round_.byes[1:]):
            if same:
                self.remarks.lost.append(f"{others} A TRF holds one, so it is written as the requested bye {same}.")
            else:
                self.remarks.obstacles.append(f"{others} A TRF holds one. Make it a requested bye.")
        return {player: Cell(code="U" if player == round_.byes[0] else same or "Z") for player in round_.byes}

    def _missed(self, player: int, number: int) -> Cell:
        share = dict(self.outgoing.entrants[player].asked_byes).get(number, LOSS)
        return Cell(code={WIN: "F", DRAW: "H"}.get(share, "Z"))


def _scale_of(settings: Mapping[str, str]) -> Scale:
    """Of a system that is not FIDE's Swiss, as far as it has points of its own."""
    if "forfeit_loss" not in settings:
        return Scale()
    win, draw, loss, bye, absence = (Fraction(settings[key]) for key in ("win", "draw", "loss", "bye", "forfeit_loss"))
    return Scale(win, draw, loss, bye or win, absence)
