"""Read the EGF's result table (.h9, .h0, .h1...)."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

from tdapp.engine.errors import BadFile, Refusal
from tdapp.engine.ranks import STRONGEST, WEAKEST, rank_name, rank_number, read_rank
from tdapp.engine.results import Result
from tdapp.engine.words import count, decimal, read_number, tidy
from tdapp.exchange.days import read_days
from tdapp.exchange.problems import MOST_ROUNDS, Problems
from tdapp.exchange.records import GameRecord, PlayerRecord, RoundRecord, TournamentRecord

_TAG = re.compile(r";\s*([A-Za-z]{2})\[(.*)\]")
_CELL = re.compile(r"([0-9]{1,5})([-+=?])([/!]?)([bw?]?)([0-9]?)", re.IGNORECASE)
_HEAD = re.compile(r"(?:\d+\.? )?(\S.*?) (\d\d?(?: ?(?:kyu|dan|[kdp]))?) ([A-Z]{2}|--|\?\?)(?: (.*))?", re.IGNORECASE)
_POINTS = {"+": Fraction(1), "=": Fraction(1, 2), "-": Fraction(0), "?": Fraction(0)}
_EVEN = 9


@dataclass(frozen=True)
class _Cell:
    opponent: int
    """A row number from 1. It is 0 for a round without a game."""
    sign: str
    forfeit: bool
    colour: str
    handicap: int | None


@dataclass(frozen=True)
class _Row:
    player: PlayerRecord
    cells: tuple[_Cell, ...]
    scores: tuple[Fraction, ...]


def is_table(text: str) -> bool:
    lines = text[:50_000].split("\n")
    if any((tag := _TAG.match(line.strip())) and tag[1].upper() in ("EV", "HA", "DT") for line in lines):
        return True
    rows = [tidy(line)[:400] for line in lines if line.strip() and not line.lstrip().startswith(";")][:20]
    return 2 * sum(bool(_HEAD.fullmatch(row) and any(map(_CELL.fullmatch, row.split()))) for row in rows) > len(rows)


def read_table(text: str, path: Path) -> TournamentRecord:
    """Raises `BadFile` with every problem and its line."""
    problems, notices, rows = Problems(path.name), list[str](), list[_Row]()
    tags: dict[str, str] = {}
    for number, line in problems.numbered(text):
        if tag := _TAG.match(line.strip()):
            tags[tag[1].upper()] = tidy(tag[2])
        elif body := tidy(line.partition(";")[0]):
            with problems.at(number):
                rows.append(_row(body, number))
            problems.limit_players(len(rows))
    # Opponents go by row number, so nothing more can be checked once a row is unread.
    problems.refuse_if_any()
    if not rows:
        raise BadFile(path.name, ["The table has no players."])
    lengths = [len(row.cells) for row in rows]
    usual = max(set(lengths), key=lambda length: (lengths.count(length), length))
    for row in (row for row in rows if len(row.cells) != usual):
        problems.add(row.player.line, f"The row has {count(len(row.cells), 'round')}, and the others have {usual}.")
    problems.refuse_if_any()
    rule = re.fullmatch(r"h(\d)", tags.get("HA", "").lower()) or re.fullmatch(r"\.h(\d)", path.suffix.lower())
    rounds = tuple(_round(rows, index, int(rule[1]) if rule else _EVEN, problems) for index in range(usual))
    problems.refuse_if_any()
    if any(cell.opponent and not cell.colour for row in rows for cell in row.cells):
        notices.append("The table leaves colours out. In those games the higher row, or the giver of stones, is White.")
    system, settings, players = _scoring(rows, notices)
    if (komi := read_number(tags.get("KM", ""))) is not None and abs(komi) <= 100:
        settings["komi"] = decimal(komi)
    elif tags.get("KM"):
        notices.append(f'The komi "{tags["KM"][:20]}" is not a number, and is left out.')
    country, _, venue = tags.get("PC", "").partition(",") if "," in tags.get("PC", "") else ("", "", tags.get("PC", ""))
    start, end = read_days(tags.get("DT", ""), notices)
    rules = {"country": country.strip().upper(), "egfClass": tags.get("CL", ""), "adjustedTime": tags.get("TM", "")}
    return TournamentRecord(
        name=tags.get("EV", ""),
        system=system,
        profile="go",
        settings={**settings, **_handicaps(rounds, int(rule[1]) if rule else _EVEN), "rounds": str(usual)},
        players=players,
        rounds=rounds,
        venue=venue.strip(),
        start_date=start,
        end_date=end,
        game_rules={key: value for key, value in rules.items() if value},
        notices=tuple(notices),
    )


def _row(text: str, line: int) -> _Row:
    text, _, pin = (part.strip() for part in text.partition("|"))
    head = _HEAD.fullmatch(text) if len(text) < 2000 else None
    if not head:
        raise Refusal("A row is the place, surname, first name, rank, country and club, then scores and rounds.")
    words = (head[4] or "").replace("−", "-").replace("–", "-").split()
    club = words.pop(0) if words and not _CELL.fullmatch(words[0]) and read_number(words[0]) is None else ""
    cells, scores = [], []
    for word in words:
        if cell := _CELL.fullmatch(word):
            handicap = int(cell[5]) if cell[5] else None
            cells.append(_Cell(int(cell[1]), cell[2], cell[3] == "!", cell[4].lower().strip("?"), handicap))
        elif (score := read_number(word.replace("¼", ".25").replace("¾", ".75"))) is not None:
            scores.append(score)
        else:
            raise Refusal(f'"{word}" is neither a score nor a round such as 12+/w0.')
    if not 1 <= len(cells) <= MOST_ROUNDS:
        raise Refusal(f"A row must have 1 to {MOST_ROUNDS} rounds, such as 12+/w0.")
    family_name, _, given_name = (tidy(part.replace("_", " ")) for part in head[1].partition(" "))
    if not family_name + given_name:
        raise Refusal("The player has no name.")
    player = PlayerRecord(
        family_name=family_name or given_name,
        given_name=given_name if family_name else "",
        rank=read_rank(f"{head[2]}k" if head[2].isdigit() else head[2]),
        club="" if re.fullmatch("(?i)x{3,4}|-+", club) else club,
        country="" if head[3].upper() in ("XX", "--", "??") else head[3].upper(),
        federation_ids={"egf": pin} if pin.strip("0-") else {},
        line=line,
    )
    return _Row(player, tuple(cells), tuple(scores))


def _round(rows: Sequence[_Row], index: int, reduction: int, problems: Problems) -> RoundRecord:
    games, byes = list[GameRecord](), list[int]()
    for at, row in enumerate(rows):
        cell, where = row.cells[index], f"In round {index + 1}"
        if not cell.opponent:
            byes += [at] * (cell.sign == "+")
            continue
        with problems.at(row.player.line):
            if cell.opponent > len(rows) or cell.opponent == at + 1:
                raise Refusal(f"{where} the opponent is row {cell.opponent}, but there is no such other row.")
            other = rows[cell.opponent - 1]
            theirs, line = other.cells[index], other.player.line
            if theirs.opponent != at + 1:
                raise Refusal(f"{where} the opponent is row {cell.opponent}, whose line {line} does not say so.")
            if cell.opponent <= at:
                continue
            signs, stones = {cell.sign, theirs.sign}, {cell.handicap, theirs.handicap} - {None}
            for what, differs in (
                ("result", len(signs) > 1 and signs != {"+", "-"}),
                ("colours", bool(cell.colour) and cell.colour == theirs.colour),
                ("handicap", len(stones) > 1),
            ):
                if differs:
                    raise Refusal(f"{where} this line and line {line} disagree on the {what}.")
            lead = rank_number(row.player.rank) - rank_number(other.player.rank)
            implied = 0 if reduction == _EVEN else max(0, min(9, abs(lead) - reduction))
            handicap = (stones.pop() or 0) if stones else implied
            result = Result((_POINTS[cell.sign], _POINTS[theirs.sign]), cell.forfeit or theirs.forfeit)
            game = GameRecord(len(games) + 1, at, cell.opponent - 1, handicap, None if "?" in signs else result)
            stated = cell.colour or theirs.colour
            if (cell.colour == "b" or theirs.colour == "w") if stated else (handicap and lead < 0):
                game = replace(game, first=game.second, second=at, result=game.result and game.result.reversed())
            games.append(game)
    return RoundRecord(tuple(games), tuple(byes))


def _handicaps(rounds: Sequence[RoundRecord], reduction: int) -> dict[str, str]:
    if not any(game.handicap for round_ in rounds for game in round_.games):
        return {"handicap_ceiling": "0"}
    return {"handicap_ceiling": "9"} | ({} if reduction == _EVEN else {"handicap_reduction": str(reduction)})


def _scoring(rows: Sequence[_Row], notices: list[str]) -> tuple[str, dict[str, str], tuple[PlayerRecord, ...]]:
    """A table does not name its system, so it is told from the first score column."""
    # Where a missed round can be worth a half, one that is worth nothing cannot also be an absence.
    absent = "=" if any(not cell.opponent and cell.sign == "=" for row in rows for cell in row.cells) else "-"
    worth = "0.5" if absent == "=" else "0"
    players = [
        replace(
            row.player, skips=frozenset(n for n, c in enumerate(row.cells, 1) if (c.opponent, c.sign) == (0, absent))
        )
        for row in rows
    ]
    ranks = [rank_number(player.rank) for player in players]
    for round_down in (True, False) if all(row.scores for row in rows) else ():
        starts = [row.scores[0] - _points(row, round_down=round_down) + WEAKEST for row in rows]
        if (limits := _bar_and_floor(ranks, starts)) is None:
            continue
        corrections = [int(start) - max(limits[1], min(limits[0], r)) for start, r in zip(starts, ranks, strict=True)]
        if max(map(abs, corrections)) <= 10:
            bar, floor = map(rank_name, limits)
            notices.append(f"The scores are those of a McMahon with the bar at {bar} and the floor at {floor}.")
            settings = {"bar": bar, "floor": floor, "mms_absent": worth, "round_down": str(round_down)}
            return (
                "mcmahon",
                settings,
                tuple(replace(p, correction=c) for p, c in zip(players, corrections, strict=True)),
            )
    if not any(all(_points(row, round_down=False) in row.scores[n : n + 1] for row in rows) for n in range(2)):
        notices.append("The standings go by wins, SOS and SOSOS. The table's own scores were counted another way.")
    return "swiss", {"wins_absent": worth, "round_down": "no"}, tuple(players)


def _points(row: _Row, *, round_down: bool) -> Fraction:
    given = sum((_POINTS[cell.sign] for cell in row.cells if not cell.opponent), Fraction(0))
    return sum(_POINTS[cell.sign] for cell in row.cells if cell.opponent) + (given - given % 1 if round_down else given)


def _bar_and_floor(ranks: Sequence[int], starts: Sequence[Fraction]) -> tuple[int, int] | None:
    """Those that give most players the start score that they had. None if the scores are not McMahon's."""
    if any(start.denominator != 1 for start in starts):
        return None
    field = Counter(zip(ranks, map(int, starts), strict=True))

    def fitting(bar: int, floor: int) -> int:
        return sum(players for (rank, start), players in field.items() if max(floor, min(bar, rank)) == start)

    bar = max(range(WEAKEST, STRONGEST + 1), key=lambda bar: fitting(bar, WEAKEST))
    floor = max(range(WEAKEST, bar + 1), key=lambda floor: fitting(bar, floor))
    return (bar, floor) if bar > WEAKEST and 2 * fitting(bar, floor) > len(ranks) else None
