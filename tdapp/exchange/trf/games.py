"""The rounds of a TRF, from the two sides that it gives of each game."""

from collections import Counter
from fractions import Fraction

from tdapp.engine.errors import Refusal
from tdapp.engine.game.results import Result
from tdapp.engine.systems.chess.cards import Kind, Scale
from tdapp.engine.systems.chess.trf import UNRATED, Cell
from tdapp.engine.words import listing
from tdapp.exchange.base.records import GameRecord, RoundRecord
from tdapp.exchange.trf.sheet import Row, Sheet


def rounds_paired(sheet: Sheet) -> int:
    """Later cells can only be byes and absences that were entered in advance."""
    cells = (each for row in sheet.rows.values() for each in enumerate(row.cells, 1))
    return max((number for number, cell in cells if cell.opponent), default=0)


def check_games(sheet: Sheet) -> None:
    """Raises `BadFile` with every game whose two sides do not agree."""
    for row in sheet.rows.values():
        for number, cell in enumerate(row.cells, 1):
            with sheet.problems.at(row.line):
                if cell.opponent:
                    _check(sheet, row, number)
    sheet.problems.refuse_if_any()


def read_rounds(sheet: Sheet, scale: Scale) -> tuple[RoundRecord, ...]:
    """A TRF has no board numbers, so the games are put in FIDE's order."""
    positions = {number: position for position, number in enumerate(sheet.rows)}
    scores, rounds = dict.fromkeys(sheet.rows, Fraction(0)), []

    def board(game: tuple[int, int]) -> tuple[Fraction, Fraction, int]:
        higher, lower = sorted(game, key=lambda player: (-scores[player], player))
        return -scores[higher], -scores[lower], higher

    for number in range(1, rounds_paired(sheet) + 1):
        cells = {player: row.cell(number) for player, row in sheet.rows.items()}
        pairs = [(p, cell.opponent) for p, cell in cells.items() if cell.opponent and _has_white(p, cell, cells)]
        games = tuple(
            GameRecord(
                table,
                positions[white],
                positions[black],
                result=_result(cells[white], cells[black]),
                unrated=cells[white].code in UNRATED or cells[black].code in UNRATED,
            )
            for table, (white, black) in enumerate(sorted(pairs, key=board), 1)
        )
        byes = [player for player, cell in cells.items() if cell.code == "U"]
        if byes[1:]:
            sheet.notices.append(f"Round {number} has more than one pairing bye: numbers {listing(byes)}.")
        rounds.append(RoundRecord(games, tuple(positions[player] for player in byes)))
        for player, cell in cells.items():
            scores[player] += cell.points(scale)
    return tuple(rounds)


def meetings(sheet: Sheet) -> Counter[frozenset[int]]:
    """How often each two players were paired."""
    pairs = ((row.number, cell.opponent) for row in sheet.rows.values() for cell in row.cells)
    return Counter(frozenset(pair) for pair in pairs if pair[0] < pair[1])


def _has_white(player: int, cell: Cell, cells: dict[int, Cell]) -> bool:
    """A forfeit may have no colours. The lower number then stands first."""
    theirs = cells[cell.opponent].colour
    return cell.colour == "w" or theirs == "b" or (cell.colour == theirs and player < cell.opponent)


def _result(white: Cell, black: Cell) -> Result | None:
    if white.code == " ":
        return None
    (kind, first), (_, second) = white.meaning, black.meaning
    return Result((first, second), forfeit=kind is Kind.FORFEIT)


def _check(sheet: Sheet, row: Row, number: int) -> None:
    own = row.cell(number)
    if own.opponent == row.number:
        raise Refusal(f"In round {number}, player {row.number} is their own opponent.")
    if (other := sheet.rows.get(own.opponent)) is None:
        raise Refusal(f"In round {number}, the opponent {own.opponent} is not in the file.")
    theirs, where = other.cell(number), f"{other.number} (line {other.line})"
    if theirs.opponent != row.number:
        instead = f"plays {theirs.opponent}" if theirs.opponent else "has no game"
        raise Refusal(f"In round {number}, player {row.number} plays {where}, who {instead}.")
    if other.line < row.line:
        return
    both = f"In round {number}, players {row.number} and {where}"
    (kind, share), (their_kind, their_share) = own.meaning, theirs.meaning
    if own.colour == theirs.colour != "-":
        raise Refusal(f"{both} both have {'White' if own.colour == 'w' else 'Black'}.")
    if kind is not their_kind or share + their_share > 1:
        codes = (cell.code.strip() or "a blank" for cell in (own, theirs))
        raise Refusal(f"{both} have results that contradict each other: {' against '.join(codes)}.")
    if own.colour == theirs.colour and kind is not Kind.FORFEIT:
        raise Refusal(f"{both} have no colours, which only a forfeit may lack.")
